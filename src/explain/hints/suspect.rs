//! One mistake of a theory, and the evidence that the program makes it.

use rustc_hash::FxHashSet;

use super::chance;
use crate::curves::{Behaviour, Budget, Exhausted, Mistake, Prediction, Sighting, Solution};
use crate::text::Numbers;

/// Evidence beyond this changes nothing, and is not worth the second prediction that it takes.
const SETTLED: f64 = 10.0 * chance::ENOUGH;

pub struct Suspect {
    pub mistake: Mistake,
    /// The solution with only the theory's other mistakes. Only where that predicts something else
    /// does an output say anything about this one.
    pub without: Box<dyn Solution>,
    /// The predictions that had to come true.
    pub certain: TrackRecord,
    /// The guesses at undefined behaviour.
    pub guessed: TrackRecord,
    /// Which of the mistake's signs have been seen.
    pub signs_seen: Vec<bool>,
    /// The items that have been scored. An item that comes again is no new evidence.
    scored: FxHashSet<Vec<Numbers>>,
}

#[derive(Default)]
pub struct TrackRecord {
    bits: f64,
    pub hits: u32,
    misses: u32,
}

impl Suspect {
    pub fn new(mistake: &Mistake, without: Box<dyn Solution>) -> Self {
        Self {
            mistake: mistake.clone(),
            without,
            certain: TrackRecord::default(),
            guessed: TrackRecord::default(),
            signs_seen: vec![false; mistake.signs.len()],
            scored: FxHashSet::default(),
        }
    }

    /// Guesses count for a mistake, unless most are wrong: the right ones may then be chance.
    pub fn bits(&self) -> f64 {
        self.certain.bits + if self.most_guesses_were_wrong() { 0.0 } else { self.guessed.bits }
    }

    pub fn most_guesses_were_wrong(&self) -> bool {
        self.guessed.misses > self.guessed.hits
    }

    /// Takes in the answer that was printed for an item, or `None` for a crash.
    pub fn score(
        &mut self,
        item: &[Numbers],
        prediction: &Prediction,
        printed: Option<&str>,
        is_certain: bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        if self.certain.bits > SETTLED
            || self.mistake.has_only_signs
            || !self.scored.insert(item.to_vec())
        {
            return Ok(());
        }
        let otherwise = self.without.predict(item, budget)?;
        if !tells_apart(prediction, &otherwise) {
            return Ok(());
        }
        let bits = printed.map_or(Some(chance::CRASH), |printed| {
            let is_telling = prediction.allows(printed) && !otherwise.allows(printed);
            is_telling.then(|| chance::of_match(printed, otherwise.answer().unwrap_or_default()))
        });
        let score = if is_certain { &mut self.certain } else { &mut self.guessed };
        score.bits += bits.unwrap_or(0.0);
        score.hits += u32::from(bits.is_some());
        score.misses += u32::from(bits.is_none());
        Ok(())
    }

    /// Notes the signs that what the program did with an item shows.
    pub fn note_signs(&mut self, item: &[Numbers], sighting: Sighting) {
        for (sign, seen) in self.mistake.signs.iter().zip(&mut self.signs_seen) {
            *seen |= (sign.is_shown)(item[0], sighting);
        }
    }
}

/// Whether a run could show which of two predictions is the right one.
pub fn tells_apart(one: &Prediction, other: &Prediction) -> bool {
    let is_definite = |p: &Prediction| p.behaviour != Behaviour::Fails && !p.answers.is_empty();
    is_definite(one) && is_definite(other) && one.answer() != other.answer()
}
