//! What a streaming method does with its items. The engine does the rest, alike for all methods.
//!
//! The engine makes one dynamic call to a [`Method`] per chunk of items. A method whose items can be
//! costly implements [`ItemMethod`], which gives each item a budget and makes it a `Method`.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bytes::{Buf, Bytes};
use prost::DecodeError;

use super::budget::{Budget, Exhausted};
use crate::api::{Rejection, RejectionReason, Rpc, wire};

/// No encoded rejection or count is longer than this.
pub const REJECTION_BYTES: usize = 200;
/// Answering pauses after about a millisecond of counting, so that other tasks can run.
const PAUSE_STEPS: u64 = 100_000;

/// The work and memory that one item may use.
#[derive(Clone, Copy, Debug)]
pub struct JobLimits {
    pub steps: u64,
    pub mib: u32,
    /// The command whose flags set these, as a refusal names it.
    pub program: &'static str,
}

impl JobLimits {
    /// About 10 to 20 s of one core, and within 1 GiB with the job's curves and the allocator's slack.
    pub const DEFAULT: Self = Self { steps: 700_000_000, mib: 768, program: "dragon-server" };
    /// A large count numbers its tables with 32 bits, which is enough for this much memory.
    pub const MAX_MIB: u32 = 30_000;

    /// The rejection of an item, called `name`, that needs more than these limits.
    pub fn refusal(self, name: &str, cause: Exhausted) -> Rejection {
        let limit = match cause {
            Exhausted::Memory => format!("{} MiB ({} --max-job-mib)", self.mib, self.program),
            _ => format!("{} steps ({} --max-job-steps)", self.steps, self.program),
        };
        let message = format_args!("{name} needs more than the limit of {limit}");
        Rejection::new(RejectionReason::LimitExceeded, message)
    }

    /// All that the limits allow, for an attempt that ends early if `stop` is set.
    pub fn allowance(self, stop: Option<&AtomicBool>) -> Allowance<'_> {
        let budget =
            Budget { steps: self.steps, bytes: (self.mib as usize) << 20, stop, observer: None };
        Allowance { budget, limits: self, is_last: true }
    }
}

/// What one attempt at an item may use.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub budget: Budget<'a>,
    limits: JobLimits,
    /// Whether this is the full budget, so that an item that needs more is rejected.
    pub is_last: bool,
}

impl Allowance<'_> {
    /// At most `steps` of this. An item that needs more is postponed.
    pub fn shortened(self, steps: u64) -> Self {
        Self { budget: self.budget.at_most(steps), is_last: false, ..self }
    }

    /// What becomes of an item that ran out of budget. A rejection calls it `name`.
    pub fn give_up(&self, name: &str, cause: Exhausted) -> NoAnswer {
        if self.is_last && cause != Exhausted::Stopped {
            self.limits.refusal(name, cause).into()
        } else {
            NoAnswer::Postponed
        }
    }
}

/// Why an attempt gave no answer.
pub enum NoAnswer {
    Rejected(Rejection),
    /// The item needs another attempt, with a larger budget.
    Postponed,
}

impl<E: Into<Rejection>> From<E> for NoAnswer {
    fn from(cause: E) -> Self {
        Self::Rejected(cause.into())
    }
}

/// What became of an item.
#[derive(Clone, Copy, strum::EnumCount, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Answered,
    Accepted,
    WrongAnswer,
    Rejected,
}

/// An encoded response that is being written.
pub struct Response {
    pub message: Vec<u8>,
    /// How many of its items had each [`Outcome`].
    pub outcomes: [u64; <Outcome as strum::EnumCount>::COUNT],
}

impl Response {
    pub fn results(&self) -> usize {
        self.outcomes.iter().sum::<u64>() as usize
    }
}

