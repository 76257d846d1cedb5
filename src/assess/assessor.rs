//! Takes a program through its steps: building, finding its problem, grading, explaining and sanitizing.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::assessment::{Assessment, Outcome};
use super::builds::{Builds, Unbuilt};
use super::foreign::seems_for_another_problem;
use super::forms::passed_form;
use super::identify::{choose_problem, problem_by_runs};
use super::local::{Local, Watcher};
use super::submission::Submission;
use super::{python_2, sanitizing};
use crate::curves::{BuiltIn, USUAL_PROBLEM};
use crate::error::JudgeError;
use crate::explain::{Findings, Subject, compute, explain};
use crate::grade::{Executor, Progress, Stage, grade};
use crate::problem::{Checker, Problem};
use crate::runner::{self, Builder, Ending, Pool, Program, Run};
use crate::settings::Settings;
use crate::source::{Finder, Languages, Source};
use crate::text::Text;

/// Builds, runs and judges programs on this machine, as `dragon test` does.
///
/// Each run is started and watched by a small second process, which ends whatever the run leaves
/// behind even if this one is killed. So an assessor needs the path of the `dragon` executable of this
/// crate's version, and a tokio runtime with its I/O and time drivers enabled.
///
/// ```no_run
/// # async fn example() {
/// let assessor = dragon_judge::Assessor::new("dragon");
/// let assessment = assessor.assess_file("solution.cpp").await;
/// if assessment.verdict() != Some(dragon_judge::Verdict::Accepted) {
///     println!("{}", assessment.cause());
/// }
/// # }
/// ```
#[derive(Clone)]
pub struct Assessor {
    pub(crate) builder: Builder,
}

/// A single run, on an input of the user's.
pub struct Trial {
    pub source: Source,
    pub run: Run,
}

/// A program that is ready to be run.
struct Runnable {
    /// It is in the language that built it.
    source: Option<Source>,
    builds: Builds,
    /// If the source opens a file, the builds that find their input in that file.
    with_files: Option<Builds>,
}

impl Assessor {
    /// An assessor that makes one run at a time on each core. A bare name is looked up on the `PATH`.
    pub fn new(dragon: impl Into<PathBuf>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        Self::with(dragon.into(), cores, Languages::built_in())
    }

    /// An assessor that makes `parallel` runs at once.
    pub(crate) fn with(dragon: PathBuf, parallel: u32, languages: Languages) -> Self {
        Self { builder: Builder::new(Pool::new(dragon, parallel), languages) }
    }

    /// The same assessor, for builds and runs that may take `time` in all.
    pub(crate) fn with_budget(&self, time: Duration) -> Self {
        let mut builder = self.builder.clone();
        builder.pool = builder.pool.with_budget(Some(time));
        Self { builder }
    }

    /// Judges a source file and those that it uses, with the defaults of `dragon test`. Several calls
    /// may go on at once, and dropping one ends its runs.
    pub async fn assess_file(&self, path: impl AsRef<Path>) -> Assessment {
        let source = Finder::new(self.builder.languages, None).source(path.as_ref());
        let submission = Submission::File(path.as_ref().to_owned(), source);
        let settings =
            Settings { likely_problem: submission.likely_problem(), ..Settings::default() };
        let mut assessment = self.assess(&submission, &settings, &|_| {}).await;
        self.add_fix(&mut assessment, &|_| {}).await;
        assessment
    }

