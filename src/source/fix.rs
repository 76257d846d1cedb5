//! Edits as the lines that they change.

use serde::Serialize;

use super::edits::{Change, Edit};
use super::files::Source;

/// The most edits that a fix has.
pub const MOST_EDITS: usize = 3;

/// A source after some edits, which knows what has become of each of its first lines.
#[derive(Clone)]
pub struct Revision {
    original: Source,
    /// For each line of each file, the text that is now in its place, with the line breaks.
    lines: Vec<Vec<String>>,
    pub source: Source,
    pub edit_count: usize,
}

/// The edits with which a program passes.
#[derive(Clone, Debug)]
pub struct Fix {
    pub edit_count: usize,
    /// In the order of their files, and then of their numbers.
    pub lines: Vec<ChangedLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ChangedLine {
    pub file: String,
    /// Its number before any edit, counted from 1.
    pub line: usize,
    pub before: String,
    /// Empty if the line is dropped. If lines are added before or after it, they are here too.
    pub after: String,
}

impl Revision {
    pub fn of(source: &Source) -> Self {
        let lines = source
            .files
            .iter()
            .map(|it| it.text.split_inclusive('\n').map(str::to_owned).collect());
        Self {
            original: source.clone(),
            lines: lines.collect(),
            source: source.clone(),
            edit_count: 0,
        }
    }

    /// `edits` are of the source as it is now.
    pub fn with(&self, edits: &[&Edit]) -> Self {
        let mut lines = self.lines.clone();
        for (file, lines) in lines.iter_mut().enumerate() {
            Edit::changes_in(edits, file).into_iter().rev().for_each(|change| apply(change, lines));
        }
        let edit_count = self.edit_count + edits.len();
        Self {
            original: self.original.clone(),
            lines,
            source: self.source.edited(edits),
            edit_count,
        }
    }

    pub fn into_fix(self) -> Fix {
        let mut lines = Vec::new();
        for (file, now) in self.original.files.iter().zip(&self.lines) {
            for ((line, before), after) in (1..).zip(file.text.lines()).zip(now) {
                let after = after.strip_suffix('\n').unwrap_or(after);
                if after != before {
                    let after = if after.trim().is_empty() { "" } else { after };
                    let file = self.original.name_of(file);
                    lines.push(ChangedLine {
                        file,
                        line,
                        before: before.to_owned(),
                        after: after.to_owned(),
                    });
                }
            }
        }
        // The edits of a line that was dropped in the end count for no more than dropping it.
        let most =
            lines.iter().map(|line| if line.after.is_empty() { 1 } else { MOST_EDITS }).sum();
        Fix { edit_count: self.edit_count.min(most), lines }
    }
}

/// The new text, and what is left of each line that the change touches, go to the first of those lines.
fn apply(change: &Change, lines: &mut [String]) {
    let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0);
    let mut start = 0;
    let mut first = 0;
    while first < last && start + lines[first].len() <= change.span.start {
        start += lines[first].len();
        first += 1;
    }
    let Some((line, later)) = lines[first..].split_first_mut() else {
        return;
    };
    let mut later = later.iter_mut().map(std::mem::take);
    while start + line.len() < change.span.end
        && let Some(next) = later.next()
    {
        *line += &next;
    }
    line.replace_range(change.span.start - start..change.span.end - start, &change.text);
    // A line that has lost its line break is joined by the next.
    while !line.is_empty()
        && !line.ends_with('\n')
        && let Some(next) = later.next()
    {
        *line += &next;
    }
}
