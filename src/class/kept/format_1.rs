//! Reads what format 1 has kept. A student's file is converted as it is read, and is written in today's format
//! when the student is next in an export. So a folder may have files of both, and a run may be killed at any point.

use itertools::Itertools;
use serde::Deserialize;

use super::record::{Attempt, Marked, Record};
use crate::class::export::{Layout, Plain, is_archive};
use crate::class::identity::Identity;
use crate::class::merit::{FULL_MARK, Merit};
use crate::class::notice::Notice;
use crate::report::Report;

/// It has only the student's last attempt, and only the best program of that.
#[derive(Deserialize)]
pub struct FirstRecord {
    #[serde(flatten)]
    who: Identity,
    is_late: bool,
    /// It is empty if the work is to be tried again.
    work: String,
    file: String,
    essence: String,
    mark: Option<u64>,
    notices: Vec<Notice>,
    assessment: Option<Report>,
}

impl From<FirstRecord> for Record {
    fn from(first: FirstRecord) -> Self {
        let FirstRecord { who, is_late, work, file, essence, mark, notices, assessment } = first;
        let merit = |mark| if mark == FULL_MARK { Merit::Right } else { Merit::Earlier { mark } };
        let merits = Vec::from_iter(mark.map(merit));
        let program =
            assessment.map(|report| Marked { file, essence, shape: String::new(), merits, report });
        let attempt = Attempt {
            is_unfinished: work.is_empty(),
            work_digest: work,
            is_late,
            notices,
            programs: Vec::from_iter(program),
            problem_digest: String::new(),
            sources: None,
        };
        Self { who, attempts: vec![attempt] }
    }
}

/// Format 1 has no layout, but the key of a student from no site is the name of their folder or file. If some
/// are from a site, the class may have come from several kinds of export, and is held to none.
pub fn layout<'a>(students: impl Iterator<Item = &'a Identity> + Clone) -> Option<Layout> {
    let is_plain = students.clone().map(Identity::site).all_equal_value() == Ok(None);
    let has_folders =
        students.clone().any(|who| who.key == who.name || is_archive(who.key.as_ref()));
    let has_files = students.clone().any(|who| who.key != who.name);
    is_plain.then_some(Layout::Plain(Plain { depth: 0, has_folders, has_files }))
}
