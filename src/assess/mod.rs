//! The one path from a program to its [`Assessment`]. It prints nothing, and makes no sentence.
//!
//! An [`Assessor`] makes the program's `builds`, and has `identify` find its problem. Then it has the program
//! graded and explained, with `local` to make the runs, and `sanitizing` looks for undefined behavior.
//! A program that fails may be right for one of the problem's other `forms`, be `python_2`, or be `foreign` to both problems.
//! Once the verdict is known, `fixing` searches for a fix.
//!
//! For a problem that is a folder, `secrets` takes out what a student must not see, and `soundness` checks the folder itself.

mod assessment;
mod assessor;
mod builds;
mod clues;
mod fixing;
mod foreign;
mod forms;
mod identify;
mod local;
mod python_2;
mod sanitizing;
mod secrets;
mod soundness;
mod submission;

pub use assessment::{Assessment, Outcome, Stop};
pub use assessor::{Assessor, Trial};
pub use builds::Unbuilt;
pub use clues::{commonest, problem as problem_by_clues};
pub use local::Watcher;
pub use soundness::{Checked, Soundness};
pub use submission::Submission;
