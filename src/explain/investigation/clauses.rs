//! Finds the narrowest plain clauses that every failure meets.

use std::ops::Range;

use itertools::Itertools;

use super::findings::{Bound, Clause};
use crate::api::Ending;
use crate::curves::{Measure, Scale};
use crate::explain::run::Run;

/// More clauses than this are too hard to follow, and too easily fitted to chance.
const MOST_CLAUSES: usize = 2;
/// A clause is stated only if it is this unlikely, in bits, that the passes which it rules out
/// passed by chance.
const SIGNIFICANT: f64 = 10.0;
/// A clause must rule out this share of the passes that are left.
const LEAST_SHARE: f64 = 0.25;
/// With this many failures for each pass that is left, a further clause would only add detail.
const FAILURES_PER_PASS: usize = 6;
/// A plainer measure is preferred unless it leaves this many times the passes that the best one does.
const PLAINNESS: f64 = 1.125;

/// A clause, and the index of the measure that it is about.
pub type Measured = (usize, Clause);

/// The value of every measure for every record that has been run, and whether it failed.
pub struct Table {
    pub measures: Vec<Measure>,
    /// For each measure, its values for all the records in turn.
    values: Vec<Vec<i64>>,
    /// Records that passed, and records of which at least one failed.
    passed: Vec<Range<usize>>,
    failed: Vec<Range<usize>>,
}

impl Table {
    pub fn new(measures: Vec<Measure>) -> Self {
        Self {
            values: vec![Vec::new(); measures.len()],
            measures,
            passed: Vec::new(),
            failed: Vec::new(),
        }
    }

    pub fn add(&mut self, run: &Run) {
        let start = self.values[0].len();
        for (measure, values) in self.measures.iter().zip(&mut self.values) {
            values.extend(measure.values(run.input().records()));
        }
        for (rows, passed) in parts(run) {
            let list = if passed { &mut self.passed } else { &mut self.failed };
            list.push(start + rows.start..start + rows.end);
        }
    }

    /// The records among `rows` that meet all the clauses.
    fn meeting(&self, rows: &Range<usize>, clauses: &[Measured]) -> impl Iterator<Item = usize> {
        let meets =
            |row: usize, (measure, clause): &Measured| clause.allows(self.values[*measure][row]);
        rows.clone().filter(move |&row| clauses.iter().all(|clause| meets(row, clause)))
    }

    fn passes_meeting(&self, clauses: &[Measured]) -> usize {
        self.passed.iter().filter(|rows| self.meeting(rows, clauses).next().is_some()).count()
    }

    /// Each clause is the one that rules out the most of the passes that are left.
    pub fn clauses(&self) -> Vec<Measured> {
        let (mut chosen, failures) = (Vec::new(), self.failed.len());
        while chosen.len() < MOST_CLAUSES {
            let passes = self.passes_meeting(&chosen);
            if !chosen.is_empty() && FAILURES_PER_PASS * passes <= failures {
                break;
            }
            let candidates =
                (0..self.measures.len()).flat_map(|measure| self.candidates(&chosen, measure));
            let left_by =
                |clause| (clause, self.passes_meeting(&[&chosen[..], &[clause]].concat()));
            let candidates = candidates.map(left_by).collect_vec();
            let fewest = candidates.iter().map(|&(_, left)| left).min().unwrap_or(0);
            let plainest =
                candidates.iter().find(|(_, left)| *left as f64 <= PLAINNESS * fewest as f64);
            let Some(&(clause, left)) = plainest else {
                break;
            };
            // Had the passes that are ruled out been like the rest, they would have failed as often.
            let (ruled_out, pass_rate) =
                ((passes - left) as f64, (left + 1) as f64 / (failures + left + 1) as f64);
            if ruled_out < LEAST_SHARE * passes as f64
                || ruled_out * -pass_rate.log2() < SIGNIFICANT
            {
                break;
            }
            chosen.push(clause);
        }
        chosen
    }

    /// The tightest clauses on one measure that every failure meets, together with `chosen`.
    fn candidates(&self, chosen: &[Measured], measure: usize) -> Vec<Measured> {
        let values =
            |rows| self.meeting(rows, chosen).map(|row| self.values[measure][row]).collect_vec();
        let values = self.failed.iter().map(values).collect_vec();
        let Measure { property, scale, .. } = self.measures[measure];
        let clause = |bound, &value| (measure, Clause { property, bound, value });
        let least = values.iter().filter_map(|values| values.iter().max()).min();
        let most = values.iter().filter_map(|values| values.iter().min()).max();
        let upwards = least.map(|value| clause(Bound::AtLeast, value));
        let downwards = most.map(|value| clause(Bound::AtMost, value));
        let first = values.first().into_iter().flatten().unique();
        let common = first.filter(|value| values.iter().all(|values| values.contains(value)));
        let exact = common.map(|value| clause(Bound::Exactly, value));
        match scale {
            Scale::Ordered => exact.chain(upwards).chain(downwards).collect(),
            Scale::Upwards => upwards.into_iter().collect(),
            Scale::Downwards => downwards.into_iter().collect(),
            Scale::Labels => exact.collect(),
            Scale::Flag => exact.filter(|(_, clause)| clause.value == 1).collect(),
        }
    }
}

/// Splits a run's records as finely as its output allows, each part with whether it passed. Where
/// each record has an answer of its own, it is known which ones are wrong.
pub fn parts(run: &Run) -> Vec<(Range<usize>, bool)> {
    let (count, printed) = (run.input().records().len(), run.output.answers());
    let single = |(row, right)| (row..row + 1, printed.get(row) == Some(&right));
    let mut singles = run.output.expected.lines().enumerate().map(single).collect_vec();
    let first_wrong = singles.iter().position(|(_, passed)| !passed);
    let is_by_record = singles.len() == count && run.output.ending == Ending::Finished;
    if !is_by_record || printed.len() > count || first_wrong.is_none() && !run.passed() {
        return vec![(0..count, run.passed())];
    }
    if printed.len() < count {
        // After a missing answer, the others cannot be matched with their records.
        singles.truncate(first_wrong.map_or(count, |row| row + 1));
    }
    singles
}
