//! Hints and conditions.

use super::students::{SQUARES_CODES, SUBSTRINGS_CODES, UNCODED};
use super::*;
use crate::explain::Condition;
use crate::report::failure::{svg, working};

fn coded() -> [(usize, &'static [&'static str]); 2] {
    [(SUBSTRINGS, &SUBSTRINGS_CODES), (SQUARES, &SQUARES_CODES)]
}

#[test]
fn each_mistake_is_named_alone_with_a_small_example() {
    for (problem, all) in coded() {
        for &code in all {
            let findings = test(problem, &[code]);
            let example = records(input(&findings));
            assert_eq!(codes(&findings), [code], "{example:?}");
            assert!(is_minimal(&findings) && example.len() <= 3, "{code}: {example:?}");
            let is_about_the_edge = code.contains("row") || code.contains("grid");
            let is_central = |record: &Numbers| record[..2].iter().all(|at| (40..=60).contains(at));
            assert!(
                problem == SUBSTRINGS || is_about_the_edge || example.iter().all(is_central),
                "{code}: {example:?}"
            );
            let [working, svg] = [working, svg].map(|show| {
                show(failure(&findings), Some(naive::variants()[problem]), Words::english())
            });
            assert!(!working.is_empty() && svg.is_empty() == (problem == SUBSTRINGS), "{code}");
        }
    }
    let explanation = |code| Words::english().of(&test(SQUARES, &[code]).hints()[0]);
    assert!(explanation("stray-point").contains("x = 47 and y = 51"));
    assert!(explanation("direction-table").contains("as up, down, left, right."));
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
            let findings = test(problem, &pair);
            assert!(
                codes(&findings).iter().all(|code| pair.contains(code)),
                "{pair:?}: {:?}",
                codes(&findings)
            );
            if findings.hints().len() < 2 {
                missed.push(pair);
            }
        }
    }
    assert_eq!(missed, MISSED_PAIRS);
}

#[test]
fn a_program_with_more_faults_than_a_theory_has_gets_no_false_hint() {
    for (problem, faults) in [
        (SUBSTRINGS, &["length-overflow", "position-from-zero", "turns-swapped"][..]),
        (SUBSTRINGS, &["position-from-zero", "49-queries"]),
        (SQUARES, &["copy-not-reversed", "start-point-not-marked", "y-axis-flipped"]),
        (SQUARES, &["direction-table", "one-generation-short", "sides-not-corners"]),
        (
            SQUARES,
            &[
                "last-point-not-marked",
                "one-generation-extra",
                "state-kept-between-curves",
                "x-y-swapped",
            ],
        ),
        (SQUARES, &["one-generation-short", "19-curves"]),
        (SQUARES, &["copy-not-reversed", "byte"]),
        (SQUARES, &["y-axis-flipped", "short-list", "column-0"]),
    ] {
        let named = codes(&test(problem, faults));
        assert!(named.iter().all(|code| faults.contains(code)), "{faults:?}: {named:?}");
    }
}

#[test]
fn a_fault_with_no_code_gets_no_hint_but_a_nearest_input_that_passes() {
    for (problem, fault, difference) in UNCODED {
        let findings = test(problem, &[fault]);
        assert!(codes(&findings).is_empty() && is_minimal(&findings), "{fault}");
        assert!(conditions(&findings).contains(difference), "{fault}: {}", conditions(&findings));

        let variant = naive::variants()[problem];
        let mut nearest = records(input(&findings));
        match failure(&findings).conditions[0] {
            Condition::NearestLacksLine { line, .. } => drop(nearest.remove(line - 2)),
            Condition::NearestHasOtherNumber { line, column, value, own, .. } => {
                let index = variant.layout().columns.iter().position(|it| *it == column).unwrap();
                assert_eq!(std::mem::replace(&mut nearest[line - 2][index], value), own);
            }
            ref other => panic!("{fault}: {other:?}"),
        }
        let printed = students::output(problem, &[fault], &nearest);
        assert_eq!(printed, Ok(Input::new(variant, nearest).unwrap().answers()), "{fault}");
    }
}

#[test]
fn a_program_that_passes_nothing_has_no_nearest_input() {
    let findings = drive(SQUARES, TWO_AT_ONCE, |order, _| {
        prints(format!("{}", order.test.answer.trim().parse::<u64>().unwrap() + 1000))
    });
    assert_eq!(conditions(&findings), "Every wrong answer was too high by 1000.");
}

#[test]
fn crashes_alone_name_no_mistake() {
    let crashes_from = |edge: i64| {
        let findings = drive(SQUARES, TWO_AT_ONCE, |order, curves| {
            let mut points = curves.iter().flat_map(|&curve| naive::points(curve));
            let crashes = points.any(|(x, y)| x.max(y) >= edge);
            run(
                if crashes { Verdict::RuntimeError } else { Verdict::Accepted },
                &*order.test.answer,
            )
        });
        codes(&findings).join(" ")
    };
    assert_eq!([100, 99].map(crashes_from), ["last-row-or-column-missed", ""]);
}

#[test]
fn answers_that_run_together_are_said_to() {
    let findings =
        drive(SUBSTRINGS, TWO_AT_ONCE, |order, _| prints(order.test.answer.replace('\n', "")));
    assert!(conditions(&findings).contains("not one answer to a line"));
}

#[test]
fn a_capped_table_that_crashes_is_named() {
    let findings = drive(SUBSTRINGS, TWO_AT_ONCE, |order, queries| {
        let ran = student(SUBSTRINGS, &["length-table-capped"], queries);
        if ran.stdout == order.test.answer.as_bytes() {
            ran
        } else {
            run(Verdict::RuntimeError, "")
        }
    });
    assert_eq!(codes(&findings), ["length-table-capped"]);
}
