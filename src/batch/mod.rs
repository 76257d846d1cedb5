//! Turns a stream of encoded batches into a stream of encoded responses. Nothing here opens a socket.
//!
//! A batch is cut into *chunks*, which are answered side by side and sent in order. Each item first
//! gets a short attempt on the async threads. One that needs more is *heavy*: it waits for one of a
//! few *slots*, and starts again on a thread of its own with the full budget. While it waits,
//! it may get a second short attempt in the spare memory of a busy slot (see `turns`).

mod courtesy;
mod engine;
mod heavy;
mod stream;
mod submissions;
#[cfg(test)]
mod tests;
mod turns;
mod work;

pub use courtesy::cores;
pub use engine::{Engine, EngineLimits, methods};
pub use heavy::panicked;
pub use stream::Observer;
pub use submissions::{JudgeSubmissions, judgement};
