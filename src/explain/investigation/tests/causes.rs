//! Hints and conditions.

use super::*;
use crate::explain::Condition;
use crate::explain::students::{SQUARES_CODES, SUBSTRINGS_CODES, UNCODED};

fn coded() -> [(usize, &'static [&'static str]); 2] {
    [(0, &SUBSTRINGS_CODES), (1, &SQUARES_CODES)]
}

#[test]
fn each_mistake_is_named_alone_with_a_small_example() {
    for (problem, all) in coded() {
        for &code in all {
            let report = test(problem, &[code]);
            assert_eq!(codes(&report), [code], "{}", report.input);
            assert!(
                report.minimal && records(&report.input).len() <= 3,
                "{code}: {}",
                report.input
            );
            let is_about_the_edge = code.contains("row") || code.contains("grid");
            let is_central = |record: &Numbers| record[..2].iter().all(|at| (40..=60).contains(at));
            assert!(
                problem == 0 || is_about_the_edge || records(&report.input).iter().all(is_central),
                "{code}: {}",
                report.input
            );
            assert!(
                !report.working.is_empty() && report.svg.is_empty() == (problem == 0),
                "{code}"
            );
        }
    }
    assert!(test(1, &["stray-point"]).hints[0].explanation.contains("x = 47 and y = 51"));
    assert!(
        test(1, &["direction-table"]).hints[0].explanation.contains("as up, down, left, right.")
    );
}

/// Whether one of two mistakes undoes or hides the other, or both together are a third.
fn are_inseparable(pair: [&str; 2]) -> bool {
    let both = |is: &dyn Fn(&str) -> bool| pair.into_iter().all(is);
    let with =
        |code, others: &[&str]| pair.contains(&code) && pair.iter().any(|it| others.contains(it));
    with("rows-shared", &["y-axis-flipped", "stray-point", "sides-not-corners", "corner-not-tested"])
        || with("corner-not-tested", &["sides-not-corners", "last-row-or-column-missed", "reads-past-the-grid"])
        // One curve counts the same wherever it is, and in a mirror.
        || with("grid-cleared-between-curves", &["y-axis-flipped", "direction-table", "x-y-swapped", "turns-the-wrong-way", "stray-point", "last-curve-ignored"])
        || both(&|code| ["y-axis-flipped", "direction-table", "x-y-swapped"].contains(&code))
        || both(&|code| code.starts_with("one-generation"))
        || both(&|code| code.starts_with("length") || code.starts_with("builds"))
        || both(&|code| code.contains("row") || code.contains("grid"))
        || pair.contains(&"sides-not-corners")
            && pair
                .iter()
                .any(|code| code.contains("point") || code.contains("grid"))
}

/// The pairs of which only one is named, or neither.
const MISSED_PAIRS: [[&str; 2]; 7] = [
    // With the first, the program crashes on the large jobs, and no small one comes by the stray point.
    ["y-axis-flipped", "stray-point"],
    ["direction-table", "stray-point"],
    ["x-y-swapped", "stray-point"],
    ["one-generation-extra", "stray-point"],
    ["state-kept-between-curves", "stray-point"],
    // At the edge, the model cannot tell what a program prints, so no one answer points to a stray point.
    ["stray-point", "last-row-or-column-missed"],
    ["stray-point", "reads-past-the-grid"],
];

#[test]
fn both_of_a_pair_are_named_but_for_the_listed_ones_and_nothing_else_ever_is() {
    let mut missed = Vec::new();
    for (problem, all) in coded() {
        for pair in all.iter().copied().array_combinations().filter(|&pair| !are_inseparable(pair))
        {
            let report = test(problem, &pair);
            assert!(
                codes(&report).iter().all(|code| pair.contains(code)),
                "{pair:?}: {:?}",
                codes(&report)
            );
            missed.extend((report.hints.len() < 2).then_some(pair));
        }
    }
    assert_eq!(missed, MISSED_PAIRS);
}

#[test]
fn three_mistakes_and_four_are_all_named() {
    for (problem, faults) in [
        (0, &["length-overflow", "position-from-zero", "turns-swapped"][..]),
        (1, &["copy-not-reversed", "start-point-not-marked", "y-axis-flipped"]),
        (1, &["direction-table", "one-generation-short", "sides-not-corners"]),
        (
            1,
            &[
                "last-point-not-marked",
                "one-generation-extra",
                "state-kept-between-curves",
                "x-y-swapped",
            ],
        ),
    ] {
        assert_eq!(codes(&test(problem, faults)), faults);
    }
}

