//! Counts the squares in a small window, which curves may stick out of.

use std::hint::select_unpredictable;

use super::curve::Curve;
use super::plane::{Bounds, Point};
use super::stamps::{Layer, PRESSED_ROWS, STAMP_SIDE, count_corners, count_sides, press};
use crate::curves::rule::Rule;

/// A row of points is one `u64`, so a window has at most this many squares across.
pub const MAX_WIDTH: i64 = 63;
const MAX_HEIGHT: usize = 100;

/// A window's rows, between margins that take what sticks out of it.
#[repr(align(64))]
struct Sheet([u64; STAMP_SIDE + MAX_HEIGHT + PRESSED_ROWS]);

impl Sheet {
    /// Draws the curves, and returns the window's rows.
    #[inline(always)]
    fn paint(&mut self, curves: &[Curve], layer: Layer, window: Bounds) -> &[u64] {
        for curve in curves {
            let Point { x, y } = curve.bounds().min - window.min;
            let top = (y + STAMP_SIDE as i64) as usize;
            if top > STAMP_SIDE + MAX_HEIGHT {
                continue;
            }
            // To shift a stamp right out of the window is quicker than to guess at a branch.
            let x = select_unpredictable(x > MAX_WIDTH, -MAX_WIDTH, x.max(-MAX_WIDTH));
            let (left, right) = (x.max(0), (-x).max(0));
            press(curve, layer, &mut self.0, top, |row| row << left >> right);
        }
        &self.0[STAMP_SIDE..][..=(window.size().y as usize).min(MAX_HEIGHT)]
    }
}

/// The squares that count in `window`, of at most 63 × 100, for curves up to generation 10.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512vpopcntdq+bmi2+popcnt",
    "x86_64+avx2+bmi2+popcnt",
))]
pub fn count(curves: &[Curve], rule: Rule, window: Bounds) -> u64 {
    let columns = (1u64 << window.size().x) - 1;
    match rule {
        Rule::Corners => count_corners(Sheet([0; _]).paint(curves, Layer::Points, window), columns),
        Rule::Sides => count_sides(
            Sheet([0; _]).paint(curves, Layer::Across, window),
            Sheet([0; _]).paint(curves, Layer::Down, window),
            columns,
        ),
    }
}
