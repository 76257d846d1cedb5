//! Findings in, words out. Every sentence for a student or a teacher is made here, whole, from a
//! message of the catalogues in `locale`, and nothing reads one back.
//!
//! `words` looks messages up. `sections` lays out one program's report from `section`s, and `cause` sums
//! it up in a line. A `summary` holds those with the `json` and the proto's other `messages`, and
//! `terminal`, `html`, `table` and `sheet` show summaries. `trial` is for a single run, `outputs` for
//! outputs that are judged without their program, and `statement` for a problem itself.

mod cause;
pub mod html;
mod json;
pub mod messages;
pub mod outputs;
mod section;
mod sections;
pub mod sheet;
pub mod statement;
mod summary;
pub mod table;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod trial;
mod words;

pub use summary::Summary;
pub use words::Words;
pub(crate) use words::say;
