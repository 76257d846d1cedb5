//! The judges' text format: a count, then that many lines of numbers. This layer knows no problem.
//!
//! The `scanner` turns bytes into numbers, with `plain` as its fast path, and the `reader` groups them
//! by a `layout`. `strict` is for validators, and `comparison` is for outputs. `stored` has the
//! text of a test, whatever its format.

mod comparison;
mod digest;
mod fault;
mod layout;
mod plain;
mod reader;
mod scanner;
mod stored;
mod strict;
#[cfg(test)]
mod tests;
mod words;

pub use comparison::Comparison;
pub use digest::{Digest, digest};
pub use fault::{Fault, Flaw};
pub use layout::{Group, Item, Layout, Numbers, Records};
pub use reader::Reader;
pub use stored::{HELD_BYTES, Text};
pub use strict::strict_lines;
pub use words::{
    decode, decode_stream, decode_written, encoding_of_written, escape, is_space, is_web_address,
    shorten, some_of, tokens,
};
