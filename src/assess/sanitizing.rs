//! Looks for undefined behavior, by running a program's sanitized build.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use itertools::Itertools;

use super::builds::Builds;
use super::local::Local;
use crate::curves::Hint;
use crate::error::JudgeError;
use crate::explain::{Failure, Findings, Subject, shrink_only};
use crate::grade::{Executor, JudgedRun, Order, Progress, Setup, Stage, Verdict, grade};
use crate::problem::{Checker, Problem, Test};
use crate::runner::{Ending, Limits, Pool, Program, Run, STACK_OVERFLOW};
use crate::source::Diagnostic;
use crate::text::shorten;

/// A sanitized run takes several times as long as a plain one, so a folder's tests are cut off at this much of those.
const PLAIN_TIME: Duration = Duration::from_secs(3);

/// The check is given up if more than this many sanitized runs fail with no error before any works.
const UNCHECKED_RUNS: usize = 3;

#[derive(Clone, Default)]
pub struct Sanitized {
    pub error: Option<Diagnostic>,
    /// Set if the error was found in a program that passed every test. It has the error's input.
    pub failure: Option<Failure>,
    /// The uncaught exception with which it ended, where there was no error.
    pub exception: Option<Diagnostic>,
    /// These come from a run on a secret test.
    pub is_of_a_secret: bool,
}

/// Checks a program that has failed, on the inputs that its report shows. `builds` are those that made
/// the runs of `findings`.
pub async fn check_failure(
    findings: &Findings,
    builds: &Builds,
    pool: &Pool,
) -> Result<Sanitized, JudgeError> {
    let program = builds.sanitized.clone().unwrap_or(Err(JudgeError::no_sanitizers(None)))?;
    // What a program does for want of its file says nothing more.
    let Some(failure) =
        findings.failure.as_ref().filter(|it| !matches!(it.hints[..], [Hint::InputNotRead { .. }]))
    else {
        return Ok(Sanitized::default());
    };
    let mut exception = None;
    let mut is_of_a_secret = false;
    for failed in [&failure.example].into_iter().chain(&failure.crash) {
        // A sanitized build has a longer time limit, which a program that is known to hang does not get.
        let time =
            if failed.timed_out() { builds.plain.limits().time } else { program.limits().time };
        let program = program.clone().under(Limits { time, ..program.limits() });
        let run = program.run(pool, &findings.mends.stdin(&failed.test().input)?, false).await?;
        is_of_a_secret |= failed.test().secret_number.is_some();
        let may_overflow = matches!(failed.verdict, Verdict::RuntimeError | Verdict::MemoryLimit);
        let error =
            program.sanitizer_error(&run).filter(|it| may_overflow || it.message != STACK_OVERFLOW);
        if error.is_some() {
            return Ok(Sanitized { error, failure: None, exception, is_of_a_secret });
        }
        exception = exception.or(program.sanitized_exception(&run));
    }
    Ok(Sanitized { exception, is_of_a_secret, ..Sanitized::default() })
}

/// Checks a program that has passed, on the tests that give the score, and shrinks an input with an
/// error. `sanitized` runs its sanitized build.
pub async fn check_tests(
    findings: &Findings,
    subject: Subject<'_>,
    sanitized: Local<'_>,
) -> Result<Sanitized, JudgeError> {
    let executor = &OnlyErrors::new(sanitized);
    // A report of an error is slow to make, so only the simplest test that has one is waited for.
    // A class's private tests are left out, so that a verdict is the same in a class. A folder's generated ones count.
    let mut tests = match subject.variant {
        Some(_) => subject.problem.tests.clone(),
        None => affordable_tests(findings),
    };
    tests.sort_by_key(|test| (!subject.settings.may_show(test), test.complexity));
    let problem = &Problem::up_to_a_failure(tests, Checker::AnyOutput);
    let graded = grade(executor, problem).await;
    if let Some(error) = graded.error {
        return Err(error);
    }
    let failure = shrink_only(&graded, Subject { executor, problem, ..subject }).await.failure;
    let error = failure.as_ref().and_then(|it| sanitized.program.sanitizer_error(&it.example.run));
    let is_of_a_secret =
        failure.as_ref().is_some_and(|it| it.example.test().secret_number.is_some());
    Ok(Sanitized { error, failure, exception: None, is_of_a_secret })
}

/// The smallest tests, up to the one with which their runs have taken [`PLAIN_TIME`] in all.
fn affordable_tests(findings: &Findings) -> Vec<Test> {
    let mut spent = Duration::ZERO;
    let runs = findings.graded.iter().sorted_by_key(|it| it.test().complexity);
    let affordable = runs.take_while_inclusive(|it| {
        spent += it.run.usage.cpu;
        spent < PLAIN_TIME
    });
    affordable.map(|it| it.test().clone()).collect()
}

/// The run in which the sanitizers find an error, if they do. Nothing is shrunk.
pub async fn first_error(
    tests: Vec<Test>,
    sanitized: Local<'_>,
) -> Result<Option<Arc<JudgedRun>>, JudgeError> {
    let problem = &Problem::up_to_a_failure(tests, Checker::AnyOutput);
    grade(&OnlyErrors::new(sanitized), problem).await.into_failure()
}

/// Whether an error shows that the sanitizers cannot check any program here. A verdict then does without them.
pub fn never_work(error: &JudgeError) -> bool {
    matches!(error, JudgeError::NoSanitizers { .. } | JudgeError::LowUlimit { .. })
}

/// Runs a sanitized build as a program that crashes where the sanitizers find an error, and finishes
/// everywhere else.
struct OnlyErrors<'a> {
    sanitized: Local<'a>,
    /// Some run has shown that the sanitizers can run here. Until then, failures are counted.
    has_worked: AtomicBool,
    unchecked: AtomicUsize,
}

impl Executor for OnlyErrors<'_> {
    /// A run that was cut short would hide its error, so none is.
    fn setup(&self) -> Setup {
        Setup { time_limit: None, ..self.sanitized.setup() }
    }

    fn run(&self, order: Order) -> BoxFuture<'_, Result<Run, JudgeError>> {
        let run =
            self.sanitized.run(Order { progress: Progress::at(Stage::Sanitizing, false), ..order });
        run.map(move |run| self.reduce(run?)).boxed()
    }
}

impl<'a> OnlyErrors<'a> {
    fn new(sanitized: Local<'a>) -> Self {
        Self { sanitized, has_worked: false.into(), unchecked: 0.into() }
    }

    fn reduce(&self, run: Run) -> Result<Run, JudgeError> {
        let program: &Program = self.sanitized.program;
        let has_error =
            program.sanitizer_error(&run).is_some_and(|it| it.message != STACK_OVERFLOW);
        if has_error || run.ending == Ending::Finished {
            self.has_worked.store(true, Relaxed);
        } else if let Some(full_disk @ JudgeError::NoRoom { .. }) = run.hindrance {
            return Err(full_disk);
        } else if !self.has_worked.load(Relaxed)
            && self.unchecked.fetch_add(1, Relaxed) >= UNCHECKED_RUNS
        {
            let said = run.stderr.lines().find(|line| line.contains("Sanitizer"));
            return Err(JudgeError::no_sanitizers(said.map(|line| shorten(line, 100)).as_deref()));
        }
        // An error that the sanitizers have found is the program's, however little room it had.
        Ok(if has_error {
            Run { hindrance: None, ..run }
        } else {
            Run { ending: Ending::Finished, ..run }
        })
    }
}
