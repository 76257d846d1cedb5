use itertools::Itertools;

use super::handed_in::{all_hints, hints};
use crate::curves::{Budget, Input, Options, Rule, Variant, naive};
use crate::explain::task::Task;
use crate::explain::tests::students::{self, SQUARES_CODES, SUBSTRINGS_CODES, UNCODED};

fn codes(outputs: &[(&str, &str)]) -> Vec<String> {
    let options = Options::default();
    let outputs = outputs.iter().map(|&(input, output)| (Task { input, options }, output));
    let hints = hints(&outputs.collect_vec(), &mut { Budget::UNLIMITED }).unwrap();
    hints.into_iter().map(|hint| hint.code().to_owned()).collect()
}

const QUERIES: &str = "2\n1 1 4\n\n2 6 5\n";
const NONE: [&str; 0] = [];

#[test]
fn one_output_can_name_a_mistake_or_two() {
    assert_eq!(codes(&[(QUERIES, "X+YF FX-YF")]), ["position-from-zero"]);
    assert_eq!(codes(&[(QUERIES, "FX-Y -FX+Y")]), ["turns-swapped"]);
    assert_eq!(codes(&[(QUERIES, "#1 FX+Y\n#2 +FX-Y")]), ["extra-output"]);
    assert_eq!(codes(&[("1\n7 7 3 3\n", "answer: 3")]), ["extra-output"]);
    let both = naive::substring([9, 8, 30]).replace('+', "p").replace('-', "+").replace('p', "-");
    assert_eq!(codes(&[("1\n9 7 30\n", &both)]), ["position-from-zero", "turns-swapped"]);
    let capped = naive::substring([50, 999_999_998, 5]) + "###";
    assert_eq!(codes(&[("1\n50 999999998 8\n", &capped)]), ["length-table-capped"]);
}

#[test]
fn one_answer_that_does_not_fit_rules_a_mistake_out() {
    for output in ["X+YF +FX-Y", "X+YF", "", "FX+Y +FX-Y"] {
        assert_eq!(codes(&[(QUERIES, output)]), NONE, "{output:?}");
    }
    assert_eq!(codes(&[(QUERIES, "X+YF FX-YF"), ("1\n5 1 1\n", "F")]), NONE);
    assert_eq!(codes(&[("1\n50 2000000000 10\n", "hello")]), NONE);
}

#[test]
fn undefined_behaviour_counts_for_a_mistake_but_not_against_it() {
    for output in ["X+YF X#", "X+YF"] {
        assert_eq!(codes(&[("2\n1 1 4\n0 1 2\n", output)]), ["position-from-zero"]);
    }
    assert_eq!(codes(&[("1\n1 1 5\n", "X+YF")]), ["position-from-zero"]);
}

#[test]
fn a_coincidence_names_nothing() {
    assert_eq!(codes(&[("1\n1 3 1\n", "-")]), NONE);
    for printed in ["0", "1", "2", "4", "5"] {
        assert_eq!(codes(&[("1\n7 7 3 3\n", printed)]), NONE);
    }
    // The same output many times over is still one coincidence.
    assert_eq!(codes(&[("2\n5 5 0 0\n5 6 0 1\n", "0"); 30]), NONE);
}

#[test]
fn a_job_too_large_to_walk_still_gets_the_hints_that_keep_it_a_dragon() {
    let job = [[10, 20, 1, 16], [90, -40, 2, 15]];
    let count = |change: fn([i64; 4]) -> [i64; 4]| naive::counted(&job.map(change), Rule::Corners);
    for (code, printed) in [
        ("y-axis-flipped", count(|[x, y, d, g]| [x, -y, d, g])),
        ("turns-the-wrong-way", count(|[x, y, d, g]| [x, -y, (4 - d) % 4, g])),
        ("one-generation-short", count(|[x, y, d, g]| [x, y, d, g - 1])),
        ("sides-not-corners", naive::counted(&job, Rule::Sides)),
    ] {
        assert_eq!(codes(&[("2\n10 20 1 16\n90 -40 2 15\n", &printed.to_string())]), [code]);
    }
}

