//! The one path from a program to its [`Assessment`]. It prints nothing, and makes no sentence.
//!
//! An [`Assessor`] first *prepares* a program: it has `runner` build it, and finds its problem by
//! `recognition` and by `clues`. It then *assesses* it: `judge` orders runs, `runs` carries them out,
//! and `sanitizing` looks for undefined behavior. A program that shows no problem of its own takes that
//! of its neighbours, which is why a caller with several programs prepares them all first.

mod assessment;
mod assessor;
mod builds;
mod clues;
mod recognition;
mod runs;
mod sanitizing;
mod settings;

pub use assessment::{Assessment, Outcome, Tested};
pub use assessor::{Assessor, Prepared, Submission, commonest_problem};
pub use runs::Stop;
pub use settings::{Activity, Settings};
