//! The one path from a program to its [`Assessment`]. It prints nothing, and makes no sentence.
//!
//! An [`Assessor`] has `runner` make the program's `builds`, and finds its problem by `recognition` and
//! by `clues`. Then `judge` orders runs, `runs` carries them out, and `sanitizing` looks for undefined
//! behavior.

mod assessment;
mod assessor;
mod builds;
mod clues;
mod recognition;
mod runs;
mod sanitizing;
mod settings;
mod submission;

pub use assessment::{Assessment, Outcome, Tested};
pub use assessor::Assessor;
pub use clues::commonest;
pub use runs::{Stop, message};
pub use settings::{Activity, Progress, Settings};
pub use submission::Submission;
