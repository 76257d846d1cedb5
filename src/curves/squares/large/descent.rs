//! Quarters the plane down to the leaves, and adds up the squares of the cells on the way.

use super::census::Census;
use super::kinds::{Kinds, Tally};
use super::leaf::{self, Leaf};
use super::pieces::{LEAF, own_level};
use super::steps;
use super::tiling::{self, Tiled, Tiling};
use super::view::{self, Quarters, View};
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::rule::Rule;
use crate::curves::squares::curve::Curve;
use crate::curves::squares::plane::{Bounds, Point};

pub fn count(curves: &[Curve], rule: Rule, budget: &mut Budget) -> Result<u64, Exhausted> {
    let Some(bounds) = curves.iter().map(|curve| curve.bounds()).reduce(Bounds::union) else {
        return Ok(0);
    };
    let side = bounds.longer_side().max(1 << LEAF);
    let top = (side as u64).next_power_of_two().ilog2() as u8;
    let (tilings, tiled) = tiling::tile(curves, bounds.min, top, budget)?;
    let mut descent = Descent {
        rule,
        budget,
        tilings: &tilings,
        placed: (0..=top).map(|_| Tally::default()).collect(),
        bytes: tilings.iter().map(|level| size_of_val(&level[..])).sum(),
        total: 0,
    };
    descent.place(top, bounds.min, &[], &tiled)?;
    let mut lists = Vec::new();
    for level in (LEAF..=top).rev() {
        lists = descent.take_census(level, lists)?;
    }
    descent.draw(&lists)?;
    Ok(descent.total)
}

struct Descent<'a, 'b> {
    rule: Rule,
    budget: &'a mut Budget<'b>,
    /// By level.
    tilings: &'a [Vec<Tiling>],
    /// By level, the cells that [`Self::place`] has left to the census.
    placed: Vec<Tally>,
    /// The memory held, apart from the census that is being taken.
    bytes: usize,
    /// At most the area within reach of the starts, (2.2·10^9)², which is below 2^63.
    total: u64,
}

impl<'a> Descent<'a, '_> {
    /// Descends through the cells whose position matters, because a curve that is smaller than
    /// them is `near`. Each curve becomes a view at its own level, beside those of `larger` ones.
    fn place(
        &mut self,
        level: u8,
        corner: Point,
        larger: &[View],
        near: &[Tiled],
    ) -> Result<(), Exhausted> {
        let cell = Bounds::square(corner, 1 << level);
        let tilings = self.tilings(level);
        let mut views = larger.to_vec();
        let mut smaller = Vec::new();
        let mut cost = near.len() + steps::PLACED_VIEW * larger.len();
        for &tiled in near.iter().filter(|near| near.curve.bounds().touches(cell)) {
            if own_level(tiled.curve) == level {
                views.extend(View::of(tiled, corner, tilings));
                cost += steps::FIRST_VIEW;
            } else {
                smaller.push(tiled);
            }
        }
        self.spend(cost, 0)?;
        view::tidy(&mut views);

        if views.iter().any(|view| view.is_full(tilings)) {
            self.total += area(level);
        } else if smaller.is_empty() {
            self.leave_to_census(level, &views);
        } else if level == LEAF {
            let pieces: usize = views.iter().map(|view| view.pieces().count_ones() as usize).sum();
            self.spend(steps::STAMP * (smaller.len() + pieces), 0)?;
            let small = Some((&smaller[..], corner));
            self.total += leaf::count(Leaf { views: &views, tilings, small }, self.rule);
        } else {
            self.spend(steps::PLACED_CELL, 0)?;
            let mut quarters = Quarters::default();
            quarters.split(&views, tilings);
            self.total += quarters.full() * area(level - 1);
            let corners = Point::ORIGIN.corners();
            for (index, views) in quarters.not_full() {
                let corner = corner + corners[index] * (1 << (level - 1));
                self.place(level - 1, corner, views, &smaller)?;
            }
        }
        Ok(())
    }

    fn leave_to_census(&mut self, level: u8, views: &[View]) {
        if !views.is_empty() {
            let placed = &mut self.placed[usize::from(level)];
            self.bytes -= placed.bytes();
            placed.add(views, 1);
            self.bytes += placed.bytes();
        }
    }

    /// The kinds of cell at `level`, by lead: those that were placed there, and the quarters of
    /// the kinds `above`. Quarters that are full go to the total instead.
    fn take_census(&mut self, level: u8, above: Vec<Kinds>) -> Result<Vec<Kinds>, Exhausted> {
        let mut census = Census::new(self.tilings(level).len());
        let placed = std::mem::take(&mut self.placed[usize::from(level)]);
        for (views, copies) in placed.iter() {
            self.spend(steps::WAITING_CELL, census.bytes())?;
            census.add(views, copies);
        }
        self.bytes -= placed.bytes();
        drop(placed);

        let mut quarters = Quarters::default();
        for (lead, list) in above.into_iter().enumerate() {
            let tilings = self.tilings(level + 1);
            census.open(tilings[lead].finer as usize, self.budget)?;
            for (views, copies) in list.iter() {
                self.spend(steps::KIND + steps::VIEW * views.len(), census.bytes())?;
                quarters.split(views, tilings);
                self.total += copies * quarters.full() * area(level);
                for views in quarters.partial() {
                    census.add(views, copies);
                }
            }
            self.bytes -= list.bytes();
        }
        let lists = census.close(self.budget)?;
        self.bytes += lists.iter().map(Kinds::bytes).sum::<usize>();
        Ok(lists)
    }

    /// Counts the squares of each kind of leaf.
    fn draw(&mut self, leaves: &[Kinds]) -> Result<(), Exhausted> {
        for (views, copies) in leaves.iter().flat_map(Kinds::iter) {
            self.spend(steps::LEAF + steps::DRAWN_VIEW * views.len(), 0)?;
            let leaf = Leaf { views, tilings: self.tilings(LEAF), small: None };
            self.total += copies * leaf::count(leaf, self.rule);
        }
        Ok(())
    }

    fn tilings(&self, level: u8) -> &'a [Tiling] {
        &self.tilings[usize::from(level)]
    }

    #[inline]
    fn spend(&mut self, steps: usize, census_bytes: usize) -> Result<(), Exhausted> {
        self.budget.hold(self.bytes + census_bytes)?;
        self.budget.spend(steps)
    }
}

/// The unit squares in a cell.
fn area(level: u8) -> u64 {
    1 << (2 * level)
}
