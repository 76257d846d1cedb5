//! What a later run needs: the `rules` of a class, a `record` of each student, and the teacher's `notes`.
//! `files` has them on the disk, and `format_1` reads those of an earlier release. `docs/teachers.md` describes
//! the format.

mod files;
mod format_1;
mod notes;
mod record;
mod rules;

pub use files::{Kept, write_if_changed};
pub use notes::{Note, Notes, is_row_key, row_key};
pub use record::{Attempt, MOST_PROGRAMS, Marked, Record};
pub use rules::{Request, Rules};
