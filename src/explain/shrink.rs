//! Makes a failing input simpler, within the official limits, for as long as it fails the same way.
//!
//! Runs can be slow, so each step tries its boldest change first, and as many at once as are run
//! side by side. The result is a local minimum: no record can be dropped, and no number moved by 1 towards
//! its simplest value.

use std::ops::Range;
use std::sync::Arc;

use super::experiments::{Experiments, Step};
use super::findings::Shrinking;
use crate::curves::{Column, Diagnosis, Input, Variant};
use crate::grade::JudgedRun;
use crate::text::{Numbers, Records};

/// A number within this of its simplest value is tried at every value between.
const FEW: i64 = 4;
/// A range of more than this is one of positions, where the order of magnitude matters most.
const WIDE: i64 = 100;

/// Ever simpler failing runs, starting with `first`, and how the search ended.
pub async fn shrink(
    experiments: &mut Experiments<'_>,
    variant: Variant,
    first: Arc<JudgedRun>,
    step: Step,
) -> (Vec<Arc<JudgedRun>>, Shrinking) {
    let best = variant.input_of(first.test()).records().to_vec();
    let diagnosis = variant.problem.diagnosis();
    let ending = Shrinking::Finished;
    let mut search =
        Search { experiments, variant, step, diagnosis, path: vec![first], best, ending };
    // Rounds go on until one finds nothing simpler.
    let mut found = 0;
    while found < search.path.len() {
        found = search.path.len();
        search.round().await;
    }
    (search.path, search.ending)
}

struct Search<'a, 'subject> {
    experiments: &'a mut Experiments<'subject>,
    variant: Variant,
    step: Step,
    diagnosis: &'static dyn Diagnosis,
    path: Vec<Arc<JudgedRun>>,
    /// The records of the last run on the path.
    best: Records,
    /// `Finished` until an input could not be run.
    ending: Shrinking,
}

impl Search<'_, '_> {
    async fn round(&mut self) {
        self.centre().await;
        self.replace_groups(None).await;
        // A fault that needs many records seldom needs their values.
        let mut simplest = Numbers::default();
        self.diagnosis.columns().iter().for_each(|column| simplest[column.index] = column.simplest);
        self.replace_groups(Some(simplest)).await;

        for row in 0..self.best.len() {
            loop {
                let shortcuts = self.diagnosis.shortcuts(self.best[row]).into_iter();
                let candidates =
                    shortcuts.map(|record| spliced(&self.best, row..row + 1, Some(record)));
                if self.take_first(candidates.collect()).await.is_none() {
                    break;
                }
            }
        }
        self.centre().await;
        for column in self.diagnosis.columns() {
            // Records that fail together can often only move together.
            self.approach(0..self.best.len(), column).await;
            for row in 0..self.best.len() {
                self.approach(row..row + 1, column).await;
            }
        }
    }

    async fn centre(&mut self) {
        let centred = self.diagnosis.centred(&self.best);
        self.take_first(Vec::from_iter(centred)).await;
    }

    /// Drops halves of the records, then quarters, and so on down to single ones. With a
    /// `replacement`, each record becomes that instead.
    async fn replace_groups(&mut self, replacement: Option<Numbers>) {
        let mut size = 2 * self.best.len();
        while size > 1 {
            size = size.div_ceil(2);
            let mut from = 0;
            loop {
                let best = &self.best;
                let group =
                    |start: usize| spliced(best, start..best.len().min(start + size), replacement);
                let candidates = (from..best.len()).step_by(size).map(group).collect();
                let Some(taken) = self.take_first(candidates).await else {
                    break;
                };
                from += taken * size;
            }
        }
    }

