//! Checks a problem's folder against itself: its validators must take its inputs, and each of its solutions
//! must get the verdict that its name says.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::stream::{self, StreamExt, TryStreamExt};

use super::assessment::{Assessment, Outcome};
use super::assessor::Assessor;
use super::submission::Submission;
use crate::error::JudgeError;
use crate::grade::Verdict;
use crate::problem::{Caveat, Expectation, Folder, OwnProgram, Prepared, Solution, Validation};
use crate::settings::Settings;

pub struct Soundness {
    pub prepared: Prepared,
    pub caveats: Vec<Caveat>,
    pub validation: Validation,
    /// Each by its path within the folder.
    pub solutions: Vec<(String, Checked)>,
}

/// What has become of one of the problem's own solutions.
pub enum Checked {
    AsItsNameSays(Verdict),
    Otherwise(Expectation, Box<Assessment>),
    NameSaysNothing,
    LanguageIsMissing,
}

impl Soundness {
    pub fn is_sound(&self) -> bool {
        self.validation.refusals.is_empty()
            && !self.solutions.iter().any(|(_, it)| matches!(it, Checked::Otherwise(..)))
    }
}

impl Assessor {
    /// It is an error if the problem's tests cannot be made, or a solution cannot be judged.
    pub(crate) async fn check_problem(
        &self,
        folder: &Arc<Folder>,
    ) -> Result<Soundness, JudgeError> {
        let settings =
            &Settings { folder: Some(Arc::clone(folder)), fixes: false, ..Settings::default() };
        let (validation, prepared) = tokio::join!(
            folder.validate(settings.seed, &self.builder),
            folder.prepare(settings.seed, None, &self.builder),
        );
        let (validation, prepared) = (validation?, prepared?);
        let check = async |solution: &Solution| {
            let checked = self.check_solution(solution, settings).await?;
            Ok::<_, JudgeError>((folder.name_of(&solution.program.path), checked))
        };
        let solutions = stream::iter(&folder.contents()?.solutions).map(check);
        let solutions = solutions.buffered(self.builder.pool.size() as usize).try_collect().await?;
        let caveats = folder.caveats(&prepared.problem, &self.builder).await?;
        Ok(Soundness { prepared, caveats, validation, solutions })
    }

    async fn check_solution(
        &self,
        solution: &Solution,
        settings: &Settings,
    ) -> Result<Checked, JudgeError> {
        let Solution { program, expectation } = solution;
        let mut source = match program.source() {
            _ if *expectation == Expectation::Unknown => return Ok(Checked::NameSaysNothing),
            Err(error) if OwnProgram::lacks_language(&error) => {
                return Ok(Checked::LanguageIsMissing);
            }
            source => source?,
        };
        source.language = program.language.unwrap_or(source.language);
        let submission = Submission::File(program.path.clone(), Ok(source));
        let assessment = self.assess(&submission, settings, &|_| {}).await;
        match (&assessment.outcome, assessment.verdict()) {
            (
                Outcome::NotJudged(
                    JudgeError::MissingTool { .. } | JudgeError::NeedsPython2 { .. },
                ),
                _,
            ) => Ok(Checked::LanguageIsMissing),
            (Outcome::NotJudged(error), _) => Err(error.clone()),
            (_, Some(verdict)) if meets(*expectation, &assessment) => {
                Ok(Checked::AsItsNameSays(verdict))
            }
            _ => Ok(Checked::Otherwise(*expectation, assessment.into())),
        }
    }
}

/// The Kattis format goes by the verdicts of all the tests, and counts too much memory as a crash and too much
/// output as a wrong answer.
fn meets(expectation: Expectation, assessment: &Assessment) -> bool {
    use Verdict::*;
    let runs = assessment.findings().into_iter().flat_map(|it| &it.graded).map(|run| run.verdict);
    let failures: HashSet<_> =
        runs.chain(assessment.verdict()).filter(|&it| it != Accepted).collect();
    let wrong = [WrongAnswer, OutputLimit];
    let crash = [RuntimeError, MemoryLimit, UndefinedBehavior];
    let has = |verdicts: &[Verdict]| verdicts.iter().any(|it| failures.contains(it));
    match expectation {
        Expectation::Accepted => failures.is_empty(),
        Expectation::Rejected | Expectation::Unknown => {
            !failures.is_empty() && !has(&[CompileError])
        }
        Expectation::WrongAnswer => has(&wrong) && !has(&crash) && !has(&[TimeLimit]),
        Expectation::TooSlow { is_lenient } => {
            has(&[TimeLimit]) && !has(&crash) && (is_lenient || !has(&wrong))
        }
        Expectation::Crashes { is_lenient } => {
            has(&crash) && (is_lenient || !has(&wrong) && !has(&[TimeLimit]))
        }
        Expectation::BruteForce => (has(&crash) || has(&[TimeLimit])) && !has(&wrong),
    }
}
