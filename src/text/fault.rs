//! What can be wrong with a text, and where.

use std::io;

use serde::Serialize;

use crate::api::{Rejection, RejectionReason};

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: u64,
    pub cause: Flaw,
}

/// What is wrong with a file, a line or a number. `locale` has its words.
///
/// A `noun` names what is counted, and a `word` is quoted from the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Flaw {
    /// `error` is the name of its [`io::ErrorKind`], and `cause` is in the operating system's words.
    System {
        error: String,
        cause: String,
    },
    /// It is in the words of a library.
    Other {
        cause: String,
    },
    /// The service found it too much work, and said so in English.
    Refused {
        cause: String,
    },

    NoInput,
    SeveralOnFirstLine,
    CountBelowOne {
        count: i64,
    },
    UnmetCount {
        count: i64,
        found: u64,
        noun: &'static str,
    },
    AfterLastInput {
        inputs: u64,
        line: u64,
    },
    AfterLastRecord {
        count: u64,
        line: u64,
    },
    /// `noun` is `record` if several would do. `has` is `None` for more than 4. A `count_line` other
    /// than 0 is that of a count which may be too high.
    Width {
        noun: &'static str,
        rows_first: bool,
        has: Option<usize>,
        count_line: u64,
    },
    NumberTooLong {
        word: String,
    },
    NumberTooLarge {
        word: String,
    },
    NotUtf8 {
        word: String,
    },
    NotANumber {
        word: String,
    },
    NotText,

    // These break only the exact layout that judges demand of a test.
    ByteOrderMark,
    CarriageReturn,
    BlankLine,
    LeadingSpace,
    TrailingSpace,
    DoubleSpace,
    Tab,
    NoFinalNewline,
    LeadingZero {
        word: String,
    },
    Sign {
        word: String,
    },
    EmptyFile,
    CountNotAlone,
    AfterOnlyInput,

    OutOfLimits {
        field: &'static str,
        value: i64,
        least: i64,
        most: i64,
    },
    CountOutOfLimits {
        noun: &'static str,
        value: i64,
        most: i64,
    },
    PastTheEnd {
        generation: i64,
        position: i64,
        length: i64,
        characters: i64,
    },
    OffTheGrid {
        least_x: i64,
        most_x: i64,
        least_y: i64,
        most_y: i64,
    },
    /// This is only a note: the curve is counted all the same.
    LeavesTheGrid,
    TooManyCurves {
        count: u64,
        most: usize,
    },

    NoPictures,
    NoSuchJob {
        wanted: u64,
        jobs: u64,
    },
    TooLargeToDraw {
        segments: u64,
        most: u64,
    },
}

impl Flaw {
    #[cold]
    pub fn on_line(self, line: u64) -> Fault {
        Fault { line, cause: self }
    }
}

impl From<&io::Error> for Flaw {
    fn from(error: &io::Error) -> Self {
        Self::System { error: format!("{:?}", error.kind()), cause: error.to_string() }
    }
}

impl From<Flaw> for Rejection {
    #[cold]
    fn from(flaw: Flaw) -> Self {
        let reason = match flaw {
            Flaw::PastTheEnd { .. } => RejectionReason::OutOfRange,
            Flaw::TooManyCurves { .. } | Flaw::TooLargeToDraw { .. } => {
                RejectionReason::LimitExceeded
            }
            _ => RejectionReason::InvalidArgument,
        };
        Self::new(reason, flaw)
    }
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self::from(fault.cause).on_line(fault.line)
    }
}

impl From<Flaw> for tonic::Status {
    fn from(flaw: Flaw) -> Self {
        Rejection::from(flaw).into()
    }
}

/// The API's messages and the logs are English.
impl std::fmt::Display for Flaw {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&crate::locale::Locale::En.about("flaw", None, self))
    }
}
