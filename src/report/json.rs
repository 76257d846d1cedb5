//! A program's result as one JSON object. Fields that do not apply are left out.

use serde::Serialize;

use super::cause::{cause, compiler_messages, located};
use super::messages::{self, failure_report};
use super::words::Words;
use crate::api;
use crate::assess::{Assessment, Outcome, Tested};
use crate::curves::Hint;
use crate::explain::{Condition, Failure};
use crate::source::Diagnostic;
use crate::text::decode;

/// More than any right output.
const OUTPUT_CHARS: usize = 4 << 10;

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Object<'a> {
    verdict: Option<String>,
    error: Option<String>,
    cause: String,
    file: Option<&'a str>,
    language: Option<&'a str>,
    problem: &'a str,
    problem_assumed: bool,
    seed: String,
    tests: u64,
    tests_passed: u64,
    passed: Option<u64>,
    detail: Option<String>,
    #[serde(flatten)]
    usage: Option<Usage>,
    #[serde(flatten)]
    failure: Option<FailureFields>,
    #[serde(flatten)]
    extras: Option<Extras<'a>>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Usage {
    slowest_seconds: f64,
    cpu_seconds: f64,
    peak_mib: f64,
    sanitized: Option<bool>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FailureFields {
    case: Option<String>,
    input: String,
    minimal: bool,
    expected: String,
    actual: Option<String>,
    stderr: Option<String>,
    first_difference: Option<api::Difference>,
    hints: Vec<api::Hint>,
    conditions: Vec<String>,
    only_when: Vec<Condition>,
    exception: Option<Diagnostic>,
    working: String,
    svg: String,
}

/// What a failed program has once, however many layers its failure has.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Extras<'a> {
    tests_passed_once_mended: Option<u64>,
    once_mended: Option<FailureFields>,
    undefined_behavior: Option<UndefinedBehavior<'a>>,
    warnings: &'a [Diagnostic],
    opens_file: Option<OpensFile<'a>>,
}

#[derive(Serialize)]
struct UndefinedBehavior<'a> {
    error: &'a str,
    line: Option<usize>,
    message: String,
}

#[derive(Serialize)]
struct OpensFile<'a> {
    line: usize,
    code: &'a str,
}

pub fn object<'a>(assessment: &'a Assessment, words: &Words) -> Object<'a> {
    let (verdict, tested, cause) =
        (assessment.verdict(), assessment.tested(), cause(assessment, words));
    let failed = tested.and_then(|tested| Some((tested, tested.failure()?)));
    Object {
        verdict: verdict.map(|verdict| verdict.to_string()),
        error: verdict.is_none().then(|| cause.clone()),
        cause,
        file: (!assessment.is_command).then_some(&assessment.name),
        language: assessment.language,
        problem: assessment.problem(),
        problem_assumed: assessment.is_problem_assumed,
        seed: assessment.seed.to_string(),
        tests: assessment.tests(),
        tests_passed: assessment.tests_passed(),
        passed: verdict.map(|_| tested.map_or(0, |tested| tested.findings.score.further_passed)),
        detail: detail(assessment, words),
        usage: tested.map(|tested| Usage {
            slowest_seconds: tested.peaks.wall.as_secs_f64(),
            cpu_seconds: tested.peaks.cpu_seconds(),
            peak_mib: tested.peaks.mib(),
            sanitized: tested.sanitized.as_ref().map(Result::is_ok),
        }),
        failure: failed.map(|(tested, failure)| FailureFields {
            hints: messages::hints(&tested.findings.hints(), words),
            ..failure_fields(tested, failure, words)
        }),
        extras: failed.map(|(tested, _)| extras(tested, words)),
    }
}

/// The signal, exit code, limit, compiler's messages or sanitizer's error behind the verdict.
fn detail(assessment: &Assessment, words: &Words) -> Option<String> {
    match &assessment.outcome {
        Outcome::CompileError(error) => Some(compiler_messages(error, words)),
        Outcome::Tested(tested) => match &tested.findings.failure {
            Some(failure) => tested.stop(&failure.example).map(|stop| words.of(&stop.ending)),
            None => tested.undefined_behavior().map(located),
        },
        Outcome::NotJudged(_) => None,
    }
}

fn failure_fields(tested: &Tested, failure: &Failure, words: &Words) -> FailureFields {
    let report = failure_report(failure, words);
    // What a sanitized build printed is not the program's.
    let run = report.run.filter(|_| tested.findings.failure.is_some());
    let stops =
        [&failure.example].into_iter().chain(&failure.crash).filter_map(|run| tested.stop(run));
    let clauses =
        failure.explanation.conditions.iter().filter(|it| matches!(it, Condition::OnlyWhen(_)));
    FailureFields {
        case: run.as_ref().and(Some(report.test_name)),
        input: report.input,
        minimal: report.minimal,
        expected: report.expected,
        actual: run.as_ref().map(|run| decode(&run.output).chars().take(OUTPUT_CHARS).collect()),
        stderr: run.as_ref().map(|run| decode(&run.error_output).into_owned()),
        first_difference: report.first_difference,
        hints: report.hints,
        conditions: report.conditions,
        only_when: clauses.copied().collect(),
        exception: run.and_then(|_| stops.filter_map(|stop| stop.exception.clone()).next()),
        working: report.working,
        svg: report.svg,
    }
}

fn extras<'a>(tested: &'a Tested, words: &Words) -> Extras<'a> {
    let behind = tested.findings.once_mended.as_ref();
    let uses_file = |hint: &Hint| {
        matches!(hint, Hint::InputNotRead { .. } | Hint::PrintsNothing { writes_file: true })
    };
    let opening = tested.openings.first().filter(|_| tested.findings.hints().iter().any(uses_file));
    Extras {
        tests_passed_once_mended: behind.map(|findings| findings.score.tests_passed),
        once_mended: behind
            .and_then(|it| it.failure.as_ref())
            .map(|it| failure_fields(tested, it, words)),
        undefined_behavior: tested.undefined_behavior().map(|error| UndefinedBehavior {
            error: &error.message,
            line: Some(error.line).filter(|&line| line > 0),
            message: located(error),
        }),
        warnings: &tested.warnings,
        opens_file: opening.map(|it| OpensFile { line: it.place.line, code: &it.place.code }),
    }
}
