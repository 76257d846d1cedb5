//! What must be known about a problem, to shrink and explain a program's fault.

use super::mistake::{Mistake, Solution};
use super::rule::Rule;
use crate::text::{Numbers, Records};

/// One number of a record, as shrinking varies it.
pub struct Column {
    pub index: usize,
    /// Its least and greatest official values.
    pub limits: [i64; 2],
    /// The value that shrinking moves it towards.
    pub simplest: i64,
}

/// The records that these methods are given are official. Those that they return need not be:
/// the caller leaves out the ones that break a limit.
pub trait Diagnosis: Sync {
    /// The naive solution with no mistake switched on.
    fn solution(&self, rule: Rule) -> Box<dyn Solution>;

    /// Every form of every known mistake. To add a hint, add an entry here.
    fn mistakes(&self) -> &'static [Mistake];

    /// The columns, in the order in which it matters that they are simple.
    fn columns(&self) -> &'static [Column];

    /// How hard an input is to follow by hand. The failure with the lowest value is shrunk.
    fn complexity(&self, records: &[Numbers]) -> u64;

    /// Simpler records that may fail as `record` does, and that moving one number would not
    /// reach. The boldest come first.
    fn shortcuts(&self, record: Numbers) -> Records;

    /// The same input, moved to where no edge can matter.
    fn centred(&self, _records: &[Numbers]) -> Option<Records> {
        None
    }
}
