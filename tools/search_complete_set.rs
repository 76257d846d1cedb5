//! Finds the jobs that make the squares problem's test set complete, and prints one a line.
//!
//! ```sh
//! cargo run --release --example search_complete_set corners > src/curves/squares/complete/corners.txt
//! cargo run --release --example search_complete_set sides > src/curves/squares/complete/sides.txt
//! ```
//!
//! A *mark* is a point under the corners rule and a segment under the sides rule. Together the jobs
//! must expose every program that has one stray mark, never counts one square, or drops one mark
//! from one shape. Stray segments are the exception: 48 jobs still left some 450 of them hidden, so
//! the search exposes as many as it can. The last line is the fullest grid that it finds.
//!
//! The search replaces one curve at a time, and keeps the change unless it hides more faults than
//! it exposes, by weight. A fault grows heavier for as long as it stays hidden, so the hard ones
//! are reached in the end. The arithmetic is on integers, so every run prints the same.

use std::process::ExitCode;

const LAST: usize = 100;
const ROWS: usize = LAST + 1;
const CURVES: usize = 20;
const SHAPES: usize = 44;

/// How many jobs to search for. With 32, over a hundred stray points stayed hidden.
const JOBS: usize = 36;

/// How many changes are tried before the hidden faults gain weight.
const CHANGES_PER_ROUND: usize = 4000;
const LEAST_ROUNDS: usize = 300;

/// One row of a bitmap, with bit x for column x.
type Row = u128;
const COLUMNS: usize = Row::BITS as usize;

/// Points are one layer of marks. Segments are two, across and down, each marked at its top left.
#[derive(Clone, Copy)]
struct Mark {
    layer: usize,
    x: usize,
    y: usize,
}

const fn mark(layer: usize, x: usize, y: usize) -> Mark {
    Mark { layer, x, y }
}

struct Rule {
    layers: usize,
    /// The marks that the square at the origin needs.
    square: [Mark; 4],
    must_expose_every_stray: bool,
}

const CORNERS: Rule = Rule {
    layers: 1,
    square: [mark(0, 0, 0), mark(0, 1, 0), mark(0, 0, 1), mark(0, 1, 1)],
    must_expose_every_stray: true,
};

const SIDES: Rule = Rule {
    layers: 2,
    square: [mark(0, 0, 0), mark(0, 0, 1), mark(1, 0, 0), mark(1, 1, 0)],
    must_expose_every_stray: false,
};

/// One direction and generation, measured from the top left of its bounding box.
struct Shape {
    start: (usize, usize),
    width: usize,
    height: usize,
    /// Its marks, row by row, with the layers interleaved.
    rows: Vec<Row>,
    /// Where the faults of dropping those marks begin, in a bitmap of faults.
    first_fault_row: usize,
}

impl Shape {
    fn new(index: usize, rule: &Rule, first_fault_row: usize) -> Self {
        let mut path = vec![(0i32, 0i32)];
        for segment in 0..1usize << (index / 4) {
            let turns = (segment ^ segment >> 1).count_ones() as usize;
            let (dx, dy) = [(1, 0), (0, -1), (-1, 0), (0, 1)][(index + turns) % 4];
            path.push((path[segment].0 + dx, path[segment].1 + dy));
        }
        let (left, top) = path.iter().fold((0, 0), |(l, t), &(x, y)| (x.min(l), y.min(t)));
        let from_corner = |&(x, y): &(i32, i32)| ((x - left) as usize, (y - top) as usize);
        let path: Vec<_> = path.iter().map(from_corner).collect();
        let (width, height) = path.iter().fold((0, 0), |(w, h), &(x, y)| (x.max(w), y.max(h)));

        let mut rows = vec![0; (height + 1) * rule.layers];
        for segment in path.windows(2) {
            let from = segment[0].min(segment[1]);
            let to = segment[0].max(segment[1]);
            if rule.layers == 1 {
                rows[from.1] |= 1 << from.0;
                rows[to.1] |= 1 << to.0;
            } else {
                rows[2 * from.1 + (to.1 - from.1)] |= 1 << from.0;
            }
        }
        Self { start: path[0], width, height, rows, first_fault_row }
    }
}

/// A shape, and the top left of its bounding box on the grid.
#[derive(Clone, Copy)]
struct Curve {
    shape: usize,
    x: usize,
    y: usize,
}

