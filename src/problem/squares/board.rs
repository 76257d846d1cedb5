//! The array in which a naive solution marks its curves, and the ways to get its far edges wrong.

use super::count::GRID;
use super::plane::{Bounds, Point};
use crate::problem::rule::Rule;

/// The last row and column of the judges' grid.
pub const LAST: i64 = GRID.max.x;

/// What a solution does about row 100 and column 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Right,
    /// It loses the points beyond this one.
    LosesPast(Point),
    /// It stops with an error when it marks a point beyond this one.
    CrashesPast(Point),
    /// Its array is one block of memory with rows of `width` points, so the point after the end of
    /// a row is the start of the next. It counts squares up to row and column `last`.
    Wraps {
        width: i64,
        last: i64,
        by_column: bool,
    },
    /// It counts up to 100 inclusive, testing corner after corner until one is not marked, and
    /// stops with an error when it reads past its array.
    CrashesCounting {
        by_column: bool,
    },
}

/// What is marked at each point of a rectangle, with one bit for each kind of mark.
pub struct Board {
    bounds: Bounds,
    /// The words in a row. There is a spare row and a spare word, so that every square has four corners.
    words: usize,
    /// By the kind of mark. That of a kind which is not in use is empty.
    planes: [Vec<u64>; 3],
}

const POINT: usize = 0;
const SEGMENT_RIGHT: usize = 1;
const SEGMENT_DOWN: usize = 2;

impl Board {
    /// It takes segments only for the rule that needs them.
    pub fn new(bounds: Bounds, rule: Rule) -> Self {
        let (words, rows) = (
            bounds.size().x as usize / 64 + 2,
            bounds.size().y as usize + 2,
        );
        let plane = |kind| {
            vec![
                0;
                if kind == POINT || rule == Rule::Sides {
                    words * rows
                } else {
                    0
                }
            ]
        };
        Self {
            bounds,
            words,
            planes: std::array::from_fn(plane),
        }
    }

    /// The word and the bit of a point.
    #[inline(always)]
    fn place(&self, point: Point) -> (usize, usize) {
        let Point { x, y } = point - self.bounds.min;
        (y as usize * self.words + x as usize / 64, x as usize % 64)
    }

    /// 1 if the point has this kind of mark, and otherwise 0.
    fn bit(&self, kind: usize, point: Point) -> u64 {
        if !self.bounds.contains(Bounds::square(point, 0)) {
            return 0;
        }
        let (word, bit) = self.place(point);
        self.planes[kind]
            .get(word)
            .map_or(0, |word| word >> bit & 1)
    }

    #[inline(always)]
    fn mark(&mut self, kind: usize, point: Point) {
        let (word, bit) = self.place(point);
        self.planes[kind][word] |= 1 << bit;
    }

    pub fn mark_point(&mut self, point: Point) {
        self.mark(POINT, point);
    }

    pub fn mark_segment(&mut self, from: Point, to: Point) {
        self.mark(
            if from.y == to.y {
                SEGMENT_RIGHT
            } else {
                SEGMENT_DOWN
            },
            from.min(to),
        );
    }

    /// Adds all the marks of `shape`, moved by `offset`. They must fit.
    pub fn stamp(&mut self, shape: &Self, offset: Point) {
        let (first, shift) = self.place(shape.bounds.min + offset);
        for (own, other) in self.planes.iter_mut().zip(&shape.planes) {
            for (row, words) in other.chunks(shape.words).enumerate() {
                for (at, &word) in (first + row * self.words..)
                    .zip(words)
                    .filter(|(_, word)| **word != 0)
                {
                    let moved = u128::from(word) << shift;
                    own[at] |= moved as u64;
                    own[at + 1] |= (moved >> 64) as u64;
                }
            }
        }
    }

