//! What is known about a program once it has been judged.

use std::sync::Arc;

use super::builds::Unbuilt;
use super::identify::choose_problem;
use super::sanitizing::Sanitized;
use super::submission::Submission;
use crate::curves::{Hint, USUAL_PROBLEM, Variant};
use crate::error::JudgeError;
use crate::explain::{Failure, Findings};
use crate::grade::{JudgedRun, Verdict};
use crate::problem::Problem;
use crate::runner::{self, Advice, CompileError, Ending, Run};
use crate::settings::Settings;
use crate::source::{Diagnostic, Fix, FixIt, Opening, Source};

/// The verdict on a program, and all that is known of its cause.
#[derive(Clone)]
pub struct Assessment {
    /// The file, or the command.
    pub(crate) name: String,
    pub(crate) is_command: bool,
    /// `None` for a command, and for a source that could not be read.
    pub(crate) source: Option<Source>,
    /// What it was judged as: a built-in problem, or else the one that was made of the settings' folder.
    pub(crate) variant: Option<Variant>,
    pub(crate) folder_problem: Option<Arc<Problem>>,
    /// Nothing showed which problem it is for.
    pub(crate) is_problem_assumed: bool,
    /// It has failed, and nothing in its text or its runs points to either problem.
    pub(crate) seems_for_another_problem: bool,
    /// It has failed, but passes every test in this other form of the problem.
    pub(crate) passed_form: Option<Variant>,
    pub(crate) settings: Settings,
    pub(crate) outcome: Outcome,
    /// What the sanitizers found, or why they could not run. `None` if they were not meant to.
    pub(crate) sanitized: Option<Result<Sanitized, JudgeError>>,
    /// The compiler's warnings that may explain a failure.
    pub(crate) warnings: Vec<Diagnostic>,
    /// The lines that open a file in place of stdin or stdout.
    pub(crate) openings: Vec<Opening>,
    /// What the compiler suggests for its warnings.
    pub(crate) fix_its: Vec<FixIt>,
    pub(crate) fix: Option<Fix>,
    /// The search for a fix has come to its end, and was not cut short by an error.
    pub(crate) was_searched: bool,
}

#[derive(Clone)]
pub enum Outcome {
    Tested(Box<Findings>),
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

/// Why a run did not finish.
pub struct Stop<'a> {
    pub ending: &'a Ending,
    pub exception: Option<Diagnostic>,
    pub advice: Option<Advice>,
}

impl<'a> Stop<'a> {
    /// `None` if the run finished.
    pub fn of(run: &'a Run, source: Option<&Source>) -> Option<Self> {
        (run.ending != Ending::Finished).then(|| Self {
            ending: &run.ending,
            exception: if run.ending.is_crash() {
                runner::exception(&run.stderr, source)
            } else {
                None
            },
            advice: source.and_then(|source| runner::advice_on_running(&run.stderr, source)),
        })
    }
}

impl Assessment {
    /// The assessment of a program of which nothing is known but this outcome.
    pub(crate) fn of(submission: &Submission, settings: &Settings, outcome: Outcome) -> Self {
        let problem = choose_problem(settings, None, submission.source());
        let is_built_in = settings.folder.is_none();
        Self {
            name: submission.name(),
            is_command: matches!(submission, Submission::Command(..)),
            source: submission.source().cloned(),
            variant: is_built_in.then(|| settings.options.of(problem.unwrap_or(USUAL_PROBLEM))),
            folder_problem: None,
            is_problem_assumed: is_built_in && problem.is_none(),
            seems_for_another_problem: false,
            passed_form: None,
            settings: settings.clone(),
            outcome,
            sanitized: None,
            warnings: Vec::new(),
            openings: Vec::new(),
            fix_its: Vec::new(),
            fix: None,
            was_searched: false,
        }
    }

