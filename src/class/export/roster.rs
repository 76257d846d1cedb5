//! The students who have been marked before, and how they are found again.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::student::Label;
use crate::class::identity::{Identity, Site};

pub struct Roster<'a> {
    by_key: HashMap<&'a str, &'a Identity>,
    by_handle: HashMap<(Option<Site>, &'a str), Vec<&'a Identity>>,
}

/// What stays when a student changes their name on a site, or hands in a file of another kind.
fn handle(who: &Identity) -> (Option<Site>, &str) {
    (who.site(), if who.id.is_empty() { &who.name } else { &who.id })
}

impl<'a> Roster<'a> {
    pub fn new(known: &[&'a Identity]) -> Self {
        Self {
            by_key: known.iter().map(|&who| (&*who.key, who)).collect(),
            by_handle: known.iter().copied().into_group_map_by(|who| handle(who)),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &'a Identity> {
        self.by_key.values().copied()
    }

    pub fn find(&self, label: &Label) -> Option<&'a Identity> {
        let Label { who, file, .. } = label;
        // In format 1, a student who handed in a plain file has its name as their key.
        let by_file = self.by_key.get(&**file).filter(|_| who.site().is_none());
        by_file.or(self.by_key.get(&*who.key)).copied().or_else(|| {
            // A part of Blackboard's names is taken for the ID, which two students may then share.
            let alike = self
                .by_handle
                .get(&handle(who))
                .filter(|_| who.site() != Some(Site::Blackboard))?;
            alike.iter().copied().exactly_one().ok()
        })
    }

    pub fn key_of<'k>(&'k self, label: &'k Label) -> &'k str {
        &self.find(label).unwrap_or(&label.who).key
    }

    /// Those who have this ID or, if there are none, this name.
    pub fn called(&self, name_or_id: &str) -> Vec<&'a Identity> {
        let folded = |name: &str| name.trim().nfc().collect::<String>().to_lowercase();
        let wanted = folded(name_or_id);
        let with = |field: fn(&Identity) -> &str| {
            let found = self.all().filter(|who| folded(field(who)) == wanted);
            found.sorted_by_key(|who| &who.key).collect_vec()
        };
        let by_id = with(|who| &who.id);
        if by_id.is_empty() { with(|who| &who.name) } else { by_id }
    }
}
