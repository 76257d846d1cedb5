//! Tells from the names in an export whose each file is.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::entry::Entry;
use crate::curves::ALL;
use crate::source::Languages;

/// Fewer files than this may well be one student's, even if there is nobody else.
const FEWEST_SUSPICIOUS: usize = 5;

/// A new student who seems to own more than this share of a class's files is really several.
const SUSPICIOUS_PERCENT: usize = 70;

const MOODLE: &str = "_assignsubmission_";
/// With a number and a suffix after it, this fits the 255 bytes that file systems allow.
const PAGE_NAME_BYTES: usize = 230;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// It tells the student from every other, in this export and in later ones.
    pub key: String,
    pub name: String,
    /// The course site's number, if the export has one.
    pub id: String,
    pub is_late: bool,
    /// The name of the student's page, without its suffix.
    pub page: String,
    /// The highest of Canvas's numbers for the files, or 0. The higher is the later.
    pub file_id: u64,
}

impl Identity {
    /// Whether the work came as a folder that is named after the student, and not from a course site.
    pub fn handed_in_a_folder(&self) -> bool {
        self.key == self.name
    }
}

#[derive(Clone)]
pub struct Student {
    pub who: Identity,
    /// Each entry with its path within the student's work, after the name that it was handed in under.
    pub(super) entries: Vec<(String, Entry)>,
}

/// What the name of a folder or a file at the top of an export says.
#[derive(Default)]
struct Label {
    who: Identity,
    /// The name that the student gave the file, and that name without the number of an attempt.
    handed_in: String,
    original: String,
}

pub fn is_named_by_moodle(name: &str) -> bool {
    moodle(name).is_some()
}

pub fn is_named_by_a_site(name: &str) -> bool {
    is_named_by_moodle(name) || canvas(name).is_some()
}

/// The students of an export, in order of name.
pub fn students(mut entries: Vec<Entry>, known: &[&Identity]) -> Vec<Student> {
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    let mut tops: Vec<Vec<Entry>> = Vec::new();
    for entry in entries {
        match tops.last_mut() {
            Some(top)
                if top[0].path[0] == entry.path[0]
                    && !entry.is_top_file()
                    && !top[0].is_top_file() =>
            {
                top.push(entry)
            }
            _ => tops.push(vec![entry]),
        }
    }
    let is_canvas = is_from_canvas(&tops, known);
    let mut labelled = BTreeMap::<_, Vec<_>>::new();
    let mut plain_keys = HashSet::new();
    for top in tops {
        let name = top[0].path[0].nfc().collect::<String>();
        let is_file = top[0].is_top_file();

        let by_site = moodle(&name).or_else(|| canvas(&name).filter(|_| is_canvas && is_file));
        let label = by_site.unwrap_or_else(|| plain(&name, is_file, &mut plain_keys));
        labelled.entry(label.who.key.clone()).or_default().push((label, top));
    }
    let mut all = labelled.into_values().map(student).collect_vec();
    all.sort_by(|a, b| (&a.who.name, &a.who.key).cmp(&(&b.who.name, &b.who.key)));
    for student in &mut all {
        student.who.page = safe_name(&student.who.page);
    }
    all
}

/// A student may choose a name that looks like one of Canvas's, but hardly half of a class. A teacher
/// may ask for such names, as in `cs_101_20261234_hw.py`, and they then all seem to be one student's.
fn is_from_canvas(tops: &[Vec<Entry>], known: &[&Identity]) -> bool {
    let files = tops.iter().filter(|top| top[0].is_top_file());
    let owners = files
        .filter_map(|top| canvas(&top[0].path[0].nfc().collect::<String>()))
        .map(|label| label.who)
        .collect_vec();
    let has_most_files = |(key, files): (&String, usize)| {
        files >= FEWEST_SUSPICIOUS
            && 100 * files > SUSPICIOUS_PERCENT * owners.len()
            && known.iter().all(|who| who.key != *key)
    };
    2 * owners.len() > tops.len()
        && owners.iter().map(|who| (&who.key, who.file_id)).all_unique()
        && !owners.iter().map(|who| &who.key).counts().into_iter().any(has_most_files)
}

/// One student, with the latest of each file.
fn student(mut parts: Vec<(Label, Vec<Entry>)>) -> Student {
    parts.sort_by_key(|(label, _)| std::cmp::Reverse(label.who.file_id));
    let mut seen = HashSet::new();
    parts.retain(|(label, _)| label.who.file_id == 0 || seen.insert(label.original.clone()));
    let who = Identity {
        is_late: parts.iter().any(|(label, _)| label.who.is_late),
        ..parts[0].0.who.clone()
    };
    let mut entries = Vec::new();
    for (label, top) in parts {
        for Entry { mut path, kind } in top {
            path = path[1..].iter().map(|name| name.nfc().collect()).collect();
            let shown = if path.is_empty() { label.handed_in.clone() } else { path.join("/") };
            if path.is_empty() && !label.original.is_empty() {
                path.push(label.original.clone());
            }
            if !path.is_empty() {
                entries.push((shown, Entry { path, kind }));
            }
        }
    }
    Student { who, entries }
}

