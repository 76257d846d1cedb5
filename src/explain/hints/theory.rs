//! A set of mistakes that a program might be making, and how it fares against its outputs.

use super::chance;
use super::output::Output;
use super::suspect::Suspect;
use crate::curves::{
    Behaviour, Budget, Exhausted, Hint, Mistake, Prediction, Sighting, Solution, Variant,
};
use crate::grade::Verdict;
use crate::text::Numbers;

/// The further evidence, in bits, that each mistake after the first costs, because there are so many
/// ways to combine them.
const COMBINED_RARITY: f64 = 3.0;

/// A theory that has nothing but guesses for it is given up after this many wrong ones for each right
/// one. Theories of several mistakes get less patience, since there are far more of them.
const MISSES_PER_HIT_ALONE: u32 = 12;
const MISSES_PER_HIT_COMBINED: u32 = 3;

pub struct Theory {
    pub suspects: Vec<Suspect>,
    /// The naive solution with all the mistakes switched on.
    pub solution: Box<dyn Solution>,
    /// How many outputs have been weighed.
    pub weighed: usize,
    /// A run ran out of time or memory although the theory gives no reason for it.
    has_hit_unexplained_limit: bool,
    /// The answers that were not as predicted, but that do not rule the theory out.
    misses: u32,
    /// Whether all the answers were 0 of which it was sure, and right. `None` if there were none.
    foresaw_only_zeros: Option<bool>,
}

/// What an output does to a theory.
pub enum Fit {
    Consistent,
    /// The theory is wrong. If that is because of one answer, this has the index of its item.
    Contradicted(Option<usize>),
}

/// The evidence that each of `mistakes` needs beyond [`chance::ENOUGH`], when they are made together.
pub fn rarity<'a>(mistakes: impl Iterator<Item = &'a Mistake>) -> f64 {
    let each: f64 = mistakes.map(|mistake| mistake.rarity + COMBINED_RARITY).sum();
    (each - COMBINED_RARITY).max(0.0)
}

