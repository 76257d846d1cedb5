//! One row per program, for a terminal, a page and a spreadsheet.

use anstream::adapter::strip_str;
use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;

use super::sheet::sheet;
use super::worded::{Report, Testing};
use super::words::{Words, say};
use super::{section, terminal};
use crate::api::Section;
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
    pub fn all(programs: &[&Report]) -> Vec<Self> {
        let is_mixed = !programs.iter().map(|one| one.problem).all_equal();
        let all = [
            Self::File,
            Self::Verdict,
            Self::Problem,
            Self::Tests,
            Self::Time,
            Self::Memory,
            Self::Cause,
        ];
        all.into_iter().filter(|&column| is_mixed || column != Self::Problem).collect()
    }

    fn is_numeric(self) -> bool {
        matches!(self, Self::Tests | Self::Time | Self::Memory)
    }

    fn heading(self, words: &Words) -> String {
        say!(words, self.into())
    }

    /// It is safe to show in a terminal.
    pub fn cell(self, one: &Report, words: &Words) -> String {
        let Testing { tests, tests_passed, .. } = one.testing;
        let cell = match self {
            Self::File => Some(one.name.clone()),
            Self::Verdict => Some(one.verdict_in_words(words)),
            Self::Problem => {
                one.problem.map(|it| say!(words, "problem", problem = it.facts().name))
            }
            Self::Tests => one.verdict.map(|_| format!("{tests_passed}/{tests}")),
            Self::Time => one.was_tested().then(|| format!("{:.3} s", one.cpu_seconds)),
            Self::Memory => one.was_tested().then(|| format!("{:.1} MiB", one.peak_mib)),
            Self::Cause => Some(shorten(&one.cause, CAUSE_CHARS)),
        };
        escape(cell.as_deref().unwrap_or("-"))
    }
}

/// Such as "3 of 5 programs accepted".
pub(super) fn heading(all: &[&Report], words: &Words) -> String {
    let accepted = all.iter().filter(|one| one.is_accepted()).count();
    say!(words, "table-summary", accepted = accepted, programs = all.len())
}

/// The programs that have a row, and the list of those that are set apart, if any are.
pub(super) fn rows_and_rest<'a>(
    all: &[&'a Report],
    words: &Words,
) -> (Vec<&'a Report>, Option<Section>) {
    let (apart, rows): (Vec<&Report>, _) = all.iter().partition(|one| one.is_set_apart());
    let title = say!(words, "set-apart", count = apart.len());
    let names = apart.iter().map(|one| escape(&one.name)).join("\n");
    (rows, (!apart.is_empty()).then(|| section::lines(title, &names)))
}

/// The table comes last, so that it stays on the screen.
pub fn text(all: &[&Report], words: &Words) -> String {
    let (all, rest) = &rows_and_rest(all, words);
    let rest = strip_str(&terminal::sections(rest)).to_string();
    if all.is_empty() {
        return rest;
    }
    let columns = Column::all(all);
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(columns.iter().map(|column| column.heading(words)));
    table.add_rows(all.iter().map(|one| columns.iter().map(|column| column.cell(one, words))));
    for (own, column) in table.column_iter_mut().zip(&columns) {
        own.set_padding((0, 2));
        own.set_cell_alignment(if column.is_numeric() {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    format!("{rest}{}\n{}\n", heading(all, words), table.trim_fmt())
}

pub fn csv(all: &[&Report]) -> String {
    let row = |one: &&Report| {
        let Report { verdict, testing, .. } = one;
        let if_judged = |number: u64| verdict.map(|_| number.to_string()).unwrap_or_default();
        let if_tested = |number: f64| {
            if one.was_tested() { number.to_string() } else { String::new() }
        };
        [
            one.name.clone(),
            one.language.clone(),
            verdict.map(|verdict| verdict.to_string()).unwrap_or_default(),
            if_judged(testing.tests_passed),
            if_judged(testing.tests),
            if_tested(one.cpu_seconds),
            if_tested(one.peak_mib),
            testing.hints.iter().map(|hint| &hint.code).join(" "),
            testing.input.trim_end().to_owned(),
            one.cause.clone(),
        ]
    };
    let columns = "file,language,verdict,tests_passed,tests,cpu_seconds,peak_mib,hints,input,cause";
    sheet(columns, all.iter().map(row))
}
