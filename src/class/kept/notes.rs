//! What the teacher has typed into the sheet of marks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::class::identity::Identity;
use crate::text::digest;

const KEY_DIGITS: usize = 12;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The rows above the header, such as a title.
    pub above: Vec<Vec<String>>,
    /// The header, with our columns and the teacher's in the teacher's order.
    pub columns: Vec<String>,
    /// By the `key` of each row that has any.
    pub rows: BTreeMap<String, Note>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub mark: Option<f64>,
    pub comment: String,
    /// By the name of the teacher's column, with a number after a name that comes again.
    pub cells: BTreeMap<String, String>,
}

/// What stands for a student in the sheet. A spreadsheet may take a name or an ID for a number or a date, or
/// lose its letters in another encoding, but it leaves this alone.
pub fn row_key(who: &Identity) -> String {
    format!("s-{}", &digest(&who.key)[..KEY_DIGITS])
}

pub fn is_row_key(text: &str) -> bool {
    text.strip_prefix("s-").is_some_and(|digits| digits.len() == KEY_DIGITS)
}
