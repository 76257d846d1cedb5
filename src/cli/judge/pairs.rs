//! Pairs each `NAME.out` in a folder with its `NAME.in`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;

use crate::cli::files;
use crate::cli::judging::{InputFile, OutputFile};
use crate::cli::locale::words;
use crate::curves::Options;
use crate::report::{Words, say};

/// A request holds a whole output, and a verdict should not depend on whether one is sent.
const MAX_OUTPUT_MIB: u64 = 64;

/// What is reported in place of a verdict.
pub enum Skipped {
    /// A file, and the extension of the partner that it lacks.
    Unpaired(PathBuf, &'static str),
    Failed(anyhow::Error),
}

/// An input and its outputs.
pub type Found = Result<(PathBuf, Vec<PathBuf>), Skipped>;

pub struct Pair {
    pub input: Arc<InputFile>,
    pub output: PathBuf,
}

impl Pair {
    pub fn open_output(&self) -> Result<OutputFile, Skipped> {
        OutputFile::open(&self.output, MAX_OUTPUT_MIB).map_err(Skipped::Failed)
    }
}

/// Everything to report about `folder` and its subfolders, in order of name.
pub fn find(folder: &Path) -> anyhow::Result<Vec<Found>> {
    let mut found = Vec::new();
    let mut by_name = BTreeMap::<_, (Option<PathBuf>, Vec<PathBuf>)>::new();
    for path in files::walk(folder) {
        match path {
            Ok(path) => {
                let name = path.with_extension("").into_os_string();
                let (input, outputs) = by_name.entry(name).or_default();
                if files::has_extension(&path, "in") {
                    *input = Some(path);
                } else if files::has_extension(&path, "out") {
                    outputs.push(path);
                }
            }
            Err(error) => found.push(Err(Skipped::Failed(error))),
        }
    }
    for (input, outputs) in by_name.into_values() {
        match input {
            Some(input) if outputs.is_empty() => found.push(Err(Skipped::Unpaired(input, "out"))),
            Some(input) => found.push(Ok((input, outputs))),
            None => found.extend(outputs.into_iter().map(|it| Err(Skipped::Unpaired(it, "in")))),
        }
    }
    ensure!(!found.is_empty(), say!(words(), "judge-no-pair", folder = files::name(folder)));
    Ok(found)
}

/// Reads an input, and pairs it with each of its outputs.
pub fn read(found: Found, options: Options, words: &'static Words) -> Vec<Result<Pair, Skipped>> {
    let pairs = found.and_then(|(input, outputs)| {
        let input = Arc::new(InputFile::read(&input, options, words).map_err(Skipped::Failed)?);
        Ok(outputs.into_iter().map(|output| Ok(Pair { input: input.clone(), output })).collect())
    });
    pairs.unwrap_or_else(|skipped| vec![Err(skipped)])
}
