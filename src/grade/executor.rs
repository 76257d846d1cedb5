//! How runs of a program are asked for, wherever they are made.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde::Serialize;

use crate::error::JudgeError;
use crate::problem::Test;
use crate::runner::{Clock, Run};

/// This many orders wait beyond those that are being run, so that one slow run leaves no core idle.
const MOST_SPARE_ORDERS: usize = 16;

/// Runs one program: on this machine, or on that of a caller of `TestProgram`.
pub trait Executor: Sync {
    fn setup(&self) -> Setup;

    /// Carries out an order. Several may be under way at once.
    fn run(&self, order: Order) -> BoxFuture<'_, Result<Run, JudgeError>>;
}

/// How an executor makes its runs.
#[derive(Clone, Copy)]
pub struct Setup {
    /// How many runs it makes side by side.
    pub parallel: usize,
    /// All runs are made in one folder, so those made side by side may disturb each other.
    pub shares_folder: bool,
    /// The seconds that one run may take, if that is known, and the clock that counts them.
    pub time_limit: Option<f64>,
    pub clock: Clock,
}

impl Setup {
    /// How many orders to keep under way. Where failures are costly, a spare order would be one more
    /// of them.
    pub fn orders_at_once(self, are_failures_costly: bool) -> usize {
        let spare = if are_failures_costly { 0 } else { self.parallel.min(MOST_SPARE_ORDERS) };
        self.parallel + spare
    }
}

/// A test that the program is to be run on, and how.
#[derive(Clone)]
pub struct Order {
    pub test: Arc<Test>,
    /// No other run of the program is under way.
    pub alone: bool,
    /// The run repeats one that timed out, so other programs' runs must wait for it too.
    pub needs_idle_machine: bool,
    /// The run may be stopped after this many seconds, which is before its time limit.
    pub short_limit: Option<f64>,
    pub progress: Progress,
}

impl Order {
    pub fn new(test: Test, progress: Progress) -> Self {
        Self {
            test: test.into(),
            alone: false,
            needs_idle_machine: false,
            short_limit: None,
            progress,
        }
    }
}

/// What is being done with a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Stage {
    Building,
    CompleteSet,
    FurtherInputs,
    Shrinking,
    Explaining,
    Sanitizing,
    Fixing,
}

/// How far the judging of a program has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub stage: Stage,
    /// How many tests are done, or edited programs tried, and how many there are. Other stages count nothing.
    pub done: u64,
    pub total: u64,
    /// A failure has been confirmed, so the program will not be accepted.
    pub has_failed: bool,
}

impl Progress {
    /// The start of a stage whose length is not known.
    pub fn at(stage: Stage, has_failed: bool) -> Self {
        Self { stage, done: 0, total: 0, has_failed }
    }
}
