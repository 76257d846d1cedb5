//! How a failing input of the squares problem is shrunk.

use itertools::Itertools;

use super::board::LAST;
use super::count::{GRID, official};
use super::curve::Curve;
use super::mistakes::MISTAKES;
use super::solution::Walker;
use crate::curves::diagnosis::{Column, Diagnosis};
use crate::curves::mistake::{Mistake, Solution};
use crate::curves::rule::Rule;
use crate::text::{Numbers, Records};

/// Shrinking moves curves here. At the edge, a wrong step leaves the program's array, and the
/// student would look for a fault at the edge that is not there.
const MIDDLE: i64 = LAST / 2;
pub struct SquaresDiagnosis;

impl Diagnosis for SquaresDiagnosis {
    fn solution(&self, rule: Rule) -> Box<dyn Solution> {
        Box::new(Walker::new(rule))
    }

    fn mistakes(&self) -> &'static [Mistake] {
        &MISTAKES
    }

    fn columns(&self) -> &'static [Column] {
        &[
            Column { index: 3, limits: [0, official::GENERATION], simplest: 0 },
            Column { index: 0, limits: [0, LAST], simplest: MIDDLE },
            Column { index: 1, limits: [0, LAST], simplest: MIDDLE },
            Column { index: 2, limits: [0, 3], simplest: 0 },
        ]
    }

    /// Any job in the interior is simpler than any that comes near the edge.
    fn complexity(&self, records: &[Numbers]) -> u64 {
        let of_curve = |curve: Curve| {
            let is_interior = GRID.grown(-2).contains(curve.bounds());
            16 + curve.segments() + if is_interior { 0 } else { 1 << 15 }
        };
        Curve::checked(records).into_iter().map(of_curve).sum()
    }

    /// The quarters and the halves of the curve, each of which is a curve itself.
    fn shortcuts(&self, record: Numbers) -> Records {
        let halves = |curve: Curve| curve.halves().into_iter().flatten();
        let whole = Curve::checked(&[record])[0];
        let quarters = halves(whole).flat_map(halves);
        quarters.chain(halves(whole)).map(Curve::numbers).collect()
    }

    fn centred(&self, records: &[Numbers]) -> Option<Records> {
        let median =
            |column: usize| records.iter().map(|r| r[column]).sorted().nth(records.len() / 2);
        let right = MIDDLE - median(0)?;
        let down = MIDDLE - median(1)?;
        let moved = records.iter().map(|&[x, y, d, g]| [x + right, y + down, d, g]);
        Some(moved.collect())
    }
}
