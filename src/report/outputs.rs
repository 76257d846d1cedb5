//! Differences and hints in words, as `judge`, `checker` and `test` show them.

use itertools::Itertools;

use super::words::{Words, say};
use crate::api::{Difference, Hint};
use crate::explain::Task;
use crate::text::{escape, shorten, tokens};

/// How many records of a job are quoted.
const QUOTED_RECORDS: usize = 4;
/// How many lines of an output are quoted, and how many characters of each.
const QUOTED_LINES: usize = 5;
const QUOTED_WIDTH: usize = 72;

/// Which answer is wrong, and the query or job that it belongs to.
pub fn place(difference: &Difference, task: Task, words: &Words) -> String {
    let Difference { answer_number: number, input_line: line, .. } = *difference;
    let of_item = || {
        let (variant, mut reader) = task.options.open(task.input.as_bytes()).ok()?;
        for _ in 1..number {
            reader.next_item().ok()??;
        }
        let item = reader.next_item().ok()??;
        let shown = item.records.iter().take(QUOTED_RECORDS);
        let mut records =
            shown.map(|&it| variant.layout().write(it, variant.rows_first)).join(", ");
        if item.records.len() > QUOTED_RECORDS {
            records += ", ...";
        }
        let id = format!("place-{}", variant.problem.facts().name);
        Some(say!(words, &id, number = number, line = line, count = item.count, records = records))
    };
    of_item().unwrap_or_else(|| say!(words, "place-after-the-end", number = number))
}

/// Expected above actual and, if it `points`, a mark under the first character that differs.
pub fn comparison(difference: &Difference, points: bool, words: &Words) -> String {
    let cut = if difference.excerpt_start > 1 { "..." } else { "" };
    let show = |text: &str| {
        if text.is_empty() { say!(words, "nothing") } else { format!("{cut}{}", escape(text)) }
    };
    let lines = say!(
        words,
        "comparison",
        expected = show(&difference.expected),
        actual = show(&difference.actual)
    );
    let offset =
        difference.character.saturating_sub(difference.excerpt_start).clamp(0, 100) as usize;
    let mark = say!(
        words,
        "comparison-mark",
        indent = " ".repeat(cut.len() + offset),
        character = difference.character
    );
    if points { format!("{lines}\n{mark}") } else { lines }
}

/// What is wrong with an output, in indented lines.
pub fn difference(difference: &Difference, task: Task, printed: &str, words: &Words) -> String {
    let mut text =
        format!("{}\n{}\n", place(difference, task, words), comparison(difference, true, words));
    // One token says little about a prompt or a debug print.
    if first_extra_token(printed, task).is_some() {
        let mut lines = printed.trim().lines();
        text += &(say!(words, "too-many-words") + "\n");
        for line in lines.by_ref().take(QUOTED_LINES) {
            text += &format!("  | {}\n", escape(&shorten(line, QUOTED_WIDTH)));
        }
        if lines.next().is_some() {
            text += "  ...\n";
        }
    }
    text.lines().map(|line| format!("  {line}\n")).collect()
}

/// The first token after one for each item of the input.
fn first_extra_token<'a>(printed: &'a str, task: Task) -> Option<&'a str> {
    let (_, mut reader) = task.options.open(task.input.as_bytes()).ok()?;
    let mut printed = tokens(printed);
    while reader.next_item().ok()?.is_some() {
        printed.next()?;
    }
    printed.next()
}

/// The hints may have come from a server, so they are escaped.
pub fn hints(hints: &[Hint], words: &Words) -> String {
    let line =
        |hint: &Hint| say!(words, "hint-line", code = hint.code, explanation = hint.explanation);
    hints.iter().map(|hint| format!("  {}\n", escape(&line(hint)))).collect()
}
