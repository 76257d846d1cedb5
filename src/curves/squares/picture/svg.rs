//! Draws a job as SVG, with no script and no outside reference. Every text in the picture is made from
//! numbers and captions.

use std::fmt::{self, Formatter};

use super::drawing::{Drawing, Wording, segments};
use super::legend::{self, Legend, SQUARE_COLOUR, colour, text};
use crate::api::Figure;
use crate::curves::squares::plane::{Bounds, Point};
use crate::text::Numbers;

/// The measures of a picture, in pixels.
#[derive(Clone, Copy)]
struct Size {
    /// The most for the longer side of the plot, and for one unit.
    plot: f64,
    unit: f64,
    /// The room to the left of the plot and above it, and on its other sides.
    left: f64,
    top: f64,
    margin: f64,
}

const POSTER: Size = Size { plot: 720.0, unit: 120.0, left: 108.0, top: 88.0, margin: 32.0 };
/// It fits a telephone's screen as it is, so its labels are never scaled down.
const FIGURE: Size = Size { plot: 256.0, unit: 64.0, left: 52.0, top: 44.0, margin: 28.0 };

/// Marked points that are closer than this would run together, so they get no dots.
const LEAST_DOTTED_UNIT: f64 = 4.0;
/// Segments that are shorter than this have no room for an arrow each.
const LEAST_ARROWED_UNIT: f64 = 14.0;

// These keep the file to a few megabytes, however the segments are shared among curves.
const MAX_ARROWS: usize = 4096;
const MAX_COLOURED_CURVES: usize = 1000;

/// A large picture with a title and a legend.
pub fn poster(curves: &[Numbers], drawing: &Drawing, wording: Wording) -> String {
    let plot = Plot::new(drawing, drawing.bounds(), POSTER, wording);
    let has_arrows_throughout = plot.has_arrows_throughout();
    let legend = Legend { curves, has_dots: plot.has_dots(), has_arrows_throughout, wording };
    let Size { left, top, margin, .. } = POSTER;
    let (width, height) = plot.outer_size();
    let size = (width + legend::WIDTH, height.max(top + legend.height() + margin));
    let title = &drawing.title;
    let heading = format!(r#"<text x="{left}" y="32" font-size="20">{title}</text>"#);
    let legend = format!("<g transform=\"translate({width:.1} {top})\">\n{legend}</g>\n");
    document(title, size, format_args!("{heading}\n{plot}{legend}"))
}

/// A small picture of the part of the plane within `bounds`, for a page that has the words around it.
pub fn figure(drawing: &Drawing, bounds: Bounds, wording: Wording) -> Figure {
    let plot = Plot::new(drawing, bounds, FIGURE, wording);
    let caption = drawing.title.clone();
    Figure { svg: document(&caption, plot.outer_size(), plot), caption }
}

fn document(title: &str, (width, height): (f64, f64), content: impl fmt::Display) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="13" fill="#333">
<title>{title}</title>
<rect width="100%" height="100%" fill="#fff"/>
{content}</svg>
"##
    )
}

/// The axes, the curves with their starts and directions, the marked points and the squares that count.
struct Plot<'a> {
    drawing: &'a Drawing,
    /// The part of the plane that is shown.
    bounds: Bounds,
    size: Size,
    /// The pixels in one unit.
    unit: f64,
    axis_names: [String; 2],
}

impl fmt::Display for Plot<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.axes(out)?;
        self.shapes(out)?;
        self.arrows(out)
    }
}

impl<'a> Plot<'a> {
    fn new(drawing: &'a Drawing, bounds: Bounds, size: Size, wording: Wording) -> Self {
        let bounds = bounds.grown(1 + bounds.longer_side() / 40);
        let unit = (size.plot / bounds.longer_side() as f64).min(size.unit);
        Self { drawing, bounds, size, unit, axis_names: wording.axis_names() }
    }

    fn outer_size(&self) -> (f64, f64) {
        let (right, bottom) = self.pixel(self.bounds.max);
        (right + self.size.margin, bottom + self.size.margin)
    }

    fn pixel(&self, point: Point) -> (f64, f64) {
        let Point { x, y } = point - self.bounds.min;
        (self.size.left + x as f64 * self.unit, self.size.top + y as f64 * self.unit)
    }

    /// The round coordinates within `min..=max` that are at least `gap` pixels apart.
    fn ticks(&self, min: i64, max: i64, gap: f64) -> impl Iterator<Item = i64> + use<> {
        let mut round = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let step = round.find(|&step| step as f64 * self.unit >= gap).unwrap_or(i64::MAX);
        ((min - 1).div_euclid(step) + 1..=max.div_euclid(step)).map(move |index| index * step)
    }

