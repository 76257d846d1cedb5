//! Writes and reads items. A record is a message of `int64` fields that are numbered from 1, and a
//! job is a message whose first field is a list of records.

use prost::{Message, encoding};

use super::fields::{
    ITEMS, VARINT_BYTES, entry_key, number_key, plain_entry, plain_number, write_varint,
};

/// In a judge's jobs every number is from 0 to 127, so the fields of a record fill one word: four
/// times a key and a byte. This is that word when all the numbers are 0.
const SMALL_KEYS: u64 =
    u64::from_le_bytes([number_key(1), 0, number_key(2), 0, number_key(3), 0, number_key(4), 0]);
/// Where each number is in that word.
const SMALL_SHIFTS: [u32; 4] = [8, 24, 40, 56];
const SMALL_NUMBERS: u64 = 0x7f00_7f00_7f00_7f00;

pub fn put_item(request: &mut Vec<u8>, item: &impl Message) {
    encoding::message::encode(ITEMS, item, request);
}

/// Appends the first `N` numbers of each record as an item.
///
/// A field that is 0 is written too. Protobuf allows that, and records that all have the same shape
/// spare the reader a branch that it could not predict.
#[inline]
pub fn put_records<const N: usize>(request: &mut Vec<u8>, records: &[[i64; 4]]) {
    let longest = 2 + N * (1 + VARINT_BYTES);
    let mut end = request.len();
    request.resize(end + records.len() * longest, 0);
    let bytes = request.as_mut_slice();
    for record in records {
        let room = &mut bytes[end..][..longest];
        let mut used = 2;
        let numbers = &record[..N];
        if numbers.iter().fold(0, |bits, &number| bits | number as u64) < 0x80 {
            let placed = numbers.iter().zip(SMALL_SHIFTS);
            let word =
                placed.fold(SMALL_KEYS, |word, (&number, shift)| word | (number as u64) << shift);
            room[2..10].copy_from_slice(&word.to_le_bytes());
            used += 2 * N;
        } else {
            for (index, &number) in numbers.iter().enumerate() {
                room[used] = number_key(index as u32 + 1);
                used += 1 + write_varint(&mut room[used + 1..], number as u64);
            }
        }
        room[0] = entry_key(ITEMS);
        room[1] = used as u8 - 2;
        end += used;
    }
    request.truncate(end);
}

/// Appends a job of `records`, which has the other fields of `rest`.
#[inline]
pub fn put_job(request: &mut Vec<u8>, records: &[[i64; 4]], rest: &impl Message) {
    // The job's length goes before it, and takes two bytes for most jobs.
    request.extend_from_slice(&[entry_key(ITEMS), 0, 0]);
    let start = request.len();
    put_records::<4>(request, records);
    rest.encode_raw(request);
    let mut length = [0; VARINT_BYTES];
    match write_varint(&mut length, (request.len() - start) as u64) {
        2 => request[start - 2..start].copy_from_slice(&length[..2]),
        used => drop(request.splice(start - 2..start, length[..used].iter().copied())),
    }
}

/// The numbers of a record whose fields are in order, and from 0 to 2^56 − 1.
#[inline(always)]
pub fn plain_record<const N: usize>(mut record: &[u8]) -> Option<[i64; N]> {
    let mut numbers = [0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        if let Some((value, rest)) = plain_number(index as u32 + 1, record) {
            *number = value as i64;
            record = rest;
        }
    }
    record.is_empty().then_some(numbers)
}

/// Adds the plain records that `job` starts with to `records`. Returns the rest of the job, which is
/// itself a valid message.
#[inline]
pub fn plain_records<'a>(mut job: &'a [u8], records: &mut Vec<[i64; 4]>) -> &'a [u8] {
    while let Some((numbers, rest)) = split_small_record(job).or_else(|| {
        let (record, rest) = plain_entry(ITEMS, job)?;
        Some((plain_record(record)?, rest))
    }) {
        records.push(numbers);
        job = rest;
    }
    job
}

#[inline(always)]
fn split_small_record(job: &[u8]) -> Option<([i64; 4], &[u8])> {
    let (fields, rest) = job.strip_prefix(&[entry_key(ITEMS), 8])?.split_first_chunk()?;
    let word = u64::from_le_bytes(*fields);
    let numbers = SMALL_SHIFTS.map(|shift| (word >> shift & 0x7f) as i64);
    (word & !SMALL_NUMBERS == SMALL_KEYS).then_some((numbers, rest))
}
