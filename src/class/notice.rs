//! What there is to say about a student's work, beside its verdict.

use std::io;

use serde::{Deserialize, Serialize};

use crate::report::Words;

/// How many files, and how many refusals, are named.
pub const NAMED: usize = 5;

/// Notices are stored with the results, so a variant and its fields keep their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Notice {
    Nothing,
    NoProgram {
        files: String,
    },
    LanguageNotSetUp {
        language: String,
    },
    Link {
        file: String,
    },
    LeftByATool {
        file: String,
    },
    LeavesItsFolder {
        file: String,
    },
    /// `cause` is in the words of the operating system, or of the library that reads the file.
    Unreadable {
        file: String,
        cause: String,
    },
    Encrypted {
        file: String,
    },
    TooDeep {
        file: String,
        most: usize,
    },
    TooLarge {
        mib: u64,
    },
    TooManyFiles {
        most: usize,
    },
    SecondSuffix {
        file: String,
    },
    Notebook {
        file: String,
    },
    TextBox,
    BestOfSeveral {
        file: String,
        programs: usize,
    },
    TooManyPrograms {
        most: usize,
    },
    OtherProblem {
        problem: String,
    },
    SearchUnfinished,
}

impl Notice {
    pub(super) fn unreadable(file: &str, cause: impl Into<io::Error>) -> Self {
        Self::Unreadable { file: file.to_owned(), cause: cause.into().to_string() }
    }

    pub fn text(&self, words: &Words) -> String {
        words.locale.about("notice", None, self)
    }
}

#[test]
fn every_notice_has_a_message_of_its_own_in_each_language() {
    use itertools::Itertools;
    use strum::IntoEnumIterator;
    for locale in crate::locale::Locale::ALL {
        assert!(Notice::iter().map(|notice| notice.text(Words::new(locale))).all_unique());
    }
}
