//! Pictures of a job: as SVG, and as text for a terminal.

mod drawing;
mod legend;
mod overview;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

use super::curve::Curve;
use crate::api::Figure;
use crate::curves::picture::{Caption, Captions, Medium, Picture};
use crate::curves::rule::Rule;
use crate::text::{Flaw, Numbers};
pub use drawing::{Drawing, Wording};

/// Enough for one curve of generation 18, whose segments are a pixel or two long.
const MAX_SEGMENTS: u64 = 1 << 18;
/// A figure is smaller, so it shows fewer.
const MAX_FIGURE_SEGMENTS: u64 = 1 << 16;

/// Draws the right working of a checked job. In a terminal, a large job is drawn in outline.
pub fn paint(
    job: &[Numbers],
    rule: Rule,
    rows_first: bool,
    medium: Medium,
    captions: Captions,
) -> Result<Picture, Flaw> {
    let segments = segments_of(job);
    if segments > MAX_SEGMENTS {
        return Err(Flaw::TooLargeToDraw { segments, most: MAX_SEGMENTS });
    }
    let wording = Wording { rows_first, captions };
    let mut drawing = Drawing::of(job, rule);
    let squares = drawing.squares.len();
    drawing.title = captions(Caption::Title { squares, by_sides: rule == Rule::Sides });
    let text = match medium {
        Medium::Svg => svg::poster(job, &drawing, wording),
        Medium::Terminal => terminal::side_by_side(std::slice::from_ref(&drawing), wording)
            .unwrap_or_else(|| overview::overview(&drawing, wording)),
    };
    Ok(Picture { text, summary: captions(Caption::Squares { squares }) })
}

/// The right working of a job as text, beside a `mistaken` one if that differs and there is room.
pub fn working(
    job: &[Numbers],
    rule: Rule,
    mistaken: Option<Drawing>,
    wording: Wording,
) -> Option<String> {
    let drawings = contrast(Drawing::of(job, rule), mistaken, wording.captions);
    terminal::side_by_side(&drawings, wording)
        .or_else(|| terminal::side_by_side(&drawings[..1], wording))
}

/// The same as small pictures, which all show the same part of the plane.
pub fn figures(
    job: &[Numbers],
    rule: Rule,
    mistaken: Option<Drawing>,
    wording: Wording,
) -> Vec<Figure> {
    if segments_of(job) > MAX_FIGURE_SEGMENTS {
        return Vec::new();
    }
    let drawings = contrast(Drawing::of(job, rule), mistaken, wording.captions);
    let bounds = drawings.iter().fold(drawings[0].bounds(), |all, it| all.union(it.bounds()));
    drawings.iter().map(|drawing| svg::figure(drawing, bounds, wording)).collect()
}

/// A small picture of how a generation comes about: the one before it, and its turned copy in
/// another colour.
pub fn growth(generation: u8, caption: String, captions: Captions) -> Figure {
    let whole = Drawing::of(&[[50, 50, 0, generation.into()]], Rule::Corners);
    let mut drawing = Drawing { title: caption, squares: Vec::new(), ..whole };
    if generation > 0 {
        let path = &drawing.paths[0];
        let middle = path.len() / 2;
        drawing.paths = vec![path[..=middle].to_vec(), path[middle..].to_vec()];
    }
    svg::figure(&drawing, drawing.bounds(), Wording { rows_first: false, captions })
}

/// The right drawing and, if it differs, the mistaken one, with titles that say which is which.
fn contrast(mut right: Drawing, mistaken: Option<Drawing>, captions: Captions) -> Vec<Drawing> {
    right.title = captions(Caption::RightSquares { squares: right.squares.len() });
    match mistaken {
        Some(mut mistaken) if mistaken.differs_from(&right) => {
            mistaken.title = captions(Caption::MistakenSquares { squares: mistaken.squares.len() });
            vec![right, mistaken]
        }
        _ => vec![right],
    }
}

fn segments_of(job: &[Numbers]) -> u64 {
    Curve::checked(job).into_iter().map(Curve::segments).fold(0, u64::saturating_add)
}
