//! Takes all of a problem's secret tests out of an assessment, before any report is made of it.

use std::borrow::Cow;

use super::assessment::{Assessment, Outcome};
use crate::error::JudgeError;
use crate::explain::{Failure, Findings};
use crate::settings::Settings;

impl Assessment {
    /// As much of it as its reader may see. The search for a fix goes by the whole.
    pub(crate) fn shown(&self) -> Cow<'_, Self> {
        if !self.settings.hides_secrets || self.settings.folder.is_none() {
            return Cow::Borrowed(self);
        }
        let mut shown = self.clone();
        match &mut shown.outcome {
            Outcome::Tested(findings) => withhold_from(findings, &self.settings),
            Outcome::NotJudged(error) => withhold_details(error),
            Outcome::CompileError(_) => {}
        }
        match &mut shown.sanitized {
            Some(Ok(sanitized)) if sanitized.is_of_a_secret => {
                sanitized.error = None;
                sanitized.exception = None;
                sanitized.failure.iter_mut().for_each(|it| withhold(it, &self.settings));
            }
            // The cause is a line of what a run has printed.
            Some(Err(error @ JudgeError::NoSanitizers { .. })) => {
                *error = JudgeError::no_sanitizers(None)
            }
            Some(Err(error)) => withhold_details(error),
            _ => {}
        }
        Cow::Owned(shown)
    }
}

/// A fault of the problem's may quote a test, or the source of the reference.
fn withhold_details(error: &mut JudgeError) {
    if let JudgeError::BadProblem { .. } = error {
        *error = JudgeError::BrokenProblem;
    }
}

/// The runs in `graded` stay, since reports only count them.
fn withhold_from(findings: &mut Findings, settings: &Settings) {
    findings.failure.iter_mut().for_each(|it| withhold(it, settings));
    findings.once_mended.iter_mut().for_each(|it| withhold_from(it, settings));
}

fn withhold(failure: &mut Failure, settings: &Settings) {
    for run in [&mut failure.first, &mut failure.example].into_iter().chain(&mut failure.crash) {
        if !settings.may_show(run.test()) {
            *run = run.withheld().into();
        }
    }
}
