//! A failed grade in, findings out: a small failing input, mistakes of form, and hints.
//!
//! Nothing here can change a verdict. Start reading at `procedure`, which has the steps in order: `form`,
//! `example` with `shrink`, `hints`, and where no hint fits, `nearest` and `symptoms`. Each step reads the
//! runs that were graded, and orders more through `experiments`.
//!
//! `task` and `compare` serve outputs that were handed in without their program.

mod compare;
mod compute;
mod example;
mod experiments;
mod findings;
mod form;
mod hints;
mod mends;
mod nearest;
mod picker;
mod procedure;
mod shrink;
mod subject;
mod symptoms;
mod task;
#[cfg(test)]
mod tests;

pub use compare::{first_difference, first_difference_in_stream};
pub use compute::compute;
pub use findings::{Condition, Failure, Findings, Shrinking};
pub use hints::{HINT_STEPS, all_hints, hints};
pub use mends::has_chosen_exit_code;
pub use picker::answer_words;
pub use procedure::{explain, shrink_only};
pub use subject::Subject;
pub use task::{Task, Unjudged};
