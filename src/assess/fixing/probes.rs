//! The tests that edited programs are tried on, and what is known of one program on them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use itertools::{Itertools, chain};

use crate::assess::assessment::Assessment;
use crate::grade::JudgedRun;
use crate::problem::{Checker, Test};
use crate::runner::Reply;
use crate::text::tokens;

/// Hundreds of programs are run on a probe, so a test that is larger than this is none.
const MOST_BYTES: u64 = 2 << 20;

pub struct Probe {
    pub test: Arc<Test>,
    /// The CPU time that the original took, unless it ran out of time or memory.
    pub cpu: Option<Duration>,
}

/// How near a run came to passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    TimedOut,
    /// It crashed, had undefined behavior, or printed more tokens than the answer has, or fewer.
    Broken,
    Wrong,
    Right,
}

/// How one version has done, on each probe that it has been run on.
#[derive(Clone, Default)]
pub struct Results(pub BTreeMap<usize, Fit>);

impl Probe {
    pub fn of(judged: &JudgedRun) -> Self {
        let cpu = (!judged.verdict.hits_a_limit()).then_some(judged.run.usage.cpu);
        Self { test: Arc::clone(&judged.order.test), cpu }
    }

    pub fn can_be(test: &Test) -> bool {
        test.input.size() + test.answer.size() <= MOST_BYTES
    }

    /// An output that makes the checker fail is not right either.
    pub async fn fit(&self, reply: &Reply, checker: &Checker) -> Fit {
        match reply {
            Reply::Printed(output) if checker.check(&self.test, output).await == Ok(None) => {
                Fit::Right
            }
            Reply::Printed(output) => self.wrong_fit(output),
            Reply::Crashed => Fit::Broken,
            Reply::TimedOut => Fit::TimedOut,
        }
    }

    fn wrong_fit(&self, output: &str) -> Fit {
        let answer = &self.test.answer;
        if !answer.is_held() || tokens(output).count() == tokens(answer).count() {
            Fit::Wrong
        } else {
            Fit::Broken
        }
    }
}

/// The inputs that the original was run on, and how it did. The first is the smallest that it fails on.
pub fn of_original(assessment: &Assessment) -> (Vec<Probe>, Results) {
    let findings = assessment.findings().into_iter();
    let graded =
        findings.clone().flat_map(|it| &it.graded).sorted_by_key(|it| it.test().complexity);
    let mended = findings.flat_map(|it| &it.mended_or_self().graded).collect_vec();
    let runs = chain!(assessment.examples(), graded)
        .filter(|it| Probe::can_be(it.test()))
        .unique_by(|it| &it.test().input);
    let (probes, fits): (_, Vec<_>) = runs
        .map(|judged| {
            let mut probe = Probe::of(judged);
            // A program that stops for want of its file does not show how long its work takes.
            let at_work = mended.iter().find(|it| it.test().input == judged.test().input);
            probe.cpu = probe.cpu.max(at_work.and_then(|it| Probe::of(it).cpu));
            let fit = match (judged.passed(), judged.has_finished()) {
                (true, _) => Fit::Right,
                (false, true) => probe.wrong_fit(&judged.printed()),
                (false, false) if judged.timed_out() => Fit::TimedOut,
                (false, false) => Fit::Broken,
            };
            (probe, fit)
        })
        .unzip();
    let mut results = Results(fits.into_iter().enumerate().collect());
    if assessment.undefined_behavior().is_some() {
        results.0.insert(0, Fit::Broken);
    }
    (probes, results)
}

impl Results {
    pub fn has_no_failure(&self) -> bool {
        self.failures() == 0
    }

    pub fn failures(&self) -> usize {
        self.0.values().filter(|&&fit| fit != Fit::Right).count()
    }

    pub fn has_timed_out(&self) -> bool {
        self.0.values().contains(&Fit::TimedOut)
    }

    /// How much better this version has done, on the probes that both were run on. A pass is worth two
    /// points, and an output that could be an answer one.
    pub fn gain_over(&self, other: &Self) -> i32 {
        let points = |fit: &Fit| i32::from(*fit >= Fit::Wrong) + i32::from(*fit == Fit::Right);
        self.0
            .iter()
            .filter_map(|(probe, own)| Some(points(own) - points(other.0.get(probe)?)))
            .sum()
    }

    /// The order in which edits of this version are run on the probes. The first is one that it fails. Then
    /// those that it passes and those that it fails take turns, and an answer that has not come up goes first.
    pub fn order(&self, probes: &[Probe]) -> Vec<usize> {
        let with = |is_right| {
            self.0.iter().filter(move |it| (*it.1 == Fit::Right) == is_right).map(|it| *it.0)
        };
        let known = with(false).interleave(with(true));
        let varied = known.clone().unique_by(|&probe| &probes[probe].test.answer);
        chain!(varied, known, 0..probes.len()).unique().collect()
    }
}
