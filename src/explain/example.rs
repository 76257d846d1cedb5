//! Finds the simplest failing input, and makes sure that it really fails.

use std::sync::Arc;

use itertools::Itertools;

use super::experiments::{Experiments, Step};
use super::findings::{Condition, Shrinking};
use super::shrink::shrink;
use crate::curves::{Input, Variant};
use crate::grade::{JudgedRun, Stage};

/// A run is repeated this often at most, to see whether it always does the same.
const REPEATS: usize = 8;

/// The repeats stop after this long, or after ten times as long once they are seen to differ.
const REPEAT_SECONDS: f64 = 0.3;

/// How many of the inputs on which a theory predicts a failure are tried before shrinking.
const PREDICTED_FAILURES: usize = 2;

/// The failure that a report shows.
pub struct Example {
    pub run: Arc<JudgedRun>,
    pub shrinking: Shrinking,
    /// How runs on one input differed, if the program does not always do the same.
    pub variation: Option<Condition>,
}

impl Example {
    /// Whether the program both passes and fails on one input.
    pub fn is_erratic(&self) -> bool {
        self.shrinking == Shrinking::Erratic
    }
}

/// For a problem whose inputs cannot be shrunk: the smallest failing test that may be shown, best one that
/// fails as `failure` does. If none may be, it is `failure`.
pub async fn choose(experiments: &mut Experiments<'_>, failure: Arc<JudgedRun>) -> Example {
    let settings = experiments.subject.settings;
    let shown = experiments.evidence().filter(|run| !run.passed() && settings.may_show(run.test()));
    let best = shown.min_by_key(|run| {
        (!Arc::ptr_eq(run, &failure), run.verdict != failure.verdict, run.test().complexity)
    });
    let run = best.cloned().unwrap_or(failure);
    let variation = if run.verdict.hits_a_limit() { None } else { repeat(experiments, &run).await };
    let is_erratic = matches!(variation, Some(Condition::FailsSometimes { .. }));
    Example {
        run,
        shrinking: if is_erratic { Shrinking::Erratic } else { Shrinking::Chosen },
        variation,
    }
}

/// Shrinks `failure`, or the first of the simpler `candidates` that fails in the same way.
pub async fn find(
    experiments: &mut Experiments<'_>,
    variant: Variant,
    failure: Arc<JudgedRun>,
    candidates: Vec<Input>,
) -> Example {
    let erratic = |run, variation| Example { run, shrinking: Shrinking::Erratic, variation };
    if failure.timed_out()
        && let Some((hang, variation)) = chance_hang(experiments)
    {
        return erratic(hang, Some(variation));
    }
    let hit_a_limit = failure.verdict.hits_a_limit();
    let before = if hit_a_limit { None } else { repeat(experiments, &failure).await };
    if let Some(Condition::FailsSometimes { .. }) = before {
        return erratic(failure, before);
    }

    let mut step = Step::new(Stage::Shrinking, experiments.subject.settings.shrink_seconds);
    let start = simpler_start(experiments, variant, &failure, candidates, &mut step).await;
    if experiments.has_cost_too_much() {
        // A candidate that was cut short may have ended the step early. Shrinking still gets its own time.
        step.seconds_left = experiments.subject.settings.shrink_seconds;
    }
    step.short_limit = experiments.short_limit_for(&start);
    let (path, shrinking) = shrink(experiments, variant, start, step).await;
    if hit_a_limit {
        let unshrunk = Example { run: failure, shrinking: Shrinking::NearLimit, variation: None };
        return confirm_limit(experiments, &path, shrinking).await.unwrap_or(unshrunk);
    }

    let smallest = Arc::clone(&path[path.len() - 1]);
    let after = repeat(experiments, &smallest).await;
    if let Some(Condition::FailsSometimes { .. }) = after {
        // Shrinking has followed a chance failure, so its result means nothing.
        return erratic(failure, after);
    }
    // The largest input that passed is repeated too. If it now fails, the program fails by chance.
    let passes = experiments.evidence().filter(|run| run.passed());
    if let Some(largest) = passes.max_by_key(|run| lines(run)).cloned()
        && let variation @ Some(_) = repeat(experiments, &largest).await
    {
        return erratic(smallest, variation);
    }
    Example { run: smallest, shrinking, variation: after.or(before) }
}

