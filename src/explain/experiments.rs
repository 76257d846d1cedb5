//! Orders the runs that explain a failure, remembers them, and bounds what they cost.
//!
//! Runs are taken in the order in which they were asked for, however they arrive, and time is reckoned
//! from the seconds that they report. So the same runs always give the same findings.

use std::sync::Arc;

use futures_util::stream::{FuturesOrdered, StreamExt};

use super::subject::Subject;
use crate::curves::{Case, Input};
use crate::grade::{Grade, JudgedRun, Order, Progress, Setup, Stage};
use crate::problem::Test;

/// No more runs are ordered once those that are kept take this much memory.
const MOST_BYTES: usize = 8 << 20;

/// The least time that a run is charged, so that a step also ends for a caller who reports none.
const LEAST_SECONDS: f64 = 0.004;

/// A step seldom has more than this many inputs to run at once, so an executor that could run more side
/// by side is no faster.
const USEFUL_PARALLEL: usize = 4;

/// The time that costly failures may take in all, those of the tests included. After it, runs are cut
/// short. A caller who allows longer for shrinking allows it here too.
const COSTLY_SECONDS: f64 = 10.0;

/// The short limit where no run has passed, as a share of the full one.
const SHARE_OF_LIMIT: f64 = 0.1;

pub struct Experiments<'a> {
    pub subject: Subject<'a>,
    /// Runs disturb each other, so they are made one at a time.
    runs_alone: bool,
    /// The graded runs that count, and then every run that has been ordered here.
    runs: Vec<Arc<JudgedRun>>,
    /// The executor has failed, and makes no more runs.
    has_stopped: bool,
}

/// One step of the explaining, and the time that it has.
pub struct Step {
    pub stage: Stage,
    pub seconds_left: f64,
    /// Its runs are cut short after this many seconds. A step that sets this expects some to be, and goes on.
    pub short_limit: Option<f64>,
}

impl Step {
    pub fn new(stage: Stage, seconds: f64) -> Self {
        Self { stage, seconds_left: seconds, short_limit: None }
    }
}

impl<'a> Experiments<'a> {
    /// Begins with the runs of a grade. If those disturbed each other, only the ones made alone are used.
    pub fn after(grade: &Grade, subject: Subject<'a>) -> Self {
        let counted = grade.log.counted().map(|(_, judged)| Arc::clone(judged));
        let runs = counted.filter(|judged| judged.order.alone || !grade.ran_alone).collect();
        Self { subject, runs_alone: grade.ran_alone, runs, has_stopped: grade.error.is_some() }
    }

