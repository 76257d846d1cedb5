//! The tilings that a job's curves are cut from, level by level.
//!
//! The pieces of a curve at level k are part of a *tiling* of the plane, with a piece on every edge
//! of a lattice. Moving a tiling by 2^k · (a, b), where a + b is even, leaves it as it was. So it is
//! fixed by 2k + 1 bits of the curve's start: the low k bits of x and of y, and whether their next
//! bits differ. Curves that agree in those bits share the tiling, and all the finer ones too.

use super::pieces::{self, LEAF, PARITIES, Pieces, QUARTERINGS, own_level};
use super::steps;
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::squares::curve::Curve;
use crate::curves::squares::plane::{Bounds, Point};

/// How a tiling lies under the cells of its level. Both have the same spacing, so every cell has
/// the same offset within its block.
pub struct Tiling {
    /// At the leaves: the offset.
    pub offset: [u8; 2],
    /// Above the leaves: the quarter of a lattice square that the offset is in.
    pub quarter: u8,
    /// Above the leaves: the number of the tiling that this one splits into.
    pub finer: u32,
    /// The pieces that can touch a cell, by the parity of its block.
    pub reach: [Pieces; 2],
    /// Above the leaves: the reach of each quarter, in pieces of the finer tiling.
    pub quarters_reach: [Pieces; 4],
}

impl Tiling {
    fn leaf(offset: Point) -> Self {
        let cell = Bounds::square(offset, 1 << LEAF);
        let reach = [0, 1].map(|parity| {
            pieces::select(parity, |_, edge| edge.piece(LEAF, Point::ORIGIN).bounds().touches(cell))
        });
        let offset = [offset.x as u8, offset.y as u8];
        Self { offset, quarter: 0, finer: 0, quarters_reach: [0; 4], reach }
    }

    /// A piece reaches a cell when one of its parts reaches one of the cell's quarters.
    fn above(below: &[Self], finer: u32, quarter: Point) -> Self {
        let quarter = (quarter.x + 2 * quarter.y) as usize;
        let quarters_reach = PARITIES[quarter].map(|parity| below[finer as usize].reach[parity]);
        let reach = [0, 1].map(|parity| {
            let quartering = &QUARTERINGS[quarter][parity];
            pieces::select(parity, |bit, _| {
                let parts = quartering.apply(1 << bit);
                (0..4).fold(0, |any, index| any | parts[index] & quarters_reach[index]) != 0
            })
        });
        Self { offset: [0; 2], quarter: quarter as u8, finer, quarters_reach, reach }
    }
}

/// A curve, with the number of its tiling at its own level.
#[derive(Clone, Copy)]
pub struct Tiled {
    pub curve: Curve,
    pub tiling: u32,
}

/// The tilings of each level from 0 to `top`, for cells that have a corner at `origin`, and the
/// curves with the numbers of their tilings. Levels below the leaves have none.
///
/// Tilings are numbered in the order of their bits, lowest first. A finer tiling has a prefix of
/// those bits, so a list that is in order stays in order when each tiling gives way to its finer
/// one, and those that become the same are then side by side.
pub fn tile(
    curves: &[Curve],
    origin: Point,
    top: u8,
    budget: &mut Budget,
) -> Result<(Vec<Vec<Tiling>>, Vec<Tiled>), Exhausted> {
    let mut tiled: Vec<_> = curves.iter().map(|&curve| Tiled { curve, tiling: 0 }).collect();
    let mut large: Vec<_> = tiled
        .iter_mut()
        .filter(|tiled| own_level(tiled.curve) >= LEAF)
        .map(|tiled| (bits(origin - tiled.curve.start), tiled))
        .collect();
    budget.spend(steps::SORTED_CURVE * large.len())?;
    large.sort_unstable_by_key(|&(bits, _)| bits);

    let mut levels: Vec<Vec<Tiling>> = (0..LEAF).map(|_| Vec::new()).collect();
    for level in LEAF..=top {
        large.retain(|(_, tiled)| own_level(tiled.curve) >= level);
        let mut tilings = Vec::new();
        let shared_bits = 2 * u32::from(level) + 1;
        for alike in large.chunk_by_mut(|a, b| (a.0 ^ b.0).leading_zeros() >= shared_bits) {
            budget.spend(steps::TILING + alike.len() / 2)?;
            let Tiled { curve, tiling } = *alike[0].1;
            let offset = (origin - curve.start).map(|value| value.rem_euclid(1 << level));
            for (_, tiled) in alike {
                tiled.tiling = tilings.len() as u32;
            }
            tilings.push(if level == LEAF {
                Tiling::leaf(offset)
            } else {
                let quarter = offset.map(|value| value >> (level - 1));
                Tiling::above(&levels[usize::from(level - 1)], tiling, quarter)
            });
        }
        tilings.shrink_to_fit();
        levels.push(tilings);
    }
    Ok((levels, tiled))
}

/// The bits of x xor y and of x in turn, from the lowest. The first 2k + 1 fix a tiling of level k.
fn bits(Point { x, y }: Point) -> u64 {
    (0..32).fold(0, |bits, index| {
        let [differ, own] = [x ^ y, x].map(|value| (value >> index & 1) as u64);
        bits << 2 | differ << 1 | own
    })
}
