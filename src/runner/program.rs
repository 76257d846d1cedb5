//! A program that is ready to be run on inputs.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::build_folder::BuildFolder;
use super::ending::Ending;
use super::limits::Limits;
use super::pool::Pool;
use super::process::{Launch, Run};
use super::{messages, platform, sanitizer};
use crate::error::JudgeError;
use crate::source::{Diagnostic, FixIt, OUTPUT_FILE, Source};
use crate::text::{Text, decode};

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
    /// What it suggests for any of its warnings.
    pub fix_its: Vec<FixIt>,
}

impl Program {
    /// A command of the user's, which runs in the current folder and is not confined.
    pub fn command(executable: OsString, arguments: Vec<OsString>, limits: Limits) -> Self {
        let launch = Launch::new(platform::locate(executable), arguments, limits);
        Self { launch, build_folder: None, warnings: Vec::new(), fix_its: Vec::new() }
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
        self.launch.has_input_file = true;
        self.printing_to(OUTPUT_FILE)
    }

    /// The same program, whose output goes on with what it leaves in this file.
    pub fn printing_to(mut self, name: &str) -> Self {
        self.launch.output_file = Some(name.to_owned());
        self
    }

    pub fn with_arguments(mut self, arguments: &[impl AsRef<str>]) -> Self {
        self.launch.arguments.extend(arguments.iter().map(|it| it.as_ref().into()));
        self
    }

    /// The same program, which finds this file in its folder. The name is also its next argument.
    pub fn with_file(mut self, name: &str, text: Text) -> Self {
        self.launch.given_files.push((name.to_owned(), text));
        self.with_arguments(&[name])
    }

    /// Whether the sandbox would let a program, or with none every program, read what is under `path`, which has no link in it.
    pub fn may_read(program: Option<&Self>, path: &Path) -> bool {
        let own = program.into_iter().flat_map(|it| it.launch.readable.clone());
        let mut open = own.chain(platform::open_to_all().map(Into::into));
        open.any(|folder| folder.canonicalize().is_ok_and(|it| path.starts_with(it)))
    }

    fn source(&self) -> Option<&Source> {
        self.build_folder.as_ref().map(|folder| &folder.source)
    }

    /// What the sanitizers, if it was built with them, reported in one of its runs.
    pub fn sanitizer_error(&self, run: &Run) -> Option<Diagnostic> {
        sanitizer::error(run, self.source()?)
    }

    /// The uncaught exception with which a run of its sanitized build ended, and where that was thrown.
    pub fn sanitized_exception(&self, run: &Run) -> Option<Diagnostic> {
        messages::exception(&run.stderr, self.source())
    }

    /// A run's output as a report may quote it: with the user's own file names, and without the folders of
    /// this machine. `None` if that changes nothing. Its stderr is like that already.
    pub fn quotable_output(&self, run: &Run) -> Option<String> {
        let printed = decode(&run.stdout);
        let quotable =
            self.build_folder.as_ref()?.with_users_names(&printed.replace(&run.folder, "."));
        (printed.contains(std::path::is_separator) && quotable != printed).then_some(quotable)
    }

    /// Runs it once, beside other runs or, with `alone`, while the pool runs nothing else.
    pub async fn run(&self, pool: &Pool, input: &Text, alone: bool) -> Result<Run, JudgeError> {
        let mut run = pool.run(&self.launch, input, alone).await?;
        if run.ending.is_crash()
            && self.limits().memory.is_some()
            && OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words))
        {
            run.ending = Ending::OutOfMemory;
        }
        let has_crashed = run.ending.is_crash() || run.ending == Ending::OutOfMemory;
        run.hindrance = run.hindrance.or(platform::low_ulimit(&self.limits(), has_crashed));
        if let Some(folder) = &self.build_folder {
            run.stderr = folder.with_users_names(&run.stderr);
            if has_crashed && folder.toolchain.has_changed() {
                run.hindrance = Some(JudgeError::ToolChanged);
            }
        }
        Ok(run)
    }
}
