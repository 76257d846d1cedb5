//! Tests in; a log of runs, a verdict and a score out. It knows no particular problem, and explains nothing.
//!
//! [`grade`] gives each test to an [`Executor`] as an [`Order`], has the problem's checker judge the run
//! that comes back, and adds the resulting [`JudgedRun`] to a [`Log`]. The verdict and the score are pure
//! functions of that log.

mod executor;
mod grader;
mod judged;
mod log;
mod score;
#[cfg(test)]
pub mod tests;
mod verdict;

pub use executor::{Executor, Order, Progress, Setup, Stage};
pub use grader::{Grade, grade};
pub use judged::{JudgedRun, abridged};
pub use log::Excuse;
pub use score::{COSTLY_FAILURES, Score};
pub use verdict::Verdict;
