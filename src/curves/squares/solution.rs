//! The naive solution of the squares problem, with a switch for each known mistake. It lists each
//! curve's directions, walks them on a board, and tests every square.

use super::board::{Board, Border, LAST, Squares, each_point, transposed};
use super::count::{GRID, count_squares};
use super::curve::Curve;
use super::generate::cluster;
use super::pen::{MAX_WIDTH, Pen};
use super::picture::drawing::Drawing;
use super::picture::terminal::side_by_side;
use super::picture::{figures, segments_of};
use super::plane::{Bounds, Direction, Point};
use crate::api::Figure;
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::hint::Hint;
use crate::curves::mistake::{Behaviour, Mistake, Prediction, Solution};
use crate::curves::picture::{Caption, Captions};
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
    pub edge: Border,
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
    Right,
    /// Every row of its array is the same list, so a point marks its whole column.
    SharesRows {
        by_column: bool,
    },
    /// It does not test this one of a square's [corners](Point::corners).
    SkipsCorner(usize),
}

/// A curve of a job, as a solution takes it.
#[derive(Clone, Copy)]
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
            counting: Counting::Right,
            edge: Border::Right,
        }
    }

    /// `None` if the job is too long to walk.
    fn strokes(&self, job: &[Numbers]) -> Option<Vec<Stroke>> {
        let (mut segments, mut walked) = (0, 0);
        let stroke = |(index, &[x, y, direction, generation]): (usize, &Numbers)| {
            let generation = (generation + self.extra_generations).clamp(0, 20) as u32;
            segments = (if self.clears_directions { 1 } else { segments + 1 }) << generation;
            walked += segments;
            let is_kept =
                self.kept == Kept::All || (self.kept == Kept::OnlyLast) == (index + 1 == job.len());
            let start = transposed(Point::new(x, y), self.swaps_start);
            (walked <= MAX_WALKED).then_some(Stroke {
                start,
                direction: direction as u8,
                generation,
                segments,
                is_kept,
            })
        };
        job.iter().enumerate().map(stroke).collect()
    }

    /// What `draw` makes of each stroke's list of directions.
    fn each_list<T>(&self, strokes: &[Stroke], draw: impl Fn(&Stroke, &[u8]) -> T) -> Vec<T> {
        let mut directions = Vec::new();
        let next = |stroke: &Stroke| {
            if self.clears_directions {
                directions.clear();
            }
            self.pen.extend(&mut directions, stroke.direction, stroke.generation);
            draw(stroke, &directions)
        };
        strokes.iter().map(next).collect()
    }

    /// A job's strokes, and the board that they leave. `None` if the job is too large to walk.
    fn walk(&self, job: &[Numbers]) -> Option<(Vec<Stroke>, Board)> {
        let strokes = self.strokes(job)?;
        let shapes: Vec<_> = match self.clears_directions {
            true => strokes
                .iter()
                .map(|it| self.pen.curve(it.direction, it.generation))
                .collect::<Option<_>>()?,
            false => self
                .each_list(&strokes, |_, list| self.pen.shape(list))
                .into_iter()
                .collect::<Option<_>>()?,
        };
        // An array that is too small has no place for a stray point on the far edge.
        let stray =
            self.stray.filter(|point| self.edge == Border::Right || point.x.max(point.y) < LAST);
        let placed =
            shapes.iter().zip(&strokes).map(|(shape, stroke)| shape.bounds().moved(stroke.start));
        let bounds =
            placed.chain(stray.map(|point| Bounds::square(point, 0))).reduce(Bounds::union)?;
        let mut board =
            (bounds.longer_side() <= MAX_WIDTH).then(|| Board::new(bounds, self.pen.rule))?;
        for (shape, stroke) in shapes.iter().zip(&strokes).filter(|(_, stroke)| stroke.is_kept) {
            board.stamp(shape, stroke.start);
        }
        stray.into_iter().for_each(|point| board.mark_point(point));
        Some((strokes, board))
    }

    /// The squares that it counts on the judges' grid.
    fn squares(&self, board: &Board) -> Squares {
        match self.counting {
            Counting::Right => board.squares_on_the_grid(self.pen.rule, self.edge),
            Counting::SharesRows { by_column } => {
                let (mut shared, Bounds { min, max }) =
                    (Board::new(GRID, Rule::Corners), board.bounds());
                let across = transposed(min, by_column).y..=transposed(max, by_column).y;
                for x in 0..=LAST {
                    let at = |y| transposed(Point::new(x, y), by_column);
                    if across.clone().any(|y| board.is_marked(at(y))) {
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
        let (is_flipped, turns_back) = (self.pen.steps == Y_FLIPPED, self.pen.turn != 1);
        let draws_dragons = Self {
            pen: Pen {
                steps: if is_flipped { Y_FLIPPED } else { Direction::ALL },
                turn: self.pen.turn,
                ..Pen::new(self.pen.rule)
            },
            swaps_start: self.swaps_start,
            extra_generations: self.extra_generations,
            ..Self::new(self.asked_rule)
        };
        let curve = |&[x, y, direction, generation]: &Numbers| {
            let Point { x, y } = transposed(Point::new(x, y), self.swaps_start);
            let y = if is_flipped == turns_back { y } else { -y };
            let direction = if turns_back { -direction & 3 } else { direction };
            Curve::new([x, y, direction, (generation + self.extra_generations).max(0)]).ok()
        };
        budget.spend(job.len())?;
        let curves: Option<Vec<_>> = job.iter().map(curve).collect();
        let curves = curves.filter(|_| *self == draws_dragons);
        curves.map(|curves| count_squares(&curves, self.pen.rule, budget)).transpose()
    }

    /// The right drawing and, if it differs, this solution's, each after its title.
    fn drawings(&self, job: &[Numbers], captions: Captions) -> Vec<(String, Drawing)> {
        let right = Drawing::of(&Curve::checked(job), self.asked_rule);
        let differs = |own: &Drawing| {
            own.paths != right.paths
                || own.points != right.points
                || own.squares.len() != right.squares.len()
        };
        let own = (*self != Self::new(self.asked_rule))
            .then(|| self.drawing(job))
            .flatten()
            .filter(differs);
        let own =
            own.map(|own| (captions(Caption::MistakenSquares { squares: own.squares.len() }), own));
        let title = captions(Caption::RightSquares { squares: right.squares.len() });
        [(title, right)].into_iter().chain(own).collect()
    }

    fn drawing(&self, job: &[Numbers]) -> Option<Drawing> {
        let (strokes, board) = self.walk(job)?;
        let paths = self.each_list(&strokes, |it, list| {
            if it.is_kept { self.pen.path(it.start, list) } else { Vec::new() }
        });
        let mut points: std::collections::BTreeSet<_> = board.points().into_iter().collect();
        if let Border::LosesPast(last) = self.edge {
            points.retain(|point| point.x <= last.x && point.y <= last.y);
        }
        Some(Drawing { paths, points, squares: self.squares(&board).into_points() })
    }
}

impl Solution for Walker {
    fn predict(&self, job: &[Numbers], budget: &mut Budget) -> Result<Prediction, Exhausted> {
        let undefined = |counts: &[usize]| Prediction {
            behaviour: Behaviour::Undefined,
            answers: counts.iter().map(usize::to_string).collect(),
        };
        let Some((strokes, board)) = self.walk(job) else {
            budget.spend(MAX_WALKED / 4)?;
            let count = self.count_large(job, budget)?;
            return Ok(undefined(count.map(|count| count as usize).as_slice()));
        };
        let lengths = strokes.iter().filter(|it| it.is_kept).map(|it| it.segments);
        let (bounds, size) = (board.bounds(), board.bounds().size());
        budget.spend(64 + (lengths.clone().sum::<usize>() + (size.x * size.y) as usize) / 2)?;

        let count = self.squares(&board).count();
        if !GRID.contains(bounds) {
            return Ok(undefined(&[board.squares(self.pen.rule, bounds, None).count(), count]));
        }
        let overruns_its_list = lengths.max() > Some(OFFICIAL_LIST);
        Ok(match self.edge {
            _ if overruns_its_list => undefined(&[count]),
            edge if board.crashes(edge) => Prediction::new(Behaviour::Crashes, ""),
            // An array that is too small ends before the last row. A program that writes much
            // there overwrites its other variables, and then there is no telling what it prints.
            Border::Wraps { width: LAST, by_column, .. }
                if board.points_in_last_row(by_column) > 2 =>
            {
                undefined(&[])
            }
            Border::Wraps { by_column, .. } if transposed(bounds.max, by_column).y == LAST => {
                undefined(&[count])
            }
            Border::LosesPast(_) | Border::Wraps { width: LAST, .. }
                if board.touches_the_far_edge() =>
            {
                undefined(&[count])
            }
            _ => Prediction::new(Behaviour::Prints, count),
        })
    }

    fn probe(&self, rng: &mut Rng) -> Records {
        let (along, across) = (rng.uniform(20..=80), rng.uniform(0..=1) == 1);
        let on_edge = |x, y| transposed(Point::new(x, y), across);
        let centres = match (self.stray, self.edge) {
            (Some(stray), _) if rng.uniform(0..=3) > 0 => vec![stray],
            (_, Border::Wraps { .. }) => vec![on_edge(LAST, along), on_edge(0, along + 1)],
            (_, Border::Right) => vec![Point::new(LAST / 2, LAST / 2)],
            _ => vec![on_edge(LAST, along)],
        };
        let mut records = Vec::new();
        for centre in centres {
            let (count, radius, largest) =
                (rng.uniform(1..=3), rng.uniform(1..=2), rng.uniform(0..=4));
            records.extend(cluster(
                rng,
                count,
                transposed(centre, self.swaps_start),
                radius,
                0..=largest,
            ));
        }
        records
    }

    fn working(&self, job: &[Numbers], rows_first: bool, captions: Captions) -> Option<String> {
        let drawings = self.drawings(job, captions);
        let titled =
            drawings.iter().map(|(title, drawing)| (&**title, drawing)).collect::<Vec<_>>();
        side_by_side(&titled, rows_first, captions)
            .or_else(|| side_by_side(&titled[..1], rows_first, captions))
    }

    fn figures(&self, job: &[Numbers], rows_first: bool, captions: Captions) -> Vec<Figure> {
        match segments_of(&Curve::checked(job)) <= MAX_WALKED as u64 {
            true => figures(self.drawings(job, captions), rows_first, captions),
            false => Vec::new(),
        }
    }

    /// The points that would complete just as many squares as were printed too many.
    fn infer(&self, job: &[Numbers], printed: &str) -> Vec<Mistake> {
        let walk =
            self.walk(job).filter(|_| self.pen.rule == Rule::Corners && self.stray.is_none());
        let Some(((_, board), printed)) = walk.zip(printed.parse::<usize>().ok()) else {
            return Vec::new();
        };
        let count = self.squares(&board).count();
        let Some(excess @ 1..=4) = printed.checked_sub(count) else {
            return Vec::new();
        };
        let completed = |point: Point| {
            let lacks_only_it = |square: &Point| {
                square
                    .corners()
                    .into_iter()
                    .all(|corner| (corner == point) != board.is_marked(corner))
            };
            (point - Point::new(1, 1)).corners().into_iter().filter(lacks_only_it).count()
        };
        let fits =
            |&point: &Point| GRID.contains(Bounds::square(point, 0)) && completed(point) == excess;
        each_point(board.bounds())
            .filter(fits)
            .map(|point| stray_point(point).with_rarity(6.0))
            .collect()
    }
}

/// The mistake of always marking `point`.
pub fn stray_point(point: Point) -> Mistake {
    let Point { x, y } = point;
    Mistake::new(Hint::StrayPoint { x, y }, move |walker: &mut Walker| walker.stray = Some(point))
}
