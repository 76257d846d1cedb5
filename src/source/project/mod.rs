//! Finds the files of a program, and the programs of a folder, by reading sources. No build script
//! is ever run.
//!
//! An `outline` sums up one file, with its `imports` and `definitions`. `search` follows outlines from
//! an entry point to the files that it uses, and `folder` tells the programs under a folder from their
//! helpers.

mod definitions;
mod folder;
mod imports;
mod outline;
mod search;
#[cfg(test)]
mod tests;

pub use folder::{Listing, is_left_by_a_tool};
pub use outline::Outline;
pub use search::Finder;
