//! One run, once the checker has judged it.

use std::borrow::Cow;
use std::sync::Arc;

use super::executor::{Executor, Order};
use super::verdict::Verdict;
use crate::api::Difference;
use crate::error::JudgeError;
use crate::problem::{Checker, Objection, Test};
use crate::runner::{Clock, Ending, Run, Usage};
use crate::text::decode;

/// Of a long output, this much of the start and of the end is kept.
const KEPT_BYTES: usize = 4 << 10;

/// A crash, or a flood of output, that takes this long costs about as much as a time limit.
const SLOW_SECONDS: f64 = 1.0;

#[derive(Clone)]
pub struct JudgedRun {
    pub order: Order,
    /// To save memory, long texts are shortened, and a run that printed the answer keeps none.
    pub run: Run,
    /// The middle of its output was left out.
    pub is_abridged: bool,
    /// What this run alone would give.
    pub verdict: Verdict,
    /// Set for a wrong answer.
    pub objection: Option<Objection>,
    /// Its test is secret, and nothing is left of it but the number and the verdict.
    pub is_withheld: bool,
    /// How long it took, on the clock of the time limit.
    pub seconds: f64,
}

impl JudgedRun {
    /// Has an order carried out, and checks the run. The executor gets the order at once, so that
    /// orders reach it in the sequence in which they are given. A run that fails while the machine hinders
    /// it shows nothing, and is an error.
    pub fn of<'a>(
        order: Order,
        executor: &'a dyn Executor,
        checker: &'a Checker,
    ) -> impl Future<Output = Result<Arc<Self>, JudgeError>> + Send + 'a {
        let run = executor.run(order.clone());
        async move {
            let judged = Self::checked(order, run.await?, checker, executor.setup().clock).await?;
            match &judged.run.hindrance {
                Some(hindrance) if !judged.passed() => Err(hindrance.clone()),
                _ => Ok(judged.into()),
            }
        }
    }

    async fn checked(
        order: Order,
        mut run: Run,
        checker: &Checker,
        clock: Clock,
    ) -> Result<Self, JudgeError> {
        let output = decode(&run.stdout);
        let has_finished = run.ending == Ending::Finished;
        let objection =
            if has_finished { checker.check(&order.test, &output).await? } else { None };
        let has_passed = has_finished && objection.is_none();
        let verdict = if has_passed { Verdict::Accepted } else { Verdict::of_failure(&run.ending) };
        let mut is_abridged = false;
        if has_passed && checker.is_exact() {
            run.stdout = Vec::new();
            run.stderr = String::new();
        } else if let Some(shorter) = abridged(&output, &order.test.answer) {
            run.stdout = shorter.into();
            is_abridged = true;
        }
        // All of stderr is needed only to find why a run was stopped.
        if has_finished {
            let start = run.stderr.ceil_char_boundary(run.stderr.len().saturating_sub(KEPT_BYTES));
            run.stderr = run.stderr.split_off(start);
        }
        // A run that sleeps until it is stopped uses no CPU time, but takes long all the same.
        let clock = if verdict == Verdict::TimeLimit { Clock::Wall } else { clock };
        Ok(Self {
            seconds: run.usage.time(clock).as_secs_f64(),
            order,
            run,
            is_abridged,
            verdict,
            objection,
            is_withheld: false,
        })
    }

    /// What may be shown of a run on a secret test. Even an exit code could carry some of the input.
    pub fn withheld(&self) -> Self {
        let test = Test { secret_number: self.test().secret_number, ..Test::default() };
        let run = Run {
            ending: Ending::Finished,
            usage: Usage::default(),
            stdout: Vec::new(),
            stderr: String::new(),
            has_read_stdin: None,
            hindrance: None,
            repeats_killed_run: false,
            folder: String::new(),
            remote: None,
        };
        Self {
            order: Order::new(test, self.order.progress),
            run,
            is_abridged: false,
            verdict: self.verdict,
            objection: None,
            is_withheld: true,
            seconds: 0.0,
        }
    }

    /// The first token of the output that is not the answer's, if that is what is wrong.
    pub fn difference(&self) -> Option<&Difference> {
        if let Some(Objection::Differs(difference)) = &self.objection {
            Some(difference)
        } else {
            None
        }
    }

    pub fn test(&self) -> &Test {
        &self.order.test
    }

    /// What the program printed. Where that was the answer, the test's own stands in for it.
    pub fn printed(&self) -> Cow<'_, str> {
        if self.passed() && self.run.stdout.is_empty() {
            Cow::from(&*self.test().answer)
        } else {
            decode(&self.run.stdout)
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn timed_out(&self) -> bool {
        self.verdict == Verdict::TimeLimit
    }

    pub fn has_finished(&self) -> bool {
        self.run.ending == Ending::Finished
    }

    /// Whether it was stopped at a short limit, which says nothing about the full one.
    pub fn was_cut_short(&self) -> bool {
        self.timed_out() && self.order.short_limit.is_some()
    }

    /// Whether it failed in a way that takes long, so that few more runs like it can be afforded.
    pub fn is_costly(&self) -> bool {
        self.verdict.hits_a_limit() || !self.has_finished() && self.seconds >= SLOW_SECONDS
    }

    /// Whether another run on the same input did the same. What a run prints before it is stopped
    /// depends on buffers and timing, so it does not count.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer || self.printed() == other.printed())
    }

    /// The order for the same test again, alone and with the full time limit.
    pub fn repeat(&self) -> Order {
        let needs_idle_machine = self.timed_out() && !self.was_cut_short();
        Order { alone: true, needs_idle_machine, short_limit: None, ..self.order.clone() }
    }
}

/// An output without its middle, if it is far longer than its answer.
pub fn abridged(output: &str, answer: &str) -> Option<String> {
    if output.len() <= 2 * KEPT_BYTES.max(answer.len()) {
        return None;
    }
    let start = &output[..output.ceil_char_boundary(KEPT_BYTES)];
    let end = &output[output.floor_char_boundary(output.len() - KEPT_BYTES)..];
    Some(format!("{start}\n...\n{end}"))
}
