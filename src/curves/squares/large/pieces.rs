//! The pieces that can reach a cell, and what becomes of them when the cell is quartered.
//!
//! At level k a curve is a set of *pieces* of generation 2k. Each spans one edge of a lattice with
//! spacing 2^k, and starts at the end whose coordinates have an even sum. A cell lies within a
//! *block* of 2 × 2 lattice squares, and 24 edges have pieces that can reach the block. Which 24
//! depends on the *parity* of the block's corner. Measured in lattice spacings, all of this is the
//! same at every level, so the tables are worked out once, from the leaves.

use std::sync::LazyLock;

use crate::curves::squares::curve::Curve;
use crate::curves::squares::plane::{Bounds, Direction, Point};
use crate::curves::squares::stamps::MAX_STAMPED;

/// Cells of this level, the *leaves*, are drawn as bitmaps. Their pieces are the largest stamps.
pub const LEAF: u8 = MAX_STAMPED / 2;

/// The highest level at which a curve is a set of pieces: one, or two if its generation is odd.
pub fn own_level(curve: Curve) -> u8 {
    curve.generation / 2
}

/// A set of pieces near a block, with one bit for each.
pub type Pieces = u32;
pub const PIECES: usize = 24;

/// The lattice edge that a piece spans, from the block's corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    start: Point,
    heading: Direction,
}

impl Edge {
    /// The edge of `piece` in the block at `corner`. Two generations multiply a curve's span by
    /// (1 + i)² = 2i, so each level turns it a quarter to the left.
    fn of(piece: Curve, corner: Point) -> Self {
        let level = own_level(piece);
        Self {
            start: (piece.start - corner).map(|value| value >> level),
            heading: piece.direction.turned(level.into()),
        }
    }

    /// The piece on this edge, at `level`, in the block at `corner`.
    #[inline]
    pub fn piece(self, level: u8, corner: Point) -> Curve {
        Curve {
            start: corner + self.start * (1 << level),
            direction: self.heading.turned(-i64::from(level)),
            generation: 2 * level,
        }
    }
}

pub fn parity(point: Point) -> usize {
    ((point.x + point.y) & 1) as usize
}

/// By the block's parity. A piece overshoots its edge by less than 1/3 at the ends and 2/3 at the
/// sides, in any generation, so what reaches a block at the leaves reaches it at every level.
pub static EDGES: LazyLock<[Vec<Edge>; 2]> =
    LazyLock::new(|| [0, 1].map(|block_parity| reaching(LEAF, block_parity)));

/// The edges whose pieces at `level` touch a block of this parity. The search is far wider than they are.
fn reaching(level: u8, block_parity: usize) -> Vec<Edge> {
    let block = Bounds::square(Point::ORIGIN, (2 << level) - 1);
    itertools::iproduct!(-4..=6, -4..=6, Direction::ALL)
        .map(|(x, y, heading)| Edge { start: Point::new(x, y), heading })
        .filter(|edge| parity(edge.start) == block_parity)
        .filter(|edge| edge.piece(level, Point::ORIGIN).bounds().touches(block))
        .collect()
}

/// The pieces, of the 24 for a block of this parity, that pass `test`.
pub fn select(parity: usize, test: impl Fn(usize, Edge) -> bool) -> Pieces {
    let edges = EDGES[parity].iter().enumerate();
    edges.map(|(bit, &edge)| Pieces::from(test(bit, edge)) << bit).sum()
}

/// The number of each bit that is set.
#[inline]
pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The pieces of `curve`, at `level`, that are near the block at `corner`.
pub fn near(curve: Curve, level: u8, corner: Point, parity: usize) -> Pieces {
    match curve.halves() {
        Some([a, b]) if curve.generation > 2 * level => {
            near(a, level, corner, parity) | near(b, level, corner, parity)
        }
        _ => select(parity, |_, edge| edge == Edge::of(curve, corner)),
    }
}

/// Turns a cell's pieces into those of its four quarters, a byte at a time.
pub struct Quartering([[[Pieces; 4]; 256]; PIECES / 8]);

/// By the quarter of a lattice square that holds the cell's corner, then by the block's parity.
pub static QUARTERINGS: LazyLock<Vec<[Quartering; 2]>> = LazyLock::new(|| {
    let units = Point::ORIGIN.corners();
    units.iter().map(|&unit| [0, 1].map(|parity| Quartering::new(unit, parity))).collect()
});

/// The parity of each quarter's block, by the quarter of a lattice square that holds the cell's
/// corner. The parity of the cell's own block plays no part: that block's corner is at even
/// coordinates of the finer lattice.
pub const PARITIES: [[usize; 4]; 4] = [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]];

impl Quartering {
    fn new(unit: Point, block_parity: usize) -> Self {
        let mut table = [[[0; 4]; 256]; PIECES / 8];
        for (bit, edge) in EDGES[block_parity].iter().enumerate() {
            let piece = edge.piece(LEAF + 1, Point::ORIGIN);
            // The blocks of the four quarters, in spacings of the finer lattice.
            let parts = unit.corners().map(|at| near(piece, LEAF, at * (1 << LEAF), parity(at)));
            let row = &mut table[bit / 8];
            let flag = 1 << (bit % 8);
            for byte in 0..flag {
                row[byte | flag] = std::array::from_fn(|index| row[byte][index] | parts[index]);
            }
        }
        Self(table)
    }

    #[inline]
    pub fn apply(&self, pieces: Pieces) -> [Pieces; 4] {
        let bytes = pieces.to_le_bytes();
        let [a, b, c] = [0, 1, 2].map(|index| self.0[index][usize::from(bytes[index])]);
        std::array::from_fn(|index| a[index] | b[index] | c[index])
    }
}

#[test]
fn the_same_24_pieces_reach_a_block_at_every_level() {
    for (level, block_parity) in itertools::iproduct!(LEAF..=25, [0, 1]) {
        assert!(reaching(level, block_parity) == EDGES[block_parity]);
        assert_eq!(EDGES[block_parity].len(), PIECES);
    }
}
