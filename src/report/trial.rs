//! One run on the user's own input, as the proto's message.

use super::cause::compiler_messages;
use super::outputs;
use super::words::{Words, say};
use crate::api::{self, Judgement, RunProgramResponse, Section};
use crate::assess::{self, Peaks, Trial};
use crate::explain::Verdict;
use crate::runner::{Clock, CompileError};
use crate::text::Fault;

/// What is known of the input's answer.
pub struct Reference {
    /// The right output, and how the run's compares with it.
    pub answer: Option<(String, Judgement)>,
    /// Why there is no answer or, if there is one, which official limit the input breaks.
    pub fault: Option<Fault>,
}

pub fn refused(error: &CompileError, words: &Words) -> RunProgramResponse {
    RunProgramResponse {
        compile_error: compiler_messages(error, words),
        headline: words.of(&Verdict::CompileError),
        sections: Section::of_compile_error(error, words),
        ..RunProgramResponse::default()
    }
}

/// What can be said of an input that has no answer, without a program.
pub fn unanswered(fault: &Fault, words: &Words) -> RunProgramResponse {
    RunProgramResponse {
        sections: vec![Section::prose(say!(words, "trial-no-answer"), &words.fault(fault))],
        ..RunProgramResponse::default()
    }
}

pub fn ran(
    Trial { run, stop, openings }: &Trial,
    Reference { answer, fault }: Reference,
    words: &Words,
) -> RunProgramResponse {
    let input_note = fault.map(|fault| words.fault(&fault)).unwrap_or_default();
    let note = if answer.is_some() { "trial-not-official" } else { "trial-no-answer" };
    let (expected, judgement) = answer.unzip();
    let judgement = judgement.filter(|_| stop.is_none());
    let message = api::Run {
        seconds: run.usage.cpu.as_secs_f64(),
        error_output: run.stderr.clone().into(),
        detail: stop.as_ref().map(|stop| words.of(&stop.ending)).unwrap_or_default(),
        ..assess::message(0, run, Clock::Cpu)
    };
    let peak_mib = Peaks::of(run).mib();

    let mut sections = Vec::new();
    if !input_note.is_empty() {
        sections.push(Section::prose(say!(words, note), &input_note));
    }
    sections
        .extend(stop.iter().flat_map(|stop| Section::of_stop(stop, say!(words, "stopped"), words)));
    let has_failed =
        stop.is_some() || judgement.as_ref().is_some_and(|it| it.first_difference.is_some());
    if has_failed && !openings.is_empty() {
        sections.extend(openings.iter().map(|it| Section::of_opening(it, words)));
        sections.push(Section::prose(say!(words, "trial-has-no-files"), ""));
    }
    if let Some(Judgement { first_difference: Some(difference), hints, .. }) = &judgement {
        // A single number needs no pointing at.
        if difference.answer_number > 1 || difference.expected.parse::<u64>().is_err() {
            sections.push(Section::lines(
                say!(words, "trial-difference"),
                &outputs::comparison(difference, true, words),
            ));
        }
        sections.extend(hints.iter().map(|hint| Section::hint(hint, words)));
    }
    let usage = say!(
        words,
        "trial-usage",
        seconds = format!("{:.3}", message.seconds),
        mib = format!("{peak_mib:.1}")
    );
    sections.push(Section::prose(usage, ""));
    RunProgramResponse {
        compile_error: String::new(),
        headline: match &judgement {
            Some(judgement) if judgement.first_difference.is_none() => say!(words, "trial-agrees"),
            Some(_) => say!(words, "trial-differs"),
            None if stop.is_none() => say!(words, "trial-unchecked"),
            None => words.of(&Verdict::of_failure(message.ending())),
        },
        run: Some(message),
        expected: expected.unwrap_or_default(),
        judgement,
        input_note,
        peak_mib,
        sections,
    }
}

impl RunProgramResponse {
    /// Whether the program finished, and printed the right output.
    pub(crate) fn agrees(&self) -> bool {
        self.judgement.as_ref().is_some_and(|it| it.verdict() == api::Verdict::Accepted)
    }
}
