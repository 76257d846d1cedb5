//! Gathers the entries of an export into each student's hand-ins.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::entry::Entry;
use super::label::{Claim, Label};
use super::roster::Roster;
use crate::class::identity::{Identity, Site};
use crate::source::HEADER_SUFFIXES;

/// Canvas puts a number, and later a UUID, before the suffix of a name that the student has used before.
static RENAMED_BY_CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+)-(?:\d{1,2}|[[:xdigit:]]{8}-[-[:xdigit:]]{27})(\.[^-]*)?$")
        .expect("it is valid")
});

pub struct Student {
    pub who: Identity,
    pub hand_ins: Vec<HandIn>,
}

/// The files that a student has handed in at one time.
#[derive(Clone, Default)]
pub struct HandIn {
    pub is_late: bool,
    /// Each entry with its path within the work, after the name that it was handed in under.
    pub entries: Vec<(String, Entry)>,
}

/// The students in order of name.
pub fn students(claimed: impl Iterator<Item = (Claim, Entry)>, roster: &Roster) -> Vec<Student> {
    let claimed = claimed.collect_vec();
    // Two students of one export are never taken for the same known one.
    let found = claimed
        .iter()
        .filter_map(|((label, _), _)| Some((&roster.find(label)?.key, &label.who.key)));
    let contested: HashSet<_> = found.unique().map(|(known, _)| known).duplicates().collect();
    let key = |label: &Label| {
        let known = roster.find(label).filter(|known| !contested.contains(&known.key));
        known.unwrap_or(&label.who).key.clone()
    };
    let by_key = claimed.into_iter().into_group_map_by(|((label, _), _)| key(label));
    let student = |(key, mut claimed): (String, Vec<(Claim, Entry)>)| {
        claimed.sort_by_key(|((label, _), _)| std::cmp::Reverse(label.who.file_id));
        let who = Identity { key, ..claimed[0].0.0.who.clone() };
        let mut hand_ins = BTreeMap::<_, HandIn>::new();
        for ((label, depth), entry) in claimed {
            hand_ins.entry(label.attempt.clone()).or_default().add(&label, depth, entry);
        }
        if who.site() == Some(Site::Canvas) {
            hand_ins.values_mut().for_each(HandIn::restore_names);
        }
        Student { who, hand_ins: hand_ins.into_values().collect() }
    };
    let all = by_key.into_iter().map(student);
    all.sorted_by(|a, b| (&a.who.name, &a.who.key).cmp(&(&b.who.name, &b.who.key))).collect()
}

impl HandIn {
    fn add(&mut self, label: &Label, depth: usize, Entry { mut path, kind }: Entry) {
        self.is_late |= label.is_late;
        path.drain(..depth);
        if !path.is_empty() {
            self.entries.push((path.join("/"), Entry { path, kind }));
        } else if !label.file.is_empty() {
            // A file that was handed in by itself is not hidden, whatever it is called.
            let name = label
                .file
                .strip_prefix('.')
                .map(|rest| format!("_.{}", rest.trim_start_matches('.')));
            let path = vec![name.unwrap_or_else(|| label.file.clone())];
            self.entries.push((label.file.clone(), Entry { path, kind }));
        }
    }

    /// Gives each file the name that Canvas has changed, unless another has it. The latest come first.
    fn restore_names(&mut self) {
        let mut taken: HashSet<_> = self.entries.iter().map(|(_, it)| it.path[0].clone()).collect();
        let mut headers = Vec::new();
        for (shown, entry) in &mut self.entries {
            let original = RENAMED_BY_CANVAS.replace(&entry.path[0], "$1$2").into_owned();
            if taken.insert(original.clone()) {
                // The number may be the student's own, and be in an `#include`.
                if original.rsplit_once('.').is_some_and(|it| HEADER_SUFFIXES.contains(&it.1)) {
                    headers.push((shown.clone(), entry.clone()));
                }
                entry.path[0] = original;
            }
        }
        self.entries.extend(headers);
    }
}
