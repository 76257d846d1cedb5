//! The students who have been marked before, and how they are found again.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::label::Label;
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

    pub fn find(&self, Label { who, whole, .. }: &Label) -> Option<&'a Identity> {
        // Format 1 has keyed some students by the whole name in the export, and took the number that ends a
        // group's name for its ID in Canvas.
        let group = who.name.rsplit_once('_').filter(|_| who.site() == Some(Site::Canvas));
        let group = group.map(|(name, number)| Identity::at(Site::Canvas, name, number).key);
        let by_key =
            [whole, &who.key].into_iter().chain(&group).find_map(|key| self.by_key.get(&**key));
        // A student who was added by name has no ID yet, and so has that name as their handle.
        let handles = [handle(who), (who.site(), &who.name)];
        let by_handle =
            || handles.iter().find_map(|it| self.by_handle.get(it))?.iter().exactly_one().ok();
        by_key.or_else(by_handle).copied()
    }

    pub fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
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
