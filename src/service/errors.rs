//! The judge's errors as statuses.

use tonic::metadata::MetadataValue;
use tonic::{Code, Status};

use crate::error::JudgeError;
use crate::locale::kind_of;
use crate::report::Words;

/// The metadata that has the locale of a status from the catalogue. Any other status is English, for developers.
pub const LOCALE_KEY: &str = "content-language";

/// Adds a word that tells a status from others of its code, so that no caller need read its sentence.
fn with_reason(mut status: Status, error: &JudgeError) -> Status {
    let reason = kind_of(error).parse().expect("it is a word of ASCII");
    status.metadata_mut().insert("dragon-reason", reason);
    status
}

pub fn worded(code: Code, error: &JudgeError, words: &Words) -> Status {
    let mut status = with_reason(Status::new(code, words.of(error)), error);
    status.metadata_mut().insert(LOCALE_KEY, MetadataValue::from_static(words.locale.code()));
    status
}

/// A fault of the server's is a status. Its cause names the server's paths, so only the log has that.
pub fn status(error: &JudgeError, words: &Words) -> Status {
    match error {
        JudgeError::OutOfTime => worded(Code::ResourceExhausted, error, words),
        JudgeError::NeedsPython2 { .. } | JudgeError::NeedsJava25 => {
            worded(Code::FailedPrecondition, error, words)
        }
        JudgeError::BadProblem { .. } => broken(error, words),
        JudgeError::Killed | JudgeError::ToolChanged => worded(Code::Unavailable, error, words),
        JudgeError::MissingTool { .. } => {
            let refusal =
                "this server does not have that language; GetProblem lists those that it has";
            with_reason(Status::failed_precondition(refusal), error)
        }
        _ => {
            tracing::error!(cause = Words::english().of(error), "could not judge a program");
            Status::internal("the server could not build or run programs; its log has the cause")
        }
    }
}

/// A problem's fault names the server's paths and may quote a secret test, so only the log has it.
pub fn broken(error: &JudgeError, words: &Words) -> Status {
    tracing::error!(cause = Words::english().of(error), "a problem is broken");
    worded(Code::FailedPrecondition, &JudgeError::BrokenProblem, words)
}
