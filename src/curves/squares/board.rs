//! The array in which a naive solution marks its curves.

use super::count::GRID;
use super::marks::{Layer, needed};
use super::plane::{Bounds, Point};
use crate::curves::rule::Rule;

/// The last row and column of the judges' grid.
pub const LAST: i64 = GRID.max.x;

/// What is marked at each point of a rectangle, with one bit for each [`Layer`].
pub struct Board {
    pub bounds: Bounds,
    /// The words in a row. There is a spare row and a spare word, so that every square has four corners.
    words: usize,
    /// The layers of segments are empty unless the rule needs them.
    layers: [Vec<u64>; 3],
}

impl Board {
    pub fn new(bounds: Bounds, rule: Rule) -> Self {
        let words = bounds.size().x as usize / 64 + 2;
        let points = vec![0; words * (bounds.size().y as usize + 2)];
        let segments = if rule == Rule::Sides { points.clone() } else { Vec::new() };
        Self { bounds, words, layers: [points, segments.clone(), segments] }
    }

    /// The word and the bit of a point.
    #[inline(always)]
    fn locate(&self, point: Point) -> (usize, usize) {
        let Point { x, y } = point - self.bounds.min;
        (y as usize * self.words + x as usize / 64, x as usize % 64)
    }

    #[inline(always)]
    pub fn mark(&mut self, (layer, point): (Layer, Point)) {
        let (word, bit) = self.locate(point);
        self.layers[layer as usize][word] |= 1 << bit;
    }

    pub fn mark_point(&mut self, point: Point) {
        self.mark((Layer::Points, point));
    }

    pub fn has(&self, layer: Layer, point: Point) -> bool {
        self.bounds.holds(point) && {
            let (word, bit) = self.locate(point);
            self.layers[layer as usize][word] >> bit & 1 != 0
        }
    }

    pub fn is_marked(&self, point: Point) -> bool {
        self.has(Layer::Points, point)
    }

    /// Adds all the marks of `shape`, moved by `offset`. They must fit.
    pub fn stamp(&mut self, shape: &Self, offset: Point) {
        let (first, shift) = self.locate(shape.bounds.min + offset);
        for (own, other) in self.layers.iter_mut().zip(&shape.layers) {
            for (row, words) in other.chunks(shape.words).enumerate() {
                let targets = (first + row * self.words..).zip(words);
                for (at, &word) in targets.filter(|(_, word)| **word != 0) {
                    let moved = u128::from(word) << shift;
                    own[at] |= moved as u64;
                    own[at + 1] |= (moved >> 64) as u64;
                }
            }
        }
    }

    /// The marked points.
    pub fn points(&self) -> Vec<Point> {
        self.bounds.points().filter(|&point| self.is_marked(point)).collect()
    }

    /// The squares that count and lie `within` some bounds, if one `untested` corner of each is not
    /// looked at.
    pub fn squares(&self, rule: Rule, within: Bounds, untested: Option<usize>) -> Squares {
        let mut corners = Self::new(self.bounds, Rule::Corners);
        let Bounds { min, max } = within.moved(Point::ORIGIN - self.bounds.min);
        for column in 0..self.words - 1 {
            let left_of = |x: i64| ((1u128 << (x - 64 * column as i64).clamp(0, 64)) - 1) as u64;
            let wanted = left_of(max.x) & !left_of(min.x);
            for row in min.y.max(0)..max.y.min(self.bounds.size().y) {
                let top = row as usize * self.words + column;
                let mut bits = wanted;
                for (layer, corner) in needed(rule) {
                    if bits != 0 && untested != Some(corner) {
                        let words = &self.layers[layer as usize][top + corner / 2 * self.words..];
                        bits &=
                            if corner % 2 == 0 { words[0] } else { words[0] >> 1 | words[1] << 63 };
                    }
                }
                corners.layers[Layer::Points as usize][top] = bits;
            }
        }
        Squares { corners, others: Vec::new() }
    }
}

/// Squares, by their top left corners. Most are bits, so that counting them lists none.
pub struct Squares {
    pub corners: Board,
    pub others: Vec<Point>,
}

impl Squares {
    pub fn count(&self) -> usize {
        let words = self.corners.layers[Layer::Points as usize].iter();
        words.map(|word| word.count_ones() as usize).sum::<usize>() + self.others.len()
    }
}
