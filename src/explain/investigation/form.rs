//! Finds mistakes of form, and the mends that make up for them.
//!
//! A program with such a mistake may well work out the right answers. It takes its input from the
//! wrong place, or delivers its answers in the wrong way.

use std::sync::Arc;

use itertools::Itertools;

use super::session::Session;
use crate::api::Ending;
use crate::curves::{Hint, Input, Rng, Stream};
use crate::explain::hints::{find_picker, loosely_right};
use crate::explain::picker::answer_words;
use crate::explain::run::{Mends, Run};
use crate::text::{decode, tokens};

/// How many small inputs, each with an answer of its own, a mend is tried on.
const SAMPLES: usize = 6;
/// This many different answers, printed rightly or at least in answer to different inputs, are no chance.
const TELLING: usize = 3;
/// How the usual languages say that a file is not there, or that the sandbox keeps it closed.
const MISSING_FILE: [&str; 6] =
    ["No such file", "no such file", "Permission denied", "FileNotFound", "NoSuchFile", "ENOENT"];

#[derive(Default)]
pub struct Form {
    pub hints: Vec<Hint>,
    pub mends: Mends,
}

/// Looks for one mistake of form after another, each in runs that make up for those before it.
pub async fn examine(session: &Session<'_>) -> Form {
    let (mut form, mut runs) = (Form::default(), session.evidence().to_vec());
    let with_files = Mends { uses_files: true, ..form.mends };
    let may_use_files = session.plan.mends_input && session.plan.opens_file && is_unmoved(&runs);
    if may_use_files && behaves_otherwise(session, with_files).await {
        form.hints.push(match has_read_input(&runs) {
            Some(true) => Hint::PrintsNothing { writes_file: true },
            _ => Hint::InputNotRead { opens_file: true },
        });
        (form.mends, runs) = (with_files, run_samples(session, with_files).await);
    } else if let Some(hint) = unread_input(&runs, session.plan.opens_file) {
        form.hints.push(hint);
        return form;
    }
    if session.plan.mends_input
        && right_answers(&runs) < TELLING
        && let Some(counted) = runs_with_test_count(session, form.mends).await
    {
        form.hints.push(Hint::ReadsATestCount);
        (form.mends.test_count, runs) = (1, counted);
    }
    form.mends.ignores_exit_code = exits_after_answering(&runs);
    let output = |run: &Arc<Run>| match run.message.exit_code {
        Some(_) if form.mends.ignores_exit_code => Arc::new(run.output.as_if(run.output.printed())),
        _ => Arc::clone(&run.output),
    };
    let picker = find_picker(&runs.iter().map(output).collect_vec(), session.plan.variant);
    let is_meant = !runs.iter().any(|run| has_stray_bytes(run.output.printed()));
    form.mends.picker =
        picker.and_then(|(picker, is_certain)| (is_certain && is_meant).then_some(picker));
    form.hints.extend(form.mends.picker.map(|_| Hint::ExtraOutput));
    form.hints.extend(form.mends.ignores_exit_code.then_some(Hint::ExitCodeNotZero));
    form
}

/// Whether an output has bytes that no prompt or debug print would, as a string with no end gives.
/// The escape character starts a colour.
fn has_stray_bytes(printed: &str) -> bool {
    printed.contains(|c: char| c.is_control() && !c.is_whitespace() && !matches!(c, '\0' | '\x1b'))
}

fn misses_file(run: &Run) -> bool {
    let errors = decode(&run.message.error_output);
    MISSING_FILE.iter().any(|words| errors.contains(words))
}

/// Whether any run read its stdin, or `None` if the caller does not say.
fn has_read_input(runs: &[Arc<Run>]) -> Option<bool> {
    runs.iter().map(|run| run.message.read_input).max().flatten()
}

/// Whether the input seems to make no difference to the program.
fn is_unmoved(runs: &[Arc<Run>]) -> bool {
    has_read_input(runs) == Some(false)
        || runs.iter().map(|run| (run.output.ending, run.output.printed().trim())).all_equal()
}

/// The hint for a program that never reads stdin, where no mend can show what it does instead. One
/// that crashes, or prints nothing, may just not get that far, so it takes a sign that a file is to blame.
fn unread_input(runs: &[Arc<Run>], opens_file: bool) -> Option<Hint> {
    let first = runs.first().filter(|_| is_unmoved(runs))?;
    let misses_file = misses_file(first);
    let has_answered =
        first.output.ending == Ending::Finished && !first.output.printed().trim().is_empty();
    let is_unread = match has_read_input(runs) {
        Some(has_read) => !has_read && (misses_file || has_answered),
        None => misses_file || opens_file && !has_answered && first.message.error_output.is_empty(),
    };
    is_unread.then_some(Hint::InputNotRead { opens_file: opens_file || misses_file })
}

