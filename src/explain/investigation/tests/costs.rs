use super::*;
use crate::explain::COSTLY_FAILURES;

const LIMIT: f64 = 5.0;

/// The report on a program that ends so on every input with more than one record, and how many of its
/// runs then took their full time.
fn runaway(ending: Ending, parallel: usize) -> (Report, usize) {
    let (plan, mut costly) = (Plan { parallel, time_limit: Some(LIMIT), ..plan(1) }, 0);
    let report = drive(plan, false, |order, records| match order.short_limit {
        _ if records.len() == 1 => Run { seconds: 0.01, ..run(students::run(1, &[], records)) },
        Some(seconds) => Run { seconds, ..run((Ending::TimeLimit, String::new())) },
        None => {
            costly += 1;
            Run { seconds: LIMIT, ..run((ending, String::new())) }
        }
    });
    (report, costly)
}

#[test]
fn every_kind_of_runaway_gets_only_a_few_full_runs() {
    for ending in [Ending::TimeLimit, Ending::MemoryLimit, Ending::OutputLimit, Ending::Crashed] {
        let (report, costly) = runaway(ending, 2);
        assert_eq!(report.run.unwrap().ending(), ending);
        assert!((COSTLY_FAILURES..=10).contains(&costly), "{ending:?}: {costly}");
    }
}

#[test]
fn a_runaways_score_does_not_depend_on_the_number_of_cores() {
    let scores = [1, 2, 8, 64].map(|parallel| runaway(Ending::TimeLimit, parallel).0.tests_passed);
    assert!(scores[0] > 0 && scores.iter().all_equal(), "{scores:?}");
}
