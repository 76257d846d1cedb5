//! Runs a program on a problem's tests, and repeats the failures that may not be its own fault.

use std::sync::Arc;

use futures_util::TryFutureExt;
use futures_util::stream::{FuturesOrdered, StreamExt};

use super::executor::{Executor, Order, Progress, Stage};
use super::judged::JudgedRun;
use super::log::{Excuse, Log, clears};
use super::score::{COSTLY_FAILURES, Score};
use crate::error::JudgeError;
use crate::problem::{Problem, Test};

/// Failures in a shared folder are repeated alone until this many have come again.
const CONFIRMATIONS: usize = 3;

pub struct Grade {
    pub log: Log,
    pub score: Score,
    /// Runs in a shared folder disturbed each other, so all the tests were run again, one at a time.
    pub ran_alone: bool,
    /// Why the executor made no more runs, if it stopped before the end.
    pub error: Option<JudgeError>,
}

impl Grade {
    /// The failure that gives the verdict, or `None` if the program is accepted.
    pub fn into_failure(self) -> Result<Option<Arc<JudgedRun>>, JudgeError> {
        match (self.log.deciding_failure(), self.log.verdict()) {
            (_, None) => Err(self.error.unwrap_or(JudgeError::NoMoreRuns)),
            (failure, _) => Ok(failure.cloned()),
        }
    }
}

/// Runs all the scored tests and, if they pass, the further tests up to the first that fails.
pub async fn grade(executor: &dyn Executor, problem: &Problem) -> Grade {
    let setup = executor.setup();
    let scored = problem.scored_tests().count() as u64;
    let mut grader = Grader {
        executor,
        problem,
        log: Log::new(scored, problem.further_count, setup.shares_folder && setup.parallel > 1),
        progress: Progress::at(Stage::CompleteSet, false),
        runs_alone: false,
    };
    let mut ending = grader.run_all_sets().await;
    if let Err(Interruption::Disturbed) = ending {
        grader.runs_alone = true;
        ending = grader.run_all_sets().await;
    }
    Grade {
        score: Score::of(&grader.log, problem),
        log: grader.log,
        ran_alone: grader.runs_alone,
        error: if let Err(Interruption::Error(error)) = ending { Some(error) } else { None },
    }
}

enum Interruption {
    /// A failure came out otherwise when it was repeated alone, so runs disturb each other.
    Disturbed,
    Error(JudgeError),
}

/// Tests that are still to be run, each with its number.
type Tests<'a> = dyn Iterator<Item = (u64, Test)> + Send + 'a;

/// A run, with the number of its test.
type Numbered = (u64, Arc<JudgedRun>);

/// Whether these failures are enough to end a set of tests.
type EndsSet = fn(&[Numbered]) -> bool;

struct Grader<'a> {
    executor: &'a dyn Executor,
    problem: &'a Problem,
    log: Log,
    progress: Progress,
    runs_alone: bool,
}

impl Grader<'_> {
    async fn run_all_sets(&mut self) -> Result<(), Interruption> {
        let Problem { tests, private_tests, further_tests, further_count, .. } = self.problem;
        let too_costly: EndsSet =
            |failures| failures.iter().filter(|(_, it)| it.is_costly()).count() >= COSTLY_FAILURES;
        let first_private = tests.len() as u64;
        let first_further = first_private + private_tests.len() as u64;

        let total = first_further + further_count;
        self.progress =
            Progress { total, ..Progress::at(Stage::CompleteSet, self.progress.has_failed) };
        self.run_set(&mut (0..).zip(tests.iter().cloned()), too_costly).await?;
        // To whoever watches, the private tests are further inputs too.
        self.progress.stage = Stage::FurtherInputs;
        self.run_set(&mut (first_private..).zip(private_tests.iter().cloned()), too_costly).await?;
        if self.log.failures().next().is_none() {
            let any_failure: EndsSet = |failures| !failures.is_empty();
            self.run_set(&mut (first_further..).zip(further_tests()), any_failure).await?;
        }
        Ok(())
    }

    async fn run_set(
        &mut self,
        tests: &mut Tests<'_>,
        ends_set: EndsSet,
    ) -> Result<(), Interruption> {
        let mut confirmed = Vec::new();
        while !ends_set(&confirmed) {
            let failures = self.run_round(tests, ends_set).await.map_err(Interruption::Error)?;
            if failures.is_empty() {
                break;
            }
            for (number, failure) in failures {
                if self.confirm(number, &failure, &confirmed).await? {
                    confirmed.push((number, failure));
                }
            }
        }
        self.progress.has_failed |= !confirmed.is_empty();
        Ok(())
    }

    /// Runs tests side by side, and returns those that failed. A round ends at a costly failure, so that
    /// it can be repeated before more are paid for.
    ///
    /// Runs are logged in the order of their tests, however they arrive. So the same runs always give
    /// the same log.
    async fn run_round(
        &mut self,
        tests: &mut Tests<'_>,
        ends_set: EndsSet,
    ) -> Result<Vec<Numbered>, JudgeError> {
        let are_failures_costly = self.log.failures().any(|(_, judged)| judged.is_costly());
        let at_once = self.executor.setup().orders_at_once(are_failures_costly);
        let at_once = if self.runs_alone { 1 } else { at_once };
        let mut under_way = FuturesOrdered::new();
        let mut failures = Vec::new();
        let mut is_ending = false;
        let mut error = None;
        loop {
            while !is_ending
                && error.is_none()
                && under_way.len() < at_once
                && let Some((number, test)) = tests.next()
            {
                let order = Order { alone: self.runs_alone, ..Order::new(test, self.progress) };
                let judged = JudgedRun::of(order, self.executor, &self.problem.checker);
                under_way.push_back(judged.map_ok(move |judged| (number, judged)));
            }
            let (number, judged) = match under_way.next().await {
                Some(Ok(numbered)) => numbered,
                // The runs that are under way are still logged.
                Some(Err(new)) => {
                    error.get_or_insert(new);
                    continue;
                }
                None => return error.map_or(Ok(failures), Err),
            };
            self.progress.done += 1;
            self.log.add(number, Arc::clone(&judged));
            if !judged.passed() {
                self.progress.has_failed |= self.log.possible_excuse(&judged).is_none();
                is_ending |= judged.is_costly();
                failures.push((number, judged));
                is_ending |= ends_set(&failures);
            }
        }
    }

    /// Whether a failure stands. One that may have an excuse is repeated alone, unless enough `confirmed`
    /// failures of its kind have come again already.
    async fn confirm(
        &mut self,
        number: u64,
        failure: &JudgedRun,
        confirmed: &[Numbered],
    ) -> Result<bool, Interruption> {
        let alike =
            confirmed.iter().filter(|(_, it)| it.timed_out() == failure.timed_out()).count();
        let excuse = match self.log.possible_excuse(failure) {
            Some(excuse @ Excuse::BusyMachine) if alike == 0 => excuse,
            Some(excuse @ Excuse::SharedFolder) if alike < CONFIRMATIONS => excuse,
            _ => return Ok(true),
        };
        let order = Order { progress: self.progress, ..failure.repeat() };
        let repeat = JudgedRun::of(order, self.executor, &self.problem.checker).await;
        let repeat = repeat.map_err(Interruption::Error)?;
        self.log.add(number, Arc::clone(&repeat));
        if excuse == Excuse::SharedFolder && !repeat.agrees_with(failure) {
            return Err(Interruption::Disturbed);
        }
        Ok(!clears(&repeat, failure))
    }
}
