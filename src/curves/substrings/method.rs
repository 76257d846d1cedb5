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
    let mut entries = wire::items(batch);
    let message = &mut response.message;
    let mut queries = 0;
    let mut rejected = 0;
    message.reserve(max_bytes.min(USUAL_GROWTH * batch.len()));
    while batch.len() - entries.rest.len() + message.len() < max_bytes {
        let short = wire::answer_short_queries(&mut entries, message, Substring::short_text);
        queries += short;
        if short == 0 {
            let Some(encoded) = entries.next().transpose()? else {
                break;
            };
            queries += 1;
            let query = match wire::plain_record(encoded).map(Substring::new) {
                Some(Ok(query)) => Ok(query),
                _ => decode(encoded),
            };
            match query {
                Ok(query) => wire::put_text(message, query.len(), |text| query.append_to(text)),
                Err(rejection) => {
                    wire::put_rejection(message, rejection);
                    rejected += 1;
                }
            }
        }
    }
    batch.advance(batch.len() - entries.rest.len());
    response.outcomes[Outcome::Answered as usize] += queries - rejected;
    response.outcomes[Outcome::Rejected as usize] += rejected;
    Ok(())
}

/// Reads a query that is unusually encoded or has no answer.
#[cold]
fn decode(encoded: &[u8]) -> Result<Substring, Rejection> {
    let query = api::SubstringQuery::decode(encoded)?;
    Ok(Substring::new([query.generation, query.position, query.length])?)
}
