//! What each problem gives towards a package for another judge.

use crate::text::Numbers;

/// The parts of a package that do not depend on its format. The programs are C++, which every judge
/// can build.
pub struct Materials {
    /// Where the problem first appeared.
    pub source: &'static str,
    /// Kattis tells problems apart by this, so each rule has its own.
    pub uuid: &'static str,
    /// The inputs that the statement shows. None is in the complete set.
    pub samples: Vec<Vec<Numbers>>,
    /// Checks an input with `strict.h`.
    pub validator: &'static str,
    pub solution: String,
    pub slips: Vec<Slip>,
}

/// One edit that turns the solution into a wrong one.
pub struct Slip {
    /// The wrong solution's file name, without its suffix.
    pub name: &'static str,
    /// The text to replace, which the solution has once.
    pub right: &'static str,
    pub wrong: &'static str,
}
