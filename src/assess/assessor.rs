//! Prepares programs, and assesses them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::assessment::{Assessment, Outcome, Tested};
use super::builds::Builds;
use super::runs::Runs;
use super::sanitizing::sanitize;
use super::settings::{Activity, Settings, Watcher};
use super::{clues, recognition};
use crate::judge::{Findings, Plan};
use crate::problem::{Problem, USUAL_PROBLEM, Variant};
use crate::runner::{self, Builder, Finder, Languages, Pool, Source, Trouble};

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
pub struct Assessor {
    builder: Builder,
}

/// A program, as it is handed in.
pub enum Submission {
    /// The path of a source, as the user gave it, and what was found there.
    File(PathBuf, Result<Source, Trouble>),
    /// An executable and its arguments. It runs in the current folder, and is not confined.
    Command(OsString, Vec<OsString>),
}

/// A program that is ready to be assessed.
pub struct Prepared {
    name: String,
    language: Option<&'static str>,
    /// The problem that the settings name, or else the one that the program itself points to.
    problem: Option<&'static dyn Problem>,
    /// The error is the outcome that stands because there is nothing to run.
    runnable: Result<Runnable, Outcome>,
}

struct Runnable {
    source: Option<Source>,
    builds: Builds,
    /// Set if the source opens a file.
    using_files: Option<Builds>,
}

/// The problem that more of the programs point to than any other.
pub fn commonest_problem(all: &[Prepared]) -> Option<&'static dyn Problem> {
    clues::commonest(all.iter().filter_map(|prepared| prepared.problem))
}

impl Prepared {
    /// The problem that it will be judged as, among programs of which most are for `common`.
    pub fn problem(&self, common: Option<&'static dyn Problem>) -> &'static dyn Problem {
        self.problem.or(common).unwrap_or(USUAL_PROBLEM)
    }
}

impl Assessor {
    /// An assessor that makes one run at a time on each core. A bare name is looked up on the `PATH`.
    pub fn new(dragon: impl Into<PathBuf>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        Self::with(dragon.into(), cores, Languages::built_in())
    }

    /// An assessor that makes `parallel` runs at once.
    pub(crate) fn with(dragon: PathBuf, parallel: u32, languages: Languages) -> Self {
        Self {
            builder: Builder::new(Pool::new(dragon, parallel), languages),
        }
    }

    /// Judges a source file, with the defaults of `dragon test`. Several calls may go on at once, and
    /// dropping one ends its runs.
    pub async fn assess_file(&self, path: impl AsRef<Path>) -> Assessment {
        let (path, settings) = (path.as_ref(), Settings::default());
        let source = Finder::new(self.builder.languages, None).source(path);
        let prepared = self
            .prepare(Submission::File(path.to_owned(), source), &settings)
            .await;
        self.assess(prepared, None, &settings, &|_| {}).await
    }

    /// Builds a program, and finds which problem it is for.
    pub(crate) async fn prepare(&self, submission: Submission, settings: &Settings) -> Prepared {
        match submission {
            Submission::Command(executable, arguments) => Prepared {
                name: [std::slice::from_ref(&executable), &arguments]
                    .concat()
                    .join(OsStr::new(" "))
                    .display()
                    .to_string(),
                language: None,
                problem: settings.options.problem,
                runnable: Ok(Runnable {
                    source: None,
                    builds: Builds::of_command(executable, arguments, settings),
                    using_files: None,
                }),
            },
            Submission::File(path, Ok(source)) => {
                self.prepare_source(source, &path, settings).await
            }
            Submission::File(path, Err(trouble)) => Prepared {
                name: path.display().to_string(),
                language: settings
                    .language
                    .or(self.builder.languages.of(&path).first().copied())
                    .map(|it| &*it.name),
                problem: settings.options.problem,
                runnable: Err(Outcome::NotJudged(trouble)),
            },
        }
    }

    async fn prepare_source(
        &self,
        mut source: Source,
        path: &Path,
        settings: &Settings,
    ) -> Prepared {
        let mut problem = settings.options.problem;
        let runnable = async {
            let builds = Builds::of_source(&mut source, settings, &self.builder).await?;
            let using_files = builds.using_files(&source, settings, &self.builder).await;
            if problem.is_none() {
                let program = &using_files.as_ref().unwrap_or(&builds).plain;
                let recognised =
                    recognition::by_runs(program, settings.options, &self.builder.pool).await;
                problem = recognised.map_err(Outcome::NotJudged)?;
            }
            Ok(Runnable {
                source: Some(source.clone()),
                builds,
                using_files,
            })
        };
        let runnable = runnable.await;
        Prepared {
            name: path.display().to_string(),
            language: Some(&source.language.name),
            problem: problem.or_else(|| clues::problem(&source, path)),
            runnable,
        }
    }

    /// Judges a program. `common` is the problem of most programs beside it, if there are any.
    pub(crate) async fn assess(
        &self,
        prepared: Prepared,
        common: Option<&'static dyn Problem>,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Assessment {
        let variant = settings.options.of(prepared.problem(common));
        let outcome = match prepared.runnable {
            Ok(runnable) => match self.test(runnable, variant, settings, watcher).await {
                Ok(tested) => Outcome::Tested(tested.into()),
                Err(trouble) => Outcome::NotJudged(trouble),
            },
            Err(outcome) => outcome,
        };
        Assessment {
            name: prepared.name,
            language: prepared.language,
            variant,
            is_problem_assumed: prepared.problem.or(common).is_none(),
            outcome,
        }
    }

    async fn test(
        &self,
        runnable: Runnable,
        variant: Variant,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Result<Tested, Trouble> {
        let Runnable {
            source,
            builds,
            using_files,
        } = runnable;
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
            parallel: self.builder.pool.size() as usize,
            time_limit: Some(builds.plain.limits().time.as_secs_f64()),
            shrink_seconds: settings.shrink_seconds,
            shared_folder: source.is_none(),
            opens_file: !openings.is_empty(),
            mends_input: true,
            ..Plan::new(variant)
        };
        let runs = Runs::new(
            &self.builder.pool,
            &builds,
            using_files.as_ref(),
            &plan,
            watcher,
        );
        let findings = runs.investigate(plan.clone()).await?;
        if let Some(source) = &source {
            self.check_own_part(source, &findings).await?;
        }
        let mut sanitized = None;
        if builds.sanitized.is_some() {
            watcher(Activity::Sanitizing);
            sanitized = Some(sanitize(&runs, &findings, plan).await);
        }
        let (peaks, stops) = runs.into_tally(&findings);
        Ok(Tested {
            findings,
            peaks,
            stops,
            sanitized,
            warnings: builds.plain.warnings,
            openings,
        })
    }

    /// Makes sure that a failure is not this machine's. A program that has passed a test has shown
    /// that its toolchain works. For any other, a trivial program must show it.
    async fn check_own_part(&self, source: &Source, findings: &Findings) -> Result<(), Trouble> {
        if findings.failure.is_some() {
            runner::check_room()?;
            if findings.last_layer().score.tests_passed == 0 {
                self.builder.check_toolchain(source.language).await?;
            }
        }
        Ok(())
    }
}
