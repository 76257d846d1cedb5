//! Finds the simplest failing input, and makes sure that it really fails.

use std::sync::Arc;

use itertools::Itertools;

use super::findings::{Condition, Shrinking};
use super::session::Session;
use super::shrink::shrink;
use crate::curves::Input;
use crate::explain::run::Run;

/// A run is repeated this often at most, to see whether it always does the same.
const REPEATS: usize = 8;
/// The repeats stop after this long, or after ten times as long once they are seen to differ.
const REPEAT_SECONDS: f64 = 0.3;
/// How many of the inputs on which a theory predicts a failure are tried before shrinking.
const GUESSES: usize = 2;

/// The failure that a report shows.
pub struct Example {
    pub run: Arc<Run>,
    pub shrinking: Shrinking,
    /// Set if the program does not always do the same with one input.
    pub unsteadiness: Option<Condition>,
}

impl Example {
    /// Whether the program both passes and fails on one input.
    pub fn is_erratic(&self) -> bool {
        is_erratic(self.unsteadiness)
    }
}

fn is_erratic(unsteadiness: Option<Condition>) -> bool {
    matches!(unsteadiness, Some(Condition::FailsSometimes { .. }))
}

/// Shrinks `failure`, or the first of the simpler `guesses` that fails in the same way.
pub async fn find(session: &mut Session<'_>, failure: Arc<Run>, guesses: Vec<Input>) -> Example {
    let hit_a_limit = failure.output.hit_a_limit();
    let before = if hit_a_limit { None } else { repeat(session, &failure).await };
    let erratic = |run, unsteadiness| Example { run, shrinking: Shrinking::Erratic, unsteadiness };
    if is_erratic(before) {
        return erratic(failure, before);
    }

    session.seconds_left = Some(session.plan.shrink_seconds);
    let first = take_a_guess(session, &failure, guesses).await;
    session.limit_runs(&first, first.input().records().len());
    let (path, shrinking) = shrink(session, first).await;
    session.short_limit = None;
    if hit_a_limit {
        return confirm_exhaustion(session, &path, shrinking).await.unwrap_or(Example {
            run: failure,
            shrinking: Shrinking::NearLimit,
            unsteadiness: None,
        });
    }

    let smallest = Arc::clone(&path[path.len() - 1]);
    let after = repeat(session, &smallest).await;
    if is_erratic(after) {
        // Shrinking has followed a chance failure, so its result means nothing.
        return erratic(failure, after);
    }
    // A program that usually fails gives itself away on an input that it once passed.
    let passed = session.evidence().iter().filter(|run| run.passed());
    if let Some(passed) = passed.max_by_key(|run| run.input().records().len()).cloned()
        && let Some(unsteadiness) = repeat(session, &passed).await
    {
        return erratic(smallest, Some(unsteadiness));
    }
    Example { run: smallest, shrinking, unsteadiness: after.or(before) }
}

/// Starting from a small input saves a slow program most of its runs.
async fn take_a_guess(
    session: &mut Session<'_>,
    failure: &Arc<Run>,
    mut guesses: Vec<Input>,
) -> Arc<Run> {
    if failure.is_costly() && failure.input().records().len() == 1 {
        return Arc::clone(failure);
    }
    guesses.sort_by_key(Input::complexity);
    guesses.truncate(GUESSES);
    let edge_cases =
        session.plan.variant.cases(session.plan.seed).take_while(|case| !case.is_random);
    let single = edge_cases.map(|case| case.input).filter(|input| input.records().len() == 1);
    guesses.extend(single.sorted_by_key(Input::complexity));
    guesses.retain(|input| input.complexity() < failure.input().complexity());
    let mut found = None;
    let goes_on = |run: &Arc<Run>| {
        if found.is_none() && run.failure() == failure.failure() {
            found = Some(Arc::clone(run));
        }
        found.is_none()
    };
    session.run_new_while(guesses, goes_on).await;
    // A guess that was cut short has ended the step, but shrinking has not begun.
    if session.is_thrifty() {
        session.seconds_left = Some(session.plan.shrink_seconds);
    }
    found.unwrap_or_else(|| Arc::clone(failure))
}

/// The last run on `path`, or the last that only dropped records, if it also hits the full limit
/// when it is run alone. A program that is merely slow passes once its numbers are lowered.
async fn confirm_exhaustion(
    session: &mut Session<'_>,
    path: &[Arc<Run>],
    shrinking: Shrinking,
) -> Option<Example> {
    let (last, len) = (path.len() - 1, |run: &Run| run.input().records().len());
    let fewest = path.partition_point(|run| len(run) > len(&path[last]));
    let mut steps = vec![(last, shrinking), (fewest, Shrinking::NearLimit)];
    steps.dedup_by_key(|(step, _)| *step);
    for (step, shrinking) in steps {
        let known = session.known(path[step].input());
        let run = match known.filter(|run| run.order.alone && run.order.short_limit.is_none()) {
            Some(run) => Arc::clone(run),
            None => session.repeat_alone(&path[step]).await?,
        };
        if run.failure() == path[0].failure() {
            return Some(Example { run, shrinking, unsteadiness: None });
        }
    }
    None
}

/// Repeats a run alone a few times, and says how the runs on its input differ, if they do.
async fn repeat(session: &mut Session<'_>, run: &Run) -> Option<Condition> {
    let mut seconds = 0.0;
    for _ in 0..REPEATS {
        seconds +=
            session.repeat_alone(run).await.map_or(f64::INFINITY, |again| again.message.seconds);
        let patience = if unsteadiness(session, run).is_some() { 10.0 } else { 1.0 };
        if seconds > patience * REPEAT_SECONDS {
            break;
        }
    }
    unsteadiness(session, run)
}

/// Near a limit even a steady program ends differently from run to run, so such runs do not count.
fn unsteadiness(session: &Session, run: &Run) -> Option<Condition> {
    let same_input = session
        .evidence()
        .iter()
        .filter(|other| other.input() == run.input() && !other.output.hit_a_limit())
        .collect_vec();
    let (runs, failed) = (same_input.len(), same_input.iter().filter(|run| !run.passed()).count());
    if same_input.iter().all(|other| other.agrees_with(run)) {
        None
    } else if failed < runs {
        Some(Condition::FailsSometimes { failed, runs })
    } else {
        Some(Condition::FailsDifferently { runs })
    }
}
