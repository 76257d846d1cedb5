//! What is known about a program once it has been judged.

use std::collections::HashMap;

use super::builds::Unbuilt;
use super::runs::{Peaks, Stop};
use super::sanitizing::Sanitized;
use super::settings::Settings;
use super::submission::Submission;
use crate::curves::{Hint, USUAL_PROBLEM, Variant};
use crate::explain::{Failure, Findings, Run, Verdict};
use crate::runner::{CompileError, JudgeError};
use crate::source::{Diagnostic, Opening};

/// The verdict on a program, and all that is known of its cause.
pub struct Assessment {
    /// The file, or the command.
    pub(crate) name: String,
    pub(crate) is_command: bool,
    /// `None` for a command, and for a source that could not be read.
    pub(crate) language: Option<&'static str>,
    /// What it was judged as.
    pub(crate) variant: Variant,
    /// Nothing showed which problem it is for.
    pub(crate) is_problem_assumed: bool,
    pub(crate) seed: u64,
    pub(crate) outcome: Outcome,
}

pub enum Outcome {
    Tested(Box<Tested>),
    CompileError(Box<CompileError>),
    /// There is no verdict, through no fault of the program's.
    NotJudged(JudgeError),
}

impl From<Unbuilt> for Outcome {
    fn from(unbuilt: Unbuilt) -> Self {
        match unbuilt {
            Unbuilt::Refused(error) => Self::CompileError(error),
            Unbuilt::Failed(error) => Self::NotJudged(error),
        }
    }
}

pub struct Tested {
    pub findings: Findings,
    pub peaks: Peaks,
    /// How each run that did not finish was ended, by the id of its order.
    pub(super) stops: HashMap<i64, Stop>,
    /// What the sanitizers found, or why they could not run. `None` if they were not meant to.
    pub sanitized: Option<Result<Sanitized, JudgeError>>,
    /// The compiler's warnings that may explain a failure.
    pub warnings: Vec<Diagnostic>,
    /// The lines that open a file in place of stdin or stdout.
    pub openings: Vec<Opening>,
}

impl Assessment {
    /// The assessment of a program of which nothing is known but this outcome.
    pub(crate) fn of(submission: &Submission, settings: &Settings, outcome: Outcome) -> Self {
        let problem = settings.options.problem.or(settings.likely_problem);
        Self {
            name: submission.name(),
            is_command: matches!(submission, Submission::Command(..)),
            language: submission.source().map(|source| &*source.language.name),
            variant: settings.options.of(problem.unwrap_or(USUAL_PROBLEM)),
            is_problem_assumed: problem.is_none(),
            seed: settings.seed,
            outcome,
        }
    }

    /// `None` if the program could not be judged, as for want of a compiler.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.outcome {
            Outcome::Tested(tested)
                if tested.findings.failure.is_none() && tested.failure().is_some() =>
            {
                Some(Verdict::UndefinedBehavior)
            }
            Outcome::Tested(tested) => tested.findings.verdict,
            Outcome::CompileError(_) => Some(Verdict::CompileError),
            Outcome::NotJudged(_) => None,
        }
    }

    /// The problem that it was judged as: `squares` or `substrings`.
    pub fn problem(&self) -> &'static str {
        self.variant.problem.facts().name
    }

    /// How many tests the complete set of that problem has.
    pub fn tests(&self) -> u64 {
        self.tested()
            .map_or_else(|| self.variant.complete_set().len() as u64, |it| it.findings.score.tests)
    }

    /// How many of those it passed.
    pub fn tests_passed(&self) -> u64 {
        self.tested().map_or(0, |tested| tested.findings.score.tests_passed)
    }

    /// The codes of the known mistakes that it makes, such as `y-axis-flipped`.
    pub fn hint_codes(&self) -> Vec<&'static str> {
        let hints = self.tested().map(|tested| tested.findings.hints());
        hints.into_iter().flatten().map(Hint::code).collect()
    }

    /// The smallest input that it was found to fail on.
    pub fn failing_input(&self) -> Option<String> {
        Some(self.tested()?.failure()?.example.input().to_string())
    }

    pub(crate) fn tested(&self) -> Option<&Tested> {
        match &self.outcome {
            Outcome::Tested(tested) => Some(tested),
            Outcome::CompileError(_) | Outcome::NotJudged(_) => None,
        }
    }
}

impl Tested {
    /// The failure behind the verdict: the program's own, or else that of its sanitized build.
    pub fn failure(&self) -> Option<&Failure> {
        let sanitized = || self.sanitized.as_ref()?.as_ref().ok()?.failure.as_ref();
        self.findings.failure.as_ref().or_else(sanitized)
    }

    pub fn undefined_behavior(&self) -> Option<&Diagnostic> {
        self.sanitized.as_ref()?.as_ref().ok()?.error.as_ref()
    }

    /// How a run of the findings was ended, unless it finished or is taken to have.
    pub fn stop(&self, run: &Run) -> Option<&Stop> {
        let has_stopped = run.output.ending != crate::api::Ending::Finished;
        self.stops.get(&run.order.id).filter(|_| has_stopped)
    }
}
