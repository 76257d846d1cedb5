//! The runs of one program, and the only place that decides which failures count and what the verdict is.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::judged::JudgedRun;
use super::verdict::Verdict;
use crate::runner::{Ending, Usage};

/// Tests from this number on, unless they give a score, leave only their number when they pass, which bounds the memory that
/// millions of tests take.
const KEPT_TESTS: u64 = 400;

/// A busy machine may make a run take this many times its CPU time, but it does not make 4 ms into 1 s.
const MOST_SLOWDOWN: u32 = 3;

/// Nothing is ever taken out of a log, or changed in it.
pub struct Log {
    /// How many tests are planned. They are numbered from 0.
    planned: u64,
    /// Passes are kept up to this number.
    kept: u64,
    /// Runs that were not alone may have used the same files at the same time.
    may_be_disturbed: bool,
    /// Each run with the number of its test, in order. Every failure is among them.
    runs: Vec<(u64, Arc<JudgedRun>)>,
    /// The tests that have had a passing run.
    passes: Vec<Range<u64>>,
    /// The most that a passing run used.
    peaks_of_passes: Usage,
    /// How many of the passing runs repeat one that was killed.
    killed: u64,
}

/// Why a run that failed is not held against the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Excuse {
    /// It ran out of time, and passed when it was repeated alone. If that was CPU time, the repeat needed a
    /// good part of the limit too.
    BusyMachine,
    /// It ran beside others in a shared folder, and passed when it was repeated alone.
    SharedFolder,
    /// It got a SIGKILL that we did not send, and passed when the runner repeated it alone.
    Killed,
}

impl Log {
    pub(super) fn new(scored: u64, further: u64, may_be_disturbed: bool) -> Self {
        Self {
            planned: scored + further,
            kept: scored.max(KEPT_TESTS),
            may_be_disturbed,
            runs: Vec::new(),
            passes: Vec::new(),
            peaks_of_passes: Usage::default(),
            killed: 0,
        }
    }

    /// Adds a run on the test with this number.
    pub(super) fn add(&mut self, number: u64, judged: Arc<JudgedRun>) {
        if judged.passed() {
            self.peaks_of_passes = peaks_with(self.peaks_of_passes, &judged);
            self.killed += u64::from(judged.run.repeats_killed_run);
            match self.passes.last_mut() {
                Some(last) if last.end == number => last.end += 1,
                _ => self.passes.push(number..number + 1),
            }
        }
        let is_repeat =
            || judged.order.alone && self.runs.iter().any(|(earlier, _)| *earlier == number);
        if !judged.passed() || number < self.kept || is_repeat() {
            self.runs.push((number, judged));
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

    /// The failure that gives the verdict its name: the surest, then the most telling, then the simplest.
    pub fn deciding_failure(&self) -> Option<&Arc<JudgedRun>> {
        self.failures().map(|(_, failure)| failure).min_by_key(|failure| {
            let may_be_disturbed = self.may_be_disturbed && !failure.order.alone;
            let is_unrepeated_time_out = failure.timed_out() && !failure.order.alone;
            // A wrong answer says more than a crash, and a crash more than a limit.
            let hit_a_limit = failure.verdict.hits_a_limit();
            let was_stopped = !failure.has_finished();
            (
                may_be_disturbed,
                hit_a_limit,
                is_unrepeated_time_out,
                was_stopped,
                failure.test().complexity,
            )
        })
    }

    /// The runs that passed, and those that failed with no excuse.
    pub fn counted(&self) -> impl Iterator<Item = (u64, &Arc<JudgedRun>)> {
        let counts = |&index: &usize| self.excuse(index).is_none();
        let indexes = (0..self.runs.len()).filter(counts);
        indexes.map(|index| (self.runs[index].0, &self.runs[index].1))
    }

    /// The runs that failed with no excuse.
    pub fn failures(&self) -> impl Iterator<Item = (u64, &Arc<JudgedRun>)> {
        self.counted().filter(|(_, judged)| !judged.passed())
    }

    /// How many runs failed and are excused, for each excuse that there is.
    pub fn excuses(&self) -> BTreeMap<Excuse, u64> {
        let mut counts = BTreeMap::from([(Excuse::Killed, self.killed)]);
        for excuse in (0..self.runs.len()).filter_map(|index| self.excuse(index)) {
            *counts.entry(excuse).or_default() += 1;
        }
        counts.retain(|_, count| *count > 0);
        counts
    }

    /// The most that one counted run used. The wall time is that of runs which finished.
    pub fn peaks(&self) -> Usage {
        self.failures().fold(self.peaks_of_passes, |peaks, (_, judged)| peaks_with(peaks, judged))
    }

    /// The first test from `number` on that has had no passing run.
    pub(super) fn first_without_a_pass(&self, mut number: u64) -> u64 {
        while let Some(passed) = self.passes.iter().find(|passed| passed.contains(&number)) {
            number = passed.end;
        }
        number
    }

    /// The excuse that a failure would have if the next run alone on its test cleared it.
    pub(super) fn possible_excuse(&self, failure: &JudgedRun) -> Option<Excuse> {
        if failure.timed_out() {
            Some(Excuse::BusyMachine)
        } else if self.may_be_disturbed && !failure.order.alone {
            Some(Excuse::SharedFolder)
        } else {
            None
        }
    }

    /// The excuse of the run at `index`, if it failed, and the first later run alone on its test clears it.
    /// Only the first repeat counts, or a program could be repeated until it had a lucky run.
    fn excuse(&self, index: usize) -> Option<Excuse> {
        let (number, failure) = &self.runs[index];
        if failure.passed() {
            return None;
        }
        let excuse = self.possible_excuse(failure)?;
        let later =
            self.runs[index + 1..].iter().filter(|(own, run)| own == number && run.order.alone);
        // A repeat that timed out while other programs were running shows nothing, and is itself repeated.
        let mut repeats = later.filter(|(_, run)| !run.timed_out() || run.order.needs_idle_machine);
        clears(&repeats.next()?.1, failure).then_some(excuse)
    }
}

/// Whether a repeat that was made alone shows that other runs, or the machine, may have caused a failure.
pub(super) fn clears(repeat: &JudgedRun, failure: &JudgedRun) -> bool {
    let is_near_the_limit = match failure.run.ending {
        Ending::CpuTime { limit } => repeat.run.usage.cpu >= limit / MOST_SLOWDOWN,
        _ => true,
    };
    repeat.passed() && is_near_the_limit
}

fn peaks_with(peaks: Usage, judged: &JudgedRun) -> Usage {
    let usage = judged.run.usage;
    Usage {
        cpu: peaks.cpu.max(usage.cpu),
        memory: peaks.memory.max(usage.memory),
        wall: if judged.has_finished() { peaks.wall.max(usage.wall) } else { peaks.wall },
        ..peaks
    }
}
