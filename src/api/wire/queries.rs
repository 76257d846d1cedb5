//! The fast path for the judges' queries and their answers.
//!
//! A query is *short* if its generation and its length take a byte each, and its position at most
//! eight. As an item it is then at most 15 bytes, and only the position's size varies:
//!
//! ```text
//! key size  key generation  key position...  key length
//! ```

use super::entries::Entries;
use super::fields::{ITEMS, entry_key, number_key, varint_as_word, varint_in_word};
use super::request::put_records;
use super::response::{SHORT_TEXT, short_header};

const ITEM: u8 = entry_key(ITEMS);
const GENERATION: u8 = number_key(1);
const POSITION: u8 = number_key(2);
const LENGTH: u8 = number_key(3);

/// Within a window of a fixed size, no byte needs a check of its index.
const WINDOW: usize = 16;
/// The bytes of an item before its position, and in all apart from its position.
const BEFORE: usize = 5;
const FIXED: usize = BEFORE + 2;
/// Room for answers is made this many bytes at a time.
const BLOCK: usize = 2 << 10;

/// An answer of up to [`SHORT_TEXT`] characters: that many bytes which start with it, and its length.
pub type ShortText = (&'static [u8; SHORT_TEXT], usize);

/// Appends the first three numbers of each record as an item.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn put_queries(request: &mut Vec<u8>, records: &[[i64; 4]]) {
    let excess =
        |&[generation, position, length, _]: &[i64; 4]| (generation | length) >> 7 | position >> 56;
    if records.iter().fold(0, |bits, record| bits | excess(record)) != 0 {
        return put_records::<3>(request, records);
    }
    let mut end = request.len();
    request.resize(end + WINDOW * records.len(), 0);
    let bytes = request.as_mut_slice();
    for &[generation, position, length, _] in records {
        let room = &mut bytes[end..][..WINDOW];
        let (word, size) = varint_as_word(position as u64);
        let declared = (FIXED - 2 + size) as u8;
        room[..BEFORE].copy_from_slice(&[ITEM, declared, GENERATION, generation as u8, POSITION]);
        room[BEFORE..][..8].copy_from_slice(&word.to_le_bytes());
        room[BEFORE + size..][..2].copy_from_slice(&[LENGTH, length as u8]);
        end += FIXED + size;
    }
    request.truncate(end);
}

/// Takes short queries off the front of `items` for as long as `answer` has a text for them, and
/// appends up to a block of results to `response`. Returns how many there were.
#[inline(always)]
pub fn answer_short_queries(
    items: &mut Entries,
    response: &mut Vec<u8>,
    answer: impl Fn([i64; 3]) -> Option<ShortText>,
) -> u64 {
    let mut rest = items.rest;
    let mut end = response.len();
    let mut answered = 0;
    if split_short_query(rest).and_then(|(query, _)| answer(query)).is_none() {
        return 0;
    }
    response.resize(end + BLOCK, 0);
    let bytes = response.as_mut_slice();
    while let Some(room) = bytes[end..].first_chunk_mut::<{ 4 + SHORT_TEXT }>()
        && let Some((query, after)) = split_short_query(rest)
        && let Some((text, length)) = answer(query)
    {
        room[..4].copy_from_slice(&short_header(length));
        room[4..].copy_from_slice(text);
        rest = after;
        end += 4 + length;
        answered += 1;
    }
    response.truncate(end);
    items.rest = rest;
    answered
}

/// The short query that `items` starts with, unless that is near their end, and what follows it.
#[inline(always)]
pub(super) fn split_short_query(items: &[u8]) -> Option<([i64; 3], &[u8])> {
    let window: &[u8; WINDOW] = items.first_chunk()?;
    let [ITEM, declared @ 6..=13, GENERATION, generation @ ..0x80, POSITION, ..] = *window else {
        return None;
    };
    // The next item's place comes from the declared size, so that finding it waits for no decoding.
    let size = usize::from(declared) + 2 - FIXED;
    let [LENGTH, length @ ..0x80] = *window[BEFORE + size..].first_chunk()? else {
        return None;
    };
    let (position, real_size) =
        varint_in_word(u64::from_le_bytes(*window[BEFORE..].first_chunk()?))?;
    let query = [generation.into(), position as i64, length.into()];
    (real_size == size).then_some((query, &items[FIXED + size..]))
}
