//! A program's source files, as people keep them.

use std::sync::Arc;

use super::error::JudgeError;
use super::language::Language;
use super::limits::MIB;
use super::syntax::{code_only, comments_and_strings};
use crate::text::decode_written;

/// The most that one program may have. It is enough for a solution that is mostly a table of answers.
pub const MAX_FILES: usize = 64;
pub const MAX_BYTES: usize = 8 * MIB as usize;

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

impl SourceFile {
    pub fn new(path: String, bytes: &[u8]) -> Self {
        Self { path, text: decode_written(bytes).replace("\r\n", "\n").replace('\r', "\n").into() }
    }

    pub(super) fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The line with this number, counted from 1.
    pub(super) fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }
}

impl Source {
    /// A program of one file.
    pub fn new(name: &str, language: &'static Language, bytes: &[u8]) -> Self {
        Self {
            language,
            folder: String::new(),
            files: vec![SourceFile::new(name.to_owned(), bytes)],
        }
    }

    pub fn entry(&self) -> &SourceFile {
        &self.files[0]
    }

    /// The name that the user knows one of its files by.
    pub fn name_of(&self, file: &SourceFile) -> String {
        format!("{}{}", self.folder, file.path)
    }

    /// The text of one of its files, without comments, and without white space outside strings.
    pub fn essence_of(&self, file: &SourceFile) -> String {
        let (text, mut essence, mut done) = (&file.text, String::new(), 0);
        let end = text.len()..text.len();
        for span in comments_and_strings(text, self.language.family).into_iter().chain([end]) {
            essence.extend(text[done..span.start].split_whitespace());
            done = span.end;
            essence.extend(Some(&text[span]).filter(|it| !it.starts_with(['#', '/'])));
        }
        essence
    }

    /// The text of one of its files, without comments and strings.
    pub fn code_of(&self, file: &SourceFile) -> String {
        code_only(&file.text, self.language.family)
    }
}

/// Checks the size of a program, or of as much of one as has been found.
pub fn check_size(files: usize, bytes: usize) -> Result<(), JudgeError> {
    if files > MAX_FILES {
        Err(JudgeError::TooManyFiles { most: MAX_FILES })
    } else if bytes > MAX_BYTES {
        Err(JudgeError::SourceTooLarge { mib: MAX_BYTES as u64 / MIB })
    } else {
        Ok(())
    }
}
