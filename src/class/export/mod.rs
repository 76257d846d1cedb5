//! What a course site exports, as an archive or unpacked.
//!
//! The `listing` of a folder or an `archive` has an `entry` for each file. `reading` gives each a `label`: by the patterns
//! of the `sites` and by their `site_files`, or else by its `plain` name. Those of one `student` are gathered, who may
//! be on the `roster` of those that were marked before.

mod archive;
mod entry;
mod label;
mod listing;
mod plain;
mod reading;
mod roster;
mod site_files;
mod sites;
mod student;
#[cfg(test)]
mod tests;

pub use archive::{decompressed, list_archive};
pub use entry::{Content, Entry, Kind, Quota, has_second_suffix, is_archive};
pub use plain::Plain;
pub use reading::{Class, Export, Layout};
pub use student::{HandIn, Student};
