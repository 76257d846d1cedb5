//! An export from no site, in which each folder or file is named after its student.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::entry::{Entry, MOST_WRAPPERS, is_archive};
use super::roster::Roster;
use super::student::{Claim, Label};
use crate::class::identity::Identity;
use crate::source::Languages;

/// Names that are nobody's: those of the parts of one program, and those of a task, whose folder holds a class.
static PARTS: LazyLock<Regex> = LazyLock::new(|| whole("src|include|main|readme|makefile"));
static TASKS: LazyLock<Regex> = LazyLock::new(|| {
    whole(
        r"(hw|homework|assignment|lab|week|submissions?|students|class|export|과제|실습)[-_ ]?\d*",
    )
});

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
    /// The level of the students: where those who are known are, or where the class's have been, or else where
    /// there are the most. `None` if there is none that is like the class's, or if several are.
    pub fn find(entries: &[Entry], class: Option<Plain>, roster: &Roster) -> Option<Self> {
        let levels = (0..=wrappers(entries)).map(|depth| Self::at(depth, entries, roster));
        let is_like_the_class = |Plain { has_folders, has_files, .. }| match class {
            Some(class) => has_folders && class.has_folders || has_files && class.has_files,
            None => has_folders || has_files,
        };
        let levels = levels.filter(|level| is_like_the_class(level.layout)).collect_vec();
        let is_alone = levels.len() == 1;
        let merit = |level: &Self| {
            let is_as_before = class.map(|class| class.depth == level.layout.depth);
            (level.known_students, is_as_before, level.programmers)
        };
        let best = levels.into_iter().rev().max_by_key(merit)?;
        (is_alone || !matches!(merit(&best), (0, Some(false), _))).then_some(best)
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
                if PARTS.is_match(name) || TASKS.is_match(name) {
                    return None;
                }
                layout.has_folders |= !is_file || is_archive(top.as_ref());
                layout.has_files |= is_file;
                programmers.extend(entry.may_hold_program_at(depth).then(|| name.to_owned()));
                let file = if is_file { top.clone() } else { String::new() };
                Some(Rc::new(Label {
                    who: Identity::named(name),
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
    let is_work = |name: &str| Languages::built_in().is_source(Path::new(name));
    let has_another = is_work(once(name)) && !is_work(name) || once(name).ends_with(".tar");
    if has_another { once(once(name)) } else { once(name) }
}
