//! The best that one line can say about why a program is not accepted.

use itertools::Itertools;

use super::words::{Words, say};
use crate::assess::{Assessment, Outcome, Stop, Tested};
use crate::explain::{Condition, Failure, Verdict};
use crate::runner::{CompileError, Ending};
use crate::source::Diagnostic;
use crate::text::{decode, shorten};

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
    match &assessment.outcome {
        Outcome::NotJudged(error) => words.of(error),
        Outcome::CompileError(error) => match (&error.advice, &error.first_error) {
            (Some(advice), _) => words.of(advice),
            (_, Some(first)) if error.ending.is_crash() => on_its_line(first, words),
            _ => compiler_messages(error, words).lines().next().unwrap_or_default().to_owned(),
        },
        Outcome::Tested(tested) => causes(tested, words).join("; "),
    }
}

/// What a compiler that failed said first, after the limit that stopped it, if one did.
pub fn compiler_messages(error: &CompileError, words: &Words) -> String {
    let how = words.of(&error.ending);
    let stop = match error.ending.is_crash() {
        true if !error.messages.trim().is_empty() => return error.messages.clone(),
        true => say!(words, "compiler-failed", how = how),
        false => say!(words, "compiler-stopped", how = how),
    };
    format!("{stop}\n{}", error.messages).trim_end().to_owned()
}

/// The exception, if there is one, and the hints. Where those are lacking, the next best thing.
fn causes(tested: &Tested, words: &Words) -> Vec<String> {
    let layer = tested.findings.last_layer();
    let failure = layer.failure.as_ref().or(tested.failure());
    let stop = layer.failure.as_ref().and_then(|failure| tested.stop(&failure.example));
    let exception = stop
        .filter(|_| layer.verdict == Some(Verdict::RuntimeError))
        .and_then(|it| it.exception.as_ref());
    let mut causes = Vec::from_iter(exception.map(|exception| on_its_line(exception, words)));
    causes.extend(stop.and_then(|it| it.advice.as_ref()).map(|advice| words.of(advice)));
    let hints = tested.findings.hints();
    causes.extend(hints.iter().map(|it| {
        say!(words, "cause-hint", brief = words.locale.about("brief", it), code = it.code())
    }));
    if let Some(failure) =
        failure.filter(|it| exception.is_none() && it.explanation.hints.is_empty())
    {
        causes.push(unhinted_cause(tested, failure, stop, words));
    }
    causes
}

fn unhinted_cause(
    tested: &Tested,
    failure: &Failure,
    stop: Option<&Stop>,
    words: &Words,
) -> String {
    let conditions = &failure.explanation.conditions;
    let clauses = conditions
        .iter()
        .filter(|it| matches!(it, Condition::OnlyWhen(_)))
        .map(|it| words.of(it))
        .join(" ");
    if let Some(error) = tested.undefined_behavior() {
        // A compiler's warning about the same line says the same more plainly.
        let warning =
            tested.warnings.iter().find(|warning| warning.line == error.line && stop.is_some());
        return on_its_line(warning.unwrap_or(error), words);
    }
    let Some(stop) = stop else {
        let other = conditions.iter().find(|it| !matches!(it, Condition::OnlyWhen(_)));
        return match other.filter(|_| clauses.is_empty()) {
            Some(condition) => words.of(condition),
            None if clauses.is_empty() => say!(words, "cause-unknown"),
            None => clauses,
        };
    };
    let stderr = decode(&failure.example.message.error_output);
    let ending = match (&stop.ending, stderr.lines().rfind(|line| !line.trim().is_empty())) {
        (Ending::ExitCode { .. }, Some(said)) => shorten(said.trim(), MESSAGE_CHARS),
        (Ending::ExitCode { code }, None) => say!(words, "cause-exits", code = code),
        (ending, _) => words.of(ending),
    };
    let warning = tested.warnings.first().map(|warning| on_its_line(warning, words));
    [ending].into_iter().chain(warning).chain(Some(clauses).filter(|it| !it.is_empty())).join("; ")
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
