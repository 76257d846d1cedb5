//! Proves, by going through every fault of each kind, that some query's answer changes.

use std::collections::BTreeSet;

use crate::curves::{Input, naive};
use crate::text::Numbers;

fn inputs() -> Vec<Input> {
    let set = naive::variants()[0].complete_set();
    set.into_iter().map(|case| case.input).collect()
}

fn queries() -> Vec<Numbers> {
    inputs().iter().flat_map(Input::records).copied().collect()
}

fn prints(queries: &[Numbers], generation: i64, character: i64) -> bool {
    queries.iter().any(|&[n, p, l, _]| n == generation && (p..p + l).contains(&character))
}

#[test]
fn every_fold_of_every_generation_is_printed() {
    let queries = queries();
    let mut folds = 0;
    for generation in 0..=50 {
        for k in 0..generation.min(29) {
            assert!(prints(&queries, generation, 3 << k), "{generation} {k}");
            folds += 1;
        }
    }
    assert_eq!(folds, 1_044);
}

#[test]
fn a_plus_turn_and_a_minus_turn_of_every_depth_are_printed() {
    let printed = |&[n, p, l, _]: &Numbers| (p..).zip(naive::substring([n, p, l]).into_bytes());
    let turns =
        queries().iter().flat_map(printed).filter(|(at, _)| at % 3 == 0).collect::<Vec<_>>();
    // The first `+` of a depth is its fold, at which a program may be right and nowhere else.
    let seen: BTreeSet<_> = turns
        .iter()
        .map(|&(at, turn)| (at.trailing_zeros(), turn, (at / 3).count_ones() == 1))
        .collect();
    let kinds = [(1, b'+', true), (3, b'-', false), (5, b'+', false)];
    let reachable = itertools::iproduct!(0..40, kinds)
        .filter(|(k, (odd, ..))| (3i64 * odd) << k <= 1_000_000_049);
    let reachable: BTreeSet<_> =
        reachable.map(|(k, (_, turn, is_fold))| (k, turn, is_fold)).collect();
    assert_eq!((reachable.len(), seen), (29 + 27 + 26, reachable));
}

#[test]
fn every_fold_begins_one_query_ends_another_and_comes_just_before_a_third() {
    let queries = queries();
    for fold in (0..29).map(|k| 3 << k) {
        assert!(queries.iter().any(|&[_, p, ..]| p == fold), "{fold}");
        assert!(queries.iter().any(|&[_, p, l, _]| p + l - 1 == fold), "{fold}");
        assert!(queries.iter().any(|&[_, p, ..]| p == fold + 1), "{fold}");
    }
}

#[test]
fn the_first_and_the_last_reachable_character_of_every_generation_are_printed() {
    let queries = queries();
    for generation in 0..=50 {
        let last = ((3i64 << generation) - 1).min(1_000_000_049);
        assert!(prints(&queries, generation, 1), "{generation}");
        assert!(prints(&queries, generation, last), "{generation}");
    }
}

#[test]
fn every_length_is_asked_for() {
    let lengths: BTreeSet<_> = queries().iter().map(|&[_, _, length, _]| length).collect();
    assert!(lengths.into_iter().eq(1..=50));
}

#[test]
fn there_are_inputs_of_1_and_of_50_queries() {
    let counts: BTreeSet<_> = inputs().iter().map(|input| input.records().len()).collect();
    assert!(counts.contains(&1) && counts.contains(&50));
}
