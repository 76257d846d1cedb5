//! The code in a notebook, or in what a student typed into a site's text box.

use html5gum::{Token, Tokenizer};
use itertools::Itertools;
use serde::Deserialize;

use crate::class::notice::Notice;
use crate::source::{pasted_program, without_magics};
use crate::text::decode_written;

/// How Moodle, Canvas and Sakai end the name of a text box's file.
const TEXT_BOXES: [&str; 3] = ["_onlinetext.html", "_text.html", "_submissionText.html"];
/// The elements that have lines of their own, and those whose text the student did not type.
const BLOCKS: [&str; 5] = ["p", "div", "li", "tr", "pre"];
const HIDDEN: [&str; 4] = ["title", "style", "script", "h1"];

#[derive(Clone, Copy)]
pub enum Document {
    Notebook,
    TextBox,
}

/// The text of a source, and the suffix of its language.
pub struct Code {
    pub text: String,
    pub suffix: String,
}

impl Document {
    pub fn named(name: &str) -> Option<Self> {
        if name.to_lowercase().ends_with(".ipynb") {
            Some(Self::Notebook)
        } else {
            TEXT_BOXES.iter().any(|end| format!("_{name}").ends_with(end)).then_some(Self::TextBox)
        }
    }

    /// `None` if it has no code.
    pub fn code(self, bytes: &[u8]) -> serde_json::Result<Option<Code>> {
        let text = decode_written(bytes);
        Ok(match self {
            Self::Notebook => serde_json::from_str::<Notebook>(&text)?.code(),
            Self::TextBox => pasted_program(&typed_text(&text))
                .map(|(text, suffix)| Code { text, suffix: suffix.to_owned() }),
        })
    }

    /// What a student is told once the code in `file` has been judged.
    pub fn notice(self, file: &str) -> Notice {
        match self {
            Self::Notebook => Notice::Notebook { file: file.to_owned() },
            Self::TextBox => Notice::TextBox,
        }
    }
}

/// What is needed of Jupyter's format 4.
#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    language_info: Option<LanguageInfo>,
}

#[derive(Deserialize)]
struct LanguageInfo {
    file_extension: Option<String>,
}

#[serde_with::serde_as]
#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde_as(as = "serde_with::OneOrMany<_>")]
    source: Vec<String>,
}

impl Notebook {
    fn code(self) -> Option<Code> {
        let extension = self.metadata.language_info.and_then(|it| it.file_extension);
        let suffix = extension.as_deref().unwrap_or("py").trim_start_matches('.').to_owned();
        let cells = self.cells.iter().filter(|cell| cell.cell_type == "code");
        let code = |cell: &Cell| match &*suffix {
            "py" => without_magics(&cell.source.concat()),
            _ => cell.source.concat(),
        };
        let text = cells.map(code).join("\n") + "\n";
        (!text.trim().is_empty()).then_some(Code { text, suffix })
    }
}

/// The lines of a page as they were typed. If some are set as code, the others are prose and are left out.
fn typed_text(html: &str) -> String {
    let mut all = String::new();
    let mut preformatted = String::new();
    let mut is_in_pre = false;
    let mut is_hidden = false;
    for Ok(token) in Tokenizer::new(html) {
        let text = if is_in_pre { &mut preformatted } else { &mut all };
        let (name, opens) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), true),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(run) if !is_hidden => {
                add_run(text, &String::from_utf8_lossy(run), is_in_pre);
                continue;
            }
            _ => continue,
        };
        if name == "br" || BLOCKS.contains(&&*name) && !is_at_line_start(text) {
            text.push('\n');
        }
        if name == "pre" {
            is_in_pre = opens;
        } else if HIDDEN.contains(&&*name) {
            is_hidden = opens;
        }
    }
    let text = if preformatted.trim().is_empty() { all } else { preformatted };
    // An editor indents with no-break spaces.
    text.replace('\u{a0}', " ")
}

/// Outside `pre`, a line break that follows a tag's own is only the layout of the HTML.
fn add_run(text: &mut String, run: &str, is_in_pre: bool) {
    if is_in_pre || !is_at_line_start(text) {
        *text += run;
    } else if !(run.contains('\n') && run.trim_ascii().is_empty()) {
        *text += run.strip_prefix('\n').unwrap_or(run);
    }
}

fn is_at_line_start(text: &str) -> bool {
    text.is_empty() || text.ends_with('\n')
}

#[test]
fn a_text_box_gives_the_lines_that_were_typed_in_any_editor() {
    for html in [
        "<p>if a &lt; 1:</p>\n  <p>&nbsp; <span>print(a)</span></p>",
        "<title>x</title><h1>Task: A</h1>\n<div>\n  <p>if a &lt; 1:<br>\u{a0} print(a)</p>\n</div>",
        "if a &lt; 1:<br />\r\n  print(a)<br />",
        "<p>My answer:</p><pre><code>if a &lt; 1:\n  print(a)</code></pre><p>Thanks</p>",
    ] {
        assert_eq!(typed_text(html), "if a < 1:\n  print(a)\n", "{html}");
    }
}
