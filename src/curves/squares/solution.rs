//! The naive solution of the squares problem, with a switch for each known mistake. It lists each
//! curve's directions, walks them on a board, and tests every square.

use super::board::{Board, LAST, Squares};
use super::border::{Border, undefined};
use super::count::{GRID, count_squares};
use super::curve::Curve;
use super::generate::cluster;
use super::pen::{MAX_WIDTH, Pen};
use super::picture::{self, Drawing, Wording};
use super::plane::{Bounds, Direction, Point};
use crate::api::Figure;
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::hint::Hint;
use crate::curves::mistake::{Mistake, Prediction, Solution};
use crate::curves::picture::Captions;
use crate::curves::rng::Rng;
use crate::curves::rule::Rule;
use crate::text::{Numbers, Records};

/// The longest list of directions that an official curve needs. A longer one may overrun an array.
const OFFICIAL_LIST: usize = 1 << 10;
/// A job with more segments than this is not walked.
const MAX_WALKED: usize = 1 << 16;

pub const Y_FLIPPED: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

#[derive(Clone, PartialEq)]
pub struct Walker {
    /// The rule of the problem, which need not be the one that the solution counts by.
    asked_rule: Rule,
    pub pen: Pen,
    pub swaps_start: bool,
    pub extra_generations: i64,
    pub clears_directions: bool,
    pub stray: Option<Point>,
    pub kept: Kept,
    pub counting: Counting,
    pub border: Border,
}

/// Which curves are on the board when a solution counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    All,
    AllButLast,
    OnlyLast,
}

/// How a solution finds the squares on its board.
#[derive(Clone, Copy, PartialEq)]
pub enum Counting {
    Correct,
    /// Every row of its array is the same list, so a point marks its whole column.
    SharesRows {
        by_column: bool,
    },
    /// It does not test this one of a square's [corners](Point::corners).
    SkipsCorner(usize),
}

/// A curve of a job, as a solution takes it.
struct Stroke {
    start: Point,
    direction: u8,
    generation: u32,
    /// The length of its list of directions.
    segments: usize,
    /// It is still on the board when the solution counts.
    is_kept: bool,
}

impl Walker {
    pub fn new(rule: Rule) -> Self {
        Self {
            asked_rule: rule,
            pen: Pen::new(rule),
            swaps_start: false,
            extra_generations: 0,
            clears_directions: true,
            stray: None,
            kept: Kept::All,
            counting: Counting::Correct,
            border: Border::Correct,
        }
    }

    /// `None` if the job is too long to walk.
    fn strokes(&self, job: &[Numbers]) -> Option<Vec<Stroke>> {
        let mut strokes = Vec::with_capacity(job.len());
        let mut segments = 0;
        let mut walked = 0;
        for (number, &[x, y, direction, generation]) in (1..).zip(job) {
            let generation = (generation + self.extra_generations).clamp(0, 20) as u32;
            segments = (if self.clears_directions { 1 } else { segments + 1 }) << generation;
            walked += segments;
            if walked > MAX_WALKED {
                return None;
            }
            let is_kept = match self.kept {
                Kept::All => true,
                Kept::AllButLast => number < job.len(),
                Kept::OnlyLast => number == job.len(),
            };
            let start = Point::new(x, y).transposed_if(self.swaps_start);
            strokes.push(Stroke {
                start,
                direction: direction as u8,
                generation,
                segments,
                is_kept,
            });
        }
        Some(strokes)
    }

    /// The points that each stroke visits, measured from its start.
    fn paths(&self, strokes: &[Stroke]) -> impl Iterator<Item = Vec<Point>> {
        let mut directions = Vec::new();
        strokes.iter().map(move |stroke| {
            if self.clears_directions {
                directions.clear();
            }
            self.pen.path(&mut directions, stroke.direction, stroke.generation)
        })
    }

