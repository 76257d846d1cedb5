//! The kinds of cell at one level, and how many there are of each.
//!
//! Where edges cross, a level has millions of kinds. In one hash table nearly every look-up would
//! wait for main memory, which takes far longer than the rest of a cell's work. So kinds are filed
//! under their *lead*, the tiling of their first view, and only one lead at a time is *open*: it
//! alone has a hash table, which as a rule fits in the processor's cache.
//!
//! The level above is quartered in order of lead. Most quarters still show their cell's first
//! view, and so belong to the open lead. The others have lost that view, so they belong to a later
//! lead, and wait in its list until it opens. None belongs to a lead that has closed.

use super::kinds::{Kinds, Tally};
use super::steps;
use super::view::View;
use crate::curves::budget::{Budget, Exhausted};

pub struct Census {
    /// By lead. The lists before the open lead are complete, and have each kind once.
    lists: Vec<Kinds>,
    open: usize,
    /// The kinds of the open lead.
    tally: Tally,
    /// The memory that `lists` holds.
    list_bytes: usize,
}

impl Census {
    /// An empty census for a level with this many tilings.
    pub fn new(tilings: usize) -> Self {
        Self {
            lists: vec![Kinds::default(); tilings],
            open: 0,
            tally: Tally::default(),
            list_bytes: tilings * size_of::<Kinds>(),
        }
    }

    /// Counts `copies` more cells with these views, of which there is at least one.
    #[inline]
    pub fn add(&mut self, views: &[View], copies: u64) {
        let lead = views[0].tiling();
        if lead == self.open {
            self.tally.add(views, copies);
        } else {
            let list = &mut self.lists[lead];
            self.list_bytes -= list.bytes();
            list.push(views, copies);
            self.list_bytes += list.bytes();
        }
    }

    /// Closes the leads before `lead`, which are to get no more cells, and opens it.
    pub fn open(&mut self, lead: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        while self.open < lead {
            let closed = self.tally.take();
            self.list_bytes += closed.bytes();
            self.lists[self.open] = closed;
            self.open += 1;
            if let Some(waiting) = self.lists.get_mut(self.open).map(std::mem::take) {
                self.list_bytes -= waiting.bytes();
                for (views, copies) in waiting.iter() {
                    budget.spend(steps::WAITING_CELL + views.len() / 2)?;
                    self.tally.add(views, copies);
                }
            }
        }
        Ok(())
    }

    /// The complete list of each lead.
    pub fn close(mut self, budget: &mut Budget) -> Result<Vec<Kinds>, Exhausted> {
        self.open(self.lists.len(), budget)?;
        Ok(self.lists)
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.list_bytes + self.tally.bytes()
    }
}
