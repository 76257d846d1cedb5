//! Inputs of the substrings problem.

use super::string::Substring;
use super::string::official::{GENERATION, LENGTH, POSITION, QUERIES};
use crate::curves::rng::Rng;
use crate::text::{Numbers, Records};

/// The last generation whose end is within the limit on positions.
pub const LAST_WHOLE: i64 = 28;
/// A position that [`query`] moves back to the last one allowed.
pub const FAR: i64 = i64::MAX;

pub fn edge_cases(rng: &mut Rng) -> Vec<(&'static str, Records)> {
    let mut cases = Vec::new();
    let mut add = |name, count: i64, make: &dyn Fn(i64, &mut Rng) -> Numbers| {
        cases.push((name, (0..count).map(|index| make(index, rng)).collect()));
    };
    let length = |rng: &mut Rng| rng.uniform(1..=LENGTH);
    let large = |rng: &mut Rng| rng.uniform(LAST_WHOLE + 1..=GENERATION);
    add("one query", 1, &|_, rng| {
        query(rng.uniform(3..=6), rng.uniform(1..=9), rng.uniform(3..=9))
    });
    add("whole generations", 5, &|n, _| query(n, 1, LENGTH));
    add("the start of small generations", 12, &|n, rng| query(n, 1, length(rng)));
    add("the end of small generations", 12, &|n, rng| query(n, FAR, length(rng)));
    // A program that builds the whole string fails here, on an input that needs no shrinking.
    add("one character of the last generation", 1, &|_, _| query(GENERATION, 1, 1));
    add("the start of each generation", QUERIES, &|n, rng| query(n + 1, 1, length(rng)));
    add("the end of each generation", LAST_WHOLE + 1, &|n, rng| query(n, FAR, length(rng)));
    add("the last character of each generation", LAST_WHOLE + 1, &|n, _| query(n, FAR, 1));
    add("the turn between generations", LAST_WHOLE + 1, &|n, rng| {
        query(rng.uniform(n + 1..=GENERATION), (3 << n) - rng.uniform(0..=20), 30)
    });
    add("positions at powers of two", 30, &|k, rng| query(large(rng), 1 << k, length(rng)));
    add("the last position", 1, &|_, rng| query(large(rng), POSITION, 1));
    add("positions up to 10^9", QUERIES, &|k, rng| query(large(rng), POSITION - 49 + k, LENGTH));
    add("the last position of each large generation", GENERATION - LAST_WHOLE, &|k, _| {
        query(GENERATION - k, POSITION, LENGTH)
    });
    add("the largest input", QUERIES, &|_, rng| {
        query(GENERATION, rng.uniform(1..=POSITION), LENGTH)
    });
    cases
}

pub fn random(rng: &mut Rng) -> Records {
    let count = rng.favouring_ends(1..=QUERIES);
    random_queries(count, rng)
}

/// Full inputs, of random queries or of queries across turns.
pub fn packed(index: usize, rng: &mut Rng) -> (&'static str, Records) {
    if index.is_multiple_of(2) {
        return ("random", random_queries(QUERIES, rng));
    }
    let one = |_| {
        let depth = rng.uniform(0..=LAST_WHOLE);
        let odd = 2 * rng.log_uniform(0..=(POSITION / (3 << depth) - 1) / 2) + 1;
        across((3 << depth) * odd, rng)
    };
    ("turns of every depth", (0..QUERIES).map(one).collect())
}

/// A query that covers `character`, in one of the generations that have it.
pub fn across(character: i64, rng: &mut Rng) -> Numbers {
    let first = (0..).find(|&n| Substring::characters_in(n) >= character).unwrap_or(GENERATION);
    let length = rng.favouring_ends(1..=LENGTH);
    let generation = rng.favouring_ends(first..=GENERATION);
    query(generation, character - rng.favouring_ends(0..=length - 1), length)
}

fn random_queries(count: i64, rng: &mut Rng) -> Records {
    let one = |_| {
        let generation = rng.favouring_ends(0..=GENERATION);
        let last = Substring::characters_in(generation).min(POSITION);
        let position = match rng.uniform(0..=4) {
            0 => last - rng.uniform(0..=2 * LENGTH),
            1 => (3 << rng.uniform(0..=LAST_WHOLE)) - rng.uniform(0..=LENGTH),
            2 => {
                let scale = rng.uniform(0..=30);
                rng.uniform(1..=1 << scale)
            }
            _ => rng.uniform(1..=last),
        };
        query(generation, position, rng.favouring_ends(1..=LENGTH))
    };
    (0..count).map(one).collect()
}

/// The nearest query that lies within its generation and the limits.
pub fn query(generation: i64, position: i64, length: i64) -> Numbers {
    let characters = Substring::characters_in(generation);
    let length = length.min(characters);
    [generation, position.clamp(1, POSITION.min(characters - length + 1)), length, 0]
}