    /// A job's strokes, and the board that they leave. `None` if the job is too large to walk.
    fn walk(&self, job: &[Numbers]) -> Option<(Vec<Stroke>, Board)> {
        let strokes = self.strokes(job)?;
        let shapes: Option<Vec<_>> = if self.clears_directions {
            strokes.iter().map(|it| self.pen.cached_shape(it.direction, it.generation)).collect()
        } else {
            self.paths(&strokes).map(|path| self.pen.shape(&path)).collect()
        };
        let shapes = shapes?;
        let placed = shapes.iter().zip(&strokes);
        // An array that is too small has no room for a stray point on the far edge.
        let stray = self.stray.filter(|it| self.border == Border::Correct || it.x.max(it.y) < LAST);
        let extents = placed.clone().map(|(shape, stroke)| shape.bounds.moved(stroke.start));
        let bounds = extents.chain(Bounds::around(stray)).reduce(Bounds::union)?;
        if bounds.longer_side() > MAX_WIDTH {
            return None;
        }
        let mut board = Board::new(bounds, self.pen.rule);
        for (shape, stroke) in placed.filter(|(_, stroke)| stroke.is_kept) {
            board.stamp(shape, stroke.start);
        }
        if let Some(point) = stray {
            board.mark_point(point);
        }
        Some((strokes, board))
    }

    /// The squares that it counts on the judges' grid.
    fn squares(&self, board: &Board) -> Squares {
        match self.counting {
            Counting::Correct => self.border.squares(board, self.pen.rule),
            Counting::SharesRows { by_column } => {
                let mut shared = Board::new(GRID, Rule::Corners);
                let Bounds { min, max } = board.bounds;
                let rows = min.transposed_if(by_column).y..=max.transposed_if(by_column).y;
                for x in 0..=LAST {
                    let at = |y| Point::new(x, y).transposed_if(by_column);
                    if rows.clone().any(|y| board.is_marked(at(y))) {
                        (0..=LAST).for_each(|y| shared.mark_point(at(y)));
                    }
                }
                shared.squares(Rule::Corners, GRID, None)
            }
            Counting::SkipsCorner(skipped) => board.squares(Rule::Corners, GRID, Some(skipped)),
        }
    }

    /// The count for a job that is too large to walk. It is known only if the mistakes turn the
    /// curves into other dragon curves, or into their mirror images, which count the same.
    fn count_large(&self, job: &[Numbers], budget: &mut Budget) -> Result<Option<u64>, Exhausted> {
        budget.spend(job.len())?;
        let Pen { rule, steps, turn, .. } = self.pen;
        let draws_dragons = Self {
            pen: Pen { steps, turn, ..Pen::new(rule) },
            swaps_start: self.swaps_start,
            extra_generations: self.extra_generations,
            ..Self::new(self.asked_rule)
        };
        if *self != draws_dragons || ![Direction::ALL, Y_FLIPPED].contains(&steps) {
            return Ok(None);
        }
        let turns_back = turn != 1;
        let curve = |&[x, y, direction, generation]: &Numbers| {
            let Point { x, y } = Point::new(x, y).transposed_if(self.swaps_start);
            let y = if (steps == Y_FLIPPED) == turns_back { y } else { -y };
            let direction = if turns_back { -direction & 3 } else { direction };
            Curve::new([x, y, direction, (generation + self.extra_generations).max(0)]).ok()
        };
        let curves: Option<Vec<_>> = job.iter().map(curve).collect();
        curves.map(|curves| count_squares(&curves, rule, budget)).transpose()
    }

    /// What it draws. `None` if it has no mistake, or the job is too large to walk.
    fn mistaken_drawing(&self, job: &[Numbers]) -> Option<Drawing> {
        if *self == Self::new(self.asked_rule) {
            return None;
        }
        let (strokes, board) = self.walk(job)?;
        let mut drawing = Drawing::default();
        for (path, stroke) in self.paths(&strokes).zip(&strokes) {
            let path = path.into_iter().map(|point| point + stroke.start);
            drawing.paths.push(if stroke.is_kept { path.collect() } else { Vec::new() });
        }
        drawing.points.extend(board.points());
        if let Border::LosesPast(last) = self.border {
            drawing.points.retain(|point| point.x <= last.x && point.y <= last.y);
        }
        let Squares { corners, others } = self.squares(&board);
        drawing.squares = [corners.points(), others].concat();
        Some(drawing)
    }
}

