//! From what a course site exports to a mark and a page for each student.
//!
//! An `export` lists its `entry`s, from a folder or a zip, and `students` tells whose each is. A
//! student's `work` is unpacked and searched for programs. Once those have been judged, the best makes
//! a `record`, which the `store` keeps. `pages` shows the records. A `notice` is whatever there is to say
//! about the work beside its verdict.

mod entry;
mod export;
mod notice;
mod pages;
mod record;
mod store;
mod students;
mod work;

pub use export::Export;
pub use pages::totals;
pub use record::{MOST_PROGRAMS, Record, digest};
pub use store::{Rules, Store};
pub use students::Student;
pub use work::{Program, Work};
