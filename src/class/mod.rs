//! From what a course site exports to a mark and a page for each student.
//!
//! An `export` tells whose each file is. The `work` in each of a student's hand-ins is unpacked and searched for
//! programs. `marking` has a `judge` report on those, and the `merit` that a report shows gives a mark. The `store`
//! adds each attempt to what is `kept`, reads the teacher's corrections from the `sheets`, and writes those and
//! the `pages`. A `notice` is whatever there is to say about the work beside its verdict.
//!
//! `programs` is for `dragon test`, which judges several programs and gives no marks.

mod export;
mod identity;
mod judge;
mod kept;
mod marking;
mod merit;
mod notice;
mod pages;
mod programs;
mod row;
mod sheets;
mod store;
mod work;

pub use export::is_archive;
pub use judge::{Described, Judge, Judged};
pub use kept::Request;
pub use marking::{Change, Event, Marking};
pub use pages::totals;
pub use programs::{News, judge_all};
pub use row::Row;
pub use sheets::Worksheet;
pub use store::{FEEDBACK_ZIP, INDEX, SHEET, Store, WORKSHEET};
