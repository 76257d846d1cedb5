//! Substrings of the curve's string, copied from a table.
//!
//! Every generation is a prefix of one endless string. Its character `i` (from 0) is, by `i mod 6`,
//! `F`, `X`, a turn, `Y`, `F`, a turn. A turn depends on the lowest set bit of its number and the
//! bit above, so blocks of 2^m turns alternate between two texts, except for their last turn.

use crate::api::wire::{SHORT_TEXT, ShortText};
use crate::curves::limits::check;
use crate::text::Flaw;

/// The limits of the original judge.
pub mod official {
    pub const QUERIES: i64 = 50;
    pub const GENERATION: i64 = 50;
    pub const POSITION: i64 = 1_000_000_000;
    pub const LENGTH: i64 = 50;
}

/// The last generation whose length fits in an `i64`.
const MAX_GENERATION: i64 = 61;
const MAX_LENGTH: i64 = 1 << 20;

/// The characters in a block: two blocks fit well within the first-level cache.
const BLOCK: usize = 3 << 10;

static TWO_BLOCKS: [u8; 2 * BLOCK] = {
    let mut table = [0; 2 * BLOCK];
    let mut index = 0;
    while index < table.len() {
        table[index] = match b"FX.YF."[index % 6] {
            b'.' => turn(index as u64 / 3 + 1),
            letter => letter,
        };
        index += 1;
    }
    table
};

/// Turn `number` (from 1) of the curve.
///
/// Each generation puts a `+` between the last one and its mirrored reverse, so a turn depends
/// only on the odd part of its number.
const fn turn(number: u64) -> u8 {
    if (number >> number.trailing_zeros()) % 4 == 1 { b'+' } else { b'-' }
}

/// A part of one generation's string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Substring {
    /// The characters before it.
    start: u64,
    length: usize,
}

impl Substring {
    /// The `length` characters from `position` (counted from 1) of `generation`.
    #[inline(always)]
    pub fn new([generation, position, length]: [i64; 3]) -> Result<Self, Flaw> {
        check("generation", generation, 0..=MAX_GENERATION)?;
        let characters = Self::characters_in(generation);
        if position < 1 {
            check("position", position, 1..=characters)?;
        }
        check("length", length, 1..=MAX_LENGTH)?;
        if position > characters + 1 - length {
            return Err(Flaw::PastTheEnd { generation, position, length, characters });
        }
        Ok(Self { start: position as u64 - 1, length: length as usize })
    }

    /// The query in a record that has already been checked.
    pub fn checked([generation, position, length, _]: [i64; 4]) -> Self {
        Self::new([generation, position, length]).expect("the query has been checked")
    }

    /// The length of the string of `generation`, which is 0 to 61.
    pub const fn characters_in(generation: i64) -> i64 {
        (3 << generation) - 1
    }

    pub fn len(self) -> usize {
        self.length
    }

    /// The answer straight from the table, if the query is valid and short and has no turn to work
    /// out. Unlike [`Self::new`] it makes no error, which keeps a loop of them in registers.
    #[inline(always)]
    pub fn short_text([generation, position, length]: [i64; 3]) -> Option<ShortText> {
        let is_valid = (0..=MAX_GENERATION).contains(&generation)
            && (1..=SHORT_TEXT as i64).contains(&length)
            && position >= 1
            && position <= Self::characters_in(generation) + 1 - length;
        let offset = ((position as u64).wrapping_sub(1) % TWO_BLOCKS.len() as u64) as usize;
        if !is_valid || offset % BLOCK + SHORT_TEXT >= BLOCK {
            return None;
        }
        Some((TWO_BLOCKS[offset..].first_chunk()?, length as usize))
    }

    /// Appends the characters to `out`.
    pub fn append_to(self, out: &mut Vec<u8>) {
        append(self.start, self.len(), out);
    }

    /// The `length` characters after the first `skip`. They may run on into the next generation.
    pub fn part(self, skip: usize, length: usize) -> String {
        let mut text = Vec::with_capacity(length);
        append(self.start + skip as u64, length, &mut text);
        String::from_utf8(text).expect("the table is ASCII")
    }

