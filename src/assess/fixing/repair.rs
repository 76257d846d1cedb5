//! Makes a program build, by answering its compiler's first error, and then the next.

use super::proof::{Proof, Prover};
use crate::error::JudgeError;
use crate::runner::CompileError;
use crate::source::{Edit, MOST_EDITS, Revision, repairs};

/// The most edited programs that are built.
const MOST_BUILDS: usize = 6;

pub enum Repaired {
    Passes(Revision),
    /// It builds, and has a further fault.
    Builds(Revision),
    No,
}

pub async fn repair(
    mut revision: Revision,
    error: &CompileError,
    prover: &Prover<'_>,
) -> Result<Repaired, JudgeError> {
    // An edit has answered an error if the compiler now says something else first, or says it of another line.
    let said = |error: &CompileError| error.first_error.clone().map(|it| (it.message, it.code));
    let untried = |revision: &Revision, error: &CompileError| {
        repairs(&revision.source, error.first_error.as_ref(), &error.fix_its).into_iter()
    };
    let mut unanswered = said(error);
    let mut edits = untried(&revision, error);
    for _ in 0..MOST_BUILDS {
        let Some(edit) = edits.next() else {
            break;
        };
        let edited = revision.with(&[&edit]);
        match prover.prove(&edited.source).await? {
            Proof::Passed => return Ok(Repaired::Passes(edited)),
            Proof::Failed(_) | Proof::Undefined(_) => return Ok(Repaired::Builds(edited)),
            Proof::Refused(next) if is_about_an_added_line(&next, &edit) => {}
            Proof::Refused(next) if edited.edit_count < MOST_EDITS && said(&next) != unanswered => {
                unanswered = said(&next);
                edits = untried(&edited, &next);
                revision = edited;
            }
            Proof::Refused(_) => {}
        }
    }
    Ok(Repaired::No)
}

/// Such an edit has made an error of its own, which a later one would only take back.
fn is_about_an_added_line(error: &CompileError, edit: &Edit) -> bool {
    let added =
        |code: &str| edit.changes.iter().any(|it| it.text.contains('\n') && it.text.trim() == code);
    error.first_error.as_ref().is_some_and(|it| added(&it.code))
}
