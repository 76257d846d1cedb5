//! What an investigation needs to know about a problem, to shrink and explain a program's fault.

use super::measure::Measure;
use super::mistake::{Mistake, Solution};
use super::rng::Rng;
use super::rule::Rule;
use crate::text::{Numbers, Records};

/// One number of a record, as shrinking and the search for conditions vary it.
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

    /// An input with the same answers, whose records relate to each other as those of `records` do.
    fn turned(&self, records: &[Numbers]) -> Records {
        records.to_vec()
    }

    /// The properties of an input that a fault may depend on, plainest first. Some are chosen for
    /// the smallest failing input, `example`.
    fn measures(&self, example: &[Numbers], rule: Rule) -> Vec<Measure>;

    /// Groups of inputs so plain that most faults cannot show in them, which leaves the rest in
    /// clear view. The first quarter of a group is a fair sample of it.
    fn plain_inputs(&self, rng: &mut Rng) -> Vec<Vec<Records>>;
}
