//! The complete set: a few small inputs, one for each generation, and then the limits.
//!
//! A *fold* is character 3·2^k, the `+` that joins generation k to its mirrored copy. A recursive
//! program changes branch there. Its odd multiples are the other turns of *depth* k, which are `-`
//! and `+` in turn.

#[cfg(test)]
mod tests;

use super::generate::{FAR, LAST_WHOLE, across, query};
use super::string::Substring;
use super::string::official::{GENERATION, LENGTH, POSITION, QUERIES};
use crate::curves::rng::{Rng, Stream};
use crate::text::{Numbers, Records};

/// The generations before this fit in one query each, so they share an input.
const FIRST_LONG: i64 = 5;
/// The generations before this have so few folds that three of them share an input.
const FIRST_ALONE: i64 = 11;

type Named = Vec<(String, Records)>;

pub fn cases(related: Named) -> Named {
    // The seed is part of the set, which is the same for everyone. So is the order of the draws.
    let rng = &mut Rng::new(0, Stream::Sequence);
    let small = small(rng);
    let limits = limits(rng);
    [small, generations(rng), related, limits].concat()
}

fn named(name: &str, queries: impl IntoIterator<Item = Numbers>) -> (String, Records) {
    (name.to_owned(), queries.into_iter().collect())
}

fn small(rng: &mut Rng) -> Named {
    let characters = |n| (1..=Substring::characters_in(n)).map(move |p| query(n, p, 1));
    let shuffled =
        [(6, 90, 9), (2, 1, 11), (6, 90, 9), (7, 3, 2), (0, 2, 1), (6, 90, 4), (3, 9, 15)];
    vec![
        named("one-query", [query(3, 5, 9)]),
        named("whole-generations-0-to-4", (0..FIRST_LONG).map(|n| query(n, 1, LENGTH))),
        named("single-characters", (0..FIRST_LONG - 1).flat_map(characters)),
        named("repeated-and-unordered-queries", shuffled.map(|(n, p, l)| query(n, p, l))),
        named("every-length", (1..=LENGTH).map(|l| query(8, rng.uniform(1..=700), l))),
        // A program that builds the whole string fails here, on an input that needs no shrinking.
        named("first-character-of-generation-50", [query(GENERATION, 1, 1)]),
    ]
}

fn generations(rng: &mut Rng) -> Named {
    let shared = [FIRST_LONG, FIRST_LONG + 3].map(|n| {
        let queries = (n..n + 3).flat_map(|n| folds(n, QUERIES / 3, rng));
        named(&format!("folds-of-generations-{n}-to-{}", n + 2), queries)
    });
    let alone = |n| named(&format!("folds-of-generation-{n}"), folds(n, QUERIES, rng));
    shared.into_iter().chain((FIRST_ALONE..=GENERATION).map(alone)).collect()
}

fn limits(rng: &mut Rng) -> Named {
    let large = |rng: &mut Rng, p, l| query(rng.uniform(LAST_WHOLE + 1..=GENERATION), p, l);
    let largest = |rng: &mut Rng| query(GENERATION, rng.uniform(POSITION / 2..=POSITION), LENGTH);
    let ends = (LAST_WHOLE + 1..=GENERATION).map(|n| query(n, FAR, LENGTH));
    let starts = (0..QUERIES).map(|back| POSITION - back);
    vec![
        named("minus-turns-of-every-depth", turns(3, rng)),
        named("plus-turns-of-every-depth", turns(5, rng)),
        named("generations-in-falling-order", (1..=GENERATION).rev().map(|n| anywhere(n, rng))),
        named("positions-at-powers-of-two", (0..30).map(|k| large(rng, 1 << k, 20))),
        named("position-1000000000", [query(GENERATION, POSITION, 1)]),
        named("ends-just-past-1000000000", (1..=LENGTH).map(|l| large(rng, FAR, l))),
        named("starts-just-before-1000000000", starts.map(|p| large(rng, p, LENGTH))),
        named("last-reachable-character-of-generations-29-to-50", ends),
        named("largest-input", (0..QUERIES).map(|_| largest(rng))),
    ]
}

/// The generation's start, its end if the limits reach it, and a query across each fold. Queries
/// that end on a fold or begin on or after one come next, and then a few random ones, up to `count` in all.
fn folds(generation: i64, count: i64, rng: &mut Rng) -> Records {
    let folds = (0..generation.min(LAST_WHOLE + 1)).map(|k| 3 << k);
    let mut queries = vec![query(generation, 1, rng.uniform(1..=LENGTH))];
    if generation <= LAST_WHOLE {
        queries.extend([1, LENGTH].map(|length| query(generation, FAR, length)));
    }
    for fold in folds.clone() {
        queries.push(query(generation, fold - rng.uniform(1..=20), rng.uniform(25..=LENGTH)));
    }
    let mut beside = Vec::new();
    for fold in folds {
        let length = rng.uniform(1..=LENGTH.min(fold));
        beside.extend([fold + 1 - length, fold, fold + 1].map(|p| query(generation, p, length)));
    }
    // They do not all fit in one input, so each generation takes a different sample.
    while !beside.is_empty() && queries.len() < count as usize - 3 {
        queries.push(beside.swap_remove(rng.index(beside.len())));
    }
    queries.extend((0..3).map(|_| anywhere(generation, rng)));
    queries
}

/// For each depth that the limits reach, a query across the turn at `multiple` times its fold. The
/// deeper turns also get a query of their own character alone, in the first generation that has it.
fn turns(multiple: i64, rng: &mut Rng) -> Records {
    let turns = (0..).map(|k| (3 * multiple) << k).take_while(|&turn| turn <= POSITION);
    let mut queries: Records = turns.clone().map(|turn| across(turn, rng)).collect();
    let alone = turns.map(|turn| query((turn / 3).ilog2() as i64 + 1, turn, 1));
    queries.extend(alone.skip(2 * queries.len() - QUERIES as usize));
    queries
}

fn anywhere(generation: i64, rng: &mut Rng) -> Numbers {
    let last = Substring::characters_in(generation).min(POSITION - LENGTH);
    query(generation, rng.uniform(1..=last), rng.uniform(1..=LENGTH))
}