    /// `None` if the program could not be judged, as for want of a compiler.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.outcome {
            Outcome::Tested(findings) if findings.failure.is_none() && self.failure().is_some() => {
                Some(Verdict::UndefinedBehavior)
            }
            Outcome::Tested(findings) => findings.verdict,
            Outcome::CompileError(_) => Some(Verdict::CompileError),
            Outcome::NotJudged(_) => None,
        }
    }

    /// The problem that it was judged as: `squares` or `substrings`.
    pub fn problem(&self) -> &'static str {
        self.variant.map_or("", |it| it.problem.facts().name)
    }

    /// The same, or the name of its folder.
    pub(crate) fn problem_name(&self) -> &str {
        self.settings.folder.as_ref().map_or(self.problem(), |folder| &folder.name)
    }

    /// How many tests the complete set of that problem has.
    pub fn tests(&self) -> u64 {
        match (self.findings(), self.variant) {
            (Some(findings), _) => findings.score.tests,
            (None, Some(variant)) => variant.complete_set().len() as u64,
            (None, None) => self.folder_problem.as_ref().map_or(0, |it| it.tests.len() as u64),
        }
    }

    /// How many of those it passed.
    pub fn tests_passed(&self) -> u64 {
        self.findings().map_or(0, |findings| findings.score.tests_passed)
    }

    /// The codes of the known mistakes that it makes, such as `y-axis-flipped`.
    pub fn hint_codes(&self) -> Vec<&'static str> {
        self.hints().into_iter().map(Hint::code).collect()
    }

    /// The smallest input that it was found to fail on.
    pub fn failing_input(&self) -> Option<String> {
        Some(self.settings.text_to_hand_on(&self.failure()?.example.test().input))
    }

    /// `None` if the program was not run.
    pub(crate) fn findings(&self) -> Option<&Findings> {
        match &self.outcome {
            Outcome::Tested(findings) => Some(findings),
            Outcome::CompileError(_) | Outcome::NotJudged(_) => None,
        }
    }

    /// Whether it does not build, or some run of it crashed.
    pub(crate) fn has_a_crash(&self) -> bool {
        let has_crash = |it: &Failure| it.example.run.ending.is_crash() || it.crash.is_some();
        let behind = self.findings().and_then(|it| it.mended_or_self().failure.as_ref());
        matches!(self.outcome, Outcome::CompileError(_))
            || self.own_failure().into_iter().chain(behind).any(has_crash)
    }

    /// Whether it does not build, or no run of it finishes even once its mistakes of form are made up for.
    pub(crate) fn always_crashes(&self) -> bool {
        let crashes =
            |it: &Findings| it.verdict == Some(Verdict::RuntimeError) && it.score.tests_passed == 0;
        matches!(self.outcome, Outcome::CompileError(_))
            || self.findings().is_some_and(|it| crashes(it.mended_or_self()))
    }

    pub(crate) fn hints(&self) -> Vec<Hint> {
        self.findings().map(Findings::hints).unwrap_or_default()
    }

    /// The lines that open a file, if that is why it fails.
    pub(crate) fn harmful_openings(&self) -> &[Opening] {
        let uses_file = |hint: &Hint| {
            matches!(hint, Hint::InputNotRead { .. } | Hint::PrintsNothing { writes_file: true })
        };
        if self.hints().iter().any(uses_file) { &self.openings } else { &[] }
    }

    pub(crate) fn language(&self) -> Option<&'static str> {
        self.source.as_ref().map(|source| &*source.language.name)
    }

    /// The failure of the program as it was built for its tests, and not for the sanitizers.
    pub(crate) fn own_failure(&self) -> Option<&Failure> {
        self.findings()?.failure.as_ref()
    }

    /// The failure behind the verdict: the program's own, or else that of its sanitized build.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        self.own_failure().or_else(|| self.sanitized.as_ref()?.as_ref().ok()?.failure.as_ref())
    }

    /// The failing runs that a report shows. The first is the one behind the verdict.
    pub(crate) fn examples(&self) -> impl Iterator<Item = &Arc<JudgedRun>> {
        let behind = self.findings().and_then(|it| it.once_mended.as_ref()?.failure.as_ref());
        self.failure()
            .into_iter()
            .chain(behind)
            .flat_map(|it| [&it.example].into_iter().chain(&it.crash))
    }

    pub(crate) fn undefined_behavior(&self) -> Option<&Diagnostic> {
        self.sanitized.as_ref()?.as_ref().ok()?.error.as_ref()
    }

    /// Why one of its runs did not finish.
    pub(crate) fn stop<'a>(&self, run: &'a Run) -> Option<Stop<'a>> {
        let mut stop = Stop::of(run, self.source.as_ref())?;
        // C++ does not say where an exception was thrown, but the sanitized build's trace does.
        if let Some(Ok(Sanitized { exception: Some(traced), .. })) = &self.sanitized
            && let Some(own) = &mut stop.exception
            && own.line == 0
            && own.message == traced.message
        {
            *own = traced.clone();
        }
        Some(stop)
    }
}
