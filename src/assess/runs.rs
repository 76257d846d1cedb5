//! Carries out the orders of an investigation, and keeps what only the runner knows of each run.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::stream::{FuturesUnordered, TryStreamExt};

use super::builds::Builds;
use super::settings::{Activity, Progress, Watcher};
use crate::api::{self, Stage};
use crate::explain::{Findings, Investigation, Order, Plan, Step};
use crate::runner::{
    Advice, Clock, Ending, JudgeError, Limits, MIB, Pool, Program, Run, stderr_excerpt,
};
use crate::source::{Diagnostic, Opening};

/// How a run that did not finish was ended.
pub struct Stop {
    pub ending: Ending,
    pub exception: Option<Diagnostic>,
    pub advice: Option<Advice>,
}

impl Stop {
    /// `None` if the run finished.
    pub(super) fn of(program: &Program, run: &Run) -> Option<Self> {
        (run.ending != Ending::Finished).then(|| Self {
            ending: run.ending.clone(),
            exception: program.exception(run),
            advice: program.advice(run),
        })
    }
}

/// A single run, on an input of the user's.
pub struct Trial {
    pub run: Run,
    pub stop: Option<Stop>,
    /// The lines that open a file, if the program left its stdin unread.
    pub openings: Vec<Opening>,
}

/// The most that one run used.
#[derive(Clone, Copy, Default)]
pub struct Peaks {
    cpu: Duration,
    memory: u64,
    /// The wall time, of runs that finished.
    pub wall: Duration,
}

impl Peaks {
    pub fn of(run: &Run) -> Self {
        let mut peaks = Self::default();
        peaks.add(run);
        peaks
    }

    fn add(&mut self, Run { usage, ending, .. }: &Run) {
        self.cpu = self.cpu.max(usage.cpu);
        self.memory = self.memory.max(usage.memory);
        if *ending == Ending::Finished {
            self.wall = self.wall.max(usage.wall);
        }
    }

    pub fn cpu_seconds(self) -> f64 {
        self.cpu.as_millis() as f64 / 1000.0
    }

    pub fn mib(self) -> f64 {
        (10.0 * self.memory as f64 / MIB as f64).round() / 10.0
    }
}

/// The runs of one program.
pub struct Runs<'a> {
    pub pool: &'a Pool,
    builds: &'a Builds,
    using_files: Option<&'a Builds>,
    shared_folder: bool,
    watcher: Watcher<'a>,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    of_all: Peaks,
    of_finished: Peaks,
    stops: HashMap<i64, Stop>,
    /// The inputs on which a run has used up its whole time.
    timed_out: HashSet<String>,
    progress: Option<Progress>,
}

impl Tally {
    /// Notes that the run for an order is done.
    fn count(&mut self, order: &Order) -> Progress {
        let before = self.progress.unwrap_or(Progress::START);
        let explains = |activity| matches!(activity, Activity::Shrinking | Activity::Explaining);
        let activity = match order.stage {
            // Once a failure is being explained, the tests are run again only to look behind it.
            Stage::CompleteSet | Stage::Unspecified if !explains(before.activity) => {
                Activity::CompleteSet
            }
            Stage::FurtherInputs if !explains(before.activity) => Activity::FurtherInputs,
            Stage::Shrinking => Activity::Shrinking,
            _ => Activity::Explaining,
        };
        let has_failed = before.has_failed || order.has_failed || explains(activity);
        let done = if activity == before.activity { before.done + 1 } else { 1 };
        let total = if explains(activity) { 0 } else { order.stage_size.max(done) };
        *self.progress.insert(Progress { activity, done, total, has_failed })
    }
}

impl<'a> Runs<'a> {
    pub fn new(
        pool: &'a Pool,
        builds: &'a Builds,
        using_files: Option<&'a Builds>,
        plan: &Plan,
        watcher: Watcher<'a>,
    ) -> Self {
        Self {
            pool,
            builds,
            using_files,
            shared_folder: plan.shared_folder,
            watcher,
            tally: Mutex::default(),
        }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The builds that carry out the mends of an order.
    pub fn builds_for(&self, order: Option<&Order>) -> &'a Builds {
        self.using_files
            .filter(|_| order.is_some_and(|it| it.mends.uses_files))
            .unwrap_or(self.builds)
    }

    pub async fn investigate(&self, plan: Plan) -> Result<Findings, JudgeError> {
        drive(plan, |order| self.carry_out(order)).await
    }