type Job = [Curve; CURVES];

/// Every fault is one bit of a bitmap: first the missed squares, then the stray marks, then each
/// shape's dropped marks.
struct Faults {
    rule: Rule,
    shapes: Vec<Shape>,
    all: Vec<Row>,
}

impl Faults {
    fn new(rule: Rule) -> Self {
        let columns = |count: usize| (1 << count) - 1;
        let mut all = vec![columns(LAST); LAST];
        all.extend([columns(ROWS); ROWS].repeat(rule.layers));
        if rule.layers == 2 {
            // No segment leads right from the last column, or down from the last row.
            for y in 0..ROWS {
                all[LAST + 2 * y] = columns(LAST);
            }
            all[LAST + 2 * LAST + 1] = 0;
        }
        let mut shapes = Vec::new();
        for index in 0..SHAPES {
            shapes.push(Shape::new(index, &rule, all.len()));
            all.extend(&shapes[index].rows);
        }
        Self { rule, shapes, all }
    }

    fn is_required(&self, fault: usize) -> bool {
        let strays = LAST..self.shapes[0].first_fault_row;
        self.rule.must_expose_every_stray || !strays.contains(&(fault / COLUMNS))
    }

    /// The faults that change the job's answer.
    fn exposed_by(&self, job: &Job) -> Vec<Row> {
        let layers = self.rule.layers;
        let [mut marked, mut twice, mut needed] = [[0; 2 * ROWS]; 3];
        for curve in job {
            for (at, row) in (curve.y * layers..).zip(&self.shapes[curve.shape].rows) {
                twice[at] |= marked[at] & row << curve.x;
                marked[at] |= row << curve.x;
            }
        }
        let mut exposed = vec![0; self.all.len()];
        for y in 0..LAST {
            let row_of = |mark: Mark| (y + mark.y) * layers + mark.layer;
            let [a, b, c, d] = self.rule.square.map(|mark| marked[row_of(mark)] >> mark.x);
            let squares = a & b & c & d;
            exposed[y] = squares;
            let others = [b & c & d, a & c & d, a & b & d, a & b & c];
            for (mark, others) in self.rule.square.into_iter().zip(others) {
                exposed[LAST + row_of(mark)] |= (others & !squares) << mark.x;
                needed[row_of(mark)] |= squares << mark.x;
            }
        }
        for curve in job {
            let shape = &self.shapes[curve.shape];
            for (index, row) in shape.rows.iter().enumerate() {
                let at = curve.y * layers + index;
                exposed[shape.first_fault_row + index] |=
                    row & (needed[at] & !twice[at]) >> curve.x;
            }
        }
        exposed
    }
}

/// The numbers of the faults that are in `rows` and not in `except`.
fn difference<'a>(rows: &'a [Row], except: &'a [Row]) -> impl Iterator<Item = usize> + 'a {
    rows.iter().zip(except).enumerate().flat_map(|(index, (row, except))| {
        let mut bits = row & !except;
        std::iter::from_fn(move || {
            let column = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(index * COLUMNS + column)
        })
    })
}

/// A linear congruential generator, read from its high bits.
struct Rng(u64);

impl Rng {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * limit as u64) >> 32) as usize
    }
}

struct Search {
    faults: Faults,
    rng: Rng,
    /// Each job, and the faults that it exposes.
    jobs: Vec<(Job, Vec<Row>)>,
    /// For each fault, how many jobs expose it.
    exposures: Vec<u8>,
    weights: Vec<u64>,
}

impl Search {
    fn new(faults: Faults) -> Self {
        let job = [Curve { shape: 0, x: 0, y: 0 }; CURVES];
        Self {
            rng: Rng(15685),
            jobs: vec![(job, vec![0; faults.all.len()]); JOBS],
            exposures: vec![0; faults.all.len() * COLUMNS],
            weights: faults
                .all
                .iter()
                .flat_map(|row| (0..COLUMNS).map(move |x| (row >> x & 1) as u64))
                .collect(),
            faults,
        }
    }

