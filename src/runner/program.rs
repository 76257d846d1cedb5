//! A program that is ready to be run on inputs.

use std::ffi::OsString;
use std::sync::Arc;

use super::copy::Copy;
use super::diagnostic::Diagnostic;
use super::ending::Ending;
use super::error::JudgeError;
use super::limits::Limits;
use super::pool::Pool;
use super::process::{Folder, Launch, Run};
use super::scratch::Scratch;
use super::source::Source;
use super::{platform, sanitizer};

/// What each language's runtime prints when it is refused memory, or knows that it would be.
const OUT_OF_MEMORY: [&str; 8] = [
    "std::bad_alloc",
    "memory allocation of ",
    "MemoryError",
    "runtime: out of memory",
    "JavaScript heap out of memory",
    "Fatal JavaScript invalid size error",
    "Array buffer allocation failed",
    "Invalid string length",
];

/// Its clones share what was built.
#[derive(Clone)]
pub struct Program {
    pub(super) launch: Launch,
    /// Set if it was built from a source.
    pub(super) build_folder: Option<Arc<BuildFolder>>,
    /// The compiler's warnings that may explain a failure.
    pub warnings: Vec<Diagnostic>,
}

/// The temporary folder in which a copy of a source is built.
pub(super) struct BuildFolder {
    pub scratch: Scratch,
    pub copy: Copy,
    pub source: Source,
    /// The folders in which the toolchain is installed, each with a separator at its end.
    pub prefixes: Vec<String>,
}

impl BuildFolder {
    /// A tool's messages, with the user's own file names, and without the folders of this machine.
    pub fn translate(&self, messages: &str) -> String {
        let without = |text: String, prefix: &String| text.replace(prefix, ".../");
        let own = |text: &str| self.copy.translate(text, &self.scratch.path(), &self.source);
        // The user's own names are put in last, since they too may begin with one of the folders.
        let parts = messages
            .split(&*self.scratch.path().to_string_lossy())
            .map(|it| self.prefixes.iter().fold(it.to_owned(), without))
            .collect::<Vec<_>>();
        own(&parts.join(&self.scratch.path().to_string_lossy()))
    }
}

impl Program {
    /// A command of the user's, which runs in the current folder and is not confined.
    pub fn command(executable: OsString, arguments: Vec<OsString>, limits: Limits) -> Self {
        Self {
            launch: Launch {
                executable: platform::locate(executable),
                arguments,
                environment: Default::default(),
                readable: Vec::new(),
                folder: Folder::Current,
                limits,
                uses_files: false,
            },
            build_folder: None,
            warnings: Vec::new(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.launch.limits
    }

    /// The same program under other limits.
    pub fn under(mut self, limits: Limits) -> Self {
        self.launch.limits = limits;
        self
    }

    /// The same program, with its input and output also in the files that
    /// [`Source::with_usual_file_names`] opens.
    pub fn using_files(mut self) -> Self {
        self.launch.uses_files = true;
        self
    }

    pub fn with_users_names(&self, text: &str) -> String {
        self.build_folder.as_ref().map_or(text.to_owned(), |folder| folder.translate(text))
    }

    fn source(&self) -> Option<&Source> {
        self.build_folder.as_ref().map(|folder| &folder.source)
    }

    /// What the sanitizers, if it was built with them, reported in one of its runs.
    pub fn sanitizer_error(&self, run: &Run) -> Option<Diagnostic> {
        sanitizer::error(run, self.source()?)
    }

    /// Runs it once, beside other runs or, with `alone`, while the pool runs nothing else.
    pub async fn run(&self, pool: &Pool, input: &str, alone: bool) -> Result<Run, JudgeError> {
        let mut run = pool.run(&self.launch, input, alone).await?;
        if run.ending.is_crash()
            && self.limits().memory.is_some()
            && OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words))
        {
            run.ending = Ending::OutOfMemory;
        }
        if let Some(build_folder) = &self.build_folder {
            run.stderr = build_folder.translate(&run.stderr);
        }
        Ok(run)
    }
}