    pub fn text(self) -> String {
        self.part(0, self.len())
    }
}

/// Copies from the table, and works out the last turn of each block.
fn append(mut start: u64, mut length: usize, out: &mut Vec<u8>) {
    loop {
        let offset = (start % TWO_BLOCKS.len() as u64) as usize;
        let regular = BLOCK - 1 - offset % BLOCK;
        out.extend_from_slice(&TWO_BLOCKS[offset..][..length.min(regular)]);
        if length <= regular {
            return;
        }
        start += regular as u64 + 1;
        length -= regular + 1;
        out.push(turn(start / 3));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::curves::naive;

    /// The answer, which every way of making it must agree on.
    fn text(numbers: [i64; 3]) -> String {
        let query = Substring::new(numbers).unwrap();
        let mut appended = b"kept".to_vec();
        query.append_to(&mut appended);
        assert_eq!(appended, format!("kept{}", query.text()).as_bytes());
        if let Some((bytes, length)) = Substring::short_text(numbers) {
            assert_eq!(&bytes[..length], query.text().as_bytes());
        }
        query.text()
    }

    #[test]
    fn the_fast_path_answers_just_the_valid_queries_near_the_start() {
        for query in itertools::iproduct!([-1, 0, 1, 4, 61, 62, 64], -1..50, -1..=64) {
            let is_valid = Substring::new(query.into()).is_ok();
            assert_eq!(Substring::short_text(query.into()).is_some(), is_valid, "{query:?}");
        }
    }

    #[test]
    fn every_substring_of_the_small_generations() {
        for generation in 0..=7 {
            let whole = naive::string(generation);
            for start in 0..whole.len() {
                for end in start + 1..=whole.len() {
                    let query = [generation, start as i64 + 1, (end - start) as i64];
                    assert_eq!(text(query), whole[start..end]);
                }
            }
        }
    }

    #[test]
    fn the_longest_substring_crosses_every_kind_of_block() {
        let whole = naive::string(19);
        assert_eq!(text([19, 8, MAX_LENGTH]), whole[7..][..1 << 20]);
    }

    #[test]
    fn turns_are_oeis_a014577() {
        let turns = text([5, 1, 95]).replace(char::is_alphabetic, "");
        assert_eq!(turns.replace('+', "1").replace('-', "0"), "1101100111001001110110001100100");
    }

    #[test]
    fn every_generation_ends_where_it_should() {
        for generation in 0..=MAX_GENERATION {
            let last = Substring::characters_in(generation);
            let query = [generation, last - 1, 2];
            assert_eq!(text(query), naive::substring(query));
            for [position, length] in [[last, 2], [last + 1, 1], [i64::MAX, MAX_LENGTH]] {
                let result = Substring::new([generation, position, length]);
                assert!(matches!(result, Err(Flaw::PastTheEnd { .. })));
            }
        }
    }

    #[test]
    fn a_refusal_names_the_field_its_value_and_the_range() {
        let refusal = |query| Substring::new(query).unwrap_err().to_string();
        assert_eq!(refusal([62, 1, 1]), "generation is 62, but must be 0 to 61");
        assert_eq!(refusal([2, 0, 1]), "position is 0, but must be 1 to 11");
        assert_eq!(refusal([2, 1, 0]), "length is 0, but must be 1 to 1048576");
    }

    proptest! {
        #![proptest_config(naive::seeded(500))]

        #[test]
        fn large_generations_match_the_rewriting_rules(
            position in prop_oneof![
                1..1i64 << 62,
                999_999_900..1_000_000_100i64,
                (8..60u32, 1..4i64, 0..100i64).prop_map(|(bits, k, back)| ((3 * k) << bits) - back),
            ],
            length in 1..200i64,
        ) {
            let query = [61, position, length];
            prop_assert_eq!(text(query), naive::substring(query));
        }
    }
}
