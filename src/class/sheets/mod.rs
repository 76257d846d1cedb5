//! The spreadsheets that pass between the teacher and us: our own sheet of `marks`, with the `corrections` that
//! come back in it, and a course site's `worksheet`, whose lines have `owners`. Each is read as a `table`.

mod corrections;
mod marks;
mod owners;
mod table;
mod worksheet;

pub use corrections::corrections;
pub use marks::marks;
pub use worksheet::Worksheet;
