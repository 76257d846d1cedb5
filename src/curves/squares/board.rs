//! The array in which a naive solution marks its curves, and the ways to get its far edges wrong.

use super::count::GRID;
use super::plane::{Bounds, Point};
use crate::curves::rule::Rule;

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

/// Squares, by their top left corners. Most are bits, so that counting them lists none.
pub struct Squares {
    corners: Board,
    others: Vec<Point>,
}

impl Squares {
    pub fn count(&self) -> usize {
        let words = self.corners.planes[POINT].iter();
        words.map(|word| word.count_ones() as usize).sum::<usize>() + self.others.len()
    }

    pub fn into_points(self) -> Vec<Point> {
        [self.corners.points(), self.others].concat()
    }
}

const POINT: usize = 0;
const SEGMENT_RIGHT: usize = 1;
const SEGMENT_DOWN: usize = 2;

impl Board {
    /// It takes segments only for the rule that needs them.
    pub fn new(bounds: Bounds, rule: Rule) -> Self {
        let (words, rows) = (bounds.size().x as usize / 64 + 2, bounds.size().y as usize + 2);
        let plane =
            |kind| vec![0; if kind == POINT || rule == Rule::Sides { words * rows } else { 0 }];
        Self { bounds, words, planes: std::array::from_fn(plane) }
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
        self.planes[kind].get(word).map_or(0, |word| word >> bit & 1)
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
        self.mark(if from.y == to.y { SEGMENT_RIGHT } else { SEGMENT_DOWN }, from.min(to));
    }

    /// Adds all the marks of `shape`, moved by `offset`. They must fit.
    pub fn stamp(&mut self, shape: &Self, offset: Point) {
        let (first, shift) = self.place(shape.bounds.min + offset);
        for (own, other) in self.planes.iter_mut().zip(&shape.planes) {
            for (row, words) in other.chunks(shape.words).enumerate() {
                for (at, &word) in
                    (first + row * self.words..).zip(words).filter(|(_, word)| **word != 0)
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
        let mut points = Vec::new();
        for (index, &(mut bits)) in self.planes[POINT].iter().enumerate() {
            let first = self.bounds.min
                + Point::new((index % self.words * 64) as i64, (index / self.words) as i64);
            while bits != 0 {
                points.push(first + Point::new(bits.trailing_zeros().into(), 0));
                bits &= bits - 1;
            }
        }
        points
    }

    /// The squares that count and lie `within` some bounds, if one `untested` corner of each is not looked at.
    pub fn squares(&self, rule: Rule, within: Bounds, untested: Option<usize>) -> Squares {
        let mut corners = Self::new(self.bounds, Rule::Corners);
        let Bounds { min, max } = within.moved(Point::ORIGIN - self.bounds.min);
        for column in 0..self.words - 1 {
            let left_of = |x: i64| ((1u128 << (x - 64 * column as i64).clamp(0, 64)) - 1) as u64;
            let wanted = left_of(max.x) & !left_of(min.x);
            for row in min.y.max(0)..max.y.min(self.bounds.size().y) {
                let top = row as usize * self.words + column;
                let marks = |kind: usize, corner: usize| {
                    let (plane, word) = (&self.planes[kind], top + corner / 2 * self.words);
                    match corner % 2 {
                        _ if untested == Some(corner) => u64::MAX,
                        0 => plane[word],
                        _ => plane[word] >> 1 | plane[word + 1] << 63,
                    }
                };
                corners.planes[POINT][top] = wanted & counts(rule, marks);
            }
        }
        Squares { corners, others: Vec::new() }
    }

    /// The squares of a solution that counts only on the judges' grid, and treats its edge so.
    pub fn squares_on_the_grid(&self, rule: Rule, edge: Border) -> Squares {
        let up_to = |max| self.squares(rule, Bounds { min: Point::ORIGIN, max }, None);
        match edge {
            Border::Wraps { width, last, by_column } if self.touches_the_far_edge() => {
                let mut squares = up_to(Point::new(last + 1, last + 1));
                // Only the squares that have a corner at the end of a row or its start can differ.
                let next_row = transposed(Point::new(-width, 1), by_column);
                let bit = |kind, at| {
                    self.bit(kind, at)
                        | self.bit(kind, at + next_row)
                        | self.bit(kind, at - next_row)
                };
                let columns = [0, width - 1].into_iter().filter(|&x| x <= last);
                for (x, y) in itertools::iproduct!(columns, 0..=last) {
                    let square = transposed(Point::new(x, y), by_column);
                    if !squares.corners.is_marked(square)
                        && counts(rule, |kind, corner| bit(kind, square.corners()[corner])) != 0
                    {
                        squares.others.push(square);
                    }
                }
                squares
            }
            Border::LosesPast(last_point) => up_to(last_point),
            _ => up_to(GRID.max),
        }
    }

    pub fn touches_the_far_edge(&self) -> bool {
        self.bounds.max.x.max(self.bounds.max.y) >= LAST
    }

    pub fn points_in_last_row(&self, by_column: bool) -> usize {
        (0..=LAST).filter(|&x| self.is_marked(transposed(Point::new(x, LAST), by_column))).count()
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
    if exchange { Point::new(point.y, point.x) } else { point }
}

pub fn each_point(bounds: Bounds) -> impl Iterator<Item = Point> {
    let Bounds { min, max } = bounds;
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
}

/// The squares that count, as bits. `marks` gives the bits of a kind of mark at one of their corners,
/// which are numbered row by row.
#[inline(always)]
fn counts(rule: Rule, marks: impl Fn(usize, usize) -> u64) -> u64 {
    let needed = match rule {
        Rule::Corners => [(POINT, 0), (POINT, 1), (POINT, 2), (POINT, 3)],
        Rule::Sides => {
            [(SEGMENT_RIGHT, 0), (SEGMENT_RIGHT, 2), (SEGMENT_DOWN, 0), (SEGMENT_DOWN, 1)]
        }
    };
    let mut bits = u64::MAX;
    for (kind, corner) in needed {
        if bits != 0 {
            bits &= marks(kind, corner);
        }
    }
    bits
}
