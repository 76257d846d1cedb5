//! Draws small jobs point by point, as text.
//!
//! The text is ASCII, because Korean and Japanese terminals may give box-drawing characters two
//! columns each.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Wording, segments};
use crate::curves::picture::Caption;
use crate::curves::squares::plane::{Direction, Point};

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
pub fn side_by_side(drawings: &[Drawing], wording: Wording) -> Option<String> {
    let is_large =
        |it: &Drawing| it.paths.len() > MAX_CURVES || it.segments().count() > MAX_SEGMENTS;
    if drawings.iter().any(is_large) {
        return None;
    }
    let frame = Frame::around(drawings, wording.axis_names())?;
    let mut lines = arrange(&drawings.iter().map(|drawing| frame.panel(drawing)).collect_vec());
    lines.extend([String::new(), (wording.captions)(Caption::Legend)]);
    lines.extend(direction_lists(drawings, wording));
    Some(lines.iter().map(|line| line.trim_end()).join("\n") + "\n")
}

/// Where each coordinate that is shown lies along one side of the text.
struct Axis {
    offsets: BTreeMap<i64, usize>,
    /// Where coordinates are left out.
    gaps: Vec<usize>,
    length: usize,
}

impl Axis {
    /// Neighbours are `pitch` apart, and the two sides of a gap are `gap_pitch` apart.
    fn new(used: &BTreeSet<i64>, pitch: usize, gap_pitch: usize) -> Option<Self> {
        let mut offsets = BTreeMap::from([(*used.first()?, 0)]);
        let mut gaps = Vec::new();
        let mut offset = 0;
        for (&last, &next) in used.iter().tuple_windows() {
            if next - last - 1 > LONGEST_SHOWN_GAP {
                gaps.push(offset + gap_pitch - pitch);
                offset += gap_pitch;
                offsets.insert(next, offset);
            } else {
                for coordinate in last + 1..=next {
                    offset += pitch;
                    offsets.insert(coordinate, offset);
                }
            }
        }
        Some(Self { offsets, gaps, length: offset + 1 })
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
    fn around(drawings: &[Drawing], names: [String; 2]) -> Option<Self> {
        let extent = drawings.iter().flat_map(Drawing::extent);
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

    /// The title and the labels above, then each line of the picture after its label.
    fn panel(&self, drawing: &Drawing) -> Vec<String> {
        let mut labels = vec![String::new(); self.down.length];
        for (y, &line) in &self.down.offsets {
            labels[line] = y.to_string();
        }
        for &line in &self.down.gaps {
            labels[line] = ":".to_owned();
        }
        let head = [("", self.names[0].to_owned()), (&*self.names[1], self.top_labels())];
        let body = labels.iter().map(String::as_str).zip(self.plot(drawing));
        let lines =
            head.into_iter().chain(body).map(|(label, text)| labelled(label, self.margin, &text));
        std::iter::once(drawing.title.clone()).chain(lines).collect()
    }

    /// A label is skipped where the one before it is too long.
    fn top_labels(&self) -> String {
        let numbers = self.across.offsets.iter().map(|(x, &column)| (column, x.to_string()));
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
            let line = &mut cells[self.down.offsets[&at.y] + down];
            for (column, character) in (self.across.offsets[&at.x] + right..).zip(text.chars()) {
                line[column] = character;
            }
        };
        for (&x, &y) in self.across.offsets.keys().cartesian_product(self.down.offsets.keys()) {
            write(Point::new(x, y), (0, 0), ".");
        }
        for &point in &drawing.points {
            let is_start = drawing.paths.iter().any(|path| path.first() == Some(&point));
            write(point, (0, 0), if is_start { "@" } else { "o" });
        }
        for &square in &drawing.squares {
            write(square, (ACROSS / 2, 1), "#");
        }
        let walked: BTreeSet<_> = drawing.segments().collect();
        for &(from, to) in &walked {
            let (offset, one_way, both_ways) = match direction(from, to) {
                Direction::Right => ((1, 0), "->-", "---"),
                Direction::Left => ((1, 0), "-<-", "---"),
                Direction::Up => ((0, 1), "^", "|"),
                Direction::Down => ((0, 1), "v", "|"),
            };
            let text = if walked.contains(&(to, from)) { both_ways } else { one_way };
            write(from.min(to), offset, text);
        }
        cells.into_iter().map(String::from_iter).collect()
    }
}

/// The direction of the step between two neighbouring points.
fn direction(from: Point, to: Point) -> Direction {
    let leads_there = |direction: &Direction| from + direction.step() == to;
    Direction::ALL.into_iter().find(leads_there).expect("a path moves one step at a time")
}

/// A line of a picture, after a label that ends at the column `margin`.
pub(super) fn labelled(label: &str, margin: usize, line: &str) -> String {
    format!("{}{label}  {line}", " ".repeat(margin - label.width()))
}

/// `text` with spaces after it, so that it fills this many columns.
fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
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
fn direction_lists(drawings: &[Drawing], Wording { rows_first, captions }: Wording) -> Vec<String> {
    let mut lines = vec![captions(Caption::Directions { rows_first })];
    let list = |name: &str, path: &[Point]| match path {
        [] => vec![format!("{name}  {}", captions(Caption::NotDrawn))],
        _ => direction_list(name, path, rows_first),
    };
    let titles = [Caption::Right, Caption::Mistaken].map(captions);
    let width = titles.iter().map(|title| title.width()).max().unwrap_or(0);
    for index in 0..drawings[0].paths.len() {
        let name = format!("  {}", captions(Caption::Curve { number: index + 1 }));
        let paths = drawings.iter().map(|drawing| &drawing.paths[index][..]).collect_vec();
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
    let Point { x: first, y: second } = path[0].transposed_if(rows_first);
    let mut lead = format!("{name}  ({first}, {second}) ");
    let indent = lead.width();
    let per_line = 1 << (WIDTH.saturating_sub(indent) / 2).max(4).ilog2();
    let digits = segments(path).map(|(from, to)| direction(from, to) as u8).collect_vec();
    let line = |digits: &[u8]| {
        format!("{} {}", padded(&std::mem::take(&mut lead), indent), digits.iter().join(" "))
    };
    digits.chunks(per_line).map(line).collect()
}
