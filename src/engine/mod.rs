//! Turns a stream of encoded batches into a stream of encoded responses. Nothing here opens a socket.
//!
//! A batch is cut into *chunks*, which are answered side by side and sent in order. Each item first
//! gets a short attempt on the async threads. One that needs more is *heavy*: it waits for one of a
//! few *slots*, and starts again on a thread of its own with the full budget. While it waits,
//! it may get a second short attempt in the spare memory of a busy slot (see `turns`).
//!
//! `inputs`, `investigations`, `programs` and `trials` answer the methods that take no batches.

mod courtesy;
mod heavy;
mod inputs;
mod investigations;
mod program_queue;
mod program_requests;
mod programs;
mod service;
mod stream;
mod submissions;
#[cfg(test)]
mod tests;
mod trials;
mod turns;
mod work;

pub use courtesy::cores;
pub use heavy::panicked;
pub use programs::{ProgramLimits, Programs};
pub use service::{Engine, EngineLimits, methods};
pub use stream::Observer;
