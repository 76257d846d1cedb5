//! What a program printed for each item of an input, beside what it should have printed.

use crate::curves::Variant;
use crate::explain::experiments::Experiments;
use crate::grade::{JudgedRun, Verdict, abridged};
use crate::text::{Numbers, Records, is_space, tokens};

/// It comes from a run, or from a file that was handed in, whose input need not be official.
#[derive(Clone)]
pub struct Output {
    /// The records of each item of the input. Only a built-in problem has any.
    pub items: Vec<Records>,
    /// The right answers, one on each line.
    pub expected: String,
    pub printed: String,
    pub verdict: Verdict,
    /// The middle of a long output was left out.
    pub is_abridged: bool,
}

impl Output {
    /// The output of a program that finished.
    pub fn new(items: Vec<Records>, expected: String, printed: &str) -> Self {
        if tokens(printed).eq(tokens(&expected)) {
            let printed = expected.clone();
            return Self {
                items,
                expected,
                printed,
                verdict: Verdict::Accepted,
                is_abridged: false,
            };
        }
        let shorter = abridged(printed, &expected);
        let is_abridged = shorter.is_some();
        let printed = shorter.unwrap_or_else(|| printed.to_owned());
        Self { items, expected, printed, verdict: Verdict::WrongAnswer, is_abridged }
    }

    pub fn of(run: &JudgedRun, variant: Option<Variant>) -> Self {
        let input = variant.map(|it| it.input_of(run.test()));
        let items = input.iter().flat_map(|it| it.items()).map(Vec::from).collect();
        let printed = run.printed().into_owned();
        let JudgedRun { verdict, is_abridged, .. } = *run;
        Self { items, expected: run.test().answer.to_string(), printed, verdict, is_abridged }
    }

    /// The outputs of all the runs that are evidence.
    pub fn of_all(experiments: &Experiments) -> Vec<Self> {
        experiments.evidence().map(|run| Self::of(run, experiments.subject.variant)).collect()
    }

    /// The output of a program that finished on the same input, having printed `printed`.
    pub fn with_printed(&self, printed: &str) -> Self {
        Self::new(self.items.clone(), self.expected.clone(), printed)
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn has_finished(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
    }

    pub fn records(&self) -> impl Iterator<Item = &Numbers> {
        self.items.iter().flatten()
    }

    /// What was printed for each item in turn. There may be too many answers or too few.
    ///
    /// A program that goes wrong may print an empty line for an item, or a space within its line.
    /// The lines then say which answer is whose, where the tokens do not.
    pub fn answers(&self) -> Vec<&str> {
        let tokens: Vec<_> = tokens(&self.printed).collect();
        if tokens.len() == self.items.len() || self.printed.lines().count() != self.items.len() {
            return tokens;
        }
        self.printed.lines().map(|line| line.trim_matches(is_space)).collect()
    }
}
