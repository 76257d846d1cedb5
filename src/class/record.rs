//! What is known of one student once the work has been judged.

use aws_lc_rs::digest::SHA256;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::notice::Notice;
use super::students::Identity;
use super::work::{Program, Work};
use crate::api;
use crate::explain::Verdict;
use crate::report::{Summary, Words};
use crate::source::Source;

/// The most for a program that got any answer wrong, so that it stands apart from a right one.
const MOST_FOR_A_WRONG_PROGRAM: i64 = 90;

/// No more of one student's programs are judged. Those that seem to be for the class's problem come first.
pub const MOST_PROGRAMS: usize = 10;

/// Records are stored as JSON, so a field keeps its name, and a new one needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub who: Identity,
    /// The digest of what was judged. It is empty if this machine failed, so that a later run tries again.
    pub work: String,
    /// The entry file of the program that was taken.
    pub file: String,
    /// The digest of that program without its comments and white space, or empty.
    pub essence: String,
    pub mark: Option<i64>,
    pub notices: Vec<Notice>,
    /// In English, with its translations. `None` if there is no program.
    pub assessment: Option<api::Assessment>,
}

impl Work {
    /// It changes with anything that a mark or a cause depends on.
    pub fn digest(&self) -> String {
        let files = |source: &Source| {
            source.files.iter().map(|file| [digest(&file.path), digest(&*file.text)]).collect_vec()
        };
        let programs =
            self.programs.iter().map(|it| (&it.file, it.source.as_ref().map(files))).collect_vec();
        digest(serde_json::json!([programs, self.notices]).to_string())
    }
}

impl Record {
    /// The record for the best of a student's programs that were `judged`. Between equals, the first counts.
    pub fn of(
        who: Identity,
        work: &Work,
        judged: Vec<(&Program, Summary)>,
        private_tests: usize,
    ) -> Self {
        let mut record =
            Self { who, work: work.digest(), notices: work.notices.clone(), ..Self::default() };
        // A program that this machine failed to judge might have been the best.
        let is_open = |program: &Program, summary: &Summary| {
            program.source.is_ok() && summary.verdict().is_none()
        };
        let merit = |(program, summary): &(&Program, Summary)| {
            let mark = mark(summary, private_tests);
            (
                mark == Some(100),
                is_open(program, summary),
                mark,
                summary.verdict() == Some(Verdict::Accepted),
            )
        };
        let Some((program, summary)) = judged.into_iter().rev().max_by_key(merit) else {
            return record;
        };
        record.mark = mark(&summary, private_tests);
        record.file = program.file.clone();
        record.essence = program.source.as_ref().map(essence).unwrap_or_default();
        if is_open(program, &summary) {
            record.work.clear();
        }
        if work.programs.len() > 1 {
            record.notices.push(Notice::BestOfSeveral {
                file: program.file.clone(),
                programs: work.programs.len().min(MOST_PROGRAMS),
            });
        }
        if work.programs.len() > MOST_PROGRAMS && record.mark < Some(100) {
            record.notices.push(Notice::TooManyPrograms { most: MOST_PROGRAMS });
        }
        let other = program
            .likely_problem()
            .filter(|&it| it != summary.problem() && record.mark == Some(0));
        record
            .notices
            .extend(other.map(|it| Notice::OtherProblem { problem: it.facts().name.to_owned() }));
        Self { assessment: Some(summary.message), ..record }
    }

    pub fn summary(&self, words: &Words) -> Summary {
        Summary { name: self.file.clone(), message: self.assessment.clone().unwrap_or_default() }
            .translated(words)
    }

    /// The program's cause, and then the notices.
    pub(super) fn cause(&self, words: &Words) -> String {
        let notices = self.notices.iter().map(|notice| notice.text(words));
        [self.summary(words).message.cause]
            .into_iter()
            .chain(notices)
            .filter(|it| !it.is_empty())
            .join("; ")
    }

    /// Drops all that only the student's own page needs, so that a large class fits in little memory.
    pub(super) fn abridge(&mut self) {
        fn abridged(whole: api::Assessment) -> api::Assessment {
            let api::Report { tests, tests_passed, hints, .. } = whole.report.unwrap_or_default();
            let hints = hints
                .into_iter()
                .map(|it| api::Hint { explanation: String::new(), ..it })
                .collect();
            api::Assessment {
                report: Some(api::Report { tests, tests_passed, hints, ..api::Report::default() }),
                translations: whole
                    .translations
                    .into_iter()
                    .map(|(locale, it)| (locale, abridged(it)))
                    .collect(),
                text: String::new(),
                json: String::new(),
                sections: Vec::new(),
                ..whole
            }
        }
        self.assessment = self.assessment.take().map(abridged);
    }
}

/// `None` for a program that was not judged.
fn mark(summary: &Summary, private_tests: usize) -> Option<i64> {
    let (report, percent) = (summary.report(), |passed, tests: i64| 100 * passed / tests.max(1));
    Some(match summary.verdict()? {
        Verdict::Accepted | Verdict::UndefinedBehavior => 100,
        _ => percent(report.tests_passed, report.tests)
            .min(percent(summary.message.inputs_passed, private_tests as i64))
            .min(MOST_FOR_A_WRONG_PROGRAM),
    })
}

/// The names of its files do not matter.
fn essence(source: &Source) -> String {
    let text = source.files.iter().map(|file| source.essence_of(file)).sorted().join("");
    if text.is_empty() { text } else { digest(text) }
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = aws_lc_rs::digest::digest(&SHA256, bytes.as_ref());
    hash.as_ref().iter().map(|byte| format!("{byte:02x}")).join("")
}