/// A run that timed out on an input which has also passed. That counts only if the pass was far from the
/// limit, so the program hangs by chance.
fn chance_hang(experiments: &Experiments) -> Option<(Arc<JudgedRun>, Condition)> {
    experiments.evidence().filter(|run| run.timed_out()).find_map(|hang| {
        let same_input = experiments.evidence().filter(|it| it.test().input == hang.test().input);
        let runs = same_input.clone().count();
        let failed = same_input.filter(|run| !run.passed()).count();
        (failed < runs).then(|| (Arc::clone(hang), Condition::FailsSometimes { failed, runs }))
    })
}

fn lines(run: &JudgedRun) -> usize {
    run.test().input.lines().count()
}

/// A run on one of the `candidates`, or on an edge case of one record, that fails as `failure` does; or else `failure`.
/// Starting from a small input saves a slow program most of its runs.
async fn simpler_start(
    experiments: &mut Experiments<'_>,
    variant: Variant,
    failure: &Arc<JudgedRun>,
    mut candidates: Vec<Input>,
    step: &mut Step,
) -> Arc<JudgedRun> {
    if failure.is_costly() && variant.input_of(failure.test()).records().len() == 1 {
        return Arc::clone(failure);
    }
    candidates.sort_by_key(Input::complexity);
    candidates.truncate(PREDICTED_FAILURES);
    let cases = variant.cases(experiments.subject.settings.seed);
    let edge_cases = cases.take_while(|case| !case.is_random).map(|case| case.input);
    candidates
        .extend(edge_cases.filter(|it| it.records().len() == 1).sorted_by_key(Input::complexity));
    candidates.retain(|input| input.complexity() < failure.test().complexity);
    let verdict = failure.verdict;
    let found = experiments.run_until(&candidates, step, move |run| run.verdict == verdict).await;
    found.unwrap_or_else(|| Arc::clone(failure))
}

/// The last run on `path`, or else the first with as few records, if it also runs out of time or
/// memory alone and under the full limit. A program that is merely slow passes once its numbers are lowered.
async fn confirm_limit(
    experiments: &mut Experiments<'_>,
    path: &[Arc<JudgedRun>],
    shrinking: Shrinking,
) -> Option<Example> {
    let last = path.len() - 1;
    let fewest_records = path.partition_point(|run| lines(run) > lines(&path[last]));
    let mut choices = vec![(last, shrinking), (fewest_records, Shrinking::NearLimit)];
    choices.dedup_by_key(|(index, _)| *index);
    for (index, shrinking) in choices {
        let input = &path[index].test().input;
        let confirmed =
            experiments.evidence().find(|run| run.order.alone && run.test().input == *input);
        let run = match confirmed {
            Some(run) => Arc::clone(run),
            None => experiments.repeat(&path[index]).await?,
        };
        if run.verdict == path[0].verdict {
            return Some(Example { run, shrinking, variation: None });
        }
    }
    None
}

/// Repeats a run alone a few times, and says how the runs on its input differ, if they do.
async fn repeat(experiments: &mut Experiments<'_>, run: &JudgedRun) -> Option<Condition> {
    let mut seconds = 0.0;
    for _ in 0..REPEATS {
        seconds += experiments.repeat(run).await.map_or(f64::INFINITY, |again| again.seconds);
        let patience = if variation(experiments, run).is_some() { 10.0 } else { 1.0 };
        if seconds > patience * REPEAT_SECONDS {
            break;
        }
    }
    variation(experiments, run)
}

/// How the runs on the input of `run` differ. Near a limit even a deterministic program ends differently
/// from run to run, so runs that hit one are left out.
fn variation(experiments: &Experiments, run: &JudgedRun) -> Option<Condition> {
    let same_input = experiments.evidence().filter(|other| other.test().input == run.test().input);
    let same_input = same_input.filter(|other| !other.verdict.hits_a_limit()).collect_vec();
    let runs = same_input.len();
    let failed = same_input.iter().filter(|run| !run.passed()).count();
    if same_input.iter().all(|other| other.agrees_with(run)) {
        None
    } else if failed < runs {
        Some(Condition::FailsSometimes { failed, runs })
    } else {
        Some(Condition::FailsDifferently { runs })
    }
}
