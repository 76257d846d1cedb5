//! Names the known mistakes that a program makes.
//!
//! A *theory* is a set of mistakes, switched on in the problem's naive solution. It predicts what the
//! program does with each input, and one wrong prediction rules it out. `evidence` holds the theories
//! that still stand, and `probes` finds inputs that would tell them apart. A *suspect*, which is one
//! mistake of a theory, is named only if it has itself predicted more than `chance` would have.
//!
//! A mistake that leads to undefined behavior can only *guess* at an output. One that predicts no output at all
//! has *signs*: things that runs must show, such as a pass just below a limit and a failure just above it.
//!
//! `patterns` finds what needs no theory. `inquiry` is the way in for a program that can be run, and
//! `handed_in` for outputs alone.

mod chance;
mod evidence;
mod handed_in;
mod inquiry;
mod output;
mod patterns;
mod probes;
mod suspect;
#[cfg(test)]
mod tests;
mod theory;

pub use handed_in::{HINT_STEPS, all_hints, extra_output, hints};
pub use inquiry::{Determinism, Inquiry};
pub use output::Output;
pub use patterns::{constant_output, has_other_text};
