//! A program's source files, as people keep them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::language::Language;
use super::limits::MIB;
use super::syntax::code_only;
use super::trouble::Trouble;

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
    pub text: String,
}

impl SourceFile {
    /// Most of our users' editors save UTF-8 or CP949. A byte order mark overrides the guess.
    pub fn new(path: String, bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let text = detector
            .guess(Some(b"kr"), Utf8Detection::Allow)
            .decode(bytes)
            .0;
        Self {
            path,
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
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

    /// The text of one of its files, without comments and strings.
    pub fn code_of(&self, file: &SourceFile) -> String {
        code_only(&file.text, self.language.family)
    }
}

/// Checks the size of a program, or of as much of one as has been found.
pub fn check_size(files: usize, bytes: usize) -> Result<(), Trouble> {
    if files > MAX_FILES {
        Err(Trouble::TooManyFiles { most: MAX_FILES })
    } else if bytes > MAX_BYTES {
        Err(Trouble::SourceTooLarge {
            mib: MAX_BYTES as u64 / MIB,
        })
    } else {
        Ok(())
    }
}
