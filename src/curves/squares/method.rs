//! The `CountSquares` method, and the same answer as a plain function.

use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;
use prost::{DecodeError, Message};

use super::count::{self, MAX_CURVES, check_curve_count};
use super::curve::Curve;
use crate::api::{self, Rejection, Rpc, SquareRule, wire};
use crate::curves::budget::Budget;
use crate::curves::method::{Allowance, ItemMethod, JobLimits, NoAnswer, Outcome, REJECTION_BYTES};
use crate::curves::rule::Rule;

/// Answers one squares job in this thread, as a server with the default limits would.
///
/// ```
/// use dragon_judge::api::{Curve, SquareRule};
///
/// let curve = Curve { generation: 40, ..Curve::default() };
/// assert_eq!(dragon_judge::count_squares(&[curve], SquareRule::Corners), Ok(549_514_489_148));
/// ```
///
/// # Errors
///
/// A number is out of range, or the job is past the default budget of work or memory.
pub fn count_squares(curves: &[api::Curve], rule: SquareRule) -> Result<u64, Rejection> {
    check_curve_count(curves.len() as u64)?;
    let mut job = Job::default();
    job.add(curves);
    let limits = JobLimits::DEFAULT;
    let rule = Rule::from_number(rule.into())?;
    count::count_squares(job.check()?, rule, &mut limits.allowance(None).budget)
        .map_err(|cause| limits.refusal("the job", cause))
}

/// The steps, and the most bytes at once, that a job of `x y d g` curves takes from the default
/// budget, or `None` if it is refused. This is for benchmarks, and may change.
#[doc(hidden)]
pub fn cost_of_squares(job: &[[i64; 4]], rule: SquareRule) -> Option<(u64, usize)> {
    let curves: Result<Vec<_>, _> = job.iter().copied().map(Curve::new).collect();
    let peak = AtomicUsize::new(0);
    let mut budget = Budget {
        observer: Some(&|bytes| _ = peak.fetch_max(bytes, Ordering::Relaxed)),
        ..JobLimits::DEFAULT.allowance(None).budget
    };
    let rule = Rule::from_number(rule.into()).ok()?;
    count::count_squares(&curves.ok()?, rule, &mut budget).ok()?;
    Some((JobLimits::DEFAULT.steps - budget.steps, peak.load(Ordering::Relaxed)))
}

pub struct CountSquares;

impl ItemMethod for CountSquares {
    const RPC: Rpc = Rpc::COUNT_SQUARES;
    type Item = Bytes;
    type Scratch = Job;

    fn read(encoded: &[u8], batch: &Bytes) -> (Bytes, usize) {
        (batch.slice_ref(encoded), REJECTION_BYTES)
    }

    #[inline]
    fn answer(
        item: &Bytes,
        job: &mut Job,
        allowance: &mut Allowance,
        response: &mut Vec<u8>,
    ) -> Result<Outcome, NoAnswer> {
        // A curve can take 2 bytes here and 32 once decoded, so a long job's curves are counted first.
        if item.len() > 2 * MAX_CURVES {
            check_curve_count(wire::items(item).total()? as u64)?;
        }
        let rule = Rule::from_number(job.decode(item)?)?;
        let count = count::count_squares(job.check()?, rule, &mut allowance.budget);
        wire::put_count(response, count.map_err(|cause| allowance.give_up("the job", cause))?);
        Ok(Outcome::Answered)
    }
}

/// A job's curves, before and after they are checked.
#[derive(Default)]
pub struct Job {
    numbers: Vec<[i64; 4]>,
    curves: Vec<Curve>,
}

impl Job {
    fn add(&mut self, curves: &[api::Curve]) {
        self.numbers.extend(curves.iter().map(|it| [it.x, it.y, it.direction, it.generation]));
    }

    /// Replaces the curves with those of an encoded job, and returns its rule.
    fn decode(&mut self, item: &[u8]) -> Result<i32, DecodeError> {
        self.numbers.clear();
        let rest = api::SquaresJob::decode(wire::plain_records(item, &mut self.numbers))?;
        self.add(&rest.curves);
        Ok(rest.rule)
    }

    #[inline]
    fn check(&mut self) -> Result<&[Curve], Rejection> {
        self.curves.clear();
        for (number, &curve) in (1..).zip(&self.numbers) {
            let curve = Curve::new(curve).map_err(|cause| Rejection {
                message: format!("curve {number}: {cause}"),
                ..cause.into()
            })?;
            self.curves.push(curve);
        }
        Ok(&self.curves)
    }
}
