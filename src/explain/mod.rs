//! Verdicts, hints, and the investigation of a program.
//!
//! Nothing here runs anyone's code, reads a clock or makes a sentence. A caller carries out each
//! [`Order`] of an [`Investigation`], and gets [`Findings`].
//!
//! - `compare` finds where one output differs from the answers to a [`Task`].
//! - `run` is one execution of a program, `log` holds them all, and `verdict` judges the log.
//! - `hints` names the known mistakes that outputs show.
//! - `investigation` chooses which runs to make.

mod compare;
mod hints;
mod investigation;
mod log;
mod output;
mod picker;
mod run;
#[cfg(test)]
mod students;
mod task;
#[cfg(test)]
mod tests;
mod verdict;

pub use compare::{first_difference, first_difference_in_stream};
pub use hints::{HINT_STEPS, all_hints, hints};
#[cfg(test)]
pub use investigation::Clause;
pub use investigation::{
    COSTLY_FAILURES, Condition, DEFAULT_SHRINK_SECONDS, Failure, Findings, Investigation,
    MAX_PARALLEL, Plan, Shrinking, Step, own_cases,
};
pub use picker::answer_words;
pub use run::{Order, Run};
pub use task::{Task, Unjudged};
pub use verdict::Verdict;
