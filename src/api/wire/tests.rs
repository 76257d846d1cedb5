//! Whatever this module does by hand, it agrees with prost.

use proptest::prelude::*;
use prost::Message;

use super::*;
use crate::api::{self, Rejection, squares_result, substring_result};
use crate::curves::naive::seeded;

/// Numbers of every encoded length, and 0, which prost leaves out.
fn number() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![Just(0), (any::<i64>(), 0..64u32).prop_map(|(bits, shift)| bits >> shift)]
}

fn curves() -> impl Strategy<Value = Vec<[i64; 4]>> {
    let curve = prop_oneof![prop::array::uniform4(number()), prop::array::uniform4(0..140i64)];
    let curves = |count| prop::collection::vec(curve.clone(), count);
    prop_oneof![30 => curves(0..16), 1 => curves(1200..1400)]
}

fn query([generation, position, length]: [i64; 3]) -> api::SubstringQuery {
    api::SubstringQuery { generation, position, length }
}

fn job(curves: &[[i64; 4]], rule: i32) -> api::SquaresJob {
    let curve =
        |&[x, y, direction, generation]: &[i64; 4]| api::Curve { x, y, direction, generation };
    api::SquaresJob { curves: curves.iter().map(curve).collect(), rule }
}

/// Bytes that are often a message, though seldom in the usual order, and sometimes cut short.
fn odd_message() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop::sample::select(&[0, 1, 2, 4, 8, 10, 16, 18, 24, 32, 40, 0x7f, 0x80, 0xff]);
    let noise = prop::collection::vec(byte, 0..12);
    let valid = curves().prop_map(|curves| job(&curves[..curves.len().min(3)], 1).encode_to_vec());
    prop::collection::vec(prop_oneof![noise, valid], 0..3).prop_map(|parts| parts.concat())
}

/// The plain records of a job, and the rest as prost reads it.
fn read_job(item: &[u8]) -> Option<api::SquaresJob> {
    let mut curves = Vec::new();
    let rest = api::SquaresJob::decode(plain_records(item, &mut curves)).ok()?;
    let mut whole = job(&curves, rest.rule);
    whole.curves.extend(rest.curves);
    Some(whole)
}

