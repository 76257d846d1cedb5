//! Draws a job of any size in a terminal, in the dots of Braille characters.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Wording};
use super::terminal::{WIDTH, labelled};
use crate::curves::squares::plane::Point;

/// The bit that each dot adds to a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const NO_DOTS: u32 = 0x2800;

/// The title, and then the curves and the counted squares, scaled to the width of a terminal.
pub fn overview(drawing: &Drawing, wording: Wording) -> String {
    let bounds = drawing.bounds();
    let [across, down] = wording.axis_names();
    let [top, bottom] = [bounds.min.y, bounds.max.y].map(|y| format!("{down} {y}"));
    let margin = top.width().max(bottom.width());

    // In half units, the middles of segments and squares have whole coordinates too.
    let halves_per_dot = bounds.longer_side() / (WIDTH - margin - 2) as i64 + 1;
    let dot = |halves: Point| {
        let Point { x, y } = (halves - bounds.min * 2).map(|value| value / halves_per_dot);
        (x as usize, y as usize)
    };
    let (right, low) = dot(bounds.max * 2);
    let mut cells = vec![vec![0; right / 2 + 1]; low / 4 + 1];
    let points = drawing.points.iter().map(|&point| point * 2);
    let sides = drawing.segments().map(|(from, to)| from + to);
    let squares = drawing.squares.iter().map(|&square| square * 2 + Point::new(1, 1));
    for (x, y) in points.chain(sides).chain(squares).map(dot) {
        cells[y / 4][x / 2] |= DOTS[y % 4][x % 2];
    }

    let left = format!("{across} {} ", bounds.min.x);
    let rest = cells[0].len().saturating_sub(left.width());
    let mut text = format!("{}\n{:margin$}  {left}{:>rest$}\n", drawing.title, "", bounds.max.x);
    for (index, line) in cells.iter().enumerate() {
        let label = match index {
            0 => &top,
            _ if index + 1 == cells.len() => &bottom,
            _ => "",
        };
        let line: String = line.iter().copied().map(braille).collect();
        text += labelled(label, margin, &line).trim_end();
        text.push('\n');
    }
    text
}

fn braille(dots: u32) -> char {
    if dots == 0 { ' ' } else { char::from_u32(NO_DOTS + dots).unwrap_or(' ') }
}
