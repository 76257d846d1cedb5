//! What is said of one run on the user's own input.

use super::words::{Words, say};
use super::{messages, outputs, section};
use crate::api::{self, Judgement, Section};
use crate::assess::{Stop, Trial};
use crate::grade::Verdict;
use crate::problem::Refusal;
use crate::runner::Ending;
use crate::text::Fault;

/// Whether the output is right. There is a `judgement` if the run finished, and its input has an answer.
pub fn headline(trial: &Trial, judgement: Option<&Judgement>, words: &Words) -> String {
    match judgement {
        Some(judgement) if judgement.verdict() == api::Verdict::Accepted => {
            say!(words, "trial-agrees")
        }
        Some(_) => say!(words, "trial-differs"),
        None if trial.run.ending == Ending::Finished => say!(words, "trial-unchecked"),
        None => words.of(&Verdict::of_failure(&trial.run.ending)),
    }
}

/// Why an input has no answer or, if it has one, which official limit it breaks.
pub fn note(fault: &Fault, has_answer: bool, words: &Words) -> Section {
    let title = if has_answer { "trial-not-official" } else { "trial-no-answer" };
    section::prose(say!(words, title), &words.fault(fault))
}

/// Why a folder has no answer for an input.
pub fn unanswered(refusal: Option<&Refusal>, words: &Words) -> Section {
    match refusal {
        Some(Refusal { said, .. }) => section::lines(say!(words, "trial-not-valid"), said),
        None => section::prose(say!(words, "trial-no-answer"), &say!(words, "trial-no-reference")),
    }
}

/// What went wrong, and what the run used.
pub fn sections(
    Trial { source, run }: &Trial,
    judgement: Option<&Judgement>,
    words: &Words,
) -> Vec<Section> {
    let stop = Stop::of(run, Some(source));
    let difference = judgement.and_then(|it| it.first_difference.as_ref());
    let mut sections = Vec::new();
    if let Some(stop) = &stop {
        sections.extend(section::of_stop(stop, say!(words, "stopped"), words));
    }
    let openings = source.openings();
    if (stop.is_some() || judgement.is_some_and(|it| it.verdict() != api::Verdict::Accepted))
        && run.has_read_stdin == Some(false)
        && !openings.is_empty()
    {
        sections.extend(openings.iter().map(|it| section::of_opening(it, words)));
        sections.push(section::prose(say!(words, "trial-has-no-files"), ""));
    }
    // A single number needs no pointing at.
    if let Some(difference) = difference
        && (difference.answer_number > 1 || difference.expected.parse::<u64>().is_err())
    {
        let comparison = outputs::comparison(difference, true, words);
        sections.push(section::lines(say!(words, "trial-difference"), &comparison));
    }
    sections
        .extend(judgement.iter().flat_map(|it| &it.hints).map(|hint| section::hint(hint, words)));
    let seconds = format!("{:.3}", run.usage.cpu.as_secs_f64());
    let mib = format!("{:.1}", messages::mib(run.usage));
    sections.push(section::prose(say!(words, "trial-usage", seconds = seconds, mib = mib), ""));
    sections
}
