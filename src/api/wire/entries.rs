//! Steps through a message's repeated field without decoding its values.

use prost::DecodeError;
use prost::encoding::{self, DecodeContext, WireType};

use super::fields::{FIRST_INDEX, ITEMS, RESULTS, plain_entry};

/// The encoded values of a message's repeated field. Other fields are skipped.
#[derive(Clone)]
pub struct Entries<'a> {
    field: u32,
    /// What has not been read, which is itself a valid message.
    pub rest: &'a [u8],
    /// A response's `first_index`, once it has been passed.
    pub first_index: i64,
}

/// The items of a request, or the records of a job.
pub fn items(rest: &[u8]) -> Entries<'_> {
    Entries { field: ITEMS, rest, first_index: 0 }
}

/// The results of a response.
pub fn results(rest: &[u8]) -> Entries<'_> {
    Entries { field: RESULTS, rest, first_index: 0 }
}

impl<'a> Entries<'a> {
    pub fn total(mut self) -> Result<usize, DecodeError> {
        self.try_fold(0, |total, entry| entry.map(|_| total + 1))
    }

    #[cold]
    fn search(&mut self) -> Result<Option<&'a [u8]>, DecodeError> {
        while !self.rest.is_empty() {
            let (field, wire_type) = encoding::decode_key(&mut self.rest)?;
            let mut value = self.rest;
            encoding::skip_field(wire_type, field, &mut self.rest, DecodeContext::default())?;
            if field == self.field {
                encoding::check_wire_type(WireType::LengthDelimited, wire_type)?;
                let length = encoding::decode_varint(&mut value)?;
                return Ok(Some(&value[..length as usize]));
            } else if field == FIRST_INDEX {
                encoding::int64::merge(
                    wire_type,
                    &mut self.first_index,
                    &mut value,
                    DecodeContext::default(),
                )?;
            }
        }
        Ok(None)
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<&'a [u8], DecodeError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some((entry, rest)) = plain_entry(self.field, self.rest) {
            self.rest = rest;
            return Some(Ok(entry));
        }
        // A copy, so that the loop around this can keep `self` in registers.
        let mut slow = self.clone();
        let found = slow.search();
        self.rest = if found.is_ok() { slow.rest } else { &[] };
        self.first_index = slow.first_index;
        found.transpose()
    }
}
