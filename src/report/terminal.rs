//! One program's report as lines of text, with the colours that a terminal may show.

use anstyle::{AnsiColor, Style};

use super::fix::{Sign, signed};
use super::section;
use super::worded::Report;
use super::words::{Words, say};
use crate::api::Section;
use crate::assess::Assessment;
use crate::text::escape;

pub(super) const TITLE: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

impl Assessment {
    /// The whole report in English, as `dragon test` prints it, without colours.
    pub fn report(&self) -> String {
        plain_text(&Report::of(self, Words::english()))
    }
}

/// The first line has the verdict. The report may have come from a server, so it is escaped.
pub fn text(report: &Report) -> String {
    headline(&report.headline, report.is_accepted()) + &sections(&report.sections)
}

/// The same with no colours.
pub fn plain_text(report: &Report) -> String {
    anstream::adapter::strip_str(&text(report)).to_string()
}

/// What ends the report of a failure: the `command` that judges the program again.
pub fn repeat(report: &Report, command: &str, words: &Words) -> String {
    let has_failed = !report.testing.input.is_empty();
    sections(has_failed.then_some(&section::lines(say!(words, "repeat"), command)))
}

pub fn headline(text: &str, is_good: bool) -> String {
    let style = if is_good { GOOD } else { BAD };
    format!("{style}{}{style:#}\n", escape(text))
}

/// A section that has only pictures is left out.
pub fn sections<'a>(all: impl IntoIterator<Item = &'a Section>) -> String {
    let mut text = String::new();
    for section in all.into_iter().filter(|it| it.figures.is_empty() || !it.body.is_empty()) {
        let Section { title, body, .. } = section::lines(section.title.clone(), &section.body);
        let style = if body.is_empty() { Style::new() } else { TITLE };
        let indent = if title.is_empty() { "" } else { "  " };
        if !title.is_empty() {
            text += &format!("{style}{title}{style:#}\n");
        }
        for (sign, line) in signed(&body, &section.edits) {
            let style = match sign {
                Sign::Dropped => AnsiColor::Red.on_default(),
                Sign::Added => AnsiColor::Green.on_default(),
                Sign::Kept => Style::new(),
            };
            text += &format!("{style}{}{style:#}\n", format!("{indent}{line}").trim_end());
        }
    }
    text
}
