//! Has the program run, and remembers what it did.
//!
//! Runs are always taken in the order in which they were asked for, however they arrive, and time
//! is reckoned from the seconds that they report. So the same runs always give the same findings.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::costs;
use super::mailbox::Mailbox;
use super::plan::{Plan, Tests};
use crate::api::Stage;
use crate::curves::Input;
use crate::explain::log::Log;
use crate::explain::output::Output;
use crate::explain::run::{Mends, Order, Run};
use crate::explain::verdict::possible_excuse;
use crate::text::Records;

/// Shrinking and explaining stop when the runs that are kept take this much memory.
const MOST_BYTES: usize = 8 << 20;
/// The least time that a run is charged, so that a budget also ends for a caller who reports none.
const LEAST_SECONDS: f64 = 0.004;
/// A step seldom has more than this many inputs to run at once, so a caller who could run more side
/// by side is no faster.
const USEFUL_PARALLEL: usize = 4;
/// This many orders wait beyond those that are being run, so that one slow run leaves no core idle.
const MOST_SPARE_ORDERS: usize = 16;

pub struct Session<'a> {
    pub plan: &'a Plan,
    pub tests: &'a Tests<'a>,
    mailbox: Mailbox,
    pub log: Log,
    /// The runs that say something about the program's fault, in order.
    evidence: Vec<Arc<Run>>,
    /// The last run on each input.
    latest: HashMap<Records, Arc<Run>>,
    /// The memory that the runs take, with those of the session that this one follows.
    bytes: usize,
    /// The time that costly failures have taken.
    costly_seconds: f64,

    // How the next orders are made.
    pub mends: Mends,
    pub stage: Stage,
    pub short_limit: Option<f64>,
    is_serial: bool,
    has_failed: bool,
    /// What is left of the stage's time. The tests that give the verdict have no such budget.
    pub seconds_left: Option<f64>,
}

impl<'a> Session<'a> {
    pub fn new(mailbox: Mailbox, plan: &'a Plan, tests: &'a Tests) -> Self {
        Self {
            plan,
            tests,
            mailbox,
            log: Log::new(tests.count(), plan.shared_folder && plan.parallel > 1),
            evidence: Vec::new(),
            latest: HashMap::new(),
            bytes: 0,
            costly_seconds: 0.0,
            mends: Mends::default(),
            stage: Stage::CompleteSet,
            short_limit: None,
            is_serial: false,
            has_failed: false,
            seconds_left: None,
        }
    }

    /// A session for the program as it is under `mends`. It has a log of its own, so that nothing
    /// that it does can change the verdict.
    pub fn mended(&self, mends: Mends) -> Self {
        Self {
            log: Log::new(self.log.planned, self.log.shares_folder),
            evidence: Vec::new(),
            latest: HashMap::new(),
            mailbox: self.mailbox.clone(),
            mends,
            seconds_left: None,
            ..*self
        }
    }

    /// Makes all further runs alone. Those made side by side stay in the log, but are no evidence.
    pub fn go_serial(&mut self) {
        self.is_serial = true;
        self.evidence.retain(|run| run.order.alone);
        self.latest.retain(|_, run| run.order.alone);
    }

    /// Stops treating a failure that has been excused as evidence.
    pub fn disregard(&mut self, failure: &Arc<Run>) {
        self.evidence.retain(|run| !Arc::ptr_eq(run, failure));
    }

    pub fn is_serial(&self) -> bool {
        self.is_serial
    }

    /// How many runs are made side by side.
    pub fn parallel(&self) -> usize {
        if self.is_serial { 1 } else { self.plan.parallel }
    }

    pub fn evidence(&self) -> &[Arc<Run>] {
        &self.evidence
    }

    pub fn outputs(&self) -> Vec<Arc<Output>> {
        self.evidence.iter().map(|run| Arc::clone(&run.output)).collect()
    }

    /// The last run on `input`, unless it was cut short and would now get more time.
    pub fn known(&self, input: &Input) -> Option<&Arc<Run>> {
        let run = self.latest.get(input.records());
        run.filter(|run| !(run.timed_out() && run.was_cut_short()) || self.short_limit.is_some())
    }

    /// Whether the stage may order another run.
    pub fn has_time(&self) -> bool {
        let has_budget = |seconds| seconds > 0.0 && self.bytes < MOST_BYTES;
        self.seconds_left.is_none_or(has_budget) && !self.mailbox.is_closed()
    }

    /// Cuts the next runs short, which look into `failure` on inputs of at most this many `records`.
    pub fn limit_runs(&mut self, failure: &Run, records: usize) {
        self.short_limit = costs::short_limit(self.plan, &self.evidence, failure, records);
    }

