//! The best that one line can say about why a program is not accepted.

use itertools::Itertools;

use super::words::{Words, say};
use crate::assess::{Assessment, Outcome, Stop};
use crate::curves::{Rule, Variant};
use crate::explain::{Failure, Findings};
use crate::runner::{CompileError, Ending};
use crate::source::Diagnostic;
use crate::text::shorten;

/// The most that is quoted of a tool's message.
const MESSAGE_CHARS: usize = 120;

impl Assessment {
    /// Why it is not accepted, or why it was not judged, in one line of English. It is empty for a
    /// program that is accepted.
    pub fn cause(&self) -> String {
        cause(self, Words::english())
    }
}

pub fn cause(assessment: &Assessment, words: &Words) -> String {
    let form = assessment
        .variant
        .zip(assessment.passed_form)
        .map(|(own, form)| about_form("cause-passed-form", own, form, words));
    let foreign =
        assessment.seems_for_another_problem.then(|| say!(words, "cause-another-problem"));
    form.into_iter().chain([own_cause(assessment, words)]).chain(foreign).join("; ")
}

/// A message that says which flags turn `own` into another `form` of its problem.
pub fn about_form(id: &str, own: Variant, form: Variant, words: &Words) -> String {
    let rule = (form.rule != own.rule).then(|| format!("--rule {}", form.rule.name()));
    let order = (form.rows_first && !own.rows_first).then(|| "--rows-first".to_owned());
    let flags = rule.into_iter().chain(order).join(" ");
    let change = match (flags.is_empty(), own.rows_first && !form.rows_first) {
        (true, _) => "drop",
        (false, true) => "both",
        (false, false) => "add",
    };
    say!(
        words,
        id,
        flags = flags,
        change = change,
        by_sides = form.rule == Rule::Sides,
        rows_first = form.rows_first
    )
}

fn own_cause(assessment: &Assessment, words: &Words) -> String {
    match &assessment.outcome {
        Outcome::NotJudged(error) => words.of(error),
        Outcome::CompileError(error) => match (&error.advice, &error.first_error) {
            (Some(advice), _) => words.of(advice),
            (_, Some(first)) if error.ending.is_crash() => on_its_line(first, words),
            _ => compiler_messages(error, words).lines().next().unwrap_or_default().to_owned(),
        },
        Outcome::Tested(findings) => causes(assessment, findings, words).join("; "),
    }
}

/// What a compiler that failed said first, after the limit that stopped it, if one did.
pub fn compiler_messages(error: &CompileError, words: &Words) -> String {
    if error.ending.is_crash() && !error.messages.trim().is_empty() {
        return error.messages.clone();
    }
    let how = words.of(&error.ending);
    let id = if error.ending.is_crash() { "compiler-failed" } else { "compiler-stopped" };
    let stop = say!(words, id, how = how);
    format!("{stop}\n{}", error.messages).trim_end().to_owned()
}

/// The exception, if there is one, and the hints. Where those are lacking, the next best thing.
fn causes(assessment: &Assessment, findings: &Findings, words: &Words) -> Vec<String> {
    let layer = findings.mended_or_self();
    let stop = layer.failure.as_ref().and_then(|failure| assessment.stop(&failure.example.run));
    let exception = stop.as_ref().and_then(|stop| stop.exception.as_ref());
    let mut causes = Vec::from_iter(exception.map(|exception| on_its_line(exception, words)));
    causes.extend(stop.iter().flat_map(|stop| &stop.advice).map(|advice| words.of(advice)));
    causes.extend(findings.hints().iter().map(|hint| {
        say!(words, "cause-hint", brief = words.brief(hint.code()), code = hint.code())
    }));
    if exception.is_none()
        && let Some(failure) = layer.failure.as_ref().or(assessment.failure())
        && failure.hints.is_empty()
    {
        causes.push(unhinted_cause(assessment, failure, stop, words));
    }
    causes
}

fn unhinted_cause(
    assessment: &Assessment,
    failure: &Failure,
    stop: Option<Stop>,
    words: &Words,
) -> String {
    if let Some(error) = assessment.undefined_behavior() {
        // A compiler's warning about the line of a crash says the same more plainly.
        let warning = assessment.warnings.iter().find(|it| it.line == error.line && stop.is_some());
        return on_its_line(warning.unwrap_or(error), words);
    }
    let condition = failure.conditions.first().map(|condition| words.of(condition));
    let Some(stop) = stop else {
        return condition.unwrap_or_else(|| match failure.secret {
            Some((number, _)) if failure.example.is_withheld => {
                say!(words, "cause-secret-test", number = number)
            }
            _ if assessment.variant.is_none() => {
                say!(words, "cause-test", test = failure.example.test().name)
            }
            _ => say!(words, "cause-unknown"),
        });
    };
    let last_words = failure.example.run.stderr.lines().rfind(|line| !line.trim().is_empty());
    let ending = match (stop.ending, last_words) {
        (Ending::ExitCode { .. }, Some(said)) => shorten(said.trim(), MESSAGE_CHARS),
        (Ending::ExitCode { code }, None) => say!(words, "cause-exits", code = code),
        (ending, _) => words.of(ending),
    };
    let warning = assessment.warnings.first().map(|warning| on_its_line(warning, words));
    [ending].into_iter().chain(warning).chain(condition).join("; ")
}

/// A tool's message with its line, for a place that already names the file.
fn on_its_line(diagnostic: &Diagnostic, words: &Words) -> String {
    say!(
        words,
        "cause-on-line",
        line = diagnostic.line,
        message = shorten(&diagnostic.message, MESSAGE_CHARS)
    )
}

/// A tool's message after its file and line, as compilers write them.
pub fn located(Diagnostic { file, line, message, .. }: &Diagnostic) -> String {
    match line {
        0 => message.clone(),
        _ => format!("{file}:{line}: {message}"),
    }
}
