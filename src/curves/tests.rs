use std::collections::{BTreeSet, HashSet};

use itertools::{Itertools, iproduct};

use super::*;
use crate::text::Numbers;
use naive::variants;

fn hundred(variant: Variant, seed: u64) -> Vec<Input> {
    variant.cases(seed).take(100).map(|case| case.input).collect()
}

fn column(inputs: &[Input], index: usize) -> BTreeSet<i64> {
    inputs.iter().flat_map(Input::records).map(|record| record[index]).collect()
}

fn has_sizes(inputs: &[Input], sizes: [usize; 2]) -> bool {
    sizes.iter().all(|&size| inputs.iter().any(|input| input.records().len() == size))
}

#[test]
fn every_input_is_valid() {
    for variant in variants() {
        for seed in 0..30 {
            let extra = [variant.random_input(seed)];
            for input in hundred(variant, seed).iter().chain(&extra) {
                assert_eq!(validate(&input.to_string()).as_ref(), Ok(input));
            }
        }
    }
}

#[test]
fn a_hundred_inputs_reach_every_limit_of_substrings() {
    for seed in 0..10 {
        let inputs = hundred(variants()[0], seed);
        assert!(has_sizes(&inputs, [1, 50]));
        assert!(column(&inputs, 0).into_iter().eq(0..=50));
        assert!(column(&inputs, 2).into_iter().eq(1..=50));
        let queries: Vec<_> = inputs.iter().flat_map(Input::records).collect();
        assert!(queries.contains(&&[50, 1_000_000_000, 50, 0]));
        assert!((0..=50).all(|n| queries.iter().any(|q| q[..2] == [n, 1])));
        assert!((0..=28).all(|n| queries.iter().any(|q| q[0] == n && q[1] + q[2] == 3 << n)));
    }
}

#[test]
fn a_hundred_inputs_reach_every_limit_of_squares() {
    for seed in 0..10 {
        let inputs = hundred(variants()[1], seed);
        assert!(has_sizes(&inputs, [1, 20]));
        let curves: Vec<_> = inputs.iter().flat_map(Input::records).collect();
        assert_eq!(curves.iter().map(|c| (c[2], c[3])).collect::<HashSet<_>>().len(), 44);
        for index in [0, 1] {
            assert!(column(&inputs, index).is_superset(&[0, 100].into()));
        }
        let squares = |input: &Input| naive::squares(input.records(), Rule::Corners);
        let squares: HashSet<_> = inputs.iter().flat_map(squares).collect();
        assert!(squares.is_superset(&[(0, 0), (99, 0), (0, 99), (99, 99)].into()));
    }
}

#[test]
fn neighbouring_seeds_share_only_the_fixed_edge_cases() {
    for variant in variants() {
        let [a, b] = [7, 8].map(|seed| {
            hundred(variant, seed).iter().map(Input::to_string).collect::<HashSet<_>>()
        });
        assert!(a.intersection(&b).count() <= 6);
    }
}

/// People keep seeds, so what one gives must not change.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let digest = |variant: Variant| {
        let text: String = hundred(variant, 1).iter().map(Input::to_string).collect();
        let text = text + &variant.random_input(1).to_string();
        text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()))
    };
    assert_eq!(variants().map(digest), [18148464603396018761, 11493104819724644003]);
}

fn validate(text: &str) -> Result<Input, crate::text::Fault> {
    Input::validate(text.as_bytes(), Options::default())
}

