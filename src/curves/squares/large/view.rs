//! What a cell shows of the curves, and what its quarters show.

use super::pieces::{self, PARITIES, PIECES, Pieces, QUARTERINGS, parity};
use super::tiling::{Tiled, Tiling};
use crate::curves::squares::plane::Point;

/// The pieces of one tiling that are drawn and reach a cell. It holds the tiling's number, the
/// parity of the cell's block, and the set of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View(u64);

impl View {
    fn new(tiling: u32, parity: usize, pieces: Pieces) -> Self {
        Self(u64::from(tiling) << 32 | (parity as u64) << PIECES | u64::from(pieces))
    }

    /// The view of a curve from the cell at `corner`, whose level is the curve's own, unless no
    /// piece reaches the cell.
    pub fn of(Tiled { curve, tiling }: Tiled, corner: Point, tilings: &[Tiling]) -> Option<Self> {
        let level = pieces::own_level(curve);
        let block = (corner - curve.start).map(|value| value >> level);
        let parity = parity(block);
        let near = pieces::near(curve, level, curve.start + block * (1 << level), parity);
        let pieces = near & tilings[tiling as usize].reach[parity];
        (pieces != 0).then(|| Self::new(tiling, parity, pieces))
    }

    pub fn tiling(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn parity(self) -> usize {
        (self.0 >> PIECES & 1) as usize
    }

    pub fn pieces(self) -> Pieces {
        self.0 as Pieces & ((1 << PIECES) - 1)
    }

    /// A whole tiling draws every segment of the plane. So a view that has each piece within
    /// reach of its cell fills the cell.
    pub fn is_full(self, tilings: &[Tiling]) -> bool {
        self.pieces() == tilings[self.tiling()].reach[self.parity()]
    }
}

/// Sorts a cell's views and joins those of one tiling, so that equal cells look equal.
pub fn tidy(views: &mut Vec<View>) {
    views.sort_unstable();
    views.dedup_by(|next, kept| {
        let same_tiling = kept.tiling() == next.tiling();
        if same_tiling {
            kept.0 |= next.0;
        }
        same_tiling
    });
}

/// The views of a cell's four quarters, row by row.
#[derive(Default)]
pub struct Quarters {
    /// Room for each quarter's views, of which the first `lengths` are in use.
    rooms: [Vec<View>; 4],
    lengths: [usize; 4],
    /// A bit for each quarter that is full.
    full: u32,
}

impl Quarters {
    /// Quarters a cell with these tidy `views` of `tilings`. The quarters' views are of the next
    /// level's tilings, which are numbered so that these views are tidy too, with no sort.
    #[inline(always)]
    pub fn split(&mut self, views: &[View], tilings: &[Tiling]) {
        if self.rooms[0].len() < views.len() {
            self.rooms = std::array::from_fn(|_| vec![View::default(); views.len()]);
        }
        let rooms = self.rooms.each_mut().map(|room| &mut room[..views.len()]);
        let quarterings = &**QUARTERINGS;
        let mut lengths = [0; 4];
        let mut full = 0;
        let mut parts = [0; 4];
        for (position, view) in views.iter().enumerate() {
            let tiling = &tilings[view.tiling()];
            let quarter = usize::from(tiling.quarter);
            let own = quarterings[quarter][view.parity()].apply(view.pieces());
            parts = std::array::from_fn(|index| parts[index] | own[index]);
            // Tilings that split into the same one make one view between them.
            let joins = |next: &View| tilings[next.tiling()].finer == tiling.finer;
            if views.get(position + 1).is_some_and(joins) {
                continue;
            }
            for index in 0..4 {
                let reach = tiling.quarters_reach[index];
                let pieces = parts[index] & reach;
                full |= u32::from(pieces == reach) << index;
                // An empty view is left to be written over, which is quicker than a branch.
                rooms[index][lengths[index]] =
                    View::new(tiling.finer, PARITIES[quarter][index], pieces);
                lengths[index] += usize::from(pieces != 0);
            }
            parts = [0; 4];
        }
        self.lengths = lengths;
        self.full = full;
    }

    /// How many of the quarters are full.
    #[inline]
    pub fn full(&self) -> u64 {
        self.full.count_ones().into()
    }

    /// The number and the views of each quarter that is not full.
    pub fn not_full(&self) -> impl Iterator<Item = (usize, &[View])> {
        pieces::members(0b1111 & !self.full).map(|index| (index, self.views(index)))
    }

    /// The views of each quarter that is neither full nor empty.
    #[inline]
    pub fn partial(&self) -> impl Iterator<Item = &[View]> {
        let not_empty = (0..4).map(|index| u32::from(self.lengths[index] != 0) << index);
        pieces::members(not_empty.sum::<u32>() & !self.full).map(|index| self.views(index))
    }

    #[inline]
    fn views(&self, index: usize) -> &[View] {
        &self.rooms[index][..self.lengths[index]]
    }
}