/// `Full Name_ID_assignsubmission_file`, and for a file `_` and its own name.
fn moodle(top: &str) -> Option<Label> {
    let (person, rest) = top.split_once(MOODLE)?;
    let (name, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    let page = format!("{person}{MOODLE}file_feedback");
    let who = Identity {
        key: format!("moodle/{id}"),
        name: name.into(),
        id: id.into(),
        page,
        ..Identity::default()
    };
    Some(Label { who, handed_in: file.into(), original: file.into() })
}

/// `name_ID_FILEID_original.ext`, with `LATE_` before the ID of a late file, and `-1`, `-2` before the
/// suffix of one that was handed in again.
fn canvas(top: &str) -> Option<Label> {
    let mut parts = top.split('_').collect_vec();
    // What was typed into the site, and not uploaded, has no FILEID.
    if let [.., "text.html" | "link.html"] = parts[..] {
        parts.insert(parts.len() - 1, "0");
    }
    let at = (1..parts.len().checked_sub(2)?)
        .find(|&at| is_number(parts[at]) && is_number(parts[at + 1]))?;
    // As in `boj_15685_2026001_hw.py`, which a teacher may well ask for.
    let id = Some(parts[at]).filter(|id| ALL.iter().all(|problem| problem.facts().alias != *id))?;
    let is_late = at > 1 && parts[at - 1].eq_ignore_ascii_case("LATE");
    let handed_in = parts[at + 2..].join("_");
    let (stem, suffix) = handed_in.split_at(handed_in.rfind('.').unwrap_or(handed_in.len()));
    let unnumbered =
        stem.rsplit_once('-').filter(|(_, attempt)| attempt.len() <= 2 && is_number(attempt));
    let name = parts[..at - usize::from(is_late)].join("_");
    let page = self::stem(top);
    Some(Label {
        who: Identity {
            key: format!("canvas/{name}/{id}"),
            name,
            id: id.into(),
            is_late,
            page,
            file_id: parts[at + 1].parse().ok()?,
        },
        original: format!("{}{suffix}", unnumbered.map_or(stem, |(stem, _)| stem)),
        handed_in,
    })
}

/// A folder or a file that is named after its student. Two of one name stay two.
fn plain(top: &str, is_file: bool, taken: &mut HashSet<String>) -> Label {
    let key = numbered(top).find(|key| taken.insert(key.clone())).unwrap_or_default();
    let (name, file) = if is_file { (stem(top), top) } else { (top.to_owned(), "") };
    Label {
        who: Identity { key, page: name.clone(), name, ..Identity::default() },
        handed_in: file.into(),
        original: file.into(),
    }
}

/// `name`, then `name (2)`, and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{name} ({number})")))
}

/// A file's name without its suffix, or both of them for one like `kim.py.txt`.
fn stem(name: &str) -> String {
    let stem = Path::new(name).with_extension("");
    let has_another =
        Languages::built_in().is_source(&stem) && !Languages::built_in().is_source(name.as_ref());
    if has_another { stem.with_extension("") } else { stem }.to_string_lossy().into_owned()
}

/// A name that every system can give to a file.
pub fn safe_name(name: &str) -> String {
    name[..name.floor_char_boundary(PAGE_NAME_BYTES)]
        .replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "_")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::entry::Kind;

    /// Each student as `name|id|late|page: file=handed in`.
    fn of(paths: &[&str]) -> Vec<String> {
        let entry = |path: &&str| Entry {
            path: path.split('/').map(String::from).collect(),
            kind: Kind::Link,
        };
        let show = |Student { who, entries }: Student| {
            let mut files =
                entries.iter().map(|(shown, entry)| format!("{}={shown}", entry.path.join("/")));
            format!("{}|{}|{}|{}: {}", who.name, who.id, who.is_late, who.page, files.join(" "))
        };
        students(paths.iter().map(entry).collect(), &[]).into_iter().map(show).collect()
    }

    #[test]
    fn moodles_folders_and_files_go_by_their_id() {
        assert_eq!(
            of(&[
                "A_B_7_assignsubmission_file_/src/a.c",
                "A_B_8_assignsubmission_file_my_a.c",
                "A_B_8_assignsubmission_file_a.h"
            ]),
            [
                "A_B|7|false|A_B_7_assignsubmission_file_feedback: src/a.c=src/a.c",
                "A_B|8|false|A_B_8_assignsubmission_file_feedback: a.h=a.h my_a.c=my_a.c"
            ]
        );
    }

    #[test]
    fn canvas_gives_the_latest_of_each_file_under_its_first_name() {
        assert_eq!(
            of(&[
                "a_11_99_Main.java",
                "a_LATE_11_100_Main-1.java",
                "a_11_98_Grid.java",
                "b_12_5_hw_1_2.py",
                "c_13_text.html"
            ]),
            [
                "a|11|true|a_LATE_11_100_Main-1: Main.java=Main-1.java Grid.java=Grid.java",
                "b|12|false|b_12_5_hw_1_2: hw_1_2.py=hw_1_2.py",
                "c|13|false|c_13_text: text.html=text.html"
            ]
        );
    }

    #[test]
    fn names_that_a_teacher_asked_for_do_not_make_the_class_one_student() {
        assert_eq!(of(&["hw_1_2_a.py", "hw_1_2_b.py"]).len(), 2);
        let names = (1..=FEWEST_SUSPICIOUS)
            .map(|number| format!("cs_101_2026{number}_hw.py"))
            .collect_vec();
        assert_eq!(of(&names.iter().map(String::as_str).collect_vec()).len(), FEWEST_SUSPICIOUS);
    }

    #[test]
    fn any_other_folder_or_file_is_a_student_with_a_composed_name() {
        assert_eq!(
            of(&["\u{1100}\u{1161}/a.c", "가/b.c", "x.py.txt", "boj_15685_1_y.c"]),
            [
                "boj_15685_1_y||false|boj_15685_1_y: boj_15685_1_y.c=boj_15685_1_y.c",
                "x||false|x: x.py.txt=x.py.txt",
                "가||false|가: a.c=a.c",
                "가||false|가: b.c=b.c"
            ]
        );
    }
}
