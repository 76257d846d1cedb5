//! One of a problem's own programs: a solution, a generator, a validator or a checker. It is built when it is
//! first needed, and runs in the sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use tokio::sync::OnceCell;

use super::files::{MAX_TEST_MIB, document, entries, name_of};
use crate::error::{JudgeError, ProblemFault};
use crate::runner::{
    self, Builder, Ending, Limits, MIB, Optimization, Pool, ProblemLimits, Program, Run,
};
use crate::source::{
    Family, Finder, HEADER_SUFFIXES, Language, Languages, PYTHON_2, Source, SourceFile,
};
use crate::text::{Text, decode, shorten};

/// What the Kattis format calls a typical system's limits for a validator, with room for the largest test.
const LIMITS: ProblemLimits =
    ProblemLimits { time: Duration::from_secs(60), memory: 2048 * MIB, output: MAX_TEST_MIB * MIB };
pub const TESTLIB: &str = "testlib.h";
/// How much is quoted of what a program has said.
const SAID_LINES: usize = 5;
const SAID_CHARS: usize = 300;

/// What stands for each `{{name}}` in a package's programs and statements.
#[derive(Default)]
pub struct Constants(pub Vec<(String, String)>);

impl Constants {
    pub fn fill_in(&self, text: &str) -> String {
        let fill = |text: String, (name, value): &(String, String)| {
            text.replace(&["{{", name, "}}"].concat(), value)
        };
        self.0.iter().fold(text.to_owned(), fill)
    }
}

pub struct OwnProgram {
    /// A file, or a folder that has one program.
    pub path: PathBuf,
    /// The language that the problem names for it.
    pub language: Option<&'static Language>,
    pub(super) constants: Arc<Constants>,
    languages: Languages,
    built: OnceCell<BuiltProgram>,
}

#[derive(Clone)]
pub struct BuiltProgram {
    path: PathBuf,
    family: Family,
    pub(super) program: Program,
}

impl OwnProgram {
    pub(super) fn new(path: PathBuf, languages: Languages) -> Self {
        Self { path, language: None, constants: Arc::default(), languages, built: OnceCell::new() }
    }

    /// Whether an error says only that this machine cannot run a program in its language.
    pub fn lacks_language(error: &JudgeError) -> bool {
        matches!(error, JudgeError::BadProblem { fault: ProblemFault::NoLanguage, .. })
    }

    /// Its files, with `testlib.h` if it includes that.
    pub fn source(&self) -> Result<Source, JudgeError> {
        let mut source = self.find().map_err(|error| match error {
            JudgeError::System { cause } => ProblemFault::unreadable(&self.path, cause),
            JudgeError::UnknownLanguage | JudgeError::LanguageNotSetUp { .. } => {
                ProblemFault::NoLanguage.at(&self.path)
            }
            other => other,
        })?;
        let [quoted, bracketed] = [format!("\"{TESTLIB}\""), format!("<{TESTLIB}>")];
        for file in &mut source.files {
            file.text = self.constants.fill_in(&file.text).replace(&bracketed, &quoted).into();
        }
        let first_line = source.entry().text.lines().next().unwrap_or_default();
        if first_line.starts_with("#!") && first_line.contains(PYTHON_2) {
            source.language = self.languages.named(PYTHON_2).unwrap_or(source.language);
        }
        let includes_testlib = |line: &str| line.trim().starts_with('#') && line.contains(&quoted);
        if source.files.iter().any(|file| file.text.lines().any(includes_testlib))
            && source.files.iter().all(|file| file.file_name() != TESTLIB)
        {
            source.files.push(SourceFile::new(TESTLIB.to_owned(), self.testlib()?.as_bytes()));
        }
        Ok(source)
    }

    fn find(&self) -> Result<Source, JudgeError> {
        let mut finder = Finder::new(self.languages, None);
        if !self.path.is_dir() {
            return finder.source(&self.path);
        }
        // A script could build anything, in any way.
        if ["build", "run"].iter().any(|script| self.path.join(script).is_file()) {
            return Err(JudgeError::UnknownLanguage);
        }
        let is_main = |path: &Path| name_of(path).to_lowercase().contains("main");
        let programs = finder.list(&self.path).programs.into_iter();
        let mut source = programs
            .find_or_first(|(path, _)| is_main(path))
            .ok_or(JudgeError::UnknownLanguage)?
            .1?;
        // Every header of the folder is the program's, even one that has the `main`.
        for path in entries(&self.path)? {
            let name = name_of(&path);
            let is_header = HEADER_SUFFIXES.iter().any(|it| path.extension() == Some(it.as_ref()));
            if is_header && source.files.iter().all(|file| file.path != name) {
                source
                    .files
                    .extend(document(&path)?.map(|text| SourceFile::new(name, text.as_bytes())));
            }
        }
        Ok(source)
    }

