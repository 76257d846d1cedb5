//! The only place that decides whether a failure counts, and what verdict the runs give.
//!
//! `assess` adds the two verdicts that no run of the program gives: a compile error, and undefined
//! behavior, which is a failure in a second log, that of the sanitized build.

use std::sync::Arc;

use super::log::Log;
use super::run::Run;
use crate::api::Ending;

/// The verdict on a program.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::Display, strum::EnumIter,
)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "VERDICT_")]
#[non_exhaustive]
pub enum Verdict {
    /// It passed every test.
    Accepted,
    /// It printed something else.
    WrongAnswer,
    /// It used too much time.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed or wrote too much.
    OutputLimit,
    /// It ended with a signal, or a code other than 0.
    RuntimeError,
    /// Its compiler refused it.
    CompileError,
    /// It printed every answer, but a sanitizer found an error.
    UndefinedBehavior,
}

impl Verdict {
    /// The name of a failure that ended in this way.
    pub(crate) fn of_failure(ending: Ending) -> Self {
        match ending {
            Ending::Finished | Ending::Unspecified => Self::WrongAnswer,
            Ending::Crashed => Self::RuntimeError,
            Ending::TimeLimit => Self::TimeLimit,
            Ending::MemoryLimit => Self::MemoryLimit,
            Ending::OutputLimit => Self::OutputLimit,
        }
    }
}

/// Why a run that failed is not held against the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    /// See [`Run::was_cut_short`].
    CutShort,
    /// It ran out of time, and passed when it was repeated alone.
    BusyMachine,
    /// It ran beside others in a shared folder, and passed when it was repeated alone.
    SharedFolder,
}

/// The verdict that a log supports. `None` if nothing failed, but some test has not passed yet.
pub fn verdict(log: &Log) -> Option<Verdict> {
    match deciding_failure(log) {
        Some(failure) => Some(Verdict::of_failure(failure.output.ending)),
        None => (log.first_unpassed(0) >= log.planned).then_some(Verdict::Accepted),
    }
}

/// The failure that gives the verdict its name. One that no other run can have caused comes first.
/// Then a wrong answer says more than a crash, that more than a limit, and a small input more than a
/// large one.
pub fn deciding_failure(log: &Log) -> Option<&Arc<Run>> {
    failures(log).min_by_key(|run| {
        let may_be_disturbed = log.shares_folder && !run.order.alone;
        let is_unconfirmed = run.timed_out() && !run.order.alone;
        let has_finished = run.output.ending == Ending::Finished;
        (
            may_be_disturbed,
            run.output.hit_a_limit(),
            is_unconfirmed,
            !has_finished,
            run.input().complexity(),
        )
    })
}

/// The runs that failed and have no excuse, in order.
pub fn failures(log: &Log) -> impl Iterator<Item = &Arc<Run>> {
    let runs = log.runs().iter().enumerate();
    runs.filter(|(index, run)| !run.passed() && excuse(log, *index).is_none()).map(|(_, run)| run)
}

/// Whether a test has passed, and has not also failed without an excuse.
pub fn has_passed(log: &Log, test: u64) -> bool {
    log.first_unpassed(test) > test && failures(log).all(|run| run.order.test != Some(test))
}

/// The excuse that a failure would have if the next run alone on its input passed.
pub fn possible_excuse(log: &Log, failure: &Run) -> Option<Excuse> {
    if failure.timed_out() {
        Some(Excuse::BusyMachine)
    } else {
        (log.shares_folder && !failure.order.alone).then_some(Excuse::SharedFolder)
    }
}

/// The excuse of the failure at `index`. Only the first repeat counts, or a program could be
/// repeated until it had a lucky run.
pub fn excuse(log: &Log, index: usize) -> Option<Excuse> {
    let (failure, later) = log.runs()[index..].split_first()?;
    if failure.was_cut_short() {
        return Some(Excuse::CutShort);
    }
    let excuse = possible_excuse(log, failure)?;
    let is_repeat = |(offset, run): &(usize, &Arc<Run>)| {
        // A repeat that only a busy machine stopped gives a disturbed run no chance.
        let is_spoilt = || {
            excuse == Excuse::SharedFolder
                && run.timed_out()
                && self::excuse(log, index + 1 + offset).is_some()
        };
        run.order.alone && run.input() == failure.input() && !is_spoilt()
    };
    let (_, repeat) = later.iter().enumerate().find(is_repeat)?;
    repeat.passed().then_some(excuse)
}
