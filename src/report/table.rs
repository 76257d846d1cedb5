//! One row per program, for a terminal, a page and a spreadsheet.

use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;
use serde::Serialize;

use super::summary::Summary;
use super::words::{Words, say};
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
    pub fn all(programs: &[Summary]) -> Vec<Self> {
        let is_mixed = !programs.iter().map(Summary::problem).all_equal();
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
    pub fn cell(self, one: &Summary, words: &Words) -> String {
        let (message, report) = (&one.message, one.report());
        let cell = match self {
            Self::File => Some(one.name.clone()),
            Self::Verdict => Some(one.verdict_in_words(words)),
            Self::Problem => Some(one.problem().facts().name.to_owned()),
            Self::Tests => one
                .verdict()
                .map(|_| format!("{}/{}", report.tests_passed, report.tests)),
            Self::Time => one
                .was_tested()
                .then(|| format!("{:.3} s", message.cpu_seconds)),
            Self::Memory => one
                .was_tested()
                .then(|| format!("{:.1} MiB", message.peak_mib)),
            Self::Cause => Some(shorten(&message.cause, CAUSE_CHARS)),
        };
        escape(cell.as_deref().unwrap_or("-"))
    }
}

/// Such as "3 of 5 programs accepted".
pub(super) fn heading(all: &[Summary], words: &Words) -> String {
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

pub fn text(all: &[Summary], words: &Words) -> String {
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
    format!("{}\n{}\n", heading(all, words), table.trim_fmt())
}

#[derive(Serialize)]
struct CsvRow {
    file: String,
    language: String,
    verdict: Option<String>,
    tests_passed: Option<i64>,
    tests: Option<i64>,
    cpu_seconds: Option<String>,
    peak_mib: Option<String>,
    hints: String,
    input: String,
    cause: String,
}

/// It starts with a byte order mark, without which Excel does not read it as UTF-8.
pub fn csv(all: &[Summary]) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::from("\u{feff}");
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(&mut bytes);
    for one in all {
        let (verdict, message, report) = (one.verdict(), &one.message, one.report());
        writer.serialize(CsvRow {
            file: as_text(&one.name),
            language: as_text(&message.language),
            verdict: verdict.map(|verdict| verdict.to_string()),
            tests_passed: verdict.and(Some(report.tests_passed)),
            tests: verdict.and(Some(report.tests)),
            cpu_seconds: one.was_tested().then(|| message.cpu_seconds.to_string()),
            peak_mib: one.was_tested().then(|| message.peak_mib.to_string()),
            hints: as_text(&report.hints.iter().map(|hint| &hint.code).join(" ")),
            input: report.input.lines().map(as_text).join("\n"),
            cause: as_text(&message.cause),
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