    /// Moves the numbers of `column` in `rows` by one amount, as far towards the simplest value
    /// as the input still fails. This is a binary search, or a wider one where runs go side by side.
    async fn approach(&mut self, rows: Range<usize>, column: &Column) {
        let offsets =
            self.best[rows.clone()].iter().map(|record| record[column.index] - column.simplest);
        let offset = offsets.min_by_key(|offset| offset.abs()).unwrap_or(0);
        let start = self.best.clone();
        let at_distance = |distance: i64| {
            let mut records = start.clone();
            let shift = distance * offset.signum() - offset;
            records[rows.clone()].iter_mut().for_each(|record| record[column.index] += shift);
            records
        };
        // The input fails at the distance `failing`, and is taken to pass at `passing` and below.
        // While no distance is known to pass, `passing` is -1.
        let mut passing = -1;
        let mut failing = offset.abs();
        while failing - passing > 1 && self.ending == Shrinking::Finished {
            let distances: Vec<_> = match passing {
                _ if failing - passing <= FEW => (passing + 1..failing).collect(),
                // Most numbers either do not matter at all, or are as simple as they can be.
                -1 => vec![0, failing - 1],
                _ => between(passing, failing, self.experiments.setup().parallel),
            };
            let candidates = distances.iter().map(|&distance| at_distance(distance)).collect();
            let taken = self.take_first(candidates).await;
            let passed = &distances[..taken.unwrap_or(distances.len())];
            // In a wide range, a pass at `failing - 1` does not show that smaller distances pass.
            let is_range_untried = taken.is_none() && passing == -1 && failing > WIDE;
            passing = if is_range_untried { 0 } else { passed.last().copied().unwrap_or(passing) };
            failing = taken.map_or(failing, |index| distances[index]);
        }
    }

    /// Goes on from the first of `candidates` that is valid, simpler, and fails in the same way.
    /// Returns its index.
    async fn take_first(&mut self, candidates: Vec<Records>) -> Option<usize> {
        let variant = self.variant;
        let size = self.size(&self.best);
        let simpler =
            candidates.into_iter().enumerate().filter(|(_, records)| self.size(records) < size);
        let inputs: Vec<_> = simpler
            .filter_map(|(index, records)| Some((index, Input::new(variant, records)?)))
            .collect();
        for (position, (index, input)) in inputs.iter().enumerate() {
            let is_new = |input: &&Input| self.experiments.known(input, &self.step).is_none();
            if is_new(&input) {
                let new = inputs[position..].iter().map(|(_, input)| input).filter(is_new);
                let batch: Vec<_> = new.take(self.experiments.setup().parallel).cloned().collect();
                self.experiments.run(&batch, &mut self.step).await;
            }
            let Some(run) = self.experiments.known(input, &self.step) else {
                let has_time = self.step.seconds_left > 0.0;
                self.ending = if has_time { Shrinking::Stopped } else { Shrinking::OutOfTime };
                return None;
            };
            if run.verdict == self.path[0].verdict {
                self.path.push(run);
                self.best = input.records().to_vec();
                return Some(*index);
            }
        }
        None
    }

    /// What each step has to lower, so that the search ends: the number of records, and then each
    /// column's distance from its simplest value.
    fn size(&self, records: &[Numbers]) -> Vec<i64> {
        let distance = |column: &Column| {
            records.iter().map(|r| (r[column.index] - column.simplest).abs()).sum()
        };
        let distances = self.diagnosis.columns().iter().map(distance);
        [records.len() as i64].into_iter().chain(distances).collect()
    }
}

/// `records` with those in `rows` dropped, or each replaced by `replacement`.
fn spliced(records: &[Numbers], rows: Range<usize>, replacement: Option<Numbers>) -> Records {
    let mut records = records.to_vec();
    records.splice(rows.clone(), rows.filter_map(|_| replacement));
    records
}

/// Up to `count` numbers strictly between `low` and `high`, in order. Over a wide range they are
/// spread by ratio, because the order of magnitude is what has to be found first.
fn between(low: i64, high: i64, count: usize) -> Vec<i64> {
    let ratio = (high + 1) as f64 / (low + 1) as f64;
    let at = |step| {
        let part = step as f64 / (count + 1) as f64;
        if ratio > 4.0 && high > WIDE {
            ((low + 1) as f64 * ratio.powf(part)) as i64
        } else {
            low + ((high - low) as f64 * part).round() as i64
        }
    };
    let mut numbers: Vec<_> = (1..=count).map(|step| at(step).clamp(low + 1, high - 1)).collect();
    numbers.dedup();
    numbers
}
