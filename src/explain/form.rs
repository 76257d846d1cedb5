//! Finds mistakes of form, and the mends that make up for them.
//!
//! A program with such a mistake may well work out the right answers. It takes its input from the
//! wrong place, or delivers its answers in the wrong way.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::compute::compute;
use super::experiments::{Experiments, Step};
use super::hints::{HINT_STEPS, Output, extra_output, has_other_text};
use super::mends::{Mended, Mends, has_chosen_exit_code};
use super::picker::{Picker, answer_words, words};
use super::subject::Subject;
use crate::curves::{Budget, Case, Hint, Input, Rng, Stream, Variant};
use crate::grade::{JudgedRun, Stage, Verdict};
use crate::problem::Test;
use crate::text::tokens;

/// How many small inputs, each with an answer of its own, a mend is tried on.
const SAMPLES: usize = 6;

/// This many different answers, printed rightly or at least in answer to different inputs, are no chance.
const ENOUGH_ANSWERS: usize = 3;

/// How the usual languages say that a file is not there, or that the sandbox keeps it closed.
const MISSING_FILE: [&str; 6] =
    ["No such file", "no such file", "Permission denied", "FileNotFound", "NoSuchFile", "ENOENT"];

#[derive(Default)]
pub struct Form {
    pub hints: Vec<Hint>,
    pub mends: Mends,
}

type Runs = Vec<Arc<JudgedRun>>;

/// Looks for one mistake of form after another, each in runs that make up for those before it.
pub async fn examine(experiments: &Experiments<'_>) -> Form {
    let subject = experiments.subject;
    let mut form = Form::default();
    let mut runs: Runs = experiments.evidence().cloned().collect();

    let has_input = runs.iter().any(|run| !run.test().input.trim().is_empty());
    if has_input && ignores_stdin(&runs) {
        let with_files = Mends { uses_files: true, ..form.mends };
        if subject.with_files.is_some() && behaves_otherwise(experiments, with_files).await {
            form.hints.push(match has_read_stdin(&runs) {
                Some(true) => Hint::PrintsNothing { writes_file: true },
                _ => Hint::InputNotRead { opens_file: true },
            });
            form.mends = with_files;
            runs = run_samples(experiments, with_files).await;
        } else if let Some(hint) = unread_input(&runs, subject.opens_file) {
            form.hints.push(hint);
            return form;
        }
    }

    if subject.takes_any_input
        && has_input
        && right_answers(&runs) < enough_answers(subject)
        && let Some(counted) = runs_with_test_count(experiments, form.mends).await
    {
        form.hints.push(Hint::ReadsATestCount);
        form.mends.test_count = 1;
        runs = counted;
    }

    let ignores_exit_code = exits_after_answering(&runs, subject);
    form.mends.ignores_exit_code = ignores_exit_code;
    form.mends.picker = match subject.variant {
        Some(variant) => picker_by_models(experiments, variant, form.mends, &runs).await,
        None => picker_by_checker(subject, form.mends, &runs).await,
    };
    form.hints.extend(form.mends.picker.map(|_| Hint::ExtraOutput));
    if ignores_exit_code {
        form.hints.push(Hint::ExitCodeNotZero);
    }
    form
}

/// The way to pick the answers out of other text, if `runs` have other text, and answers are found in it.
async fn picker_by_models(
    experiments: &Experiments<'_>,
    variant: Variant,
    mends: Mends,
    runs: &[Arc<JudgedRun>],
) -> Option<Picker> {
    let output = |run: &Arc<JudgedRun>| {
        let output = Output::of(run, Some(variant));
        let is_forgiven = mends.ignores_exit_code && has_chosen_exit_code(&run.run);
        if is_forgiven { output.with_printed(&output.printed) } else { output }
    };
    let mut outputs = runs.iter().map(output).collect_vec();
    if !outputs.iter().any(has_other_text) || outputs.iter().any(|it| has_stray_bytes(&it.printed))
    {
        return None;
    }
    // A program with a further fault may be right only on inputs that are smaller than the tests.
    outputs.extend(run_samples(experiments, mends).await.iter().map(output));
    let search =
        move || extra_output(&outputs, variant, &mut Budget::UNLIMITED.at_most(HINT_STEPS));
    compute(search).await.ok()?
}

