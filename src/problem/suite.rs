//! All the tests of a problem, with their checker.

use std::sync::Arc;

use super::checker::Checker;
use super::test::Test;

/// Among hundreds of edits, some would pass fewer tests than this by chance.
pub const LEAST_TESTS_FOR_A_FIX: usize = 10;

/// Makes the same tests each time that it is called.
pub type Generator = Arc<dyn Fn() -> Box<dyn Iterator<Item = Test> + Send> + Send + Sync>;

#[derive(Clone)]
pub struct Problem {
    /// The tests that give the score. Every program is run on all of them.
    pub tests: Vec<Test>,
    /// Tests that have a score of their own, and that every program is run on too.
    pub private_tests: Vec<Test>,
    /// A program that has passed all the others is run on these, up to the first that it fails. They
    /// are made as they are needed, since there may be millions.
    pub further_tests: Generator,
    pub further_count: u64,
    pub checker: Checker,
    /// The characters that answers are made of, by which they are told from other text.
    pub answer_letters: String,
}

impl Problem {
    /// A problem that has only these tests, and whose answers are compared token by token.
    pub fn new(tests: Vec<Test>) -> Self {
        Self {
            tests,
            private_tests: Vec::new(),
            further_tests: Arc::new(|| Box::new(std::iter::empty())),
            further_count: 0,
            checker: Checker::SameTokens,
            answer_letters: String::new(),
        }
    }

    /// A problem that gives no score, so that grading ends at the first of these tests that fails.
    pub fn up_to_a_failure(tests: Vec<Test>, checker: Checker) -> Self {
        Self {
            further_count: tests.len() as u64,
            further_tests: Arc::new(move || Box::new(tests.clone().into_iter())),
            checker,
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

    /// Whether there are enough tests to show that a fix is one.
    pub fn can_prove_a_fix(&self) -> bool {
        self.scored_tests().count() >= LEAST_TESTS_FOR_A_FIX
    }

    /// The tests that every program is run on.
    pub fn scored_tests(&self) -> impl Iterator<Item = &Test> + Clone {
        self.tests.iter().chain(&self.private_tests)
    }
}
