//! Tests in; a log of runs, a verdict and a score out. It knows no particular problem, and explains nothing.
//!
//! [`grade`] gives each test to an [`Executor`] as an [`Order`], has the problem's checker judge the run
//! that comes back, and adds the resulting [`Entry`] to a [`Log`]. The verdict and the score are pure
//! functions of that log.

mod entry;
mod executor;
mod grader;
mod log;
mod score;
#[cfg(test)]
pub mod tests;
mod verdict;

pub use entry::{Entry, abridged};
pub use executor::{Executor, Order, Progress, Setup, Stage};
pub use grader::{Grade, grade};
pub use score::{COSTLY_FAILURES, Score};
pub use verdict::Verdict;