/// The lines that `print` gives, with a `?` for each result that it leaves.
fn printed(response: &[u8], print: fn(&mut Entries, &mut Vec<u8>) -> usize) -> String {
    let mut results = results(response);
    let mut out = Vec::new();
    let mut lines = 0;
    loop {
        lines += print(&mut results, &mut out);
        if results.next().is_none() {
            assert_eq!(lines, out.iter().filter(|&&byte| byte == b'\n').count());
            return String::from_utf8(out).unwrap();
        }
        out.push(b'?');
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn prost_reads_the_records_that_are_written(records in curves()) {
        let mut request = Vec::new();
        records.chunks(5).for_each(|group| put_queries(&mut request, group));
        let queries = records.iter().map(|&[a, b, c, _]| query([a, b, c])).collect();
        prop_assert_eq!(Message::decode(&request[..]), Ok(api::GetSubstringsRequest { queries }));
    }

    #[test]
    fn a_short_query_with_a_changed_byte_is_read_as_by_prost_or_left_to_it(
        numbers in (0..128i64, 0..56, any::<u64>(), 0..128i64),
        change in prop::option::of((0..15usize, prop_oneof![0..32u8, any::<u8>()])),
    ) {
        let (generation, bits, position, length) = numbers;
        let record = [generation, (position >> 8 >> bits) as i64, length, 0];
        let mut request = Vec::new();
        let mut usual = Vec::new();
        put_queries(&mut request, &[record; 3]);
        super::request::put_records::<3>(&mut usual, &[record; 3]);
        prop_assert_eq!(&request, &usual);
        change.into_iter().for_each(|(index, byte)| request[index] = byte);
        let short = super::queries::split_short_query(&request);
        prop_assert!(short.is_some() || change.is_some());
        if let Some((numbers, rest)) = short {
            let read = api::GetSubstringsRequest::decode(&request[..request.len() - rest.len()])?;
            prop_assert_eq!(read.queries, [query(numbers)]);
        }
    }

    #[test]
    fn a_record_is_plain_unless_a_number_is_negative_or_huge(numbers in prop::array::uniform3(number())) {
        let is_plain = numbers.iter().all(|number| (0..1 << 56).contains(number));
        prop_assert_eq!(plain_record(&query(numbers).encode_to_vec()), is_plain.then_some(numbers));
    }

    #[test]
    fn jobs_are_written_and_read_as_by_prost(curves in curves(), rule in -1..3) {
        let mut request = Vec::new();
        let expected = job(&curves, rule);
        (0..2).for_each(|_| put_job(&mut request, &curves, &job(&[], rule)));
        let jobs = vec![expected.clone(); 2];
        prop_assert_eq!(Message::decode(&request[..]), Ok(api::CountSquaresRequest { jobs }));
        for item in [items(&request).nth(1).unwrap().unwrap(), &expected.encode_to_vec()] {
            prop_assert_eq!(read_job(item), Some(expected.clone()));
        }
    }

    #[test]
    fn a_job_with_a_changed_byte_is_read_or_refused_as_by_prost(index in 0..20usize, byte: u8) {
        let mut bytes = job(&[[1, 2, 3, 4]; 2], 0).encode_to_vec();
        bytes[index] = byte;
        prop_assert_eq!(read_job(&bytes), Message::decode(&bytes[..]).ok());
    }

    #[test]
    fn texts_are_written_as_by_prost(
        first_index in number(),
        length in prop_oneof![0..140usize, 16_370..16_390usize],
    ) {
        let text = "F".repeat(length);
        let rejection = Rejection::new(api::RejectionReason::OutOfRange, "why");
        let mut response = Vec::new();
        put_first_index(&mut response, first_index);
        put_text(&mut response, length, |out| out.extend(text.as_bytes()));
        put_rejection(&mut response, rejection.clone());
        prop_assert_eq!(read_response(&response, |_| Ok::<_, prost::DecodeError>(())), Ok(first_index));

        let outcomes = [substring_result::Outcome::Text(text), substring_result::Outcome::Rejection(rejection)];
        let results = outcomes.map(|outcome| api::SubstringResult { outcome: Some(outcome) }).into();
        prop_assert_eq!(response, api::GetSubstringsResponse { first_index, results }.encode_to_vec());
    }

    #[test]
    fn only_ascii_texts_are_printed(texts in prop::collection::vec("[FX+]{0,70}|F{120,130}|F{0,70}é|!", 0..9)) {
        let mut response = Vec::new();
        let mut expected = String::new();
        for text in texts {
            match &*text {
                "!" => put_rejection(&mut response, Rejection::default()),
                _ => put_text(&mut response, text.len(), |out| out.extend(text.as_bytes())),
            }
            expected += &if text.is_ascii() && text != "!" { text + "\n" } else { "?".to_owned() };
        }
        prop_assert_eq!(printed(&response, print_texts), expected);
    }

    #[test]
    fn counts_are_written_as_by_prost_and_printed_unless_negative_or_huge(count in number()) {
        let mut response = Vec::new();
        put_count(&mut response, count as u64);
        let expected = if count >> 56 == 0 { format!("{count}\n") } else { "?".to_owned() };
        prop_assert_eq!(has_outcome(results(&response).next().unwrap().unwrap()), count >= 0);
        prop_assert_eq!(printed(&response, print_counts), expected);

        let results = vec![api::SquaresResult { outcome: Some(squares_result::Outcome::Count(count)) }];
        prop_assert_eq!(response, api::CountSquaresResponse { first_index: 0, results }.encode_to_vec());
    }

    #[test]
    fn odd_bytes_are_read_or_refused_as_by_prost(bytes in odd_message()) {
        if let Some(numbers) = plain_record(&bytes) {
            prop_assert_eq!(Ok(query(numbers)), Message::decode(&bytes[..]));
        }
        prop_assert_eq!(read_job(&bytes), Message::decode(&bytes[..]).ok());

        let queries: Result<Vec<_>, _> = items(&bytes).map(|item| Message::decode(item?)).collect();
        let request = api::GetSubstringsRequest::decode(&bytes[..]);
        prop_assert_eq!(queries.ok(), request.ok().map(|request| request.queries));
    }
}

#[test]
fn every_method_shares_the_field_numbers() {
    let rejection = Rejection::new(api::RejectionReason::LimitExceeded, "why");
    let mut response = Vec::new();
    put_first_index(&mut response, 7);
    put_rejection(&mut response, rejection.clone());

    let outcome = Some(squares_result::Outcome::Rejection(rejection.clone()));
    let results = vec![api::SquaresResult { outcome }];
    assert_eq!(response, api::CountSquaresResponse { first_index: 7, results }.encode_to_vec());
    let outcome = Some(api::submission_result::Outcome::Rejection(rejection));
    let results = vec![api::SubmissionResult { outcome }];
    assert_eq!(response, api::JudgeSubmissionsResponse { first_index: 7, results }.encode_to_vec());
}
