//! Counts the squares of a leaf by drawing its views, and the curves that are too small to be views.

use std::sync::LazyLock;

use super::pieces::{self, EDGES, Edge, LEAF};
use super::tiling::{Tiled, Tiling};
use super::view::View;
use crate::curves::rule::Rule;
use crate::curves::squares::curve::Curve;
use crate::curves::squares::marks::Layer;
use crate::curves::squares::plane::Point;
use crate::curves::squares::stamps::{PRESSED_ROWS, STAMP_SIDE, count_corners, count_sides, press};

/// The squares along a leaf.
const SIDE: usize = 1 << LEAF;
/// The points along a block that a leaf can lie on. A row of them is one `u64`.
const BLOCK: usize = 2 * SIDE;

/// What one piece draws in its block, by layer and row.
type PieceBits = [[u64; BLOCK]; 3];

/// By the block's parity, then by piece.
static PICTURES: LazyLock<[Vec<PieceBits>; 2]> = LazyLock::new(|| {
    let picture = |edge: &Edge| {
        let piece = edge.piece(LEAF, Point::ORIGIN);
        [Layer::Points, Layer::Across, Layer::Down]
            .map(|layer| stamp([piece], Point::ORIGIN, layer))
    };
    EDGES.each_ref().map(|edges| edges.iter().map(picture).collect())
});

/// One layer of the block at `corner`, with curves that each touch the block.
#[inline(always)]
fn stamp(curves: impl IntoIterator<Item = Curve>, corner: Point, layer: Layer) -> [u64; BLOCK] {
    /// The block's rows, between margins that take what sticks out of it.
    #[repr(align(64))]
    struct Sheet([u64; STAMP_SIDE + BLOCK + PRESSED_ROWS]);

    let mut sheet = Sheet([0; _]);
    for curve in curves {
        let Point { x, y } = curve.bounds().min - corner;
        let shift = |row| row << x.max(0) >> (-x).max(0);
        press(&curve, layer, &mut sheet.0, (y + STAMP_SIDE as i64) as usize, shift);
    }
    std::array::from_fn(|y| sheet.0[STAMP_SIDE + y])
}

/// What a leaf shows.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub views: &'a [View],
    pub tilings: &'a [Tiling],
    /// Curves that are too small to be views and touch the leaf, with the leaf's top left corner.
    pub small: Option<(&'a [Tiled], Point)>,
}

/// One layer of a leaf's rows. Bit 0 of the first row is the leaf's top left corner.
#[inline(always)]
fn draw(leaf: Leaf, layer: Layer) -> [u64; SIDE + 1] {
    let pictures = &*PICTURES;
    let mut rows = [0; SIDE + 1];
    if let Some((small, corner)) = leaf.small {
        rows.copy_from_slice(&stamp(small.iter().map(|it| it.curve), corner, layer)[..=SIDE]);
    }
    for view in leaf.views {
        let [x, y] = leaf.tilings[view.tiling()].offset;
        for piece in pieces::members(view.pieces()) {
            let picture = &pictures[view.parity()][piece][layer as usize];
            for (row, drawn) in rows.iter_mut().zip(&picture[y.into()..][..=SIDE]) {
                *row |= drawn >> x;
            }
        }
    }
    rows
}

/// The squares that count in a leaf.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512vpopcntdq+bmi2+popcnt",
    "x86_64+avx2+bmi2+popcnt",
))]
pub fn count(leaf: Leaf, rule: Rule) -> u64 {
    let columns = (1 << SIDE) - 1;
    match rule {
        Rule::Corners => count_corners(&draw(leaf, Layer::Points), columns),
        Rule::Sides => count_sides(&draw(leaf, Layer::Across), &draw(leaf, Layer::Down), columns),
    }
}
