//! How many tests a program has passed.

use std::ops::Range;

use itertools::Itertools;

use super::log::Log;
use crate::problem::Problem;

/// After this many costly failures, such as time-outs, the rest of a set of tests counts as not passed.
pub const COSTLY_FAILURES: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many tests give the score, and how many of them passed.
    pub tests: u64,
    pub tests_passed: u64,
    /// How many of the private tests passed.
    pub private_passed: u64,
    /// How many of the private and the further tests passed before one failed.
    pub further_passed: u64,
}

impl Score {
    pub(super) fn of(log: &Log, problem: &Problem) -> Self {
        let tests = problem.tests.len() as u64;
        let first_failed = log.failures().map(|(number, _)| number).filter(|&it| it >= tests).min();
        Self {
            tests,
            tests_passed: passed(log, 0..tests),
            private_passed: passed(log, tests..tests + problem.private_tests.len() as u64),
            further_passed: log.first_without_a_pass(tests).min(first_failed.unwrap_or(u64::MAX))
                - tests,
        }
    }
}

/// How many tests of a set have passed, and have not also failed with no excuse.
fn passed(log: &Log, set: Range<u64>) -> u64 {
    let failures = log.failures().filter(|(number, _)| set.contains(number)).collect_vec();
    // Tests that were under way at the last costly failure do not count, or more cores would give more marks.
    let costly =
        failures.iter().filter(|(_, judged)| judged.is_costly()).map(|(number, _)| *number);
    let end = costly.sorted().dedup().nth(COSTLY_FAILURES - 1).unwrap_or(set.end);
    let has_passed = |&number: &u64| {
        log.first_without_a_pass(number) > number && failures.iter().all(|it| it.0 != number)
    };
    (set.start..end).filter(has_passed).count() as u64
}
