//! Solutions for tests, written apart from the models, with a switch for each fault.

use rustc_hash::FxHashSet;

use crate::curves::naive;
use crate::grade::Verdict;
use crate::text::Numbers;

pub const SUBSTRINGS_CODES: [&str; 6] = [
    "extra-output",
    "position-from-zero",
    "turns-swapped",
    "length-table-capped",
    "length-overflow",
    "builds-the-whole-string",
];

pub const SQUARES_CODES: [&str; 19] = [
    "extra-output",
    "y-axis-flipped",
    "direction-table",
    "x-y-swapped",
    "turns-the-wrong-way",
    "copy-not-reversed",
    "one-generation-short",
    "one-generation-extra",
    "state-kept-between-curves",
    "start-point-not-marked",
    "last-point-not-marked",
    "stray-point",
    "sides-not-corners",
    "last-row-or-column-missed",
    "reads-past-the-grid",
    "rows-shared",
    "corner-not-tested",
    "last-curve-ignored",
    "grid-cleared-between-curves",
];

/// Faults that have no code, each with its problem's index and words of its conditions.
pub const UNCODED: [(usize, &str, &str); 14] = [
    (0, "cut-at-49", "length 49 in place of 50"),
    (0, "49-queries", "without its line 51"),
    (0, "table-of-40", "generation 40 in place of 41"),
    (0, "one-fold", "generation 16 in place of 17"),
    (0, "stale-buffer", "length 1 in place of 2"),
    (0, "last-character", "position 1 in place of 2"),
    (1, "short-list", "generation 9 in place of 10"),
    (1, "19-curves", "in place of"),
    (1, "column-0", "line 3 has y 50 in place of 49"),
    (1, "rows-of-64-bits", "generation 1 in place of 2"),
    (1, "byte", "modulo 256"),
    (1, "skips-seen-starts", "line 3 has generation 1 in place of 2"),
    (1, "one-square", "too low by 1"),
    (1, "toggles", "generation 3 in place of 4"),
];

/// What a solution with `faults` prints for the records of an input, or how it fails to finish.
pub fn output(problem: usize, faults: &[&str], records: &[Numbers]) -> Result<String, Verdict> {
    let has = |fault: &str| faults.contains(&fault);
    if problem == 0 { substrings(&has, records) } else { squares(&has, records) }
}

fn substrings(has: &dyn Fn(&str) -> bool, queries: &[Numbers]) -> Result<String, Verdict> {
    let mut output = String::new();
    let mut buffer = String::new();
    for &[n, p, l, _] in queries.iter().take(if has("49-queries") { 49 } else { 50 }) {
        if has("builds-the-whole-string") && n > 26 {
            return Err(Verdict::MemoryLimit);
        }
        let length = |rewritings: i64| match (3i64 << rewritings) - 2 {
            _ if has("table-of-40") && rewritings > 40 => 0,
            length if has("length-overflow") => (length as i32).into(),
            length if has("length-table-capped") => length.min(1_000_000_001),
            length => length,
        };
        let first = p - i64::from(!has("position-from-zero"));
        let at = |skip| match letter("FX", n, skip, &length) {
            _ if has("one-fold") && (n, skip) == (17, 383) => '-',
            _ if has("last-character") && skip == (3 << n) - 2 => '?',
            '+' if has("turns-swapped") => '-',
            '-' if has("turns-swapped") => '+',
            letter => letter,
        };
        let text: String =
            (first..first + l).take(if has("cut-at-49") { 49 } else { 50 }).map(at).collect();
        let stale = buffer.get(text.len()..).filter(|_| has("stale-buffer"));
        buffer = text + stale.unwrap_or_default();
        if has("extra-output") {
            output += &format!("query {n} {p}: ");
        }
        output += &format!("{buffer}\n");
    }
    Ok(output)
}

fn letter(word: &str, rewritings: i64, mut skip: i64, length: &dyn Fn(i64) -> i64) -> char {
    for c in word.chars() {
        match naive::rewrite(c).filter(|_| rewritings > 0) {
            Some(grown) if skip < length(rewritings) => {
                return letter(grown, rewritings - 1, skip, length);
            }
            Some(_) => skip -= length(rewritings),
            None if skip == 0 => return c,
            None => skip -= 1,
        }
    }
    '#'
}

