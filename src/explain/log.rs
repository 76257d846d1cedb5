//! Every run that was made of one program. Nothing is ever taken out of it or changed.

use std::ops::Range;
use std::sync::Arc;

use super::run::Run;

pub struct Log {
    /// How many tests are planned. They are numbered from 0.
    pub planned: u64,
    /// Runs that are not alone may be using the same files at the same time.
    pub shares_folder: bool,
    runs: Vec<Arc<Run>>,
    /// The tests that have had a passing run.
    passes: Vec<Range<u64>>,
}

/// Tests from this number on leave only their number when they pass, which bounds the memory that a
/// very long plan takes.
const KEPT_TESTS: u64 = 400;

impl Log {
    pub fn new(planned: u64, shares_folder: bool) -> Self {
        Self { planned, shares_folder, runs: Vec::new(), passes: Vec::new() }
    }

    /// Returns whether the run is kept whole. One that may excuse a failure always is.
    pub fn add(&mut self, run: &Arc<Run>) -> bool {
        let passed_test = run.order.test.filter(|_| run.passed());
        match (passed_test, self.passes.last_mut()) {
            (Some(test), Some(last)) if last.end == test => last.end += 1,
            (Some(test), _) => self.passes.push(test..test + 1),
            (None, _) => {}
        }
        let repeats = || run.order.alone && self.runs.iter().any(|it| it.input() == run.input());
        let is_kept = passed_test.is_none_or(|test| test < KEPT_TESTS) || repeats();
        self.runs.extend(is_kept.then(|| Arc::clone(run)));
        is_kept
    }

    /// The runs that are kept whole, in order. Every failure is among them.
    pub fn runs(&self) -> &[Arc<Run>] {
        &self.runs
    }

    /// The first test from `test` on that has had no passing run.
    pub fn first_unpassed(&self, mut test: u64) -> u64 {
        while let Some(passed) = self.passes.iter().find(|passed| passed.contains(&test)) {
            test = passed.end;
        }
        test
    }
}