impl Theory {
    pub fn new(variant: Variant, mistakes: &[&Mistake]) -> Self {
        let solution_without = |left_out| {
            let mut solution = variant.problem.diagnosis().solution(variant.rule);
            let others = (0..mistakes.len()).filter(|&index| Some(index) != left_out);
            others.for_each(|index| mistakes[index].switch_on(&mut *solution));
            solution
        };
        let suspect = |index: usize| Suspect::new(mistakes[index], solution_without(Some(index)));
        Self {
            suspects: (0..mistakes.len()).map(suspect).collect(),
            solution: solution_without(None),
            weighed: 0,
            has_hit_unexplained_limit: false,
            misses: 0,
            foresaw_only_zeros: None,
        }
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> + Clone {
        self.suspects.iter().map(|suspect| &suspect.mistake)
    }

    /// How much less likely than the best imaginable the theory is, in bits.
    pub fn penalty(&self) -> f64 {
        rarity(self.mistakes()) + f64::from(self.misses)
    }

    /// Whether it accounts for wrong answers, or for signs, that `other` can only put up with.
    pub fn explains_more_than(&self, other: &Self) -> bool {
        let signs = |theory: &Self| theory.mistakes().map(|it| it.signs.len()).sum::<usize>();
        self.misses < other.misses || signs(self) > signs(other)
    }

    pub fn has_enough_bits(&self, suspect: &Suspect) -> bool {
        suspect.bits() >= chance::ENOUGH + rarity(self.mistakes())
    }

    /// Whether chance does not explain what this part of the theory has predicted.
    pub fn supports(&self, suspect: &Suspect) -> bool {
        let has_evidence = if suspect.mistake.has_only_signs {
            !self.has_hit_unexplained_limit
        } else {
            self.has_enough_bits(suspect)
        };
        // A broken program prints 0 for most inputs. That fits any theory which predicts 0 where it is
        // sure, and puts the rest down to undefined behaviour.
        let fits_only_zeros = self.misses > 0 && self.foresaw_only_zeros == Some(true);
        has_evidence && !fits_only_zeros && suspect.signs_seen.iter().all(|&seen| seen)
    }

    /// The hints for the parts that are supported.
    pub fn hints(&self) -> Vec<Hint> {
        let supported = self.suspects.iter().filter(|suspect| self.supports(suspect));
        supported.map(|suspect| suspect.mistake.hint).collect()
    }

    /// Whether the theory has only guessed at undefined behaviour, and nearly always wrongly. No run
    /// may ever contradict such a theory, but it will not be named, and weighing it takes time.
    pub fn is_hopeless(&self) -> bool {
        let allowed = match self.suspects.len() {
            0 => return false,
            1 => MISSES_PER_HIT_ALONE,
            _ => MISSES_PER_HIT_COMBINED,
        };
        self.suspects.iter().all(|suspect| {
            !suspect.mistake.has_only_signs
                && suspect.certain.hits == 0
                && self.misses >= allowed * (1 + suspect.guessed.hits)
        })
    }

    /// Weighs one output. If the program `is_random`, nothing that it does is certain.
    pub fn weigh(
        &mut self,
        output: &Output,
        is_random: bool,
        budget: &mut Budget,
    ) -> Result<Fit, Exhausted> {
        if !output.has_finished() {
            self.weigh_ending(output, output.verdict, is_random, budget)
        } else if output.is_abridged {
            self.weigh_ending(output, Verdict::OutputLimit, is_random, budget)
        } else {
            self.weigh_answers(output, is_random, budget)
        }
    }

    fn weigh_answers(
        &mut self,
        output: &Output,
        is_random: bool,
        budget: &mut Budget,
    ) -> Result<Fit, Exhausted> {
        let answers = output.answers();
        let is_aligned = answers.len() == output.items.len();
        // After undefined behaviour, it may no longer be known which answer is whose.
        let mut has_lost_track = is_random;
        for (index, item) in output.items.iter().enumerate() {
            budget.spend(1)?;
            let prediction = self.solution.predict(item, budget)?;
            let answer = answers.get(index).map_or("", |it| it);
            if !has_lost_track && rules_out(&prediction, answer) {
                return Ok(Fit::Contradicted(Some(index)));
            }
            // An answer that is merely missing from the end of the output shows no sign.
            if is_aligned || !has_lost_track && !answer.is_empty() {
                self.note_signs(item, sighting(&prediction, answer));
            }
            let is_certain = !has_lost_track
                && matches!(prediction.behaviour, Behaviour::Prints | Behaviour::MayExhaust);
            for suspect in &mut self.suspects {
                suspect.score(item, &prediction, Some(answer), is_certain, budget)?;
            }
            if prediction.behaviour != Behaviour::Undefined && prediction.allows(answer) {
                *self.foresaw_only_zeros.get_or_insert(true) &= answer == "0";
            }
            self.misses +=
                u32::from(!prediction.allows(answer) && prediction.behaviour != Behaviour::Fails);
            has_lost_track |= !is_aligned && !is_certain;
        }
        let has_too_many = answers.len() > output.items.len() && !has_lost_track;
        Ok(if has_too_many { Fit::Contradicted(None) } else { Fit::Consistent })
    }

    /// Weighs a run whose answers are lost, so that any of its items may be the cause.
    fn weigh_ending(
        &mut self,
        output: &Output,
        verdict: Verdict,
        is_random: bool,
        budget: &mut Budget,
    ) -> Result<Fit, Exhausted> {
        let hit_a_limit = verdict.hits_a_limit();
        if hit_a_limit && self.has_hit_unexplained_limit {
            return Ok(Fit::Consistent);
        }
        let mut causes = Vec::new();
        for item in &output.items {
            let prediction = self.solution.predict(item, budget)?;
            if may_cause(prediction.behaviour, verdict) {
                causes.push((item, prediction));
            }
        }
        match &causes[..] {
            // A program can be too slow as well as mistaken.
            [] if hit_a_limit => self.has_hit_unexplained_limit = true,
            [] if !is_random => return Ok(Fit::Contradicted(None)),
            [(item, _)] if hit_a_limit => self.note_signs(item, Sighting::Exhausted),
            [(item, prediction)] if verdict == Verdict::RuntimeError => {
                self.note_signs(item, Sighting::Crashed);
                if prediction.behaviour == Behaviour::Crashes {
                    for suspect in &mut self.suspects {
                        suspect.score(item, prediction, None, !is_random, budget)?;
                    }
                }
            }
            _ => {}
        }
        Ok(Fit::Consistent)
    }

    fn note_signs(&mut self, item: &[Numbers], sighting: Sighting) {
        self.suspects.iter_mut().for_each(|suspect| suspect.note_signs(item, sighting));
    }
}

/// Whether a program that behaves as predicted could not have printed `answer`.
fn rules_out(prediction: &Prediction, answer: &str) -> bool {
    match prediction.behaviour {
        Behaviour::Prints | Behaviour::MayExhaust => !prediction.allows(answer),
        Behaviour::Undefined => false,
        Behaviour::Fails => prediction.allows(answer),
        Behaviour::Crashes | Behaviour::Exhausts => true,
    }
}

fn may_cause(behaviour: Behaviour, verdict: Verdict) -> bool {
    match behaviour {
        Behaviour::Prints => false,
        Behaviour::Undefined | Behaviour::Fails => true,
        Behaviour::Crashes => verdict == Verdict::RuntimeError,
        // An allocation that fails ends many programs with a crash.
        Behaviour::MayExhaust | Behaviour::Exhausts => verdict != Verdict::OutputLimit,
    }
}

fn sighting(prediction: &Prediction, answer: &str) -> Sighting {
    if prediction.allows(answer) {
        return Sighting::Printed;
    }
    let pairs = answer.bytes().zip(prediction.answer().unwrap_or_default().bytes());
    Sighting::Strayed(pairs.take_while(|(a, b)| a == b).count())
}