    /// Whether costly failures have taken all the time that they may. A stage that has a budget then
    /// has its runs cut short, and ends with the first such failure that it did not plan for.
    pub fn is_thrifty(&self) -> bool {
        self.seconds_left.is_some() && self.costly_seconds >= costs::allowance(self.plan)
    }

    pub async fn pause(&self) {
        self.mailbox.pause().await;
    }

    /// Runs the program on one input after another, each with its number if it is a planned test,
    /// until `goes_on` returns false for a run. The orders that are outstanding then are still
    /// carried out, and shown to it.
    pub async fn run_while(
        &mut self,
        mut inputs: impl Iterator<Item = (Option<u64>, Input)>,
        mut goes_on: impl FnMut(&Arc<Run>) -> bool,
    ) {
        let parallel = self.parallel();
        // Where failures are costly, a spare order would be one more of them.
        let is_costly = self.is_serial || self.evidence.iter().any(|run| run.is_costly());
        let window = parallel + if is_costly { 0 } else { parallel.min(MOST_SPARE_ORDERS) };
        let (mut outstanding, mut is_stopped) = (VecDeque::new(), false);
        loop {
            while outstanding.len() < window
                && !is_stopped
                && self.has_time()
                && let Some((test, input)) = inputs.next()
            {
                outstanding.push_back(self.mailbox.send(self.order(test, input)));
            }
            let Some(id) = outstanding.pop_front() else {
                return;
            };
            if let Some(run) = self.receive(id).await {
                is_stopped |= !goes_on(&run);
            }
        }
    }

    /// Runs the program on those of `inputs` that are new, until `goes_on` returns false.
    pub async fn run_new_while(
        &mut self,
        mut inputs: Vec<Input>,
        goes_on: impl FnMut(&Arc<Run>) -> bool,
    ) {
        inputs.retain(|input| self.known(input).is_none());
        inputs.dedup();
        self.run_while(std::iter::repeat(None).zip(inputs), goes_on).await;
    }

    /// Runs the program on those of `inputs` that are new, and returns the runs that are known then.
    pub async fn run_new(&mut self, inputs: &[Input]) -> Vec<Arc<Run>> {
        self.run_new_while(inputs.to_vec(), |_| true).await;
        inputs.iter().filter_map(|input| self.known(input)).cloned().collect()
    }

    /// Runs the program again as in `earlier`, with nothing beside it and with its full time limit.
    pub async fn repeat_alone(&mut self, earlier: &Run) -> Option<Arc<Run>> {
        let order = self.order(earlier.order.test, earlier.input().clone());
        let id = self.mailbox.send(Order { alone: true, short_limit: None, ..order });
        self.receive(id).await
    }

    fn order(&self, test: Option<u64>, input: Input) -> Order {
        let Self { short_limit, stage, mends, .. } = *self;
        let complete_set = self.tests.complete_set.len() as u64;
        let short_limit = match short_limit {
            None if self.is_thrifty() => {
                costs::tight_limit(self.plan, &self.evidence, input.records().len())
            }
            chosen => chosen,
        };
        Order {
            stage_size: match stage {
                Stage::CompleteSet => complete_set,
                Stage::FurtherInputs => self.tests.count() - complete_set,
                _ => 0,
            },
            has_failed: self.has_failed,
            id: 0,
            input,
            test,
            alone: self.is_serial,
            short_limit,
            stage,
            mends,
        }
    }

    async fn receive(&mut self, id: i64) -> Option<Arc<Run>> {
        let run = Arc::new(self.mailbox.receive(id).await?);
        let side_by_side = if run.order.alone { 1 } else { self.parallel().min(USEFUL_PARALLEL) };
        let seconds = run.message.seconds.max(LEAST_SECONDS) / side_by_side as f64;
        let is_planned_for = run.was_cut_short() && self.short_limit.is_some();
        let is_costly = run.is_costly() && !is_planned_for;
        let ends_stage = is_costly && self.is_thrifty();
        self.costly_seconds += if is_costly { seconds } else { 0.0 };
        self.seconds_left =
            self.seconds_left.map(|left| if ends_stage { 0.0 } else { left - seconds });
        self.has_failed |= !run.passed() && possible_excuse(&self.log, &run).is_none();
        if self.log.add(&run) {
            self.bytes += run.bytes();
            self.latest.insert(run.input().records().to_vec(), Arc::clone(&run));
            self.evidence.extend((!run.was_cut_short()).then(|| Arc::clone(&run)));
        }
        Some(run)
    }
}
