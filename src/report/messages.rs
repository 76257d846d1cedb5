//! Findings as the proto's messages.

use super::words::{Words, say};
use crate::api;
use crate::assess::{Progress, Tested};
use crate::curves::{Hint, Medium, Solution};
use crate::explain::{Failure, Findings, Shrinking, Verdict};
use crate::text::Numbers;

pub fn hints(hints: &[Hint], words: &Words) -> Vec<api::Hint> {
    let message =
        |hint: &Hint| api::Hint { code: hint.code().to_owned(), explanation: words.of(hint) };
    hints.iter().map(message).collect()
}

/// What is being done with a program, in one line.
pub fn progress(Progress { activity, done, total, has_failed }: Progress, words: &Words) -> String {
    let progress = match total {
        0 => words.of(&activity),
        _ => say!(
            words,
            "progress-counted",
            activity = words.of(&activity),
            done = done,
            total = total
        ),
    };
    if has_failed { say!(words, "progress-failed", progress = progress) } else { progress }
}

/// The last message of `TestProgram`.
pub fn report(findings: &Findings, words: &Words) -> api::Report {
    let score = findings.score;
    let failed = findings.failure.as_ref().map(|failure| failure_report(failure, words));
    api::Report {
        accepted: findings.verdict == Some(Verdict::Accepted),
        tests: score.tests as i64,
        tests_passed: score.tests_passed as i64,
        further_passed: score.further_passed as i64,
        tests_passed_once_mended: findings
            .once_mended
            .as_ref()
            .map(|it| it.score.tests_passed as i64),
        hints: hints(&findings.hints(), words),
        ran_alone: findings.were_runs_disturbed,
        ..failed.unwrap_or_default()
    }
}

/// The report of a program that was run here. It also says how its run ended, and has the input of its
/// undefined behavior if it has no other failure.
pub fn tested_report(tested: &Tested, words: &Words) -> api::Report {
    let mut report = report(&tested.findings, words);
    match (&tested.findings.failure, tested.failure(), &mut report.run) {
        (Some(failure), _, Some(run)) => {
            run.detail =
                tested.stop(&failure.example).map(|it| words.of(&it.ending)).unwrap_or_default()
        }
        (_, Some(failure), _) => {
            let api::Report { tests, tests_passed, further_passed, .. } = report;
            report = api::Report {
                tests,
                tests_passed,
                further_passed,
                run: None,
                ..failure_report(failure, words)
            };
        }
        _ => {}
    }
    report
}

/// The fields of a report that are about one failure.
pub fn failure_report(failure: &Failure, words: &Words) -> api::Report {
    let example = &failure.example;
    api::Report {
        input: example.input().to_string(),
        expected: example.output.expected.clone(),
        run: Some(example.message.clone()),
        first_difference: example.difference.clone(),
        hints: hints(&failure.explanation.hints, words),
        conditions: failure.explanation.conditions.iter().map(|it| words.of(it)).collect(),
        test_name: failure.test_name.clone(),
        in_complete_set: failure.in_complete_set,
        minimal: failure.shrinking == Shrinking::Finished,
        shrinking_timed_out: failure.shrinking == Shrinking::OutOfTime,
        working: working(failure, words),
        svg: svg(failure, words),
        ..api::Report::default()
    }
}

/// How the right answer for the example comes about, beside what the hinted mistakes do. It is empty
/// where that is too large to help.
pub fn working(failure: &Failure, words: &Words) -> String {
    worked_out(failure, |solution, item, rows_first| {
        solution.working(item, rows_first, &|it| words.of(&it))
    })
    .unwrap_or_default()
}

/// The same as pictures.
pub fn figures(failure: &Failure, words: &Words) -> Vec<api::Figure> {
    worked_out(failure, |solution, item, rows_first| {
        solution.figures(item, rows_first, &|it| words.of(&it))
    })
}

/// Calls `show` with the solution that has the hinted mistakes, the first item with a wrong answer, and
/// whether rows come first.
fn worked_out<T>(failure: &Failure, show: impl Fn(&dyn Solution, &[Numbers], bool) -> T) -> T {
    let (example, variant) = (&failure.example, failure.example.input().variant());
    let number = example.difference.as_ref().map_or(1, |found| found.answer_number as usize);
    let item = &example.output.items[number.min(example.output.items.len()) - 1];
    let right = variant.problem.diagnosis().solution(variant.rule);
    show(&**failure.explanation.solution.as_ref().unwrap_or(&right), item, variant.rows_first)
}

/// A large picture of the example, or nothing for a problem that has no pictures.
fn svg(failure: &Failure, words: &Words) -> String {
    let (input, variant) = (failure.example.input(), failure.example.input().variant());
    let picture = variant.problem.painter().and_then(|paint| {
        paint(input.records(), variant.rule, variant.rows_first, Medium::Svg, &|caption| {
            words.of(&caption)
        })
        .ok()
    });
    picture.map(|picture| picture.text).unwrap_or_default()
}
