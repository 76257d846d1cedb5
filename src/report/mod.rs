//! Findings in, words out. Every sentence for a student or a teacher is made here, whole, from a
//! message of the catalogues in `locale`, and nothing reads one back.
//!
//! A [`Report`] is one program's assessment in `words`: its `sections`, its `cause` in a line, and its `json`.
//! `terminal`, `html`, `table` and `sheet` show reports, and `fix` and `patch` their fixes. `trial` is for a single run, `outputs` for outputs
//! that are judged without their program, and `statement`, `folder` and `markdown` for a problem itself.

mod cause;
pub mod failure;
mod fix;
pub mod folder;
pub mod html;
mod json;
mod markdown;
pub mod messages;
pub mod outputs;
mod patch;
pub mod section;
mod sections;
pub mod sheet;
pub mod statement;
pub mod table;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod trial;
mod worded;
mod words;

pub use cause::compiler_messages;
pub use patch::patch;
pub use worded::{Allowances, Report, Testing};
pub(crate) use words::say;
pub use words::{WordedError, Words};
