//! What an investigation concludes.

use std::sync::Arc;

use serde::Serialize;

use crate::curves::{Hint, Property, Solution};
use crate::explain::run::Run;
use crate::explain::verdict::Verdict;

pub struct Findings {
    /// `None` if the runs stopped coming before anything failed.
    pub verdict: Option<Verdict>,
    pub score: Score,
    /// Set if a test failed.
    pub failure: Option<Failure>,
    /// If the failure comes of mistakes of form, this is how the program fares once they are made up for.
    pub once_mended: Option<Box<Findings>>,
    /// Runs in the shared folder disturbed each other, so all were made again, alone.
    pub were_runs_disturbed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The size of the complete set, and how much of it was passed.
    pub tests: u64,
    pub tests_passed: u64,
    /// How many of the caller's own inputs passed, if they are scored.
    pub own_passed: u64,
    /// How many of the tests after the complete set passed before one failed.
    pub further_passed: u64,
}

pub struct Failure {
    /// The name of the first test that failed in the way that the verdict says.
    pub test_name: String,
    pub in_complete_set: bool,
    /// That test is one of the caller's own inputs.
    pub is_own_input: bool,
    /// The simplest run that fails in that way.
    pub example: Arc<Run>,
    pub shrinking: Shrinking,
    /// The simplest run that crashed, if any did and the example is not one.
    pub crash: Option<Arc<Run>>,
    pub explanation: Explanation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Shrinking {
    Finished,
    OutOfTime,
    /// Smaller inputs only came near a limit, or passed it by chance.
    NearLimit,
    /// The program does not always do the same with one input.
    Erratic,
}

/// What is known of the cause of a failure.
#[derive(Default)]
pub struct Explanation {
    pub hints: Vec<Hint>,
    /// The hints explain the plainest inputs, but there is a further fault that they do not.
    pub is_partial: bool,
    /// The naive solution with the hinted mistakes switched on.
    pub solution: Option<Box<dyn Solution>>,
    pub conditions: Vec<Condition>,
}

impl Findings {
    /// What lies behind the mistakes of form, or these findings if there are none.
    pub fn last_layer(&self) -> &Self {
        self.once_mended.as_deref().unwrap_or(self)
    }

    /// The hints of the failure, and of what lies behind it.
    pub fn hints(&self) -> Vec<Hint> {
        let failures =
            self.failure.iter().chain(self.once_mended.iter().flat_map(|it| &it.failure));
        failures.flat_map(|failure| failure.explanation.hints.clone()).collect()
    }
}

/// Something that the runs show about when or how a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Condition {
    /// What stands behind the [`Self::OnlyWhen`] before it: how many inputs failed, and how many
    /// passed that lie outside it.
    Support {
        failed: usize,
        outside: usize,
    },

    // Changes to the example that make it pass.
    PassesWith {
        column: &'static str,
        value: i64,
        own: i64,
        rows_first: bool,
    },
    PassesCentred,
    PassesReversed,
    EachPassesAlone,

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
    /// `by` is 0 if the amount varies.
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

    /// Every failing input has this. It has stood up to inputs that were aimed at refuting it.
    #[serde(untagged)]
    OnlyWhen(Clause),
}

/// That a property of an input, or of one of its records, has a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Clause {
    #[serde(flatten)]
    pub property: Property,
    pub bound: Bound,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
}

impl Clause {
    pub fn allows(self, value: i64) -> bool {
        match self.bound {
            Bound::Exactly => value == self.value,
            Bound::AtLeast => value >= self.value,
            Bound::AtMost => value <= self.value,
        }
    }
}