fn squares(has: &dyn Fn(&str) -> bool, curves: &[Numbers]) -> Result<String, Verdict> {
    let mut steps = [(1, 0), (0, -1), (-1, 0), (0, 1)];
    if has("direction-table") {
        steps = [(0, -1), (0, 1), (-1, 0), (1, 0)];
    } else if has("y-axis-flipped") {
        steps.swap(1, 3);
    }
    let mut board = vec![false; 103 * 101];
    let mut sides = FxHashSet::default();
    let mut list = Vec::new();
    board[51 * 101 + 47] = has("stray-point");
    let [column_0, short_rows, toggles, by_sides] =
        ["column-0", "rows-of-64-bits", "toggles", "sides-not-corners"].map(has);
    let drawn = curves.len().min(if has("19-curves") { 19 } else { 20 })
        - usize::from(has("last-curve-ignored"));
    for (index, &[x, y, d, g]) in curves[..drawn].iter().enumerate() {
        if has("skips-seen-starts") && curves[..index].iter().any(|curve| curve[..2] == [x, y]) {
            continue;
        } else if has("grid-cleared-between-curves") {
            board.fill(false);
            sides.clear();
        }
        list.retain(|_| has("state-kept-between-curves"));
        list.push(d as usize);
        for _ in i64::from(has("one-generation-short"))..g + i64::from(has("one-generation-extra"))
        {
            let turn = if has("turns-the-wrong-way") { 3 } else { 1 };
            let mut copy: Vec<_> = list.iter().map(|d| (d + turn) % 4).collect();
            if !has("copy-not-reversed") {
                copy.reverse();
            }
            list.extend(copy);
            if list.len() > 2048 {
                return Err(Verdict::RuntimeError);
            }
        }
        list.truncate(if has("short-list") { 1000 } else { usize::MAX });
        let mut path = vec![if has("x-y-swapped") { (y, x) } else { (x, y) }];
        for &direction in &list {
            let (x, y) = path[path.len() - 1];
            let (dx, dy) = steps[direction];
            if !(0..=100).contains(&(x + dx)) || !(0..=100).contains(&(y + dy)) {
                return Err(Verdict::RuntimeError);
            }
            sides.extend(by_sides.then_some((2 * x + dx, 2 * y + dy)));
            path.push((x + dx, y + dy));
        }
        let marked = usize::from(has("start-point-not-marked"))
            ..path.len() - usize::from(has("last-point-not-marked"));
        for &(x, y) in
            path[marked].iter().filter(|&&(x, y)| !(column_0 && x == 0 || short_rows && y > 63))
        {
            let cell = &mut board[(y * 101 + x) as usize];
            *cell = !(toggles && *cell);
        }
    }
    if has("rows-shared") {
        let row: Vec<_> =
            (0..101).map(|x| board.iter().skip(x).step_by(101).any(|&on| on)).collect();
        board = row.repeat(103);
    }
    let end =
        100 - i64::from(has("last-row-or-column-missed")) + i64::from(has("reads-past-the-grid"));
    let corners = &[0, 1, 101, 102][..if has("corner-not-tested") { 3 } else { 4 }];
    let counts = |&(x, y): &(i64, i64)| match by_sides {
        true => [(1, 0), (0, 1), (2, 1), (1, 2)]
            .iter()
            .all(|(dx, dy)| sides.contains(&(2 * x + dx, 2 * y + dy))),
        false => corners.iter().all(|offset| board[(y * 101 + x + offset) as usize]),
    };
    let skipped = has("one-square").then_some((37, 81));
    let all = (0..end).flat_map(|y| (0..end).map(move |x| (x, y)));
    let count = all.filter(counts).filter(|&square| Some(square) != skipped).count();
    let label =
        if has("extra-output") { format!("{} steps\nanswer=", list.len()) } else { String::new() };
    Ok(format!("{label}{}\n", if has("byte") { count % 256 } else { count }))
}