    fn axes(&self, out: &mut Formatter) -> fmt::Result {
        let Bounds { min, max } = self.bounds;
        let Size { left, top, .. } = self.size;
        let (right, bottom) = self.pixel(max);
        let column = |x| self.pixel(Point::new(x, min.y)).0;
        let row = |y| self.pixel(Point::new(min.x, y)).1;

        write!(out, r##"<path stroke="#e6e6e6" d=""##)?;
        for x in self.ticks(min.x, max.x, 12.0) {
            write!(out, "M{:.1} {top}V{bottom:.1}", column(x))?;
        }
        for y in self.ticks(min.y, max.y, 12.0) {
            write!(out, "M{left} {:.1}H{right:.1}", row(y))?;
        }
        writeln!(
            out,
            r##""/><path stroke="#333" fill="none" d="M{right:.1} {top}H{left}V{bottom:.1}"/>"##
        )?;

        let digits = min.x.to_string().len().max(max.x.to_string().len());
        for x in self.ticks(min.x, max.x, 24.0 + 8.0 * digits as f64) {
            text(out, (column(x), top - 8.0), "middle", x)?;
        }
        for y in self.ticks(min.y, max.y, 36.0) {
            text(out, (left - 8.0, row(y) + 4.0), "end", y)?;
        }
        let [across, down] = &self.axis_names;
        text(out, (right, top - 28.0), "end", format_args!("{across} →"))?;
        text(out, (left - 8.0, bottom + 22.0), "end", format_args!("{down} ↓"))
    }

    /// The squares, starts, curves and points, from back to front so that no start hides a curve.
    /// They are measured in grid units from the frame's corner.
    fn shapes(&self, out: &mut Formatter) -> fmt::Result {
        let Self { unit, drawing, size: Size { left, top, .. }, .. } = self;
        let corner = self.bounds.min;
        let stroke = (unit / 5.0).clamp(0.7, 4.0) / unit;
        writeln!(
            out,
            r#"<g transform="translate({left} {top}) scale({unit})" fill="none" stroke-width="{stroke}" stroke-linejoin="round" stroke-linecap="round">"#
        )?;
        write!(out, r#"<path class="squares" fill="{SQUARE_COLOUR}" d=""#)?;
        for Point { x, y } in drawing.squares.iter().map(|&square| square - corner) {
            write!(out, "M{x} {y}h1v1h-1z")?;
        }
        writeln!(out, r#""/>"#)?;

        let radius = (unit / 4.0).clamp(4.5, 11.0) / unit;
        let ring = 2.0 / unit;
        for (index, path) in self.coloured_paths() {
            let Point { x, y } = path[0] - corner;
            let colour = colour(index);
            writeln!(
                out,
                r##"<circle class="start" cx="{x}" cy="{y}" r="{radius}" fill="#fff" stroke="{colour}" stroke-width="{ring}"/>"##
            )?;
        }

        let (coloured, rest) = drawing.paths.split_at(drawing.paths.len().min(MAX_COLOURED_CURVES));
        let groups = coloured.chunks(1).chain([rest]).filter(|paths| !paths.is_empty());
        for (index, paths) in groups.enumerate() {
            write!(out, r#"<path class="curve" stroke="{}" d=""#, colour(index))?;
            for path in paths.iter().filter(|path| !path.is_empty()) {
                walk(out, path, corner)?;
            }
            writeln!(out, r#""/>"#)?;
        }

        if self.has_dots() {
            let dot = stroke * 2.2;
            write!(out, r##"<path class="points" stroke="#222" stroke-width="{dot}" d=""##)?;
            for Point { x, y } in drawing.points.iter().map(|&point| point - corner) {
                write!(out, "M{x} {y}h0")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</g>")
    }

    /// Each path with its index. A mistaken solution may have left some curves out.
    fn coloured_paths(&self) -> impl Iterator<Item = (usize, &Vec<Point>)> {
        let paths = self.drawing.paths.iter().enumerate().take(MAX_COLOURED_CURVES);
        paths.filter(|(_, path)| !path.is_empty())
    }

    fn has_dots(&self) -> bool {
        self.unit >= LEAST_DOTTED_UNIT
    }

    fn has_arrows_throughout(&self) -> bool {
        self.unit >= LEAST_ARROWED_UNIT && self.drawing.segments().count() <= MAX_ARROWS
    }

    /// An arrowhead on each segment, or where there is no room, just past each curve's end.
    fn arrows(&self, out: &mut Formatter) -> fmt::Result {
        let throughout = self.has_arrows_throughout();
        let size = if throughout { (self.unit / 4.0).min(14.0) } else { 9.0 };
        let to_tip = if throughout { (self.unit + size) / 2.0 } else { self.unit + size };
        for (index, path) in self.coloured_paths() {
            write!(out, r#"<path class="arrows" fill="{}" d=""#, colour(index))?;
            let skipped = if throughout { 0 } else { path.len() - 2 };
            for (from, to) in segments(&path[skipped..]) {
                let (x, y) = self.pixel(from);
                let dx = (to.x - from.x) as f64;
                let dy = (to.y - from.y) as f64;
                arrowhead(out, (x + dx * to_tip, y + dy * to_tip), (dx * size, dy * size))?;
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(())
    }
}

/// The path data of one curve.
fn walk(out: &mut Formatter, path: &[Point], corner: Point) -> fmt::Result {
    let Point { x, y } = path[0] - corner;
    write!(out, "M{x} {y}")?;
    segments(path).try_for_each(|(from, to)| match to - from {
        Point { x: 0, y } => write!(out, "v{y}"),
        Point { x, .. } => write!(out, "h{x}"),
    })
}

/// The path data of a triangle that reaches `(dx, dy)` from the middle of its base to its tip.
fn arrowhead(out: &mut Formatter, (x, y): (f64, f64), (dx, dy): (f64, f64)) -> fmt::Result {
    let base_x = x - dx - dy / 2.0;
    let base_y = y - dy + dx / 2.0;
    write!(out, "M{x:.1} {y:.1}L{base_x:.1} {base_y:.1}l{dy:.1} {:.1}z", -dx)
}
