//! A program's result as one JSON object, whose fields `docs/commands.md` lists.

use serde_json::{Map, Value, json};

use super::cause::{cause, compiler_messages, located};
use super::words::Words;
use super::{failure, messages};
use crate::assess::{Assessment, Outcome};
use crate::explain::{Failure, Findings, Shrinking};
use crate::problem::Objection;
use crate::runner::stderr_excerpt;

/// More than any right output of a built-in problem.
const OUTPUT_CHARS: usize = 4 << 10;

type Fields = Map<String, Value>;

pub fn fields(assessment: &Assessment, words: &Words) -> Fields {
    let verdict = assessment.verdict();
    let cause = cause(assessment, words);
    let further_passed = assessment.findings().map_or(0, |it| it.score.further_passed);
    let mut fields = present(json!({
        "verdict": verdict.map(|verdict| verdict.to_string()),
        "error": verdict.is_none().then_some(&cause),
        "cause": cause,
        "file": (!assessment.is_command).then_some(&assessment.name),
        "language": assessment.language(),
        "problem": assessment.problem_name(),
        "problemAssumed": assessment.is_problem_assumed,
        "anotherProblem": assessment.seems_for_another_problem.then_some(true),
        "passesAs": assessment.passed_form.map(|it| json!({ "rule": it.rule, "rowsFirst": it.rows_first })),
        "seed": assessment.settings.seed.to_string(),
        "tests": assessment.tests(),
        "testsPassed": assessment.tests_passed(),
        "passed": verdict.map(|_| further_passed),
        "detail": detail(assessment, words),
        "fix": assessment.fix.as_ref().map(|fix| json!({ "edits": fix.lines })),
    }));
    let Some(findings) = assessment.findings() else {
        return fields;
    };
    fields.extend(present(json!({
        "slowestSeconds": findings.peaks.wall.as_secs_f64(),
        "cpuSeconds": messages::cpu_seconds(findings.peaks),
        "peakMib": messages::mib(findings.peaks),
        "excusedRuns": findings.excuses.values().sum::<u64>(),
        "sanitized": assessment.sanitized.as_ref().map(Result::is_ok),
    })));
    if let Some(failure) = assessment.failure() {
        fields.extend(of_failure(assessment, failure, words));
        fields.extend(of_all_failures(assessment, findings, words));
    }
    fields
}

/// The fields of an object, without those that do not apply.
fn present(object: Value) -> Fields {
    let Value::Object(mut fields) = object else {
        return Fields::new();
    };
    fields.retain(|_, value| !value.is_null());
    fields
}

/// The signal, exit code, limit, compiler's messages or sanitizer's error behind the verdict.
fn detail(assessment: &Assessment, words: &Words) -> Option<String> {
    match (&assessment.outcome, assessment.own_failure()) {
        (Outcome::CompileError(error), _) => Some(compiler_messages(error, words)),
        (_, Some(failure)) => assessment.stop(&failure.example.run).map(|it| words.of(it.ending)),
        (_, None) => assessment.undefined_behavior().map(located),
    }
}

fn of_failure(assessment: &Assessment, failure: &Failure, words: &Words) -> Fields {
    let example = &failure.example;
    let secret = failure.secret.map(|(number, _)| number);
    if example.is_withheld {
        return present(
            json!({ "secretTest": secret, "hints": messages::hints(&failure.hints, words) }),
        );
    }
    let mut fields = present(json!({
        "secretTest": secret,
        "checkerMessage": if let Some(Objection::Said(said)) = &example.objection { Some(said) } else { None },
        "input": assessment.settings.text_to_hand_on(&example.test().input),
        "minimal": failure.shrinking == Shrinking::Finished,
        "expected": assessment.settings.text_to_hand_on(&example.test().answer),
        "firstDifference": failure::difference(failure, assessment.variant),
        "hints": messages::hints(&failure.hints, words),
        "conditions": Vec::from_iter(failure.conditions.iter().map(|it| words.of(it))),
        "working": failure::working(failure, assessment.variant, words),
        "svg": failure::svg(failure, assessment.variant, words),
    }));
    // What a sanitized build printed is not the program's.
    if assessment.own_failure().is_some() {
        let mut shown = [example].into_iter().chain(&failure.crash);
        fields.extend(present(json!({
            "case": failure.first.test().name,
            "actual": String::from_iter(example.printed().chars().take(OUTPUT_CHARS)),
            "stderr": stderr_excerpt(&example.run.stderr),
            "exception": shown.find_map(|entry| assessment.stop(&entry.run)?.exception),
        })));
    }
    fields
}

/// What a failed program has once, whether or not a second failure lies behind mistakes of form.
fn of_all_failures(assessment: &Assessment, findings: &Findings, words: &Words) -> Fields {
    let hints = findings.hints();
    let behind = findings.once_mended.as_ref();
    let opening = assessment.harmful_openings().first();
    present(json!({
        "hints": messages::hints(&hints, words),
        "testsPassedOnceMended": behind.map(|it| it.score.tests_passed),
        "onceMended": behind.and_then(|it| Some(of_failure(assessment, it.failure.as_ref()?, words))),
        "undefinedBehavior": assessment.undefined_behavior().map(|error| json!({
            "error": error.message,
            "line": Some(error.line).filter(|&line| line > 0),
            "message": located(error),
        })),
        "warnings": assessment.warnings,
        "opensFile": opening.map(|it| json!({ "line": it.place.line, "code": it.place.code })),
    }))
}
