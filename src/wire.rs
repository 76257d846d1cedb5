//! Batches as encoded protobuf, read and written one item at a time.
//!
//! A request is a list of items and a response a list of results. Keeping them encoded lets both
//! ends count, cut and resend a batch without a struct per item, and refuse one before it is
//! decoded. This is the only module that knows the wire format.

use bytes::{Buf, BufMut, Bytes};
use prost::encoding::{self, DecodeContext, WireType};
use prost::{DecodeError, Message};
use tonic::Status;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};

use crate::api::{self, Rejection, squares_result, substring_result};

// The field numbers that all three methods share.
const ITEMS: u32 = 1;
const FIRST_INDEX: u32 = 1;
const RESULTS: u32 = 2;

/// The gRPC codec for messages that are already encoded.
#[derive(Clone, Copy)]
pub struct Encoded;

impl Codec for Encoded {
    type Encode = Bytes;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, out: &mut EncodeBuf<'_>) -> Result<(), Status> {
        out.put_slice(&message);
        Ok(())
    }
}

impl Decoder for Encoded {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, source: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(source.copy_to_bytes(source.remaining())))
    }
}

/// The encoded values of a message's repeated field. Other fields are skipped.
#[derive(Clone)]
pub struct Entries<'a> {
    field: u32,
    /// What has not been read, which is itself a valid message.
    pub rest: &'a [u8],
}

/// The items of a request, or the curves of a job.
pub fn items(rest: &[u8]) -> Entries<'_> {
    Entries { field: ITEMS, rest }
}

/// The results of a response.
pub fn results(rest: &[u8]) -> Entries<'_> {
    Entries {
        field: RESULTS,
        rest,
    }
}

impl<'a> Entries<'a> {
    pub fn total(mut self) -> Result<usize, DecodeError> {
        self.try_fold(0, |total, entry| entry.map(|_| total + 1))
    }

    fn search(&mut self) -> Result<Option<&'a [u8]>, DecodeError> {
        while !self.rest.is_empty() {
            let (field, wire_type) = encoding::decode_key(&mut self.rest)?;
            let mut value = self.rest;
            encoding::skip_field(wire_type, field, &mut self.rest, DecodeContext::default())?;
            if field == self.field {
                encoding::check_wire_type(WireType::LengthDelimited, wire_type)?;
                let length = encoding::decode_varint(&mut value)?;
                return Ok(Some(&value[..length as usize]));
            }
        }
        Ok(None)
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<&'a [u8], DecodeError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.search().inspect_err(|_| self.rest = &[]).transpose()
    }
}

pub fn put_item(request: &mut Vec<u8>, item: &impl Message) {
    encoding::message::encode(ITEMS, item, request);
}

#[inline]
pub fn put_query(request: &mut Vec<u8>, [generation, position, length]: [i64; 3]) {
    put_item(
        request,
        &api::SubstringQuery {
            generation,
            position,
            length,
        },
    );
}

#[inline]
pub fn put_job(request: &mut Vec<u8>, curves: impl Iterator<Item = [i64; 4]>, rule: i32) {
    let curves = curves.map(|[x, y, direction, generation]| api::Curve {
        x,
        y,
        direction,
        generation,
    });
    put_item(
        request,
        &api::SquaresJob {
            curves: curves.collect(),
            rule,
        },
    );
}

#[inline]
pub fn read_query(item: &[u8]) -> Result<[i64; 3], DecodeError> {
    let api::SubstringQuery {
        generation,
        position,
        length,
    } = Message::decode(item)?;
    Ok([generation, position, length])
}

/// Replaces the content of `curves` with the job's, and returns its rule.
#[inline]
pub fn read_job(item: &[u8], curves: &mut Vec<[i64; 4]>) -> Result<i32, DecodeError> {
    let job = api::SquaresJob::decode(item)?;
    curves.clear();
    curves.extend(
        job.curves
            .iter()
            .map(|c| [c.x, c.y, c.direction, c.generation]),
    );
    Ok(job.rule)
}

/// Begins a response.
pub fn put_first_index(response: &mut Vec<u8>, index: i64) {
    if index != 0 {
        encoding::int64::encode(FIRST_INDEX, &index, response);
    }
}

pub fn put_result(response: &mut Vec<u8>, result: &impl Message) {
    encoding::message::encode(RESULTS, result, response);
}

/// A rejection is encoded alike in all three kinds of result.
pub fn put_rejection(response: &mut Vec<u8>, rejection: Rejection) {
    let outcome = Some(substring_result::Outcome::Rejection(rejection));
    put_result(response, &api::SubstringResult { outcome });
}

/// A result whose text is the `length` bytes that `append` adds.
#[inline]
pub fn put_text(response: &mut Vec<u8>, length: usize, append: impl FnOnce(&mut Vec<u8>)) {
    let mut text = Vec::with_capacity(length);
    append(&mut text);
    let outcome = String::from_utf8(text)
        .ok()
        .map(substring_result::Outcome::Text);
    put_result(response, &api::SubstringResult { outcome });
}

pub fn put_count(response: &mut Vec<u8>, count: u64) {
    let outcome = Some(squares_result::Outcome::Count(count as i64));
    put_result(response, &api::SquaresResult { outcome });
}
