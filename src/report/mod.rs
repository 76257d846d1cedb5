//! Findings in, words out. Every sentence for a student or a teacher is made here, whole, from a
//! message of the catalogue in `locales`, and nothing reads one back.
//!
//! `words` looks messages up. `sections` lays out one program's report, and `cause` sums it up in a
//! line. A `summary` holds those with the `json` and the proto's other `messages`, and `terminal`, `html`
//! and `table` show summaries. `outputs` is for outputs that are judged without their program.

mod cause;
pub mod html;
mod json;
pub mod messages;
pub mod outputs;
mod sections;
mod summary;
pub mod table;
pub mod terminal;
#[cfg(test)]
mod tests;
mod words;

pub use cause::compiler_messages;
pub use summary::Summary;
pub use words::Words;
pub(crate) use words::say;
