//! Slow answers written straight from the problem statements, and what the tests share.

use std::collections::BTreeSet;

use proptest::test_runner::{Config, RngSeed};
use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::rule::Rule;
use super::squares::{count::count_squares, curve::Curve};
use super::variant::{ALL, Options, Variant};

pub const RULES: [Rule; 2] = [Rule::Corners, Rule::Sides];

/// The substrings problem and the squares problem, in their usual forms.
pub fn variants() -> [Variant; 2] {
    ALL.map(|problem| Options::default().of(problem))
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(15685),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The count under test.
pub fn counted(job: &[[i64; 4]], rule: Rule) -> u64 {
    count_squares(&Curve::checked(job), rule, &mut { Budget::UNLIMITED }).unwrap()
}

pub fn rewrite(letter: char) -> Option<&'static str> {
    match letter {
        'X' => Some("X+YF"),
        'Y' => Some("FX-Y"),
        _ => None,
    }
}

pub fn string(generation: i64) -> String {
    (0..generation).fold("FX".into(), |text, _| {
        text.chars().map(|c| rewrite(c).map_or(c.to_string(), String::from)).collect()
    })
}

pub fn substring([generation, position, length]: [i64; 3]) -> String {
    fn letter(word: &str, rewritings: i64, mut skip: i64) -> char {
        for c in word.chars() {
            let grown = if rewritings > 0 { rewrite(c) } else { None };
            let width = grown.map_or(1, |_| (3 << rewritings) - 2);
            if skip < width {
                return grown.map_or(c, |word| letter(word, rewritings - 1, skip));
            }
            skip -= width;
        }
        panic!("past the end");
    }
    (0..length).map(|index| letter("FX", generation, position - 1 + index)).collect()
}

/// Each generation appends a copy of the last, turned clockwise about its end point.
pub fn points([x, y, direction, generation]: [i64; 4]) -> Vec<(i64, i64)> {
    let (dx, dy) = [(1, 0), (0, -1), (-1, 0), (0, 1)][direction as usize];
    let mut points = vec![(x, y), (x + dx, y + dy)];
    for _ in 0..generation {
        let (ex, ey) = points[points.len() - 1];
        for index in (0..points.len() - 1).rev() {
            let (px, py) = points[index];
            points.push((ex - (py - ey), ey + (px - ex)));
        }
    }
    points
}

/// A point under the corners rule, and the middle of a segment under the sides rule. It is measured
/// in half units, so that both are whole numbers.
pub type Mark = (i64, i64);

pub fn marks_along(path: &[(i64, i64)], rule: Rule) -> Vec<Mark> {
    match rule {
        Rule::Corners => path.iter().map(|(x, y)| (2 * x, 2 * y)).collect(),
        Rule::Sides => path.windows(2).map(|p| (p[0].0 + p[1].0, p[0].1 + p[1].1)).collect(),
    }
}

pub fn marks(job: &[[i64; 4]], rule: Rule) -> FxHashSet<Mark> {
    job.iter().flat_map(|&curve| marks_along(&points(curve), rule)).collect()
}

/// The marks that the square with this top left corner needs.
pub fn needs((x, y): (i64, i64), rule: Rule) -> [Mark; 4] {
    let offsets = match rule {
        Rule::Corners => [(0, 0), (2, 0), (0, 2), (2, 2)],
        Rule::Sides => [(1, 0), (0, 1), (2, 1), (1, 2)],
    };
    offsets.map(|(dx, dy)| (2 * x + dx, 2 * y + dy))
}

pub fn squares(job: &[[i64; 4]], rule: Rule) -> BTreeSet<(i64, i64)> {
    let marks = marks(job, rule);
    let counts = |&square: &_| needs(square, rule).iter().all(|mark| marks.contains(mark));
    marks.iter().map(|(x, y)| (x >> 1, y >> 1)).filter(counts).collect()
}
