//! Proves, by going through every fault of each kind, that some job's answer changes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use crate::curves::naive::{self, Mark, RULES, marks, marks_along, needs};
use crate::curves::{Rule, Variant};
use crate::text::{Numbers, Records};

fn jobs(rule: Rule) -> Vec<Records> {
    let set = Variant { rule, ..naive::variants()[1] }.complete_set();
    set.iter().map(|case| case.input.records().to_vec()).collect()
}

/// How many of the squares from (0, 0) to (`last`, `last`) have all their marks.
fn count(last: i64, rule: Rule, is_marked: impl Fn(Mark) -> bool) -> usize {
    let squares = iproduct!(0..=last, 0..=last);
    squares.filter(|&square| needs(square, rule).into_iter().all(&is_marked)).count()
}

/// The marks that would complete a square in some job, if a program made them by mistake.
fn exposed_strays(rule: Rule) -> BTreeSet<Mark> {
    let mut exposed = BTreeSet::new();
    for job in jobs(rule) {
        let marked = marks(&job, rule);
        for square in iproduct!(0..100, 0..100) {
            let missing = needs(square, rule).into_iter().filter(|mark| !marked.contains(mark));
            exposed.extend(missing.exactly_one().ok());
        }
    }
    exposed
}

#[test]
fn every_stray_point_is_exposed() {
    let points: BTreeSet<_> = iproduct!(0..=100, 0..=100).map(|(x, y)| (2 * x, 2 * y)).collect();
    assert_eq!(points.len(), 10_201);
    assert!(exposed_strays(Rule::Corners) == points);
}

#[test]
fn most_stray_segments_are_exposed() {
    assert!(exposed_strays(Rule::Sides).len() >= 20_200 * 96 / 100);
}

#[test]
fn every_square_counts_in_some_job() {
    for rule in RULES {
        let counted: BTreeSet<_> =
            jobs(rule).iter().flat_map(|job| naive::squares(job, rule)).collect();
        assert!(counted.into_iter().eq(iproduct!(0..100, 0..100)), "{rule:?}");
    }
}

#[test]
fn every_mark_of_every_shape_is_missed_if_it_is_dropped() {
    for (rule, total) in [(Rule::Corners, 5_840), (Rule::Sides, 8_188)] {
        let of_shape =
            |(d, g)| marks(&[[0, 0, d, g]], rule).into_iter().map(move |mark| (d, g, mark));
        let mut hidden: BTreeSet<_> = iproduct!(0..4, 0..=10).flat_map(of_shape).collect();
        assert_eq!(hidden.len(), total);
        for job in jobs(rule) {
            let mut makers = BTreeMap::<Mark, Vec<Numbers>>::new();
            for &curve in &job {
                for mark in marks(&[curve], rule) {
                    makers.entry(mark).or_default().push(curve);
                }
            }
            // Dropping marks never adds a square, so to lose one square changes the answer.
            let squares = naive::squares(&job, rule);
            for mark in squares.into_iter().flat_map(|square| needs(square, rule)) {
                if let [[x, y, d, g]] = makers[&mark][..] {
                    hidden.remove(&(d, g, (mark.0 - 2 * x, mark.1 - 2 * y)));
                }
            }
        }
        assert_eq!(hidden, BTreeSet::new(), "{rule:?}");
    }
}

#[test]
fn an_array_whose_rows_run_together_is_exposed() {
    let rule = Rule::Corners;
    let cases = [(100, 98), (100, 99), (101, 100)];
    for ((width, last_square), is_transposed) in iproduct!(cases, [false, true]) {
        let cell = |(x, y): Mark| {
            if is_transposed { x * width + y } else { y * width + x }
        };
        let counts_too_many = |job: &Records| {
            let cells: BTreeSet<_> = marks(job, rule).into_iter().map(cell).collect();
            count(last_square, rule, |mark| cells.contains(&cell(mark)))
                > naive::squares(job, rule).len()
        };
        assert!(jobs(rule).iter().any(counts_too_many), "{width} {last_square} {is_transposed}");
    }
}

#[test]
fn each_corner_the_last_row_and_the_last_column_have_a_job_to_themselves() {
    for rule in RULES {
        let only_square = |job| naive::squares(job, rule).into_iter().exactly_one().ok();
        let jobs = jobs(rule);
        let squares = jobs.iter().map(Vec::as_slice).filter_map(only_square).collect_vec();
        assert!(iproduct!([0, 99], [0, 99]).all(|corner| squares.contains(&corner)));
        assert!(squares.iter().any(|&(x, y)| x == 99 && (1..99).contains(&y)));
        assert!(squares.iter().any(|&(x, y)| y == 99 && (1..99).contains(&x)));
    }
}

#[test]
fn every_other_table_of_directions_is_exposed_without_leaving_the_grid() {
    let steps = [(1, 0), (0, -1), (-1, 0), (0, 1)];
    for (rule, table) in iproduct!(RULES, steps.into_iter().permutations(4).skip(1)) {
        let walk = |&[x, y, d, g]: &Numbers| {
            let mut path = vec![(x, y)];
            for index in 0..1usize << g {
                let (dx, dy) = table[(d as usize + (index ^ index >> 1).count_ones() as usize) % 4];
                path.push((path[index].0 + dx, path[index].1 + dy));
            }
            marks_along(&path, rule)
        };
        let exposes = |job: &Records| {
            let marked: BTreeSet<_> = job.iter().flat_map(walk).collect();
            marked.iter().all(|(x, y)| (0..=200).contains(x) && (0..=200).contains(y))
                && count(99, rule, |mark| marked.contains(&mark)) != naive::squares(job, rule).len()
        };
        assert!(jobs(rule).iter().any(exposes), "{rule:?} {table:?}");
    }
}

#[test]
fn the_first_and_the_twentieth_curve_each_decide_an_answer() {
    for (rule, curves) in iproduct!(RULES, [1, 20]) {
        let needs_its_last_curve = |job: &Records| {
            job.len() == curves
                && naive::squares(job, rule) != naive::squares(&job[..curves - 1], rule)
        };
        assert!(jobs(rule).iter().any(needs_its_last_curve), "{rule:?} {curves}");
    }
}
