//! A fix as the lines that a reader sees: each with its number, and whether it goes or comes.

use itertools::Itertools;

use super::section;
use super::words::{Words, say};
use crate::api::{Edit, Section};
use crate::source::{ChangedLine, Fix, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Dropped,
    Added,
    /// It stays, and shows where a line is added.
    Kept,
}

pub fn section(fix: &Fix, source: &Source, words: &Words) -> Section {
    let message = |ChangedLine { file, line, before, after }: ChangedLine| Edit {
        file,
        line: line as i64,
        before,
        after,
    };
    let edits = fix.lines.iter().cloned().map(message).collect_vec();
    let place = |edit: &Edit| match source.files.len() {
        1 => edit.line.to_string(),
        _ => format!("{}:{}", edit.file, edit.line),
    };
    let all = edits
        .iter()
        .flat_map(|edit| rows(edit).into_iter().map(move |row| (edit, row)))
        .collect_vec();
    let width = edits.iter().map(|edit| place(edit).len()).max().unwrap_or(0);
    let indentation =
        |text: &str| text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let shared = all.iter().map(|(_, (_, text))| indentation(text)).min().unwrap_or(0);
    let line = |(edit, (sign, text)): &(&Edit, (Sign, &str))| {
        let is_between_lines =
            *sign == Sign::Added && rows(edit).iter().any(|row| row.0 == Sign::Kept);
        let place = if is_between_lines { String::new() } else { place(edit) };
        format!("{place:>width$} {} {}", ["-", "+", " "][*sign as usize], &text[shared..])
    };
    let title = say!(words, "fix", edits = fix.edit_count);
    let lines = section::lines(title, &all.iter().map(line).join("\n"));
    let Edit { file, line, .. } = edits.first().cloned().unwrap_or_default();
    Section { file, line, edits, ..lines }
}

/// Each line of a section's body, with its sign if the section is a fix.
pub fn signed<'a>(body: &'a str, edits: &[Edit]) -> impl Iterator<Item = (Sign, &'a str)> {
    let signs = edits.iter().flat_map(rows).map(|(sign, _)| sign).collect_vec();
    signs.into_iter().chain(std::iter::repeat(Sign::Kept)).zip(body.lines())
}

fn rows(Edit { before, after, .. }: &Edit) -> Vec<(Sign, &str)> {
    let kept = after.lines().position(|line| line == before);
    let dropped = kept.is_none().then_some((Sign::Dropped, before.as_str()));
    let sign = |index| if Some(index) == kept { Sign::Kept } else { Sign::Added };
    dropped
        .into_iter()
        .chain(after.lines().enumerate().map(|(index, line)| (sign(index), line)))
        .collect()
}