impl Solution for Walker {
    fn predict(&self, job: &[Numbers], budget: &mut Budget) -> Result<Prediction, Exhausted> {
        let Some((strokes, board)) = self.walk(job) else {
            budget.spend(MAX_WALKED / 4)?;
            let count = self.count_large(job, budget)?;
            return Ok(undefined(count.map(|count| count as usize).as_slice()));
        };
        let lengths = strokes.iter().filter(|it| it.is_kept).map(|it| it.segments);
        let size = board.bounds.size();
        budget.spend(64 + (lengths.clone().sum::<usize>() + (size.x * size.y) as usize) / 2)?;

        let count = self.squares(&board).count();
        Ok(if !GRID.contains(board.bounds) {
            undefined(&[board.squares(self.pen.rule, board.bounds, None).count(), count])
        } else if lengths.max() > Some(OFFICIAL_LIST) {
            undefined(&[count])
        } else {
            self.border.predict(&board, count)
        })
    }

    fn probe(&self, rng: &mut Rng) -> Records {
        let along = rng.uniform(20..=80);
        let is_bottom = rng.uniform(0..=1) == 1;
        let on_edge = |x, y| Point::new(x, y).transposed_if(is_bottom);
        let centres = match (self.stray, self.border) {
            (Some(stray), _) if rng.uniform(0..=3) > 0 => vec![stray],
            (_, Border::Wraps { .. }) => vec![on_edge(LAST, along), on_edge(0, along + 1)],
            (_, Border::Correct) => vec![Point::new(LAST / 2, LAST / 2)],
            _ => vec![on_edge(LAST, along)],
        };
        let curves_near = |centre: Point| {
            let count = rng.uniform(1..=3);
            let radius = rng.uniform(1..=2);
            let largest = rng.uniform(0..=4);
            cluster(rng, count, centre.transposed_if(self.swaps_start), radius, 0..=largest)
        };
        centres.into_iter().flat_map(curves_near).collect()
    }

    fn working(&self, job: &[Numbers], rows_first: bool, captions: Captions) -> Option<String> {
        let wording = Wording { rows_first, captions };
        picture::working(job, self.asked_rule, self.mistaken_drawing(job), wording)
    }

    fn figures(&self, job: &[Numbers], rows_first: bool, captions: Captions) -> Vec<Figure> {
        let wording = Wording { rows_first, captions };
        picture::figures(job, self.asked_rule, self.mistaken_drawing(job), wording)
    }

    /// The points that would complete just as many squares as were printed too many.
    fn infer(&self, job: &[Numbers], printed: &str) -> Vec<Mistake> {
        if self.pen.rule == Rule::Corners
            && self.stray.is_none()
            && let Ok(printed) = printed.parse::<usize>()
            && let Some((_, board)) = self.walk(job)
            && let Some(excess @ 1..=4) = printed.checked_sub(self.squares(&board).count())
        {
            let fits = |&point: &Point| GRID.holds(point) && completed_by(point, &board) == excess;
            let points = board.bounds.points().filter(fits);
            return points.map(|point| stray_point(point).with_rarity(6.0)).collect();
        }
        Vec::new()
    }
}

/// How many squares lack only this one of their corners.
fn completed_by(point: Point, board: &Board) -> usize {
    let lacks_only_it = |square: &Point| {
        square.corners().into_iter().all(|corner| (corner == point) != board.is_marked(corner))
    };
    (point - Point::new(1, 1)).corners().into_iter().filter(lacks_only_it).count()
}

/// The mistake of always marking `point`.
pub fn stray_point(point: Point) -> Mistake {
    let Point { x, y } = point;
    Mistake::new(Hint::StrayPoint { x, y }, move |walker: &mut Walker| walker.stray = Some(point))
}
