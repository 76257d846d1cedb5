//! Writing a set of files into a folder that may already hold some.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::files;
use super::locale::words;
use crate::curves::File;
use crate::disk;
use crate::report::say;

/// How many older files a note names.
const NAMED: usize = 3;

/// The names and the suffixes of the files written to one folder.
#[derive(Default)]
struct Written {
    names: HashSet<OsString>,
    suffixes: BTreeSet<OsString>,
}

/// Writes `files` under `root`. Returns notes for the user about the files that this replaced, and
/// about older ones of the same kinds that it left, which a judge would take for part of the set.
pub fn write_all(root: &Path, files: impl IntoIterator<Item = File>) -> Result<Vec<String>> {
    let mut folders = BTreeMap::<PathBuf, Written>::new();
    let mut overwritten = 0;
    for (name, text) in files {
        let path: PathBuf = root.iter().chain(Path::new(&name)).collect();
        let folder = path.parent().unwrap_or(root);
        if !folders.contains_key(folder) {
            fs::create_dir_all(folder).with_context(|| files::name(folder))?;
        }
        overwritten += u64::from(path.exists());
        disk::add_or_replace(&path, text.as_bytes()).with_context(|| files::name(&path))?;
        let written = folders.entry(folder.to_owned()).or_default();
        written.names.extend(path.file_name().map(OsString::from));
        written.suffixes.extend(path.extension().map(OsString::from));
    }

    let mut notes = Vec::new();
    if overwritten > 0 {
        notes.push(say!(words(), "note-overwrote", count = overwritten));
    }
    let older = folders.iter().flat_map(|(folder, written)| older_files(folder, written));
    let older = older.sorted().collect_vec();
    if !older.is_empty() {
        let names = files::first_names(&older, NAMED);
        notes.push(say!(words(), "note-older-files", count = older.len(), files = names));
    }
    Ok(notes)
}

fn older_files(folder: &Path, written: &Written) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| !written.names.contains(&entry.file_name()))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|suffix| written.suffixes.contains(suffix)))
}
