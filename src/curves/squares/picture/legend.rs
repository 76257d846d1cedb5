//! The colours and texts of an SVG picture, and the legend that explains them.

use std::fmt::{self, Display, Formatter};

use super::drawing::Wording;
use crate::curves::picture::Caption;
use crate::text::Numbers;

pub const SQUARE_COLOUR: &str = "#ffe9a8";
/// In pixels, as is the height of a row.
pub const WIDTH: f64 = 260.0;
const ROW: f64 = 22.0;
/// The rows that explain the symbols, and the most that list the curves.
const KEY_ROWS: usize = 4;
const LISTED_CURVES: usize = 20;

/// It is drawn with its first row at the origin.
pub struct Legend<'a> {
    pub curves: &'a [Numbers],
    pub has_dots: bool,
    pub has_arrows_throughout: bool,
    pub wording: Wording<'a>,
}

impl Legend<'_> {
    pub fn height(&self) -> f64 {
        ROW * (KEY_ROWS + 2 + self.curves.len().min(LISTED_CURVES)) as f64
    }
}

impl Display for Legend<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Wording { rows_first, captions } = self.wording;
        let square =
            format!(r#"<rect x="-7" y="-7" width="14" height="14" fill="{SQUARE_COLOUR}"/>"#);
        let arrow = if self.has_arrows_throughout { Caption::Travel } else { Caption::End };
        let key: [_; KEY_ROWS] = [
            (square.as_str(), Caption::CountedSquare),
            (r##"<circle r="6" fill="#fff" stroke="#333" stroke-width="2"/>"##, Caption::Start),
            (r#"<path d="M6 0l-11 -6v12z"/>"#, arrow),
            (r#"<circle r="3"/>"#, Caption::MarkedPoint),
        ];
        let shown = KEY_ROWS - usize::from(!self.has_dots);
        for (row, (symbol, meaning)) in key.into_iter().enumerate().take(shown) {
            entry(out, row, symbol, &captions(meaning))?;
        }

        let heading = captions(Caption::Curves { rows_first });
        text(out, (0.0, ROW * (KEY_ROWS + 1) as f64), "start", heading)?;
        for (index, &[x, y, d, g]) in self.curves.iter().enumerate().take(LISTED_CURVES) {
            let numbers =
                if rows_first { format!("{y} {x} {d} {g}") } else { format!("{x} {y} {d} {g}") };
            let line =
                format!(r#"<path d="M-7 0h14" stroke="{}" stroke-width="4"/>"#, colour(index));
            entry(out, KEY_ROWS + 2 + index, &line, &numbers)?;
        }
        if self.curves.len() > LISTED_CURVES {
            let more = captions(Caption::MoreCurves { count: self.curves.len() - LISTED_CURVES });
            entry(out, KEY_ROWS + 2 + LISTED_CURVES, "", &more)?;
        }
        Ok(())
    }
}

fn entry(out: &mut Formatter, row: usize, symbol: &str, words: &str) -> fmt::Result {
    let y = ROW * row as f64;
    write!(out, r#"<g transform="translate(7 {})">{symbol}</g>"#, y - 4.0)?;
    text(out, (22.0, y), "start", words)
}

pub fn text(
    out: &mut Formatter,
    (x, y): (f64, f64),
    anchor: &str,
    words: impl Display,
) -> fmt::Result {
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}

/// Hues a golden angle apart never repeat, and three lightnesses set close ones apart.
pub fn colour(index: usize) -> String {
    let hue = (215.0 + index as f64 * 137.508) % 360.0;
    format!("hsl({hue:.0},75%,{}%)", [42, 48, 30][index % 3])
}
