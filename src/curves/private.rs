//! Tests that students cannot know, and that are about as hard as those that they can.
//!
//! Each is a test of the complete set with a few of its numbers changed. So a table of the public
//! answers passes none, and a program with an honest slip passes about as many as before.

use super::input::Input;
use super::rng::{Rng, Stream};
use super::variant::Variant;

/// A number moves by at most this much.
const MOST_CHANGE: i64 = 3;

impl Variant {
    /// Two private tests for every three of the complete set, small ones first.
    pub fn private_tests(self, seed: u64) -> Vec<Input> {
        let rng = &mut Rng::new(seed, Stream::Private);
        let public: Vec<_> = self.complete_set().into_iter().map(|case| case.input).collect();
        let mut private = Vec::new();
        for (_, input) in public.iter().enumerate().filter(|(index, _)| index % 3 != 2) {
            // Each attempt goes on from the last, so that a new input is always reached.
            let mut changed = input.clone();
            while public.contains(&changed) || private.contains(&changed) {
                for _ in 0..=changed.records().len() / 8 {
                    changed = nudged(&changed, rng).unwrap_or(changed);
                }
            }
            private.push(changed);
        }
        private
    }
}

/// The input with one number changed a little, unless that breaks a limit.
fn nudged(input: &Input, rng: &mut Rng) -> Option<Input> {
    let mut records = input.records().to_vec();
    let variant = input.variant();
    let record = rng.index(records.len());
    let column = rng.index(variant.layout().columns.len());
    records[record][column] += rng.uniform(-MOST_CHANGE..=MOST_CHANGE);
    Input::new(variant, records)
}

#[test]
fn private_tests_follow_from_the_seed_and_none_is_public() {
    for variant in super::Options::default().candidates() {
        let public = variant.complete_set();
        let tests = variant.private_tests(7);
        assert_eq!((tests.len(), &tests), (40, &variant.private_tests(7)));
        assert!(public.iter().all(|case| !tests.contains(&case.input)));
        assert!(variant.private_tests(8).iter().filter(|test| tests.contains(test)).count() < 8);
    }
}
