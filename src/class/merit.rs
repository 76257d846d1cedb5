//! The rule that gives a mark: what the runs of a program have shown, and what that is worth.

use serde::{Deserialize, Serialize};

use crate::grade::Verdict;
use crate::report::{Report, Words, say};

pub const FULL_MARK: u64 = 100;
/// The most for a program that got any answer wrong, so that it stands apart from a right one.
pub const MOST_FOR_A_WRONG_PROGRAM: u64 = 90;

/// One ground on which a program earns a mark. It has the best of them.
///
/// Grounds are stored, and marks are not, so that another cost of a slip needs no run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Merit {
    Right,
    DoesNotBuild,
    /// It printed the same for every test.
    Constant,
    /// As it was handed in.
    Tested {
        passed: u64,
        tests: u64,
        private_passed: u64,
        private_tests: u64,
    },
    /// The same for a folder's problem, which need not have generated tests.
    TestedByFolder {
        passed: u64,
        tests: u64,
        generated_passed: u64,
        generated: u64,
    },
    /// With its mistakes of form made up for, it passed this share of the tests, in per cent.
    Mended {
        share: u64,
        slips: u64,
    },
    /// With a fix of this many edits, it passed every test.
    Fixed {
        slips: u64,
    },
    /// A mark from format 1, whose rule counted no mends and no fixes.
    Earlier {
        mark: u64,
    },
}

impl Merit {
    /// There are none if the program was not judged.
    pub fn all_of(report: &Report, private_tests: u64) -> Vec<Self> {
        let tests = report.testing.tests;
        let generated = report.generated_tests;
        let tested = |passed, further| match report.problem {
            Some(_) => Self::Tested { passed, tests, private_passed: further, private_tests },
            None => Self::TestedByFolder { passed, tests, generated_passed: further, generated },
        };
        let allowances = report.allowances;
        let own = match report.verdict {
            None => return Vec::new(),
            Some(Verdict::Accepted | Verdict::UndefinedBehavior) => return vec![Self::Right],
            Some(Verdict::CompileError) => Self::DoesNotBuild,
            Some(_) if allowances.is_constant => Self::Constant,
            Some(_) => tested(report.testing.tests_passed, report.private_passed),
        };
        let mended = allowances.once_mended.filter(|it| !it.is_constant).map(|it| Self::Mended {
            share: tested(it.tests_passed as u64, it.inputs_passed as u64).share(),
            slips: it.mistakes as u64,
        });
        let fixed = allowances.fix_edits.map(|slips| Self::Fixed { slips });
        [Some(own), mended, fixed].into_iter().flatten().collect()
    }

    /// The one that gives the highest mark. Between equals, it is the first.
    pub fn best(all: &[Self], slip_cost: u64) -> Option<Self> {
        all.iter().copied().rev().max_by_key(|merit| merit.mark(slip_cost))
    }

    pub fn mark(self, slip_cost: u64) -> u64 {
        match self {
            Self::Right | Self::Earlier { .. } => self.share(),
            _ => self.less_slips(slip_cost).min(MOST_FOR_A_WRONG_PROGRAM),
        }
    }

    /// How the mark came about, in one sentence. If the teacher has overruled it, it is called automatic.
    pub fn sentence(self, slip_cost: u64, is_overruled: bool, words: &Words) -> String {
        let mark = self.mark(slip_cost);
        let mut fields = serde_json::json!(self);
        fields["share"] = self.share().into();
        fields["cost"] = slip_cost.into();
        let id =
            if mark < self.less_slips(slip_cost) { "merit-result-capped" } else { "merit-result" };
        fields["result"] = say!(words, id, mark = mark, is_overruled = is_overruled).into();
        words.locale.about("merit", None, &fields)
    }

    fn share(self) -> u64 {
        let percent = |passed: u64, tests: u64| passed.saturating_mul(100) / tests.max(1);
        let share = match self {
            Self::Right | Self::Fixed { .. } => FULL_MARK,
            Self::DoesNotBuild | Self::Constant => 0,
            Self::TestedByFolder { passed, tests, generated: 0, .. } => percent(passed, tests),
            Self::TestedByFolder {
                passed,
                tests,
                generated_passed: private_passed,
                generated: private_tests,
            }
            | Self::Tested { passed, tests, private_passed, private_tests } => {
                percent(passed, tests).min(percent(private_passed, private_tests))
            }
            Self::Mended { share, .. } | Self::Earlier { mark: share } => share,
        };
        share.min(FULL_MARK)
    }

    fn less_slips(self, slip_cost: u64) -> u64 {
        match self {
            Self::Mended { slips, .. } | Self::Fixed { slips } => {
                self.share().saturating_sub(slips.saturating_mul(slip_cost))
            }
            _ => self.share(),
        }
    }
}

#[test]
fn the_best_ground_counts_and_no_wrong_program_gets_more_than_90() {
    let tested =
        |passed| Merit::Tested { passed, tests: 60, private_passed: 40, private_tests: 40 };
    let fixed = Merit::Fixed { slips: 2 };
    let mended = Merit::Mended { share: 50, slips: 1 };
    let mark = |all: &[Merit], cost| Merit::best(all, cost).unwrap().mark(cost);
    assert_eq!(mark(&[tested(6), mended, fixed], 15), 70);
    assert_eq!(mark(&[tested(6), mended, fixed], 0), 90);
    assert_eq!(mark(&[tested(6), mended], 15), 35);
    assert_eq!(mark(&[tested(6), mended, fixed], 100), 10);
    assert_eq!(mark(&[tested(59), fixed], 15), 90);
}

#[test]
fn every_ground_has_a_sentence_of_its_own_in_each_language() {
    use itertools::Itertools;
    use strum::IntoEnumIterator;
    for locale in crate::locale::Locale::ALL {
        assert!(Merit::iter().map(|it| it.sentence(15, false, Words::new(locale))).all_unique());
    }
}