    pub fn is_marked(&self, point: Point) -> bool {
        self.bit(POINT, point) != 0
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The marked points.
    pub fn points(&self) -> Vec<Point> {
        self.points_of(|word| self.planes[POINT][word])
    }

    /// The top left corners of the squares that count, on the unbounded grid.
    pub fn squares(&self, rule: Rule) -> Vec<Point> {
        self.points_of(|top| {
            counts(rule, |kind, corner| {
                let (plane, word) = (&self.planes[kind], top + corner / 2 * self.words);
                if corner % 2 == 0 {
                    plane[word]
                } else {
                    plane[word] >> 1 | plane[word + 1] << 63
                }
            })
        })
    }

    /// The points whose bits are set in what `bits` gives for each word that is not a spare one.
    #[inline(always)]
    fn points_of(&self, bits: impl Fn(usize) -> u64) -> Vec<Point> {
        let mut points = Vec::new();
        for y in 0..=self.bounds.size().y {
            for word in 0..self.words - 1 {
                let (mut bits, first) = (
                    bits(y as usize * self.words + word),
                    self.bounds.min + Point::new(64 * word as i64, y),
                );
                points.extend((0..bits.count_ones()).map(|_| {
                    let x = bits.trailing_zeros();
                    bits &= bits - 1;
                    first + Point::new(x.into(), 0)
                }));
            }
        }
        points
    }

    /// The same for a solution that counts only on the judges' grid, and treats its edge so.
    pub fn squares_on_the_grid(&self, rule: Rule, edge: Border) -> Vec<Point> {
        let mut squares = self.squares(rule);
        let last_point = match edge {
            Border::Wraps {
                width,
                last,
                by_column,
            } if self.touches_the_far_edge() => {
                // Only the squares that have a corner at the end of a row or its start can differ.
                let next_row = transposed(Point::new(-width, 1), by_column);
                let bit = |kind, at| {
                    self.bit(kind, at)
                        | self.bit(kind, at + next_row)
                        | self.bit(kind, at - next_row)
                };
                let columns = [0, width - 1];
                squares.retain(|&square| transposed(square, by_column).x % (width - 1) != 0);
                let seam = (0..=last)
                    .flat_map(|y| columns.map(|x| transposed(Point::new(x, y), by_column)));
                squares.extend(seam.filter(|&square| {
                    counts(rule, |kind, corner| bit(kind, square.corners()[corner])) != 0
                }));
                Point::new(last + 1, last + 1)
            }
            Border::LosesPast(last_point) => last_point,
            _ => GRID.max,
        };
        let counted = Bounds {
            min: Point::ORIGIN,
            max: last_point,
        };
        if !counted.contains(self.bounds) || matches!(edge, Border::Wraps { .. }) {
            squares.retain(|&square| counted.contains(Bounds::square(square, 1)));
        }
        squares
    }

    pub fn touches_the_far_edge(&self) -> bool {
        self.bounds.max.x.max(self.bounds.max.y) >= LAST
    }

    pub fn points_in_last_row(&self, by_column: bool) -> usize {
        (0..=LAST)
            .filter(|&x| self.is_marked(transposed(Point::new(x, LAST), by_column)))
            .count()
    }

    /// Whether a solution that treats the edge so stops with an error on this board.
    pub fn crashes(&self, edge: Border) -> bool {
        let along = |point_at: &dyn Fn(i64) -> Point, run: i64| {
            (0..=LAST).any(|first| (first..first + run).all(|at| self.is_marked(point_at(at))))
        };
        match edge {
            _ if !self.touches_the_far_edge() => false,
            Border::CrashesPast(last) => {
                last.x < LAST && along(&|y| Point::new(LAST, y), 1)
                    || last.y < LAST && along(&|x| Point::new(x, LAST), 1)
            }
            // The second corner tested is off one edge, and only the third is off the other.
            Border::CrashesCounting { by_column } => {
                along(&|at| transposed(Point::new(LAST, at), by_column), 1)
                    || along(&|at| transposed(Point::new(at, LAST), by_column), 2)
            }
            _ => false,
        }
    }
}

/// The point with its coordinates exchanged, if `exchange` is set.
pub fn transposed(point: Point, exchange: bool) -> Point {
    if exchange {
        Point::new(point.y, point.x)
    } else {
        point
    }
}

pub fn each_point(bounds: Bounds) -> impl Iterator<Item = Point> {
    let Bounds { min, max } = bounds;
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
}

/// The squares that count, as bits. `marks` gives the bits of a kind of mark at one of their corners,
/// which are numbered row by row.
#[inline(always)]
fn counts(rule: Rule, marks: impl Fn(usize, usize) -> u64) -> u64 {
    match rule {
        Rule::Corners => marks(POINT, 0) & marks(POINT, 1) & marks(POINT, 2) & marks(POINT, 3),
        Rule::Sides => {
            marks(SEGMENT_RIGHT, 0)
                & marks(SEGMENT_RIGHT, 2)
                & marks(SEGMENT_DOWN, 0)
                & marks(SEGMENT_DOWN, 1)
        }
    }
}
