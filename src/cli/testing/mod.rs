//! `dragon test`: judges a command, a source file, or every source file under a folder.
//!
//! `flags` say how, `submissions` finds what, and `place` has each judged here or on a server. `report`
//! has the words.

mod command;
mod flags;
mod place;
mod submissions;

pub use flags::Test;