#[test]
fn validation_names_the_line_and_the_rule() {
    assert!(validate("1\n50 1000000000 50\n").and(validate("1\n99 100 0 0\n")).is_ok());
    for (text, expected) in [
        ("", "line 1: the file is empty"),
        ("\u{feff}1\n0 1 2\n", "line 1: the file starts with a byte order mark"),
        ("1\r\n0 1 2\r\n", "line 1: lines must end in LF"),
        ("1\n0 1 2", "line 2: the last line must end with a newline"),
        ("1\n\n0 1 2\n", "line 2: blank lines"),
        ("1\n0 1 2\n\n", "line 3: the file must end"),
        ("1\n0  1 2\n", "line 2: numbers must be separated by single spaces"),
        ("1\n0 1 2 \n", "line 2: a line must not end with a space"),
        ("1\n0 01 2\n", "line 2: \"01\" has a leading zero"),
        ("1\n0 x 2\n", "line 2: \"x\" is not a whole number"),
        ("1\n0 1\n", "line 2: a query is 3 numbers"),
        ("1\n-0 1 2\n", "line 2: \"-0\" must have no sign"),
        ("2\n0 1 2\n", "line 1: the count is 2, but the file ends after 1 record"),
        ("51\n0 1 2\n", "line 1: the count of queries is 51, but must be 1 to 50"),
        ("21\n5 5 0 0\n", "line 1: the count of curves is 21"),
        ("1\n51 1 2\n", "line 2: generation is 51, but must be 0 to 50"),
        ("1\n50 1000000001 2\n", "line 2: position is 1000000001"),
        ("1\n50 1 51\n", "line 2: length is 51"),
        ("1\n0 2 2\n", "line 2: position is 2 and length is 2"),
        ("1\n50 50 0 11\n", "line 2: generation is 11"),
        ("1\n100 5 0 0\n", "line 2: the curve spans x 100 to 101"),
    ] {
        let fault = validate(text).unwrap_err().to_string();
        assert!(fault.starts_with(expected), "{text:?} gave {fault}");
    }
}

#[test]
fn a_complete_set_has_at_most_sixty_inputs() {
    for (variant, rule) in iproduct!(variants(), naive::RULES) {
        let tests = Variant { rule, ..variant }.complete_set().len();
        assert!((59..=60).contains(&tests), "{variant:?} {rule:?}: {tests}");
    }
}

type Key = dyn Fn(Numbers) -> String;

/// Whether some input shows a program that takes a record for an earlier one with the same key. It
/// then skips the curve, or prints the answer that it remembers.
fn exposes(inputs: &[Case], key: &Key) -> bool {
    inputs.iter().any(|Case { input, .. }| {
        let first_alike = |&record: &Numbers| {
            *input.records().iter().find(|&&it| key(it) == key(record)).unwrap()
        };
        input.variant().generated(input.records().iter().map(first_alike).collect()).answers()
            != input.answers()
    })
}

#[test]
fn every_key_that_confuses_two_records_is_exposed_by_the_complete_set_and_by_each_seed() {
    for variant in variants() {
        let columns = variant.problem.diagnosis().columns();
        let is_squares = columns.len() == 4;
        let mut keys: Vec<(String, Box<Key>)> = Vec::new();
        keys.push(("digits".into(), Box::new(|record| record.iter().join(""))));
        keys.push(("sum".into(), Box::new(|record| record.iter().sum::<i64>().to_string())));
        // The generation of a query does not change its answer.
        for column in columns.iter().filter(|column| is_squares || column.index > 0) {
            let without = |record: Numbers| {
                (0..4).filter(|&at| at != column.index).map(|at| record[at]).join(" ")
            };
            keys.push((format!("without {}", column.index), Box::new(without)));
        }
        for (high, low) in iproduct!(columns, columns).filter(|(a, b)| a.index != b.index) {
            let carried = |mut record: Numbers| {
                record[high.index] =
                    record[high.index] * (low.limits[1] - low.limits[0]) + record[low.index];
                record[low.index] = 0;
                record.iter().join(" ")
            };
            keys.push((format!("{} over {}", high.index, low.index), Box::new(carried)));
        }
        let packed = (0..20).map(|seed| variant.packed_cases(seed));
        for (index, set) in [variant.complete_set()].into_iter().chain(packed).enumerate() {
            let missed = keys.iter().filter(|(_, key)| !exposes(&set, key));
            let missed = missed.map(|(name, _)| name).collect_vec();
            assert!(missed.is_empty(), "{variant:?}, set {index}: {missed:?}");
        }
    }
}
