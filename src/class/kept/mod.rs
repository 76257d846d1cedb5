//! What a later run needs: the `rules` of a class, a `record` of each student, and the teacher's `notes`.
//! A record has the `sources` of work that may have to be judged again. `files` has them on the disk, and `format_1` reads those of an earlier release. `docs/teachers.md` describes
//! the format.

mod files;
mod format_1;
mod notes;
mod record;
mod rules;
mod sources;

pub use files::{Kept, write_if_changed};
pub use notes::{Note, Notes, is_row_key, row_key};
pub use record::{Attempt, MOST_PROGRAMS, Marked, Record};
pub use rules::{KeptFolder, Request, Rules};
pub use sources::Sources;
