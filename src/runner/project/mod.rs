//! Finds the files of a program, and the programs of a folder, by reading sources. No build script
//! is ever run.
//!
//! `outline` reads one file. `search` follows outlines from an entry point to the files that it uses,
//! and `folder` tells the programs under a folder from their helpers.

mod definitions;
mod folder;
mod outline;
mod search;
#[cfg(test)]
mod tests;

pub use folder::{Listing, is_left_by_a_tool};
pub(super) use outline::Outline;
pub use search::Finder;
