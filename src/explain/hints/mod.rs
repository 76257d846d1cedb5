//! Names the known mistakes that a program makes.
//!
//! A *theory* is a set of mistakes, switched on in the problem's naive solution. It predicts what the
//! program does with each input, and one wrong prediction rules it out. `evidence` holds the theories
//! that still stand, and `probes` finds inputs that would tell them apart. A *suspect*, which is one
//! mistake of a theory, is named only if it has itself predicted more than `chance` would have.
//!
//! `patterns` finds what needs no theory, and `handed_in` is the way in for outputs without runs.

mod chance;
mod evidence;
mod handed_in;
mod patterns;
mod probes;
mod suspect;
#[cfg(test)]
mod tests;
mod theory;

pub use evidence::{Evidence, cheapest_first};
pub use handed_in::{HINT_STEPS, all_hints, hints};
pub use patterns::{constant_output, find_picker, loosely_right};
pub use probes::{predicted_failures, probes};
