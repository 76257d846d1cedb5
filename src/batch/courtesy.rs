//! Keeps a small request from waiting out the time slice of a thread that is busy with large ones.
//!
//! When every core is busy, the system lets a thread run for milliseconds at a time. So after a small
//! request, threads give up their core between chunks. They do not do so otherwise, since on a machine
//! that has other work it costs about 40% of the throughput.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// For how many chunks after a small request threads give way, in case another follows.
const CHUNKS: u32 = 64;

/// All the engines of a process share its cores, and so this count.
static CHUNKS_LEFT: AtomicU32 = AtomicU32::new(0);

pub fn note_small_request() {
    CHUNKS_LEFT.store(CHUNKS, Relaxed);
}

/// Is called between chunks.
pub fn give_way() {
    if CHUNKS_LEFT.try_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
        std::thread::yield_now();
    }
}

/// How many threads can run at once.
pub fn cores() -> u32 {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    *CORES as u32
}
