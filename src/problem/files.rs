//! Lists and reads the files of a problem's folder, and checks the numbers in its settings.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use crate::error::{JudgeError, ProblemFault};
use crate::runner::MIB;
use crate::text::{Text, decode_written, shorten};

pub const MAX_TEST_MIB: u64 = 64;
/// The most for a file of settings, and for a statement.
const MAX_DOCUMENT_MIB: u64 = 1;
const MAX_MIB: f64 = 1_048_576.0;

/// An input or an answer.
pub fn read(path: &Path) -> Result<Text, JudgeError> {
    Text::of_file(path).map_err(|error| ProblemFault::unreadable(path, error))
}

pub fn check_size(path: &Path, mib: u64) -> Result<(), JudgeError> {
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
