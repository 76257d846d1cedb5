//! Makes inputs that lie outside a clause, and that are the likeliest to fail all the same.
//!
//! If the clause is a coincidence, the real cause survives some change to a failing input that the
//! clause does not. If it is only part of the truth, fresh inputs may find the rest.

use itertools::Itertools;

use super::findings::Clause;
use crate::curves::{Input, Measure, Rng, Scope, Variant};
use crate::text::{Numbers, Records};

/// How many inputs of each kind are made, to choose from.
const CANDIDATES: usize = 200;
/// How many varied and how many fresh inputs are chosen whatever their distance from the clause.
const VARIED: usize = 12;
const FRESH: usize = 4;

/// `failures` are records that failed together, the example first.
pub fn aimed_outside(
    variant: Variant,
    (measure, clause): (&Measure, Clause),
    failures: &[Records],
    rng: &mut Rng,
) -> Vec<Input> {
    let outside = |records| outside(variant, measure, clause, records);
    let mut varied =
        (0..CANDIDATES).filter_map(|_| outside(varied_input(variant, failures, rng))).collect_vec();
    let fresh = (0..CANDIDATES)
        .filter_map(|index| outside(variant.problem.packed(index, rng).1))
        .collect_vec();
    let related = variant.related_inputs(rng).into_iter().filter_map(outside).collect_vec();

    // The nearest, the second nearest, the fourth and so on find a threshold in a few rounds. The
    // farthest go first, since a failure there moves it the most.
    let distance = |input: &&Input| {
        measure.values(input.records()).into_iter().map(|it| it.abs_diff(clause.value)).min()
    };
    let by_distance = varied.iter().chain(&fresh).sorted_by_cached_key(distance).collect_vec();
    let near = (0..8)
        .rev()
        .filter_map(|power| by_distance.get((1 << power) - 1))
        .map(|&it| it.clone())
        .collect_vec();
    varied.truncate(VARIED);
    let all = varied.into_iter().chain(near).chain(related).chain(fresh.into_iter().take(FRESH));
    all.unique_by(|input| input.records().to_vec()).collect()
}

/// What is left of `records` once those that meet the clause are dropped.
fn outside(
    variant: Variant,
    measure: &Measure,
    clause: Clause,
    mut records: Records,
) -> Option<Input> {
    loop {
        let input = Input::new(variant, records.clone())?;
        let mut meets = measure.values(&records).into_iter().map(|value| clause.allows(value));
        if meets.clone().all(|meets| !meets) {
            return Some(input);
        } else if measure.scope == Scope::Input {
            records.pop();
        } else {
            records.retain(|_| meets.next() == Some(false));
        }
    }
}

/// A failure with a few things changed. Where each record has an answer of its own, as many such
/// variations as fit go into one input.
fn varied_input(variant: Variant, failures: &[Records], rng: &mut Rng) -> Records {
    let (most, mut input) = (variant.problem.facts().most_records as usize, Vec::new());
    let variations = if variant.layout().job_limit.is_some() { 1 } else { most };
    for _ in 0..variations {
        // Half of the variations are of the example, in which nothing is left to hide the cause.
        let mut records = failures[rng.index(failures.len()) * rng.index(2)].clone();
        for _ in 0..rng.uniform(1..=3) {
            records = Some(varied(variant, records.clone(), rng))
                .filter(|changed| Input::new(variant, changed.clone()).is_some())
                .unwrap_or(records);
        }
        if input.len() + records.len() <= most {
            input.extend(records);
        }
    }
    input
}

/// One change, which may break a limit.
fn varied(variant: Variant, mut records: Records, rng: &mut Rng) -> Records {
    let column = rng.pick(variant.problem.diagnosis().columns());
    let (row, [least, most]) = (rng.index(records.len()), column.limits);
    let own = records[row][column.index];
    let shift = match rng.uniform(0..=2) {
        0 => rng.favouring_ends(least..=most) - own,
        _ => rng.log_uniform(1..=most - least) * rng.pick(&[-1, 1]),
    };
    let shifted = |record: &mut Numbers| record[column.index] += shift;
    match rng.uniform(0..=8) {
        // Records that fail together can often only move together.
        0..=2 => records.iter_mut().for_each(shifted),
        3..=4 => shifted(&mut records[row]),
        5 => records.rotate_left(row),
        6 => records.insert(row, variant.problem.random(rng)[0]),
        7 => {
            let shortcuts = variant.problem.diagnosis().shortcuts(records[row]);
            records[row] = *rng.pick(&[&shortcuts[..], &records[row..=row]].concat());
        }
        _ => records = variant.problem.diagnosis().turned(&records),
    }
    records
}
