//! Writes the sheet of marks, with whatever the teacher has typed into it.

use itertools::Itertools;
use strum::IntoEnumIterator;

use crate::class::kept::Notes;
use crate::class::row::{Row, same_as};
use crate::report::Words;
use crate::report::sheet::{cell, csv, typed_cell};

/// Our own columns, in their first order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Own {
    Student,
    Id,
    Late,
    File,
    Language,
    Verdict,
    Mark,
    TestsPassed,
    Tests,
    Cause,
    SameAs,
    AutomaticMark,
    Key,
    Comment,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Column {
    Own(Own),
    /// One of the teacher's, by the name that its cells are kept under.
    Added(String),
}

impl Column {
    pub fn all_of(header: &[String]) -> Vec<Self> {
        let mut seen = std::collections::HashMap::new();
        let column = |name: &String| {
            if let Ok(own) = name.trim().replace([' ', '-'], "_").parse() {
                return Self::Own(own);
            }
            match seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => Self::Added(name.clone()),
                count => Self::Added(format!("{name} ({count})")),
            }
        };
        header.iter().map(column).collect()
    }
}

pub fn marks(rows: &[Row], notes: &Notes, words: &Words) -> String {
    let present = Column::all_of(&notes.columns);
    let missing = Own::iter().filter(|&own| !present.contains(&Column::Own(own)));
    let header =
        notes.columns.iter().cloned().chain(missing.map(|own| own.to_string())).collect_vec();
    let columns = Column::all_of(&header);
    let typed = |cells: &Vec<String>| cells.iter().map(|text| typed_cell(text)).collect_vec();
    let line = |(row, same_as): (&Row, String)| {
        let text = |column: &Column| match column {
            Column::Own(own) => own_cell(*own, row, &same_as, words),
            Column::Added(name) => typed_cell(row.note.cells.get(name).map_or("", String::as_str)),
        };
        columns.iter().map(text).collect()
    };
    csv(notes
        .above
        .iter()
        .chain([&header])
        .map(typed)
        .chain(rows.iter().zip(same_as(rows)).map(line)))
}

fn own_cell(column: Own, row: &Row, same_as: &str, words: &Words) -> String {
    fn shown(number: Option<impl ToString>) -> String {
        number.map(|it| it.to_string()).unwrap_or_default()
    }
    let report = row.report(words);
    match column {
        Own::Student => cell(&row.who.name),
        Own::Id => cell(&row.who.id),
        Own::Late => shown(row.is_late().then_some("yes")),
        Own::File => cell(row.file()),
        Own::Language => cell(&report.language),
        Own::Verdict => report.verdict.map_or("NOT_JUDGED".to_owned(), |it| it.to_string()),
        Own::Mark => shown(row.mark()),
        Own::TestsPassed => shown(report.verdict.map(|_| report.testing.tests_passed)),
        Own::Tests => shown(report.verdict.map(|_| report.testing.tests)),
        Own::Cause => cell(&row.cause(words)),
        Own::SameAs => cell(same_as),
        Own::AutomaticMark => shown(row.automatic_mark()),
        Own::Key => row.key.clone(),
        Own::Comment => typed_cell(&row.note.comment),
    }
}
