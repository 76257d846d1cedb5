//! One execution of a program: what was ordered, and what came of it.

use std::sync::Arc;

use super::compare::first_difference;
use super::output::{KEPT_BYTES, Output};
use super::picker::Picker;
use super::task::Task;
use crate::api::{self, Difference, Ending, Stage};
use crate::curves::{Budget, Input};
use crate::text::decode;

/// A crash, or a flood of output, that takes this long costs about as much as a time limit.
const SLOW_SECONDS: f64 = 1.0;
/// The most that is kept of a caller's own words for how a run ended.
const DETAIL_CHARS: usize = 200;

/// What is done to a run to make up for a program's mistakes of form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mends {
    /// The input is also put in the file that the program opens, and what it writes to a file in
    /// place of stdout counts as printed.
    pub uses_files: bool,
    /// If this is not 0, stdin has this number, and then the input as many times.
    pub test_count: usize,
    pub picker: Option<Picker>,
    pub ignores_exit_code: bool,
}

/// An input that the program is to be run on, and how.
#[derive(Clone, Debug)]
pub struct Order {
    pub id: i64,
    pub input: Input,
    /// Which of the planned tests this is, if it is one.
    pub test: Option<u64>,
    /// No other run of the program is made meanwhile.
    pub alone: bool,
    /// The run may be stopped after this many seconds, which is before its time limit.
    pub short_limit: Option<f64>,
    pub stage: Stage,
    /// How many runs the stage has, or 0 if that is not known.
    pub stage_size: u64,
    /// An earlier run has failed in a way that nothing can excuse.
    pub has_failed: bool,
    pub mends: Mends,
}

impl Order {
    pub fn stdin(&self) -> String {
        match self.mends.test_count {
            0 => self.input.to_string(),
            count => format!("{count}\n{}", self.input.to_string().repeat(count)),
        }
    }
}

pub struct Run {
    pub order: Order,
    /// The run as the caller sent it, with long texts shortened. A run that passed keeps no text.
    pub message: api::Run,
    /// What it printed and how it ended, after the order's mends.
    pub output: Arc<Output>,
    /// Set for a wrong answer.
    pub difference: Option<Difference>,
}

impl Run {
    pub fn new(order: Order, sent: &api::Run) -> Self {
        let (input, mends) = (&order.input, order.mends);
        let is_forgiven = mends.ignores_exit_code && sent.exit_code.is_some();
        let ending = match sent.ending() {
            Ending::Crashed if is_forgiven => Ending::Finished,
            ending => ending,
        };
        let (expected, mut printed) = (input.answers(), decode(&sent.output));
        if let Some(picker) = mends.picker {
            printed = picker.pick(&printed, &expected).into();
        }
        let output =
            Output::new(input.items().map(Vec::from).collect(), expected, ending, &printed);
        let difference = (ending == Ending::Finished && !output.passed).then(|| {
            let task = Task { input: &input.to_string(), options: input.variant().into() };
            first_difference(task, &printed, &mut { Budget::UNLIMITED })
                .expect("the input is official")
        });
        let kept = |bytes: &[u8]| {
            if output.passed { Vec::new() } else { bytes.to_vec() }
        };
        let is_changed = output.is_abridged || mends.picker.is_some();
        let message = api::Run {
            output: kept(if is_changed { output.printed().as_bytes() } else { &sent.output }),
            error_output: kept(
                &sent.error_output[sent.error_output.len().saturating_sub(KEPT_BYTES)..],
            ),
            detail: sent.detail.chars().take(DETAIL_CHARS).collect(),
            ..*sent
        };
        Self { order, message, output: Arc::new(output), difference: difference.flatten() }
    }

    pub fn input(&self) -> &Input {
        &self.order.input
    }

    pub fn passed(&self) -> bool {
        self.output.passed
    }

    /// How the run ended, if it failed. One that finished has then printed a wrong answer.
    pub fn failure(&self) -> Option<Ending> {
        (!self.passed()).then_some(self.output.ending)
    }

    pub fn timed_out(&self) -> bool {
        self.output.ending == Ending::TimeLimit
    }

    /// Whether it failed in a way that takes long, so that few more runs like it can be afforded.
    pub fn is_costly(&self) -> bool {
        let is_slow_stop =
            self.output.ending != Ending::Finished && self.message.seconds >= SLOW_SECONDS;
        self.output.hit_a_limit() || is_slow_stop
    }

    /// Whether it was stopped for a reason that is not held against the program: at a short limit,
    /// or for printing too much of the other text that a picker would pass over.
    pub fn was_cut_short(&self) -> bool {
        self.timed_out() && self.order.short_limit.is_some()
            || self.output.ending == Ending::OutputLimit && self.order.mends.picker.is_some()
    }

    /// Whether another run on the same input did the same. What a run prints before it is stopped
    /// depends on buffers and timing, so it does not count.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_stopped = self.output.ending != Ending::Finished;
        self.failure() == other.failure()
            && (is_stopped || self.output.printed() == other.output.printed())
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let texts = self.output.expected.len()
            + 2 * self.message.output.len()
            + self.message.error_output.len();
        1024 + 160 * self.input().records().len() + texts
    }
}
