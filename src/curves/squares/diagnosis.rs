//! How a failing input of the squares problem is shrunk, and what its fault may depend on.

use itertools::Itertools;

use super::board::{Board, LAST};
use super::count::{GRID, count_squares, official};
use super::curve::Curve;
use super::generate::cluster;
use super::mistakes::MISTAKES;
use super::plane::{Bounds, Point};
use super::solution::Walker;
use crate::curves::budget::Budget;
use crate::curves::diagnosis::{Column, Diagnosis};
use crate::curves::measure::Scale::{Downwards, Flag, Labels, Ordered, Upwards};
use crate::curves::measure::{Measure, Property};
use crate::curves::mistake::{Mistake, Solution};
use crate::curves::rng::Rng;
use crate::curves::rule::Rule;
use crate::text::{Numbers, Records};

/// Shrinking moves curves here. At the edge, a wrong step leaves the program's array, and the
/// student would look for a fault at the edge that is not there.
const MIDDLE: i64 = LAST / 2;
/// How many of the example's points and squares a fault is suspected of depending on.
const SUSPECTS: usize = 8;

pub struct SquaresDiagnosis;

impl Diagnosis for SquaresDiagnosis {
    fn solution(&self, rule: Rule) -> Box<dyn Solution> {
        Box::new(Walker::new(rule))
    }