    async fn carry_out(&self, order: Order) -> Result<api::Run, JudgeError> {
        let (program, stdin) = (&self.builds_for(Some(&order)).plain, order.stdin());
        let full = program.limits();
        let time = order.short_limit.map_or(full.time, Duration::from_secs_f64);
        // Other programs' runs can only slow this one, so they are held up only to confirm a time-out.
        let alone = order.alone && (self.shared_folder || self.tally().timed_out.contains(&stdin));
        let run =
            program.clone().under(Limits { time, ..full }).run(self.pool, &stdin, alone).await?;

        let mut message = message(order.id, &run, full.clock);
        let stop = Stop::of(program, &run);
        let mut tally = self.tally();
        match stop {
            None => tally.of_finished.add(&run),
            Some(stop) => {
                message.exit_code = message.exit_code.filter(|_| stop.exception.is_none());
                tally.stops.insert(order.id, stop);
            }
        }
        // A run that was cut short, or given a made-up input, says nothing about the program's needs.
        if order.short_limit.is_none() && order.mends.test_count == 0 {
            tally.of_all.add(&run);
            tally.timed_out.extend((message.ending() == api::Ending::TimeLimit).then_some(stdin));
        }
        (self.watcher)(tally.count(&order));
        Ok(message)
    }

    /// If the program passed, each run that did not finish was excused, and is left out of its peaks.
    pub fn into_tally(self, findings: &Findings) -> (Peaks, HashMap<i64, Stop>) {
        let tally = self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        (if findings.failure.is_none() { tally.of_finished } else { tally.of_all }, tally.stops)
    }
}

/// Takes an investigation to its end. Its steps are computed away from the async threads.
pub async fn drive<F>(plan: Plan, carry_out: impl Fn(Order) -> F) -> Result<Findings, JudgeError>
where
    F: Future<Output = Result<api::Run, JudgeError>>,
{
    let (mut investigation, mut running) = (Investigation::new(plan), FuturesUnordered::new());
    let (mut arrived, mut has_verdict, mut has_trouble) = (None::<api::Run>, false, false);
    loop {
        let compute = move || {
            if has_trouble {
                investigation.close();
            } else if let Some(run) = arrived {
                investigation.record(&run).expect("each order gets one valid run");
            }
            (investigation.step(), investigation)
        };
        let step;
        (step, investigation) =
            tokio::task::spawn_blocking(compute).await.map_err(std::io::Error::from)?;
        arrived = match step {
            Step::Busy => None,
            Step::Waiting(orders) => {
                has_verdict |= orders.iter().any(|order| order.stage >= Stage::Shrinking);
                running.extend(orders.into_iter().map(&carry_out));
                // JudgeError after the verdict costs only the rest of its explanation.
                let next = running.try_next().await;
                has_trouble = has_verdict && next.is_err();
                if has_trouble { None } else { next? }
            }
            Step::Finished(findings) => return Ok(*findings),
        };
    }
}

/// A run as the investigation is told of it.
pub fn message(id: i64, run: &Run, clock: Clock) -> api::Run {
    let ending = match run.ending {
        Ending::Finished => api::Ending::Finished,
        Ending::ExitCode { .. }
        | Ending::Signal { .. }
        | Ending::Exception { .. }
        | Ending::TooManyThreads { .. } => api::Ending::Crashed,
        Ending::CpuTime { .. } | Ending::WallTime { .. } | Ending::Sleep { .. } => {
            api::Ending::TimeLimit
        }
        Ending::Memory { .. } | Ending::OutOfMemory => api::Ending::MemoryLimit,
        Ending::Output { .. } | Ending::FileBytes { .. } | Ending::FileCount { .. } => {
            api::Ending::OutputLimit
        }
    };
    // A run that sleeps until it is stopped uses no CPU time, but does use up the time for shrinking.
    let clock = if ending == api::Ending::TimeLimit { Clock::Wall } else { clock };
    api::Run {
        id,
        ending: ending.into(),
        output: run.stdout.clone(),
        seconds: run.usage.time(clock).as_secs_f64(),
        error_output: stderr_excerpt(&run.stderr).into(),
        detail: String::new(),
        exit_code: if let Ending::ExitCode { code } = run.ending { Some(code) } else { None },
        read_input: run.has_read_stdin,
    }
}
