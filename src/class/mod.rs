//! From what a course site exports to a mark and a page for each student.
//!
//! An `export` lists its `entry`s, from a folder or a zip, and `students` tells whose each is. A student's
//! `work` is unpacked and searched for programs. `marking` has a `judge` report on those, by the class's `rules`,
//! and the best makes a `record`, which the `store` keeps. `pages` shows the records. A `notice` is whatever
//! there is to say about the work beside its verdict.
//!
//! `programs` is for `dragon test`, which judges several programs and gives no marks.

mod entry;
mod export;
mod judge;
mod marking;
mod notice;
mod pages;
mod programs;
mod record;
mod rules;
mod store;
mod students;
mod work;

pub use export::Export;
pub use judge::{Judge, Judged};
pub use marking::{Event, Marking};
pub use pages::totals;
pub use programs::{News, judge_all};
pub use record::digest;
pub use rules::Request;
pub use store::Store;
