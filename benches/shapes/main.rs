//! Searches for the large jobs that take the most from the budget.
//!
//! `cargo bench --bench shapes` prints the costliest job of each family, for each size in the table
//! of `docs/large-jobs.md`, and fails if any job is refused. Add `-- CURVES GENERATION` for one
//! other size. Steps and bytes are the same on every run. Only the times vary.

mod families;

use std::iter::once_with;
use std::process::ExitCode;
use std::time::Instant;

use dragon_judge::api::SquareRule;
use dragon_judge::cost_of_squares;
use families::{FAMILIES, Family, Job, Maker};

/// The number of curves, and their highest generation.
const SIZES: [(i64, i64); 4] = [(100_000, 20), (5_000, 30), (1_000, 40), (400, 50)];

/// Each gap is tried on a job of at most this many curves, and the costliest at full size.
const TRIAL_CURVES: i64 = 48;

/// A small job is quick to count, so hill climbing can try many changes to it.
const MODEL_CURVES: i64 = 12;
const CHANGES: usize = 300;

/// Stands for the steps of a job that is refused, which is costlier than any other.
const REFUSED: u64 = u64::MAX;

fn main() -> ExitCode {
    let numbers: Vec<_> = std::env::args().flat_map(|word| word.parse()).collect();
    let sizes = match numbers[..] {
        [] => SIZES.to_vec(),
        [curves @ 1..=100_000, generation @ 10..=50] => vec![(curves, generation)],
        _ => {
            eprintln!("give 1 to 100000 curves and a generation of 10 to 50, or nothing");
            return ExitCode::from(2);
        }
    };
    let mut answered = true;
    for (curves, generation) in sizes {
        answered &= search(curves, generation);
    }
    ExitCode::from(u8::from(!answered))
}

/// Prints the table for one size, and returns whether every job in it was answered.
fn search(curves: i64, generation: i64) -> bool {
    println!("\n{curves} curves of generation {generation} or less\n");
    println!("| Shape | Rule | Million steps | MiB | ns per step |\n|---|---|---|---|---|");
    let maker = || Maker::new(curves, generation, 1);
    let families = FAMILIES.into_iter().map(|(name, family)| {
        let gap = costliest_gap(family, curves.min(TRIAL_CURVES), generation);
        (format!("{name}, gap {gap}"), family(&mut maker(), gap))
    });
    let climbed = once_with(|| ("hill climbing".into(), maker().copies(&climb(generation))));
    let jobs = families.chain(climbed);
    let costs = jobs.map(|(name, job)| (report(&name, &job, SquareRule::Corners), name, job));
    // The rule changes the time but not the steps, so only the costliest job is tried under both.
    let (_, name, job) = costs.max().expect("there are families");
    report(&name, &job, SquareRule::Sides) != REFUSED
}

fn steps(job: &Job) -> u64 {
    cost_of_squares(job, SquareRule::Corners).map_or(REFUSED, |(steps, _)| steps)
}

/// Tries each power of two up to the curves' span.
fn costliest_gap(family: Family, curves: i64, generation: i64) -> i64 {
    let gaps = (0..=generation / 2).map(|bits| 1 << bits);
    let cost = |&gap: &i64| steps(&family(&mut Maker::new(curves, generation, 1), gap));
    gaps.max_by_key(cost).unwrap_or(1)
}

/// Starts from a cloud, and keeps each random change that makes it no cheaper.
fn climb(generation: i64) -> Job {
    let mut maker = Maker::new(MODEL_CURVES, generation, 1);
    let mut job = maker.cloud(maker.span() / 2);
    let mut cost = steps(&job);
    for _ in 0..CHANGES {
        let changed = maker.change(&job);
        let changed_cost = steps(&changed);
        if changed_cost >= cost {
            job = changed;
            cost = changed_cost;
        }
    }
    job
}

/// Prints a job's row, and returns its steps.
fn report(name: &str, job: &Job, rule: SquareRule) -> u64 {
    let start = Instant::now();
    let Some((steps, bytes)) = cost_of_squares(job, rule) else {
        println!("| {name} | {rule:?} | refused | | |");
        return REFUSED;
    };
    let time = start.elapsed().as_nanos() as f64 / steps as f64;
    let millions = steps.div_ceil(1_000_000);
    let mib = bytes.div_ceil(1 << 20);
    println!("| {name} | {rule:?} | {millions} | {mib} | {time:.1} |");
    steps
}
