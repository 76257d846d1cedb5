//! One test of a problem.

use crate::text::Text;

/// An input, with the output of a right program.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// What the input is meant to reach, or the file that it is from.
    pub name: String,
    pub input: Text,
    pub answer: Text,
    /// How hard the input is to follow by hand. Of several failures, the simplest is shown.
    pub complexity: u64,
    /// If it is secret, its number from 1. That and its verdict are all that a student may learn of it.
    pub secret_number: Option<u64>,
    pub checker_arguments: Vec<String>,
}
