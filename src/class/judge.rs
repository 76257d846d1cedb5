//! Whatever judges programs and reports on them: this machine, or a server.

use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, TryFutureExt};

use crate::assess::{Assessor, Outcome, Submission, Watcher};
use crate::curves::BuiltIn;
use crate::error::JudgeError;
use crate::locale::Locale;
use crate::problem::{Caveat, Folder};
use crate::report::Report;
use crate::settings::Settings;

/// A verdict, which does not wait for the search for a fix. Reports are in English, with their translations.
pub struct Judged<'a> {
    pub report: Report,
    /// A fault of the problem's that has left it without a verdict. A report that hides secrets does not name it.
    pub problem_fault: Option<JudgeError>,
    /// If there is to be a search, this makes it. It gives the report as it then is, unless a server fails to.
    pub search: Option<LocalBoxFuture<'a, Option<Report>>>,
}

/// What a class needs to know of a folder's problem.
pub struct Described {
    pub title: String,
    /// It changes whenever a verdict might.
    pub digest: String,
    /// A server tells none.
    pub caveats: Vec<Caveat>,
}

pub trait Judge {
    /// How many programs to give it at once.
    fn capacity(&self) -> usize;

    fn judge<'a>(
        &'a self,
        submission: &'a Submission,
        settings: Settings,
        watcher: Watcher<'a>,
    ) -> LocalBoxFuture<'a, Judged<'a>>;

    /// Finds a folder's fault before any program is judged, so that it is said only once.
    fn prepare<'a>(
        &'a self,
        folder: &'a Folder,
        settings: &'a Settings,
    ) -> LocalBoxFuture<'a, Result<(), JudgeError>>;

    /// It prepares the folder too.
    fn describe<'a>(
        &'a self,
        folder: &'a Folder,
        settings: &'a Settings,
        locale: Locale,
    ) -> LocalBoxFuture<'a, Result<Described, JudgeError>>;

    /// The problem that a program's runs show it to be for, if they show one.
    fn recognise<'a>(
        &'a self,
        submission: &'a Submission,
        settings: &'a Settings,
    ) -> LocalBoxFuture<'a, Option<&'static dyn BuiltIn>> {
        let shown = |Judged { report, .. }| {
            if report.was_tested() && !report.problem_assumed { report.problem } else { None }
        };
        let settings = Settings { fixes: false, ..settings.clone() };
        self.judge(submission, settings, &|_| {}).map(shown).boxed_local()
    }
}

impl Judge for Assessor {
    /// A program that is being shrunk may keep only one core busy.
    fn capacity(&self) -> usize {
        2 * self.builder.pool.size() as usize
    }

    fn judge<'a>(
        &'a self,
        submission: &'a Submission,
        settings: Settings,
        watcher: Watcher<'a>,
    ) -> LocalBoxFuture<'a, Judged<'a>> {
        Box::pin(async move {
            let mut assessment = self.assess(submission, &settings, watcher).await;
            let report = Report::in_every_language(&assessment);
            let problem_fault = match &assessment.outcome {
                Outcome::NotJudged(error @ JudgeError::BadProblem { .. }) => Some(error.clone()),
                _ => None,
            };
            let wants_fix = assessment.wants_fix();
            let search = async move {
                self.add_fix(&mut assessment, watcher).await;
                Some(Report::in_every_language(&assessment))
            };
            Judged { report, problem_fault, search: wants_fix.then(|| search.boxed_local()) }
        })
    }

    fn prepare<'a>(
        &'a self,
        folder: &'a Folder,
        settings: &'a Settings,
    ) -> LocalBoxFuture<'a, Result<(), JudgeError>> {
        folder.prepare(settings.seed, settings.generated, &self.builder).map_ok(drop).boxed_local()
    }

    fn describe<'a>(
        &'a self,
        folder: &'a Folder,
        settings: &'a Settings,
        locale: Locale,
    ) -> LocalBoxFuture<'a, Result<Described, JudgeError>> {
        Box::pin(async move {
            let prepared = folder.prepare(settings.seed, settings.generated, &self.builder).await?;
            Ok(Described {
                title: folder.title(locale.code()).to_owned(),
                digest: folder.digest()?,
                caveats: folder.caveats(&prepared.problem, &self.builder).await?,
            })
        })
    }

    /// Here that takes only one run for each problem.
    fn recognise<'a>(
        &'a self,
        submission: &'a Submission,
        settings: &'a Settings,
    ) -> LocalBoxFuture<'a, Option<&'static dyn BuiltIn>> {
        Assessor::recognise(self, submission, settings).boxed_local()
    }
}
