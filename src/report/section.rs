//! The kinds of part that a report has. Their texts are safe to show in a terminal.

use itertools::Itertools;

use super::cause::{compiler_messages, located};
use super::words::{Words, say};
use crate::api::{Hint, Section};
use crate::assess::Stop;
use crate::runner::CompileError;
use crate::source::{Diagnostic, Opening};
use crate::text::{escape, shorten};

const LINE_CHARS: usize = 140;

impl Section {
    pub(crate) fn lines(title: String, body: &str) -> Self {
        let line = |line: &str| escape(&line.replace('\t', "    "));
        Self { title: escape(&title), body: body.lines().map(line).join("\n"), ..Self::default() }
    }

    pub(super) fn prose(title: String, body: &str) -> Self {
        Self { is_prose: true, ..Self::lines(title, body) }
    }

    /// The first `most` lines of `text`, with `...` wherever something is left out.
    pub(super) fn quoting(title: String, text: &str, most: usize) -> Self {
        let more = text.lines().nth(most).map(|_| "...".to_owned());
        Self::lines(
            title,
            &text.lines().take(most).map(|line| shorten(line, LINE_CHARS)).chain(more).join("\n"),
        )
    }

    /// Each message, above the line of source that it is about.
    pub(super) fn diagnostics(title: String, all: &[Diagnostic]) -> Self {
        let mut lines =
            all.iter().map(|it| format!("{}\n  {}", located(it), it.code).trim_end().to_owned());
        Self::quoting(title, &lines.join("\n"), usize::MAX).about(all.first())
    }

    /// The same section, pointing to a line of the source.
    pub(super) fn about(self, place: Option<&Diagnostic>) -> Self {
        match place.filter(|place| place.line > 0) {
            Some(place) => Self { file: place.file.clone(), line: place.line as i64, ..self },
            None => self,
        }
    }

    pub(super) fn hint(hint: &Hint, words: &Words) -> Self {
        Self::prose(say!(words, "hint", code = hint.code), &hint.explanation)
    }

    pub(super) fn of_opening(Opening { place, .. }: &Opening, words: &Words) -> Self {
        let title = say!(words, "opens-file", file = place.file, line = place.line);
        Self::quoting(title, &place.code, 1).about(Some(place))
    }

    pub(super) fn of_compile_error(error: &CompileError, words: &Words) -> Vec<Self> {
        let advice = error.advice.iter().map(|advice| Self::prose(words.of(advice), ""));
        let messages = Self::lines(String::new(), &compiler_messages(error, words));
        advice.chain([messages.about(error.first_error.as_ref())]).collect()
    }

    /// The exception, signal or limit that ended a run, after its usual cause if one fits.
    pub(super) fn of_stop(stop: &Stop, title: String, words: &Words) -> Vec<Self> {
        let advice = stop.advice.iter().map(|advice| Self::prose(words.of(advice), ""));
        let ending = match &stop.exception {
            Some(exception) => Self::diagnostics(title, std::slice::from_ref(exception)),
            None => Self::lines(title, &words.of(&stop.ending)),
        };
        advice.chain([ending]).collect()
    }
}
