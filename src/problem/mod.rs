//! What a program is judged against: tests as text, and a checker of outputs. It knows no curve.

use std::sync::Arc;

use crate::api::Difference;
use crate::text::{Comparison, tokens};

/// An input, with the output of a right program.
#[derive(Clone, Debug)]
pub struct Test {
    /// What the input is meant to reach, or the file that it is from.
    pub name: String,
    pub input: String,
    pub answer: String,
    /// How hard the input is to follow by hand. Of several failures, the simplest is shown.
    pub complexity: u64,
}

/// Makes the same tests each time that it is called.
pub type Generator = Arc<dyn Fn() -> Box<dyn Iterator<Item = Test> + Send> + Send + Sync>;

pub struct Problem {
    /// The tests that give the score. Every program is run on all of them.
    pub tests: Vec<Test>,
    /// Tests that have a score of their own, and that every program is run on too.
    pub private_tests: Vec<Test>,
    /// A program that has passed all the others is run on these, up to the first that it fails. They
    /// are made as they are needed, since there may be millions.
    pub further_tests: Generator,
    pub further_count: u64,
    pub checker: Box<dyn Checker>,
}

impl Problem {
    /// A problem that has only these tests, and whose answers are compared token by token.
    pub fn new(tests: Vec<Test>) -> Self {
        Self {
            tests,
            private_tests: Vec::new(),
            further_tests: Arc::new(|| Box::new(std::iter::empty())),
            further_count: 0,
            checker: Box::new(SameTokens),
        }
    }

    /// A problem that gives no score, so that grading ends at the first of these tests that fails.
    pub fn up_to_a_failure(tests: Vec<Test>) -> Self {
        Self {
            further_count: tests.len() as u64,
            further_tests: Arc::new(move || Box::new(tests.clone().into_iter())),
            ..Self::new(Vec::new())
        }
    }

    /// The same problem, with `count` generated tests after its further ones.
    pub fn followed_by(self, generated: Generator, count: u64) -> Self {
        let earlier = self.further_tests;
        Self {
            further_count: self.further_count + count,
            further_tests: Arc::new(move || Box::new(earlier().chain(generated()))),
            ..self
        }
    }
}

/// Decides whether an output is right.
pub trait Checker: Send + Sync {
    /// Where `output` goes wrong, or `None` if it is right.
    fn check(&self, test: &Test, output: &str) -> Option<Difference>;
}

/// Accepts an output that has the answer's tokens, whatever white space is between them.
pub struct SameTokens;

impl Checker for SameTokens {
    fn check(&self, test: &Test, output: &str) -> Option<Difference> {
        let mut output = Comparison::new(output.as_bytes());
        // The empty token at the end finds whatever was printed after the answer.
        let mut expected = (1..).zip(tokens(&test.answer).chain([""]));
        expected.find_map(|(answer_number, token)| {
            output.next_token();
            Some(Difference { answer_number, ..output.difference(token)? })
        })
    }
}
