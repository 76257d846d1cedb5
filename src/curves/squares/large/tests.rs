use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;

use super::*;
use crate::curves::naive::{self, RULES, counted};

/// The counts of one curve, from generation 0 to 50: the first from the walk, then by
/// a(n) = 4a(n−1) − 5a(n−2) + 4a(n−3) − 6a(n−4) + 4a(n−5).
fn by_recurrence(rule: Rule) -> Vec<i64> {
    let mut a: Vec<_> =
        (0..8).map(|g| naive::squares(&[[0, 0, 0, g]], rule).len() as i64).collect();
    for n in 8..=50 {
        a.push(4 * a[n - 1] - 5 * a[n - 2] + 4 * a[n - 3] - 6 * a[n - 4] + 4 * a[n - 5]);
    }
    a
}

#[test]
fn one_curve_of_each_generation_follows_the_recurrence() {
    for rule in RULES {
        for (generation, expected) in (0..).zip(by_recurrence(rule)) {
            let curve = [-12_345, 999_999_999, generation % 4, generation];
            assert_eq!(counted(&[curve], rule), expected as u64, "generation {generation}");
        }
    }
}

#[test]
fn one_curve_has_the_published_counts() {
    let counts = |generations: std::ops::RangeInclusive<i64>, rule| -> Vec<_> {
        generations.map(|generation| counted(&[[50, 50, 0, generation]], rule)).collect()
    };
    // OEIS A003230.
    assert_eq!(counts(4..=12, Rule::Sides), [1, 4, 11, 28, 67, 152, 335, 724, 1539]);
    assert_eq!(counts(0..=10, Rule::Corners), [0, 0, 1, 3, 6, 13, 28, 57, 116, 237, 480]);
}

#[test]
fn curves_far_apart_cost_by_their_number() {
    // Each is one of a pair, so none is lone.
    let pairs = (0..5_000).map(|index| (index * 199_999 - 500_000_000, index % 71 * 14_000_000));
    let job: Vec<_> = pairs.flat_map(|(x, y)| [[x, y, 0, 6], [x + 1, y + 2, 1, 5]]).collect();
    let expected = 5_000 * naive::squares(&job[..2], Rule::Corners).len() as u64;
    let mut budget =
        Budget { steps: 1_000 * job.len() as u64, bytes: 1 << 20, ..Budget::UNLIMITED };
    assert_eq!(count(&Curve::checked(&job), Rule::Corners, &mut budget), Ok(expected));
}

#[test]
fn a_budget_is_spent_the_same_way_every_time() {
    let job = Curve::checked(&[[0, 0, 0, 30], [777, -4_321, 1, 30], [9_999, 5, 0, 29]]);
    let run = |mut budget| (count(&job, Rule::Corners, &mut budget), budget.steps);
    let (answer, left) = run(Budget::UNLIMITED);
    let steps = u64::MAX - left;
    assert_eq!(run(Budget { steps, ..Budget::UNLIMITED }), (answer, 0));
    assert_eq!(run(Budget { steps: steps - 1, ..Budget::UNLIMITED }).0, Err(Exhausted::Steps));
    assert_eq!(run(Budget { bytes: 1_000, ..Budget::UNLIMITED }).0, Err(Exhausted::Memory));
    let stop = AtomicBool::new(true);
    assert_eq!(run(Budget { stop: Some(&stop), ..Budget::UNLIMITED }).0, Err(Exhausted::Stopped));
}

/// Twenty curves of generation 50, whose edges cross in many places.
fn crossing_job() -> Vec<Curve> {
    let start = |index: i64, factor: i64| (index * index * index * factor) % (1 << 26);
    let job =
        (1..=20).map(|index| [start(index, 7_654_321), start(index, 9_876_543), index % 4, 50]);
    Curve::checked(&job.collect::<Vec<_>>())
}

#[test]
fn crossing_edges_are_counted_cheaply_and_at_one_cost_under_both_rules() {
    let costs = RULES.map(|rule| {
        let mut budget = Budget { steps: 20_000_000, bytes: 32 << 20, ..Budget::UNLIMITED };
        (count(&crossing_job(), rule, &mut budget), budget.steps)
    });
    let [(corners, left), (sides, also_left)] = costs;
    assert_eq!((corners, sides), (Ok(6_592_046_194_321_176), Ok(6_590_650_690_367_080)));
    assert_eq!(left, also_left);
}