    /// All but the search for a fix, for which a verdict must not wait.
    pub(crate) async fn assess(
        &self,
        submission: &Submission,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Assessment {
        // What fails as Python 3 may yet be accepted as Python 2. The source is read for that only once it fails.
        let is_final = LazyLock::new(|| {
            submission.source().is_none_or(|it| python_2::line(it, settings).is_none())
        });
        let at_first =
            |it: Progress| watcher(Progress { has_failed: it.has_failed && *is_final, ..it });
        let mut assessment = self.assess_as_given(submission, settings, &at_first).await;
        if let Some(source) = submission.source()
            && assessment.has_a_crash()
            && let Some(older) = python_2::source(source, settings, &self.builder).await.transpose()
        {
            let older = Submission::File(submission.name().into(), older);
            let older = self.assess_as_given(&older, settings, watcher).await;
            if !older.always_crashes() {
                assessment = older;
            }
        }
        let path = std::path::absolute(submission.name()).unwrap_or_default();
        assessment.seems_for_another_problem = seems_for_another_problem(&assessment, &path);
        assessment
    }

    async fn assess_as_given(
        &self,
        submission: &Submission,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Assessment {
        watcher(Progress::at(Stage::Building, false));
        let mut assessment =
            Assessment::of(submission, settings, Outcome::NotJudged(JudgeError::NoMoreRuns));
        let findings = self.build_and_test(submission, &mut assessment, watcher).await;
        assessment.outcome = findings.map_or_else(Outcome::from, |it| Outcome::Tested(it.into()));
        assessment
    }

    /// All that is learnt on the way goes into `assessment`.
    async fn build_and_test(
        &self,
        submission: &Submission,
        assessment: &mut Assessment,
        watcher: Watcher<'_>,
    ) -> Result<Findings, Unbuilt> {
        let settings = &mut assessment.settings;
        if let Some(folder) = &settings.folder {
            let prepared = folder.prepare(settings.seed, settings.generated, &self.builder).await?;
            settings.problem_limits = Some(prepared.limits);
            assessment.folder_problem = Some(prepared.problem.into());
        }
        let runnable = self.build(submission, settings).await?;
        assessment.source = runnable.source.clone();
        assessment.warnings = runnable.builds.plain.warnings.clone();
        assessment.fix_its = runnable.builds.plain.fix_its.clone();
        assessment.openings = runnable.source.as_ref().map(Source::openings).unwrap_or_default();
        Ok(self.test(&runnable, assessment, watcher).await?)
    }

    /// Builds a source, and runs it once. Python 2 is told from Python 3 as it is for a verdict.
    pub(crate) async fn run_once(
        &self,
        source: Source,
        settings: &Settings,
        input: &Text,
    ) -> Result<Trial, Unbuilt> {
        let mut settings = Settings { sanitizes: false, ..settings.clone() };
        if let Some(folder) = &settings.folder {
            settings.problem_limits = Some(folder.limits(&self.builder).await?);
        }
        let settings = &settings;
        let has_crashed = |ran: &Result<Trial, Unbuilt>| match ran {
            Ok(trial) => trial.run.ending.is_crash(),
            Err(unbuilt) => matches!(unbuilt, Unbuilt::Refused(_)),
        };
        let ran = self.run_as_given(source.clone(), settings, input).await;
        if has_crashed(&ran)
            && let Some(older) = python_2::source(&source, settings, &self.builder).await?
        {
            let older = self.run_as_given(older, settings, input).await;
            return if has_crashed(&older) { ran } else { older };
        }
        ran
    }

    async fn run_as_given(
        &self,
        mut source: Source,
        settings: &Settings,
        input: &Text,
    ) -> Result<Trial, Unbuilt> {
        let program = Builds::of_source(&mut source, settings, &self.builder).await?.plain;
        let mut run = program.run(&self.builder.pool, input, false).await?;
        if let Some(hindrance) = run.hindrance.take_if(|_| run.ending != Ending::Finished) {
            return Err(Unbuilt::Failed(hindrance));
        }
        if run.ending.is_crash() {
            self.builder.check_toolchain(source.language).await?;
        }
        if let Some(shown) = program.quotable_output(&run) {
            run.stdout = shown.into();
        }
        Ok(Trial { source, run })
    }

    /// The problem that a program's runs show it to be for, if they show one.
    pub(crate) async fn recognise(
        &self,
        submission: &Submission,
        settings: &Settings,
    ) -> Option<&'static dyn BuiltIn> {
        let settings = Settings { sanitizes: false, ..settings.clone() };
        let runnable = self.build(submission, &settings).await.ok()?;
        self.problem_by_runs(&runnable, &settings).await.ok()?
    }

    async fn build(
        &self,
        submission: &Submission,
        settings: &Settings,
    ) -> Result<Runnable, Unbuilt> {
        match submission {
            Submission::Command(executable, arguments) => {
                let builds = Builds::of_command(executable.clone(), arguments.clone(), settings);
                Ok(Runnable { source: None, builds, with_files: None })
            }
            Submission::File(_, source) => {
                let mut source = source.clone()?;
                let builds = Builds::of_source(&mut source, settings, &self.builder).await?;
                let with_files = builds.using_files(&source, settings, &self.builder).await;
                Ok(Runnable { source: Some(source), builds, with_files })
            }
        }
    }

    /// No run is made if the settings name the problem.
    async fn problem_by_runs(
        &self,
        runnable: &Runnable,
        settings: &Settings,
    ) -> Result<Option<&'static dyn BuiltIn>, JudgeError> {
        if settings.options.problem.is_some() {
            return Ok(None);
        }
        let builds = runnable.with_files.as_ref().unwrap_or(&runnable.builds);
        problem_by_runs(&builds.plain, settings.options, &self.builder.pool).await
    }