/// The same for a problem that has no models of mistakes. The checker must take what is picked out of the
/// smallest wrong outputs: out of enough of them, or out of all that there are.
async fn picker_by_checker(
    subject: Subject<'_>,
    mends: Mends,
    runs: &[Arc<JudgedRun>],
) -> Option<Picker> {
    let problem = subject.problem;
    let mut wrong = runs.to_vec();
    wrong.retain(|run| {
        let is_forgiven = mends.ignores_exit_code && has_chosen_exit_code(&run.run);
        (is_forgiven || run.verdict == Verdict::WrongAnswer)
            && !run.is_abridged
            && run.test().answer.is_held()
    });
    wrong.sort_by_key(|run| run.test().complexity);
    let wrong =
        wrong.into_iter().unique_by(|run| run.test().answer.clone()).take(SAMPLES).collect_vec();
    // A picker takes as many words as the answer has, so it would do the work of a program that always prints all.
    let counts = |text: fn(&JudgedRun) -> Cow<str>| {
        wrong.iter().map(|run| tokens(&text(run)).count()).unique().count()
    };
    if counts(JudgedRun::printed) == 1 && counts(|run| Cow::from(&*run.test().answer)) > 1 {
        return None;
    }
    let mut most_right = ENOUGH_ANSWERS.min(wrong.len()).saturating_sub(1);
    let mut best = None;
    let mut checked = HashMap::new();
    for picker in Picker::all(&problem.answer_letters).filter(|it| !it.goes_by_length()) {
        let mut right = 0;
        for (index, run) in wrong.iter().enumerate() {
            let printed = run.printed();
            let picked = picker.pick(&printed, &run.test().answer, &problem.answer_letters) + "\n";
            if tokens(&picked).ne(tokens(&printed)) && !has_stray_bytes(&printed) {
                let key = (index, picked);
                if !checked.contains_key(&key) {
                    let objection = problem.checker.check(run.test(), &key.1).await;
                    checked.insert(key.clone(), objection == Ok(None));
                }
                right += usize::from(checked[&key]);
            }
        }
        if right > most_right {
            most_right = right;
            best = Some(picker);
        }
    }
    best
}

/// Whether an output has bytes that no prompt or debug print would, as a string with no end gives.
/// The escape character starts a colour.
fn has_stray_bytes(printed: &str) -> bool {
    printed.contains(|c: char| c.is_control() && !c.is_whitespace() && !matches!(c, '\0' | '\x1b'))
}

fn misses_file(judged: &JudgedRun) -> bool {
    MISSING_FILE.iter().any(|phrase| judged.run.stderr.contains(phrase))
}

/// Whether any run read its stdin, or `None` if that is not known.
fn has_read_stdin(runs: &[Arc<JudgedRun>]) -> Option<bool> {
    runs.iter().map(|judged| judged.run.has_read_stdin).max().flatten()
}

/// Whether stdin was never read, or made no difference to any run.
fn ignores_stdin(runs: &[Arc<JudgedRun>]) -> bool {
    has_read_stdin(runs) == Some(false)
        || runs.iter().map(|run| (run.has_finished(), run.printed().trim().to_owned())).all_equal()
}

/// The hint for a program that ignores stdin, where no mend can show what it reads instead. One that
/// crashes, or prints nothing, may just not get as far as reading, so it takes a sign that a file is to blame.
fn unread_input(runs: &[Arc<JudgedRun>], opens_file: bool) -> Option<Hint> {
    let first = runs.first()?;
    let misses_file = misses_file(first);
    let has_answered = first.has_finished() && !first.printed().trim().is_empty();
    let is_unread = match has_read_stdin(runs) {
        Some(has_read) => !has_read && (misses_file || has_answered),
        None => misses_file || opens_file && !has_answered && first.run.stderr.is_empty(),
    };
    is_unread.then_some(Hint::InputNotRead { opens_file: opens_file || misses_file })
}

/// Runs the program under `mends`, on `tests` up to one on which it runs out of time or memory.
async fn run_mended(experiments: &Experiments<'_>, mends: Mends, tests: &[Test]) -> Runs {
    let mended = Mended::new(experiments.subject, mends);
    let mut experiments = experiments.with_subject(mended.subject());
    let step = &mut Step::new(Stage::Explaining, f64::INFINITY);
    experiments
        .run_tests_until(tests.iter().cloned(), step, |run| run.verdict.hits_a_limit())
        .await;
    experiments.evidence().cloned().collect()
}

/// Whether `mends` change what the program does with the first two inputs that it failed on.
async fn behaves_otherwise(experiments: &Experiments<'_>, mends: Mends) -> bool {
    let failures = experiments.evidence().filter(|run| !run.passed());
    let failures = failures.unique_by(|run| &run.test().input).take(2).collect_vec();
    let tests = failures.iter().map(|run| run.test().clone()).collect_vec();
    let mended = run_mended(experiments, mends, &tests).await;
    failures.iter().zip(mended).any(|(old, new)| {
        // One that exits with a code of its own may well have printed its answers first.
        let prints_otherwise = has_chosen_exit_code(&old.run) && old.printed() != new.printed();
        !old.agrees_with(&new) || prints_otherwise || misses_file(old) && !misses_file(&new)
    })
}

