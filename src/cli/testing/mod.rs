//! `dragon test`: judges a command, a source file, or every source file under a folder.
//!
//! `flags` say how, `submissions` finds what, and `command` has each judged and prints what `report`
//! says of it. `patch` writes the fixes.

mod command;
mod flags;
mod patch;
mod submissions;

pub use flags::Test;
