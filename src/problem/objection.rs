//! Why a checker does not take an output.

use crate::api::Difference;

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    Differs(Difference),
    /// The white space is not the answer's, before the token that has this number or after the last.
    Spacing {
        token: usize,
    },
    /// What the problem's own checker has said, which may be nothing.
    Said(String),
}
