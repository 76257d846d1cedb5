//! Families of large jobs, each made to be costly in its own way.

use std::f64::consts::TAU;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Curves as `x y d g`.
pub type Job = Vec<[i64; 4]>;
type Point = [i64; 2];

const MAX_START: i64 = 1_000_000_000;

/// Makes jobs of `curves` curves, of `generation` or less.
pub struct Maker {
    curves: i64,
    generation: i64,
    rng: ChaCha8Rng,
}

/// Makes a job in which neighbours start about this far apart.
pub type Family = fn(&mut Maker, i64) -> Job;

pub const FAMILIES: [(&str, Family); 12] = [
    ("cloud", Maker::cloud),
    ("cloud, one direction", Maker::parallel_cloud),
    ("cloud, mixed generations", Maker::mixed_cloud),
    ("line", Maker::line),
    ("strip", Maker::strip),
    ("ring", Maker::ring),
    ("lattice", Maker::lattice),
    ("clumps of 4", |maker, gap| maker.clumps(4, gap)),
    ("clumps of 12", |maker, gap| maker.clumps(12, gap)),
    ("row of clumps", Maker::row_of_clumps),
    ("tiles with seams", Maker::seams),
    ("along an edge", Maker::along_an_edge),
];

impl Maker {
    pub fn new(curves: i64, generation: i64, seed: u64) -> Self {
        Self { curves, generation, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// A random number from 0 to `limit` − 1.
    pub fn below(&mut self, limit: i64) -> i64 {
        (self.rng.next_u64() % limit as u64) as i64
    }

    /// A random point within `spread` of `centre`, and within the limits.
    pub fn near(&mut self, centre: Point, spread: i64) -> Point {
        let spread = spread.min(MAX_START);
        centre
            .map(|value| (value + self.below(2 * spread + 1) - spread).clamp(-MAX_START, MAX_START))
    }

    /// The distance from the start of a curve to its end, or a little less.
    pub fn span(&self) -> i64 {
        1 << (self.generation / 2)
    }

    /// A curve in a random direction, within `spread` of the `centre` for its index.
    fn scatter(&mut self, spread: i64, centre: impl Fn(i64) -> Point) -> Job {
        (0..self.curves)
            .map(|index| {
                let [x, y] = self.near(centre(index), spread);
                [x, y, self.below(4), self.generation]
            })
            .collect()
    }

    pub fn cloud(&mut self, gap: i64) -> Job {
        self.scatter(gap * self.curves.isqrt() / 2, |_| [0, 0])
    }

    fn parallel_cloud(&mut self, gap: i64) -> Job {
        parallel(self.cloud(gap))
    }

    fn mixed_cloud(&mut self, gap: i64) -> Job {
        let mut job = self.cloud(gap);
        for [.., generation] in &mut job {
            *generation -= self.below(8);
        }
        job
    }

    fn line(&mut self, gap: i64) -> Job {
        let [x, y] = self.near([0, 0], gap);
        let middle = self.curves / 2;
        parallel(self.scatter(0, |index| [(index - middle) * x, (index - middle) * y]))
    }

    fn strip(&mut self, gap: i64) -> Job {
        let middle = self.curves / 2;
        self.scatter(gap, |index| [(index - middle) * gap, 0])
    }

    fn ring(&mut self, gap: i64) -> Job {
        let radius = (gap * self.curves) as f64 / TAU;
        let turn = TAU / self.curves as f64;
        parallel(self.scatter(0, |index| {
            let (sin, cos) = (index as f64 * turn).sin_cos();
            [(radius * cos) as i64, (radius * sin) as i64]
        }))
    }

    fn lattice(&mut self, gap: i64) -> Job {
        let [a, b] = self.near([gap, 0], gap / 2);
        let [c, d] = self.near([0, gap], gap / 2);
        let count = self.curves;
        parallel(self.scatter(0, |index| {
            let [x, y] = grid(index, count);
            [x * a + y * c, x * b + y * d]
        }))
    }

    /// Clumps of curves that nearly coincide, and just overlap the next clump.
    fn clumps(&mut self, size: i64, gap: i64) -> Job {
        let count = self.curves / size;
        let span = self.span();
        parallel(self.scatter(gap, |index| grid(index / size, count).map(|at| at * span)))
    }

    /// The same in a row, where more of each clump's edge is bare.
    fn row_of_clumps(&mut self, gap: i64) -> Job {
        let middle = self.curves / 6;
        let pitch = self.span() / 3;
        parallel(self.scatter(gap, |index| [(index / 3 - middle) * pitch; 2]))
    }

    /// Curves that would tile the plane if each were not moved a little.
    fn seams(&mut self, gap: i64) -> Job {
        let count = self.curves / 4;
        let span = self.span();
        let mut job = self.scatter(gap, |index| {
            let [x, y] = grid(index / 4, count);
            [(x + y) * span, (x - y) * span]
        });
        for (index, [_, _, direction, _]) in (0..).zip(&mut job) {
            *direction = index % 4;
        }
        job
    }

    /// One large curve, and curves whose span is about `gap` that start on its edge.
    fn along_an_edge(&mut self, gap: i64) -> Job {
        let generation = self.generation.min(2 * i64::from(gap.ilog2()));
        let mut job = vec![[0, 0, 0, self.generation]];
        while (job.len() as i64) < self.curves {
            let [x, y] = self.point_on_the_edge();
            job.push([x, y, self.below(4), generation]);
        }
        job
    }

    /// Bisects between a point that is on the curve `0 0 0 generation` and one that is not.
    fn point_on_the_edge(&mut self) -> Point {
        let end = (0..self.generation).fold([1, 0], |[x, y], _| [x + y, y - x]);
        let is_on = |point| passes_through([0, 0], end, point);
        let [mut on, mut off] = [true, false].map(|wanted| {
            let points = std::iter::repeat_with(|| self.near([0, 0], 2 * self.span()));
            points.into_iter().find(|&point| is_on(point) == wanted).expect("the points never end")
        });
        while (0..2).any(|axis| on[axis].abs_diff(off[axis]) > 1) {
            let middle = [0, 1].map(|axis| on[axis].midpoint(off[axis]));
            *(if is_on(middle) { &mut on } else { &mut off }) = middle;
        }
        on
    }

    /// Moves one curve of `job` by a distance of any scale. Now and then it also turns the curve,
    /// or sets out from another curve's place.
    pub fn change(&mut self, job: &Job) -> Job {
        let moved = self.below(self.curves);
        let from = if self.below(4) == 0 { self.below(self.curves) } else { moved };
        let [x, y, direction, generation] = job[from as usize];
        let spread = self.span() >> self.below(self.generation / 2);
        let [x, y] = self.near([x, y], spread);
        let direction = if self.below(4) == 0 { self.below(4) } else { direction };
        let mut job = job.clone();
        job[moved as usize] = [x, y, direction, generation];
        job
    }

    /// Copies of `model` side by side. Each is moved a little, so that no two share a tiling.
    pub fn copies(&mut self, model: &Job) -> Job {
        let count = self.curves / model.len() as i64;
        let span = self.span();
        let pitch = (12 * span).min(3 * MAX_START / 2 / (count.isqrt() + 1));
        let mut job = Job::new();
        for index in 0..=count {
            let [left, top] = self.near(grid(index, count).map(|at| at * pitch), span);
            for &[x, y, direction, generation] in model {
                let [x, y] = self.near([left + x, top + y], 0);
                job.push([x, y, direction, generation]);
            }
        }
        job.truncate(self.curves as usize);
        job
    }
}

fn parallel(job: Job) -> Job {
    job.into_iter().map(|[x, y, _, g]| [x, y, 0, g]).collect()
}

/// Place `index` in a square grid of about `count` places around the origin.
fn grid(index: i64, count: i64) -> Point {
    let side = count.isqrt().max(1);
    [index % side - side / 2, index / side - side / 2]
}

/// Whether the curve from `start` to `end` passes through `point`. No part of a curve is further
/// from the point halfway between its ends than they are from each other.
fn passes_through(start: Point, end: Point, point: Point) -> bool {
    let [dx, dy] = [0, 1].map(|axis| end[axis] - start[axis]);
    let [x, y] = [0, 1].map(|axis| 2 * point[axis] - start[axis] - end[axis]);
    let span_squared = dx * dx + dy * dy;
    if span_squared == 1 || x * x + y * y > 4 * span_squared {
        return point == start || point == end;
    }
    let middle = [start[0] + (dx - dy) / 2, start[1] + (dx + dy) / 2];
    passes_through(start, middle, point) || passes_through(end, middle, point)
}
