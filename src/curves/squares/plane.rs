//! Points, directions and rectangles, with y pointing down.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The corners of the unit square whose top left corner this is, row by row.
    pub fn corners(self) -> [Self; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| self + Self::new(x, y))
    }

    /// The point with its coordinates exchanged, if `exchange` is set.
    pub fn transposed_if(self, exchange: bool) -> Self {
        if exchange { Self::new(self.y, self.x) } else { self }
    }

    /// Applies `f` to both coordinates.
    pub fn map(self, f: impl Fn(i64) -> i64) -> Self {
        Self::new(f(self.x), f(self.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        self.map(|value| value * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Right,
    Up,
    Left,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    /// The direction after `quarters` turns to the left.
    pub const fn turned(self, quarters: i64) -> Self {
        Self::ALL[((self as i64 + quarters) & 3) as usize]
    }

    pub const fn step(self) -> Point {
        match self {
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Left => Point::new(-1, 0),
            Self::Down => Point::new(0, 1),
        }
    }
}

/// A rectangle of points, its edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// The points of the `side` × `side` unit squares whose top left corner is `min`.
    pub const fn square(min: Point, side: i64) -> Self {
        Self { min, max: Point::new(min.x + side, min.y + side) }
    }

    /// The smallest rectangle that holds all of `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self::square(point, 0)).reduce(Self::union)
    }

    /// Its points, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
    }

    /// The width and height, in unit squares.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn longer_side(self) -> i64 {
        self.size().x.max(self.size().y)
    }

    pub const fn moved(self, by: Point) -> Self {
        Self {
            min: Point::new(self.min.x + by.x, self.min.y + by.y),
            max: Point::new(self.max.x + by.x, self.max.y + by.y),
        }
    }

    pub fn grown(self, margin: i64) -> Self {
        Self {
            min: self.min.map(|value| value - margin),
            max: self.max.map(|value| value + margin),
        }
    }

    pub const fn union(self, other: Self) -> Self {
        const fn ordered(a: i64, b: i64) -> (i64, i64) {
            if a < b { (a, b) } else { (b, a) }
        }
        Self {
            min: Point::new(ordered(self.min.x, other.min.x).0, ordered(self.min.y, other.min.y).0),
            max: Point::new(ordered(self.max.x, other.max.x).1, ordered(self.max.y, other.max.y).1),
        }
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x && other.max.x <= self.max.x)
            && (self.min.y <= other.min.y && other.max.y <= self.max.y)
    }

    pub fn holds(self, point: Point) -> bool {
        self.contains(Self::square(point, 0))
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.y <= other.max.y && other.min.y <= self.max.y)
    }
}
