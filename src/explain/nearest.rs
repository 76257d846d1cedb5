//! Finds the passing input that is most like the failing one. The difference points to the fault, and
//! claims nothing about inputs that were not run.

use itertools::{Itertools, iproduct};

use super::experiments::{Experiments, Step};
use super::findings::Condition;
use crate::curves::{Input, Variant};
use crate::grade::{JudgedRun, Stage};
use crate::text::Numbers;

/// The most lines of an input that a sentence quotes.
const QUOTED_LINES: usize = 5;

/// The line of an input's first record, which comes after its count.
const FIRST_LINE: usize = 2;

/// `None` if no input has passed.
pub async fn nearest_pass(
    experiments: &mut Experiments<'_>,
    variant: Variant,
    example: &JudgedRun,
    seconds: f64,
) -> Option<Condition> {
    experiments.evidence().find(|run| run.passed())?;
    let failing = variant.input_of(example.test());
    // Shrinking has tried the simpler neighbours. A single record has few enough to try the others too.
    if let &[record] = failing.records() {
        let changed = |(column, change): (usize, i64)| {
            let mut changed = record;
            changed[column] += change;
            Input::new(failing.variant(), vec![changed])
        };
        let columns = 0..failing.variant().layout().columns.len();
        let neighbours = iproduct!(columns, [-1, 1]).filter_map(changed).collect_vec();
        let short_limit = experiments.short_limit_for(example);
        experiments
            .run(&neighbours, &mut Step { short_limit, ..Step::new(Stage::Explaining, seconds) })
            .await;
    }
    let passes = experiments
        .evidence()
        .filter(|run| run.passed() && run.test().input != example.test().input);
    let nearest = passes
        .map(|run| variant.input_of(run.test()))
        .min_by_key(|passing| (Change::between(&failing, passing).size(), passing.complexity()))?;
    Some(describe(&failing, &nearest))
}

/// The records in which two inputs differ, without those that they share at the start and at the end.
struct Change<'a> {
    start: usize,
    old: &'a [Numbers],
    new: &'a [Numbers],
}

impl<'a> Change<'a> {
    fn between(old: &'a Input, new: &'a Input) -> Self {
        let start = old.records().iter().zip(new.records()).take_while(|(a, b)| a == b).count();
        let old = &old.records()[start..];
        let new = &new.records()[start..];
        let end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Self { start, old: &old[..old.len() - end], new: &new[..new.len() - end] }
    }

    /// How many numbers differ, and by how much in all. A record that only one side has differs in all of its numbers.
    fn size(&self) -> (usize, u64) {
        let pairs = self.old.as_flattened().iter().zip_longest(self.new.as_flattened());
        let amounts = pairs.map(|pair| pair.both().map_or(1, |(old, new)| old.abs_diff(*new)));
        (amounts.clone().filter(|&amount| amount > 0).count(), amounts.sum())
    }
}

fn describe(failing: &Input, passing: &Input) -> Condition {
    let text = passing.to_string();
    let more = text.lines().nth(QUOTED_LINES).map(|_| "...");
    let input = text.lines().take(QUOTED_LINES).chain(more).join(" / ");
    let Change { start, old, new } = Change::between(failing, passing);
    let line = FIRST_LINE + start;
    if let ([old], [new]) = (old, new)
        && let Ok(index) = (0..old.len()).filter(|&index| old[index] != new[index]).exactly_one()
    {
        let column = failing.variant().layout().columns[index];
        let rows_first = failing.variant().rows_first;
        Condition::NearestHasOtherNumber {
            input,
            line,
            column,
            value: new[index],
            own: old[index],
            rows_first,
        }
    } else if let ([_], []) = (old, new) {
        Condition::NearestLacksLine { input, line }
    } else {
        Condition::NearestDiffers { input, line }
    }
}
