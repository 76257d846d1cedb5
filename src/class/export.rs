//! What a course site exports, as a zip or unpacked.

use std::path::Path;

use itertools::Itertools;

use super::entry::{Entry, Kind, Room, list_folder, list_zip};
use super::notice::Notice;
use super::students::{Student, is_moodles, students};

/// The most files and folders in an export, not counting those in the zips that it holds.
const MOST_ENTRIES: usize = 200_000;
/// What operating systems leave in folders, beside hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

pub struct Export {
    pub students: Vec<Student>,
    /// The entries that were refused, and are no student's.
    pub notices: Vec<Notice>,
}

impl Export {
    /// `out` is left out of a folder. `is_known` tells the key of a student who has been marked before.
    pub fn read(path: &Path, out: &Path, is_known: impl Fn(&str) -> bool) -> Result<Self, Notice> {
        let room = &mut Room::new(MOST_ENTRIES);
        let entries = match path.is_dir() {
            true => list_folder(path, &out.canonicalize().unwrap_or_default(), room)?,
            false => list_zip(path, &path.to_string_lossy(), room)?,
        };
        let is_litter =
            |name: &String| name.starts_with('.') && name != ".." || LITTER.contains(&&**name);
        let mut entries = entries
            .into_iter()
            .filter(|it| matches!(it.kind, Kind::Escaping) || !it.path.iter().any(is_litter))
            .collect_vec();
        let mut notices = Vec::new();
        loop {
            let outside = entries.extract_if(.., |entry| entry.path[0] == "..");
            notices.extend(outside.map(|entry| Notice::LeavesItsFolder {
                file: entry.path.join("/"),
            }));
            // A single folder wraps the class, unless it is seen to be one student's.
            let is_wrapper = |name: &String| !is_moodles(name) && !is_known(name);
            let is_wrapped = entries
                .iter()
                .map(|entry| &entry.path[0])
                .all_equal_value()
                .is_ok_and(is_wrapper);
            if !is_wrapped || entries.iter().any(Entry::is_top_file) {
                return Ok(Self {
                    students: students(entries),
                    notices,
                });
            }
            entries.retain_mut(|entry| {
                entry.path.remove(0);
                !entry.path.is_empty()
            });
        }
    }
}
