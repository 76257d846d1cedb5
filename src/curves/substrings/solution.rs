//! The naive solution of the substrings problem, with a switch for each known mistake.

use super::string::Substring;
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::mistake::{Behaviour, Prediction, Solution};
use crate::curves::picture::{Caption, Captions};
use crate::curves::rng::Rng;
use crate::text::{Numbers, Records};

/// Students cap their tables of lengths at about this value, since no position is larger.
pub const CAP: i64 = 1_000_000_000;
/// The last generation whose lengths fit in 32 bits, however they are indexed and added up.
pub const LAST_THAT_FITS: i64 = 28;
/// From this generation on, no machine that judges programs holds the whole string.
pub const TOO_LARGE_TO_BUILD: i64 = 33;

/// The characters that the working shows on each side of a substring.
const CONTEXT: i64 = 12;

#[derive(Default)]
pub struct Slicer {
    pub counts_from_zero: bool,
    pub swaps_turns: bool,
    pub caps_lengths: bool,
    pub overflows: bool,
    pub builds_the_string: bool,
}

impl Slicer {
    /// What is printed where the lengths are right. It stops at the end of the generation.
    fn text(&self, record: Numbers) -> String {
        let query = Substring::checked(record);
        let lost = usize::from(self.reads_past_the_end(record));
        let text = query.part(self.counts_from_zero.into(), query.len() - lost);
        let swap = |letter| match letter {
            '+' => '-',
            '-' => '+',
            _ => letter,
        };
        if self.swaps_turns { text.chars().map(swap).collect() } else { text }
    }

    fn reads_past_the_end(&self, [generation, position, length, _]: Numbers) -> bool {
        self.counts_from_zero && position + length > Substring::characters_in(generation)
    }

    /// Programs differ in where exactly a limit begins to hurt, and a short wrong text can be
    /// right by chance. So failure is only certain well past the limit, and for a long text.
    fn behaviour(&self, record @ [generation, position, length, _]: Numbers) -> Behaviour {
        let last = position + length - 1;
        if self.builds_the_string && generation >= TOO_LARGE_TO_BUILD {
            Behaviour::Exhausts
        } else if self.overflows && generation >= 34 && position >= CAP / 10 && length >= 20 {
            Behaviour::Fails
        } else if self.overflows && generation > LAST_THAT_FITS {
            Behaviour::Undefined
        } else if self.caps_lengths && generation > 30 && last >= CAP + 45 && length >= 20 {
            Behaviour::Fails
        } else if self.caps_lengths && last > CAP - 10 || self.reads_past_the_end(record) {
            Behaviour::Undefined
        } else if self.builds_the_string && generation >= 12 {
            Behaviour::MayExhaust
        } else {
            Behaviour::Prints
        }
    }
}

impl Solution for Slicer {
    fn predict(&self, item: &[Numbers], budget: &mut Budget) -> Result<Prediction, Exhausted> {
        let record @ [_, _, length, _] = item[0];
        budget.spend(16 + length as usize)?;
        Ok(Prediction::new(self.behaviour(record), self.text(record)))
    }

    fn probe(&self, rng: &mut Rng) -> Records {
        vec![[rng.uniform(3..=5), rng.uniform(1..=12), rng.uniform(3..=11), 0]]
    }

    fn working(&self, item: &[Numbers], _: bool, captions: Captions) -> Option<String> {
        let [generation, position, length, _] = item[0];
        let last = position + length - 1;
        let characters = Substring::characters_in(generation);
        let from = (position - CONTEXT).max(1);
        let to = (last + CONTEXT).min(characters);
        let around = Substring::new([generation, from, to - from + 1]).ok()?.text();
        let before = if from > 1 { "..." } else { "" };
        let after = if to < characters { "..." } else { "" };
        let indent = " ".repeat(before.len() + (position - from) as usize);
        let marks = "^".repeat(length as usize);
        let heading = captions(Caption::Generation { generation, characters });
        let asked = captions(Caption::Characters { first: position, last, count: length });
        Some(format!("{heading}\n{before}{around}{after}\n{indent}{marks} {asked}\n"))
    }
}
