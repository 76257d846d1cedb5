//! What is known of one student once the work has been judged.

use std::sync::LazyLock;

use aws_lc_rs::digest::SHA256;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::notice::Notice;
use super::students::Identity;
use super::work::{Program, Work};
use crate::grade::Verdict;
use crate::report::{Report, Words};
use crate::source::Source;

/// The most for a program that got any answer wrong, so that it stands apart from a right one.
const MOST_FOR_A_WRONG_PROGRAM: u64 = 90;

/// No more of one student's programs are judged. Those that seem to be for the class's problem come first.
pub const MOST_PROGRAMS: usize = 10;

/// Records are stored as JSON, so a field keeps its name, and a new one needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub who: Identity,
    /// The digest of what was judged. It is empty if this machine failed, so that a later run tries again.
    #[serde(rename = "work")]
    pub work_digest: String,
    /// The entry file of the program that was taken.
    pub file: String,
    /// The digest of that program without its comments and white space, or empty.
    #[serde(rename = "essence")]
    pub code_digest: String,
    pub mark: Option<u64>,
    pub notices: Vec<Notice>,
    /// In English, with its translations. `None` if there is no program.
    pub assessment: Option<Report>,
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
        judged: Vec<(&Program, Report)>,
        private_tests: usize,
    ) -> Self {
        let mut record = Self {
            who,
            work_digest: work.digest(),
            notices: work.notices.clone(),
            ..Self::default()
        };
        let machine_failed =
            |program: &Program, report: &Report| program.source.is_ok() && report.verdict.is_none();
        // Short of full marks, a program that this machine failed to judge might have been the best.
        let merit = |(program, report): &(&Program, Report)| {
            let mark = mark(report, private_tests);
            (mark == Some(100), machine_failed(program, report), mark, report.is_accepted())
        };
        let Some((program, report)) = judged.into_iter().rev().max_by_key(merit) else {
            return record;
        };
        record.mark = mark(&report, private_tests);
        record.file = program.file.clone();
        record.code_digest = program.source.as_ref().map(code_digest).unwrap_or_default();
        if machine_failed(program, &report) {
            record.work_digest.clear();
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
        if record.mark == Some(0)
            && let Some(other) = program.likely_problem().filter(|&it| Some(it) != report.problem)
        {
            record.notices.push(Notice::OtherProblem { problem: other.facts().name.to_owned() });
        }
        Self { assessment: Some(report), ..record }
    }

    /// It is empty if there is no program.
    pub fn report(&self, words: &Words) -> &Report {
        static EMPTY: LazyLock<Report> = LazyLock::new(Report::default);
        self.assessment.as_ref().unwrap_or(&EMPTY).translated(words)
    }

    /// Whether this machine or the server failed to judge the work.
    pub fn is_to_be_retried(&self) -> bool {
        self.work_digest.is_empty()
    }

    /// The program's cause, and then the notices.
    pub(super) fn cause(&self, words: &Words) -> String {
        let notices = self.notices.iter().map(|notice| notice.text(words));
        let all = [self.report(words).cause.clone()].into_iter().chain(notices);
        all.filter(|it| !it.is_empty()).join("; ")
    }

    /// Drops all that only the student's own page needs, so that a large class fits in little memory.
    pub(super) fn abridge(&mut self) {
        fn abridge(report: &mut Report) {
            report.sections = Vec::new();
            report.json.clear();
            report.translations.values_mut().for_each(abridge);
        }
        self.assessment.iter_mut().for_each(abridge);
    }
}

/// `None` for a program that was not judged.
fn mark(report: &Report, private_tests: usize) -> Option<u64> {
    let percent = |passed, tests: u64| 100 * passed / tests.max(1);
    let public = percent(report.testing.tests_passed, report.testing.tests);
    let private = percent(report.private_passed, private_tests as u64);
    Some(match report.verdict? {
        Verdict::Accepted | Verdict::UndefinedBehavior => 100,
        _ => public.min(private).min(MOST_FOR_A_WRONG_PROGRAM),
    })
}

/// The names of its files do not matter.
fn code_digest(source: &Source) -> String {
    let text = source.files.iter().map(|file| source.essence_of(file)).sorted().join("");
    if text.is_empty() { text } else { digest(text) }
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = aws_lc_rs::digest::digest(&SHA256, bytes.as_ref());
    hash.as_ref().iter().map(|byte| format!("{byte:02x}")).join("")
}
