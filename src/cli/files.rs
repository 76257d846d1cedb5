//! Finding, naming and reading the files that commands are given.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::locale::words;
use crate::disk;
use crate::report::say;
use crate::source::Languages;
use crate::text::some_of;

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

/// No file at all means standard input.
pub fn or_stdin(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths }
}

pub fn name(path: &Path) -> String {
    path.display().to_string()
}

/// The names of the first `most` of `paths`, and an ellipsis if there are more.
pub fn first_names(paths: &[PathBuf], most: usize) -> String {
    some_of(paths.iter().map(|path| name(path)), most)
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(disk::stdin()));
    }
    Ok(Box::new(disk::open(path).with_context(|| name(path))?))
}

/// Keeps a file that is to be read later from being written over.
pub fn protect(path: &Path) {
    if is_stdin(path) { _ = disk::stdin() } else { disk::protect(path) }
}

/// The first `limit` bytes of a file.
pub fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4 << 10);
    open(path)?.take(limit).read_to_end(&mut bytes).with_context(|| name(path))?;
    Ok(bytes)
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    disk::replace(path, content.as_ref()).with_context(|| name(path))
}

/// Checks that a result can be written, before the work for it is done.
pub fn check_result(path: &Path) -> Result<()> {
    let refusal = |id| say!(words(), id, file = name(path));
    let folder = path.parent().filter(|folder| *folder != "");
    ensure!(folder.is_none_or(Path::is_dir), refusal("result-has-no-folder"));
    ensure!(!path.is_dir(), refusal("result-is-folder"));
    let languages = Languages::built_in();
    ensure!(
        !languages.is_source(path) && languages.not_set_up(path).is_none(),
        refusal("result-is-source")
    );
    disk::check_writable(path).with_context(|| name(path))
}

/// Everything but folders under `folder`, in order of name, and what could not be listed.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    // Such as a link to nothing. Whether it matters depends on its name, which is the caller's to judge.
    let is_missing = |error: &walkdir::Error| {
        error.depth() > 0 && error.io_error().is_some_and(|e| e.kind() == io::ErrorKind::NotFound)
    };
    entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir())).map(
        move |entry| match entry {
            Err(error) if is_missing(&error) => {
                Ok(error.path().unwrap_or(Path::new("")).to_owned())
            }
            entry => Ok(entry?.into_path()),
        },
    )
}

/// Capitals do not matter.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