    /// It is looked for beside the program, and then where testcase.ac keeps it in each folder above.
    fn testlib(&self) -> Result<String, JudgeError> {
        let own = self.path.canonicalize()?;
        let folder = if own.is_dir() { &own } else { own.parent().unwrap_or(&own) };
        let above = folder.ancestors().map(|it| it.join("third_party/testlib"));
        let mut places = [folder.to_owned()].into_iter().chain(above).map(|it| it.join(TESTLIB));
        let found = places.find(|path| path.is_file()).map(|path| document(&path)).transpose()?;
        found.flatten().ok_or_else(|| ProblemFault::NoTestlib.at(&self.path))
    }

    /// Its time is charged to no caller, since all share the result.
    pub(super) async fn built(
        &self,
        builder: &Builder,
        optimization: Optimization,
    ) -> Result<&BuiltProgram, JudgeError> {
        self.built
            .get_or_try_init(async || self.build(&builder.unlimited(), optimization).await)
            .await
    }

    /// The languages of a suffix are tried from the newest, which is nearest to what judges use today.
    async fn build(
        &self,
        builder: &Builder,
        optimization: Optimization,
    ) -> Result<BuiltProgram, JudgeError> {
        let found = self.source()?;
        let by_suffix = self.languages.of(found.entry().path.as_ref());
        let is_usual = by_suffix.first().is_some_and(|it| it.name == found.language.name);
        let newest_first =
            if is_usual { by_suffix.into_iter().rev().collect() } else { vec![found.language] };
        let uses_testlib = found.files.iter().any(|file| file.file_name() == TESTLIB);
        let optimization = if uses_testlib { optimization } else { Optimization::Usual };
        let mut fault = ProblemFault::NoLanguage;
        for language in self.language.into_iter().chain(newest_first).collect_vec() {
            let source = Source { language, ..found.clone() };
            let limits = Limits { files: None, ..language.limits_for(LIMITS) };
            match builder.build_once(&source, limits, optimization).await {
                Ok(Ok(program)) => {
                    return Ok(BuiltProgram {
                        path: self.path.clone(),
                        family: language.family,
                        program,
                    });
                }
                Ok(Err(error)) => fault = ProblemFault::DoesNotBuild { said: error.messages },
                Err(JudgeError::MissingTool { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        Err(fault.at(&self.path))
    }
}

impl BuiltProgram {
    /// A run that must finish. `task` is what an error calls it.
    pub(super) async fn finished_run(
        &self,
        arguments: &[String],
        input: &Text,
        task: &str,
        pool: &Pool,
    ) -> Result<Run, JudgeError> {
        let run = self.program.clone().with_arguments(arguments).run(pool, input, false).await?;
        if run.ending == Ending::Finished { Ok(run) } else { Err(self.failure(run, task)) }
    }

    /// Whether a run ended with an exception that its runtime reports with an ordinary exit code.
    pub(super) fn has_thrown(&self, run: &Run) -> bool {
        match self.family {
            Family::C => false,
            Family::Python => run.stderr.contains("Traceback (most recent call last)"),
            _ => runner::exception(&run.stderr, None).is_some(),
        }
    }

    /// The error for a run that ended as it should not.
    pub(super) fn failure(&self, mut run: Run, task: &str) -> JudgeError {
        let (how, code) = match run.ending {
            Ending::Finished => ("exit", 0),
            Ending::ExitCode { code } => ("exit", code),
            Ending::Memory { .. } | Ending::OutOfMemory => ("memory", 0),
            Ending::Output { .. } => ("output", 0),
            ref ending if ending.is_time_out() => ("time", 0),
            _ => ("crash", 0),
        };
        run.stdout.clear();
        let [task, said] =
            [task.to_owned(), Self::last_words(&run)].map(|it| (!it.is_empty()).then_some(it));
        let fault = ProblemFault::ProgramFailed { how: how.into(), code, task, said };
        run.hindrance.unwrap_or(fault.at(&self.path))
    }

    /// The last few lines that a run printed, on either stream.
    pub(super) fn last_words(run: &Run) -> String {
        let printed = decode(&run.stdout);
        let lines = printed.lines().chain(run.stderr.lines()).filter(|it| !it.trim().is_empty());
        lines.tail(SAID_LINES).map(|line| shorten(line.trim_end(), SAID_CHARS)).join("\n")
    }
}