    fn run(&mut self) {
        for round in 0.. {
            let is_hidden = |&fault: &usize| self.weights[fault] > 0 && self.exposures[fault] == 0;
            let hidden: Vec<_> = (0..self.weights.len()).filter(is_hidden).collect();
            let mut required = hidden.clone();
            required.retain(|&fault| self.faults.is_required(fault));
            if hidden.is_empty() || required.is_empty() && round >= LEAST_ROUNDS {
                eprintln!("{} faults are hidden after {round} rounds", hidden.len());
                return;
            }
            for &fault in &required {
                self.weights[fault] += 1;
            }
            for _ in 0..CHANGES_PER_ROUND {
                let job = self.rng.below(self.jobs.len());
                let index = self.rng.below(CURVES);
                let target = hidden[self.rng.below(hidden.len())];
                let mut changed = self.jobs[job].0;
                changed[index] = self.propose(changed[index], target);
                self.keep_unless_worse(job, changed);
            }
        }
    }

    /// A curve to try in place of `old`: one close to it, or one that may expose `target`.
    fn propose(&mut self, old: Curve, target: usize) -> Curve {
        let Self { faults, rng, .. } = self;
        let row = target / COLUMNS;
        let column = target % COLUMNS;
        let mut shape = rng.below(SHAPES).max(rng.below(SHAPES));
        let mut through =
            (column, row.checked_sub(LAST).map_or(row, |row| row / faults.rule.layers));
        if let Some(dropping) = faults.shapes.iter().rposition(|shape| shape.first_fault_row <= row)
        {
            through = (rng.below(ROWS), rng.below(ROWS));
            shape = [dropping, shape][rng.below(2)];
        }
        let (x, y) = if rng.below(2) == 0 {
            shape = [old.shape, old.shape, old.shape, shape][rng.below(4)];
            ((old.x + rng.below(5)).saturating_sub(2), (old.y + rng.below(5)).saturating_sub(2))
        } else {
            let Shape { width, height, .. } = faults.shapes[shape];
            (
                (through.0 + 1).saturating_sub(rng.below(width + 3)),
                (through.1 + 1).saturating_sub(rng.below(height + 3)),
            )
        };
        let Shape { width, height, .. } = faults.shapes[shape];
        Curve { shape, x: x.min(LAST - width), y: y.min(LAST - height) }
    }

    /// Curves of the last generation, placed so that they mark out many squares.
    fn fullest_job(&mut self) -> Job {
        let mut best = [Curve { shape: SHAPES - 1, x: 0, y: 0 }; CURVES];
        let mut most = 0;
        for _ in 0..LEAST_ROUNDS * CHANGES_PER_ROUND {
            let mut job = best;
            let index = self.rng.below(CURVES);
            let square = self.rng.below(LAST) * COLUMNS + self.rng.below(LAST);
            job[index] = self.propose(job[index], square);
            if job[index].shape >= SHAPES - 4 {
                let exposed = self.faults.exposed_by(&job);
                let squares = exposed[..LAST].iter().map(|row| row.count_ones()).sum();
                if squares >= most {
                    best = job;
                    most = squares;
                }
            }
        }
        eprintln!("the fullest grid has {most} squares");
        best
    }

    fn keep_unless_worse(&mut self, index: usize, job: Job) {
        let old = &self.jobs[index].1;
        let new = self.faults.exposed_by(&job);
        let weight = |rows, except, exposures| -> u64 {
            difference(rows, except)
                .filter(|&fault| self.exposures[fault] == exposures)
                .map(|fault| self.weights[fault])
                .sum()
        };
        if weight(&new, old, 0) >= weight(old, &new, 1) {
            difference(&new, old).for_each(|fault| self.exposures[fault] += 1);
            difference(old, &new).for_each(|fault| self.exposures[fault] -= 1);
            self.jobs[index] = (job, new);
        }
    }
}

fn main() -> ExitCode {
    let rule = match std::env::args().nth(1).as_deref() {
        Some("corners") => CORNERS,
        Some("sides") => SIDES,
        _ => {
            eprintln!("usage: search_complete_set corners|sides");
            return ExitCode::from(2);
        }
    };
    let mut search = Search::new(Faults::new(rule));
    search.run();
    let fullest = search.fullest_job();
    for job in search.jobs.iter().map(|(job, _)| job).chain([&fullest]) {
        let curves = job.map(|Curve { shape, x, y }| {
            let start = search.faults.shapes[shape].start;
            format!("{} {} {} {}", x + start.0, y + start.1, shape % 4, shape / 4)
        });
        println!("{}", curves.join(", "));
    }
    ExitCode::SUCCESS
}
