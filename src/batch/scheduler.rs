//! Shares the cores between all callers: how much each attempt at an item may use, and when it runs.
//!
//! Work that leaves the async threads waits in a [`Queue`] for a slot, and then has a thread of its
//! own. Light work and heavy items have separate slots, so that neither waits for the other.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tonic::Status;

use super::queue::{Owners, Queue, Slot, Ticket};
use crate::curves::method::{Allowance, JobLimits};

/// An item's first attempt may keep an async thread from other streams for about 3 ms.
const FIRST_STEPS: u64 = 400_000;
/// An attempt in a short slot takes up to about a third of a second.
const SHORT_STEPS: u64 = 30_000_000;
/// An attempt in a short slot may use this fraction of a job's memory.
const SHORT_MEMORY_DIVISOR: usize = 12;
/// How many times threads yield after a small request, in case another follows.
const YIELDS: u32 = 64;

pub struct Scheduler {
    limits: JobLimits,
    light: Arc<Mutex<Queue>>,
    heavy: Arc<Mutex<Queue>>,
    yields_left: AtomicU32,
}

impl Scheduler {
    pub fn new(limits: JobLimits, heavy_slots: u32) -> Self {
        Self {
            limits,
            light: Arc::new(Mutex::new(Queue::new(cores(), 0))),
            heavy: Arc::new(Mutex::new(Queue::new(heavy_slots, heavy_slots))),
            yields_left: AtomicU32::new(0),
        }
    }

    /// What the first attempt at an item may use. An item that needs more is heavy.
    pub fn first_allowance(&self) -> Allowance<'static> {
        self.limits.allowance(None).shortened(FIRST_STEPS)
    }

    /// Runs work that is known to be short.
    pub async fn run_light<T: Send + 'static>(
        &self,
        owners: Owners,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Status> {
        let (entry, turn) = Entry::new(&self.light, owners);
        turn.await.map_err(panicked)?;
        let thread = spawn_blocking(move || {
            let _entry = entry;
            work()
        });
        thread.await.map_err(panicked)
    }

    /// Makes attempts at a heavy item until one gives a result, which one in a full slot must.
    /// Dropping the future stops the attempt.
    pub async fn run_heavy<T: Send + 'static>(
        &self,
        owners: Owners,
        attempt: impl Fn(Allowance) -> Option<T> + Send + Sync + 'static,
    ) -> Result<T, Status> {
        let (entry, mut turn) = Entry::new(&self.heavy, owners);
        let _stop_on_drop = StopOnDrop(Arc::clone(&entry));
        let attempt = Arc::new(attempt);
        let limits = self.limits;
        loop {
            let slot = turn.await.map_err(panicked)?;
            let running = Arc::clone(&entry);
            let attempt = Arc::clone(&attempt);
            let thread = spawn_blocking(move || attempt(allowance(limits, slot, &running.stop)));
            match thread.await.map_err(panicked)? {
                Some(result) => return Ok(result),
                None if slot == Slot::Short => turn = lock(&entry.queue).postpone(entry.ticket),
                None => return Err(panicked(())),
            }
        }
    }

    pub fn note_small_request(&self) {
        self.yields_left.store(YIELDS, Relaxed);
    }

    /// Gives up the core between two pieces of a large request, if a small one came lately.
    ///
    /// When every core is busy, the system lets a thread run for milliseconds at a time, which a small
    /// request would have to wait out. Always yielding would cost about 40% of the throughput on a
    /// machine that has other work.
    pub fn yield_to_small_requests(&self) {
        if self.yields_left.try_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
            std::thread::yield_now();
        }
    }
}

fn allowance(limits: JobLimits, slot: Slot, stop: &AtomicBool) -> Allowance<'_> {
    let mut allowance = limits.allowance(Some(stop));
    if slot == Slot::Short {
        allowance = allowance.shortened(SHORT_STEPS);
        allowance.budget.bytes /= SHORT_MEMORY_DIVISOR;
    }
    allowance
}

/// An item's entry in a queue. The item's thread shares it, so the slot is kept until that has ended.
struct Entry {
    queue: Arc<Mutex<Queue>>,
    ticket: Ticket,
    stop: AtomicBool,
}

impl Entry {
    fn new(queue: &Arc<Mutex<Queue>>, owners: Owners) -> (Arc<Self>, oneshot::Receiver<Slot>) {
        let (ticket, turn) = lock(queue).add(owners);
        (Arc::new(Self { queue: Arc::clone(queue), ticket, stop: AtomicBool::new(false) }), turn)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        lock(&self.queue).remove(self.ticket);
    }
}

/// A thread cannot be aborted as a task can, so it is asked to stop.
struct StopOnDrop(Arc<Entry>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads can run at once.
pub fn cores() -> u32 {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    *CORES as u32
}

/// The status for a panic, whose own message has gone to stderr.
pub fn panicked<E>(_: E) -> Status {
    Status::internal("a bug in dragon-judge stopped it from answering")
}
