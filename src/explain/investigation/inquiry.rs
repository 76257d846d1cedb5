//! The search for known mistakes.

use std::sync::Arc;

use itertools::Itertools;

use super::findings::Explanation;
use super::session::Session;
use crate::curves::{Budget, Input, Rng, Stream};
use crate::explain::hints::{Evidence, HINT_STEPS, cheapest_first, predicted_failures, probes};
use crate::explain::run::Run;

/// The most rounds of inputs that are run to tell theories apart.
const PROBE_ROUNDS: usize = 10;
/// The work that weighing the runs may take, which is about 10 s. Past it, no mistake is named.
const WEIGHING_STEPS: u64 = 20 * HINT_STEPS;

pub struct Inquiry {
    evidence: Evidence,
    /// How many of the session's runs have been weighed.
    weighed: usize,
    budget: Budget<'static>,
    rng: Rng,
}

impl Inquiry {
    /// Weighs the runs that a session has so far against the theories of `evidence`.
    pub async fn new(session: &Session<'_>, evidence: Evidence) -> Self {
        let mut inquiry = Self::unweighed(session, evidence);
        inquiry.catch_up(session).await;
        inquiry
    }

    fn unweighed(session: &Session, evidence: Evidence) -> Self {
        Self {
            evidence,
            weighed: 0,
            budget: Budget::UNLIMITED.at_most(WEIGHING_STEPS),
            rng: Rng::new(session.plan.seed, Stream::Probes),
        }
    }

    async fn catch_up(&mut self, session: &Session<'_>) {
        self.weigh(session, &session.evidence()[self.weighed..]).await;
        self.weighed = session.evidence().len();
    }

    async fn weigh(&mut self, session: &Session<'_>, runs: &[Arc<Run>]) {
        let runs = runs.iter().sorted_by_cached_key(|run| run.input().complexity());
        for output in cheapest_first(runs.map(|run| Arc::clone(&run.output))) {
            // A budget that has run out leaves no theory, and the findings then rest on conditions.
            let _ = self.evidence.add(output, &mut self.budget);
            session.pause().await;
        }
    }

    /// Small inputs on which the best theory so far expects the program to fail.
    pub fn guesses(&mut self, session: &Session) -> Vec<Input> {
        let best = self.evidence.leaders().into_iter().next();
        let guesses =
            best.map(|it| predicted_failures(&*it.solution, session.plan.variant, &mut self.rng));
        guesses.unwrap_or_default()
    }

    /// Runs the program on the inputs that tell the remaining theories apart, and names what is left.
    pub async fn conclude(mut self, session: &mut Session<'_>) -> Option<Explanation> {
        self.catch_up(session).await;
        for _ in 0..PROBE_ROUNDS {
            let is_new = |input: &Input| session.known(input).is_none();
            let inputs = probes(&self.evidence, session.plan.variant, &mut self.rng, is_new);
            if inputs.is_empty() || !session.has_time() {
                break;
            }
            session.run_new(&inputs).await;
            self.catch_up(session).await;
        }
        self.explanation(session)
    }

    pub fn explanation(&self, session: &Session) -> Option<Explanation> {
        let (variant, hints) = (session.plan.variant, self.evidence.hints());
        let mut solution = variant.problem.diagnosis().solution(variant.rule);
        let best = *self.evidence.leaders().first().filter(|_| !hints.is_empty())?;
        best.mistakes()
            .filter(|it| hints.contains(&it.hint))
            .for_each(|it| it.switch_on(&mut *solution));
        Some(Explanation { hints, solution: Some(solution), ..Explanation::default() })
    }
}

/// Where no theory explains every run: the first mistakes that the plainest inputs alone establish,
/// and the simplest of those inputs that shows them.
pub async fn on_plain_inputs(session: &mut Session<'_>) -> Option<(Explanation, Arc<Run>)> {
    let variant = session.plan.variant;
    let groups =
        variant.problem.diagnosis().plain_inputs(&mut Rng::new(session.plan.seed, Stream::Samples));
    for group in groups {
        let inputs: Vec<_> =
            group.into_iter().filter_map(|records| Input::new(variant, records)).collect();
        let sample = &inputs[..inputs.len() / 4];
        // A first quarter that passes saves the rest.
        if session.run_new(sample).await.iter().all(|run| run.passed()) {
            continue;
        }
        let runs = session.run_new(&inputs).await;
        // Many mistakes together count nothing at all, and so do many other faults.
        if runs.len() < inputs.len() || runs.iter().map(|run| run.output.printed()).all_equal() {
            continue;
        }
        let mut inquiry = Inquiry::unweighed(session, Evidence::of_runs(variant));
        inquiry.weigh(session, &runs).await;
        let simplest =
            runs.into_iter().filter(|run| !run.passed()).min_by_key(|run| run.input().complexity());
        if let Some((explanation, run)) = inquiry.explanation(session).zip(simplest) {
            return Some((Explanation { is_partial: true, ..explanation }, run));
        }
    }
    None
}
