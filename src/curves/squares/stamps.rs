//! The 44 official shapes as bitmaps, and the counting of squares in rows of bits.
//!
//! The functions here are always inlined, so that they use the vector instructions of their callers.

use std::sync::LazyLock;

use super::curve::Curve;
use super::marks::{Layer, marks};
use super::plane::{Direction, Point};

/// The last generation that has a stamp.
pub const MAX_STAMPED: u8 = 10;
/// The points across the longer side of generation 10.
pub const STAMP_SIDE: usize = 48;
/// The rows in a cache line, which is also the widest vector.
pub const LINE: usize = 8;
/// The most rows that [`press`] touches, from the start of the line that holds its top row.
pub const PRESSED_ROWS: usize = STAMP_SIDE + LINE;

/// A shape by layer and row, between two lines of blank rows. Bit 0 of its first row is the top
/// left corner of its bounds.
type Stamp = [[u64; LINE + STAMP_SIDE + LINE]; 3];

/// By generation, then direction.
static STAMPS: LazyLock<Vec<[Stamp; 4]>> = LazyLock::new(|| {
    let shape = |direction, generation| Curve { start: Point::ORIGIN, direction, generation };
    (0..=MAX_STAMPED)
        .map(|generation| Direction::ALL.map(|direction| draw(shape(direction, generation))))
        .collect()
});

fn draw(curve: Curve) -> Stamp {
    let mut stamp = [[0; _]; 3];
    let corner = curve.bounds().min;
    marks(curve).for_each(|(layer, point)| {
        let Point { x, y } = point - corner;
        stamp[layer as usize][LINE + y as usize] |= 1 << x;
    });
    stamp
}

/// Adds the shape of `curve` to `rows`, from row `top` down, after `shift` has moved it sideways.
///
/// Every stamp is the same loop over whole cache lines, which the compiler turns into vector
/// instructions. A store that straddled two lines would stall the next stamp's loads.
#[inline(always)]
pub fn press(
    curve: &Curve,
    layer: Layer,
    rows: &mut [u64],
    top: usize,
    shift: impl Fn(u64) -> u64,
) {
    let stamp = &STAMPS[usize::from(curve.generation)][curve.direction as usize];
    let from = &stamp[layer as usize][LINE - top % LINE..][..PRESSED_ROWS];
    let to = &mut rows[top - top % LINE..][..PRESSED_ROWS];
    for index in 0..PRESSED_ROWS {
        to[index] |= shift(from[index]);
    }
}

/// The squares in `columns` that have all their corners.
#[inline(always)]
pub fn count_corners(points: &[u64], columns: u64) -> u64 {
    let mut total = 0;
    for y in 1..points.len() {
        let pairs = points[y - 1] & points[y];
        total += u64::from((pairs & pairs >> 1 & columns).count_ones());
    }
    total
}

/// The squares in `columns` that have all their sides.
#[inline(always)]
pub fn count_sides(across: &[u64], down: &[u64], columns: u64) -> u64 {
    let mut total = 0;
    for y in 1..across.len().min(down.len()) {
        let squares = across[y - 1] & across[y] & down[y - 1] & down[y - 1] >> 1;
        total += u64::from((squares & columns).count_ones());
    }
    total
}
