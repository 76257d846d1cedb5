//! Pairs each `NAME.out` in a folder with its `NAME.in`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::files;
use crate::cli::locale::words;
use crate::report::say;

pub enum Found {
    /// An input and its outputs.
    Pair(PathBuf, Vec<PathBuf>),
    /// A file, and the extension of the partner that it lacks.
    Unpaired(PathBuf, &'static str),
    Unreadable(anyhow::Error),
}

impl Found {
    /// How many reports it leads to.
    pub fn entries(&self) -> usize {
        if let Self::Pair(_, outputs) = self { outputs.len() } else { 1 }
    }
}

/// Everything to report about `folder` and its subfolders, in order of name.
pub fn find(folder: &Path) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    let mut by_name = BTreeMap::<_, (Option<PathBuf>, Vec<PathBuf>)>::new();
    for path in files::walk(folder) {
        match path {
            Ok(path) if files::has_extension(&path, "in") => {
                let name = path.with_extension("").into_os_string();
                by_name.entry(name).or_default().0 = Some(path);
            }
            Ok(path) if files::has_extension(&path, "out") => {
                let name = path.with_extension("").into_os_string();
                by_name.entry(name).or_default().1.push(path);
            }
            Ok(_) => {}
            Err(error) => found.push(Found::Unreadable(error)),
        }
    }
    for (input, outputs) in by_name.into_values() {
        match input {
            Some(input) if outputs.is_empty() => found.push(Found::Unpaired(input, "out")),
            Some(input) => found.push(Found::Pair(input, outputs)),
            None => found.extend(outputs.into_iter().map(|output| Found::Unpaired(output, "in"))),
        }
    }
    ensure!(!found.is_empty(), say!(words(), "judge-no-pair", folder = files::name(folder)));
    Ok(found)
}
