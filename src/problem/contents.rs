//! What a problem's folder has, in terms that every format shares. Nothing here runs a program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use super::program::OwnProgram;
use crate::error::{JudgeError, ProblemFault};
use crate::runner::MIB;
use crate::text::{decode_written, shorten};

pub const MAX_TESTS: usize = 1000;
pub const MAX_TEST_MIB: u64 = 64;
/// The most for a file of settings, and for a statement.
const MAX_DOCUMENT_MIB: u64 = 1;
pub const MAX_SECONDS: f64 = 3600.0;
const MAX_MIB: f64 = 1_048_576.0;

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
    /// Its format would give a score, which is not worked out here.
    pub is_scoring: bool,
    /// It says that several outputs are right, but has no checker that could tell.
    pub lacks_checker: bool,
    pub time_limit: TimeLimit,
    /// In bytes.
    pub memory_limit: u64,
    pub output_limit: Option<u64>,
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

fn check_size(path: &Path, mib: u64) -> Result<(), JudgeError> {
    let metadata = path.metadata().map_err(|error| ProblemFault::unreadable(path, error))?;
    if !metadata.is_file() {
        Err(ProblemFault::NotAFile.at(path))
    } else if metadata.len() > mib * MIB {
        Err(ProblemFault::FileTooLarge { mib }.at(path))
    } else {
        Ok(())
    }
}

/// The text of a statement or of settings, or `None` if there is no such file.
pub fn document(path: &Path) -> Result<Option<String>, JudgeError> {
    if !path.exists() {
        return Ok(None);
    }
    check_size(path, MAX_DOCUMENT_MIB)?;
    let bytes = std::fs::read(path).map_err(|error| ProblemFault::unreadable(path, error))?;
    Ok(Some(decode_written(&bytes).replace("\r\n", "\n").replace('\r', "\n")))
}

/// The settings in `text`, which is from `path`. An empty text has the defaults.
pub fn settings<T: DeserializeOwned + Default>(text: &str, path: &Path) -> Result<T, JudgeError> {
    let read = serde_saphyr::from_str::<Option<T>>(text).map(Option::unwrap_or_default);
    read.map_err(|error| {
        ProblemFault::unreadable(path, shorten(&error.without_snippet().to_string(), 300))
    })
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

/// The bytes in a limit that is given in MiB.
pub fn size_limit(mib: f64, setting: &str, path: &Path) -> Result<u64, JudgeError> {
    Ok(within(mib, [1.0, MAX_MIB], setting, path)? as u64 * MIB)
}

pub fn within(
    value: f64,
    [least, most]: [f64; 2],
    setting: &str,
    path: &Path,
) -> Result<f64, JudgeError> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let [least, most] = [least, most].map(|it| it.to_string());
    Err(ProblemFault::BadLimit { setting: setting.to_owned(), least, most }.at(path))
}

/// What a folder has, in order of name, without what is hidden. A folder that is not there has nothing.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, JudgeError> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<_>> = list();
    let mut paths = listed.map_err(|error| ProblemFault::unreadable(folder, error))?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

/// The last part of a path. macOS may save a Korean name letter by letter, and an archive in CP949.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_str()
        .map_or_else(|| decode_written(name.as_encoded_bytes()), Into::into)
        .nfc()
        .collect()
}

/// The path of something under `folder`, with `/` between its parts.
pub fn name_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| name_of(part.as_ref())).collect::<Vec<_>>().join("/")
}
