//! `dragon test`: judges a command, a source file, or every source file under a folder.
//!
//! `flags` say how, and `submissions` finds what. `assess` does the judging, and `report` has the words.

mod command;
mod flags;
mod submissions;

pub use flags::Test;
