//! How much work an item may take, and what happens to one that needs more.
//!
//! Every item is first tried on the async threads, with a small budget. One that runs out is
//! *heavy*: it starts again on a thread of its own, with the server's full budget.

use std::sync::atomic::AtomicBool;

use super::Config;
use super::unanswered::Unanswered;
use crate::api::{Rejection, RejectionReason};
use crate::curve::{Budget, Curve, Exhausted, Rule, count_squares};

/// About 3 ms: as long as one item may keep an async thread from other streams.
const QUICK_STEPS: u64 = 400_000;
/// About half a second for all the hints of one submission. Costlier hints are left out.
const HINT_STEPS: u64 = 60_000_000;

pub struct Effort<'a> {
    /// The server's budget for one job.
    full: Budget<'a>,
    /// What is left for this item, if it is being tried on the async threads.
    quick: Option<Budget<'a>>,
}

impl<'a> Effort<'a> {
    pub fn heavy(config: &Config, stop: Option<&'a AtomicBool>) -> Self {
        let bytes = (config.max_job_mib as usize) << 20;
        Self {
            full: Budget {
                steps: config.max_job_steps,
                bytes,
                stop,
            },
            quick: None,
        }
    }

    #[inline]
    pub fn quick(config: &Config) -> Self {
        let full = Self::heavy(config, None).full;
        Self {
            full,
            quick: Some(Budget {
                steps: full.steps.min(QUICK_STEPS),
                ..full
            }),
        }
    }

    /// The share of its budget that a quick try has used, from 0 to 1.
    #[inline]
    pub fn used(&self) -> f32 {
        let left = self.quick.map_or(0, |quick| quick.steps);
        (self.full.steps.min(QUICK_STEPS) - left) as f32 / QUICK_STEPS as f32
    }

    /// Makes an item heavy if merely reading its `bytes` takes too long.
    pub fn read(&self, bytes: usize) -> Result<(), Unanswered> {
        if self.quick.is_some() && bytes as u64 > QUICK_STEPS {
            Err(Unanswered::Heavy)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn count(&mut self, curves: &[Curve], rule: Rule) -> Result<u64, Exhausted> {
        count_squares(
            curves,
            rule,
            self.quick.as_mut().unwrap_or(&mut { self.full }),
        )
    }

    /// What `find` finds within the budget for hints, or nothing.
    pub fn hints<T: Default, E>(
        &mut self,
        find: impl FnOnce(&mut Budget) -> Result<T, E>,
    ) -> Result<T, Unanswered> {
        match &mut self.quick {
            Some(quick) => find(quick).map_err(|_| Unanswered::Heavy),
            None => {
                let mut budget = Budget {
                    steps: self.full.steps.min(HINT_STEPS),
                    ..self.full
                };
                Ok(find(&mut budget).unwrap_or_default())
            }
        }
    }

    /// What becomes of the item when the count of `job` was given up.
    pub fn give_up(&self, job: &str, cause: Exhausted) -> Unanswered {
        if self.quick.is_some() {
            return Unanswered::Heavy;
        }
        let Budget { steps, bytes, .. } = self.full;
        let limit = match cause {
            Exhausted::Memory => format!("{} MiB (dragon-server --max-job-mib)", bytes >> 20),
            _ => format!("{steps} steps (dragon-server --max-job-steps)"),
        };
        let message = format_args!("{job} needs more than the limit of {limit}");
        Rejection::new(RejectionReason::LimitExceeded, message).into()
    }
}
