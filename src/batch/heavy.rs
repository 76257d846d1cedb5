//! Runs heavy items on threads of their own, each when [`Turns`] gives it a place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use tokio::sync::{Semaphore, watch};
use tonic::Status;

use super::turns::{Owners, Place, Turns};
use crate::curves::method::{Allowance, JobLimits};

/// A short attempt takes up to about a third of a second.
const SHORT_STEPS: u64 = 30_000_000;
/// A short attempt may use this fraction of a job's memory.
const SHORT_MEMORY_DIVISOR: usize = 12;

/// The slots for heavy items, as one stream sees them.
#[derive(Clone)]
pub struct HeavySlots {
    pub limits: JobLimits,
    count: usize,
    turns: watch::Sender<Turns>,
    owners: Owners,
    /// A stream queues only as many items as could run at once, which keeps the queue short.
    share: Arc<Semaphore>,
}

impl HeavySlots {
    pub fn new(count: u32, limits: JobLimits) -> Self {
        let count = count as usize;
        let (turns, share) =
            (watch::Sender::new(Turns::new(count)), Arc::new(Semaphore::new(count)));
        Self { limits, count, turns, owners: [0; 3], share }
    }

    pub fn for_client(&self, client: u64, connection: u64) -> Self {
        Self { owners: [client, connection, 0], ..self.clone() }
    }

    pub fn client(&self) -> u64 {
        self.owners[0]
    }

    pub fn for_one_stream(&self) -> Self {
        static STREAMS: AtomicU64 = AtomicU64::new(0);
        let [client, connection, _] = self.owners;
        Self {
            owners: [client, connection, STREAMS.fetch_add(1, Ordering::Relaxed)],
            share: Arc::new(Semaphore::new(self.count)),
            ..self.clone()
        }
    }

    /// Makes attempts until one gives a result, which one with the full allowance must. Dropping the
    /// future stops the attempt.
    pub async fn run<T: Send + 'static>(
        &self,
        attempt: impl Fn(Allowance) -> Option<T> + Send + Sync + 'static,
    ) -> Result<T, Status> {
        let _share = self.share.acquire().await;
        let (ticket, attempt) = (StopOnDrop(Arc::new(Ticket::new(self))), Arc::new(attempt));
        loop {
            let place = ticket.0.wait().await;
            let (own, attempt) = (Arc::clone(&ticket.0), Arc::clone(&attempt));
            let thread = tokio::task::spawn_blocking(move || attempt(own.allowance(place)));
            match thread.await.map_err(panicked)? {
                Some(result) => return Ok(result),
                None if place == Place::Short => ticket.0.update(Turns::postpone),
                None => return Err(panicked(())),
            }
        }
    }
}

/// An item's entry in [`Turns`]. Its thread shares it, so the slot is kept until that has ended.
struct Ticket {
    turns: watch::Sender<Turns>,
    number: u64,
    limits: JobLimits,
    stop: AtomicBool,
}

impl Ticket {
    fn new(slots: &HeavySlots) -> Self {
        let (turns, mut number) = (slots.turns.clone(), 0);
        turns.send_modify(|turns| number = turns.add(slots.owners));
        Self { turns, number, limits: slots.limits, stop: AtomicBool::new(false) }
    }

    fn update(&self, change: fn(&mut Turns, u64)) {
        self.turns.send_modify(|turns| change(turns, self.number));
    }

    /// Waits until the item has a slot, and returns which kind.
    async fn wait(&self) -> Place {
        let mut turns = self.turns.subscribe();
        let moved = turns.wait_for(|turns| turns.place(self.number) != Place::Waiting).await;
        moved.expect("the ticket holds a sender").place(self.number)
    }

    fn allowance(&self, place: Place) -> Allowance<'_> {
        let mut allowance = self.limits.allowance(Some(&self.stop));
        if place == Place::Short {
            allowance = allowance.shortened(SHORT_STEPS);
            allowance.budget.bytes /= SHORT_MEMORY_DIVISOR;
        }
        allowance
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.update(Turns::remove);
    }
}

/// A thread cannot be aborted as a task can, so it is asked to stop.
struct StopOnDrop(Arc<Ticket>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Ordering::Relaxed);
    }
}

/// The status for a panic, whose own message has gone to stderr.
pub fn panicked<E>(_: E) -> Status {
    Status::internal("a bug in dragon-judge stopped it from answering")
}
