//! The runs of one program, and the only place that decides which failures count and what the verdict is.

use std::ops::Range;
use std::sync::Arc;

use super::entry::Entry;
use super::verdict::Verdict;
use crate::runner::Usage;

/// Tests from this number on leave only their number when they pass, which bounds the memory that
/// millions of tests take.
const KEPT_TESTS: u64 = 400;

/// Nothing is ever taken out of a log, or changed in it.
pub struct Log {
    /// How many tests are planned. They are numbered from 0.
    planned: u64,
    /// Runs that were not alone may have used the same files at the same time.
    may_be_disturbed: bool,
    /// Each entry with the number of its test, in order. Every failure is among them.
    entries: Vec<(u64, Arc<Entry>)>,
    /// The tests that have had a passing run.
    passes: Vec<Range<u64>>,
    /// The most that a passing run used.
    peaks_of_passes: Usage,
}

/// Why a run that failed is not held against the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Excuse {
    /// It ran out of time, and passed when it was repeated alone.
    BusyMachine,
    /// It ran beside others in a shared folder, and passed when it was repeated alone.
    SharedFolder,
}

impl Log {
    pub(super) fn new(planned: u64, may_be_disturbed: bool) -> Self {
        Self {
            planned,
            may_be_disturbed,
            entries: Vec::new(),
            passes: Vec::new(),
            peaks_of_passes: Usage::default(),
        }
    }

    /// Adds a run on the test with this number.
    pub(super) fn add(&mut self, number: u64, entry: Arc<Entry>) {
        if entry.passed() {
            self.peaks_of_passes = peaks_with(self.peaks_of_passes, &entry);
            match self.passes.last_mut() {
                Some(last) if last.end == number => last.end += 1,
                _ => self.passes.push(number..number + 1),
            }
        }
        let may_excuse = || self.entries.iter().any(|(earlier, _)| *earlier == number);
        if !entry.passed() || number < KEPT_TESTS || entry.order.alone && may_excuse() {
            self.entries.push((number, entry));
        }
    }

    /// Accepted if every planned test has a passing run, and every failing run has an excuse. `None` if
    /// nothing has failed, but some test has not been run.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.deciding_failure() {
            Some(failure) => Some(failure.verdict),
            None if self.first_without_a_pass(0) >= self.planned => Some(Verdict::Accepted),
            None => None,
        }
    }

    /// The failure that gives the verdict its name. One that no other run can have caused comes first.
    /// Then a wrong answer says more than a crash, that more than a limit, and a simple input more than
    /// a complex one.
    pub fn deciding_failure(&self) -> Option<&Arc<Entry>> {
        self.failures().map(|(_, entry)| entry).min_by_key(|entry| {
            let was_beside_others = !entry.order.alone;
            (
                self.may_be_disturbed && was_beside_others,
                entry.verdict.is_exhaustion(),
                entry.timed_out() && was_beside_others,
                !entry.has_finished(),
                entry.test().complexity,
            )
        })
    }

    /// The runs that passed, and those that failed with no excuse.
    pub fn counted(&self) -> impl Iterator<Item = (u64, &Arc<Entry>)> {
        let counts = |&index: &usize| self.entries[index].1.passed() || !self.is_excused(index);
        let indexes = (0..self.entries.len()).filter(counts);
        indexes.map(|index| (self.entries[index].0, &self.entries[index].1))
    }

    /// The runs that failed with no excuse.
    pub fn failures(&self) -> impl Iterator<Item = (u64, &Arc<Entry>)> {
        self.counted().filter(|(_, entry)| !entry.passed())
    }

    /// The most that one counted run used. The wall time is that of runs which finished.
    pub fn peaks(&self) -> Usage {
        self.failures().fold(self.peaks_of_passes, |peaks, (_, entry)| peaks_with(peaks, entry))
    }

    /// The first test from `number` on that has had no passing run.
    pub(super) fn first_without_a_pass(&self, mut number: u64) -> u64 {
        while let Some(passed) = self.passes.iter().find(|passed| passed.contains(&number)) {
            number = passed.end;
        }
        number
    }

    /// The excuse that a failure would have if the next run alone on its test passed.
    pub(super) fn possible_excuse(&self, failure: &Entry) -> Option<Excuse> {
        if failure.timed_out() {
            Some(Excuse::BusyMachine)
        } else if self.may_be_disturbed && !failure.order.alone {
            Some(Excuse::SharedFolder)
        } else {
            None
        }
    }

    /// Whether the failure at `index` has an excuse. Only the first repeat counts, or a program could be
    /// repeated until it had a lucky run.
    fn is_excused(&self, index: usize) -> bool {
        let (number, failure) = &self.entries[index];
        let Some(excuse) = self.possible_excuse(failure) else {
            return false;
        };
        let is_repeat = |&later: &usize| {
            let (own_number, repeat) = &self.entries[later];
            // A repeat that only a busy machine stopped does not show whether a run was disturbed.
            let is_void =
                || excuse == Excuse::SharedFolder && repeat.timed_out() && self.is_excused(later);
            own_number == number && repeat.order.alone && !is_void()
        };
        (index + 1..self.entries.len())
            .find(is_repeat)
            .is_some_and(|it| self.entries[it].1.passed())
    }
}

fn peaks_with(peaks: Usage, entry: &Entry) -> Usage {
    let usage = entry.run.usage;
    Usage {
        cpu: peaks.cpu.max(usage.cpu),
        memory: peaks.memory.max(usage.memory),
        wall: if entry.has_finished() { peaks.wall.max(usage.wall) } else { peaks.wall },
        ..peaks
    }
}
