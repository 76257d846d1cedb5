//! Verdicts, shrinking, and the exchange of orders and runs.

use super::*;
use crate::api::{self, Start};

#[test]
fn a_right_program_is_accepted() {
    for problem in [0, 1] {
        let report = test(problem, &[]);
        assert!(report.accepted && report.tests > 50 && report.tests_passed == report.tests);
        assert_eq!((report.further_passed, codes(&report), &*report.input), (36, vec![], ""));
    }
}

#[test]
fn the_order_in_which_runs_arrive_does_not_matter() {
    for (problem, fault) in [(0, "one-fold"), (1, "stray-point"), (1, "column-0")] {
        let report =
            drive(plan(problem), true, |_, records| run(students::run(problem, &[fault], records)));
        assert_eq!(report, test(problem, &[fault]));
    }
}

#[test]
fn a_program_that_fails_by_chance_is_not_shrunk() {
    for (percent, shared_folder, fault) in
        [(5, true, ""), (30, false, ""), (90, false, ""), (20, false, "copy-not-reversed")]
    {
        let mut rng = Rng::new(percent as u64, Stream::Sequence);
        let report = drive(Plan { shared_folder, ..plan(1) }, false, |_, curves| {
            let (ending, output) = students::run(1, &[fault], curves);
            run((
                ending,
                if rng.uniform(1..=100) <= percent {
                    format!("{}", rng.uniform(9000..=9999))
                } else {
                    output
                },
            ))
        });
        let expected = [fault, "not-deterministic"].into_iter().filter(|code| !code.is_empty());
        assert_eq!(codes(&report), expected.collect_vec(), "{percent}");
        assert!(!report.accepted && !report.ran_alone);
        assert!(!(report.minimal && fault.is_empty()));
    }
}

#[test]
fn a_right_program_is_not_blamed_for_what_other_runs_do_to_it() {
    for (ending, ran_alone) in [(Ending::Finished, true), (Ending::TimeLimit, false)] {
        let report = drive(Plan { shared_folder: true, ..plan(1) }, false, |order, curves| {
            let is_disturbed = !order.alone && order.id % 7 == 0;
            run(if is_disturbed {
                (ending, "-1".to_owned())
            } else {
                students::run(1, &[], curves)
            })
        });
        assert_eq!(
            (report.accepted, report.ran_alone, report.tests_passed),
            (true, ran_alone, report.tests)
        );
    }
}

#[test]
fn a_failure_alone_is_not_forgotten_when_the_test_starts_again() {
    let (mut failures, plan) = (["-1", "-2"].into_iter(), Plan { shared_folder: true, ..plan(1) });
    let report = drive(plan, false, |order, curves| {
        let wrong = (order.id == 1 || order.alone).then(|| failures.next()).flatten();
        run(wrong
            .map_or_else(|| students::run(1, &[], curves), |text| (Ending::Finished, text.into())))
    });
    assert_eq!((report.accepted, codes(&report)), (false, vec!["not-deterministic"]));
}

#[test]
fn a_hang_is_shrunk_with_short_limits_and_ends_the_complete_set() {
    let mut full_limits = 0;
    let report = drive(Plan { time_limit: Some(5.0), ..plan(0) }, false, |order, queries| {
        if queries.iter().all(|query| query[0] < 35) {
            return Run { seconds: 0.001, ..run(students::run(0, &[], queries)) };
        }
        full_limits += usize::from(order.short_limit.is_none());
        let seconds = order.short_limit.unwrap_or(5.0);
        Run { seconds, ..run((Ending::TimeLimit, String::new())) }
    });
    assert_eq!((&*report.input, report.minimal, codes(&report)), ("1\n35 1 1\n", true, vec![]));
    assert!(
        report.conditions[0].contains("generation 35 or more") && full_limits <= 12,
        "{full_limits} {:?}",
        report.conditions
    );
}

