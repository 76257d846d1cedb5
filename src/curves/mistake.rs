//! Known mistakes, modelled as switches on a naive solution so that they combine.

use std::any::Any;
use std::sync::Arc;

use super::budget::{Budget, Exhausted};
use super::hint::Hint;
use super::picture::Captions;
use super::rng::Rng;
use crate::api::Figure;
use crate::text::{Numbers, Records};

/// A problem solved the way students solve it, with some mistakes switched on.
pub trait Solution: Any + Send + Sync {
    /// What a real program with these mistakes does with a checked item.
    fn predict(&self, item: &[Numbers], budget: &mut Budget) -> Result<Prediction, Exhausted>;

    /// A small random input on which the mistakes have a good chance of showing.
    fn probe(&self, rng: &mut Rng) -> Records;

    /// The right working for an official item as text, beside this solution's if that differs.
    fn working(&self, item: &[Numbers], rows_first: bool, captions: Captions) -> Option<String>;

    /// The same as small pictures, if the problem has any. The item need only have an answer.
    fn figures(&self, _item: &[Numbers], _rows_first: bool, _captions: Captions) -> Vec<Figure> {
        Vec::new()
    }

    /// Further mistakes that would make this solution print `printed`. This is for a mistake
    /// that has too many forms to list, such as a stray point anywhere on the grid.
    fn infer(&self, _item: &[Numbers], _printed: &str) -> Vec<Mistake> {
        Vec::new()
    }
}

/// What a program is expected to do with one item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    pub behaviour: Behaviour,
    /// The answer that `behaviour` is about. Only undefined behaviour can have several, or none.
    pub answers: Vec<String>,
}

impl Prediction {
    pub fn new(behaviour: Behaviour, answer: impl ToString) -> Self {
        Self { behaviour, answers: vec![answer.to_string()] }
    }

    /// Whether `printed` is one of the answers.
    pub fn allows(&self, printed: &str) -> bool {
        self.answers.iter().any(|answer| answer == printed)
    }

    /// The answer that is most likely to be printed.
    pub fn answer(&self) -> Option<&str> {
        self.answers.first().map(String::as_str)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It prints the answer.
    Prints,
    /// It runs off its array or its string, and may do anything. The answers are likely ones.
    Undefined,
    /// It does anything but print the answer.
    Fails,
    /// It stops with an error.
    Crashes,
    /// It prints the answer, or runs out of time or memory first.
    MayExhaust,
    /// It runs out of time or memory.
    Exhausts,
}

/// What a program was seen to do with one item, measured against the predicted answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    Printed,
    /// It printed something else, which agrees with the answer for this many characters.
    Strayed(usize),
    Crashed,
    Exhausted,
}

/// Something that the runs must show before a mistake is named.
pub struct Sign {
    pub is_shown: fn(Numbers, Sighting) -> bool,
    /// A record on which a program with the mistake shows the sign.
    pub probe: Numbers,
}

/// One form of a known mistake. Several forms may have the same hint.
#[derive(Clone)]
pub struct Mistake {
    pub hint: Hint,
    /// Two mistakes in the same part of a solution exclude each other.
    pub part: &'static str,
    /// The evidence, in bits, that this form needs beyond a common mistake's. It is higher for a
    /// form that is rare, or one of many, since one of many will match by chance more often.
    pub rarity: f64,
    pub signs: &'static [Sign],
    /// It predicts only where a program fails, and not what it prints there, so its signs are all
    /// the evidence that there can be.
    pub has_only_signs: bool,
    switch: Switch,
}

type Switch = Arc<dyn Fn(&mut dyn Any) + Send + Sync>;

impl Mistake {
    /// A common mistake, which `switch` makes in the problem's solution.
    pub fn new<S: Solution>(hint: Hint, switch: impl Fn(&mut S) + Send + Sync + 'static) -> Self {
        let switch = move |solution: &mut dyn Any| {
            switch(solution.downcast_mut().expect("the mistake is of this problem"));
        };
        Self {
            hint,
            part: hint.code(),
            rarity: 0.0,
            signs: &[],
            has_only_signs: false,
            switch: Arc::new(switch),
        }
    }

    pub fn in_part(self, part: &'static str) -> Self {
        Self { part, ..self }
    }

    pub fn with_rarity(self, rarity: f64) -> Self {
        Self { rarity, ..self }
    }

    pub fn with_signs(self, signs: &'static [Sign]) -> Self {
        Self { signs, ..self }
    }

    pub fn with_only_signs(self, signs: &'static [Sign]) -> Self {
        Self { signs, has_only_signs: true, ..self }
    }

    pub fn switch_on(&self, solution: &mut dyn Solution) {
        (self.switch)(solution);
    }
}
