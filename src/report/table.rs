//! One row per program, for a terminal, a page and a spreadsheet.

use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;
use serde::Serialize;

use super::cause::cause;
use super::sections::verdict;
use super::words::{Words, say};
use crate::assess::Assessment;
use crate::judge::Verdict;
use crate::text::{escape, shorten};

const CAUSE_CHARS: usize = 140;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case", prefix = "column-")]
pub(super) enum Column {
    File,
    Verdict,
    Problem,
    Tests,
    Time,
    Memory,
    Cause,
}

impl Column {
    /// The problem has a column only where the programs differ in it.
    pub fn all(programs: &[Assessment]) -> Vec<Self> {
        let is_mixed = !programs.iter().map(Assessment::problem).all_equal();
        let all = [
            Self::File,
            Self::Verdict,
            Self::Problem,
            Self::Tests,
            Self::Time,
            Self::Memory,
            Self::Cause,
        ];
        all.into_iter()
            .filter(|&column| is_mixed || column != Self::Problem)
            .collect()
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Tests | Self::Time | Self::Memory)
    }

    pub fn heading(self, words: &Words) -> String {
        say!(words, self.into())
    }

    /// It is safe to show in a terminal.
    pub fn cell(self, one: &Assessment, words: &Words) -> String {
        let peaks = one.tested().map(|tested| tested.peaks);
        let cell = match self {
            Self::File => Some(one.name.clone()),
            Self::Verdict => Some(verdict(one, words)),
            Self::Problem => Some(one.problem().to_owned()),
            Self::Tests => one
                .verdict()
                .map(|_| format!("{}/{}", one.tests_passed(), one.tests())),
            Self::Time => peaks.map(|peaks| format!("{:.3} s", peaks.cpu_seconds())),
            Self::Memory => peaks.map(|peaks| format!("{:.1} MiB", peaks.mib())),
            Self::Cause => Some(shorten(&cause(one, words), CAUSE_CHARS)),
        };
        escape(cell.as_deref().unwrap_or("-"))
    }
}

/// Such as "3 of 5 programs accepted".
pub(super) fn summary(all: &[Assessment], words: &Words) -> String {
    let accepted = all
        .iter()
        .filter(|one| one.verdict() == Some(Verdict::Accepted))
        .count();
    say!(
        words,
        "table-summary",
        accepted = accepted,
        programs = all.len()
    )
}

pub fn text(all: &[Assessment], words: &Words) -> String {
    let (columns, mut table) = (Column::all(all), Table::new());
    table
        .load_style(presets::NOTHING)
        .set_header(columns.iter().map(|column| column.heading(words)));
    table.add_rows(
        all.iter()
            .map(|one| columns.iter().map(|column| column.cell(one, words))),
    );
    for (own, column) in table.column_iter_mut().zip(&columns) {
        own.set_padding((0, 2));
        own.set_cell_alignment(if column.is_numeric() {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    format!("{}\n{}\n", summary(all, words), table.trim_fmt())
}

#[derive(Serialize)]
struct CsvRow {
    file: String,
    language: Option<&'static str>,
    verdict: Option<String>,
    tests_passed: Option<u64>,
    tests: Option<u64>,
    cpu_seconds: Option<String>,
    peak_mib: Option<String>,
    hints: String,
    input: Option<String>,
    cause: String,
}

/// It starts with a byte order mark, without which Excel does not read it as UTF-8.
pub fn csv(all: &[Assessment], words: &Words) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::from("\u{feff}");
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(&mut bytes);
    for one in all {
        let (verdict, peaks) = (one.verdict(), one.tested().map(|tested| tested.peaks));
        writer.serialize(CsvRow {
            file: as_text(&one.name),
            language: one.language,
            verdict: verdict.map(|verdict| verdict.to_string()),
            tests_passed: verdict.map(|_| one.tests_passed()),
            tests: verdict.map(|_| one.tests()),
            cpu_seconds: peaks.map(|peaks| peaks.cpu_seconds().to_string()),
            peak_mib: peaks.map(|peaks| peaks.mib().to_string()),
            hints: one.hint_codes().join(" "),
            input: one.failing_input().map(|input| input.trim_end().to_owned()),
            cause: as_text(&cause(one, words)),
        })?;
    }
    drop(writer);
    Ok(bytes)
}

/// Puts an apostrophe before what a spreadsheet would otherwise run as a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    escape(&if is_formula {
        format!("'{cell}")
    } else {
        cell.to_owned()
    })
}
