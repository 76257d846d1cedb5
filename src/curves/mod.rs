//! The two problems, each in a folder of its own, and the [`BuiltIn`] trait through which the rest
//! of the crate uses them. Nothing here does I/O.
//!
//! Numbers are checked once, on their way into a type such as `Curve`. After that only a spent
//! [`Budget`] can stop an answer.

mod budget;
mod cases;
mod definition;
mod diagnosis;
mod draw;
mod hint;
mod input;
mod limits;
mod materials;
pub mod method;
mod mistake;
#[cfg(test)]
pub mod naive;
mod package;
mod picture;
mod private;
mod related;
mod rng;
mod rule;
mod squares;
mod substrings;
#[cfg(test)]
mod tests;
mod variant;

pub use budget::{Budget, Exhausted};
pub use cases::{Case, DEFAULT_SEED, TestSet};
pub use definition::{Answer, BuiltIn};
pub use diagnosis::{Column, Diagnosis};
pub use draw::DrawError;
pub use hint::Hint;
pub use input::{File, Input, MAX_VALIDATED_BYTES};
pub use limits::check;
pub use mistake::{Behaviour, Mistake, Prediction, Sighting, Solution};
pub use package::{Format, Statement};
pub use picture::{Caption, Medium};
pub use rng::{Rng, Stream};
pub use rule::Rule;
pub use squares::method::{cost_of_squares, count_squares};
pub use squares::picture::growth;
pub use substrings::method::substring;
pub use variant::{ALL, NAMES, Options, USUAL_PROBLEM, Variant};
