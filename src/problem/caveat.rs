//! What may be a slip in a problem's folder, though programs can be judged by it. Only its author can tell.

use itertools::Itertools;
use serde::Serialize;

use super::checker::Checker;
use super::contents::Contents;
use super::making::Maker;
use super::suite::{LEAST_TESTS_FOR_A_FIX, Problem};
use crate::error::JudgeError;
use crate::text::{shorten, some_of, tokens};

/// No problem has this as a right output.
const NONSENSE: &str = "nonsense?!\n";
const NAMED_FILES: usize = 5;

#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Caveat {
    /// The first few of the files that are no part of the problem.
    Unread {
        files: String,
    },
    /// Every test is secret, so a student is never shown a failure.
    NothingToShow,
    TooFewTests {
        least: usize,
    },
    EmptyAnswer {
        test: String,
    },
    /// The reference begins each of its answers with these words, as it would with a prompt.
    CommonStart {
        words: String,
    },
    /// A generator prints something else each time that it is given the same seed.
    IgnoresSeed {
        generator: String,
    },
    TakesNonsense,
    FailsOnNonsense,
}

impl Caveat {
    pub fn may_change_verdicts(&self) -> bool {
        !matches!(self, Self::Unread { .. } | Self::NothingToShow | Self::TooFewTests { .. })
    }
}

pub async fn caveats(problem: &Problem, maker: &Maker<'_>) -> Result<Vec<Caveat>, JudgeError> {
    let Contents { unread, tests, .. } = maker.contents;
    let mut caveats = Vec::new();
    if !unread.is_empty() {
        caveats.push(Caveat::Unread { files: some_of(unread, NAMED_FILES) });
    }
    if problem.scored_tests().all(|test| test.secret_number.is_some()) {
        caveats.push(Caveat::NothingToShow);
    }
    if !problem.can_prove_a_fix() {
        caveats.push(Caveat::TooFewTests { least: LEAST_TESTS_FOR_A_FIX });
    }
    if let Checker::Programs { .. } = problem.checker {
        match problem.checker.check(&problem.tests[0], NONSENSE).await {
            Ok(Some(_)) => {}
            Ok(None) => caveats.push(Caveat::TakesNonsense),
            Err(JudgeError::BadProblem { .. }) => caveats.push(Caveat::FailsOnNonsense),
            Err(error) => return Err(error),
        }
    } else {
        let empty = problem.tests.iter().find(|test| test.answer.trim().is_empty());
        caveats.extend(empty.map(|test| Caveat::EmptyAnswer { test: test.name.clone() }));
    }
    if tests.iter().all(|test| test.answer.is_none()) {
        caveats.extend(common_start(problem).map(|words| Caveat::CommonStart { words }));
    }
    let unsteady = maker.unsteady_generators().await?.into_iter();
    caveats.extend(unsteady.map(|generator| Caveat::IgnoresSeed { generator }));
    Ok(caveats)
}

/// The words that several different answers all begin with, if there is a letter among them.
fn common_start(problem: &Problem) -> Option<String> {
    let answers = problem.scored_tests().map(|test| &*test.answer).unique().collect_vec();
    let (first, others @ [_, ..]) = answers.split_first()? else { return None };
    let shared =
        |other: &&str| tokens(first).zip(tokens(other)).take_while(|(a, b)| a == b).count();
    let words = tokens(first).take(others.iter().map(shared).min()?).join(" ");
    words.contains(char::is_alphabetic).then(|| shorten(&words, 40))
}
