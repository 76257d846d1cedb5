//! The limits of a job, and the choice between the two ways of counting its squares.

use super::curve::Curve;
use super::large;
use super::plane::{Bounds, Point};
use super::stamps::MAX_STAMPED;
use super::strips;
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::rule::Rule;
use crate::text::Flaw;

/// The limits of the original judge, beside the grid.
pub mod official {
    pub const CURVES: i64 = 20;
    pub const GENERATION: i64 = 10;
}

/// The judges' grid.
pub const GRID: Bounds = Bounds::square(Point::ORIGIN, 100);

/// The most curves in one job.
pub const MAX_CURVES: usize = 100_000;

/// Checks that a job may have `count` curves.
#[inline]
pub fn check_curve_count(count: u64) -> Result<(), Flaw> {
    if count <= MAX_CURVES as u64 {
        return Ok(());
    }
    Err(Flaw::TooManyCurves { count, most: MAX_CURVES })
}

/// The squares that count on the unbounded grid. A job of the judges' shapes on the judges' grid
/// takes nothing from the budget.
pub fn count_squares(curves: &[Curve], rule: Rule, budget: &mut Budget) -> Result<u64, Exhausted> {
    if curves.iter().all(|curve| curve.generation <= MAX_STAMPED && GRID.contains(curve.bounds())) {
        Ok(strips::count(curves, rule))
    } else {
        large::count(curves, rule, budget)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::curves::naive::{self, RULES, counted};
    use crate::curves::squares::picture::Drawing;

    /// A curve that is pushed back onto the grid, so that many touch its edges.
    fn official_curve() -> impl Strategy<Value = [i64; 4]> {
        (-20..120i64, -20..120i64, 0..4i64, 0..=10i64).prop_map(|(x, y, d, g)| {
            let Bounds { min, max } = Curve::new([0, 0, d, g]).unwrap().bounds();
            [x.clamp(-min.x, 100 - max.x), y.clamp(-min.y, 100 - max.y), d, g]
        })
    }

    #[test]
    fn the_last_row_and_column_count() {
        assert_eq!(counted(&[[99, 99, 0, 0], [99, 100, 0, 0]], Rule::Corners), 1);
        assert_eq!(counted(&[[99, 99, 0, 0], [99, 100, 0, 0]], Rule::Sides), 0);
        assert_eq!(counted(&[[99, 100, 0, 1], [100, 99, 2, 1]], Rule::Sides), 1);
    }

    #[test]
    fn every_shape_counts_the_same_in_every_column_and_row() {
        for (d, g) in itertools::iproduct!(0..4, 0..=10) {
            let Bounds { min, max } = Curve::new([0, 0, d, g]).unwrap().bounds();
            let lowest = (-min.x..=100 - max.x).map(|x| (x, 100 - max.y));
            let rightmost = (-min.y..=100 - max.y).map(|y| (100 - max.x, y));
            let starts = lowest.chain(rightmost);
            for rule in RULES {
                let alone = naive::squares(&[[0, 0, d, g]], rule).len() as u64;
                for (x, y) in starts.clone() {
                    assert_eq!(counted(&[[x, y, d, g]], rule), alone, "{x} {y} {d} {g}");
                }
            }
        }
    }

    #[test]
    fn no_curves_mark_no_squares() {
        assert_eq!(counted(&[], Rule::Corners), 0);
    }

    proptest! {
        #![proptest_config(naive::seeded(200))]

        #[test]
        fn official_jobs_match_the_walk(job in prop::collection::vec(official_curve(), 1..=20)) {
            for rule in RULES {
                let squares = naive::squares(&job, rule);
                let free = &mut Budget { steps: 0, bytes: 0, ..Budget::UNLIMITED };
                prop_assert_eq!(count_squares(&Curve::checked(&job), rule, free), Ok(squares.len() as u64));
                let listed = Drawing::of(&job, rule).squares;
                prop_assert!(listed.iter().map(|square| (square.x, square.y)).eq(squares));
            }
        }
    }
}
