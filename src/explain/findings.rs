//! What the runs of a program have shown.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::mends::Mends;
use crate::curves::{Hint, Solution};
use crate::grade::{Excuse, Grade, JudgedRun, Score, Verdict};
use crate::runner::Usage;
use crate::text::tokens;

#[derive(Clone)]
pub struct Findings {
    /// `None` if the runs stopped coming before anything failed.
    pub verdict: Option<Verdict>,
    pub score: Score,
    /// The runs of the tests, but for those that are excused.
    pub graded: Vec<Arc<JudgedRun>>,
    /// How many different answers the tests that it passed have.
    pub answers_passed: usize,
    /// How many failing runs have each excuse.
    pub excuses: BTreeMap<Excuse, u64>,
    /// The most that the run of one test used.
    pub peaks: Usage,
    /// Runs in a shared folder disturbed each other, so all were made again, alone.
    pub ran_alone: bool,
    /// Set if a test failed.
    pub failure: Option<Failure>,
    /// What was done to each of these runs.
    pub mends: Mends,
    /// If the failure comes of mistakes of form, this is how the program fares once they are made up for.
    pub once_mended: Option<Box<Findings>>,
}

#[derive(Clone)]
pub struct Failure {
    /// The first test that failed in the way that the verdict says, and its number from 0.
    pub first: Arc<JudgedRun>,
    pub first_number: u64,
    /// The simplest run that fails in that way.
    pub example: Arc<JudgedRun>,
    pub shrinking: Shrinking,
    /// The number and the verdict of the first secret test that failed, best in that way.
    pub secret: Option<(u64, Verdict)>,
    /// The simplest run that crashed, if any did and the example is not one.
    pub crash: Option<Arc<JudgedRun>>,
    pub hints: Vec<Hint>,
    /// The naive solution with the hinted mistakes switched on.
    pub solution: Option<Arc<dyn Solution>>,
    pub conditions: Vec<Condition>,
}

/// How the search for a simpler failing input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Shrinking {
    Finished,
    /// The problem's inputs cannot be shrunk, so the smallest of its tests was chosen.
    Chosen,
    OutOfTime,
    /// It had time left, but its runs took too much memory or could no longer be made.
    Stopped,
    /// A smaller input that was cut short did not fail in the same way under the full limit.
    NearLimit,
    /// The program both passes and fails on one input.
    Erratic,
}

impl Findings {
    /// What a grade shows before anything has been explained.
    pub fn of(grade: &Grade) -> Self {
        let failure = grade.log.deciding_failure().map(|deciding| {
            let alike = grade.log.failures().filter(|(_, it)| it.verdict == deciding.verdict);
            let (first_number, first) = alike.min_by_key(|it| it.0).expect("it is like itself");
            let failures = grade.log.failures();
            let secrets =
                failures.filter_map(|(_, it)| Some((it.test().secret_number?, it.verdict)));
            Failure {
                secret: secrets
                    .min_by_key(|&(number, verdict)| (verdict != deciding.verdict, number)),
                first: Arc::clone(first),
                first_number,
                example: Arc::clone(deciding),
                shrinking: Shrinking::OutOfTime,
                crash: None,
                hints: Vec::new(),
                solution: None,
                conditions: Vec::new(),
            }
        });
        let passes = grade.log.counted().filter(|(_, judged)| judged.passed());
        Self {
            answers_passed: passes.map(|(_, judged)| &judged.test().answer).unique().count(),
            graded: grade.log.counted().map(|(_, judged)| Arc::clone(judged)).collect(),
            excuses: grade.log.excuses(),
            verdict: grade.log.verdict(),
            score: grade.score,
            peaks: grade.log.peaks(),
            ran_alone: grade.ran_alone,
            failure,
            mends: Mends::default(),
            once_mended: None,
        }
    }

    /// What lies behind the mistakes of form, or these findings if there are none.
    pub fn mended_or_self(&self) -> &Self {
        self.once_mended.as_deref().unwrap_or(self)
    }

    /// Whether every run of a test printed the same words, though the tests have different answers.
    pub fn is_constant(&self) -> bool {
        let mut printed = self.graded.iter().map(|run| tokens(&run.printed()).join(" "));
        !self.graded.iter().map(|run| &run.test().answer).all_equal()
            && printed.all_equal_value().is_ok_and(|text| !text.is_empty())
    }

    /// The hints of the failure, and of what lies behind it.
    pub fn hints(&self) -> Vec<Hint> {
        let behind = self.once_mended.iter().flat_map(|it| &it.failure);
        self.failure.iter().chain(behind).flat_map(|failure| failure.hints.clone()).collect()
    }
}

/// A fact about the runs that were made. None of them says anything of inputs that were not tried.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Condition {
    // The passing input that is nearest to the example, and how it differs. The line is the example's.
    NearestHasOtherNumber {
        input: String,
        line: usize,
        column: &'static str,
        value: i64,
        own: i64,
        rows_first: bool,
    },
    NearestLacksLine {
        input: String,
        line: usize,
    },
    NearestDiffers {
        input: String,
        line: usize,
    },

    // What repeated runs on one input did.
    FailsSometimes {
        failed: usize,
        runs: usize,
    },
    FailsDifferently {
        runs: usize,
    },

    // What all the wrong answers had in common.
    AnswersNotOnePerLine,
    AnswersMissing,
    AnswersNotNumbers,
    AnswersPadded,
    AnswersConstant {
        value: i64,
    },
    AnswersModuloByte,
    AnswersMultiplied {
        factor: i64,
    },
    // In these two, `by` is 0 if the amount varies.
    AnswersTooHigh {
        by: i64,
    },
    AnswersTooLow {
        by: i64,
    },
    AnswersCutAfter {
        characters: usize,
    },
    AnswersCutShort,
    AnswersTooLong,
    AnswersWrongFirst,
    AnswersWrongLast,
    AnswersWrongTurns,
}
