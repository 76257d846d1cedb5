//! A source file as people keep it, and the copy of it that is built.

use std::io::Read;
use std::path::Path;

use super::java;
use super::language::Language;
use super::limits::MIB;
use super::syntax::code_only;
use super::trouble::Trouble;
use crate::text::decode;

/// Enough for a solution that is mostly a table of answers.
const MAX_BYTES: u64 = 8 * MIB;

#[derive(Clone, Debug)]
pub struct Source {
    /// The name that the user knows it by.
    pub name: String,
    pub language: &'static Language,
    pub text: String,
}

/// What is written into the build folder in a source's place. Its lines keep their numbers.
pub(super) struct Copy {
    /// A name that no tool can mistake for a flag or for a module of its library.
    pub file_name: String,
    pub text: String,
    /// For Java, the class to run.
    pub main_class: String,
}

impl Source {
    /// Bytes that are not text, such as comments in CP949, are replaced. No encoding is guessed.
    pub fn new(name: String, language: &'static Language, bytes: &[u8]) -> Self {
        Self {
            name,
            language,
            text: decode(bytes).replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    /// Reads a file, in the language of its suffix.
    pub fn read(path: &Path) -> Result<Self, Trouble> {
        let language = Language::of(path).ok_or(Trouble::UnknownLanguage)?;
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(Trouble::NotRegularFile);
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Trouble::SourceTooLarge {
                mib: MAX_BYTES / MIB,
            });
        }
        Ok(Self::new(path.display().to_string(), language, &bytes))
    }

    /// The line with this number, counted from 1.
    pub(super) fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }

    /// The text without its comments and strings.
    pub fn code(&self) -> String {
        code_only(&self.text, self.language.comments)
    }

    pub(super) fn copy(&self) -> Copy {
        let mut text = self.text.clone();
        let (mut stem, mut main_class) = ("solution".to_owned(), String::new());
        match self.language.name {
            "java" => {
                // Hangul in a package's or a class's name must remain an identifier.
                if text.contains(char::REPLACEMENT_CHARACTER) {
                    text = text.replace(|c: char| !c.is_ascii(), "_");
                }
                java::Names { stem, main_class } = java::names(&text);
            }
            "python" => text = without_encoding_comment(&text),
            _ => {}
        }
        Copy {
            file_name: format!("{stem}.{}", self.language.suffixes[0]),
            text,
            main_class,
        }
    }
}

/// Python takes `coding: NAME` in a comment on the first two lines as the encoding, but the copy is
/// always UTF-8.
fn without_encoding_comment(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    let kept = lines.map(|(index, line)| {
        let declares = index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if declares { "#\n" } else { line }
    });
    kept.collect()
}
