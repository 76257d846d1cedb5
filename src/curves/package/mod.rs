//! Packages: a problem as the files that another judge reads, with no need of `dragon`.

mod contents;
mod dmoj;
mod kattis;

use super::input::File;
use super::variant::Variant;
use contents::Contents;
pub use contents::Statement;

/// Whose layout a package has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The Kattis problem package format, which DOMjudge reads too
    Kattis,
    /// DMOJ's init.yml, with its standard checker
    Dmoj,
}

impl Variant {
    /// Every file of the problem's package. The first statement is English, and the last is for a judge
    /// that takes only one.
    pub fn package(self, format: Format, statements: &[Statement]) -> Vec<File> {
        let contents = Contents::of(self);
        let mut files = contents.common_files();
        files.extend(match format {
            Format::Kattis => kattis::files(&contents, statements),
            Format::Dmoj => dmoj::files(&contents, statements),
        });
        files
    }
}
