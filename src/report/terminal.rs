//! One program's report as lines of text, with the colours that a terminal may show.

use anstyle::{AnsiColor, Style};

use super::words::{Words, say};
use crate::api::assessment::Verdict;
use crate::api::{Assessment, Section};
use crate::text::escape;

pub(super) const TITLE: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// The first line has the verdict. After a failure, the last is `repeat`: the command that judges the
/// program again. The assessment may have come from a server, so it is escaped.
pub fn text(assessment: &Assessment, repeat: Option<&str>, words: &Words) -> String {
    let repeat =
        repeat.filter(|_| assessment.report.as_ref().is_some_and(|it| !it.input.is_empty()));
    let repeat = repeat.map(|command| Section::lines(say!(words, "repeat"), command));
    let is_good = assessment.verdict() == Verdict::Accepted;
    headline(&assessment.headline, is_good) + &sections(assessment.sections.iter().chain(&repeat))
}

pub fn headline(text: &str, is_good: bool) -> String {
    let style = if is_good { GOOD } else { BAD };
    format!("{style}{}{style:#}\n", escape(text))
}

/// A section that has only pictures is left out.
pub fn sections<'a>(all: impl IntoIterator<Item = &'a Section>) -> String {
    let mut text = String::new();
    for section in all.into_iter().filter(|it| it.figures.is_empty() || !it.body.is_empty()) {
        let Section { title, body, .. } = Section::lines(section.title.clone(), &section.body);
        let style = if body.is_empty() { Style::new() } else { TITLE };
        let indent = if title.is_empty() { "" } else { "  " };
        if !title.is_empty() {
            text += &format!("{style}{title}{style:#}\n");
        }
        text.extend(
            body.lines().map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n"),
        );
    }
    text
}
