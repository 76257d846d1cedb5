//! Why a program could not be built or run. None of it is the program's fault.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::language::Language;
use super::limits::MIB;

/// A compiler may need this much of the temporary disk for a small source.
const ROOM_MIB: u64 = 16;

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
    /// A confined process could still do these things.
    WeakSandbox {
        escapes: String,
    },
    NoSanitizers,
    Link,
    TooManyFiles {
        most: usize,
    },
    UnknownLanguage,
    NotRegularFile,
    SourceTooLarge {
        mib: u64,
    },
}

impl JudgeError {
    pub(super) fn cannot_start(command: &std::process::Command, error: &io::Error) -> Self {
        Self::CannotStart {
            executable: command.get_program().display().to_string(),
            cause: error.to_string(),
        }
    }

    pub(super) fn missing_tool(language: &Language, command: &[String]) -> Self {
        Self::MissingTool {
            tool: command.join(" "),
            install: language.install.as_ref().unwrap_or(&command[0]).clone(),
            variable: language.variable.as_deref().unwrap_or("none").to_owned(),
        }
    }

    pub(super) fn broken_tool(language: &Language, command: &[String], printed: &str) -> Self {
        Self::BrokenTool {
            tool: command.join(" "),
            install: language.install.as_ref().unwrap_or(&command[0]).clone(),
            cause: printed.trim().lines().take(3).collect::<Vec<_>>().join(" "),
        }
    }
}

impl From<io::Error> for JudgeError {
    fn from(error: io::Error) -> Self {
        Self::System { cause: error.to_string() }
    }
}

/// Checks that the temporary folder has room for a build, by using that room for a moment.
pub fn check_room() -> Result<(), JudgeError> {
    let block = vec![0; MIB as usize];
    let fill = |mut file: std::fs::File| (0..ROOM_MIB).try_for_each(|_| file.write_all(&block));
    tempfile::tempfile().and_then(fill).map_err(|error| JudgeError::NoRoom {
        folder: std::env::temp_dir().display().to_string(),
        mib: ROOM_MIB,
        cause: error.to_string(),
    })
}
