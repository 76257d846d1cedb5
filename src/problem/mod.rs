//! What a program is judged against: tests as text, and a `checker` of outputs. It knows no curve.
//!
//! A [`Folder`] makes a problem of the files that a teacher or a judge has written, and a [`Catalogue`] is
//! many folders.

mod catalogue;
mod caveat;
mod checker;
mod contents;
mod files;
mod flat;
mod folder;
mod kattis;
mod making;
mod objection;
mod program;
mod suite;
mod test;
mod tolerant;

pub use catalogue::{Catalogue, Offered};
pub use caveat::Caveat;
pub use checker::Checker;
pub use contents::{Expectation, MAX_TESTS, Solution};
pub use files::MAX_TEST_MIB;
pub use folder::{Answered, Folder, Prepared};
pub use making::{Refusal, Validation};
pub use objection::Objection;
pub use program::OwnProgram;
pub use suite::{LEAST_TESTS_FOR_A_FIX, Problem};
pub use test::Test;
