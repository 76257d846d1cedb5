//! Counts the squares of curves that keep to the judges' grid, with one stamp for each curve.
//!
//! The grid is wider than a `u64`, so it is covered by upright strips of 64 columns. They overlap so
//! far that every stamp fits wholly in one, and are merged when all the curves are drawn.

use super::curve::Curve;
use super::marks::Layer;
use super::plane::Point;
use super::stamps::{LINE, PRESSED_ROWS, STAMP_SIDE, count_corners, count_sides, press};
use crate::curves::rule::Rule;

/// Each strip begins this many columns after the last.
const STEP: usize = 64 - STAMP_SIDE;
/// The last strip holds columns 48 to 111.
const STRIPS: usize = 4;
/// The grid's rows of points, in whole cache lines.
const ROWS: usize = 101usize.next_multiple_of(LINE);
/// The columns of the first strip that the last does not have.
const LEFT_COLUMNS: u64 = (1 << ((STRIPS - 1) * STEP)) - 1;

/// The rows of each strip in turn. A stamp's blank rows may run on into the next strip.
#[repr(align(64))]
struct Strips([u64; STRIPS * ROWS + PRESSED_ROWS]);

/// Draws the curves. Returns the first strip and the last, each with what the others have of it.
#[inline(always)]
fn paint(curves: &[Curve], layer: Layer) -> [[u64; ROWS + 1]; 2] {
    let mut strips = Strips([0; _]);
    for curve in curves {
        let Point { x, y } = curve.bounds().min;
        let strip = (x as usize / STEP).min(STRIPS - 1);
        let shift = x as usize - strip * STEP;
        press(curve, layer, &mut strips.0, strip * ROWS + y as usize, |row| row << shift);
    }
    let mut first = [0; _];
    let mut last = [0; _];
    for y in 0..ROWS {
        for strip in 0..STRIPS {
            let row = strips.0[strip * ROWS + y];
            first[y] |= row << (strip * STEP);
            last[y] |= row >> ((STRIPS - 1 - strip) * STEP);
        }
    }
    [first, last]
}

/// The squares that count, for curves up to generation 10 that lie wholly within 0 to 100.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512vpopcntdq+bmi2+popcnt",
    "x86_64+avx2+bmi2+popcnt",
))]
pub fn count(curves: &[Curve], rule: Rule) -> u64 {
    match rule {
        Rule::Corners => {
            let [left, right] = &paint(curves, Layer::Points);
            count_corners(left, LEFT_COLUMNS) + count_corners(right, u64::MAX)
        }
        Rule::Sides => {
            let across = paint(curves, Layer::Across);
            let down = paint(curves, Layer::Down);
            count_sides(&across[0], &down[0], LEFT_COLUMNS)
                + count_sides(&across[1], &down[1], u64::MAX)
        }
    }
}
