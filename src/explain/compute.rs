//! Keeps computations of some milliseconds off the async threads, which must go on answering small calls.

use std::num::NonZero;
use std::sync::LazyLock;

use tokio::sync::Semaphore;

/// Does `work` on another thread. However many programs are being explained, one thread per core computes.
/// Each piece of work is short, so that a server can cancel the rest, and go on answering small calls.
pub async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    static CORES: LazyLock<Semaphore> = LazyLock::new(|| {
        Semaphore::new(std::thread::available_parallelism().map_or(1, NonZero::get))
    });
    let core = CORES.acquire().await;
    let thread = tokio::task::spawn_blocking(move || {
        let _core = core;
        work()
    });
    match thread.await.map_err(|error| error.try_into_panic()) {
        Ok(result) => result,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and will drop this future.
        Err(Err(_)) => std::future::pending().await,
    }
}