    fn mistakes(&self) -> &'static [Mistake] {
        &MISTAKES
    }

    fn columns(&self) -> &'static [Column] {
        &[
            Column { index: 3, limits: [0, official::GENERATION], simplest: 0 },
            Column { index: 0, limits: [0, LAST], simplest: MIDDLE },
            Column { index: 1, limits: [0, LAST], simplest: MIDDLE },
            Column { index: 2, limits: [0, 3], simplest: 0 },
        ]
    }

    /// Any job in the interior is simpler than any that comes near the edge.
    fn complexity(&self, records: &[Numbers]) -> u64 {
        let of_curve = |curve: Curve| {
            let is_interior = GRID.grown(-2).contains(curve.bounds());
            16 + curve.segments() + if is_interior { 0 } else { 1 << 15 }
        };
        Curve::checked(records).into_iter().map(of_curve).sum()
    }

    /// The quarters and the halves of the curve, each of which is a curve itself.
    fn shortcuts(&self, record: Numbers) -> Records {
        let halves = |curve: Curve| curve.halves().into_iter().flatten();
        let whole = Curve::checked(&[record])[0];
        let quarters = halves(whole).flat_map(halves);
        quarters.chain(halves(whole)).map(Curve::numbers).collect()
    }

    fn centred(&self, records: &[Numbers]) -> Option<Records> {
        let median =
            |column: usize| records.iter().map(|r| r[column]).sorted().nth(records.len() / 2);
        let (right, down) = (MIDDLE - median(0)?, MIDDLE - median(1)?);
        let moved = records.iter().map(|&[x, y, d, g]| [x + right, y + down, d, g]);
        Some(moved.collect())
    }

    /// The whole grid, turned a quarter to the left.
    fn turned(&self, job: &[Numbers]) -> Records {
        job.iter().map(|&[x, y, d, g]| [y, LAST - x, (d + 1) % 4, g]).collect()
    }

    fn measures(&self, example: &[Numbers], rule: Rule) -> Vec<Measure> {
        use Property::*;
        let bounds = |curve| Curve::checked(&[curve])[0].bounds();
        let (min, max) = (move |curve| bounds(curve).min, move |curve| bounds(curve).max);
        let mut measures = vec![
            Measure::of_record(CurveGeneration, Ordered, |curve| curve[3]),
            Measure::of_record(CurveDirection, Labels, |curve| curve[2]),
            Measure::of_input(CurveCount, Ordered, |job| job.len() as i64),
            Measure::of_record(TouchesX, Upwards, move |curve| max(curve).x),
            Measure::of_record(TouchesY, Upwards, move |curve| max(curve).y),
            Measure::of_record(TouchesX, Downwards, move |curve| min(curve).x),
            Measure::of_record(TouchesY, Downwards, move |curve| min(curve).y),
            Measure::of_record(TouchesXOrY, Upwards, move |curve| max(curve).x.max(max(curve).y)),
            Measure::of_record(TouchesXOrY, Downwards, move |curve| min(curve).x.min(min(curve).y)),
            Measure::of_record(TouchesEdge, Flag, move |curve| {
                !GRID.grown(-1).contains(bounds(curve))
            }),
            Measure::of_input(RightAnswer, Ordered, move |job| count_of(job, rule) as i64),
            Measure::of_history(RepeatsCurve, |earlier, own| earlier.contains(&own)),
            Measure::of_history(RepeatsStart, |earlier, own| {
                earlier.iter().any(|curve| curve[..2] == own[..2])
            }),
            Measure::of_history(StartsOnEarlierCurve, |earlier, own| {
                has_point(earlier, Point::new(own[0], own[1]))
            }),
            Measure::of_history(MeetsEarlierCurve, meets),
            Measure::of_input(RevisitsPoint, Flag, |job| {
                board(job).points().len() < points(job).count()
            }),
            Measure::of_history(LowerThanEarlierCurve, |earlier, own| {
                earlier.iter().any(|curve| curve[3] > own[3])
            }),
            Measure::of_history(HigherThanEarlierCurve, |earlier, own| {
                earlier.iter().any(|curve| curve[3] < own[3])
            }),
            Measure::of_input(MarkedPoints, Upwards, |job| board(job).points().len() as i64),
        ];
        let (marked, visited) = (board(example), || points(example).unique());
        let is_counted =
            |square: &Point| square.corners().into_iter().all(|at| marked.is_marked(at));
        for square @ Point { x, y } in visited().filter(is_counted).take(SUSPECTS) {
            let is_whole =
                move |job: &[Numbers]| square.corners().into_iter().all(|at| has_point(job, at));
            measures.push(Measure::of_input(HasSquare { x, y }, Flag, is_whole));
        }
        for point @ Point { x, y } in visited().take(SUSPECTS) {
            measures
                .push(Measure::of_input(HasPoint { x, y }, Flag, move |job| has_point(job, point)));
        }
        measures
    }

    /// One small curve at a time, in each direction, and then single segments close together.
    fn plain_inputs(&self, rng: &mut Rng) -> Vec<Vec<Records>> {
        let shapes = (0..4).cartesian_product(0..=6);
        let curves =
            shapes.map(|(direction, generation)| vec![[MIDDLE, MIDDLE, direction, generation]]);
        let segments = (0..16).map(|_| cluster(rng, 14, Point::new(MIDDLE, MIDDLE), 2, 0..=0));
        vec![curves.collect(), segments.collect()]
    }
}

fn count_of(job: &[Numbers], rule: Rule) -> u64 {
    let count = count_squares(&Curve::checked(job), rule, &mut { Budget::UNLIMITED });
    count.expect("the budget is unlimited")
}

/// Each point of each curve, as often as it is visited.
fn points(job: &[Numbers]) -> impl Iterator<Item = Point> + use<> {
    let path = |curve: Curve| std::iter::once(curve.start).chain(curve.walk().map(|(_, end)| end));
    Curve::checked(job).into_iter().flat_map(path)
}

fn board(job: &[Numbers]) -> Board {
    let mut board = Board::new(GRID, Rule::Corners);
    points(job).for_each(|point| board.mark_point(point));
    board
}

fn has_point(job: &[Numbers], point: Point) -> bool {
    fn lies_on(point: Point, curve: Curve) -> bool {
        curve.bounds().contains(Bounds::square(point, 0))
            && curve
                .halves()
                .is_none_or(|halves| halves.into_iter().any(|half| lies_on(point, half)))
    }
    Curve::checked(job).into_iter().any(|curve| lies_on(point, curve))
}

fn meets(earlier: &[Numbers], curve: Numbers) -> bool {
    let own = board(&[curve]);
    points(earlier).any(|point| own.is_marked(point))
}
