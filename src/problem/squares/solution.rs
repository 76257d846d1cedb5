//! The naive solution of the squares problem, with a switch for each known mistake. It lists each
//! curve's directions, walks them on a board, and tests every square.

use rustc_hash::FxHashSet;

use super::board::{Board, Border, LAST, each_point, transposed};
use super::count::{GRID, count_squares};
use super::curve::Curve;
use super::generate::cluster;
use super::picture::drawing::Drawing;
use super::picture::terminal::side_by_side;
use super::plane::{Bounds, Direction, Point};
use crate::problem::budget::{Budget, Exhausted};
use crate::problem::dice::Dice;
use crate::problem::hint::Hint;
use crate::problem::mistake::{Behaviour, Mistake, Prediction, Solution};
use crate::problem::picture::{Caption, Captions};
use crate::problem::rule::Rule;
use crate::text::{Numbers, Records};

/// The longest list of directions that an official curve needs. A longer one may overrun an array.
const OFFICIAL_LIST: usize = 1 << 10;
/// A job with more segments than this, or a wider one, is not walked.
const MAX_WALKED: usize = 1 << 16;
const MAX_WIDTH: i64 = 1 << 10;

pub const Y_FLIPPED: [Direction; 4] = [
    Direction::Right,
    Direction::Down,
    Direction::Left,
    Direction::Up,
];

#[derive(Clone, PartialEq)]
pub struct Walker {
    /// The rule of the problem, and the one that the solution counts by.
    asked_rule: Rule,
    pub rule: Rule,
    /// The step that each of the directions 0 to 3 takes.
    pub steps: [Direction; 4],
    pub swaps_start: bool,
    /// What is added to each direction of the copy, mod 4.
    pub turn: u8,
    pub reverses_copy: bool,
    pub extra_generations: i64,
    pub clears_directions: bool,
    pub marks_start: bool,
    pub marks_end: bool,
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

/// What a solution has drawn.
struct Walk {
    paths: Vec<Vec<Point>>,
    board: Board,
}

impl Walker {
    pub fn new(rule: Rule) -> Self {
        Self {
            asked_rule: rule,
            rule,
            steps: Direction::ALL,
            swaps_start: false,
            turn: 1,
            reverses_copy: true,
            extra_generations: 0,
            clears_directions: true,
            marks_start: true,
            marks_end: true,
            stray: None,
            kept: Kept::All,
            counting: Counting::Right,
            edge: Border::Right,
        }
    }

    /// `None` if the job is too large to walk.
    fn walk(&self, job: &[Numbers]) -> Option<Walk> {
        let (mut paths, mut directions, mut walked) = (Vec::new(), Vec::<u8>::new(), 0);
        let steps = self.steps.map(Direction::step);
        for &[x, y, direction, generation] in job {
            if self.clears_directions {
                directions.clear();
            }
            directions.push(direction as u8);
            let generation = (generation + self.extra_generations).clamp(0, 20);
            walked += directions.len() << generation;
            if walked > MAX_WALKED {
                return None;
            }
            for _ in 0..generation {
                let half = directions.len();
                directions.extend_from_within(..);
                let copy = &mut directions[half..];
                copy.iter_mut()
                    .for_each(|turned| *turned = (*turned + self.turn) % 4);
                if self.reverses_copy {
                    copy.reverse();
                }
            }
            let mut at = transposed(Point::new(x, y), self.swaps_start);
            let mut path = vec![at];
            path.extend(directions.iter().map(|&direction| {
                at = at + steps[usize::from(direction)];
                at
            }));
            paths.push(path);
        }

        // An array that is too small has no place for a stray point on the far edge.
        let stray = self
            .stray
            .filter(|point| self.edge == Border::Right || point.x.max(point.y) < LAST);
        let points = paths.iter().flatten().chain(&stray);
        let bounds = points
            .map(|&point| Bounds::square(point, 0))
            .reduce(Bounds::union)?;
        let mut board = (bounds.longer_side() <= MAX_WIDTH).then(|| Board::new(bounds))?;
        let last = paths.len() - 1;
        match self.kept {
            Kept::All => {}
            Kept::AllButLast => paths[last].clear(),
            Kept::OnlyLast => paths[..last].fill(Vec::new()),
        }
        for path in paths.iter().filter(|path| !path.is_empty()) {
            let marked = usize::from(!self.marks_start)..path.len() - usize::from(!self.marks_end);
            path[marked]
                .iter()
                .for_each(|&point| board.mark_point(point));
            if self.rule == Rule::Sides {
                path.windows(2)
                    .for_each(|ends| board.mark_segment(ends[0], ends[1]));
            }
        }
        stray.into_iter().for_each(|point| board.mark_point(point));
        Some(Walk { paths, board })
    }