    /// The tests of the problem that a program is for, which goes into `assessment`.
    async fn built_in_problem(
        &self,
        runnable: &Runnable,
        assessment: &mut Assessment,
    ) -> Result<Problem, JudgeError> {
        let settings = assessment.settings.clone();
        let by_runs = self.problem_by_runs(runnable, &settings).await?;
        let chosen = choose_problem(&settings, by_runs, runnable.source.as_ref());
        let variant = settings.options.of(chosen.unwrap_or(USUAL_PROBLEM));
        assessment.variant = Some(variant);
        assessment.is_problem_assumed = chosen.is_none();
        Ok(compute(move || settings.problem(variant)).await)
    }

    /// Grades and explains a program. Its problem and what the sanitizers find go into `assessment`.
    async fn test(
        &self,
        runnable: &Runnable,
        assessment: &mut Assessment,
        watcher: Watcher<'_>,
    ) -> Result<Findings, JudgeError> {
        let Runnable { source, builds, with_files } = runnable;
        let problem = &*match assessment.folder_problem.clone() {
            Some(problem) => problem,
            None => self.built_in_problem(runnable, assessment).await?.into(),
        };
        let Assessment { variant, ref settings, .. } = *assessment;

        let pool = &self.builder.pool;
        let parallel = settings.parallel.unwrap_or(pool.size() as usize);
        let plain = Local {
            program: &builds.plain,
            pool,
            parallel,
            shares_folder: source.is_none(),
            watcher,
        };
        let graded = grade(&plain, problem).await;
        if let Some(error) = graded.error {
            return Err(error);
        }

        let redirected =
            with_files.as_ref().map(|builds| Local { program: &builds.plain, ..plain });
        let subject = Subject {
            executor: &plain,
            problem,
            variant,
            settings,
            opens_file: !assessment.openings.is_empty(),
            with_files: redirected.as_ref().map(|it| it as &dyn Executor),
            takes_any_input: true,
        };
        let mut findings = explain(&graded, subject).await;
        let has_failed = findings.failure.is_some();
        if has_failed {
            if let Some(source) = source {
                self.rule_out_machine_fault(source, &findings).await?;
            }
            assessment.passed_form = passed_form(&graded, subject).await;
        }

        let last_builds = match with_files {
            Some(with_files) if findings.mended_or_self().mends.uses_files => with_files,
            _ => builds,
        };
        if let Some(sanitized) = &builds.sanitized {
            watcher(Progress::at(Stage::Sanitizing, has_failed));
            let checked = match sanitized {
                Err(error) => Err(error.clone()),
                Ok(_) if has_failed => {
                    sanitizing::check_failure(findings.mended_or_self(), last_builds, pool).await
                }
                Ok(program) => {
                    sanitizing::check_tests(&findings, subject, Local { program, ..plain }).await
                }
            };
            // For a program that has passed, the sanitizers are part of the verdict, unless they never work here.
            match checked {
                Err(error) if !has_failed && !sanitizing::never_work(&error) => return Err(error),
                _ => {}
            }
            assessment.sanitized = Some(checked);
        }
        hide_our_paths(&mut findings, &builds.plain, &problem.checker).await;
        if let Some(behind) = &mut findings.once_mended {
            hide_our_paths(behind, &last_builds.plain, &problem.checker).await;
        }
        Ok(findings)
    }

    /// Makes sure that a failure is the program's and not this machine's. A program that has passed a test
    /// has shown that its toolchain works. For any other, a trivial program must show it.
    async fn rule_out_machine_fault(
        &self,
        source: &Source,
        findings: &Findings,
    ) -> Result<(), JudgeError> {
        runner::check_room()?;
        if findings.mended_or_self().score.tests_passed == 0 {
            self.builder.check_toolchain(source.language).await?;
        }
        Ok(())
    }
}

/// An output is judged as it was written, but the one that a report quotes names no folder of this machine.
async fn hide_our_paths(findings: &mut Findings, program: &Program, checker: &Checker) {
    if let Some(failure) = &mut findings.failure
        && let Some(shown) = program.quotable_output(&failure.example.run)
    {
        let example = Arc::make_mut(&mut failure.example);
        if example.objection.is_some() {
            example.objection = checker.check(example.test(), &shown).await.unwrap_or_default();
        }
        example.run.stdout = shown.into();
    }
}
