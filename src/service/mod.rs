//! The methods that take no batches.

mod inputs;
mod investigations;
mod program_queue;
mod program_requests;
mod programs;
mod trials;

pub use programs::{ProgramLimits, Programs};