    /// The top left corners of the squares that it counts on the judges' grid.
    fn squares(&self, board: &Board) -> Vec<Point> {
        let is_on_the_grid = |&square: &Point| GRID.contains(Bounds::square(square, 1));
        match self.counting {
            Counting::Right => board.squares_on_the_grid(self.rule, self.edge),
            Counting::SharesRows { by_column } => {
                let marked: FxHashSet<_> = board
                    .points()
                    .map(|at| transposed(at, by_column).x)
                    .collect();
                let columns = (0..LAST).filter(|x| marked.contains(x) && marked.contains(&(x + 1)));
                let column = |x| (0..LAST).map(move |y| transposed(Point::new(x, y), by_column));
                columns.flat_map(column).collect()
            }
            Counting::SkipsCorner(skipped) => {
                // Each square that counts is found from the corner opposite the skipped one.
                let opposite = Point::ORIGIN.corners()[3 - skipped];
                let counts = |square: &Point| {
                    (0..4).all(|at| at == skipped || board.is_marked(square.corners()[at]))
                };
                board
                    .points()
                    .map(|at| at - opposite)
                    .filter(is_on_the_grid)
                    .filter(counts)
                    .collect()
            }
        }
    }

    /// The count for a job that is too large to walk. It is known only if the mistakes turn the
    /// curves into other dragon curves, or into their mirror images, which count the same.
    fn count_large(&self, job: &[Numbers], budget: &mut Budget) -> Result<Option<u64>, Exhausted> {
        let (is_flipped, turns_back) = (self.steps == Y_FLIPPED, self.turn != 1);
        let draws_dragons = Self {
            rule: self.rule,
            steps: if is_flipped {
                Y_FLIPPED
            } else {
                Direction::ALL
            },
            swaps_start: self.swaps_start,
            turn: self.turn,
            extra_generations: self.extra_generations,
            ..Self::new(self.asked_rule)
        };
        let curve = |&[x, y, direction, generation]: &Numbers| {
            let Point { x, y } = transposed(Point::new(x, y), self.swaps_start);
            let y = if is_flipped == turns_back { y } else { -y };
            let direction = if turns_back {
                -direction & 3
            } else {
                direction
            };
            Curve::new([
                x,
                y,
                direction,
                (generation + self.extra_generations).max(0),
            ])
            .ok()
        };
        budget.spend(job.len())?;
        let curves: Option<Vec<_>> = job.iter().map(curve).collect();
        let curves = curves.filter(|_| *self == draws_dragons);
        curves
            .map(|curves| count_squares(&curves, self.rule, budget))
            .transpose()
    }

