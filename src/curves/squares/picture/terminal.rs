//! Draws small jobs point by point, as text.
//!
//! The text is ASCII, because Korean and Japanese terminals may give box-drawing characters two
//! columns each.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, as_written, axis_names, segments};
use crate::curves::picture::{Caption, Captions};
use crate::curves::squares::plane::{Direction, Point};
use crate::text::padded;

/// The columns of a terminal.
pub(super) const WIDTH: usize = 80;

// Past any of these, a reader can no longer follow the picture by eye.
const MAX_PANEL_LINES: usize = 40;
const MAX_CURVES: usize = 20;
const MAX_SEGMENTS: usize = 400;

/// The columns and lines from one point to the next, which make a square look square.
const ACROSS: usize = 4;
const DOWN: usize = 2;

/// A run of more unused coordinates than this is left out.
const LONGEST_SHOWN_GAP: i64 = 2;

const BETWEEN_PANELS: &str = "      ";

/// The right drawing, and perhaps a mistaken one, each titled, in one frame, with a legend and each
/// curve's directions. The panels are stacked if a terminal is too narrow for them. `None` if they are
/// too large to help.
pub fn side_by_side(
    drawings: &[(&str, &Drawing)],
    rows_first: bool,
    captions: Captions,
) -> Option<String> {
    let is_small = |(_, drawing): &(_, &Drawing)| {
        let segments = drawing.paths.iter().flat_map(|path| segments(path));
        drawing.paths.len() <= MAX_CURVES && segments.count() <= MAX_SEGMENTS
    };
    if !drawings.iter().all(is_small) {
        return None;
    }
    let frame = Frame::around(drawings, axis_names(rows_first, captions))?;
    let panels = drawings.iter().map(|(title, drawing)| {
        let mut lines = vec![(*title).to_owned()];
        lines.extend(frame.panel(drawing));
        lines
    });
    let mut lines = arrange(&panels.collect_vec());
    lines.extend([String::new(), captions(Caption::Legend)]);
    lines.extend(direction_lists(drawings, rows_first, captions));
    Some(lines.iter().map(|line| line.trim_end()).join("\n") + "\n")
}

/// Where each coordinate that is shown lies along one side of the text.
struct Axis {
    places: BTreeMap<i64, usize>,
    /// Where coordinates are left out.
    gaps: Vec<usize>,
    length: usize,
}

impl Axis {
    /// Neighbours are `pitch` apart, and the two sides of a gap are `gap_pitch` apart.
    fn new(used: &BTreeSet<i64>, pitch: usize, gap_pitch: usize) -> Option<Self> {
        let mut places = BTreeMap::from([(*used.first()?, 0)]);
        let (mut gaps, mut place) = (Vec::new(), 0);
        for (&last, &next) in used.iter().tuple_windows() {
            if next - last - 1 > LONGEST_SHOWN_GAP {
                gaps.push(place + gap_pitch - pitch);
                place += gap_pitch;
                places.insert(next, place);
            } else {
                for coordinate in last + 1..=next {
                    place += pitch;
                    places.insert(coordinate, place);
                }
            }
        }
        Some(Self { places, gaps, length: place + 1 })
    }
}

/// The axes that all panels share.
struct Frame {
    across: Axis,
    down: Axis,
    names: [String; 2],
    /// The columns of the longest label on the left.
    margin: usize,
}

impl Frame {
    fn around(drawings: &[(&str, &Drawing)], names: [String; 2]) -> Option<Self> {
        let extent = drawings.iter().flat_map(|(_, drawing)| drawing.extent());
        let (xs, ys): (BTreeSet<_>, BTreeSet<_>) = extent.map(|point| (point.x, point.y)).unzip();
        let digits = |used: &BTreeSet<i64>| used.iter().map(|value| value.to_string().len()).max();
        let x_digits = digits(&xs)?;
        let frame = Self {
            across: Axis::new(&xs, ACROSS, x_digits.max(3) + 1 + ACROSS)?,
            down: Axis::new(&ys, DOWN, 2 * DOWN)?,
            margin: digits(&ys)?.max(names[1].width()),
            names,
        };
        let width = frame.margin + 2 + frame.across.length + x_digits;
        (width <= WIDTH && frame.down.length <= MAX_PANEL_LINES).then_some(frame)
    }

    /// The labels above, then each line of the picture after its label.
    fn panel(&self, drawing: &Drawing) -> Vec<String> {
        let mut labels = vec![String::new(); self.down.length];
        for (y, &line) in &self.down.places {
            labels[line] = y.to_string();
        }
        for &line in &self.down.gaps {
            labels[line] = ":".to_owned();
        }
        let head = [("", self.names[0].to_owned()), (&*self.names[1], self.top_labels())];
        let body = labels.iter().map(String::as_str).zip(self.plot(drawing));
        let lines = head.into_iter().chain(body);
        lines
            .map(|(label, text)| {
                format!("{}{label}  {text}", " ".repeat(self.margin - label.width()))
            })
            .collect()
    }

