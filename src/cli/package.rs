//! `dragon package`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::flags::problem_parser;
use super::locale::words;
use super::output::{Exit, warn};
use super::{files, folder};
use crate::curves::{BuiltIn, Format, Rule, Variant};
use crate::locale::Locale;
use crate::report::{Words, say, statement};

const EXAMPLES: &str = "\
Examples:
  dragon package --problem squares --format kattis --out dragonsquares
  dragon package --problem substrings --format dmoj --out problems/dragon";

/// Write a problem for another judge: the complete set, a statement, a validator and submissions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Package {
    /// The problem to write
    #[arg(long, value_parser = problem_parser(), ignore_case = true)]
    problem: &'static dyn BuiltIn,
    /// Which squares count
    #[arg(long, value_enum, default_value_t)]
    rule: Rule,
    /// Whose layout to use
    #[arg(long, value_enum)]
    format: Format,
    /// The package's folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write into a folder that is not empty. Files of the same names are replaced, and others stay
    #[arg(long)]
    force: bool,
}

impl Package {
    pub fn run(self) -> Result<Exit> {
        let Self { problem, rule, format, out, force } = self;
        let name = files::name(&out);
        let has_files = out.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        ensure!(force || !has_files, say!(words(), "package-not-empty", folder = name));

        let variant = Variant { problem, rule, rows_first: false };
        let locales = [Locale::En, words().locale].into_iter().dedup();
        let statements =
            locales.map(|locale| statement::packaged(variant, Words::new(locale))).collect_vec();
        let files = variant.package(format, &statements);
        let count = files.len();
        let notes = folder::write_all(&out, files)?;
        warn(&say!(words(), "package-done", count = count, folder = name));
        notes.iter().for_each(|note| warn(note));
        if format == Format::Kattis && !is_kattis_name(&out.canonicalize()?) {
            warn(&say!(words(), "package-kattis-name"));
        }
        Ok(Exit::Fine)
    }
}

fn is_kattis_name(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