    fn drawing(&self, job: &[Numbers]) -> Option<Drawing> {
        let Walk { paths, board } = self.walk(job)?;
        let mut points: std::collections::BTreeSet<_> = board.points().collect();
        if let Border::LosesPast(last) = self.edge {
            points.retain(|point| point.x <= last.x && point.y <= last.y);
        }
        Some(Drawing {
            paths,
            points,
            squares: self.squares(&board),
        })
    }
}

impl Solution for Walker {
    fn predict(&self, job: &[Numbers], budget: &mut Budget) -> Result<Prediction, Exhausted> {
        let undefined = |counts: &[usize]| Prediction {
            behaviour: Behaviour::Undefined,
            answers: counts.iter().map(usize::to_string).collect(),
        };
        let Some(Walk { paths, board }) = self.walk(job) else {
            budget.spend(MAX_WALKED / 4)?;
            let count = self.count_large(job, budget)?;
            return Ok(undefined(count.map(|count| count as usize).as_slice()));
        };
        let (bounds, size) = (board.bounds(), board.bounds().size());
        budget.spend(
            64 + (paths.iter().map(Vec::len).sum::<usize>() + (size.x * size.y) as usize) / 2,
        )?;

        let count = self.squares(&board).len();
        if !GRID.contains(bounds) {
            return Ok(undefined(&[board.squares(self.rule).len(), count]));
        }
        let overruns_its_list = paths.iter().any(|path| path.len() > OFFICIAL_LIST + 1);
        Ok(match self.edge {
            _ if overruns_its_list => undefined(&[count]),
            edge if board.crashes(edge) => Prediction::new(Behaviour::Crashes, ""),
            // An array that is too small ends before the last row. A program that writes much
            // there overwrites its other variables, and then there is no telling what it prints.
            Border::Wraps {
                width: LAST,
                by_column,
                ..
            } if board.points_in_last_row(by_column) > 2 => undefined(&[]),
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

    fn probe(&self, dice: &mut Dice) -> Records {
        let (along, across) = (dice.roll(20..=80), dice.roll(0..=1) == 1);
        let on_edge = |x, y| transposed(Point::new(x, y), across);
        let centres = match (self.stray, self.edge) {
            (Some(stray), _) if dice.roll(0..=3) > 0 => vec![stray],
            (_, Border::Wraps { .. }) => vec![on_edge(LAST, along), on_edge(0, along + 1)],
            (_, Border::Right) => vec![Point::new(LAST / 2, LAST / 2)],
            _ => vec![on_edge(LAST, along)],
        };
        let mut records = Vec::new();
        for centre in centres {
            let (count, radius, largest) = (dice.roll(1..=3), dice.roll(1..=2), dice.roll(0..=4));
            records.extend(cluster(
                dice,
                count,
                transposed(centre, self.swaps_start),
                radius,
                0..=largest,
            ));
        }
        records
    }

    fn working(&self, job: &[Numbers], rows_first: bool, captions: Captions) -> Option<String> {
        let right = Drawing::of(&Curve::checked(job), self.asked_rule);
        let title = captions(Caption::RightSquares {
            squares: right.squares.len(),
        });
        let own = self.drawing(job).filter(|own| {
            own.paths != right.paths
                || own.points != right.points
                || own.squares.len() != right.squares.len()
        });
        let both = own.and_then(|own| {
            let own_title = captions(Caption::MistakenSquares {
                squares: own.squares.len(),
            });
            side_by_side(
                &[(&title, &right), (&own_title, &own)],
                rows_first,
                captions,
            )
        });
        both.or_else(|| side_by_side(&[(&title, &right)], rows_first, captions))
    }

    /// The points that would complete just as many squares as were printed too many.
    fn infer(&self, job: &[Numbers], printed: &str) -> Vec<Mistake> {
        let walk = self
            .walk(job)
            .filter(|_| self.rule == Rule::Corners && self.stray.is_none());
        let Some((Walk { board, .. }, printed)) = walk.zip(printed.parse::<usize>().ok()) else {
            return Vec::new();
        };
        let count = self.squares(&board).len();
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
            (point - Point::new(1, 1))
                .corners()
                .into_iter()
                .filter(lacks_only_it)
                .count()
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
    Mistake::new(Hint::StrayPoint { x, y }, move |walker: &mut Walker| {
        walker.stray = Some(point)
    })
}
