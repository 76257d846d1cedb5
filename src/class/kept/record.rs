//! What is known of one student: every attempt, and which of them counts.

use serde::{Deserialize, Serialize};

use super::sources::Sources;
use crate::class::identity::Identity;
use crate::class::merit::{FULL_MARK, Merit};
use crate::class::notice::Notice;
use crate::class::work::{Program, Work};
use crate::report::Report;
use crate::source::Source;

/// No more of one attempt's programs are judged. Those that seem to be for the class's problem come first.
pub const MOST_PROGRAMS: usize = 10;

/// Records are stored as JSON, so a field keeps its name, and a new one needs a default.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub who: Identity,
    /// In the order in which they were first seen. No two are the same work.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(rename = "work")]
    pub work_digest: String,
    pub is_late: bool,
    /// This machine or the server failed at some of it, so a later run tries again.
    pub is_unfinished: bool,
    pub notices: Vec<Notice>,
    /// Those that were judged.
    pub programs: Vec<Marked>,
    /// For a folder's problem: the digest that it had, and what it takes to judge the work again.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub problem_digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sources: Option<Sources>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Marked {
    /// The program's entry file.
    pub file: String,
    /// The digests of the program without its comments and white space, and without its names too. Either may
    /// be empty.
    pub essence: String,
    pub shape: String,
    pub merits: Vec<Merit>,
    /// In English, with its translations.
    #[serde(rename = "assessment")]
    pub report: Report,
}

impl Record {
    pub fn attempt(&mut self, work_digest: &str) -> Option<&mut Attempt> {
        self.attempts.iter_mut().find(|it| it.work_digest == work_digest)
    }

    /// Adds an attempt, in place of what was known of the same work.
    pub fn add(&mut self, new: Attempt) {
        // Format 1 has no digest for work that could not be judged.
        self.attempts.retain(|it| !it.work_digest.is_empty());
        let Some(old) = self.attempt(&new.work_digest) else {
            return self.attempts.push(new);
        };
        // A failure of ours takes nothing away, but a mark by other tests gives way to any by today's.
        let is_worse = if old.problem_digest == new.problem_digest {
            new.is_unfinished && (!old.is_unfinished || new.mark(0) < old.mark(0))
        } else {
            new.is_unfinished && new.mark(0).is_none()
        };
        if !is_worse {
            *old = Attempt { is_late: old.is_late && new.is_late, ..new };
        }
    }

    /// The attempt that counts. The order in which the attempts came makes no difference.
    pub fn best(&self, slip_cost: u64) -> Option<&Attempt> {
        self.attempts.iter().max_by_key(|attempt| {
            let program = attempt.best(slip_cost);
            (
                program.map(|it| it.mark(slip_cost)),
                attempt.notices != [Notice::Nothing],
                !attempt.is_late,
                program.is_some_and(|it| it.report.is_accepted()),
                &attempt.work_digest,
            )
        })
    }

    pub fn mark(&self, slip_cost: u64) -> Option<u64> {
        self.best(slip_cost)?.mark(slip_cost)
    }

    /// Drops the sources, and all that only the student's own page needs, so that a large class fits in little memory.
    pub fn abridge(&mut self) {
        fn abridge(report: &mut Report) {
            let has_cause = !report.testing.hints.is_empty();
            let evidence = report.evidence().filter(|_| !has_cause).cloned();
            report.sections = Vec::from_iter(evidence);
            report.json.clear();
            report.translations.values_mut().for_each(abridge);
        }
        for attempt in &mut self.attempts {
            attempt.sources = None;
            attempt.programs.iter_mut().for_each(|it| abridge(&mut it.report));
        }
    }
}

impl Attempt {
    pub fn of(
        work: &Work,
        is_late: bool,
        judged: Vec<(&Program, Report)>,
        private_tests: u64,
    ) -> Self {
        let mut attempt = Self {
            work_digest: work.digest(),
            is_late,
            is_unfinished: false,
            notices: work.notices.clone(),
            programs: Vec::new(),
            problem_digest: String::new(),
            sources: None,
        };
        let marked = |(program, report): &(&Program, Report)| Marked {
            file: program.file.clone(),
            essence: program.digest_by(Source::essence_of),
            shape: program.digest_by(Source::shape_of),
            merits: Merit::all_of(report, private_tests),
            report: report.clone(),
        };
        attempt.programs = judged.iter().map(marked).collect();
        if attempt.mark(0) == Some(FULL_MARK) {
            return attempt;
        }
        // Short of full marks, whatever was left undone might have given a better mark.
        let readable =
            || judged.iter().filter(|(program, _)| program.source.is_ok()).map(|it| &it.1);
        if readable().any(|it| it.verdict.is_some() && !it.allowances.is_fix_settled) {
            attempt.notices.push(Notice::SearchUnfinished);
        }
        attempt.is_unfinished =
            readable().any(|it| it.verdict.is_none() || !it.allowances.is_fix_settled);
        if work.programs.len() > MOST_PROGRAMS {
            attempt.notices.push(Notice::TooManyPrograms { most: MOST_PROGRAMS });
        }
        if attempt.mark(0) == Some(0)
            && let Some((program, report)) = judged.first()
            && let Some((own, other)) = report.problem.zip(program.likely_problem())
            && own != other
        {
            attempt.notices.push(Notice::OtherProblem { problem: other.facts().name.to_owned() });
        }
        attempt
    }

    /// The program that counts. Between equals, it is the first.
    pub fn best(&self, slip_cost: u64) -> Option<&Marked> {
        self.programs.iter().rev().max_by_key(|it| (it.mark(slip_cost), it.report.is_accepted()))
    }

    pub fn mark(&self, slip_cost: u64) -> Option<u64> {
        self.best(slip_cost)?.mark(slip_cost)
    }

    /// Whether it was judged against other tests than those of the problem that has this digest.
    pub fn is_outdated(&self, problem_digest: &str) -> bool {
        self.problem_digest != problem_digest && !self.programs.is_empty()
    }

    /// Whether it has a mark of format 1 that today's rule might change.
    pub fn has_earlier_mark(&self) -> bool {
        self.programs.iter().any(|it| matches!(it.merits[..], [Merit::Earlier { .. }]))
    }
}

impl Marked {
    /// `None` if the program could not be judged.
    pub fn mark(&self, slip_cost: u64) -> Option<u64> {
        Some(Merit::best(&self.merits, slip_cost)?.mark(slip_cost))
    }
}
