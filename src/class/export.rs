//! What a course site exports, as a zip or unpacked.

use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::entry::{Entry, Kind, Quota, list_folder, list_zip};
use super::notice::Notice;
use super::students::{Identity, Student, is_named_by_a_site, is_named_by_moodle, students};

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
    /// `out` is left out of a folder. `known` are the students who have been marked before.
    pub fn read(path: &Path, out: &Path, known: &[&Identity]) -> Result<Self, Notice> {
        let quota = &mut Quota::new(MOST_ENTRIES);
        let entries = if path.is_dir() {
            list_folder(path, &out.canonicalize().unwrap_or_default(), quota)?
        } else {
            list_zip(path, &path.to_string_lossy(), quota)?
        };
        let is_hidden =
            |name: &str| name.starts_with('.') && name != ".." && !is_named_by_moodle(name);
        let is_litter = |name: &String| is_hidden(name) || LITTER.contains(&&**name);
        let mut entries = entries
            .into_iter()
            .filter(|it| matches!(it.kind, Kind::Escaping) || !it.path.iter().any(is_litter))
            .collect_vec();
        let mut notices = Vec::new();
        loop {
            let outside = entries.extract_if(.., |entry| entry.path[0] == "..");
            notices.extend(
                outside.map(|entry| Notice::LeavesItsFolder { file: entry.path.join("/") }),
            );
            if !is_wrapped(&entries, known) {
                return Ok(Self { students: students(entries, known), notices });
            }
            entries.retain_mut(|entry| {
                if !entry.is_top_file() {
                    entry.path.remove(0);
                }
                !entry.path.is_empty()
            });
        }
    }
}

/// Whether the entries have just one folder at the top, which holds the class and is no student's.
fn is_wrapped(entries: &[Entry], known: &[&Identity]) -> bool {
    let (beside, within): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.is_top_file());
    let Ok(folder) = within.iter().map(|it| &it.path[0]).all_equal_value() else {
        return false;
    };
    let folder = folder.nfc().collect::<String>();
    if is_named_by_moodle(&folder) || known.iter().any(|who| who.key == folder) {
        return false;
    }
    let names = within.iter().filter_map(|it| it.path.get(1)).unique().collect_vec();
    let is_from_a_site =
        2 * names.iter().filter(|name| is_named_by_a_site(name)).count() > names.len();
    // In a class that hands in folders, one with a file of its own is a late student's.
    let has_file = within.iter().any(|it| it.path.len() == 2 && matches!(it.kind, Kind::File(..)));
    let hands_in_folders =
        2 * known.iter().filter(|who| who.handed_in_a_folder()).count() > known.len();
    is_from_a_site || beside.is_empty() && !(has_file && hands_in_folders)
}
