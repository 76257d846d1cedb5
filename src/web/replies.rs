//! Lays out the reply to a single run.

use maud::{Markup, html};

use crate::api::{self, Figure};
use crate::report::html::{figures, section, verdict};
use crate::report::{Words, say, section};
use crate::service::is_right;
use crate::text::{decode, shorten};

/// No more of an output is shown, since a browser would take seconds to lay it out.
const OUTPUT_CHARS: usize = 20_000;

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
