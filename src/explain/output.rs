//! What a program printed for an input, beside what it should have printed.

use crate::api::Ending;
use crate::text::{Numbers, Records, is_space, tokens};

/// It comes from a run, or from a file that was handed in, whose input need not be official.
#[derive(Clone)]
pub struct Output {
    /// The records of each item of the input.
    pub items: Vec<Records>,
    /// The right answers, one on each line.
    pub expected: String,
    pub ending: Ending,
    /// It is left empty if the program passed.
    printed: String,
    /// The middle of a long output was left out.
    pub is_abridged: bool,
    pub passed: bool,
}

/// Of a long output, this much of the start and of the end is kept. No official answers are as long.
pub const KEPT_BYTES: usize = 4 << 10;

impl Output {
    pub fn new(items: Vec<Records>, expected: String, ending: Ending, printed: &str) -> Self {
        let is_right = printed == expected || tokens(printed).eq(tokens(&expected));
        let passed = ending == Ending::Finished && is_right;
        let is_abridged = !passed && printed.len() > 2 * KEPT_BYTES.max(expected.len());
        let printed = if is_abridged {
            let start = &printed[..printed.floor_char_boundary(KEPT_BYTES)];
            let end = &printed[printed.ceil_char_boundary(printed.len() - KEPT_BYTES)..];
            format!("{start}\n...\n{end}")
        } else if passed {
            String::new()
        } else {
            printed.to_owned()
        };
        Self { items, expected, ending, printed, is_abridged, passed }
    }

    /// The output of a program that finished on the same input, having printed `printed`.
    pub fn as_if(&self, printed: &str) -> Self {
        Self::new(self.items.clone(), self.expected.clone(), Ending::Finished, printed)
    }

    pub fn printed(&self) -> &str {
        if self.passed { &self.expected } else { &self.printed }
    }

    pub fn records(&self) -> impl Iterator<Item = &Numbers> {
        self.items.iter().flatten()
    }

    /// What was printed for each item in turn. There may be too many answers or too few.
    ///
    /// A program that goes wrong may print an empty line for an item, or a space within its line.
    /// The lines then say which answer is whose, where the tokens do not.
    pub fn answers(&self) -> Vec<&str> {
        if self.passed {
            return self.expected.lines().collect();
        }
        let (tokens, wanted): (Vec<_>, _) = (tokens(self.printed()).collect(), self.items.len());
        if tokens.len() == wanted || self.printed().lines().count() != wanted {
            return tokens;
        }
        self.printed().lines().map(|line| line.trim_matches(is_space)).collect()
    }

    /// Whether the program was stopped for want of time or memory. Near a limit, that differs from
    /// one run to the next.
    pub fn hit_a_limit(&self) -> bool {
        matches!(self.ending, Ending::TimeLimit | Ending::MemoryLimit)
    }
}
