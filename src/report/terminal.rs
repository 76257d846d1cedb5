//! One program's report as lines of text, with the colours that a terminal may show.

use anstyle::{AnsiColor, Style};

use super::sections::{Section, headline, sections};
use super::words::{Words, say};
use crate::assess::Assessment;
use crate::judge::Verdict;

const TITLE: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

impl Assessment {
    /// The whole report in English, as `dragon test` prints it, without colours.
    pub fn report(&self) -> String {
        anstream::adapter::strip_str(&text(self, None, Words::english())).to_string()
    }
}

/// The first line has the verdict. After a failure, the last is `repeat`: the command that judges
/// the program again.
pub fn text(assessment: &Assessment, repeat: Option<&str>, words: &Words) -> String {
    let mut sections = sections(assessment, words);
    let repeat = repeat.filter(|_| assessment.failing_input().is_some());
    sections.extend(repeat.map(|command| Section::lines(say!(words, "repeat"), command)));
    let style = if assessment.verdict() == Some(Verdict::Accepted) {
        GOOD
    } else {
        BAD
    };
    let mut text = format!("{style}{}{style:#}\n", headline(assessment, words));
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
