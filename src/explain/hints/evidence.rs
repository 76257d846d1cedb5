//! Weighs a program's outputs against every theory, and names the mistakes that they support.

use itertools::Itertools;

use super::chance;
use super::output::Output;
use super::theory::{Fit, Theory, rarity};
use crate::curves::{Budget, Exhausted, Hint, Mistake, Variant};

/// A theory whose penalty is within this many bits of the best one's is its rival.
const RIVALRY: f64 = 2.0;
pub struct Evidence {
    variant: Variant,
    /// The most evidence, in bits, that the outputs could give. Theories that need more are not tried.
    ceiling: f64,
    /// The program is not deterministic, so no single output rules a theory out.
    is_random: bool,
    outputs: Vec<Output>,
    /// The theories that no output contradicts.
    theories: Vec<Theory>,
}

impl Evidence {
    /// Starts with the theories of no mistake, of one and, for a deterministic program, of two. Theories
    /// of more would match by chance.
    pub fn new(variant: Variant, ceiling: f64, is_random: bool) -> Self {
        let mut evidence =
            Self { variant, ceiling, is_random, outputs: Vec::new(), theories: Vec::new() };
        (0..=if is_random { 1 } else { 2 }).for_each(|size| evidence.propose(size));
        evidence
    }

    fn propose(&mut self, size: usize) {
        let is_provable = |mistakes: &[&Mistake]| {
            let needed = chance::ENOUGH + rarity(mistakes.iter().copied());
            // Each of two mistakes needs evidence of its own, and one number cannot give that much.
            let needed = if size == 2 { needed + chance::ENOUGH } else { needed };
            // Failures that come by chance would sooner or later show any sign, so a mistake that has
            // only signs is not tried on a program that is not deterministic.
            mistakes
                .iter()
                .all(|it| if it.has_only_signs { !self.is_random } else { needed <= self.ceiling })
        };
        let all = self.variant.problem.diagnosis().mistakes();
        let provable = all.iter().filter(|&mistake| is_provable(&[mistake]));
        let sets = provable.combinations(size).filter(|set| is_provable(set));
        let sets =
            sets.filter(|set| set.iter().array_combinations().all(|[a, b]| a.part != b.part));
        self.theories.extend(sets.map(|set| Theory::new(self.variant, &set)));
    }

    /// Weighs one more output. If the budget runs out, no theory is left.
    pub fn add(&mut self, output: Output, budget: &mut Budget) -> Result<(), Exhausted> {
        self.outputs.push(output);
        let mut waiting = std::mem::take(&mut self.theories);
        let mut standing = Vec::new();
        'theories: while let Some(mut theory) = waiting.pop() {
            for output in &self.outputs[theory.weighed..] {
                if let Fit::Contradicted(index) = theory.weigh(output, self.is_random, budget)? {
                    waiting.extend(
                        index.into_iter().flat_map(|index| self.extended(&theory, output, index)),
                    );
                    continue 'theories;
                }
                if !self.is_random && theory.is_hopeless() {
                    continue 'theories;
                }
            }
            theory.weighed = self.outputs.len();
            standing.push(theory);
        }
        standing.reverse();
        standing.sort_by(|a, b| {
            a.suspects.len().cmp(&b.suspects.len()).then(a.penalty().total_cmp(&b.penalty()))
        });
        self.theories = standing;
        Ok(())
    }

    /// The theories that add to `theory` a mistake that is inferred from the output, such as a stray point at some
    /// place, so as to explain the answer that contradicted it.
    fn extended(&self, theory: &Theory, output: &Output, index: usize) -> Vec<Theory> {
        let answers = output.answers();
        let Some(answer) = answers.get(index).filter(|_| theory.suspects.len() < 2) else {
            return Vec::new();
        };
        let listed = self.variant.problem.diagnosis().mistakes();
        let is_new = |mistake: &&Mistake| listed.iter().all(|known| known.hint != mistake.hint);
        let is_provable = |mistake: &&Mistake| chance::ENOUGH + mistake.rarity <= self.ceiling;
        let with =
            |mistake| Theory::new(self.variant, &theory.mistakes().chain([mistake]).collect_vec());
        let inferred = theory.solution.infer(&output.items[index], answer);
        inferred.iter().filter(is_provable).filter(is_new).map(with).collect()
    }

    /// The theories that no output contradicts, the simplest and commonest first.
    pub fn theories(&self) -> &[Theory] {
        &self.theories
    }

    /// The best theory, followed by the others that the outputs support about as well.
    pub fn leaders(&self) -> Vec<&Theory> {
        let named = self.theories.iter().map(|theory| (theory, theory.hints()));
        let mut named = named.filter(|(_, hints)| !hints.is_empty()).collect_vec();
        // Where a theory is supported whole, those that have an unsupported part are left out.
        let is_whole =
            |(theory, hints): &(&Theory, Vec<Hint>)| hints.len() == theory.suspects.len();
        if named.iter().any(is_whole) {
            named.retain(is_whole);
        }
        let is_outdone = |(theory, hints): &&(&Theory, Vec<Hint>)| {
            named.iter().any(|(larger, more)| {
                more.len() > hints.len()
                    && hints.iter().all(|hint| more.contains(hint))
                    && larger.explains_more_than(theory)
            })
        };
        let mut leaders = named.iter().filter(|it| !is_outdone(it)).map(|(theory, _)| *theory);
        let Some(best) = leaders.next() else {
            return Vec::new();
        };
        let is_rival = |other: &&Theory| {
            other.suspects.len() == best.suspects.len()
                && other.penalty() < best.penalty() + RIVALRY
        };
        [best].into_iter().chain(leaders.filter(is_rival)).collect()
    }

    /// The mistakes on which the best theory and all its rivals agree.
    pub fn hints(&self) -> Vec<Hint> {
        let agreed = self.leaders().into_iter().map(Theory::hints).reduce(|mut agreed, other| {
            agreed.retain(|hint| other.contains(hint));
            agreed
        });
        agreed.unwrap_or_default()
    }
}

/// The order that rules theories out for the least work: small inputs first, with about as many
/// records that failed as records that passed. Either kind alone leaves hundreds standing.
pub fn cheapest_first(outputs: Vec<Output>) -> Vec<Output> {
    let mut records_so_far = [0; 2];
    let by_size = outputs.into_iter().sorted_by_key(|output| output.records().count());
    let ranked = by_size.map(|output| {
        let of_its_kind = &mut records_so_far[usize::from(output.passed())];
        *of_its_kind += output.records().count();
        (*of_its_kind, output)
    });
    ranked.sorted_by_key(|&(rank, _)| rank).map(|(_, output)| output).collect()
}
