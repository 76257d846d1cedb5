//! Why a program could not be read, built or run. None of it is held against the program.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A `cause` is in the words of the operating system or of a tool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum JudgeError {
    System {
        cause: String,
    },
    CannotStart {
        executable: String,
        cause: String,
    },
    /// The supervisor was killed, or the executable is not one of this version.
    SupervisorEnded {
        executable: String,
    },
    /// A process that could not be killed still has the run's stdout or stderr.
    OutputHeldOpen,
    NoRoom {
        folder: String,
        mib: u64,
        cause: String,
    },
    /// `variable` is the environment variable that can name the tool, or is `none`.
    MissingTool {
        tool: String,
        install: String,
        variable: String,
    },
    /// The tool cannot build or run a trivial program.
    BrokenTool {
        tool: String,
        install: String,
        cause: String,
    },
    /// The same, where `ulimit` allows this process and its children only so much memory.
    MemoryCap {
        tool: String,
        mib: u64,
        cause: String,
    },
    /// Something failed while `ulimit -FLAG` allowed it less than the judge does.
    LowUlimit {
        flag: char,
        kib: u64,
        needed_mib: u64,
    },
    /// A SIGKILL from outside ended a run or a compiler, and then its repeat.
    Killed,
    /// A run failed after its compiler or interpreter had been replaced or removed.
    ToolChanged,
    /// The source is Python 2, as this line shows, and no Python 2 works here.
    NeedsPython2 {
        line: usize,
    },
    /// The source has `main` outside any class, and this JDK does not take that.
    NeedsJava25,
    /// The temporary folder is mounted so that no program in it can be run.
    NoExec {
        folder: String,
    },
    NoSandbox {
        cause: String,
    },
    /// The runs of one call have used all the time that a server gives it.
    OutOfTime,
    /// Whoever makes the runs has stopped.
    NoMoreRuns,
    /// None of the languages' tools is installed.
    NoToolchain,
    /// A confined process could still do these things.
    WeakSandbox {
        escapes: String,
    },
    /// `cause` may be `none`.
    NoSanitizers {
        cause: String,
    },
    Link,
    TooManyFiles {
        most: usize,
    },
    UnknownLanguage,
    /// The file is in a well-known language that the table does not have.
    LanguageNotSetUp {
        language: String,
    },
    NotRegularFile,
    SourceTooLarge {
        mib: u64,
    },
    /// What stands for a `BadProblem`, where its details must not be shown.
    BrokenProblem,
    /// Something is wrong with a problem's folder, or with this file of it.
    #[serde(untagged)]
    BadProblem {
        file: String,
        #[serde(flatten)]
        fault: ProblemFault,
    },
}

/// `said` is what one of the problem's own programs, or its compiler, has printed. It may quote a secret test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum ProblemFault {
    #[default]
    NoTests,
    NoSuchProblem,
    /// A server has no problem of this name.
    NotOffered,
    /// `cause` is in the words of the operating system or of a parser.
    Unreadable {
        cause: String,
    },
    /// `setting` is the name of one that must be a number within these limits.
    BadLimit {
        setting: String,
        least: String,
        most: String,
    },
    BadCheckerFlag {
        flag: String,
    },
    /// It is a kind of problem, or uses a part of its format, that cannot be judged here.
    Unsupported {
        feature: String,
    },
    /// In some formats, a reference solution could have given the answer.
    InputWithoutAnswer {
        may_have_reference: bool,
    },
    AnswerWithoutInput,
    TwoAnswers {
        other: String,
    },
    GeneratorWithoutReference,
    /// A validator takes nothing that the generators make.
    RefusesEveryInput {
        said: String,
    },
    /// It is a test in a folder in which none are looked for.
    MisplacedTest,
    TooManyTests {
        most: usize,
    },
    NotAFile,
    FileTooLarge {
        mib: u64,
    },
    NoChecker,
    NoTimeLimit,
    NoTestlib,
    /// A program is in a language that this machine cannot run.
    NoLanguage,
    DoesNotBuild {
        said: String,
    },
    /// `how` is `exit`, `crash`, `time`, `memory` or `output`. `task` is the test or the seed, if there was one.
    ProgramFailed {
        how: String,
        code: i32,
        task: Option<String>,
        said: Option<String>,
    },
    /// The sandbox lets every program read the place where the folder is.
    OpenToPrograms,
    LinkLeadsOut,
    /// A folder of problems was asked for.
    IsOneProblem,
}

impl ProblemFault {
    pub fn at(self, path: &Path) -> JudgeError {
        JudgeError::BadProblem { file: path.display().to_string(), fault: self }
    }

    pub fn unreadable(path: &Path, cause: impl ToString) -> JudgeError {
        Self::Unreadable { cause: cause.to_string() }.at(path)
    }
}

impl JudgeError {
    /// `cause` is what a tool has said of it, if anything.
    pub fn no_sanitizers(cause: Option<&str>) -> Self {
        Self::NoSanitizers { cause: cause.unwrap_or("none").to_owned() }
    }

    pub fn cannot_start(executable: impl AsRef<OsStr>, error: &io::Error) -> Self {
        let executable = executable.as_ref().display().to_string();
        Self::CannotStart { executable, cause: error.to_string() }
    }
}

impl From<io::Error> for JudgeError {
    fn from(error: io::Error) -> Self {
        Self::System { cause: error.to_string() }
    }
}
