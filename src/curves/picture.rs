//! What a problem that can be drawn offers.

use serde::Serialize;

use super::rule::Rule;
use crate::text::{Flaw, Numbers};

/// What a picture is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// An SVG document, with no script and no outside reference.
    Svg,
    /// Lines of at most 80 columns, with no control codes.
    Terminal,
}

/// A line of words in a picture, or in the working of an answer.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Caption {
    Title { squares: usize, by_sides: bool },
    Squares { squares: usize },
    RightSquares { squares: usize },
    MistakenSquares { squares: usize },
    Right,
    Mistaken,
    Legend,
    Directions { rows_first: bool },
    Curve { number: usize },
    NotDrawn,
    Generation { generation: i64, characters: i64 },
    Characters { first: i64, last: i64, count: i64 },
    Column,
    Row,
    CountedSquare,
    Start,
    Travel,
    End,
    MarkedPoint,
    Curves { rows_first: bool },
    MoreCurves { count: usize },
}

/// Gives the words for each caption.
pub type Captions<'a> = &'a dyn Fn(Caption) -> String;

pub struct Picture {
    pub text: String,
    /// What it shows, such as "3 squares".
    pub summary: String,
}

/// Draws a checked item, or says why it is too large to draw.
pub type Painter = fn(
    item: &[Numbers],
    rule: Rule,
    rows_first: bool,
    medium: Medium,
    captions: Captions,
) -> Result<Picture, Flaw>;
