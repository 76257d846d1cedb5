//! The complete set: small jobs that each reach one thing, jobs of related curves, and then the
//! jobs that a search found.
//!
//! `tools/search_complete_set.rs` wrote the two text files, with one job on each line.

#[cfg(test)]
mod tests;

use itertools::Itertools;

use crate::curves::rule::Rule;
use crate::text::{Numbers, Records};

/// The first jobs keep to the middle of the grid, so that a simple fault does not look like one of
/// the border.
#[rustfmt::skip]
const SMALL_JOBS: &[(&str, &[Numbers])] = &[
    ("one-curve-of-generation-2", &[[50, 40, 0, 2]]),
    ("one-segment", &[[44, 55, 3, 0]]),
    ("four-corners-but-two-sides", &[[40, 60, 0, 0], [40, 61, 0, 0]]),
    ("four-sides", &[[60, 41, 0, 1], [61, 40, 2, 1]]),
    ("every-direction", &[[48, 50, 0, 2], [51, 49, 1, 3], [50, 52, 2, 3], [47, 48, 3, 2]]),
    ("generations-rise-and-fall", &[[52, 44, 3, 3], [54, 45, 1, 0], [56, 47, 0, 4], [53, 47, 2, 1]]),
    ("top-left-square", &[[0, 1, 0, 1], [1, 0, 2, 1]]),
    ("top-right-square", &[[99, 0, 3, 1], [100, 1, 1, 1]]),
    ("bottom-left-square", &[[1, 100, 1, 1], [0, 99, 3, 1]]),
    ("bottom-right-square", &[[100, 99, 2, 1], [99, 100, 0, 1]]),
    ("last-column", &[[99, 46, 0, 1], [100, 45, 2, 1]]),
    ("last-row", &[[54, 99, 3, 1], [55, 100, 1, 1]]),
    ("grid-corners-left-unmarked", &[[0, 1, 0, 1], [99, 0, 3, 1], [100, 99, 2, 1], [1, 100, 1, 1]]),
    // In an array of 100 by 100, the point (100, 30) is also (0, 31), and (30, 100) may be (31, 0).
    ("marking-wraps-at-the-edge", &[[99, 30, 0, 0], [0, 32, 0, 1], [30, 99, 3, 0], [31, 1, 0, 1]]),
    // In an array of 101 by 101, the point (101, 70) is (0, 71), and (70, 101) may be (71, 0).
    ("counting-wraps-at-the-edge", &[[100, 70, 3, 0], [0, 71, 3, 0], [70, 100, 0, 0], [71, 0, 0, 0]]),
    ("twenty-single-segments", &[
        [41, 45, 0, 0], [41, 46, 0, 0], [44, 45, 3, 0], [45, 46, 1, 0], [48, 45, 2, 0],
        [47, 46, 0, 0], [50, 46, 1, 0], [51, 46, 1, 0], [54, 45, 2, 0], [54, 46, 2, 0],
        [44, 50, 0, 0], [45, 50, 3, 0], [45, 51, 2, 0], [44, 51, 1, 0], [48, 50, 3, 0],
        [48, 51, 0, 0], [49, 51, 1, 0], [49, 50, 2, 0], [52, 50, 3, 0], [53, 50, 3, 0],
    ]),
    ("one-curve-of-generation-10", &[[46, 54, 1, 10]]),
    ("four-curves-from-one-point", &[[48, 53, 3, 10], [48, 53, 2, 10], [48, 53, 1, 10], [48, 53, 0, 10]]),
];

pub fn cases(rule: Rule, related: Vec<(String, Records)>) -> Vec<(String, Records)> {
    let found = match rule {
        Rule::Corners => include_str!("corners.txt"),
        Rule::Sides => include_str!("sides.txt"),
    };
    let mut found = found.lines().map(job);
    let fullest = found.next_back();

    let small = SMALL_JOBS.iter().map(|&(name, job)| (name.to_owned(), job.to_vec()));
    let sweep =
        (1..).zip(found).map(|(part, job)| (format!("every-point-and-square-{part:02}"), job));
    let fullest = fullest.map(|job| ("twenty-curves-of-generation-10".to_owned(), job));
    small.chain(related).chain(sweep).chain(fullest).collect()
}

fn job(line: &str) -> Records {
    let curve = |text: &str| {
        let numbers = text.split_whitespace().flat_map(str::parse);
        numbers.collect_array().expect("the search prints four numbers for each curve")
    };
    line.split(',').map(curve).collect()
}
