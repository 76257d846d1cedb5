//! Lays out what the page is told of a submission, and of a single run.

use itertools::Itertools;
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use crate::api::{self, Figure, Section};
use crate::grade::Progress;
use crate::locale::Locale;
use crate::report::html::{figures, section, under_headline, verdict};
use crate::report::{Report, Words, messages, say, section};
use crate::service::is_right;
use crate::text::{decode, shorten};

/// No more of an output is shown, since a browser would take seconds to lay it out.
const OUTPUT_CHARS: usize = 20_000;

/// How far a submission has come. Its `place` in the queue is 0 once it has started.
pub fn progress(progress: Progress, place: i64) -> Value {
    let texts = in_every_language(|words| match place {
        0 => messages::progress(progress, words).into(),
        _ => say!(words, "progress-queued", place = place).into(),
    });
    json!({ "progress": texts, "done": progress.done, "total": progress.total })
}

/// The page can then switch between its languages with no call.
fn in_every_language(text: impl Fn(&Words) -> Value) -> Map<String, Value> {
    Locale::ALL.into_iter().map(|it| (it.code().to_owned(), text(Words::for_page(it)))).collect()
}

/// A verdict, on a program that may have `answered` an example of another problem. The browser stores this
/// with the attempt, so a change must leave what is stored readable.
pub fn judged(assessed: &Report, answered: Option<&api::Variant>) -> Value {
    let reports = in_every_language(|words| {
        let report = assessed.translated(words);
        let other_problem = answered.map(|variant| Section {
            advised_variant: Some(variant.clone()),
            ..section::prose(say!(words, "answers-other-problem"), "")
        });
        let parts = other_problem.iter().chain(&report.sections).filter(|it| it.edits.is_empty());
        json!({
            "verdict": report.verdict_in_words(words),
            "html": under_headline(report, parts, words).into_string(),
            "fix": report.fix().map(|fix| fix_in_steps(fix, words)),
        })
    });
    let edit = |it: &api::Edit| json!({ "line": it.line, "after": it.after });
    let edits = assessed.fix().map(|fix| Vec::from_iter(fix.edits.iter().map(edit)));
    json!({ "isAccepted": assessed.is_accepted(), "reports": reports, "edits": edits })
}

/// What the page gives away of a fix, each when the student asks: that it exists, its lines, and the change.
fn fix_in_steps(fix: &Section, words: &Words) -> [String; 3] {
    let lines = fix.edits.iter().map(|edit| edit.line).join(", ");
    let count = fix.edits.len();
    [
        html! { p { (say!(words, "fix-exists")) } },
        html! { p { (say!(words, "fix-lines", count = count, lines = lines)) } },
        section(&Section { title: String::new(), line: 0, ..fix.clone() }, words),
    ]
    .map(Markup::into_string)
}

/// One run: its output beside the right one, what went wrong, and pictures of its input.
pub fn trial(trial: &api::RunProgramResponse, pictures: &[Figure], words: &Words) -> Markup {
    let output = |id, text: &str| {
        html! {
            div { h3 { (say!(words, id)) } pre.output tabindex="0" {
                (section::lines(String::new(), &shorten(text, OUTPUT_CHARS)).body)
            } }
        }
    };
    html! { div.report {
        @if !trial.headline.is_empty() { p.headline { (verdict(&trial.headline, is_right(trial))) } }
        div.pair {
            @if let Some(run) = &trial.run { (output("trial-output", &decode(&run.output))) }
            @if !trial.expected.is_empty() { (output("trial-expected", &trial.expected)) }
        }
        @if let Some(run) = trial.run.as_ref().filter(|run| !run.error_output.is_empty()) {
            (output("trial-stderr", &decode(&run.error_output)))
        }
        @for part in &trial.sections { (section(part, words)) }
        (figures(pictures))
    } }
}
