//! Inputs to test programs with, all within the official limits: the complete set, and seeded ones.

use super::input::Input;
use super::related;
use super::rng::{Rng, Stream};
use super::variant::Variant;
use crate::problem::Test;
use crate::text::Records;

/// Fixed, so that a command gives the same result each time it is run.
pub const DEFAULT_SEED: u64 = 1;

/// With the complete set and one run to recognise each problem, this keeps a verdict within 100 runs.
const PACKED_INPUTS: usize = 36;

/// An input to test a program with.
#[derive(Clone)]
pub struct Case {
    /// What the input is meant to reach, or the file that it is from.
    pub name: String,
    pub input: Input,
    pub is_random: bool,
}

impl Case {
    pub fn new(name: &str, input: Input) -> Self {
        Self { name: name.to_owned(), input, is_random: false }
    }
}

impl From<Case> for Test {
    fn from(Case { name, input, .. }: Case) -> Self {
        Self {
            name,
            input: input.to_string().into(),
            answer: input.answers().into(),
            complexity: input.complexity(),
            ..Self::default()
        }
    }
}

/// Which tests to make.
#[derive(Clone, Copy, Debug)]
pub enum TestSet {
    Complete,
    /// The first `count` of a seed's sequence.
    Seeded {
        seed: u64,
        count: u32,
    },
}

impl TestSet {
    /// The most seeded tests that may be asked for at once.
    pub const MAX_COUNT: u32 = 1_000_000;
}

impl Variant {
    /// The fixed inputs that expose every known kind of fault, small ones first. Their names are
    /// numbered, and safe as file names.
    pub fn complete_set(self) -> Vec<Case> {
        let case = |(number, (name, records))| {
            Case::new(&format!("{number:02}-{name}"), self.generated(records))
        };
        let related = (1..).zip(self.related_inputs(&mut Rng::new(0, Stream::Sequence)));
        let related = related.map(|(part, records)| (format!("related-records-{part}"), records));
        (1..).zip(self.problem.complete_set(self.rule, related.collect())).map(case).collect()
    }

    /// The records of a test that was made from a [`Case`] of this problem.
    pub fn input_of(self, test: &Test) -> Input {
        Input::validate(test.input.as_bytes(), self.into()).expect("the test is an official input")
    }

    /// The small input by which a program's problem is recognised.
    pub fn sample(self) -> Input {
        self.generated(self.problem.facts().sample.to_vec())
    }

    /// The inputs that the statement shows.
    pub fn examples(self) -> Vec<Input> {
        let samples = self.problem.materials(self.rule).samples;
        samples.into_iter().map(|records| self.generated(records)).collect()
    }

    /// The inputs of a set, each with a file name that sorts in the order given.
    pub fn tests(self, set: TestSet) -> Box<dyn Iterator<Item = (String, Input)> + Send> {
        match set {
            TestSet::Complete => {
                Box::new(self.complete_set().into_iter().map(|case| (case.name, case.input)))
            }
            TestSet::Seeded { seed, count } => {
                let digits = count.to_string().len().max(3);
                let names = (1..=count).map(move |number| format!("{number:0digits$}"));
                Box::new(names.zip(self.cases(seed).map(|case| case.input)))
            }
        }
    }

    /// The endless sequence of inputs for a seed. Whatever an edge case leaves free is random too.
    pub fn cases(self, seed: u64) -> impl Iterator<Item = Case> {
        let mut rng = Rng::new(seed, Stream::Sequence);
        let edge_cases = self.problem.edge_cases(&mut rng).into_iter();
        let random = std::iter::repeat_with(move || ("random", self.problem.random(&mut rng)));
        edge_cases.chain(random).map(move |(name, records)| Case {
            name: name.to_owned(),
            input: self.generated(records),
            is_random: name == "random",
        })
    }

    /// The inputs that follow the complete set unless a number is asked for. Those of related records
    /// come first, each in both orders.
    pub fn packed_cases(self, seed: u64) -> Vec<Case> {
        let rng = &mut Rng::new(seed, Stream::Packed);
        let mut named = Vec::new();
        for records in self.related_inputs(rng) {
            named.push(("related records, reversed", records.iter().rev().copied().collect()));
            named.push(("related records", records));
        }
        named.truncate(2 * PACKED_INPUTS / 3);
        let rest = (0..PACKED_INPUTS - named.len()).map(|index| self.problem.packed(index, rng));
        let case = |(name, records)| Case::new(name, self.generated(records));
        named.into_iter().chain(rest).map(case).collect()
    }

    /// Inputs that between them have a pair of records of every relation.
    fn related_inputs(self, rng: &mut Rng) -> Vec<Records> {
        related::inputs(self.problem, self.rule, rng)
    }

    /// The one input that `dragon generate` prints for a seed.
    pub fn random_input(self, seed: u64) -> Input {
        self.generated(self.problem.random(&mut Rng::new(seed, Stream::OneInput)))
    }

    pub(super) fn generated(self, records: Records) -> Input {
        Input::new(self, records).expect("the generators keep to the official limits")
    }
}
