//! What a name in an export says.

use std::rc::Rc;

use crate::class::identity::Identity;

/// What one name in an export says of itself, and of all that is under it.
#[derive(Clone, Default)]
pub struct Label {
    pub who: Identity,
    /// The name itself.
    pub whole: String,
    /// It tells one of the student's hand-ins from another.
    pub attempt: String,
    pub is_late: bool,
    /// If the name is a file's, the name that the student gave it.
    pub file: String,
}

/// The label of an entry, and how many names at the start of its path are not the student's own.
pub type Claim = (Rc<Label>, usize);
