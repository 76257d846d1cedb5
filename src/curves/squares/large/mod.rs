//! Counts squares for any curves on the unbounded grid. `README.md` in this folder derives the method.
//!
//! The plane is quartered, level by level, into cells of side 2^level. At each level a curve is a
//! set of `pieces` of a `tiling`, and what a cell shows of it is one small `view`. Empty and full
//! cells need no more work, and cells with the same views have the same count, so each level's
//! `census` keeps one of each kind, with how many there are. The `descent` ends by drawing each
//! kind of `leaf`. A `lone` curve needs a descent only if it is the first of its generation.

mod census;
mod descent;
mod kinds;
mod leaf;
mod lone;
mod pieces;
#[cfg(test)]
mod proof;
mod steps;
#[cfg(test)]
mod tests;
mod tiling;
mod view;

use crate::curves::budget::{Budget, Exhausted};
use crate::curves::rule::Rule;
use crate::curves::squares::curve::Curve;

pub fn count(curves: &[Curve], rule: Rule, budget: &mut Budget) -> Result<u64, Exhausted> {
    let (lone, together) = lone::partition(curves, budget)?;
    let mut total = descent::count(&together, rule, budget)?;
    for alike in lone.chunk_by(|a, b| a.generation == b.generation) {
        total += alike.len() as u64 * descent::count(&alike[..1], rule, budget)?;
    }
    Ok(total)
}
