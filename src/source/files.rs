//! A program's source files, as people keep them.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::language::Language;
use super::lexer::{Token, tokens};
use crate::error::JudgeError;
use crate::text::decode_written;

/// The most that one program may have. It is enough for a solution that is mostly a table of answers.
const MAX_FILES: usize = 64;
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

/// The suffixes of the files that C and C++ include.
pub const HEADER_SUFFIXES: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

#[derive(Clone, Debug)]
pub struct Source {
    pub language: &'static Language,
    /// What comes before a file's path in the name that the user knows it by.
    pub folder: String,
    /// The file with the entry point, and then those that it uses.
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative to the project's folder, with `/` between its parts.
    pub path: String,
    /// Programs that use one file share it.
    pub text: Arc<str>,
}

/// A line of the user's source, and what a tool says about it in its own words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub message: String,
    pub file: String,
    /// Counted from 1, or 0 if the tool does not tell.
    pub line: usize,
    /// The text of that line.
    pub code: String,
}

/// A change that a compiler suggests, of some bytes of the source's file that has this index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixIt {
    pub file: usize,
    pub span: Range<usize>,
    pub text: String,
}

impl SourceFile {
    pub fn new(path: String, bytes: &[u8]) -> Self {
        Self { path, text: decode_written(bytes).replace("\r\n", "\n").replace('\r', "\n").into() }
    }

    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn suffix(&self) -> &str {
        self.file_name().rsplit_once('.').map_or("", |(_, suffix)| suffix)
    }

    /// The same file with these tokens, which must be in order, replaced by other texts.
    pub(super) fn replacing<'a>(&self, changes: impl Iterator<Item = (Token<'a>, String)>) -> Self {
        self.splicing(changes.map(|(token, replacement)| (token.span(), replacement)))
    }

    /// The same for any ranges of its bytes.
    pub(super) fn splicing(
        &self,
        changes: impl Iterator<Item = (Range<usize>, impl AsRef<str>)>,
    ) -> Self {
        let mut text = String::new();
        let mut copied = 0;
        for (span, replacement) in changes {
            text.extend([&self.text[copied..span.start], replacement.as_ref()]);
            copied = span.end;
        }
        Self { path: self.path.clone(), text: (text + &self.text[copied..]).into() }
    }
}

impl Source {
    /// A program of one file.
    pub fn new(name: &str, language: &'static Language, bytes: &[u8]) -> Self {
        let files = vec![SourceFile::new(name.to_owned(), bytes)];
        Self { language, folder: String::new(), files }
    }

    pub fn entry(&self) -> &SourceFile {
        &self.files[0]
    }

    /// The name that the user knows one of its files by.
    pub fn name_of(&self, file: &SourceFile) -> String {
        format!("{}{}", self.folder, file.path)
    }

    pub(super) fn tokens_of<'a>(&self, file: &'a SourceFile) -> impl Iterator<Item = Token<'a>> {
        tokens(&file.text, self.language.family)
    }

    /// A message about a line of one of its files.
    pub fn diagnostic(&self, message: &str, file: &SourceFile, line: usize) -> Diagnostic {
        let code = line.checked_sub(1).and_then(|index| file.text.lines().nth(index));
        Diagnostic {
            message: message.trim().to_owned(),
            file: self.name_of(file),
            line,
            code: code.unwrap_or_default().trim().to_owned(),
        }
    }
}

/// Checks the size of a program, or of as much of one as has been found.
pub fn check_size(files: usize, bytes: usize) -> Result<(), JudgeError> {
    if files > MAX_FILES {
        Err(JudgeError::TooManyFiles { most: MAX_FILES })
    } else if bytes > MAX_SOURCE_BYTES {
        Err(JudgeError::SourceTooLarge { mib: MAX_SOURCE_BYTES as u64 >> 20 })
    } else {
        Ok(())
    }
}