#[test]
fn a_count_that_is_stopped_midway_does_little_more() {
    let stop = AtomicBool::new(false);
    let stop_at_a_mib = |bytes| stop.store(bytes > 1 << 20, Ordering::Relaxed);
    let mut budget =
        Budget { stop: Some(&stop), observer: Some(&stop_at_a_mib), ..Budget::UNLIMITED };
    let stopped = count(&crossing_job(), Rule::Corners, &mut budget);
    assert_eq!(stopped, Err(Exhausted::Stopped));
    assert!(u64::MAX - budget.steps < 2_000_000);
}

fn assert_matches_the_walk(job: &[[i64; 4]]) {
    for rule in RULES {
        assert_eq!(counted(job, rule), naive::squares(job, rule).len() as u64);
    }
}

fn start() -> impl Strategy<Value = i64> {
    prop_oneof![-100..100i64, -900_000_000..900_000_000i64]
}

/// Starts are on a lattice of random spacing, so that some curves share a tiling.
fn huge_job() -> impl Strategy<Value = Vec<[i64; 4]>> {
    let offsets = prop::collection::vec([-500..500i64, -500..500, 0..4, 40..51], 1..4);
    (offsets, prop_oneof![1..20_000i64, Just(1 << 14)]).prop_map(|(job, spacing)| {
        job.into_iter().map(|[x, y, d, g]| [x * spacing, y * spacing, d, g]).collect()
    })
}

proptest! {
    #![proptest_config(naive::seeded(150))]

    #[test]
    fn overlapping_curves_match_the_walk(
        (x, y) in (start(), start()),
        spacing in prop_oneof![1..12i64, Just(32)],
        job in prop::collection::vec([-12..12i64, -12..12, 0..4, 0..16], 1..8),
    ) {
        let job: Vec<_> =
            job.iter().map(|&[dx, dy, d, g]| [x + dx * spacing, y + dy * spacing, d, g]).collect();
        assert_matches_the_walk(&job);
    }

    #[test]
    fn crowds_of_small_curves_match_the_walk(
        side in 1..150i64,
        job in prop::collection::vec([0..1000i64, 0..1000, 0..4, 0..5], 1..300),
    ) {
        let mut job: Vec<_> = job.iter().map(|&[x, y, d, g]| [-x % side, y % side, d, g]).collect();
        job.push([-400, 0, 0, side / 10]);
        assert_matches_the_walk(&job);
    }
}

proptest! {
    #![proptest_config(naive::seeded(24))]

    /// Starts differ only in a few bits of each scale, so tilings join at every level.
    #[test]
    fn curves_whose_tilings_join_match_the_walk(
        job in prop::collection::vec([-2..3i64, -2..3, 3..10, 0..4, 10..18], 2..10),
    ) {
        let job: Vec<_> =
            job.iter().map(|&[x, y, scale, d, g]| [x << scale, y << scale, d, g]).collect();
        assert_matches_the_walk(&job);
    }

    #[test]
    fn huge_jobs_keep_their_count_when_moved_turned_or_cut(
        job in huge_job(),
        (dx, dy) in (start(), start()),
        rule in prop::sample::select(&RULES),
    ) {
        let expected = counted(&job, rule);
        // A far-off curve that counts nothing also moves the cells against the others.
        let mut moved: Vec<_> = job.iter().map(|&[x, y, d, g]| [x + dx, y + dy, d, g]).collect();
        moved.extend([[-999_999_937, -999_999_893, 0, 0], [-999_999_936, -999_999_893, 0, 0]]);
        prop_assert_eq!(counted(&moved, rule), expected);

        let turned: Vec<_> = job.iter().map(|&[x, y, d, g]| [y, -x, (d + 1) % 4, g]).collect();
        prop_assert_eq!(counted(&turned, rule), expected);

        let halves = Curve::checked(&job).into_iter().flat_map(|curve| curve.halves().unwrap());
        let cut: Vec<_> = halves.map(Curve::numbers).collect();
        prop_assert_eq!(counted(&cut, rule), expected);
    }
}
