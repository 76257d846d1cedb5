//! Slips in a table of steps: its signs, or which entry or column is which.

use std::ops::Range;

use itertools::Itertools;

use super::edit::Rarity::{Common, Occasional};
use super::edit::{Change, EditKind};
use super::like_places::Slip;
use super::numbers::integer;
use crate::source::syntax::{Syntax, is_among};

/// A shorter list is more likely a point, or the arguments of a call.
const LEAST_ROWS: usize = 3;
/// A table of up to this many rows is tried in every order.
const MOST_ROWS_REORDERED: usize = 4;
/// The most tokens between two rows of a table, as in `}, {` or `), 2: (`.
const ROW_GAP: usize = 8;

/// The tokens of each number, with its sign, and its value.
type Column = Vec<(Range<usize>, i64)>;

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let lists = (0..syntax.code.len()).filter_map(|at| list(syntax, at)).collect_vec();
    let is_same_table = |one: &Column, next: &Column| {
        one.len() == next.len()
            && (one.len() >= LEAST_ROWS || next[0].0.start - one[1].0.end <= ROW_GAP)
    };
    let tables = lists.chunk_by(is_same_table).flat_map(|lists| match lists[0].len() {
        2 => {
            vec![[0, 1].map(|index| lists.iter().map(|row| row[index].clone()).collect()).to_vec()]
        }
        _ => lists.chunks(2).map(<[Column]>::to_vec).collect(),
    });
    let has_steps = |columns: &Vec<Column>| {
        columns[0].len() >= LEAST_ROWS && columns.iter().flatten().any(|&(_, value)| value < 0)
    };
    tables.filter(has_steps).flat_map(|columns| of_table(syntax, &columns)).collect()
}

/// The entries between a pair of brackets, if they are two or more whole numbers.
fn list(syntax: &Syntax, opener: usize) -> Option<Column> {
    let mut entries = Vec::new();
    let mut at = opener + 1;
    while at < syntax.partner(opener) {
        let digits = at + usize::from(is_among(syntax.word(at), "+ -"));
        let sign = if syntax.word(at) == "-" { -1 } else { 1 };
        entries.push((at..digits + 1, sign * integer(syntax.word(digits))?));
        is_among(syntax.after(digits), ", ) ] }").then_some(())?;
        at = digits + 2;
    }
    (entries.len() >= 2 && syntax.before(opener) != "range").then_some(entries)
}

/// `columns` are one or two.
fn of_table(syntax: &Syntax, columns: &[Column]) -> Vec<Slip> {
    let rows = columns[0].len();
    let value = |column: usize, row: usize| columns[column][row].1;
    let rewritten = |rarity, new: &dyn Fn(usize, usize) -> i64| {
        let cells = (0..columns.len()).cartesian_product(0..rows);
        let changed = cells.filter(|&(column, row)| new(column, row) != value(column, row));
        let changes = changed.map(|(column, row)| {
            Change::new(syntax.span(&columns[column][row].0), new(column, row).to_string())
        });
        Slip::new(EditKind::Table, rarity, columns[0][0].0.start, changes.collect_vec())
    };
    let mut slips = Vec::new();
    for flipped in (0..columns.len()).powerset() {
        let sign = |column| if flipped.contains(&column) { -1 } else { 1 };
        slips.push(rewritten(Common, &|column, row| sign(column) * value(column, row)));
    }
    slips.push(rewritten(Common, &|column, row| value(columns.len() - 1 - column, row)));
    for cell in (0..columns.len()).cartesian_product(0..rows) {
        let sign = |column, row| if (column, row) == cell { -1 } else { 1 };
        slips.push(rewritten(Occasional, &|column, row| sign(column, row) * value(column, row)));
    }
    if rows <= MOST_ROWS_REORDERED {
        let reordered =
            |order: Vec<usize>| rewritten(Occasional, &|column, row| value(column, order[row]));
        slips.extend((0..rows).permutations(rows).map(reordered));
    }
    slips
}
