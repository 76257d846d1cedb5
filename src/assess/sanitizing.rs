//! Looks for undefined behavior, by running a program's sanitized build.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::runs::{Runs, drive, message};
use crate::api;
use crate::curves::Hint;
use crate::explain::{Failure, Findings, Order, Plan, Run};
use crate::runner::{Clock, Ending, JudgeError, Limits, Pool, Program, STACK_OVERFLOW};
use crate::source::Diagnostic;
use crate::text::shorten;

/// The check is given up if more than this many sanitized runs fail with no error before any works.
const UNCHECKED_RUNS: usize = 3;

#[derive(Default)]
pub struct Sanitized {
    pub error: Option<Diagnostic>,
    /// Set if the error was found in a program that passed every test. It has the error's input.
    pub failure: Option<Failure>,
}

/// Checks a program that failed on its failing inputs, and one that passed on the complete set.
pub async fn sanitize(
    runs: &Runs<'_>,
    findings: &Findings,
    plan: Plan,
) -> Result<Sanitized, JudgeError> {
    let program_for =
        |order| runs.builds_for(order).sanitized.clone().unwrap_or(Err(JudgeError::NoSanitizers));
    let program = program_for(None)?;
    if findings.failure.is_none() {
        return search(&program, runs.pool, plan).await;
    }
    // What a program does for want of its file says nothing more.
    let has_its_input =
        |it: &&Failure| !matches!(it.explanation.hints[..], [Hint::InputNotRead { .. }]);
    let failure = findings.last_layer().failure.iter().filter(has_its_input);
    for run in failure.flat_map(|it| [&it.example].into_iter().chain(&it.crash)).collect::<Vec<_>>()
    {
        if let error @ Some(_) =
            check_failure(program_for(Some(&run.order))?, runs.pool, run, &plan).await?
        {
            return Ok(Sanitized { error, failure: None });
        }
    }
    Ok(Sanitized::default())
}

async fn check_failure(
    program: Program,
    pool: &Pool,
    failed: &Run,
    plan: &Plan,
) -> Result<Option<Diagnostic>, JudgeError> {
    // A sanitized build gets a longer time limit, unless the program is known to hang.
    let own = program.limits();
    let time =
        plan.time_limit.filter(|_| failed.timed_out()).map_or(own.time, Duration::from_secs_f64);
    let program = program.under(Limits { time, ..own });
    let error = program.sanitizer_error(&program.run(pool, &failed.order.stdin(), false).await?);
    let may_overflow =
        matches!(failed.output.ending, api::Ending::Crashed | api::Ending::MemoryLimit);
    Ok(error.filter(|error| may_overflow || error.message != STACK_OVERFLOW))
}

/// Investigates a program that crashes where the sanitizers find an error, and is right everywhere
/// else. That finds the smallest input with an error.
async fn search(program: &Program, pool: &Pool, plan: Plan) -> Result<Sanitized, JudgeError> {
    let search = Search {
        program,
        pool,
        errors: Mutex::default(),
        has_worked: AtomicBool::new(false),
        unchecked: AtomicUsize::new(0),
    };
    let plan =
        Plan { generated: Some(0), own: Vec::new(), time_limit: None, explains: false, ..plan };
    let failure = drive(plan, |order| search.carry_out(order)).await?.failure;
    let mut errors = search.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
    let error = failure.as_ref().and_then(|failure| errors.remove(&failure.example.order.id));
    Ok(Sanitized { error, failure })
}

struct Search<'a> {
    program: &'a Program,
    pool: &'a Pool,
    /// By the id of the order.
    errors: Mutex<HashMap<i64, Diagnostic>>,
    /// Some run has shown that the sanitizers can run here. Until then, failures are counted.
    has_worked: AtomicBool,
    unchecked: AtomicUsize,
}

impl Search<'_> {
    async fn carry_out(&self, order: Order) -> Result<api::Run, JudgeError> {
        let mut run = self.program.run(self.pool, &order.stdin(), false).await?;
        let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        match self.program.sanitizer_error(&run).filter(|error| error.message != STACK_OVERFLOW) {
            Some(error) => drop(errors.insert(order.id, error)),
            None if run.ending == Ending::Finished => self.has_worked.store(true, Relaxed),
            None if !self.has_worked.load(Relaxed)
                && self.unchecked.fetch_add(1, Relaxed) >= UNCHECKED_RUNS =>
            {
                let said = run.stderr.lines().find(|line| line.contains("Sanitizer"));
                return Err(said.map_or(JudgeError::NoSanitizers, |line| JudgeError::System {
                    cause: shorten(line, 100),
                }));
            }
            None => {}
        }
        if errors.contains_key(&order.id) {
            self.has_worked.store(true, Relaxed);
        } else {
            (run.ending, run.stdout) = (Ending::Finished, order.input.answers().into());
        }
        Ok(message(order.id, &run, Clock::Cpu))
    }
}
