//! `dragon generate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;

use super::flags::{FormFlags, problem_parser};
use super::locale::words;
use super::output::{Exit, print, warn};
use super::progress::Progress;
use super::{files, folder};
use crate::curves::{BuiltIn, DEFAULT_SEED, TestSet};
use crate::report::say;

const EXAMPLES: &str = "\
Examples:
  dragon generate --problem squares --complete --out tests/
  dragon generate --problem substrings --count 100 --out tests/
  dragon generate --problem squares --seed 7";

/// Make inputs that keep to the official limits, and their answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("set").requires("out")))]
pub struct Generate {
    /// The problem to make inputs of
    #[arg(long, value_parser = problem_parser(), ignore_case = true)]
    problem: &'static dyn BuiltIn,
    #[command(flatten)]
    form: FormFlags,
    /// Write the complete set: at most 60 fixed inputs that expose every known kind of fault
    #[arg(long, group = "set")]
    complete: bool,
    /// Write this many seeded inputs, edge cases first. They may miss faults that --complete finds
    #[arg(long, value_name = "N", group = "set", value_parser = clap::value_parser!(u32).range(1..=i64::from(TestSet::MAX_COUNT)))]
    count: Option<u32>,
    /// The same seed always gives the same bytes. The complete set does not depend on it
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// The folder for each NAME.in and its NAME.ans. Without it, one random input is printed
    #[arg(long, value_name = "DIR", requires = "set")]
    out: Option<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let variant = self.form.variant(self.problem);
        let seed = self.seed;
        let Some(out) = self.out else {
            print(variant.random_input(seed).to_string(), Exit::Fine)?;
            return Ok(Exit::Fine);
        };
        let set = self.count.map_or(TestSet::Complete, |count| TestSet::Seeded { seed, count });
        let progress = Progress::new(self.count.map(u64::from), "{pos}/{len}");
        let mut written = 0;
        let files = variant.tests(set).flat_map(|(name, input)| {
            progress.inc(1);
            written += 1;
            input.files(&name)
        });
        let notes = folder::write_all(&out, files)?;
        drop(progress);

        warn(&say!(words(), "generate-done", count = written, folder = files::name(&out)));
        notes.iter().for_each(|note| warn(note));
        if !self.complete {
            warn(&say!(words(), "generate-weak"));
        }
        Ok(Exit::Fine)
    }
}
