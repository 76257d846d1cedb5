//! The `GetSubstrings` method, and the same answer as a plain function.

use bytes::{Buf, Bytes};
use prost::{DecodeError, Message};

use super::string::Substring;
use crate::api::{self, Rejection, Rpc, wire};
use crate::curves::method::{Chunk, Method, Outcome, Response};

/// The result of one of the judge's queries is seldom more than this many times as long as the query.
const USUAL_GROWTH: usize = 6;

/// Answers one substring query in this thread, as the service would.
///
/// ```
/// assert_eq!(dragon_judge::substring(2, 6, 5).unwrap(), "+FX-Y");
/// ```
///
/// # Errors
///
/// A number is out of range, or the substring runs past the end of its generation.
pub fn substring(generation: i64, position: i64, length: i64) -> Result<String, Rejection> {
    Ok(Substring::new([generation, position, length])?.text())
}

pub struct GetSubstrings;

impl Method for GetSubstrings {
    fn rpc(&self) -> Rpc {
        Rpc::GET_SUBSTRINGS
    }

    /// An answer is a copy from a table, so every query is answered as it is read.
    fn answer_or_cut(
        &self,
        batch: &mut Bytes,
        max_bytes: usize,
        response: &mut Response,
    ) -> Result<Option<Chunk>, DecodeError> {
        answer_queries(batch, max_bytes, response).map(|()| None)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn answer_queries(
    batch: &mut Bytes,
    max_bytes: usize,
    response: &mut Response,
) -> Result<(), DecodeError> {
    let (mut entries, message) = (wire::items(batch), &mut response.message);
    let (mut queries, mut rejected) = (0, 0);
    message.reserve(max_bytes.min(USUAL_GROWTH * batch.len()));
    while batch.len() - entries.rest.len() + message.len() < max_bytes {
        let short = wire::answer_short_queries(&mut entries, message, Substring::short_text);
        queries += short;
        if short == 0 {
            let Some(encoded) = entries.next().transpose()? else {
                break;
            };
            queries += 1;
            match wire::plain_record(encoded).map(Substring::new) {
                Some(Ok(query)) => put_answer(message, query),
                _ => rejected += u64::from(!answer_or_reject(encoded, message)),
            }
        }
    }
    batch.advance(batch.len() - entries.rest.len());
    response.outcomes[Outcome::Answered as usize] += queries - rejected;
    response.outcomes[Outcome::Rejected as usize] += rejected;
    Ok(())
}

#[inline(always)]
fn put_answer(response: &mut Vec<u8>, query: Substring) {
    wire::put_text(response, query.len(), |text| query.append_to(text));
}

/// Appends the result of a query that is unusually encoded or has no answer. Returns whether it has one.
#[cold]
fn answer_or_reject(encoded: &[u8], response: &mut Vec<u8>) -> bool {
    decode(encoded)
        .map(|query| put_answer(response, query))
        .map_err(|rejection| wire::put_rejection(response, rejection))
        .is_ok()
}

fn decode(encoded: &[u8]) -> Result<Substring, Rejection> {
    let query = api::SubstringQuery::decode(encoded)?;
    Ok(Substring::new([query.generation, query.position, query.length])?)
}
