//! What a curve marks, and which marks make a square count.

use super::curve::Curve;
use super::plane::Point;
use crate::curves::rule::Rule;

/// What a mark stands for: a point, or the segment that leads right or down from it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    Points,
    Across,
    Down,
}

/// The mark of the segment between two neighbouring points.
pub fn segment_mark(from: Point, to: Point) -> (Layer, Point) {
    (if from.y == to.y { Layer::Across } else { Layer::Down }, from.min(to))
}

pub fn marks(curve: Curve) -> impl Iterator<Item = (Layer, Point)> {
    let steps = curve.walk().flat_map(|(from, to)| [segment_mark(from, to), (Layer::Points, to)]);
    steps.chain([(Layer::Points, curve.start)])
}

/// The marks that a square needs, each with the number of its [corner](Point::corners).
#[inline(always)]
pub fn needed(rule: Rule) -> [(Layer, usize); 4] {
    use Layer::{Across, Down, Points};
    match rule {
        Rule::Corners => [(Points, 0), (Points, 1), (Points, 2), (Points, 3)],
        Rule::Sides => [(Across, 0), (Across, 2), (Down, 0), (Down, 1)],
    }
}

/// Whether the square with this top left corner has all the marks that it needs.
pub fn counts(square: Point, rule: Rule, is_marked: impl Fn(Layer, Point) -> bool) -> bool {
    needed(rule).into_iter().all(|(layer, corner)| is_marked(layer, square.corners()[corner]))
}
