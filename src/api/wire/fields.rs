//! The field numbers, keys and variable-length integers that the other files are built on.
//!
//! The length of a large integer is hard to predict, so it is coded a word at a time, with no branch.

use std::num::NonZero;

use prost::encoding::{self, WireType};

// The field numbers that all three methods share.
pub const ITEMS: u32 = 1;
pub const FIRST_INDEX: u32 = 1;
pub const RESULTS: u32 = 2;
pub const ANSWER: u32 = 1;
pub const REJECTION: u32 = 2;

/// The longest variable-length integer.
pub const VARINT_BYTES: usize = 10;
/// In each byte of a word, the bit which says that the integer goes on.
const CONTINUED: u64 = 0x8080_8080_8080_8080;

/// The byte before an integer of `field`.
pub const fn number_key(field: u32) -> u8 {
    (field << 3) as u8 | WireType::Varint as u8
}

/// The byte before a message or a string of `field`.
pub const fn entry_key(field: u32) -> u8 {
    (field << 3) as u8 | WireType::LengthDelimited as u8
}

/// Writes `value` at the start of `room`, and returns how many bytes it took. What comes after them
/// in `room`, up to the longest integer, may be overwritten.
#[inline(always)]
pub fn write_varint(room: &mut [u8], value: u64) -> usize {
    if value < 0x80 {
        room[0] = value as u8;
        return 1;
    }
    if value >> 56 != 0 {
        return write_long_varint(room, value);
    }
    let (word, length) = varint_as_word(value);
    room[..8].copy_from_slice(&word.to_le_bytes());
    length
}

/// A number of up to 56 bits as a word that starts with its encoding, and the encoding's length.
#[inline(always)]
pub fn varint_as_word(value: u64) -> (u64, usize) {
    let word = spread(value);
    let length = (word | 1).ilog2() as usize / 8 + 1;
    (word | CONTINUED & ((1 << (8 * (length - 1))) - 1), length)
}

/// The number whose encoding `word` starts with, and the encoding's length, if it ends in the word.
#[inline(always)]
pub fn varint_in_word(word: u64) -> Option<(u64, usize)> {
    let ends = NonZero::new(!word & CONTINUED)?;
    let to_first_end = ends.get() ^ (ends.get() - 1);
    Some((gather(word & to_first_end), ends.trailing_zeros() as usize / 8 + 1))
}

#[cold]
fn write_long_varint(mut room: &mut [u8], value: u64) -> usize {
    encoding::encode_varint(value, &mut room);
    encoding::encoded_len_varint(value)
}

/// A number of up to 56 bits, and what follows it.
#[inline(always)]
fn plain_varint(bytes: &[u8]) -> Option<(u64, &[u8])> {
    if let [byte @ ..0x80, rest @ ..] = bytes {
        return Some(((*byte).into(), rest));
    }
    let (value, length) = varint_in_word(first_word(bytes))?;
    Some((value, bytes.get(length..)?))
}

/// The first 8 bytes, filled up with zeros.
#[inline(always)]
fn first_word(bytes: &[u8]) -> u64 {
    let half = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    let bytes = &bytes[..bytes.len().min(8)];
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(first), Some(last)) => half(first) | half(last) << (8 * (bytes.len() - 4)),
        _ => (bytes.iter().rev()).fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Moves each 7 bits of a 56-bit number into a byte of their own.
#[inline(always)]
fn spread(value: u64) -> u64 {
    let halves = value & 0x0000_0000_0fff_ffff | (value & 0x00ff_ffff_f000_0000) << 4;
    let quarters = halves & 0x0000_3fff_0000_3fff | (halves & 0x0fff_c000_0fff_c000) << 2;
    quarters & 0x007f_007f_007f_007f | (quarters & 0x3f80_3f80_3f80_3f80) << 1
}

/// Undoes [`spread`], whatever the top bit of each byte is.
#[inline(always)]
fn gather(word: u64) -> u64 {
    let quarters = word & 0x007f_007f_007f_007f | (word & 0x7f00_7f00_7f00_7f00) >> 1;
    let halves = quarters & 0x0000_3fff_0000_3fff | (quarters & 0x3fff_0000_3fff_0000) >> 2;
    halves & 0x0000_0000_0fff_ffff | (halves & 0x0fff_ffff_0000_0000) >> 4
}

/// The integer of `field` that `bytes` starts with, and what follows it.
#[inline(always)]
pub fn plain_number(field: u32, bytes: &[u8]) -> Option<(u64, &[u8])> {
    plain_varint(bytes.strip_prefix(&[number_key(field)])?)
}

/// The entry of `field` that `bytes` starts with, and what follows it.
#[inline(always)]
pub fn plain_entry(field: u32, bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = plain_varint(bytes.strip_prefix(&[entry_key(field)])?)?;
    rest.split_at_checked(length.try_into().ok()?)
}
