//! What the reading thread tells the printing thread about each batch.

use std::collections::HashMap;
use std::sync::Arc;

use crate::curves::BuiltIn;
use crate::text::Flaw;

/// What the printer needs to know about a batch.
pub struct Label {
    pub file: Arc<str>,
    pub problem: &'static dyn BuiltIn,
    /// The line of each item.
    pub lines: Vec<u64>,
    /// What is wrong with the items at these indexes, where the server's words for it will not do.
    pub flaws: HashMap<usize, Flaw>,
    /// How much of the file has been read since the last batch.
    pub bytes: u64,
    /// What comes after the batch's answers.
    pub aside: Option<Aside>,
}

pub enum Aside {
    Note(String),
    /// An item that was too large to keep.
    Rejected(u64, Flaw),
    Failed(String),
}