/// The inputs of a seed, each with what a program prints, and whether that is wrong.
fn outputs(problem: usize, fault: &'static str) -> impl Iterator<Item = (String, String, bool)> {
    naive::variants()[problem].cases(7).filter_map(move |case| {
        let output = students::output(problem, &[fault], case.input.records()).ok()?;
        let is_wrong = output != case.input.answers();
        Some((case.input.to_string(), output, is_wrong))
    })
}

#[test]
fn at_most_one_in_fifty_outputs_of_faults_with_no_code_gets_a_hint() {
    let mut tried = 0;
    let mut hinted = 0;
    // These two are seldom wrong on a random input.
    for (problem, fault, _) in
        UNCODED.into_iter().filter(|(_, fault, _)| !fault.starts_with("one-"))
    {
        let wrong = outputs(problem, fault).filter(|(.., is_wrong)| *is_wrong).take(100);
        let (named, unnamed): (Vec<_>, Vec<_>) =
            wrong.partition(|(input, output, _)| !codes(&[(input, output)]).is_empty());
        tried += named.len() + unnamed.len();
        hinted += named.len();
    }
    assert!(tried >= 1000 && 50 * hinted <= tried, "{hinted} of {tried}");
}

#[test]
fn a_pool_of_outputs_names_what_one_cannot() {
    let pooled = |fault| {
        let pool = outputs(1, fault).take(100).collect_vec();
        codes(&pool.iter().map(|(input, output, _)| (&**input, &**output)).collect_vec())
    };
    for code in [
        "start-point-not-marked",
        "last-point-not-marked",
        "last-row-or-column-missed",
        "y-axis-flipped",
    ] {
        assert_eq!(pooled(code), [code]);
    }
    for (_, fault, _) in UNCODED.into_iter().filter(|(problem, ..)| *problem == 1) {
        assert_eq!(pooled(fault), NONE, "{fault}");
    }
    let inputs = outputs(1, "").take(20).collect_vec();
    assert_eq!(
        codes(&inputs.iter().map(|(input, ..)| (&**input, "0")).collect_vec()),
        ["same-output-always"]
    );
}

#[test]
fn the_complete_set_exposes_every_form_of_every_mistake() {
    for usual in naive::variants() {
        for variant in [usual, Variant { rule: Rule::Sides, ..usual }] {
            let diagnosis = variant.problem.diagnosis();
            let set = variant.complete_set();
            for (index, mistake) in diagnosis.mistakes().iter().enumerate() {
                let [right, mut wrong] = [(); 2].map(|()| diagnosis.solution(variant.rule));
                mistake.switch_on(&mut *wrong);
                let shows = |input: &Input| {
                    input.items().any(|item| {
                        let [right, wrong] = [&right, &wrong].map(|solution| {
                            solution.predict(item, &mut { Budget::UNLIMITED }).unwrap()
                        });
                        use crate::curves::Behaviour::{Exhausts, Fails};
                        matches!(wrong.behaviour, Fails | Exhausts)
                            || wrong.answer().is_some_and(|own| Some(own) != right.answer())
                    })
                };
                // Under the sides rule, points do not matter, nor squares that have no top side.
                let is_harmless = variant.rule == Rule::Sides
                    && (mistake.hint.code().contains("point")
                        || mistake.hint.code() == "sides-not-corners"
                        || mistake.part == "edge");
                assert!(
                    is_harmless || set.iter().any(|case| shows(&case.input)),
                    "{variant:?}, form {index}: {}",
                    mistake.hint.code()
                );
            }
        }
    }
}

#[test]
fn every_code_is_listed_once() {
    let general = [
        "input-not-read",
        "reads-a-test-count",
        "exit-code-not-zero",
        "prints-nothing",
        "same-output-always",
        "not-deterministic",
    ];
    let expected = [&SQUARES_CODES[..], &SUBSTRINGS_CODES, &general].concat();
    let listed = all_hints().into_iter().map(|hint| hint.code());
    assert_eq!(listed.sorted().collect_vec(), expected.into_iter().sorted().dedup().collect_vec());
}
