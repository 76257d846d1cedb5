//! One curve: where it goes, where it ends, and the two curves that it is made of.

use super::plane::{Bounds, Direction, Point};
use crate::curves::limits::check;
use crate::text::Flaw;

const MAX_GENERATION: usize = 50;
const MAX_START: i64 = 1_000_000_000;

/// Where a curve that starts at the origin ends, and the rectangle that it fills.
#[derive(Clone, Copy)]
struct Outline {
    end: Point,
    bounds: Bounds,
}

/// By generation and direction. Each row follows from the last as in [`Curve::halves`].
static OUTLINES: [[Outline; 4]; MAX_GENERATION + 1] = {
    let dot = Bounds::square(Point::ORIGIN, 0);
    let mut table = [[Outline { end: Point::ORIGIN, bounds: dot }; 4]; MAX_GENERATION + 1];
    let mut index = 0;
    while index < 4 * table.len() {
        let generation = index / 4;
        let direction = index % 4;
        table[generation][direction] = if generation == 0 {
            let end = Direction::ALL[direction].step();
            Outline { end, bounds: dot.union(dot.moved(end)) }
        } else {
            let first = table[generation - 1][direction];
            let second = table[generation - 1][(direction + 3) % 4];
            let end = Point::new(first.end.x - second.end.x, first.end.y - second.end.y);
            Outline { end, bounds: first.bounds.union(second.bounds.moved(end)) }
        };
        index += 1;
    }
    table
};

/// A dragon curve of generation 0 to 50.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Curve {
    pub start: Point,
    pub direction: Direction,
    pub(super) generation: u8,
}

impl Curve {
    #[inline]
    pub fn new([x, y, direction, generation]: [i64; 4]) -> Result<Self, Flaw> {
        check("x", x, -MAX_START..=MAX_START)?;
        check("y", y, -MAX_START..=MAX_START)?;
        check("direction", direction, 0..=3)?;
        check("generation", generation, 0..=MAX_GENERATION as i64)?;
        Ok(Self {
            start: Point::new(x, y),
            direction: Direction::ALL[direction as usize],
            generation: generation as u8,
        })
    }

    /// The curves of a job that has already been checked.
    pub fn checked(job: &[[i64; 4]]) -> Vec<Self> {
        let curve = |&numbers| Self::new(numbers).expect("the job has been checked");
        job.iter().map(curve).collect()
    }

    /// The numbers that [`Curve::new`] takes.
    pub fn numbers(self) -> [i64; 4] {
        [self.start.x, self.start.y, self.direction as i64, self.generation.into()]
    }

    pub fn segments(self) -> u64 {
        1 << self.generation
    }

    #[inline]
    fn outline(self) -> &'static Outline {
        &OUTLINES[usize::from(self.generation)][self.direction as usize]
    }

    pub fn end(self) -> Point {
        self.start + self.outline().end
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        self.outline().bounds.moved(self.start)
    }

    /// The two curves of the generation before that have the same segments as this one.
    ///
    /// The second half is a turned copy of the first, walked backwards. Seen from the far end, it
    /// is an ordinary curve that sets out a quarter turn to the right.
    pub fn halves(self) -> Option<[Self; 2]> {
        let generation = self.generation.checked_sub(1)?;
        let second = Self { start: self.end(), direction: self.direction.turned(-1), generation };
        Some([Self { generation, ..self }, second])
    }

    /// Each segment's two ends, in the order walked.
    ///
    /// Segment `i` has turned left once for each set bit in the Gray code of `i`.
    pub fn walk(self) -> impl Iterator<Item = (Point, Point)> {
        (0..self.segments()).scan(self.start, move |at, index| {
            let from = *at;
            *at = from + self.direction.turned((index ^ index >> 1).count_ones().into()).step();
            Some((from, *at))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curves::naive;

    #[test]
    fn the_walk_and_the_outline_match_the_statement() {
        for numbers in itertools::iproduct!(0..4, 0..=12).map(|(d, g)| [-7, 9, d, g]) {
            let curve = Curve::new(numbers).unwrap();
            let points = naive::points(numbers).into_iter().map(|(x, y)| Point::new(x, y));
            let points: Vec<_> = points.collect();
            assert!(curve.walk().eq(points.windows(2).map(|pair| (pair[0], pair[1]))));
            assert_eq!(Some(&curve.end()), points.last());
            assert_eq!(Some(curve.bounds()), Bounds::around(points));
        }
    }

    #[test]
    fn step_500_is_where_project_euler_220_says() {
        let (_, end) = Curve::new([0, 0, 0, 10]).unwrap().walk().nth(499).unwrap();
        assert_eq!(end, Point::new(16, -18));
    }
}