#[test]
fn a_slow_starter_still_reaches_a_minimal_input() {
    for (problem, fault) in [
        (1, "x-y-swapped"),
        (1, "19-curves"),
        (1, "one-square"),
        (0, "length-table-capped"),
        (0, "one-fold"),
    ] {
        let report = drive(plan(problem), false, |_, records| Run {
            seconds: 0.15,
            ..run(students::run(problem, &[fault], records))
        });
        assert!(report.minimal, "{fault}: {}", report.input);
    }
}

#[test]
fn a_time_out_that_passes_alone_excuses_nothing_else() {
    for wrong_runs in [0, 30] {
        let (mut runs, plan) = (0, Plan { parallel: 1, shared_folder: true, ..plan(1) });
        let report = drive(plan, false, |order, _| {
            runs += 1;
            run(match runs {
                31 => (Ending::TimeLimit, String::new()),
                _ if runs <= wrong_runs => (Ending::Finished, "-1".to_owned()),
                _ => (Ending::Finished, order.input.answers()),
            })
        });
        assert_eq!((report.accepted, report.tests_passed), (wrong_runs == 0, 60 - wrong_runs));
    }
}

#[test]
fn endless_seconds_cut_no_test_short() {
    let report = drive(plan(1), false, |order, _| match order.id {
        1 | 2 => Run { seconds: f64::INFINITY, ..run((Ending::Finished, order.input.answers())) },
        _ => run((Ending::Finished, "-1".to_owned())),
    });
    assert_eq!((report.accepted, report.tests_passed), (false, 2));
}

#[test]
fn a_right_program_takes_at_most_a_hundred_runs_with_those_that_find_its_problem() {
    for problem in [0, 1] {
        let mut runs = naive::variants().len();
        let report = drive(plan(problem), false, |order, _| {
            runs += 1;
            run((Ending::Finished, order.input.answers()))
        });
        assert!(report.accepted && runs <= 100, "{runs}");
    }
}

#[test]
fn a_caller_who_stops_early_is_never_told_accepted() {
    for (runs, fault) in [(0, ""), (70, ""), (30, "turns-swapped")] {
        let findings = investigate(plan(0), false, |order| {
            (order.id <= runs).then(|| run(students::run(0, &[fault], order.input.records())))
        });
        let report = messages::report(&findings, Words::english());
        assert_eq!((report.accepted, codes(&report).join("")), (false, fault.to_owned()));
    }
}

#[test]
fn a_bad_start_or_run_is_refused_with_its_cause() {
    let start = || Start {
        variant: Some(api::Variant { problem: 1, ..Default::default() }),
        ..Start::default()
    };
    for (start, cause) in [
        (Start::default(), "variant.problem must be set"),
        (Start { jobs: 257, ..start() }, "jobs is 257"),
        (Start { shrink_seconds: Some(f64::NAN), ..start() }, "shrink_seconds is NaN"),
        (
            Start { inputs: vec!["1\n51 1 1\n".into()], ..start() },
            "inputs[0]: line 2: generation is 51",
        ),
    ] {
        assert!(Plan::try_from(start).err().unwrap().message.starts_with(cause));
    }

    let mut investigation = Investigation::new(plan(0));
    assert!(matches!(investigation.step(), Step::Waiting(_)));
    let mut send = |id, ending| {
        investigation.record(&Run { id, ending, ..Run::default() }).map_err(|r| r.message)
    };
    assert_eq!(send(1, 9), Err("run 1: ending is 9, but must be 1 to 5".to_owned()));
    assert_eq!(send(1, 1), Ok(()));
    assert_eq!(send(1, 1), Err("run 1 has been sent before".to_owned()));
    assert_eq!(send(99, 1), Err("run 99 was never ordered".to_owned()));
}

#[test]
fn a_repeat_that_times_out_does_not_make_a_program_erratic() {
    let report = drive(plan(1), false, |order, curves| {
        match students::run(1, &["y-axis-flipped"], curves) {
            (_, output) if order.alone && output == order.input.answers() => {
                run((Ending::TimeLimit, output))
            }
            ran => run(ran),
        }
    });
    assert_eq!(codes(&report), ["y-axis-flipped"]);
}