    /// Begins anew, for the same program run in another way.
    pub fn with_subject<'b>(&self, subject: Subject<'b>) -> Experiments<'b> {
        let Self { runs_alone, has_stopped, .. } = *self;
        Experiments { subject, runs_alone, runs: Vec::new(), has_stopped }
    }

    /// The runs that say something about the program, in order: all but those that were cut short.
    pub fn evidence(&self) -> impl Iterator<Item = &Arc<JudgedRun>> + Clone {
        self.runs.iter().filter(|run| !run.was_cut_short())
    }

    /// The last run on `input`, unless it was cut short and this step would give it more time.
    pub fn known(&self, input: &Input, step: &Step) -> Option<Arc<JudgedRun>> {
        let text = input.to_string();
        let last = self.runs.iter().rfind(|run| *run.test().input == text);
        last.filter(|run| !run.was_cut_short() || step.short_limit.is_some()).cloned()
    }

    pub fn setup(&self) -> Setup {
        let setup = self.subject.executor.setup();
        if self.runs_alone { Setup { parallel: 1, ..setup } } else { setup }
    }

    /// Runs the program on those of `inputs` that are new, and returns the runs that are known then.
    pub async fn run(&mut self, inputs: &[Input], step: &mut Step) -> Vec<Arc<JudgedRun>> {
        self.run_until(inputs, step, |_| false).await;
        inputs.iter().filter_map(|input| self.known(input, step)).collect()
    }

    /// Runs the program on those of `inputs` that are new, while the step has time, and until a run
    /// `is_wanted`. Returns that run.
    pub async fn run_until(
        &mut self,
        inputs: &[Input],
        step: &mut Step,
        is_wanted: impl Fn(&JudgedRun) -> bool,
    ) -> Option<Arc<JudgedRun>> {
        let mut new = inputs.to_vec();
        new.retain(|input| self.known(input, step).is_none());
        new.dedup();
        let tests = new.into_iter().map(|input| Case::new("", input).into());
        self.run_tests_until(tests, step, is_wanted).await
    }

    /// The same for tests, whether or not they are new.
    pub async fn run_tests_until(
        &mut self,
        mut tests: impl Iterator<Item = Test>,
        step: &mut Step,
        is_wanted: impl Fn(&JudgedRun) -> bool,
    ) -> Option<Arc<JudgedRun>> {
        let Subject { executor, problem, .. } = self.subject;
        let are_failures_costly = self.evidence().any(|run| run.is_costly());
        let at_once = self.setup().orders_at_once(self.runs_alone || are_failures_costly);
        let mut under_way = FuturesOrdered::new();
        let mut wanted = None;
        loop {
            while wanted.is_none()
                && under_way.len() < at_once
                && self.may_go_on(step)
                && let Some(test) = tests.next()
            {
                under_way.push_back(JudgedRun::of(
                    self.order(test, step),
                    executor,
                    &problem.checker,
                ));
            }
            match under_way.next().await {
                None => return wanted,
                Some(Err(_)) => self.has_stopped = true,
                Some(Ok(run)) => {
                    self.charge(&run, step);
                    if wanted.is_none() && is_wanted(&run) {
                        wanted = Some(Arc::clone(&run));
                    }
                    self.runs.push(run);
                }
            }
        }
    }

    /// Makes an earlier run again, alone and with its full time limit.
    pub async fn repeat(&mut self, earlier: &JudgedRun) -> Option<Arc<JudgedRun>> {
        let order = Order { progress: Progress::at(Stage::Shrinking, true), ..earlier.repeat() };
        let Subject { executor, problem, .. } = self.subject;
        let run = JudgedRun::of(order, executor, &problem.checker).await.ok()?;
        self.runs.push(Arc::clone(&run));
        Some(run)
    }

    /// The short limit for runs that look into `failure`, or `None` if it would save nothing. It is tight
    /// for a program that is known to hang, and loose for one that only might.
    pub fn short_limit_for(&self, failure: &JudgedRun) -> Option<f64> {
        if failure.timed_out() {
            return self.tight_limit(failure.test().input.lines().count());
        }
        let slowest = self.slowest_pass(usize::MAX).unwrap_or(0.0).max(failure.seconds);
        self.if_shorter(3.0 * slowest + 1.0)
    }

    fn order(&self, test: Test, step: &Step) -> Order {
        let order = Order::new(test, Progress::at(step.stage, true));
        let short_limit = match step.short_limit {
            None if self.has_cost_too_much() => self.tight_limit(order.test.input.lines().count()),
            chosen => chosen,
        };
        Order { alone: self.runs_alone, short_limit, ..order }
    }

    fn may_go_on(&self, step: &Step) -> bool {
        // A run's texts are counted twice, since the search for hints makes a copy.
        let bytes = |judged: &Arc<JudgedRun>| {
            let test = judged.test();
            1024 + 2 * (test.input.len() + test.answer.len() + judged.run.stdout.len())
                + judged.run.stderr.len()
        };
        step.seconds_left > 0.0
            && !self.has_stopped
            && self.runs.iter().map(bytes).sum::<usize>() < MOST_BYTES
    }

    /// Takes a run's time off the step. Once costly failures have taken all that they may, one more that
    /// the step did not expect ends it.
    fn charge(&self, run: &JudgedRun, step: &mut Step) {
        let was_expected = run.was_cut_short() && step.short_limit.is_some();
        if run.is_costly() && !was_expected && self.has_cost_too_much() {
            step.seconds_left = 0.0;
        } else {
            step.seconds_left -= self.seconds_of(run);
        }
    }

    /// A run's share of the time on the clock, given the runs that went on beside it.
    fn seconds_of(&self, run: &JudgedRun) -> f64 {
        let side_by_side =
            if run.order.alone { 1 } else { self.setup().parallel.min(USEFUL_PARALLEL) };
        run.seconds.max(LEAST_SECONDS) / side_by_side as f64
    }

    pub fn has_cost_too_much(&self) -> bool {
        let costly = self.evidence().filter(|run| run.is_costly());
        let seconds: f64 = costly.map(|run| self.seconds_of(run)).sum();
        seconds >= COSTLY_SECONDS.max(self.subject.settings.shrink_seconds)
    }

    /// Twice the time of the slowest pass on an input of at most this many `lines`, and a little for a
    /// busy machine.
    fn tight_limit(&self, lines: usize) -> Option<f64> {
        self.if_shorter(match self.slowest_pass(lines).or(self.slowest_pass(usize::MAX)) {
            Some(slowest) => 2.0 * slowest + 0.3,
            None => self.setup().time_limit? * SHARE_OF_LIMIT,
        })
    }

    fn slowest_pass(&self, lines: usize) -> Option<f64> {
        let is_small = |run: &JudgedRun| run.test().input.lines().count() <= lines;
        let passes = self.runs.iter().filter(|run| run.passed() && is_small(run));
        passes.map(|run| run.seconds).reduce(f64::max)
    }

    /// A caller who reports no times gets no short limits.
    fn if_shorter(&self, limit: f64) -> Option<f64> {
        let is_timed = self.runs.iter().any(|run| run.seconds > 0.0);
        (is_timed && limit < self.setup().time_limit?).then_some(limit)
    }
}
