//! What a problem's folder has, in terms that every format shares. Nothing here runs a program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{MAX_TEST_MIB, check_size, within};
use super::program::OwnProgram;
use crate::error::{JudgeError, ProblemFault};

pub const MAX_TESTS: usize = 1000;
pub const MAX_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A teacher's folder, or one of testcase.ac. Its programs keep to testlib's conventions.
    #[default]
    Flat,
    Kattis,
}

#[derive(Default)]
pub struct Contents {
    pub format: Format,
    /// By the code of their language, which is empty where it is not known. Statements are in Markdown.
    pub titles: BTreeMap<String, String>,
    pub statements: BTreeMap<String, String>,
    /// A page on the web that has the statement.
    pub link: Option<String>,
    /// Its format would give a score, which is not worked out here.
    pub is_scoring: bool,
    /// It says that several outputs are right, but has no checker that could tell.
    pub lacks_checker: bool,
    pub time_limit: TimeLimit,
    /// In bytes.
    pub memory_limit: u64,
    pub output_limit: Option<u64>,
    /// The checker's arguments for an input that is no fixed test.
    pub checker_arguments: Vec<String>,
    /// The names of the files that are no part of the problem.
    pub unread: Vec<String>,
    /// The samples are first.
    pub tests: Vec<FixedTest>,
    pub solutions: Vec<Solution>,
    pub generators: Vec<OwnProgram>,
    pub validators: Vec<OwnProgram>,
    pub checkers: Vec<OwnProgram>,
}

#[derive(Clone, Copy, Debug)]
pub enum TimeLimit {
    Given(Duration),
    /// So many times the slowest run of a right solution, rounded up to a multiple of `step` seconds.
    Inferred {
        multiplier: f64,
        step: f64,
    },
}

impl Default for TimeLimit {
    fn default() -> Self {
        Self::Given(Duration::from_secs(2))
    }
}

#[derive(Default)]
pub struct FixedTest {
    /// Its path within the folder.
    pub name: String,
    pub input: Origin,
    /// With none, the reference solution gives the answer.
    pub answer: Option<PathBuf>,
    pub is_sample: bool,
    /// What a statement shows in their place.
    pub shown_input: Option<PathBuf>,
    pub shown_answer: Option<PathBuf>,
    pub checker_arguments: Vec<String>,
    /// By the validator's name. Those under the empty name are for every validator.
    pub validator_arguments: BTreeMap<String, Vec<String>>,
}

/// Where an input comes from.
#[derive(Default)]
pub enum Origin {
    /// The problem has no input.
    #[default]
    Nothing,
    File(PathBuf),
    Program(Box<OwnProgram>),
}

pub struct Solution {
    pub program: OwnProgram,
    pub expectation: Expectation,
}

/// What a solution's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Expectation {
    Accepted,
    Rejected,
    WrongAnswer,
    /// In the older version of the Kattis format, it may give wrong answers too.
    TooSlow {
        is_lenient: bool,
    },
    /// In the older version, it may fail in any other way too.
    Crashes {
        is_lenient: bool,
    },
    /// It is too slow or crashes, but gives no wrong answer.
    BruteForce,
    Unknown,
}

impl Contents {
    /// The right solutions. The first that can be run here is the reference.
    pub fn right_solutions(&self) -> impl Iterator<Item = &OwnProgram> {
        let right = self.solutions.iter().filter(|it| it.expectation == Expectation::Accepted);
        right.map(|it| &it.program)
    }

    /// Whether judging a program takes a run of the reference.
    pub fn needs_reference(&self) -> bool {
        !self.generators.is_empty() || self.tests.iter().any(|test| test.answer.is_none())
    }

    /// The files of its inputs and answers.
    pub fn test_files(&self) -> impl Iterator<Item = &Path> {
        self.tests.iter().flat_map(|test| {
            let input = if let Origin::File(path) = &test.input { Some(&**path) } else { None };
            input.into_iter().chain(test.answer.as_deref())
        })
    }

    /// Checks what must hold in any format, without reading a test.
    pub(super) fn check(&self, folder: &Path) -> Result<(), JudgeError> {
        if self.tests.is_empty() && self.generators.is_empty() {
            return Err(ProblemFault::NoTests.at(folder));
        } else if self.tests.len() > MAX_TESTS {
            return Err(ProblemFault::TooManyTests { most: MAX_TESTS }.at(folder));
        }
        if self.right_solutions().next().is_none() {
            if let Some(test) = self.tests.iter().find(|test| test.answer.is_none()) {
                let fault = ProblemFault::InputWithoutAnswer { may_have_reference: true };
                return Err(fault.at(&folder.join(&test.name)));
            } else if let Some(generator) = self.generators.first() {
                return Err(ProblemFault::GeneratorWithoutReference.at(&generator.path));
            }
        }
        self.test_files().try_for_each(|path| check_size(path, MAX_TEST_MIB))
    }
}

/// A time limit that the file at `path` gives in units of which a second has `per_second`.
pub fn time_limit(
    value: f64,
    per_second: f64,
    setting: &str,
    path: &Path,
) -> Result<TimeLimit, JudgeError> {
    let value = within(value, [0.01, MAX_SECONDS].map(|it| it * per_second), setting, path)?;
    Ok(TimeLimit::Given(Duration::from_secs_f64(value / per_second)))
}
