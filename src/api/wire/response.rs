//! Writes and reads results, each of which holds an answer or a rejection.

use prost::encoding::{self, DecodeContext, WireType};
use prost::{DecodeError, Message};

use super::entries::{Entries, results};
use super::fields::{
    ANSWER, FIRST_INDEX, REJECTION, RESULTS, entry_key, plain_entry, plain_number,
};
use crate::api::Rejection;

/// To copy this many bytes and drop the surplus is quicker than to copy fewer by their number.
pub const SHORT_TEXT: usize = 64;

/// Begins a response.
pub fn put_first_index(response: &mut Vec<u8>, index: i64) {
    if index != 0 {
        encoding::int64::encode(FIRST_INDEX, &index, response);
    }
}

pub fn put_result(response: &mut Vec<u8>, result: &impl Message) {
    encoding::message::encode(RESULTS, result, response);
}

pub fn put_rejection(response: &mut Vec<u8>, rejection: Rejection) {
    let length = encoding::message::encoded_len(REJECTION, &rejection);
    put_header(response, RESULTS, length);
    encoding::message::encode(REJECTION, &rejection, response);
}

/// A result whose answer is the `length` bytes that `append` adds.
#[inline(always)]
pub fn put_text(response: &mut Vec<u8>, length: usize, append: impl FnOnce(&mut Vec<u8>)) {
    if length + 2 < 0x80 {
        response.extend_from_slice(&short_header(length));
    } else {
        let whole = 1 + prost::length_delimiter_len(length) + length;
        put_header(response, RESULTS, whole);
        put_header(response, ANSWER, length);
    }
    append(response);
}

/// What comes before a text of less than 126 bytes.
#[inline(always)]
pub(super) fn short_header(length: usize) -> [u8; 4] {
    let empty = u32::from_le_bytes([entry_key(RESULTS), 2, entry_key(ANSWER), 0]);
    (empty + length as u32 * u32::from_le_bytes([0, 1, 0, 1])).to_le_bytes()
}

/// A result whose answer is a number.
#[inline]
pub fn put_count(response: &mut Vec<u8>, count: u64) {
    let length = encoding::uint64::encoded_len(ANSWER, &count);
    put_header(response, RESULTS, length);
    encoding::uint64::encode(ANSWER, &count, response);
}

fn put_header(message: &mut Vec<u8>, field: u32, length: usize) {
    message.push(entry_key(field));
    encoding::encode_varint(length as u64, message);
}

/// Passes each result of a response to `visit`, and returns the response's `first_index`.
#[inline]
pub fn read_response<E: From<DecodeError>>(
    response: &[u8],
    mut visit: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<i64, E> {
    let mut results = results(response);
    for result in &mut results {
        visit(result?)?;
    }
    Ok(results.first_index)
}

/// Whether a result of any method holds a rejection, or an answer other than a negative count.
#[inline(always)]
pub fn has_outcome(result: &[u8]) -> bool {
    result.starts_with(&[entry_key(ANSWER)]) || search_for_outcome(result)
}

fn search_for_outcome(mut result: &[u8]) -> bool {
    while let Ok((field, kind)) = encoding::decode_key(&mut result) {
        if field <= REJECTION {
            return kind != WireType::Varint
                || encoding::decode_varint(&mut result).is_ok_and(|count| count as i64 >= 0);
        }
        if encoding::skip_field(kind, field, &mut result, DecodeContext::default()).is_err() {
            break;
        }
    }
    false
}

/// Takes results that are just an ASCII text off the front of `results`, appends each to `out` as a
/// line, and returns how many there were.
pub fn print_texts(results: &mut Entries, out: &mut Vec<u8>) -> usize {
    let mut printed = 0;
    loop {
        printed += print_short_texts(&mut results.rest, out);
        match plain_entry(RESULTS, results.rest).map(|(r, after)| (plain_entry(ANSWER, r), after)) {
            Some((Some((text, [])), after)) if text.is_ascii() => {
                out.extend_from_slice(text);
                out.push(b'\n');
                results.rest = after;
                printed += 1;
            }
            _ => return printed,
        }
    }
}

/// Checks and copies each text together with the bytes after it, as one or two vectors.
#[multiversion::multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn print_short_texts(results: &mut &[u8], out: &mut Vec<u8>) -> usize {
    let mut rest = *results;
    let mut printed = 0;
    while let Some((header, after)) = rest.split_first_chunk::<4>()
        && let Some(window) = after.first_chunk::<SHORT_TEXT>()
        && let length = usize::from(header[3])
        && length < SHORT_TEXT
        && *header == short_header(length)
        && window.is_ascii()
    {
        let end = out.len() + length;
        out.extend_from_slice(window);
        out.truncate(end);
        out.push(b'\n');
        rest = &after[length..];
        printed += 1;
    }
    *results = rest;
    printed
}

/// The same for results that are just a count.
pub fn print_counts(results: &mut Entries, out: &mut Vec<u8>) -> usize {
    let mut printed = 0;
    while let Some((result, after)) = plain_entry(RESULTS, results.rest)
        && let Some((count, [])) = plain_number(ANSWER, result)
    {
        out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        out.push(b'\n');
        results.rest = after;
        printed += 1;
    }
    printed
}
