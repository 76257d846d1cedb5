//! From the files of one hand-in to its programs.
//!
//! `unpacking` puts them in a folder that has nothing else, with the code of any `document` as a source, and
//! `finding` lists the programs there.

mod document;
mod finding;
mod unpacking;

pub use finding::{Program, Work};
