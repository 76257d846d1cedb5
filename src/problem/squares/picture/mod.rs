//! Pictures of a job: as SVG, and as text for a terminal.

pub mod drawing;
mod overview;
mod svg;
pub mod terminal;
#[cfg(test)]
mod tests;

use super::curve::Curve;
use crate::problem::picture::{Caption, Captions, Medium, Picture};
use crate::problem::rule::Rule;
use crate::text::Numbers;
use drawing::Drawing;

/// Enough for one curve of generation 18, whose segments are a pixel or two long.
const MAX_SEGMENTS: u128 = 1 << 18;

/// Draws the right working of a checked job. In a terminal, a large job is drawn in outline.
pub fn paint(
    job: &[Numbers],
    rule: Rule,
    rows_first: bool,
    medium: Medium,
    captions: Captions,
) -> Result<Picture, String> {
    let curves = Curve::checked(job);
    let segments: u128 = curves
        .iter()
        .map(|curve| u128::from(curve.segments()))
        .sum();
    if segments > MAX_SEGMENTS {
        return Err(format!(
            "the job has {segments} segments, but a picture may have at most {MAX_SEGMENTS}"
        ));
    }
    let drawing = Drawing::of(&curves, rule);
    let squares = drawing.squares.len();
    let summary = captions(Caption::Squares { squares });
    let title = captions(Caption::Title {
        squares,
        by_sides: rule == Rule::Sides,
    });
    let text = match medium {
        Medium::Svg => svg::svg(&title, &curves, &drawing, rows_first),
        Medium::Terminal => terminal::side_by_side(&[(&title, &drawing)], rows_first, captions)
            .unwrap_or_else(|| format!("{title}\n{}", overview::overview(&drawing, rows_first))),
    };
    Ok(Picture { text, summary })
}
