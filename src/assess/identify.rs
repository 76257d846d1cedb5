//! Tells which problem a program is for.

use futures_util::stream::{FuturesUnordered, TryStreamExt};
use itertools::Itertools;

use super::clues;
use crate::curves::{ALL, BuiltIn, Input, Options, Variant};
use crate::error::JudgeError;
use crate::explain::answer_words;
use crate::runner::{Ending, Pool, Program};
use crate::settings::Settings;
use crate::source::Source;
use crate::text::{decode, tokens};

/// A word with this many different letters of an answer is no part of a prompt, such as `X-Y`.
const TELLING_LETTERS: usize = 3;

/// What a program did with the sample of one problem.
struct Attempt {
    problem: &'static dyn BuiltIn,
    expected: String,
    printed: String,
    has_finished: bool,
}

/// The only place where a program's problem is chosen: it is the one that the user has named, or else the
/// one that its runs show, or else the one that its surroundings or its text point to.
pub fn choose_problem(
    settings: &Settings,
    by_runs: Option<&'static dyn BuiltIn>,
    source: Option<&Source>,
) -> Option<&'static dyn BuiltIn> {
    let by_text = || clues::problem(source?, source?.name_of(source?.entry()).as_ref());
    settings.options.problem.or(by_runs).or(settings.likely_problem).or_else(by_text)
}

/// Runs a program on one small input of each problem. `None` if the runs fit no problem better than another.
pub async fn problem_by_runs(
    program: &Program,
    options: Options,
    pool: &Pool,
) -> Result<Option<&'static dyn BuiltIn>, JudgeError> {
    let samples = options.candidates().map(Variant::sample).collect_vec();
    let mut running: FuturesUnordered<_> =
        samples.iter().map(|it| attempt(program, it, pool)).collect();
    let mut attempts = Vec::new();
    while let Some(attempt) = running.try_next().await? {
        // There is no need to wait for a run on another problem's input, which may well hang.
        if let Some(problem) = attempt.plain_problem() {
            return Ok(Some(problem));
        }
        attempts.push(attempt);
    }
    Ok(loose_fit(&attempts))
}

async fn attempt(program: &Program, sample: &Input, pool: &Pool) -> Result<Attempt, JudgeError> {
    let run = program.run(pool, &sample.to_string().into(), false).await?;
    Ok(Attempt {
        problem: sample.variant().problem,
        expected: sample.answers(),
        printed: decode(&run.stdout).into_owned(),
        has_finished: run.ending == Ending::Finished,
    })
}

/// Whether a word that is made of an answer's letters could only be an answer.
pub fn is_telling(word: &str) -> bool {
    word.chars().filter(char::is_ascii_alphabetic).unique().count() >= TELLING_LETTERS
}

impl Attempt {
    fn words_of(&self, problem: &dyn BuiltIn) -> Vec<&str> {
        answer_words(&self.printed, problem.facts().answer_letters).collect()
    }

    /// The problem that the output leaves no doubt about. It has the right answers, or a word that only
    /// an answer would be. A number is never such a word, since any debug print has numbers.
    fn plain_problem(&self) -> Option<&'static dyn BuiltIn> {
        let is_right = tokens(&self.printed).eq(tokens(&self.expected));
        let by_word =
            || ALL.into_iter().find(|&problem| self.words_of(problem).into_iter().any(is_telling));
        is_right.then_some(self.problem).or_else(by_word)
    }

    /// Whether the output has only words that could be answers of `problem`.
    fn is_shaped_for(&self, problem: &dyn BuiltIn) -> bool {
        let words = self.words_of(problem);
        !words.is_empty() && tokens(&self.printed).eq(words)
    }
}

/// The problem whose sample alone got right answers among other text; or else answers of the right
/// shape that depend on the input; or else a run that finished.
fn loose_fit(attempts: &[Attempt]) -> Option<&'static dyn BuiltIn> {
    let only = |fits: &dyn Fn(&Attempt) -> bool| {
        attempts.iter().filter(|it| fits(it)).exactly_one().ok().map(|it| it.problem)
    };
    let is_constant = attempts.iter().map(|attempt| &attempt.printed).all_equal();
    let has_answers =
        |it: &Attempt| it.expected.lines().all(|answer| it.words_of(it.problem).contains(&answer));
    let has_shape = |it: &Attempt| {
        it.is_shaped_for(it.problem) && tokens(&it.printed).count() == it.expected.lines().count()
    };
    // A program may crash on its own problem's input, and yet get through another's.
    let answers_another = |it: &Attempt| {
        ALL.into_iter().any(|other| other != it.problem && !it.words_of(other).is_empty())
    };
    only(&|it| !is_constant && has_answers(it))
        .or_else(|| only(&|it| !is_constant && has_shape(it)))
        .or_else(|| only(&|it| it.has_finished).filter(|_| !attempts.iter().any(answers_another)))
}

#[test]
fn runs_point_to_a_problem_only_where_they_fit_it() {
    // What was printed for substrings and for squares, with `!` for a crash.
    for (printed, fitted) in [
        (["FX+Y F-", "!"], Some(0)),
        (["!", " 17"], Some(1)),
        (["3 1 4", "count: 17"], Some(1)),
        (["0", "12"], Some(1)),
        (["length 17: X+YF", "length 17"], Some(0)),
        (["!", "hello"], Some(1)),
        (["", "!"], Some(0)),
        (["0", "!"], None),
        (["Answer: 0", "!"], None),
        (["Enter X-Y: 0", "Enter X-Y: 17"], Some(1)),
        (["0", "0"], None),
        (["17 !", "17 !"], None),
        (["!", "!"], None),
        (["", ""], None),
    ] {
        let attempts = [0, 1].map(|index| Attempt {
            problem: ALL[index],
            expected: ["FX+Y\nF-\n", "17\n"][index].to_owned(),
            printed: printed[index].replace('!', if printed[index] == "!" { "" } else { "?" }),
            has_finished: !printed[index].contains('!'),
        });
        let found =
            attempts.iter().find_map(Attempt::plain_problem).or_else(|| loose_fit(&attempts));
        assert_eq!(found, fitted.map(|index| ALL[index]), "{printed:?}");
    }
}