/// Whether `mends` change what the program does with the first inputs that it failed on.
async fn behaves_otherwise(session: &Session<'_>, mends: Mends) -> bool {
    let failures = session.evidence().iter().filter(|run| !run.passed()).take(2).collect_vec();
    let inputs = failures.iter().map(|run| run.input().clone()).collect_vec();
    let mended = session.mended(mends).run_new(&inputs).await;
    failures.iter().zip(mended).any(|(old, new)| {
        // One that exits with a code of its own may well have printed its answers first.
        let prints_otherwise =
            old.message.exit_code.is_some() && old.output.printed() != new.output.printed();
        !old.agrees_with(&new) || prints_otherwise || misses_file(old) && !misses_file(&new)
    })
}

/// How many different answers the runs have printed rightly, if perhaps among other text.
fn right_answers(runs: &[Arc<Run>]) -> usize {
    runs.iter()
        .filter(|run| loosely_right(&run.output))
        .unique_by(|run| &run.output.expected)
        .count()
}

/// Runs on a few small inputs. A program that cannot make sense of them may hang, so one that is
/// stopped ends the attempt.
async fn run_samples(session: &Session<'_>, mends: Mends) -> Vec<Arc<Run>> {
    let variant = session.plan.variant;
    let solution = variant.problem.diagnosis().solution(variant.rule);
    let mut rng = Rng::new(session.plan.seed, Stream::Samples);
    let small = std::iter::repeat_with(|| Input::new(variant, solution.probe(&mut rng))).flatten();
    let samples =
        [variant.sample()].into_iter().chain(small).unique_by(Input::answers).take(SAMPLES);
    let (mut mended, samples) = (session.mended(mends), samples.collect_vec());
    let has_printed =
        |run: &Arc<Run>| !run.output.hit_a_limit() && !run.output.printed().is_empty();
    if mended.run_new(&samples[..1]).await.iter().all(has_printed) {
        mended.run_new_while(samples, |run| !run.output.hit_a_limit()).await;
    }
    mended.evidence().to_vec()
}

/// Runs with a count of 1 before the input, if they show that the program expects such a count. Either
/// it then prints right answers, or it prints its own answers twice when it is given the input twice.
async fn runs_with_test_count(session: &Session<'_>, mends: Mends) -> Option<Vec<Arc<Run>>> {
    let once = run_samples(session, Mends { test_count: 1, ..mends }).await;
    // A program that skips whatever is not a record does the same without the count.
    let first = once.first()?;
    let without = session.mended(mends).run_new(&[first.input().clone()]).await;
    let is_same = |run: &Arc<Run>| run.output.printed() == first.output.printed();
    if without.iter().all(is_same) {
        return None;
    }
    if right_answers(&once) >= TELLING {
        return Some(once);
    }
    let last_token = |run: &Run| tokens(run.output.printed()).last().map(str::to_owned);
    if once.iter().map(|run| last_token(run)).unique().count() < TELLING {
        return None;
    }
    let twice = run_samples(session, Mends { test_count: 2, ..mends }).await;
    let length = |run: &Run| tokens(run.output.printed()).count();
    let doubles = |(once, twice): (&Arc<Run>, &Arc<Run>)| {
        length(once) >= once.output.items.len()
            && length(twice) == 2 * length(once)
            && last_token(once) == last_token(twice)
    };
    (twice.len() == once.len() && once.iter().zip(&twice).all(doubles)).then_some(once)
}

/// Whether the program ends with a code of its own after it has printed its answers: right ones, or
/// on every input something that could be.
fn exits_after_answering(runs: &[Arc<Run>]) -> bool {
    let exited = runs.iter().filter(|run| run.message.exit_code.is_some()).cloned().collect_vec();
    let has_answered = |run: &Arc<Run>| {
        let letters = run.input().variant().problem.facts().answer_letters;
        answer_words(run.output.printed(), letters).count() >= run.output.items.len()
    };
    let different = exited.iter().map(|run| run.output.printed()).unique().count();
    // A program that ends in `return count` exits with 0 when that is its answer.
    let always_exits = runs
        .iter()
        .all(|run| run.output.ending != Ending::Finished || run.output.printed().trim() == "0");
    exited.iter().all(has_answered)
        && (right_answers(&exited) > 0 || always_exits && different >= TELLING)
}
