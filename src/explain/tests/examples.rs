//! Shrinking, programs that are not deterministic, and what failures may cost.

use super::*;
use crate::curves::{Rng, Stream};
use crate::grade::COSTLY_FAILURES;

const TIMED: Setup = Setup { time_limit: Some(5.0), ..TWO_AT_ONCE };

#[test]
fn a_right_program_is_accepted_within_a_hundred_runs_with_those_that_find_its_problem() {
    for problem in [SUBSTRINGS, SQUARES] {
        let mut runs = naive::variants().len();
        let findings = drive(problem, TWO_AT_ONCE, |_, records| {
            runs += 1;
            student(problem, &[], records)
        });
        assert!(findings.verdict == Some(Verdict::Accepted) && findings.failure.is_none());
        assert_eq!((findings.score.tests_passed, findings.score.further_passed), (60, 36));
        assert!(runs <= 100, "{runs}");
    }
}

#[test]
fn the_order_in_which_runs_arrive_does_not_matter() {
    for (problem, fault) in
        [(SUBSTRINGS, "one-fold"), (SQUARES, "stray-point"), (SQUARES, "column-0")]
    {
        let [in_order, out_of_order] = [false, true].map(|is_out_of_order| {
            let mut orders = Vec::new();
            let mut executor = Function::new(TWO_AT_ONCE, |order: &Order| {
                orders.push(order.test.input.clone());
                Some(student(problem, &[fault], &records(&order.test.input)))
            });
            executor.is_out_of_order = is_out_of_order;
            let findings = findings_of(problem, &executor, None, false);
            (orders, input(&findings).to_owned(), codes(&findings), conditions(&findings))
        });
        assert_eq!(in_order, out_of_order);
    }
}

#[test]
fn a_program_that_fails_by_chance_is_not_shrunk() {
    for (percent, shares_folder, fault) in
        [(5, true, ""), (30, false, ""), (90, false, ""), (20, false, "copy-not-reversed")]
    {
        let mut rng = Rng::new(percent as u64, Stream::Sequence);
        let findings = drive(SQUARES, Setup { shares_folder, ..TWO_AT_ONCE }, |_, curves| {
            if rng.uniform(1..=100) <= percent {
                prints(rng.uniform(9000..=9999).to_string())
            } else {
                student(SQUARES, &[fault], curves)
            }
        });
        let expected = [fault, "not-deterministic"].into_iter().filter(|code| !code.is_empty());
        assert_eq!(codes(&findings), expected.collect_vec(), "{percent}");
        assert!(!findings.ran_alone);
        assert!(!(is_minimal(&findings) && fault.is_empty()));
    }
}

#[test]
fn a_failure_alone_is_not_forgotten_when_the_tests_start_again() {
    let mut failures = vec!["-2", "-1"];
    let findings = drive(SQUARES, Setup { shares_folder: true, ..TWO_AT_ONCE }, |order, curves| {
        let wrong = if failures.len() == 2 || order.alone { failures.pop() } else { None };
        wrong.map_or_else(|| student(SQUARES, &[], curves), prints)
    });
    assert_eq!(codes(&findings), ["not-deterministic"]);
}

#[test]
fn a_hang_is_shrunk_with_short_limits() {
    let mut full_limits = 0;
    let findings = drive(SUBSTRINGS, TIMED, |order, queries| {
        if queries.iter().all(|query| query[0] < 35) {
            return lasting(0.001, student(SUBSTRINGS, &[], queries));
        }
        full_limits += usize::from(order.short_limit.is_none());
        lasting(order.short_limit.unwrap_or(5.0), run(Verdict::TimeLimit, ""))
    });
    assert_eq!(
        (input(&findings), is_minimal(&findings), codes(&findings)),
        ("1\n35 1 1\n", true, vec![])
    );
    assert!(conditions(&findings).contains("generation 34 in place of 35"));
    assert!(full_limits <= 12, "{full_limits}");
}

#[test]
fn every_kind_of_runaway_gets_only_a_few_full_runs() {
    for verdict in
        [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit, Verdict::RuntimeError]
    {
        let mut costly = 0;
        let findings = drive(SQUARES, TIMED, |order, curves| match order.short_limit {
            _ if curves.len() == 1 => lasting(0.01, student(SQUARES, &[], curves)),
            Some(seconds) => lasting(seconds, run(Verdict::TimeLimit, "")),
            None => {
                costly += 1;
                lasting(5.0, run(verdict, ""))
            }
        });
        assert_eq!(failure(&findings).example.verdict, verdict);
        assert!((COSTLY_FAILURES..=10).contains(&costly), "{verdict}: {costly}");
    }
}

#[test]
fn a_slow_starter_still_reaches_a_minimal_input() {
    for (problem, fault) in [
        (SQUARES, "x-y-swapped"),
        (SQUARES, "19-curves"),
        (SQUARES, "one-square"),
        (SUBSTRINGS, "length-table-capped"),
        (SUBSTRINGS, "one-fold"),
    ] {
        let findings = drive(problem, TWO_AT_ONCE, |_, records| {
            lasting(0.15, student(problem, &[fault], records))
        });
        assert!(is_minimal(&findings), "{fault}: {}", input(&findings));
    }
}

#[test]
fn a_search_that_is_stopped_with_time_left_does_not_blame_the_time() {
    let mut runs = 0;
    let executor = Function::new(TWO_AT_ONCE, |order: &Order| {
        runs += 1;
        (runs <= 80).then(|| student(SQUARES, &["19-curves"], &records(&order.test.input)))
    });
    let findings = findings_of(SQUARES, &executor, None, false);
    assert_eq!(failure(&findings).shrinking, Shrinking::Stopped);
}

#[test]
fn endless_seconds_cut_no_test_short() {
    let mut runs = 0;
    let findings = drive(SQUARES, TWO_AT_ONCE, |order, _| {
        runs += 1;
        if runs <= 2 { lasting(f64::INFINITY, prints(&*order.test.answer)) } else { prints("-1") }
    });
    assert_eq!((findings.verdict, findings.score.tests_passed), (Some(Verdict::WrongAnswer), 2));
}

#[test]
fn a_caller_who_stops_early_is_never_told_accepted() {
    for (most, fault) in [(0, ""), (70, ""), (30, "turns-swapped")] {
        let mut runs = 0..most;
        let executor = Function::new(TWO_AT_ONCE, |order: &Order| {
            runs.next().map(|_| student(SUBSTRINGS, &[fault], &records(&order.test.input)))
        });
        let findings = findings_of(SUBSTRINGS, &executor, None, false);
        assert_ne!(findings.verdict, Some(Verdict::Accepted));
        assert_eq!(codes(&findings).join(""), fault);
    }
}

#[test]
fn a_repeat_that_times_out_does_not_make_a_program_erratic() {
    let findings = drive(SQUARES, TWO_AT_ONCE, |order, curves| {
        let ran = student(SQUARES, &["y-axis-flipped"], curves);
        let is_right = ran.stdout == order.test.answer.as_bytes();
        if order.alone && is_right { run(Verdict::TimeLimit, "") } else { ran }
    });
    assert_eq!(codes(&findings), ["y-axis-flipped"]);
}
