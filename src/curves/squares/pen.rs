//! How a naive solution draws one curve, and a cache of the shapes that it has drawn.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::board::Board;
use super::marks::segment_mark;
use super::plane::{Bounds, Direction, Point};
use crate::curves::rule::Rule;

/// A wider shape, or job, is not drawn.
pub const MAX_WIDTH: i64 = 1 << 10;
/// The cache holds what official curves become under any mistake, and is emptied when it is full.
const LAST_CACHED_GENERATION: u32 = 11;
const CACHE_SIZE: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pen {
    /// The rule that the solution counts by, which says whether it marks segments.
    pub rule: Rule,
    /// The step that each of the directions 0 to 3 takes.
    pub steps: [Direction; 4],
    /// What is added to each direction of the copy, mod 4.
    pub turn: u8,
    pub reverses_copy: bool,
    pub marks_start: bool,
    pub marks_end: bool,
}

impl Pen {
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            steps: Direction::ALL,
            turn: 1,
            reverses_copy: true,
            marks_start: true,
            marks_end: true,
        }
    }

    /// Adds `direction` to a list of them, doubles the list for each generation, and returns the
    /// points that the list then visits from the origin.
    pub fn path(self, directions: &mut Vec<u8>, direction: u8, generation: u32) -> Vec<Point> {
        directions.push(direction);
        for _ in 0..generation {
            let half = directions.len();
            directions.extend_from_within(..);
            let copy = &mut directions[half..];
            copy.iter_mut().for_each(|turned| *turned = (*turned + self.turn) % 4);
            if self.reverses_copy {
                copy.reverse();
            }
        }
        let steps = self.steps.map(Direction::step);
        let mut at = Point::ORIGIN;
        let step = |&direction: &u8| {
            at = at + steps[usize::from(direction)];
            at
        };
        std::iter::once(Point::ORIGIN).chain(directions.iter().map(step)).collect()
    }

    /// What it marks along a path. `None` if that is too wide.
    pub fn shape(self, path: &[Point]) -> Option<Arc<Board>> {
        let bounds = Bounds::around(path.iter().copied())?;
        if bounds.longer_side() > MAX_WIDTH {
            return None;
        }
        let mut board = Board::new(bounds, self.rule);
        let marked = usize::from(!self.marks_start)..path.len() - usize::from(!self.marks_end);
        path[marked].iter().for_each(|&point| board.mark_point(point));
        if self.rule == Rule::Sides {
            path.windows(2).for_each(|ends| board.mark(segment_mark(ends[0], ends[1])));
        }
        Some(board.into())
    }

    /// The shape of a curve whose list of directions starts empty.
    pub fn cached_shape(self, direction: u8, generation: u32) -> Option<Arc<Board>> {
        type Table = FxHashMap<(Pen, u8, u32), Arc<Board>>;
        static SHAPES: LazyLock<RwLock<Table>> = LazyLock::new(RwLock::default);
        let key = (self, direction, generation);
        if let Some(shape) = SHAPES.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Some(Arc::clone(shape));
        }
        let shape = self.shape(&self.path(&mut Vec::new(), direction, generation))?;
        if generation <= LAST_CACHED_GENERATION {
            let mut shapes = SHAPES.write().unwrap_or_else(PoisonError::into_inner);
            if shapes.len() == CACHE_SIZE {
                shapes.clear();
            }
            shapes.insert(key, Arc::clone(&shape));
        }
        Some(shape)
    }
}