/// How many different answers the runs have printed rightly, if perhaps among other text. A lone 0 is
/// too easily printed to count.
fn right_answers(runs: &[Arc<JudgedRun>]) -> usize {
    let has_answers = |run: &&Arc<JudgedRun>| {
        let printed = run.printed();
        let mut printed = words(&printed);
        let mut right = words(&run.test().answer).peekable();
        run.passed()
            || right.peek().is_some() && right.all(|right| printed.any(|word| word == right))
    };
    telling_answers(runs.iter().filter(has_answers).map(|run| run.test()))
}

fn telling_answers<'a>(tests: impl Iterator<Item = &'a Test>) -> usize {
    tests.map(|test| &*test.answer).filter(|&answer| answer != "0\n").unique().count()
}

/// A problem may not have [`ENOUGH_ANSWERS`], and then all that it has must do.
fn enough_answers(subject: Subject) -> usize {
    telling_answers(subject.problem.scored_tests()).clamp(1, ENOUGH_ANSWERS)
}

/// A few small tests, each with an answer of its own.
fn samples(subject: Subject) -> Vec<Test> {
    let Some(variant) = subject.variant else {
        let smallest = subject.problem.scored_tests().sorted_by_key(|test| test.complexity);
        let different = smallest.unique_by(|test| &test.answer).enumerate();
        let small = different
            .filter(|(index, test)| *index == 0 || test.input.is_held() && test.answer.is_held());
        return small.take(SAMPLES).map(|(_, test)| test.clone()).collect();
    };
    let solution = variant.problem.diagnosis().solution(variant.rule);
    let mut rng = Rng::new(subject.settings.seed, Stream::Samples);
    let small = std::iter::repeat_with(|| Input::new(variant, solution.probe(&mut rng))).flatten();
    let inputs = [variant.sample()].into_iter().chain(small).unique_by(Input::answers);
    inputs.take(SAMPLES).map(|input| Case::new("", input).into()).collect()
}

/// Runs on a few small inputs. A program that cannot make sense of them may hang, so the first is tried by itself.
async fn run_samples(experiments: &Experiments<'_>, mends: Mends) -> Runs {
    let samples = samples(experiments.subject);
    let mut runs = run_mended(experiments, mends, &samples[..1]).await;
    if runs.iter().any(|run| !run.verdict.hits_a_limit() && !run.printed().is_empty()) {
        runs.extend(run_mended(experiments, mends, &samples[1..]).await);
    }
    runs
}

/// Runs with a count of 1 before the input, if they show that the program expects such a count. Either
/// it then prints right answers, or it prints its own answers twice when it is given the input twice.
async fn runs_with_test_count(experiments: &Experiments<'_>, mends: Mends) -> Option<Runs> {
    let once = run_samples(experiments, Mends { test_count: 1, ..mends }).await;
    // A program that skips whatever is not a record does the same without the count.
    let first = once.first()?;
    let without = run_mended(experiments, mends, &[first.test().clone()]).await;
    if without.iter().all(|run| run.printed() == first.printed()) {
        return None;
    }
    if right_answers(&once) >= enough_answers(experiments.subject) {
        return Some(once);
    }
    // Where an input may begin with a count of its own, any program would print twice as much for 2 as for 1.
    experiments.subject.variant?;
    let last_token = |run: &JudgedRun| tokens(&run.printed()).last().map(str::to_owned);
    if once.iter().map(|run| last_token(run)).unique().count() < ENOUGH_ANSWERS {
        return None;
    }
    let twice = run_samples(experiments, Mends { test_count: 2, ..mends }).await;
    let length = |run: &JudgedRun| tokens(&run.printed()).count();
    let doubles = |(once, twice): (&Arc<JudgedRun>, &Arc<JudgedRun>)| {
        length(once) >= once.test().answer.lines().count()
            && length(twice) == 2 * length(once)
            && last_token(once) == last_token(twice)
    };
    (twice.len() == once.len() && once.iter().zip(&twice).all(doubles)).then_some(once)
}

/// Whether the program ends with a code of its own after it has printed its answers: right ones, or
/// on every input something that could be.
fn exits_after_answering(runs: &[Arc<JudgedRun>], subject: Subject) -> bool {
    let exited =
        runs.iter().filter(|judged| has_chosen_exit_code(&judged.run)).cloned().collect_vec();
    let letters = &subject.problem.answer_letters;
    let has_answered = |run: &Arc<JudgedRun>| {
        answer_words(&run.printed(), letters).count() >= run.test().answer.lines().count()
    };
    let different = exited.iter().map(|run| run.printed()).unique().count();
    // A program that ends in `return count` exits with 0 when that is its answer.
    let always_exits = runs.iter().all(|run| !run.has_finished() || run.printed().trim() == "0");
    exited.iter().all(has_answered)
        && (right_answers(&exited) > 0 || always_exits && different >= ENOUGH_ANSWERS)
}
