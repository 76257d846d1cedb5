//! Counts squares in a small window, by stamping precomputed bitmaps of the 44 official shapes.

use std::sync::LazyLock;

use super::{Bounds, Curve, Direction, Point, Rule};

/// The last generation that has a stamp.
pub const MAX_STAMPED: u8 = 10;
/// A row of points is one `u64`, so a window has at most this many squares across.
pub const MAX_WIDTH: i64 = 63;
const MAX_HEIGHT: usize = 100;
/// The points across the longer side of generation 10.
const STAMP_ROWS: usize = 48;

/// What a bit stands for: a point, or the segment that leads right or down from it.
#[derive(Clone, Copy)]
enum Layer {
    Points,
    Across,
    Down,
}

/// A shape by layer and row. Bit 0 of row 0 is the top left corner of its bounds.
type Stamp = [[u64; STAMP_ROWS]; 3];

/// By generation, then direction.
static STAMPS: LazyLock<Vec<[Stamp; 4]>> = LazyLock::new(|| {
    let shape = |direction, generation| Curve {
        start: Point::ORIGIN,
        direction,
        generation,
    };
    (0..=MAX_STAMPED)
        .map(|generation| Direction::ALL.map(|direction| stamp(shape(direction, generation))))
        .collect()
});

fn stamp(curve: Curve) -> Stamp {
    let mut stamp = [[0; STAMP_ROWS]; 3];
    let mut set = |layer: Layer, point: Point| {
        let Point { x, y } = point - curve.bounds().min;
        stamp[layer as usize][y as usize] |= 1 << x;
    };
    for (from, to) in curve.walk() {
        set(Layer::Points, from);
        set(Layer::Points, to);
        set(
            if from.y == to.y {
                Layer::Across
            } else {
                Layer::Down
            },
            from.min(to),
        );
    }
    stamp
}

/// A window's rows, between margins that take what sticks out of it. Every stamp is then the same
/// loop of fixed length, which the compiler turns into vector instructions.
type Sheet = [u64; STAMP_ROWS + MAX_HEIGHT + STAMP_ROWS];

#[inline(always)]
fn paint(sheet: &mut Sheet, curves: &[Curve], layer: Layer, window: Bounds) {
    let stamps = &**STAMPS;
    for curve in curves {
        let bounds = curve.bounds();
        if !bounds.touches(window) {
            continue;
        }
        let Point { x, y } = bounds.min - window.min;
        let (left, right) = (x.max(0), (-x).max(0));
        let stamp = &stamps[usize::from(curve.generation)][curve.direction as usize];
        let rows = &mut sheet[(y + STAMP_ROWS as i64) as usize..][..STAMP_ROWS];
        for (row, bits) in rows.iter_mut().zip(&stamp[layer as usize]) {
            *row |= bits << left >> right;
        }
    }
}

/// The squares that count in `window`, of at most 63 × 100, for curves up to generation 10.
pub fn count(curves: &[Curve], rule: Rule, window: Bounds) -> u64 {
    let size = window.size();
    let columns = (1u64 << size.x) - 1;
    let rows = STAMP_ROWS..STAMP_ROWS + (size.y as usize).min(MAX_HEIGHT);
    let ones = |squares: u64| u64::from((squares & columns).count_ones());
    match rule {
        Rule::Corners => {
            let mut points = [0; _];
            paint(&mut points, curves, Layer::Points, window);
            let pairs = rows.map(|y| points[y] & points[y + 1]);
            pairs.map(|pair| ones(pair & pair >> 1)).sum()
        }
        Rule::Sides => {
            let (mut across, mut down) = ([0; _], [0; _]);
            paint(&mut across, curves, Layer::Across, window);
            paint(&mut down, curves, Layer::Down, window);
            rows.map(|y| ones(across[y] & across[y + 1] & down[y] & down[y] >> 1))
                .sum()
        }
    }
}
