//! Picks a program's answers out of the other text that it prints.
//!
//! A picker goes by where a word stands, and never by whether it is right. So it finds wrong answers
//! as well as right ones, and a mistake behind the other text can still be seen.

use itertools::{Itertools, iproduct};

use crate::text::tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picker {
    /// Answers are taken only from lines that have nothing else.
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
    pub fn all(letters: &str) -> impl Iterator<Item = Self> + use<> {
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
        iproduct!(positions, [false, true])
            .map(|(position, wants_own_line)| Self { wants_own_line, position })
    }

    /// Unless the input says how long each answer is, that would choose between `YES` and `NO`.
    pub fn goes_by_length(self) -> bool {
        self.position == Position::ByLength
    }

    /// The answers in `printed`, which are made of `letters`, in lines like those of `expected`. Of that, only
    /// the lengths are used.
    pub fn pick(self, printed: &str, expected: &str, letters: &str) -> String {
        let mut picked = self.words(printed, expected, letters).into_iter();
        let lines =
            expected.lines().map(|line| picked.by_ref().take(tokens(line).count()).join(" "));
        { lines }.join("\n").trim_end().to_owned()
    }

    fn words<'a>(self, printed: &'a str, expected: &str, letters: &str) -> Vec<&'a str> {
        let widest = expected.lines().map(|line| tokens(line).count()).max().unwrap_or(0);
        let has_only_answers =
            |line| answer_words(line, letters).eq(tokens(line)) && tokens(line).count() <= widest;
        let lines = printed.lines().filter(|line| !self.wants_own_line || has_only_answers(*line));
        let words = lines.flat_map(|line| answer_words(line, letters)).collect_vec();
        let wanted = tokens(expected).count().max(1);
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
                return tokens(expected).filter_map(next).collect();
            }
        };
        words.into_iter().skip(first).step_by(step).take(wanted).collect()
    }
}

/// The runs of ASCII letters, digits and signs.
pub fn words(printed: &str) -> impl Iterator<Item = &str> {
    words_with(printed, "")
}

/// The same, where `letters` can be part of a word too. A full stop after a number is the sentence's.
fn words_with<'a>(printed: &'a str, letters: &str) -> impl Iterator<Item = &'a str> {
    let is_gap = move |c: char| {
        !c.is_ascii_alphanumeric() && !matches!(c, '+' | '-') && !letters.contains(c)
    };
    let words = printed.split(is_gap).map(|word| match word.strip_suffix('.') {
        Some(number) if number.ends_with(|c: char| c.is_ascii_digit()) => number,
        _ => word,
    });
    words.filter(|word| !word.is_empty())
}

/// The words that could be answers, being made of `letters`.
pub fn answer_words<'a>(printed: &'a str, letters: &str) -> impl Iterator<Item = &'a str> {
    words_with(printed, letters).filter(move |word| word.chars().all(|c| letters.contains(c)))
}
