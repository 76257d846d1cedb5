//! An export from no site, in which each folder or file is named after its student.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::entry::{Entry, MOST_WRAPPERS, has_second_suffix, is_archive};
use super::label::{Claim, Label};
use super::roster::Roster;
use crate::class::identity::Identity;
use crate::source::Languages;

/// Names that are nobody's: those of the parts of one program, those of a task or a section, whose folder holds
/// a class, and those of the teacher's spreadsheets.
static PARTS: LazyLock<Regex> = LazyLock::new(|| whole("src|include|main|readme|makefile"));
static TASKS: LazyLock<Regex> = LazyLock::new(|| {
    let words = "hw|homework|assignment|lab|week|submissions?|students|class|export|과제|실습";
    whole(&format!(r"({words})[-_ ]?\d*|section[-_ ]?\w{{1,2}}|\d+ ?분?반"))
});
static SHEETS: LazyLock<Regex> = LazyLock::new(|| whole(r".*\.(csv|xlsx?)"));

fn whole(pattern: &str) -> Regex {
    Regex::new(&format!("^(?i:{pattern})$")).expect("the pattern is valid")
}

/// Where the students of a class are, and what they hand in. An archive stands for a folder or a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plain {
    /// How many folders are around them.
    pub depth: usize,
    pub has_folders: bool,
    pub has_files: bool,
}

/// An export as it reads if its students are at one depth.
pub struct Level {
    pub layout: Plain,
    /// One for each entry.
    pub claims: Vec<Option<Claim>>,
    known_students: usize,
    /// How many students have handed in more than a document.
    programmers: usize,
}

impl Level {
    /// The level of the students. `None` if the export has none, or does not fit the class.
    pub fn find(entries: &[Entry], class: Option<Plain>, roster: &Roster) -> Option<Self> {
        let levels = (0..=wrappers(entries)).map(|depth| Self::at(depth, entries, roster));
        let mut levels =
            levels.filter(|it| it.layout.has_folders || it.layout.has_files).collect_vec();
        let chosen = match class {
            None => (0..levels.len()).rev().max_by_key(|&index| levels[index].programmers)?,
            Some(class) => Self::choose_as_before(&levels, class)?,
        };
        Some(levels.swap_remove(chosen))
    }

    /// The index of the level that has known students, or else of the one at the class's depth, or else the first.
    fn choose_as_before(levels: &[Self], class: Plain) -> Option<usize> {
        let is_alike = |Self { layout, .. }: &Self| {
            layout.has_folders && class.has_folders || layout.has_files && class.has_files
        };
        // Within a folder, a file may have a classmate's name by chance.
        let with_known = levels
            .iter()
            .enumerate()
            .filter(|(index, it)| it.known_students > 0 && (*index == 0 || is_alike(it)));
        if let Some((index, _)) = with_known.rev().max_by_key(|(_, it)| it.known_students) {
            return Some(index);
        }
        let index = levels
            .iter()
            .position(|it| it.layout.depth == class.depth && is_alike(it))
            .unwrap_or(0);
        // One new folder that has several folders and no file may be a student's, or be around some.
        let may_be_around =
            levels.get(index + 1).is_some_and(|it| it.programmers > 1 && !it.layout.has_files);
        (is_alike(levels.get(index)?) && !may_be_around).then_some(index)
    }

    fn at(depth: usize, entries: &[Entry], roster: &Roster) -> Self {
        let mut layout = Plain { depth, has_folders: false, has_files: false };
        let mut programmers = Vec::new();
        let mut labels = HashMap::new();
        let mut claim = |entry: &Entry| {
            let top = entry.path.get(depth)?;
            let is_file = entry.is_file_at(depth);
            let label = labels.entry((top.clone(), is_file)).or_insert_with(|| {
                let name = if is_file { stem(top) } else { top };
                let is_sheet = is_file && SHEETS.is_match(top);
                if is_sheet || PARTS.is_match(name) || TASKS.is_match(name) {
                    return None;
                }
                layout.has_folders |= !is_file || is_archive(top.as_ref());
                layout.has_files |= is_file;
                programmers.extend(entry.may_hold_program_at(depth).then(|| name.to_owned()));
                let file = if is_file { top.clone() } else { String::new() };
                Some(Rc::new(Label {
                    who: Identity::named(name),
                    whole: top.clone(),
                    attempt: top.clone(),
                    is_late: false,
                    file,
                }))
            });
            Some((label.clone()?, depth + 1))
        };
        let claims = entries.iter().map(&mut claim).collect();
        let known_students = labels.values().flatten().filter_map(|it| roster.find(it)).count();
        Self { layout, claims, known_students, programmers: programmers.iter().unique().count() }
    }
}

/// How many folders may be around the students. Each is the only one at its depth, and has only documents
/// beside it, unless it is a task's.
fn wrappers(entries: &[Entry]) -> usize {
    let is_wrapper = |&depth: &usize| {
        let deep_enough = entries.iter().filter(|it| it.path.len() > depth);
        let (beside, within): (Vec<_>, Vec<_>) = deep_enough.partition(|it| it.is_file_at(depth));
        within.iter().map(|it| &it.path[depth]).all_equal_value().is_ok_and(|folder| {
            TASKS.is_match(folder)
                || !PARTS.is_match(folder) && !beside.iter().any(|it| it.may_hold_program_at(depth))
        })
    };
    (0..MOST_WRAPPERS).take_while(is_wrapper).count()
}

/// A file's name without its suffix, or both of them for one like `kim.py.txt` or `kim.tar.gz`.
pub fn stem(name: &str) -> &str {
    fn once(name: &str) -> &str {
        name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem)
    }
    let is_source = Languages::built_in().is_source(Path::new(once(name)));
    let has_another = is_source && has_second_suffix(name.as_ref()) || once(name).ends_with(".tar");
    if has_another { once(once(name)) } else { once(name) }
}