#[test]
fn beside_a_fault_with_no_code_the_plainest_inputs_name_a_first_mistake() {
    for (problem, faults) in [
        (0, &["position-from-zero", "49-queries"][..]),
        (1, &["one-generation-short", "19-curves"]),
        (1, &["copy-not-reversed", "byte"]),
        (1, &["y-axis-flipped", "short-list", "column-0"]),
    ] {
        assert_eq!(codes(&test(problem, faults)), faults[..1], "{faults:?}");
    }
}

#[test]
fn no_stated_condition_is_contradicted_by_two_thousand_further_inputs() {
    for (problem, fault, _) in UNCODED {
        let program = |input: &Input| students::run(problem, &[fault], input.records());
        let findings = investigate(plan(problem), false, |order| Some(run(program(&order.input))));
        let (variant, failure) = (naive::variants()[problem], findings.failure.unwrap());
        let measures =
            variant.problem.diagnosis().measures(failure.example.input().records(), variant.rule);
        let meets = |input: &Input, condition: &Condition| match *condition {
            Condition::OnlyWhen(clause) => {
                (measures.iter().filter(|it| it.property == clause.property)).any(|measure| {
                    measure.values(input.records()).into_iter().any(|value| clause.allows(value))
                })
            }
            _ => true,
        };
        let further = variant
            .cases(77)
            .take(1640)
            .chain((0..10).flat_map(|seed| variant.packed_cases(78 + seed)));
        for input in further.map(|case| case.input) {
            let conditions = &failure.explanation.conditions;
            let is_allowed_to_fail = conditions.iter().all(|condition| meets(&input, condition));
            assert!(
                is_allowed_to_fail || program(&input) == (Ending::Finished, input.answers()),
                "{fault}: {conditions:?}\n{input}"
            );
        }
    }
}

#[test]
fn a_program_that_is_merely_slow_gets_no_condition() {
    let report = drive(Plan { time_limit: Some(1.0), ..plan(0) }, false, |order, queries| {
        let seconds = queries.iter().map(|query| query[1] as f64 / 2e10).sum::<f64>() + 0.001;
        let limit = order.short_limit.unwrap_or(1.0);
        let ending = if seconds > limit { Ending::TimeLimit } else { Ending::Finished };
        Run { seconds: seconds.min(limit), ..run((ending, order.input.answers())) }
    });
    assert_eq!((report.accepted, report.conditions), (false, vec![]));
}

#[test]
fn crashes_alone_name_no_mistake() {
    let crashes_from = |edge: i64| {
        let report = drive(plan(1), false, |order, curves| {
            let points = curves.iter().flat_map(|&curve| naive::points(curve));
            let crashes = { points }.any(|(x, y)| x.max(y) >= edge);
            run((if crashes { Ending::Crashed } else { Ending::Finished }, order.input.answers()))
        });
        codes(&report).join(" ")
    };
    assert_eq!([100, 99].map(crashes_from), ["last-row-or-column-missed", ""]);
}

#[test]
fn a_fault_with_no_code_gets_a_condition_and_no_hint() {
    for (problem, fault, cause) in UNCODED {
        let report = test(problem, &[fault]);
        let conditions = report.conditions.join("\n");
        assert_eq!(codes(&report), [""; 0], "{fault}");
        assert!(report.minimal && conditions.contains(cause), "{fault}: {conditions}");
    }
}

#[test]
fn the_figures_of_a_condition_are_those_of_the_runs() {
    let mut runs = std::collections::HashMap::new();
    let report = drive(plan(1), false, |order, curves| {
        let (ending, output) = students::run(1, &["short-list"], curves);
        if order.mends == Default::default() {
            let is_wrong = output != order.input.answers();
            runs.insert(curves.to_vec(), (curves.iter().any(|curve| curve[3] == 10), is_wrong));
        }
        run((ending, output))
    });
    let count = |kind| runs.values().filter(|&&run| run == kind).count();
    let figures = format!(
        "all {} inputs that failed, and {} inputs without",
        count((true, true)),
        count((false, false))
    );
    assert!(report.conditions[1].contains(&figures), "{figures}: {:?}", report.conditions);
}

#[test]
fn answers_that_run_together_are_said_to() {
    let report = drive(plan(0), false, |_, queries| {
        run((Ending::Finished, students::run(0, &[], queries).1.replace('\n', "")))
    });
    assert!(report.conditions.concat().contains("not one answer to a line"));
}

#[test]
fn a_capped_table_that_crashes_is_named() {
    let report = drive(plan(0), false, |_, queries| {
        match students::run(0, &["length-table-capped"], queries) {
            right if right == students::run(0, &[], queries) => run(right),
            _ => run((Ending::Crashed, String::new())),
        }
    });
    assert_eq!(codes(&report), ["length-table-capped"]);
}
