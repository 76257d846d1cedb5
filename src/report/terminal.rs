//! One program's report as lines of text, with the colours that a terminal may show.

use anstyle::{AnsiColor, Style};

use super::words::{Words, say};
use crate::api::assessment::Verdict;
use crate::api::{Assessment, Section};
use crate::text::escape;

const TITLE: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// The first line has the verdict. After a failure, the last is `repeat`: the command that judges the
/// program again. The assessment may have come from a server, so it is escaped.
pub fn text(assessment: &Assessment, repeat: Option<&str>, words: &Words) -> String {
    let repeat = repeat.filter(|_| {
        assessment
            .report
            .as_ref()
            .is_some_and(|it| !it.input.is_empty())
    });
    let sections = assessment
        .sections
        .iter()
        .map(|it| Section::lines(it.title.clone(), &it.body));
    let sections =
        sections.chain(repeat.map(|command| Section::lines(say!(words, "repeat"), command)));
    let style = if assessment.verdict() == Verdict::Accepted {
        GOOD
    } else {
        BAD
    };
    let mut text = format!("{style}{}{style:#}\n", escape(&assessment.headline));
    for Section { title, body, .. } in sections {
        let style = if body.is_empty() { Style::new() } else { TITLE };
        let indent = if title.is_empty() { "" } else { "  " };
        if !title.is_empty() {
            text += &format!("{style}{title}{style:#}\n");
        }
        text.extend(
            body.lines()
                .map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n"),
        );
    }
    text
}
