//! Picks a program's answers out of the other text that it prints.
//!
//! A picker goes by where a word stands, and never by whether it is right. So it finds wrong answers
//! as well as right ones, and a mistake behind the other text can still be seen.

use itertools::{Itertools, iproduct};

use crate::text::is_space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picker {
    /// The characters that an answer can have.
    letters: &'static str,
    /// Only a word that has a line to itself can be an answer.
    wants_own_line: bool,
    position: Position,
}

/// Where the answers stand among the words that could be answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Position {
    /// Together, with this many words after them.
    NearEnd(usize),
    /// Together, with this many words before them.
    NearStart(usize),
    /// Each item has as many words as the next, of which the answer is the last, or the first.
    LastOfEach,
    FirstOfEach,
    /// Each answer is the next word of the length that was asked for.
    ByLength,
}

impl Picker {
    /// Every picker for answers made of `letters`, the commonest first.
    pub fn all(letters: &'static str) -> impl Iterator<Item = Self> {
        use Position::*;
        let mut positions = vec![
            NearEnd(0),
            NearStart(0),
            LastOfEach,
            FirstOfEach,
            NearEnd(1),
            NearStart(1),
            NearEnd(2),
        ];
        // An input does not say how long a count is.
        if !letters.contains('0') {
            positions.push(ByLength);
        }
        iproduct!(positions, [false, true]).map(move |(position, wants_own_line)| Self {
            letters,
            wants_own_line,
            position,
        })
    }

    /// The answers in `printed`, one on each line. Of `expected`, only the lengths are used.
    pub fn pick(self, printed: &str, expected: &str) -> String {
        let mut words = answer_words(printed, self.letters).collect_vec();
        if self.wants_own_line {
            let is_answer = |line: &&str| answer_words(line, self.letters).eq([*line]);
            words =
                printed.lines().map(|line| line.trim_matches(is_space)).filter(is_answer).collect();
        }
        let wanted = expected.lines().count();
        let each = (words.len() / wanted).max(1);
        let (first, step) = match self.position {
            // With no word to spare, there is nothing to choose between.
            _ if words.len() <= wanted => (0, 1),
            Position::NearEnd(after) => (words.len().saturating_sub(wanted + after), 1),
            Position::NearStart(before) => (before, 1),
            Position::LastOfEach => (each - 1, each),
            Position::FirstOfEach => (0, each),
            Position::ByLength => {
                let mut rest = words.into_iter();
                let next = |right: &str| rest.find(|word| word.len() == right.len());
                return expected.lines().filter_map(next).join("\n");
            }
        };
        words.into_iter().skip(first).step_by(step).take(wanted).join("\n")
    }
}

/// The runs of ASCII letters, digits and signs.
pub fn words(printed: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '+' | '-');
    printed.split(is_gap).filter(|word| !word.is_empty())
}

/// The words that could be answers, being made of `letters`.
pub fn answer_words<'a>(printed: &'a str, letters: &str) -> impl Iterator<Item = &'a str> {
    words(printed).filter(move |word| word.chars().all(|c| letters.contains(c)))
}
