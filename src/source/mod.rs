//! A program's files and their tokens. Nothing here runs a program.
//!
//! - A [`Finder`] reads a [`Source`] from the files of a `project`, in one of the [`Languages`].
//! - The `lexer` splits a file into tokens, and `code` searches them. All that is known of a source
//!   comes from those two, in time and memory that are linear in its size.
//! - `openings`, `features`, `long`, `likeness`, `pasted` and `staging` answer the questions that other parts have
//!   about a source.
//! - `edits` finds small changes of its `syntax`, a `bundle` has many edited copies, and a `fix` has the lines
//!   that were changed.

mod bundle;
mod code;
mod edits;
mod features;
mod files;
mod fix;
mod headers;
mod java;
mod language;
mod lexer;
mod likeness;
mod long;
mod openings;
mod pasted;
mod project;
mod staging;
mod syntax;
#[cfg(test)]
mod tests;

pub use bundle::{COPY, Manner, bundle};
pub use edits::{Edit, EditKind, Rarity, edits, repairs};
pub use files::{
    Diagnostic, FixIt, HEADER_SUFFIXES, MAX_SOURCE_BYTES, Source, SourceFile, check_size,
};
pub use fix::{ChangedLine, Fix, MOST_EDITS, Revision};
pub use language::{Language, Languages, PYTHON_2};
pub use lexer::{Family, is_in_name};
pub use openings::{INPUT_FILE, OUTPUT_FILE, Opening};
pub use pasted::{pasted_program, without_magics};
pub use project::{Finder, Listing, is_left_by_a_tool};
pub use staging::StagedSource;
#[cfg(any(test, fuzzing))]
pub use {lexer::tokens, project::Outline};
