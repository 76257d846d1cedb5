//! Inputs of the substrings problem.

use super::string::Substring;
use super::string::official::{GENERATION, LENGTH, POSITION, QUERIES};
use crate::problem::dice::Dice;
use crate::text::{Numbers, Records};

/// The last generation whose end is within the limit on positions.
pub const LAST_WHOLE: i64 = 28;

pub fn edge_cases(dice: &mut Dice) -> Vec<(&'static str, Records)> {
    let far = i64::MAX;
    let mut each = |count: i64, make: &dyn Fn(i64, &mut Dice) -> Numbers| -> Records {
        (0..count).map(|index| make(index, dice)).collect()
    };
    let length = |dice: &mut Dice| dice.roll(1..=LENGTH);
    let large = |dice: &mut Dice| dice.roll(LAST_WHOLE + 1..=GENERATION);
    vec![
        (
            "one query",
            each(1, &|_, dice| query(dice.roll(3..=6), dice.roll(1..=9), dice.roll(3..=9))),
        ),
        ("whole generations", each(5, &|n, _| query(n, 1, LENGTH))),
        ("the start of small generations", each(12, &|n, dice| query(n, 1, length(dice)))),
        ("the end of small generations", each(12, &|n, dice| query(n, far, length(dice)))),
        // A program that builds the whole string fails here, on an input that needs no shrinking.
        ("one character of the last generation", each(1, &|_, _| query(GENERATION, 1, 1))),
        ("the start of each generation", each(QUERIES, &|n, dice| query(n + 1, 1, length(dice)))),
        (
            "the end of each generation",
            each(LAST_WHOLE + 1, &|n, dice| query(n, far, length(dice))),
        ),
        ("the last character of each generation", each(LAST_WHOLE + 1, &|n, _| query(n, far, 1))),
        (
            "the turn between generations",
            each(LAST_WHOLE + 1, &|n, dice| {
                query(dice.roll(n + 1..=GENERATION), (3 << n) - dice.roll(0..=20), 30)
            }),
        ),
        (
            "positions at powers of two",
            each(30, &|k, dice| query(large(dice), 1 << k, length(dice))),
        ),
        ("the last position", each(1, &|_, dice| query(large(dice), POSITION, 1))),
        (
            "positions up to 10^9",
            each(QUERIES, &|k, dice| query(large(dice), POSITION - 49 + k, LENGTH)),
        ),
        (
            "the last position of each large generation",
            each(GENERATION - LAST_WHOLE, &|k, _| query(GENERATION - k, POSITION, LENGTH)),
        ),
        (
            "the largest input",
            each(QUERIES, &|_, dice| query(GENERATION, dice.roll(1..=POSITION), LENGTH)),
        ),
    ]
}

pub fn random(dice: &mut Dice) -> Records {
    let count = dice.roll_to_ends(1..=QUERIES);
    random_queries(count, dice)
}

/// Full inputs, of random queries or of queries across turns.
pub fn packed(index: usize, dice: &mut Dice) -> (&'static str, Records) {
    if index.is_multiple_of(2) {
        return ("random", random_queries(QUERIES, dice));
    }
    let one = |_| {
        let depth = dice.roll(0..=LAST_WHOLE);
        let odd = 2 * dice.roll_any_size(0..=(POSITION / (3 << depth) - 1) / 2) + 1;
        across((3 << depth) * odd, dice)
    };
    ("turns of every depth", (0..QUERIES).map(one).collect())
}

/// A query that covers `character`, in one of the generations that have it.
pub fn across(character: i64, dice: &mut Dice) -> Numbers {
    let first = (0..).find(|&n| Substring::characters_in(n) >= character).unwrap_or(GENERATION);
    let length = dice.roll_to_ends(1..=LENGTH);
    query(
        dice.roll_to_ends(first..=GENERATION),
        character - dice.roll_to_ends(0..=length - 1),
        length,
    )
}

fn random_queries(count: i64, dice: &mut Dice) -> Records {
    let one = |_| {
        let generation = dice.roll_to_ends(0..=GENERATION);
        let last = Substring::characters_in(generation).min(POSITION);
        let position = match dice.roll(0..=4) {
            0 => last - dice.roll(0..=2 * LENGTH),
            1 => (3 << dice.roll(0..=LAST_WHOLE)) - dice.roll(0..=LENGTH),
            2 => {
                let scale = dice.roll(0..=30);
                dice.roll(1..=1 << scale)
            }
            _ => dice.roll(1..=last),
        };
        query(generation, position, dice.roll_to_ends(1..=LENGTH))
    };
    (0..count).map(one).collect()
}

/// The nearest query that lies within its generation and the limits.
pub fn query(generation: i64, position: i64, length: i64) -> Numbers {
    let characters = Substring::characters_in(generation);
    let length = length.min(characters);
    [generation, position.clamp(1, POSITION.min(characters - length + 1)), length, 0]
}
