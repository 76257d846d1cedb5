//! The things that `judge` reports, on their way from the files to the printer.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::pairs::Found;
use crate::api::submission_result::Outcome;
use crate::cli::judging::{InputFile, OutputFile, Printed};
use crate::curves::Options;
use crate::report::Words;

/// A request holds a whole output, and a verdict should not depend on whether one is sent.
const MAX_OUTPUT_MIB: u64 = 64;

/// One thing to report. `T` is what is known so far about an output.
pub enum Entry<T> {
    Output(Pair, T),
    /// A file, and the extension of the partner that it lacks.
    Unpaired(PathBuf, &'static str),
    Failed(anyhow::Error),
}

/// An entry that is ready to be printed.
pub type JudgedEntry = Entry<(Outcome, Printed)>;

pub struct Pair {
    pub input: Arc<InputFile>,
    pub output: PathBuf,
}

impl Pair {
    pub fn open_output(&self) -> Result<OutputFile> {
        OutputFile::open(&self.output, MAX_OUTPUT_MIB)
    }
}

impl<T> Entry<T> {
    /// Takes an output one step further. If the step fails, so has the entry.
    pub fn advance<U>(self, step: impl FnOnce(&Pair, T) -> Result<U>) -> Entry<U> {
        match self {
            Self::Output(pair, known) => {
                step(&pair, known).map_or_else(Entry::Failed, |known| Entry::Output(pair, known))
            }
            Self::Unpaired(file, missing) => Entry::Unpaired(file, missing),
            Self::Failed(error) => Entry::Failed(error),
        }
    }
}

/// The entries for what was found. Each input is read when its turn comes.
pub fn read_inputs(
    found: Vec<Found>,
    options: Options,
    words: &'static Words,
) -> impl Iterator<Item = Entry<()>> + Send {
    found.into_iter().flat_map(move |found| match found {
        Found::Pair(input, outputs) => {
            match InputFile::read(&input, options, words).map(Arc::new) {
                Ok(input) => {
                    let entry = |output| {
                        let input = Arc::clone(&input);
                        Entry::Output(Pair { input, output }, ())
                    };
                    outputs.into_iter().map(entry).collect()
                }
                Err(error) => vec![Entry::Failed(error)],
            }
        }
        Found::Unpaired(file, missing) => vec![Entry::Unpaired(file, missing)],
        Found::Unreadable(error) => vec![Entry::Failed(error)],
    })
}
