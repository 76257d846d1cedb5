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
pub use builds::Unbuilt;
pub use clues::{commonest, problem as problem_by_clues};
pub use runs::{Peaks, Stop, Trial, message};
pub use settings::{Activity, Progress, Settings, Watcher};
pub use submission::Submission;
