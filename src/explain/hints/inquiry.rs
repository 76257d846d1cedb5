//! The search for known mistakes in a program that can be run again.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;

use super::evidence::{Evidence, cheapest_first};
use super::handed_in::HINT_STEPS;
use super::output::Output;
use super::probes::{predicted_failures, probes};
use crate::curves::{Budget, Hint, Input, Rng, Solution, Stream, Variant};
use crate::explain::compute::compute;
use crate::explain::experiments::{Experiments, Step};

/// The most rounds of inputs that are run to tell theories apart.
const PROBE_ROUNDS: usize = 10;

/// The work that weighing the runs may take, which is about 10 s. Past it, no mistake is named.
const WEIGHING_STEPS: u64 = 20 * HINT_STEPS;

/// Whether a program always does the same with one input.
#[derive(PartialEq)]
pub enum Determinism {
    Deterministic,
    Random,
}

pub struct Inquiry {
    variant: Variant,
    /// How many of the runs have been weighed.
    weighed: usize,
    /// It is lent to another thread for each computation.
    state: Arc<Mutex<State>>,
}

struct State {
    evidence: Evidence,
    budget: Budget<'static>,
    rng: Rng,
}

impl Inquiry {
    /// Weighs the runs so far.
    pub async fn begin(
        experiments: &Experiments<'_>,
        variant: Variant,
        determinism: Determinism,
    ) -> Self {
        let is_random = determinism == Determinism::Random;
        let state = State {
            evidence: compute(move || Evidence::new(variant, f64::INFINITY, is_random)).await,
            budget: Budget::UNLIMITED.at_most(WEIGHING_STEPS),
            rng: Rng::new(experiments.subject.settings.seed, Stream::Probes),
        };
        let mut inquiry = Self { variant, weighed: 0, state: Mutex::new(state).into() };
        inquiry.weigh_new_runs(experiments).await;
        inquiry
    }

    /// Small inputs on which the best theory so far expects the program to fail.
    pub async fn predicted_failures(&mut self) -> Vec<Input> {
        let variant = self.variant;
        self.compute(move |state| match state.evidence.leaders().first() {
            Some(best) => predicted_failures(&*best.solution, variant, &mut state.rng),
            None => Vec::new(),
        })
        .await
    }

    /// Runs the program on inputs that tell the remaining theories apart, until there are none.
    pub async fn probe(&mut self, experiments: &mut Experiments<'_>, step: &mut Step) {
        let variant = self.variant;
        self.weigh_new_runs(experiments).await;
        for _ in 0..PROBE_ROUNDS {
            let tried: HashSet<_> =
                experiments.evidence().map(|run| run.test().input.to_string()).collect();
            let is_new = move |input: &Input| !tried.contains(&input.to_string());
            let inputs =
                self.compute(move |it| probes(&it.evidence, variant, &mut it.rng, is_new)).await;
            if experiments.run(&inputs, step).await.is_empty() {
                break;
            }
            self.weigh_new_runs(experiments).await;
        }
    }

    /// The mistakes that the runs support, and the naive solution with those switched on.
    pub fn conclusion(&self) -> (Vec<Hint>, Option<Arc<dyn Solution>>) {
        let evidence = &self.state.lock().unwrap_or_else(PoisonError::into_inner).evidence;
        let hints = evidence.hints();
        let mut solution = self.variant.problem.diagnosis().solution(self.variant.rule);
        if let Some(best) = evidence.leaders().first() {
            let hinted = best.mistakes().filter(|mistake| hints.contains(&mistake.hint));
            hinted.for_each(|mistake| mistake.switch_on(&mut *solution));
        }
        (hints, Some(solution.into()))
    }

    /// Each output is a computation of its own, so that the search can be cancelled, and takes turns with others.
    async fn weigh_new_runs(&mut self, experiments: &Experiments<'_>) {
        let new =
            experiments.evidence().skip(self.weighed).sorted_by_key(|run| run.test().complexity);
        let outputs = cheapest_first(new.map(|run| Output::of(run, Some(self.variant))).collect());
        self.weighed += outputs.len();
        for output in outputs {
            // A budget that has run out leaves no theory, and so no hint.
            let _ = self.compute(|state| state.evidence.add(output, &mut state.budget)).await;
        }
    }

    async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> T {
        let state = Arc::clone(&self.state);
        compute(move || work(&mut state.lock().unwrap_or_else(PoisonError::into_inner))).await
    }
}
