//! The ways in which a solution can get the last row and the last column of the grid wrong.

use super::board::{Board, LAST, Squares};
use super::count::GRID;
use super::marks::counts;
use super::plane::{Bounds, Point};
use crate::curves::mistake::{Behaviour, Prediction};
use crate::curves::rule::Rule;

/// What a solution does about row 100 and column 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Correct,
    /// It loses the points beyond this one.
    LosesPast(Point),
    /// It stops with an error when it marks a point beyond this one.
    CrashesPast(Point),
    /// Its array is one block of memory with rows of `width` points, so the point after the end of
    /// a row is the start of the next. It counts squares up to row and column `last`.
    Wraps {
        width: i64,
        last: i64,
        by_column: bool,
    },
    /// It counts up to 100 inclusive, testing corner after corner until one is not marked, and
    /// stops with an error when it reads past its array.
    CrashesCounting {
        by_column: bool,
    },
}

impl Border {
    /// The squares that the solution counts, which are all on the judges' grid.
    pub fn squares(self, board: &Board, rule: Rule) -> Squares {
        let up_to = |max| board.squares(rule, Bounds { min: Point::ORIGIN, max }, None);
        match self {
            Self::Wraps { width, last, by_column } if is_reached(board) => {
                let mut squares = up_to(Point::new(last + 1, last + 1));
                let next_row = Point::new(-width, 1).transposed_if(by_column);
                let is_marked = |layer, at| {
                    [at, at + next_row, at - next_row].iter().any(|&at| board.has(layer, at))
                };
                // Only the squares that have a corner at the end of a row or its start can differ.
                let columns = [0, width - 1].into_iter().filter(|&x| x <= last);
                for (x, y) in itertools::iproduct!(columns, 0..=last) {
                    let square = Point::new(x, y).transposed_if(by_column);
                    if !squares.corners.is_marked(square) && counts(square, rule, is_marked) {
                        squares.others.push(square);
                    }
                }
                squares
            }
            Self::LosesPast(last_point) => up_to(last_point),
            _ => up_to(GRID.max),
        }
    }

    /// What the solution does with a board that lies on the grid, if it would count `count` squares.
    pub fn predict(self, board: &Board, count: usize) -> Prediction {
        match self {
            _ if !is_reached(board) => Prediction::new(Behaviour::Prints, count),
            _ if self.crashes(board) => Prediction::new(Behaviour::Crashes, ""),
            // An array that is too small ends before the last row. A program that writes much
            // there overwrites its other variables, and then there is no telling what it prints.
            Self::Wraps { width: LAST, by_column, .. }
                if last_row(board, by_column).count_ones() > 2 =>
            {
                undefined(&[])
            }
            Self::Wraps { by_column, .. }
                if board.bounds.max.transposed_if(by_column).y == LAST =>
            {
                undefined(&[count])
            }
            Self::LosesPast(_) | Self::Wraps { width: LAST, .. } => undefined(&[count]),
            _ => Prediction::new(Behaviour::Prints, count),
        }
    }

    fn crashes(self, board: &Board) -> bool {
        match self {
            Self::CrashesPast(last) => {
                last.x < LAST && last_row(board, true) != 0
                    || last.y < LAST && last_row(board, false) != 0
            }
            // The second corner tested is off one edge, and only the third is off the other.
            Self::CrashesCounting { by_column } => {
                let row = last_row(board, by_column);
                last_row(board, !by_column) != 0 || row & row >> 1 != 0
            }
            _ => false,
        }
    }
}

/// The prediction for a program that leaves its array, and may print one of the `likely` counts.
pub fn undefined(likely: &[usize]) -> Prediction {
    let answers = likely.iter().map(usize::to_string).collect();
    Prediction { behaviour: Behaviour::Undefined, answers }
}

fn is_reached(board: &Board) -> bool {
    board.bounds.max.x.max(board.bounds.max.y) >= LAST
}

/// A bit for each marked point of the last row, or with `by_column` of the last column.
fn last_row(board: &Board, by_column: bool) -> u128 {
    let is_marked = |&x: &i64| board.is_marked(Point::new(x, LAST).transposed_if(by_column));
    (0..=LAST).filter(is_marked).map(|x| 1 << x).sum()
}
