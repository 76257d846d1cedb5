//! Judges several programs that are not a class's, such as those of a folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use futures_util::{StreamExt, stream};

use super::judge::{Judge, Judged};
use crate::assess::{Submission, Watcher, commonest};
use crate::curves::BuiltIn;
use crate::report::{Report, Words};
use crate::settings::Settings;

/// What is learnt of a program. Each has both, and the programs come in order for each.
pub enum News {
    Verdict(Report),
    /// The search is over. If it has found a fix, this is the report that has it.
    End(Option<Report>),
}

/// Judges programs side by side, and only then searches for their fixes, so that no verdict waits for a search.
pub async fn judge_all<E>(
    judge: &dyn Judge,
    submissions: &[Submission],
    named: &[PathBuf],
    settings: &Settings,
    watcher: Watcher<'_>,
    mut tell: impl FnMut(News) -> Result<(), E>,
) -> Result<(), E> {
    let mut searches = Vec::new();
    let take = |Judged { report, search, .. }| {
        tell(News::Verdict(report))?;
        if search.is_none() && searches.is_empty() {
            return tell(News::End(None));
        }
        searches.push(async { search?.await.filter(|report| report.fix().is_some()) });
        Ok(())
    };
    give_verdicts(judge, submissions, named, settings, watcher, take).await?;
    let mut fixed = stream::iter(searches).buffered(judge.capacity());
    while let Some(report) = fixed.next().await {
        tell(News::End(report))?;
    }
    Ok(())
}

/// A program that shows no problem of its own waits for the rest, and is then judged again as most of them
/// were. One that seems to be for another problem is set apart, unless the user has `named` its file.
async fn give_verdicts<'a, E>(
    judge: &'a dyn Judge,
    submissions: &'a [Submission],
    named: &[PathBuf],
    settings: &Settings,
    watcher: Watcher<'a>,
    mut take: impl FnMut(Judged<'a>) -> Result<(), E>,
) -> Result<(), E> {
    let judge_one = async |number: usize, usual: Option<&'static dyn BuiltIn>| {
        let likely_problem = submissions[number].likely_problem().or(usual);
        let settings = Settings { likely_problem, ..settings.clone() };
        let mut judged = judge.judge(&submissions[number], settings, watcher).await;
        let is_named = || named.iter().any(|path| *path == submissions[number].name());
        if judged.report.seems_for_another_problem && !is_named() {
            judged.report = judged.report.set_apart(Words::english());
        }
        (number, judged)
    };
    let is_unsure =
        |Judged { report, .. }: &Judged| report.problem_assumed && report.verdict.is_some();
    let mut waiting = BTreeMap::new();
    let mut problems = Vec::new();
    let mut taken = 0;
    let reports = stream::iter(0..submissions.len()).map(|number| judge_one(number, None));
    let mut reports = reports.buffer_unordered(judge.capacity());
    while let Some((number, judged)) = reports.next().await {
        let report = &judged.report;
        if !report.problem_assumed && !report.seems_for_another_problem {
            problems.extend(report.problem);
        }
        waiting.insert(number, judged);
        while let Some(next) =
            waiting.first_entry().filter(|it| *it.key() == taken && !is_unsure(it.get()))
        {
            take(next.remove())?;
            taken += 1;
        }
    }
    if let usual @ Some(_) = commonest(problems.into_iter()) {
        let unsure = waiting.iter().filter(|(_, judged)| is_unsure(judged));
        let again = stream::iter(unsure).map(|(&number, _)| judge_one(number, usual));
        let again: Vec<_> = again.buffer_unordered(judge.capacity()).collect().await;
        waiting.extend(again);
    }
    waiting.into_values().try_for_each(take)
}