    /// A label is skipped where the one before it is too long.
    fn top_labels(&self) -> String {
        let numbers = self.across.places.iter().map(|(x, &column)| (column, x.to_string()));
        let gaps = self.across.gaps.iter().map(|&column| (column, "...".to_owned()));
        let mut line = String::new();
        for (column, label) in numbers.chain(gaps).sorted() {
            if column == 0 || column > line.len() {
                line = format!("{line:column$}{label}");
            }
        }
        line
    }

    fn plot(&self, drawing: &Drawing) -> Vec<String> {
        let mut cells = vec![vec![' '; self.across.length]; self.down.length];
        let mut write = |at: Point, (right, down): (usize, usize), text: &str| {
            let line = &mut cells[self.down.places[&at.y] + down];
            for (column, character) in (self.across.places[&at.x] + right..).zip(text.chars()) {
                line[column] = character;
            }
        };
        for (&x, &y) in self.across.places.keys().cartesian_product(self.down.places.keys()) {
            write(Point::new(x, y), (0, 0), ".");
        }
        for &point in &drawing.points {
            let is_start = drawing.paths.iter().any(|path| path.first() == Some(&point));
            write(point, (0, 0), if is_start { "@" } else { "o" });
        }
        for &square in &drawing.squares {
            write(square, (ACROSS / 2, 1), "#");
        }
        let walked: BTreeSet<_> = drawing.paths.iter().flat_map(|path| segments(path)).collect();
        for &(from, to) in &walked {
            let (offset, one_way, both_ways) = match direction(from, to) {
                Some(Direction::Right) => ((1, 0), "->-", "---"),
                Some(Direction::Left) => ((1, 0), "-<-", "---"),
                Some(Direction::Up) => ((0, 1), "^", "|"),
                Some(Direction::Down) => ((0, 1), "v", "|"),
                None => continue,
            };
            let text = if walked.contains(&(to, from)) { both_ways } else { one_way };
            write(from.min(to), offset, text);
        }
        cells.into_iter().map(String::from_iter).collect()
    }
}

/// `None` if the points are not neighbours.
fn direction(from: Point, to: Point) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| from + direction.step() == to)
}

/// Puts panels of one height beside each other if they fit, and otherwise one below the other.
fn arrange(panels: &[Vec<String>]) -> Vec<String> {
    let widths = panels.iter().flatten().map(|line| line.width());
    let width = widths.max().unwrap_or(0);
    if panels.len() * (width + BETWEEN_PANELS.len()) > WIDTH + BETWEEN_PANELS.len() {
        return panels.join(&String::new());
    }
    let line = |index: usize| {
        let mut parts = panels.iter().map(|panel| padded(&panel[index], width));
        parts.join(BETWEEN_PANELS)
    };
    (0..panels[0].len()).map(line).collect()
}

/// One list for each curve, or one for each drawing where they differ.
fn direction_lists(
    drawings: &[(&str, &Drawing)],
    rows_first: bool,
    captions: Captions,
) -> Vec<String> {
    let mut lines = vec![captions(Caption::Directions { rows_first })];
    let list = |name: &str, path: &[Point]| match path {
        [] => vec![format!("{name}  {}", captions(Caption::NotDrawn))],
        _ => direction_list(name, path, rows_first),
    };
    let titles = [Caption::Right, Caption::Mistaken].map(captions);
    let width = titles.iter().map(|title| title.width()).max().unwrap_or(0);
    let curves = drawings.iter().map(|(_, drawing)| drawing.paths.len());
    for index in 0..curves.max().unwrap_or(0) {
        let name = format!("  {}", captions(Caption::Curve { number: index + 1 }));
        let paths = drawings.iter().map(|(_, drawing)| drawing.paths.get(index));
        let paths = paths.map(|path| path.map_or(&[][..], Vec::as_slice)).collect_vec();
        if paths.iter().all_equal() {
            lines.extend(list(&name, paths[0]));
        } else {
            lines.push(name);
            for (title, path) in titles.iter().zip(paths) {
                lines.extend(list(&format!("    {}", padded(title, width)), path));
            }
        }
    }
    lines
}

/// Wraps after a power of two of directions, so that each generation ends with a line.
fn direction_list(name: &str, path: &[Point], rows_first: bool) -> Vec<String> {
    let [first, second] = as_written([path[0].x, path[0].y], rows_first);
    let mut lead = format!("{name}  ({first}, {second}) ");
    let indent = lead.width();
    let per_line = 1 << (WIDTH.saturating_sub(indent) / 2).max(4).ilog2();
    let digit = |(from, to)| direction(from, to).map_or('?', |to| char::from(b'0' + to as u8));
    let digits = segments(path).map(digit).collect_vec();
    let line = |digits: &[char]| {
        format!("{} {}", padded(&std::mem::take(&mut lead), indent), digits.iter().join(" "))
    };
    digits.chunks(per_line).map(line).collect()
}
