//! Whatever judges programs and reports on them: this machine, or a server.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;

use crate::assess::{Assessor, Submission, Watcher};
use crate::curves::BuiltIn;
use crate::report::Report;
use crate::settings::Settings;

pub trait Judge {
    /// How many programs to give it at once.
    fn capacity(&self) -> usize;

    /// The report on a program, in English with its translations.
    fn judge<'a>(
        &'a self,
        submission: &'a Submission,
        settings: &'a Settings,
        watcher: Watcher<'a>,
    ) -> LocalBoxFuture<'a, Report>;

    /// The problem that a program's runs show it to be for, if they show one.
    fn recognise<'a>(
        &'a self,
        submission: &'a Submission,
        settings: &'a Settings,
    ) -> LocalBoxFuture<'a, Option<&'static dyn BuiltIn>> {
        let shown =
            |it: Report| if it.was_tested() && !it.problem_assumed { it.problem } else { None };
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
        settings: &'a Settings,
        watcher: Watcher<'a>,
    ) -> LocalBoxFuture<'a, Report> {
        self.assess(submission, settings, watcher)
            .map(|it| Report::in_every_language(&it))
            .boxed_local()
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
