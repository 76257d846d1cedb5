//! Chooses the inputs that would confirm a theory or rule it out.

use super::evidence::Evidence;
use super::suspect::tells_apart;
use crate::curves::{Budget, Input, Prediction, Rng, Solution, Variant};

/// The most inputs in one round.
const ROUND: usize = 16;
/// One input usually refutes a wrong theory. A right one needs about this many.
const TO_CONFIRM: usize = 6;
/// The most theories that one round looks into.
const THEORIES: usize = 48;
/// How many random inputs are tried on the models, to find one that tells two solutions apart.
const ATTEMPTS: usize = 300;

/// Inputs that `is_new` allows, and on which the theories that still stand disagree. When there are
/// none, more runs would not change the hints.
pub fn probes(
    evidence: &Evidence,
    variant: Variant,
    rng: &mut Rng,
    is_new: impl Fn(&Input) -> bool,
) -> Vec<Input> {
    let mut round = Round { variant, rng, is_new, chosen: Vec::new() };
    if let [best, rivals @ ..] = &evidence.leaders()[..] {
        for rival in rivals.iter().filter(|rival| rival.hints() != best.hints()) {
            round.contrast(&*rival.solution, &*best.solution, 1);
        }
    }
    for theory in evidence.theories().iter().take(THEORIES) {
        let doubted = theory.suspects.iter().filter(|suspect| !theory.supports(suspect));
        for suspect in doubted.filter(|suspect| !suspect.most_guesses_were_wrong()) {
            if suspect.mistake.has_only_signs || theory.has_enough_bits(suspect) {
                let signs = suspect.mistake.signs.iter().zip(&suspect.signs_seen);
                for (sign, _) in signs.filter(|(_, seen)| !**seen) {
                    round.choose(Input::new(variant, vec![sign.probe]));
                }
            } else {
                let is_promising = suspect.certain.hits + suspect.guessed.hits > 1;
                let wanted = if is_promising { TO_CONFIRM } else { 1 };
                round.contrast(&*theory.solution, &*suspect.without, wanted);
            }
        }
    }
    round.chosen
}

/// Small inputs on which `solution` is expected to fail.
pub fn predicted_failures(solution: &dyn Solution, variant: Variant, rng: &mut Rng) -> Vec<Input> {
    let right = variant.problem.diagnosis().solution(variant.rule);
    let inputs = (0..ATTEMPTS).filter_map(|_| Input::new(variant, solution.probe(rng)));
    inputs.filter(|input| differ(solution, &*right, input)).collect()
}

struct Round<'a, F> {
    variant: Variant,
    rng: &'a mut Rng,
    is_new: F,
    chosen: Vec<Input>,
}

impl<F: Fn(&Input) -> bool> Round<'_, F> {
    fn choose(&mut self, input: Option<Input>) -> bool {
        let has_room = self.chosen.len() < ROUND;
        let input =
            input.filter(|input| has_room && (self.is_new)(input) && !self.chosen.contains(input));
        input.map(|input| self.chosen.push(input)).is_some()
    }

    /// Sees to it that the round has `wanted` inputs on which the two solutions differ.
    fn contrast(&mut self, one: &dyn Solution, other: &dyn Solution, wanted: usize) {
        let mut found = self.chosen.iter().filter(|input| differ(one, other, input)).count();
        for _ in 0..ATTEMPTS * wanted {
            if found >= wanted || self.chosen.len() == ROUND {
                return;
            }
            let input = Input::new(self.variant, one.probe(self.rng));
            found += usize::from(self.choose(input.filter(|input| differ(one, other, input))));
        }
    }
}

fn differ(one: &dyn Solution, other: &dyn Solution, input: &Input) -> bool {
    let predict = |solution: &dyn Solution, item| -> Prediction {
        let prediction = solution.predict(item, &mut { Budget::UNLIMITED });
        prediction.expect("the budget is unlimited")
    };
    input.items().any(|item| tells_apart(&predict(one, item), &predict(other, item)))
}
