//! Bounds what a program can cost by failing expensively: by hanging, or by filling its memory or output.
//!
//! The tests stop at a number of such failures. Explaining stops at an amount of time, and makes that
//! go further by cutting runs short.

use std::sync::Arc;

use super::plan::Plan;
use crate::explain::run::Run;

/// After this many costly failures, the rest of a scored set counts as not passed.
pub const COSTLY_FAILURES: usize = 3;
/// Once costly failures have taken this long, those of the tests included, a run gets its full time
/// only to confirm the example. A caller who allows longer for shrinking allows it here too.
const COSTLY_SECONDS: f64 = 10.0;

/// A short limit is a multiple of the slowest run so far, plus some seconds for a busy machine. It is
/// tight for a program that is known to hang, and loose for one that only might.
const HANGS: (f64, f64) = (2.0, 0.3);
const MAY_HANG: (f64, f64) = (3.0, 1.0);
/// The short limit where no run has passed, as a share of the full one.
const SHARE_OF_LIMIT: f64 = 0.1;

pub fn allowance(plan: &Plan) -> f64 {
    COSTLY_SECONDS.max(plan.shrink_seconds)
}

/// A limit for the runs that look into `failure`. `None` if it would save nothing.
pub fn short_limit(
    plan: &Plan,
    evidence: &[Arc<Run>],
    failure: &Run,
    records: usize,
) -> Option<f64> {
    if failure.timed_out() {
        return tight_limit(plan, evidence, records);
    }
    let slowest = slowest_pass(evidence, usize::MAX).unwrap_or(0.0);
    if_shorter(plan, evidence, with_margin(slowest.max(failure.message.seconds), MAY_HANG))
}

/// The limit for a program that is known to run away, on inputs of at most this many `records`.
pub fn tight_limit(plan: &Plan, evidence: &[Arc<Run>], records: usize) -> Option<f64> {
    let limit = match slowest_pass(evidence, records).or(slowest_pass(evidence, usize::MAX)) {
        Some(slowest) => with_margin(slowest, HANGS),
        None => plan.time_limit? * SHARE_OF_LIMIT,
    };
    if_shorter(plan, evidence, limit)
}

fn slowest_pass(evidence: &[Arc<Run>], records: usize) -> Option<f64> {
    let passed =
        evidence.iter().filter(|run| run.passed() && run.input().records().len() <= records);
    passed.map(|run| run.message.seconds).reduce(f64::max)
}

fn with_margin(seconds: f64, (times, plus): (f64, f64)) -> f64 {
    times * seconds + plus
}

/// A caller who reports no times gets no short limits.
fn if_shorter(plan: &Plan, evidence: &[Arc<Run>], limit: f64) -> Option<f64> {
    let is_timed = evidence.iter().any(|run| run.message.seconds > 0.0);
    (is_timed && limit < plan.time_limit?).then_some(limit)
}
