//! Proves that the default budget answers every job of the sizes that `docs/large-jobs.md` gives.
//!
//! The proof lets no two cells be of one kind and no curve cover another. It bounds what a single
//! curve can add to the cost of a job, wherever the curve and the others lie.
//!
//! A cell that is not full has a view of a tiling only if some curve of that tiling has some, but
//! not all, of the 24 pieces near the cell's block. Call such a block *mixed*. Each cell of a level
//! has a block of its own, so a job has no more views than its curves have mixed blocks.

use std::collections::BTreeMap;

use super::pieces::{self, LEAF, PARITIES, PIECES, QUARTERINGS, own_level, parity};
use super::steps;
use crate::curves::method::JobLimits;
use crate::curves::squares::curve::Curve;
use crate::curves::squares::plane::{Bounds, Point};

/// The most curves, and their highest generation.
const PROVED: [(usize, i64); 3] = [(100_000, 12), (4_000, 20), (20, 30)];

/// No job is wider than 2^32.
const HIGHEST_LEVEL: u8 = 32;

/// A view may make a kind of its own, of 24 bytes. That is held at most twice: where it was placed,
/// and in the census. An index takes 9 bytes a bucket and is at least 7/16 full, or 7/32 if it is
/// sized for the next lead: 21 and 42 bytes for a kind. A tiling and its empty list take 80.
const BYTES_PER_VIEW_OR_TILING: usize = 2 * 24 + 21 + 42;

/// What the smallest indexes of all the levels hold, and much more.
const FIXED_BYTES: usize = 1 << 20;

/// The mixed blocks of `curve`, at all levels from its own down to the leaves.
fn mixed_blocks(curve: Curve) -> usize {
    let top = own_level(curve);
    let mut blocks = BTreeMap::<_, usize>::new();
    for block in Bounds::square(Point::new(-8, -8), 15).points() {
        let near = pieces::near(curve, top, block * (1 << top), parity(block));
        *blocks.entry((parity(block), near)).or_default() += 1;
    }
    let mut total = 0;
    for _ in LEAF..=top {
        blocks.retain(|&(_, near), _| near != 0 && near != (1 << PIECES) - 1);
        for ((parity, near), copies) in std::mem::take(&mut blocks) {
            total += copies;
            // Each block of the next level is one of the four at the corner of just one block.
            let parts = QUARTERINGS[0][parity].apply(near);
            for finer in PARITIES[0].into_iter().zip(parts) {
                *blocks.entry(finer).or_default() += copies;
            }
        }
    }
    total
}

/// The steps of the cells that `curve` touches, down to the level where it is a view or a stamp.
fn placing_steps(curve: Curve) -> usize {
    let size = curve.bounds().size();
    let last = own_level(curve).max(LEAF);
    let touched = |level: u8| (((size.x >> level) + 2) * ((size.y >> level) + 2)) as usize;
    // Each quarter of a cell that the curve touches takes a step to look at it.
    let above = (last + 1..=HIGHEST_LEVEL).map(|level| touched(level) * (steps::PLACED_CELL + 4));
    1 + above.sum::<usize>() + touched(last) * steps::FIRST_VIEW.max(steps::STAMP)
}

/// The most steps and bytes that `curve` adds to a job whose curves are of `generation` or less.
fn share(curve: Curve, generation: i64) -> (usize, usize) {
    let views = mixed_blocks(curve);
    let tilings = (LEAF..=own_level(curve)).count();
    // A view is charged as if it were placed, waited, and was quartered, stamped and drawn.
    let per_view = steps::PLACED_VIEW
        + (2 * steps::WAITING_CELL + 1)
        + (steps::KIND + steps::VIEW)
        + steps::STAMP * PIECES
        + (steps::LEAF + steps::DRAWN_VIEW);
    // The search for lone curves compares each with at most 2^(generation / 4) others.
    let sorting = 2 * steps::SORTED_CURVE + (1 << (generation / 4));
    let steps = sorting + placing_steps(curve) + tilings * (steps::TILING + 1) + views * per_view;
    (steps, (views + tilings) * BYTES_PER_VIEW_OR_TILING)
}

#[test]
fn the_default_budget_answers_every_job_of_the_proved_sizes() {
    let budget = JobLimits::DEFAULT.allowance(None).budget;
    for (curves, generation) in PROVED {
        for numbers in (0..=generation).flat_map(|g| (0..4).map(move |d| [0, 0, d, g])) {
            let (steps, bytes) = share(Curve::new(numbers).unwrap(), generation);
            assert!((curves * steps) as u64 <= budget.steps, "{numbers:?}");
            assert!(curves * bytes + FIXED_BYTES <= budget.bytes, "{numbers:?}");
        }
    }
}
