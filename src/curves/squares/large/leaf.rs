//! Counts the squares of a leaf by drawing its views.

use std::sync::LazyLock;

use super::pieces::{self, EDGES, LEAF};
use super::tiling::Tiling;
use super::view::View;
use crate::curves::rule::Rule;
use crate::curves::squares::curve::Curve;
use crate::curves::squares::plane::Point;
use crate::curves::squares::stamps::{
    Layer, PRESSED_ROWS, STAMP_SIDE, count_corners, count_sides, press,
};

/// The squares along a leaf.
const SIDE: usize = 1 << LEAF;
/// The points along a block that a leaf can lie on. A row of them is one `u64`.
const BLOCK: usize = 2 * SIDE;

/// What one piece draws in its block, by layer and row.
type PieceBits = [[u64; BLOCK]; 3];

/// By the block's parity, then by piece.
static PICTURES: LazyLock<[Vec<PieceBits>; 2]> = LazyLock::new(|| {
    EDGES.each_ref().map(|edges| {
        let pieces = edges.iter().map(|edge| edge.piece(LEAF, Point::ORIGIN));
        pieces.map(picture).collect()
    })
});

fn picture(piece: Curve) -> PieceBits {
    let Point { x, y } = piece.bounds().min;
    let shift = |row| row << x.max(0) >> (-x).max(0);
    [Layer::Points, Layer::Across, Layer::Down].map(|layer| {
        // The margins take the rows that stick out of the block.
        let mut rows = [0; STAMP_SIDE + BLOCK + PRESSED_ROWS];
        press(&piece, layer, &mut rows, (y + STAMP_SIDE as i64) as usize, shift);
        std::array::from_fn(|y| rows[STAMP_SIDE + y])
    })
}

/// One layer of a leaf's rows. Bit 0 of the first row is the leaf's top left corner.
#[inline(always)]
fn draw(views: &[View], tilings: &[Tiling], layer: Layer) -> [u64; SIDE + 1] {
    let pictures = &*PICTURES;
    let mut rows = [0; SIDE + 1];
    for view in views {
        let [x, y] = tilings[view.tiling()].offset;
        for piece in pieces::members(view.pieces()) {
            let picture = &pictures[view.parity()][piece][layer as usize];
            for (row, drawn) in rows.iter_mut().zip(&picture[y.into()..][..=SIDE]) {
                *row |= drawn >> x;
            }
        }
    }
    rows
}

/// The squares that count in a leaf with these views.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512vpopcntdq+bmi2+popcnt",
    "x86_64+avx2+bmi2+popcnt",
))]
pub fn count(views: &[View], tilings: &[Tiling], rule: Rule) -> u64 {
    let columns = (1 << SIDE) - 1;
    match rule {
        Rule::Corners => count_corners(&draw(views, tilings, Layer::Points), columns),
        Rule::Sides => count_sides(
            &draw(views, tilings, Layer::Across),
            &draw(views, tilings, Layer::Down),
            columns,
        ),
    }
}

/// The pieces in a view of the leaf at `corner`.
pub fn pieces(view: View, tilings: &[Tiling], corner: Point) -> impl Iterator<Item = Curve> {
    let [x, y] = tilings[view.tiling()].offset;
    let block = corner - Point::new(x.into(), y.into());
    let edges = &EDGES[view.parity()];
    pieces::members(view.pieces()).map(move |piece| edges[piece].piece(LEAF, block))
}
