//! An assessment as the proto's message. A server sends this, and every form of a report is made from
//! it, so a program that is uploaded reads the same as one that is judged here.

use std::borrow::Cow;

use strum::IntoEnumIterator;

use super::cause::cause;
use super::sections::{headline, sections};
use super::words::{Words, say};
use super::{json, messages, terminal};
use crate::api;
use crate::assess::Assessment;
use crate::curves::{ALL, BuiltIn, USUAL_PROBLEM};
use crate::explain::Verdict;
use crate::locale::Locale;

/// A program's name, and what is said of it. One that was not judged has no verdict.
#[derive(Clone)]
pub struct Summary {
    pub name: String,
    pub message: api::Assessment,
}

impl Assessment {
    /// The whole report in English, as `dragon test` prints it, without colours.
    pub fn report(&self) -> String {
        Summary::of(self, Words::english()).message.text
    }
}

impl Summary {
    pub fn of(assessment: &Assessment, words: &Words) -> Self {
        let tested = assessment.tested();
        let verdict = assessment
            .verdict()
            .and_then(|it| api::assessment::Verdict::from_str_name(&it.to_string()));
        let untested =
            || api::Report { tests: assessment.tests() as i64, ..api::Report::default() };
        let mut message = api::Assessment {
            verdict: verdict.unwrap_or_default().into(),
            variant: Some(assessment.variant.message()),
            problem_assumed: assessment.is_problem_assumed,
            language: assessment.language.unwrap_or_default().to_owned(),
            report: Some(
                tested.map_or_else(untested, |tested| messages::tested_report(tested, words)),
            ),
            cpu_seconds: tested.map_or(0.0, |it| it.peaks.cpu_seconds()),
            peak_mib: tested.map_or(0.0, |it| it.peaks.mib()),
            cause: cause(assessment, words),
            text: String::new(),
            headline: headline(assessment, words),
            sections: sections(assessment, words),
            json: serde_json::json!(json::object(assessment, words)).to_string(),
            inputs_passed: tested.map_or(0, |it| it.findings.score.own_passed as i64),
            translations: Default::default(),
            unsanitized: tested
                .and_then(|it| it.sanitized.as_ref()?.as_ref().err())
                .map(|it| words.of(it))
                .unwrap_or_default(),
        };
        message.text =
            anstream::adapter::strip_str(&terminal::text(&message, None, words)).to_string();
        Self { name: assessment.name.clone(), message }
    }

    /// The summary in `words`, with its translations into every other language.
    pub fn with_translations(assessment: &Assessment, words: &Words) -> Self {
        let others = Locale::ALL.into_iter().filter(|&locale| locale != words.locale);
        let translation = |locale: Locale| {
            (locale.code().to_owned(), Self::of(assessment, Words::new(locale)).message)
        };
        let mut summary = Self::of(assessment, words);
        summary.message.translations = others.map(translation).collect();
        summary
    }

    /// Its translation into `words`, or itself if it has none.
    pub fn translated(&self, words: &Words) -> Self {
        let message = self.message.translations.get(words.locale.code()).unwrap_or(&self.message);
        Self { name: self.name.clone(), message: message.clone() }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::iter().find(|it| it.to_string() == self.message.verdict().as_str_name())
    }

    pub fn verdict_in_words(&self, words: &Words) -> String {
        self.verdict().map_or_else(|| say!(words, "not-judged"), |verdict| words.of(&verdict))
    }

    /// Whether the program was run, and so has a time and a memory.
    pub fn was_tested(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::CompileError)
    }

    pub fn problem(&self) -> &'static dyn BuiltIn {
        let id = self.message.variant.unwrap_or_default().problem();
        ALL.into_iter().find(|problem| problem.facts().id == id).unwrap_or(USUAL_PROBLEM)
    }

    /// The score, the hints, and the failing input, which is empty if there is none.
    pub fn report(&self) -> Cow<'_, api::Report> {
        self.message.report.as_ref().map(Cow::Borrowed).unwrap_or_default()
    }

    /// The line of `--json`. `repeat` is the command that judges the program again.
    pub fn json(&self, repeat: &str) -> String {
        let mut fields: serde_json::Map<_, _> =
            serde_json::from_str(&self.message.json).unwrap_or_default();
        if !self.report().input.is_empty() {
            fields.insert("repeat".to_owned(), repeat.into());
        }
        serde_json::Value::Object(fields).to_string() + "\n"
    }
}