/// A streaming method, described by what it does with one item.
pub trait ItemMethod: Sync + 'static {
    const RPC: Rpc;
    /// Whether even usual items can take milliseconds. Many of those would keep the async threads from
    /// their sockets, so they are answered on other threads.
    const IS_COSTLY: bool = false;
    /// An item from when it is cut off its batch until it is answered.
    type Item: Send + Sync;
    /// Buffers that consecutive items reuse.
    type Scratch: Default;

    /// Reads the item `encoded`, a part of `batch`, and gives the most bytes its result can take.
    fn read(encoded: &[u8], batch: &Bytes) -> (Self::Item, usize);

    /// Appends the result of `item` to `response`.
    fn answer(
        item: &Self::Item,
        scratch: &mut Self::Scratch,
        allowance: &mut Allowance,
        response: &mut Vec<u8>,
    ) -> Result<Outcome, NoAnswer>;
}

/// A streaming method, whatever its items are.
pub trait Method: Sync {
    fn rpc(&self) -> Rpc;

    /// Takes items off the front of `batch` until they and their results fill `max_bytes`.
    ///
    /// A method whose items take no longer to answer than to hand over appends their results to
    /// `response` at once, and returns no chunk.
    fn answer_or_cut(
        &self,
        batch: &mut Bytes,
        max_bytes: usize,
        response: &mut Response,
    ) -> Result<Option<Chunk>, DecodeError>;
}

/// Consecutive items of one batch, which are answered together.
pub struct Chunk {
    pub items: Arc<dyn Items>,
    pub count: usize,
    /// The most that the encoded items and their results take together.
    pub bytes: usize,
    /// See [`ItemMethod::IS_COSTLY`].
    pub is_costly: bool,
}

/// The items of a [`Chunk`].
pub trait Items: Send + Sync {
    /// Answers items from the start of `range`, each with its own copy of `allowance`, and takes them
    /// off the range. It may pause before the end. If an item is postponed, this takes it off too,
    /// and returns its position.
    fn answer(
        &self,
        range: &mut Range<usize>,
        allowance: Allowance,
        response: &mut Response,
    ) -> Option<usize>;
}

impl<M: ItemMethod> Method for M {
    fn rpc(&self) -> Rpc {
        M::RPC
    }

    fn answer_or_cut(
        &self,
        batch: &mut Bytes,
        max_bytes: usize,
        _: &mut Response,
    ) -> Result<Option<Chunk>, DecodeError> {
        let mut entries = wire::items(batch);
        let mut items = Vec::new();
        let mut result_bytes = 0;
        while batch.len() - entries.rest.len() + result_bytes < max_bytes
            && let Some(entry) = entries.next()
        {
            let (item, bytes) = M::read(entry?, batch);
            items.push(item);
            result_bytes += bytes;
        }
        let item_bytes = batch.len() - entries.rest.len();
        batch.advance(item_bytes);
        Ok(Some(Chunk {
            count: items.len(),
            bytes: item_bytes + result_bytes,
            is_costly: M::IS_COSTLY,
            items: Arc::new(ItemsOf::<M>(items)),
        }))
    }
}

struct ItemsOf<M: ItemMethod>(Vec<M::Item>);

impl<M: ItemMethod> Items for ItemsOf<M> {
    fn answer(
        &self,
        range: &mut Range<usize>,
        allowance: Allowance,
        response: &mut Response,
    ) -> Option<usize> {
        let mut scratch = M::Scratch::default();
        let mut steps = 0;
        while steps < PAUSE_STEPS
            && let Some(position) = range.next()
        {
            let item = &self.0[position];
            let mut own = allowance;
            let outcome = match M::answer(item, &mut scratch, &mut own, &mut response.message) {
                Ok(outcome) => outcome,
                Err(NoAnswer::Postponed) => return Some(position),
                Err(NoAnswer::Rejected(rejection)) => {
                    wire::put_rejection(&mut response.message, rejection);
                    Outcome::Rejected
                }
            };
            response.outcomes[outcome as usize] += 1;
            steps += allowance.budget.steps - own.budget.steps;
        }
        None
    }
}
