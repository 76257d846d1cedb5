//! The first step: the planned tests, which give the verdict and the score.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::costs::COSTLY_FAILURES;
use super::findings::Score;
use super::session::Session;
use crate::api::Stage;
use crate::curves::Case;
use crate::explain::log::Log;
use crate::explain::run::{Mends, Run};
use crate::explain::verdict::{Excuse, failures, has_passed, possible_excuse};

/// Failures in a shared folder are repeated alone until this many have come again.
const CONFIRMATIONS: usize = 3;

/// Runs in a shared folder were seen to disturb each other.
struct Disturbed;

/// Runs the complete set whole and, if that passes, the further tests up to the first that fails.
pub async fn survey(session: &mut Session<'_>) {
    if run_tests(session).await.is_err() {
        session.go_serial();
        // Runs that are made alone cannot be disturbed.
        let _ = run_tests(session).await;
    }
}

async fn run_tests(session: &mut Session<'_>) -> Result<(), Disturbed> {
    let (tests, first_further) = (session.tests, session.tests.complete_set.len() as u64);
    let too_costly = |failed: &[Arc<Run>]| {
        failed.iter().filter(|run| run.is_costly()).count() >= COSTLY_FAILURES
    };
    session.stage = Stage::CompleteSet;
    let mut failed = run_until(session, 0, tests.complete_set.iter().cloned(), too_costly).await?;
    session.stage = Stage::FurtherInputs;
    // What lies behind a mistake of form is not scored.
    if failed.is_empty() || session.mends == Mends::default() {
        failed.extend(
            run_until(session, first_further, tests.scored().iter().cloned(), too_costly).await?,
        );
    }
    if failed.is_empty() {
        let scored = tests.scored().len();
        run_until(session, first_further + scored as u64, tests.further().skip(scored), |failed| {
            !failed.is_empty()
        })
        .await?;
    }
    Ok(())
}

/// Runs tests, numbered from `first`, until `are_enough` of them have failed without an excuse.
/// Returns those failures.
async fn run_until(
    session: &mut Session<'_>,
    first: u64,
    cases: impl Iterator<Item = Case>,
    are_enough: impl Fn(&[Arc<Run>]) -> bool,
) -> Result<Vec<Arc<Run>>, Disturbed> {
    let mut tests = (first..).map(Some).zip(cases.map(|case| case.input));
    let mut failed = Vec::new();
    while !are_enough(&failed) {
        // Each round ends at a costly failure, so that it can be repeated before more are paid for.
        let mut new = Vec::new();
        let goes_on = |run: &Arc<Run>| {
            new.extend((!run.passed() && !run.was_cut_short()).then(|| Arc::clone(run)));
            !run.is_costly() && !are_enough(&new)
        };
        session.run_while(&mut tests, goes_on).await;
        if new.is_empty() {
            break;
        }
        for failure in new {
            if stands(session, &failure, &failed).await? {
                failed.push(failure);
            }
        }
    }
    Ok(failed)
}

/// Gives a failure its chance of an excuse, by repeating it alone. That is not worth its time once
/// enough of the `earlier` failures of its kind have failed again.
async fn stands(
    session: &mut Session<'_>,
    failure: &Arc<Run>,
    earlier: &[Arc<Run>],
) -> Result<bool, Disturbed> {
    let excuse = possible_excuse(&session.log, failure);
    let alike = earlier.iter().filter(|run| run.timed_out() == failure.timed_out()).count();
    let confirmations_needed = if failure.timed_out() { 1 } else { CONFIRMATIONS };
    let is_in_doubt = excuse.is_some() && alike < confirmations_needed;
    if is_in_doubt && let Some(again) = session.repeat_alone(failure).await {
        if excuse == Some(Excuse::SharedFolder) && !again.agrees_with(failure) {
            return Err(Disturbed);
        }
        if again.passed() {
            session.disregard(failure);
            return Ok(false);
        }
    }
    Ok(true)
}

/// The score of a log whose complete set has `tests` tests, after which `scored` more count.
pub fn score(log: &Log, tests: u64, scored: u64) -> Score {
    let failed = failures(log).filter_map(|run| run.order.test).filter(|&test| test >= tests);
    // Tests that were under way at the last costly failure do not count, or more cores would give more marks.
    let passed = |set: Range<u64>| {
        let costly = failures(log).filter(|run| run.is_costly()).filter_map(|run| run.order.test);
        let last =
            costly.filter(|test| set.contains(test)).sorted().dedup().nth(COSTLY_FAILURES - 1);
        (set.start..last.unwrap_or(set.end)).filter(|&test| has_passed(log, test)).count() as u64
    };
    Score {
        tests,
        tests_passed: passed(0..tests),
        own_passed: passed(tests..tests + scored),
        further_passed: failed.fold(log.first_unpassed(tests), u64::min) - tests,
    }
}
