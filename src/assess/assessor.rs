//! Takes a program through its steps: building, finding its problem, testing, and sanitizing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::assessment::{Assessment, Outcome, Tested};
use super::builds::{Builds, Unbuilt};
use super::runs::{Runs, Stop, Trial};
use super::sanitizing::sanitize;
use super::settings::{Activity, Progress, Settings, Watcher};
use super::submission::Submission;
use super::{clues, recognition};
use crate::curves::{BuiltIn, USUAL_PROBLEM, Variant};
use crate::explain::{Findings, Plan};
use crate::runner::{self, Builder, JudgeError, Pool};
use crate::source::{Finder, Languages, Source};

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

/// A program that is ready to be run.
struct Runnable {
    source: Option<Source>,
    builds: Builds,
    /// Set if the source opens a file.
    using_files: Option<Builds>,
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
        self.assess(&submission, &settings, &|_| {}).await
    }

    pub(crate) async fn assess(
        &self,
        submission: &Submission,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Assessment {
        watcher(Progress::START);
        let mut runnable = self.build(submission, settings).await;
        let mut problem = settings.options.problem;
        if let (None, Ok(built)) = (problem, &runnable) {
            let program = &built.using_files.as_ref().unwrap_or(&built.builds).plain;
            match recognition::by_runs(program, settings.options, &self.builder.pool).await {
                Ok(recognised) => problem = recognised,
                Err(error) => runnable = Err(Outcome::NotJudged(error)),
            }
        }
        let source = runnable.as_ref().map_or(submission.source(), |built| built.source.as_ref());
        let by_clues = || {
            source
                .and_then(|source| clues::problem(source, source.name_of(source.entry()).as_ref()))
        };
        let problem = problem.or(settings.likely_problem).or_else(by_clues);
        let (language, variant) = (
            source.map(|it| &*it.language.name),
            settings.options.of(problem.unwrap_or(USUAL_PROBLEM)),
        );
        let outcome = match runnable {
            Ok(runnable) => self
                .test(runnable, variant, settings, watcher)
                .await
                .map_or_else(Outcome::NotJudged, |it| Outcome::Tested(it.into())),
            Err(outcome) => outcome,
        };
        Assessment {
            language,
            variant,
            is_problem_assumed: problem.is_none(),
            ..Assessment::of(submission, settings, outcome)
        }
    }

    /// Builds a source, and runs it once.
    pub(crate) async fn run_once(
        &self,
        mut source: Source,
        settings: &Settings,
        input: &str,
    ) -> Result<Trial, Unbuilt> {
        let settings = Settings { sanitizes: false, ..settings.clone() };
        let program = Builds::of_source(&mut source, &settings, &self.builder).await?.plain;
        let run = program.run(&self.builder.pool, input, false).await.map_err(Unbuilt::Failed)?;
        if run.ending.is_crash() {
            self.builder.check_toolchain(source.language).await.map_err(Unbuilt::Failed)?;
        }
        Ok(Trial {
            stop: Stop::of(&program, &run),
            openings: if run.has_read_stdin == Some(true) { Vec::new() } else { source.openings() },
            run,
        })
    }

    /// The problem that a program's runs show it to be for, if they show one.
    pub(crate) async fn recognise(
        &self,
        submission: &Submission,
        settings: &Settings,
    ) -> Option<&'static dyn BuiltIn> {
        let built = self
            .build(submission, &Settings { sanitizes: false, ..settings.clone() })
            .await
            .ok()?;
        let program = &built.using_files.as_ref().unwrap_or(&built.builds).plain;
        recognition::by_runs(program, settings.options, &self.builder.pool).await.ok()?
    }

    /// The error is the outcome that stands because there is nothing to run.
    async fn build(
        &self,
        submission: &Submission,
        settings: &Settings,
    ) -> Result<Runnable, Outcome> {
        match submission {
            Submission::Command(executable, arguments) => {
                let builds = Builds::of_command(executable.clone(), arguments.clone(), settings);
                Ok(Runnable { source: None, builds, using_files: None })
            }
            Submission::File(_, source) => {
                let mut source = source.clone().map_err(Outcome::NotJudged)?;
                let builds = Builds::of_source(&mut source, settings, &self.builder).await?;
                let using_files = builds.using_files(&source, settings, &self.builder).await;
                Ok(Runnable { source: Some(source), builds, using_files })
            }
        }
    }

    async fn test(
        &self,
        runnable: Runnable,
        variant: Variant,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Result<Tested, JudgeError> {
        let Runnable { source, builds, using_files } = runnable;
        let openings = source.as_ref().map(Source::openings).unwrap_or_default();
        let plan = Plan {
            seed: settings.seed,
            generated: settings.generated,
            own: settings
                .own
                .iter()
                .filter(|case| case.input.variant() == variant)
                .cloned()
                .collect(),
            scores_own: settings.scores_own,
            parallel: settings.parallel.unwrap_or(self.builder.pool.size() as usize),
            time_limit: Some(builds.plain.limits().time.as_secs_f64()),
            shrink_seconds: settings.shrink_seconds,
            shared_folder: source.is_none(),
            opens_file: !openings.is_empty(),
            mends_input: true,
            ..Plan::new(variant)
        };
        let runs = Runs::new(&self.builder.pool, &builds, using_files.as_ref(), &plan, watcher);
        let findings = runs.investigate(plan.clone()).await?;
        if let Some(source) = &source {
            self.check_own_part(source, &findings).await?;
        }
        let mut sanitized = None;
        if builds.sanitized.is_some() {
            watcher(Progress {
                activity: Activity::Sanitizing,
                has_failed: findings.failure.is_some(),
                ..Progress::START
            });
            sanitized = match sanitize(&runs, &findings, plan).await {
                // For a program that has passed, the sanitizers are part of the verdict.
                Err(JudgeError::OutOfTime) if findings.failure.is_none() => {
                    return Err(JudgeError::OutOfTime);
                }
                checked => Some(checked),
            };
        }
        let (peaks, stops) = runs.into_tally(&findings);
        Ok(Tested { findings, peaks, stops, sanitized, warnings: builds.plain.warnings, openings })
    }

    /// Makes sure that a failure is not this machine's. A program that has passed a test has shown
    /// that its toolchain works. For any other, a trivial program must show it.
    async fn check_own_part(&self, source: &Source, findings: &Findings) -> Result<(), JudgeError> {
        if findings.failure.is_some() {
            runner::check_room()?;
            if findings.last_layer().score.tests_passed == 0 {
                self.builder.check_toolchain(source.language).await?;
            }
        }
        Ok(())
    }
}
