//! A program, as it is handed in.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::clues;
use crate::curves::BuiltIn;
use crate::error::JudgeError;
use crate::source::Source;

pub enum Submission {
    /// The path of a source, as the user gave it, and what was found there.
    File(PathBuf, Result<Source, JudgeError>),
    /// An executable and its arguments. It runs in the current folder, and is not confined.
    Command(OsString, Vec<OsString>),
}

impl Submission {
    pub fn name(&self) -> String {
        match self {
            Self::File(path, _) => path.display().to_string(),
            Self::Command(executable, arguments) => [std::slice::from_ref(executable), arguments]
                .concat()
                .join(OsStr::new(" "))
                .display()
                .to_string(),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::File(_, source) => source.as_ref().ok(),
            Self::Command(..) => None,
        }
    }

    /// The problem that its text, its name and all its folders on this machine point to.
    pub fn likely_problem(&self) -> Option<&'static dyn BuiltIn> {
        clues::problem(self.source()?, &std::path::absolute(self.name()).unwrap_or_default())
    }
}
