//! Pictures of a job: as SVG, and as text for a terminal.

pub mod drawing;
mod legend;
mod overview;
mod svg;
pub mod terminal;
#[cfg(test)]
mod tests;

use super::curve::Curve;
use super::plane::Bounds;
use crate::api::Figure;
use crate::curves::picture::{Caption, Captions, Medium, Picture};
use crate::curves::rule::Rule;
use crate::text::{Flaw, Numbers};
use drawing::Drawing;

/// Enough for one curve of generation 18, whose segments are a pixel or two long.
const MAX_SEGMENTS: u64 = 1 << 18;

/// Draws the right working of a checked job. In a terminal, a large job is drawn in outline.
pub fn paint(
    job: &[Numbers],
    rule: Rule,
    rows_first: bool,
    medium: Medium,
    captions: Captions,
) -> Result<Picture, Flaw> {
    let curves = Curve::checked(job);
    let segments = segments_of(&curves);
    if segments > MAX_SEGMENTS {
        return Err(Flaw::TooLargeToDraw { segments, most: MAX_SEGMENTS });
    }
    let drawing = Drawing::of(&curves, rule);
    let squares = drawing.squares.len();
    let summary = captions(Caption::Squares { squares });
    let title = captions(Caption::Title { squares, by_sides: rule == Rule::Sides });
    let text = match medium {
        Medium::Svg => svg::poster(&title, &curves, &drawing, rows_first, captions),
        Medium::Terminal => terminal::side_by_side(&[(&title, &drawing)], rows_first, captions)
            .unwrap_or_else(|| {
                format!("{title}\n{}", overview::overview(&drawing, rows_first, captions))
            }),
    };
    Ok(Picture { text, summary })
}

pub fn segments_of(curves: &[Curve]) -> u64 {
    curves.iter().map(|curve| curve.segments()).fold(0, u64::saturating_add)
}

/// Small pictures of titled drawings, which all show the same part of the plane.
pub fn figures(
    drawings: Vec<(String, Drawing)>,
    rows_first: bool,
    captions: Captions,
) -> Vec<Figure> {
    let bounds = drawings.iter().map(|(_, drawing)| drawing.bounds()).reduce(Bounds::union);
    let figure = |(caption, drawing): (String, Drawing)| {
        Some(Figure {
            svg: svg::figure(&caption, &drawing, bounds?, rows_first, captions),
            caption,
        })
    };
    drawings.into_iter().filter_map(figure).collect()
}

/// A small picture of how a generation comes about: the one before it, and its turned copy in another colour.
pub fn growth(generation: u8, caption: String, captions: Captions) -> Figure {
    let curves = Curve::checked(&[[50, 50, 0, generation.into()]]);
    let mut drawing = Drawing { squares: Vec::new(), ..Drawing::of(&curves, Rule::Corners) };
    let (whole, middle) = (&drawing.paths[0], drawing.paths[0].len() / 2);
    if generation > 0 {
        drawing.paths = vec![whole[..=middle].to_vec(), whole[middle..].to_vec()];
    }
    Figure { svg: svg::figure(&caption, &drawing, drawing.bounds(), false, captions), caption }
}
