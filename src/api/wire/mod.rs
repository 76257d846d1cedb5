//! Batches as encoded protobuf, read and written one item at a time.
//!
//! A request is a list of items and a response a list of results. Keeping them encoded lets both
//! ends count, cut and resend a batch without a struct per item, and refuse one before it is
//! decoded. This is the only module that knows the wire format.
//!
//! The functions whose names begin with `plain_` read what encoders normally write, and return
//! `None` for anything else, which their callers leave to prost.

mod entries;
mod fields;
mod framing;
mod queries;
mod request;
mod response;
#[cfg(test)]
mod tests;

pub use entries::{Entries, items, results};
pub use framing::{Encoded, is_lone_prefix, read_messages, request_body, response_body};
pub use queries::{ShortText, answer_short_queries, put_queries};
pub use request::{plain_record, plain_records, put_item, put_job};
pub use response::{
    SHORT_TEXT, has_outcome, print_counts, print_texts, put_count, put_first_index, put_rejection,
    put_result, put_text, read_response,
};
