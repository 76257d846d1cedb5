//! What a picture shows, apart from how it is shown.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::curves::picture::{Caption, Captions};
use crate::curves::rule::Rule;
use crate::curves::squares::curve::Curve;
use crate::curves::squares::marks::{counts, marks};
use crate::curves::squares::plane::{Bounds, Point};
use crate::text::Numbers;

/// The working of one job, by a right program or a mistaken one.
#[derive(Clone, Default)]
pub struct Drawing {
    pub title: String,
    /// For each curve, the points that it walks, in order. It is empty if a mistake lost the curve.
    pub paths: Vec<Vec<Point>>,
    /// The points that are marked. A mistake may mark others than it walks, or leave the grid.
    pub points: BTreeSet<Point>,
    /// The top left corner of each square that is counted.
    pub squares: Vec<Point>,
}

impl Drawing {
    /// The right working of a checked job, with no title yet. This walks every segment.
    pub fn of(job: &[Numbers], rule: Rule) -> Self {
        let curves = Curve::checked(job);
        let path = |curve: &Curve| {
            std::iter::once(curve.start).chain(curve.walk().map(|(_, end)| end)).collect()
        };
        let paths: Vec<Vec<_>> = curves.iter().map(path).collect();
        let points: BTreeSet<_> = paths.iter().flatten().copied().collect();
        let marked: FxHashSet<_> = curves.into_iter().flat_map(marks).collect();
        let is_marked = |layer, point| marked.contains(&(layer, point));
        let squares = points.iter().copied().filter(|&it| counts(it, rule, is_marked));
        Self { title: String::new(), paths, squares: squares.collect(), points }
    }

    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.paths != other.paths
            || self.points != other.points
            || self.squares.len() != other.squares.len()
    }

    /// The two ends of each segment of each path.
    pub(super) fn segments(&self) -> impl Iterator<Item = (Point, Point)> {
        self.paths.iter().flat_map(|path| segments(path))
    }

    /// Every point that a picture has to include, some more than once.
    pub(super) fn extent(&self) -> impl Iterator<Item = Point> {
        let corners = self.squares.iter().flat_map(|square| square.corners());
        self.paths.iter().flatten().chain(&self.points).copied().chain(corners)
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.extent()).unwrap_or_default()
    }
}

/// The two ends of each segment of `path`, in the order walked.
pub(super) fn segments(path: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    path.windows(2).map(|ends| (ends[0], ends[1]))
}

/// How a picture speaks to its reader: in their language, and in the input's order of coordinates.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub rows_first: bool,
    pub captions: Captions<'a>,
}

impl Wording<'_> {
    /// What the input calls the axis that runs across the page, and the one that runs down it.
    pub(super) fn axis_names(self) -> [String; 2] {
        if self.rows_first {
            [Caption::Column, Caption::Row].map(self.captions)
        } else {
            ["x", "y"].map(String::from)
        }
    }
}
