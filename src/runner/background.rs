//! A supervisor's threads. Each run needs three, and they are kept for the next, since starting one takes
//! a tenth of the time of a small run.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

type Job = Box<dyn FnOnce() + Send>;

/// The threads that have no job.
fn idle() -> MutexGuard<'static, Vec<Sender<Job>>> {
    static IDLE: Mutex<Vec<Sender<Job>>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start_thread() -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel::<Job>();
    thread::Builder::new().spawn(|| jobs.into_iter().for_each(|job| job()))?;
    Ok(sender)
}

/// Does `work` on another thread, and returns where its result will come.
pub fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    let thread = idle().pop().map_or_else(start_thread, Ok)?;
    let _ = thread.clone().send(Box::new(move || {
        let result = work();
        idle().push(thread);
        let _ = sender.send(result);
    }));
    Ok(receiver)
}
