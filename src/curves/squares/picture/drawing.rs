//! What a picture shows, apart from how it is shown.

use std::collections::BTreeSet;

use crate::curves::picture::{Caption, Captions};
use crate::curves::rule::Rule;
use crate::curves::squares::count::list_squares;
use crate::curves::squares::curve::Curve;
use crate::curves::squares::plane::{Bounds, Point};

/// The working of one job, by a right program or a mistaken one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    /// For each curve, the points that it walks, in order.
    pub paths: Vec<Vec<Point>>,
    /// The points that are marked. A mistake may mark others than it walks, or leave the grid.
    pub points: BTreeSet<Point>,
    /// The top left corner of each square that is counted.
    pub squares: Vec<Point>,
}

impl Drawing {
    /// The right working. This walks every segment.
    pub fn of(curves: &[Curve], rule: Rule) -> Self {
        let path = |curve: &Curve| {
            let ends = curve.walk().map(|(_, end)| end);
            std::iter::once(curve.start).chain(ends).collect()
        };
        let paths: Vec<Vec<_>> = curves.iter().map(path).collect();
        Self {
            points: paths.iter().flatten().copied().collect(),
            squares: list_squares(curves, rule),
            paths,
        }
    }

    /// Every point that a picture has to include, some more than once.
    pub(super) fn extent(&self) -> impl Iterator<Item = Point> {
        let corners = self.squares.iter().flat_map(|square| square.corners());
        let walked = self.paths.iter().flatten();
        walked.chain(&self.points).copied().chain(corners)
    }

    pub(super) fn bounds(&self) -> Bounds {
        let dot = |point| Bounds::square(point, 0);
        let bounds = self.extent().map(dot).reduce(Bounds::union);
        bounds.unwrap_or(dot(Point::ORIGIN))
    }
}

/// The two ends of each segment of `path`, in the order walked.
pub(super) fn segments(path: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    path.windows(2).map(|ends| (ends[0], ends[1]))
}

/// What the input calls the axis that runs across the page, and the one that runs down it.
pub(super) fn axis_names(rows_first: bool, captions: Captions) -> [String; 2] {
    if rows_first {
        [Caption::Column, Caption::Row].map(captions)
    } else {
        ["x", "y"].map(String::from)
    }
}

/// What belongs to the two axes, in the order in which the input writes them.
pub(super) fn as_written<T>([across, down]: [T; 2], rows_first: bool) -> [T; 2] {
    if rows_first { [down, across] } else { [across, down] }
}
