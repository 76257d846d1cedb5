//! Answers queries, jobs and outputs in batches. Nothing here opens a socket.
//!
//! - `stream` turns encoded batches into encoded responses. It has `work` cut each batch into
//!   *chunks*, which are answered side by side and sent in order.
//! - Each item first gets an attempt of a few milliseconds. One that needs more is *heavy*, and starts
//!   again on a thread of its own when the `scheduler` gives it a slot.
//! - `submissions` judges one output, and `folder` looks for a mistake that many have in common.

mod engine;
mod folder;
mod queue;
mod scheduler;
mod stream;
mod submissions;
#[cfg(test)]
mod tests;
mod work;

pub use engine::{Engine, EngineLimits};
pub use folder::{Explanation, FolderOutputs};
pub use scheduler::{cores, panicked};
pub use stream::{Observer, methods};
pub use submissions::{JudgeSubmissions, judge_stream, judgement};
