//! Judges several programs that are not a class's, such as those of a folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use futures_util::{StreamExt, stream};

use super::judge::Judge;
use crate::assess::{Submission, Watcher, commonest};
use crate::curves::BuiltIn;
use crate::report::{Report, Words};
use crate::settings::Settings;

/// Judges programs side by side, and gives their reports to `take` in order. One that shows no problem of
/// its own waits for the rest, and is then judged again as most of them were. One that seems to be for
/// another problem is set apart, unless the user has `named` its file.
pub async fn judge_all<E>(
    judge: &dyn Judge,
    submissions: &[Submission],
    named: &[PathBuf],
    settings: &Settings,
    watcher: Watcher<'_>,
    mut take: impl FnMut(Report) -> Result<(), E>,
) -> Result<(), E> {
    let judge_one = async |number: usize, usual: Option<&'static dyn BuiltIn>| {
        let likely_problem = submissions[number].likely_problem().or(usual);
        let settings = Settings { likely_problem, ..settings.clone() };
        let report = judge.judge(&submissions[number], &settings, watcher).await;
        let is_named = || named.iter().any(|path| *path == submissions[number].name());
        let is_set_apart = report.seems_for_another_problem && !is_named();
        (number, if is_set_apart { report.set_apart(Words::english()) } else { report })
    };
    let is_unsure = |report: &Report| report.problem_assumed && report.verdict.is_some();
    let mut waiting = BTreeMap::new();
    let mut problems = Vec::new();
    let mut taken = 0;
    let reports = stream::iter(0..submissions.len()).map(|number| judge_one(number, None));
    let mut reports = reports.buffer_unordered(judge.capacity());
    while let Some((number, report)) = reports.next().await {
        if !report.problem_assumed && !report.seems_for_another_problem {
            problems.extend(report.problem);
        }
        waiting.insert(number, report);
        while let Some(next) =
            waiting.first_entry().filter(|it| *it.key() == taken && !is_unsure(it.get()))
        {
            take(next.remove())?;
            taken += 1;
        }
    }
    if let usual @ Some(_) = commonest(problems.into_iter()) {
        let unsure = waiting.iter().filter(|(_, report)| is_unsure(report));
        let again = stream::iter(unsure).map(|(&number, _)| judge_one(number, usual));
        let again: Vec<_> = again.buffer_unordered(judge.capacity()).collect().await;
        waiting.extend(again);
    }
    waiting.into_values().try_for_each(take)
}
