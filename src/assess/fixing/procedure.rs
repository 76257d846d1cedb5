//! The search for a fix from start to end.

use super::proof::Prover;
use super::repair::{Repaired, repair};
use super::search::search;
use crate::assess::assessment::{Assessment, Outcome};
use crate::assess::assessor::Assessor;
use crate::assess::local::Watcher;
use crate::assess::submission::Submission;
use crate::curves::Hint;
use crate::error::JudgeError;
use crate::explain::Shrinking;
use crate::grade::{Progress, Stage};
use crate::settings::Settings;
use crate::source::{Fix, MOST_EDITS, Revision, Source};

/// A larger source is not searched, since each of its edits makes a copy of it.
const MOST_TOKENS: usize = 4000;
const MOST_BYTES: usize = 64 << 10;

impl Assessment {
    /// Whether a fix is to be searched for. A program that fails by chance could also pass by chance, whatever
    /// was changed in it. One that reads nothing at all is unfinished, and no edit adds a read.
    pub(crate) fn wants_fix(&self) -> bool {
        let is_small = |source: &Source| {
            source.files.iter().map(|file| file.text.len()).sum::<usize>() <= MOST_BYTES
                && source.has_fewer_tokens_than(MOST_TOKENS + 1)
        };
        let has_failed = match &self.outcome {
            Outcome::Tested(_) => {
                self.failure().is_some_and(|failure| {
                    // Without its file, a program works on whatever its variables happen to hold.
                    let lacks_input =
                        failure.hints.contains(&Hint::InputNotRead { opens_file: true });
                    let reads_nothing =
                        failure.hints.contains(&Hint::InputNotRead { opens_file: false });
                    lacks_input || failure.shrinking != Shrinking::Erratic && !reads_nothing
                })
            }
            Outcome::CompileError(error) => error.ending.is_crash(),
            Outcome::NotJudged(_) => false,
        };
        self.settings.fixes
            && has_failed
            && self.can_prove_a_fix()
            && !self.seems_for_another_problem
            && self.source.as_ref().is_some_and(is_small)
    }

    /// Whether it has whatever fix the search can find.
    pub(crate) fn is_fix_settled(&self) -> bool {
        self.settings.fixes && (self.was_searched || !self.wants_fix()) || !self.can_prove_a_fix()
    }

    fn can_prove_a_fix(&self) -> bool {
        self.folder_problem.as_ref().is_none_or(|it| it.can_prove_a_fix())
    }
}

impl Assessor {
    /// Searches for a fix, if the assessment wants one. The verdict stands whatever goes wrong here, so an
    /// error only ends the search.
    pub(crate) async fn add_fix(&self, assessment: &mut Assessment, watcher: Watcher<'_>) {
        if assessment.wants_fix() {
            watcher(Progress::at(Stage::Fixing, true));
            let found = self.find_fix(assessment, watcher).await;
            assessment.was_searched = found.is_ok();
            assessment.fix = found.ok().flatten();
        }
    }

    async fn find_fix(
        &self,
        failed: &Assessment,
        watcher: Watcher<'_>,
    ) -> Result<Option<Fix>, JudgeError> {
        let Some(source) = &failed.source else {
            return Ok(None);
        };
        let original = Revision::of(source);
        let Outcome::CompileError(error) = &failed.outcome else {
            return search(failed, &original, &self.builder, watcher).await;
        };
        let prover = Prover { assessment: failed, builder: &self.builder };
        match repair(original, error, &prover).await? {
            Repaired::Passes(revision) => Ok(Some(revision.into_fix())),
            Repaired::Builds(revision) if revision.edit_count < MOST_EDITS => {
                let submission =
                    Submission::File(failed.name.clone().into(), Ok(revision.source.clone()));
                let settings = Settings { sanitizes: true, ..failed.settings.clone() };
                let behind = self.assess(&submission, &settings, &|_| {}).await;
                search(&behind, &revision, &self.builder, watcher).await
            }
            Repaired::Builds(_) | Repaired::No => Ok(None),
        }
    }
}
