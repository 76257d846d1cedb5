//! Whatever runs come, a program is accepted exactly if they entitle it to be.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::explain::Verdict;

const GENERATED: u64 = 8;

/// A run that was made, as the test itself saw it.
struct Seen {
    input: Input,
    alone: bool,
    ending: Ending,
    passed: bool,
}

/// The rule of the manual, written apart from `verdict.rs`.
fn is_entitled(plan: &Plan, seen: &[Seen]) -> bool {
    let generated = plan.variant.cases(plan.seed).take(GENERATED as usize);
    let mut planned = plan.variant.complete_set().into_iter().chain(generated);
    let has_excuse = |(index, run): (usize, &Seen)| {
        let repeats =
            seen[index + 1..].iter().filter(|later| later.alone && later.input == run.input);
        // Any time-out among the repeats needs an excuse of its own.
        let repeat = { repeats }
            .find(|it| run.ending == Ending::TimeLimit || it.ending != Ending::TimeLimit);
        let was_beside_others = plan.shared_folder && plan.parallel > 1 && !run.alone;
        repeat.is_some_and(|it| it.passed) && (run.ending == Ending::TimeLimit || was_beside_others)
    };
    planned.all(|case| seen.iter().any(|run| run.passed && run.input == case.input))
        && seen.iter().enumerate().filter(|(_, run)| !run.passed).all(has_excuse)
}

proptest! {
    #![proptest_config(naive::seeded(300))]

    #[test]
    fn accepted_means_a_pass_for_every_test_and_an_excuse_for_every_failure(
        problem in 0..2usize,
        parallel in 1..4usize,
        shared_folder: bool,
        // The first and the last run of each spell of error, and how those runs end.
        spells in prop::collection::vec((
            0..90usize,
            select(&[0, 0, 0, 1, 2, 30]),
            select(&[Ending::TimeLimit, Ending::TimeLimit, Ending::Finished, Ending::Crashed, Ending::MemoryLimit]),
        ), 0..4),
        seconds in prop::collection::vec(select(&[0.0, 0.01, 1e300, f64::INFINITY]), 1..4),
        closes_after in prop::option::weighted(0.2, 0..90usize),
    ) {
        let plan = Plan { generated: Some(GENERATED), parallel, shared_folder, explains: false, time_limit: Some(1.0), ..plan(problem) };
        let mut seen = Vec::new();
        let findings = investigate(plan.clone(), false, |order| {
            let number = Some(seen.len()).filter(|&number| closes_after.is_none_or(|last| number < last))?;
            let error = spells.iter().find(|(first, more, _)| (*first..=first + more).contains(&number));
            let (ending, output) = error.map_or((Ending::Finished, order.input.answers()), |it| (it.2, "-1".into()));
            seen.push(Seen { input: order.input.clone(), alone: order.alone, ending, passed: error.is_none() });
            Some(Run { seconds: seconds[number % seconds.len()], ..run((ending, output)) })
        });
        let is_accepted = findings.verdict == Some(Verdict::Accepted);
        prop_assert!(!is_accepted || is_entitled(&plan, &seen));
        prop_assert!(is_accepted || findings.verdict.is_none() || seen.iter().any(|run| !run.passed));
        prop_assert!(findings.verdict.is_some() || closes_after.is_some());
        prop_assert_eq!(findings.failure.is_some(), !is_accepted && findings.verdict.is_some());
    }
}
