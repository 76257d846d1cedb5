//! Findings in, words out. Every sentence for a student or a teacher is made here, whole, from a
//! message of the catalogue in `locales`, and nothing reads one back.
//!
//! `words` looks messages up. `sections` lays out one program's report, and `cause` sums it up in a
//! line. `terminal`, `html`, `json`, `table` and `messages` (the proto's) are the forms that these
//! take. `outputs` is for outputs that are judged without their program.

mod cause;
pub mod html;
pub mod json;
pub mod messages;
pub mod outputs;
mod sections;
pub mod table;
pub mod terminal;
#[cfg(test)]
mod tests;
mod words;

pub use words::Words;
pub(crate) use words::say;
