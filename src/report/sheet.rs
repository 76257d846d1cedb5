//! CSV that a spreadsheet opens as it was meant, and in which no cell is a formula.

use itertools::Itertools;

use crate::text::escape;

/// What a cell that a spreadsheet would run begins with.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Only a column called `input` keeps its line ends.
pub fn sheet<const N: usize>(columns: &str, rows: impl Iterator<Item = [String; N]>) -> String {
    let cell = |(column, text): (&str, String)| match column {
        "input" => text.lines().map(cell).join("\n"),
        _ => cell(&text),
    };
    let header = columns.split(',').map(str::to_owned).collect();
    csv([header].into_iter().chain(rows.map(|row| columns.split(',').zip(row).map(cell).collect())))
}

/// It starts with a byte order mark, without which Excel does not read it as UTF-8.
pub fn csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |row: Vec<String>| row.iter().map(|cell| quoted(cell)).join(",") + "\r\n";
    format!("\u{feff}{}", rows.map(line).collect::<String>())
}

/// A cell for any text. A tab or a line end is spelled out.
pub fn cell(text: &str) -> String {
    escape(&guarded(text, &[';']))
}

/// A cell for what the sheet's own user has typed. A negative number stays a number, and lines stay lines.
pub fn typed_cell(text: &str) -> String {
    let is_number = text.replace(',', ".").parse().is_ok_and(f64::is_finite);
    if is_number { text.to_owned() } else { guarded(text, &TYPED_BREAKS) }
}

/// The text that a cell was made from, but for anything that is spelled out.
pub fn text_of(cell: &str) -> String {
    let unguarded =
        |part| str::strip_prefix(part, '\'').filter(|it| is_formula(it)).unwrap_or(part);
    cell.split_inclusive(TYPED_BREAKS).map(unguarded).collect()
}

/// Where Excel splits on `;` or on tabs, it does so inside quotes too unless they open the line. So what
/// follows one of these may become a cell.
const TYPED_BREAKS: [char; 3] = [';', '\t', '\n'];

/// Puts an apostrophe before each part that would be run as a formula.
fn guarded(text: &str, breaks: &[char]) -> String {
    let guard = |part| [if is_formula(part) { "'" } else { "" }, part];
    text.split_inclusive(breaks).flat_map(guard).collect()
}

fn is_formula(part: &str) -> bool {
    part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA_STARTS)
}

fn quoted(cell: &str) -> String {
    if cell.contains([',', '"', '\n', '\r', ';', '\t']) || cell.contains("\\t") {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.to_owned()
    }
}

#[test]
fn no_part_of_a_cell_is_a_formula() {
    let row = ["=1", "a;=1+1;.py", "a\t\"b\"", "1\n-2"].map(String::from);
    assert_eq!(
        sheet("a,b,c,input", [row].into_iter()),
        "\u{feff}a,b,c,input\r\n'=1,\"a;'=1+1;.py\",\"a\\t\"\"b\"\"\",\"1\n'-2\"\r\n"
    );
}

#[test]
fn what_was_typed_is_read_back_as_it_was() {
    for (text, cell) in [("-2,5", "-2,5"), ("- a\n- b;=c", "'- a\n'- b;'=c"), ("'tis", "'tis")] {
        assert_eq!([typed_cell(text), text_of(cell)], [cell, text]);
    }
}
