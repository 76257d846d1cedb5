//! Inputs of the squares problem.
//!
//! In a dense job a lost point is often covered by another curve, so many jobs here are sparse.

use std::ops::RangeInclusive;

use super::board::LAST;
use super::count::GRID;
use super::count::official::{CURVES, GENERATION};
use super::curve::Curve;
use super::plane::Point;
use crate::curves::rng::Rng;
use crate::text::{Numbers, Records};

const MIDDLE: Point = Point::new(LAST / 2, LAST / 2);
const ANY_GENERATION: RangeInclusive<i64> = 0..=GENERATION;

pub fn edge_cases(rng: &mut Rng) -> Vec<(&'static str, Records)> {
    let mut cases = Vec::new();
    for generation in ANY_GENERATION {
        let start = near(rng, MIDDLE, 10);
        cases.push(("one curve", vec![curve(start, generation % 4, generation)]));
    }
    cases.push(("corners without sides", unit_square(near(rng, MIDDLE, 20), 0)));
    cases.push(("a few small curves", cluster(rng, 4, MIDDLE, 2, 0..=3)));

    let centres = rim(rng);
    for (direction, centre) in (0..).zip(centres) {
        cases.push(("one square at the rim of the grid", unit_square(centre, direction % 4)));
    }
    for centre in centres {
        cases.push(("small curves at the rim of the grid", cluster(rng, 6, centre, 3, 0..=4)));
    }
    for centre in centres {
        cases.push(("large curves at the rim of the grid", cluster(rng, 3, centre, 0, 9..=10)));
    }

    let start = near(rng, MIDDLE, 10);
    let fan = (0..4).map(|direction| curve(start, direction, GENERATION));
    cases.push(("four curves from one point", fan.collect()));
    let repeated = curve(start, rng.uniform(0..=3), rng.uniform(2..=GENERATION));
    cases.push(("one curve many times", vec![repeated; CURVES as usize]));
    cases.push(("the most single segments", cluster(rng, CURVES, start, 3, 0..=0)));
    let largest = cluster(rng, CURVES, MIDDLE, LAST / 2, GENERATION..=GENERATION);
    cases.push(("the largest input", largest));
    cases
}

pub fn random(rng: &mut Rng) -> Records {
    let count = rng.favouring_ends(1..=CURVES);
    let centre = Point::new(rng.favouring_ends(0..=LAST), rng.favouring_ends(0..=LAST));
    match rng.uniform(0..=4) {
        0 => cluster(rng, count, centre, 3, 0..=2),
        1 => cluster(rng, count, centre, 8, 0..=5),
        2 => cluster(rng, count, MIDDLE, LAST / 2, 0..=6),
        3 => cluster(rng, count, MIDDLE, LAST / 2, ANY_GENERATION),
        _ => cluster(rng, count, centre, 25, 7..=GENERATION),
    }
}

/// Full jobs, mostly of small curves that touch each other, in which each curve still matters.
pub fn packed(index: usize, rng: &mut Rng) -> (&'static str, Records) {
    let centre = near(rng, MIDDLE, LAST / 2);
    match index % 8 {
        0 => ("crowded single segments", cluster(rng, CURVES, centre, 2, 0..=0)),
        1 | 5 => ("crowded small curves", cluster(rng, CURVES, centre, 3, 0..=2)),
        2 | 6 => {
            let centres = rim(rng).into_iter().skip(index % 8 - 2).take(4);
            let curves = centres.flat_map(|centre| cluster(rng, CURVES / 4, centre, 2, 0..=3));
            ("small curves at the rim of the grid", curves.collect())
        }
        3 => ("curves of every size", cluster(rng, CURVES, MIDDLE, LAST / 2, ANY_GENERATION)),
        4 => {
            let one = cluster(rng, 1, centre, 0, 2..=GENERATION);
            ("one curve many times", one.repeat(CURVES as usize))
        }
        _ => ("random", random(rng)),
    }
}

/// A curve that makes a square with the last segment of `curve`: a parallel segment, which marks the
/// other two corners, or one of generation 2, which begins with the other three sides.
pub fn companions(curve: Numbers, rng: &mut Rng) -> Records {
    let (from, to) = Curve::checked(&[curve])[0].walk().last().expect("a curve has a segment");
    let (start, end) = if rng.uniform(0..=1) == 0 { (from, to) } else { (to, from) };
    let first_step =
        |direction: &i64| Curve::checked(&[[start.x, start.y, *direction, 0]])[0].end();
    let along = (0..4).find(|direction| first_step(direction) == end).unwrap_or(0);
    let across = (along + 3) % 4;
    let beside = first_step(&across);
    match rng.uniform(0..=2) {
        0 => vec![[start.x, start.y, across, 2]],
        _ => vec![[beside.x, beside.y, along, 0]],
    }
}

/// The four corners, and a point on each edge.
fn rim(rng: &mut Rng) -> [Point; 8] {
    let mut along = || rng.uniform(10..=LAST - 10);
    let edges = [(along(), 0), (0, along()), (LAST, along()), (along(), LAST)];
    let [a, b, c, d] = edges.map(|(x, y)| Point::new(x, y));
    let [e, f, g, h] = Point::ORIGIN.corners().map(|unit| unit * LAST);
    [a, b, c, d, e, f, g, h]
}

/// Two parallel segments that mark only the corners of the square nearest to `centre`.
fn unit_square(centre: Point, direction: i64) -> Records {
    let [a, b, c, d] = centre.map(|value| value.min(LAST - 1)).corners();
    let starts = [[a, c], [c, d], [b, d], [a, b]][direction as usize];
    starts.map(|start| curve(start, direction, 0)).to_vec()
}

/// `count` random curves that start within `radius` of `centre`, or as near as the grid allows.
pub fn cluster(
    rng: &mut Rng,
    count: i64,
    centre: Point,
    radius: i64,
    generations: RangeInclusive<i64>,
) -> Records {
    let one =
        |_| curve(near(rng, centre, radius), rng.uniform(0..=3), rng.uniform(generations.clone()));
    (0..count).map(one).collect()
}

fn near(rng: &mut Rng, centre: Point, radius: i64) -> Point {
    centre + Point::new(rng.uniform(-radius..=radius), rng.uniform(-radius..=radius))
}

/// The curve nearest to `start` that stays on the grid. If it had to move, it touches an edge.
fn curve(start: Point, direction: i64, generation: i64) -> Numbers {
    let bounds = Curve::new([0, 0, direction, generation]).expect("an official shape").bounds();
    let min = GRID.min - bounds.min;
    let max = GRID.max - bounds.max;
    [start.x.clamp(min.x, max.x), start.y.clamp(min.y, max.y), direction, generation]
}
