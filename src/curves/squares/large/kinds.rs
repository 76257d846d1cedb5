//! Lists of cells. Cells with the same views have the same count, so they are of one *kind*.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::view::View;

/// A larger tally is not copied, so that it is never in memory twice.
const MAX_COPIED_BYTES: usize = 16 << 20;

/// Kinds of cell, and how many copies there are of each. A kind may be listed more than once.
#[derive(Clone, Default)]
pub struct Kinds {
    /// The views of all the kinds, end to end.
    views: Vec<View>,
    kinds: Vec<Kind>,
}

#[derive(Clone, Copy)]
struct Kind {
    start: u32,
    end: u32,
    copies: u64,
}

impl Kinds {
    #[inline]
    pub fn push(&mut self, views: &[View], copies: u64) {
        let start = self.views.len() as u32;
        self.views.extend_from_slice(views);
        let end = self.views.len() as u32;
        self.kinds.push(Kind { start, end, copies });
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[View], u64)> {
        let kinds = self.kinds.iter();
        kinds.map(|kind| (self.views_of(kind), kind.copies))
    }

    /// The memory in use. Room for more kinds is left out, as most of it is never touched.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.views[..]) + size_of_val(&self.kinds[..])
    }

    #[inline]
    fn views_of(&self, kind: &Kind) -> &[View] {
        &self.views[kind.start as usize..kind.end as usize]
    }
}

/// A list that has each kind once.
#[derive(Default)]
pub struct Tally {
    list: Kinds,
    index: HashTable<Slot>,
}

/// The hash is kept so that the index can grow without a visit to each kind.
struct Slot {
    hash: u32,
    kind: u32,
}

/// The index takes its bucket from the low bits of a hash and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Tally {
    /// Counts `copies` more cells with these views.
    #[inline]
    pub fn add(&mut self, views: &[View], copies: u64) {
        let Self { list, index } = self;
        let hash = FxBuildHasher.hash_one(views) as u32;
        let same = |slot: &Slot| list.views_of(&list.kinds[slot.kind as usize]) == views;
        if let Some(slot) = index.find(widen(hash), same) {
            list.kinds[slot.kind as usize].copies += copies;
        } else {
            let kind = list.kinds.len() as u32;
            index.insert_unique(widen(hash), Slot { hash, kind }, |slot| widen(slot.hash));
            list.push(views, copies);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[View], u64)> {
        self.list.iter()
    }

    /// Empties the tally, and returns its kinds. A small tally hands over a copy that has no room
    /// to spare, and keeps its own memory, which is in the cache, for the next kinds.
    pub fn take(&mut self) -> Kinds {
        if self.bytes() > MAX_COPIED_BYTES {
            return std::mem::take(self).list;
        }
        // To clear an index takes time by its capacity, which one long list would raise for good.
        self.index = HashTable::with_capacity(2 * self.index.len());
        let list = self.list.clone();
        self.list.views.clear();
        self.list.kinds.clear();
        list
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.index.allocation_size()
    }
}
