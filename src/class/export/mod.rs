//! What a course site exports, as an archive or unpacked.
//!
//! A folder or an `archive` is listed as `entry`s. `reading` tells whose each is: by the patterns of the `sites`,
//! or else by its `plain` name. The `roster` has the students who were marked before.

mod archive;
mod entry;
mod plain;
mod reading;
mod roster;
mod sites;
mod student;
#[cfg(test)]
mod tests;

pub use archive::{decompressed, list_archive};
pub use entry::{Content, Entry, Kind, Quota, is_archive};
pub use plain::Plain;
pub use reading::{Class, Export, Layout};
pub use student::{HandIn, Student};
