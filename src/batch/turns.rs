//! Decides which heavy items run next. It has no clock and no threads.
//!
//! An item in a *full* slot may use the whole budget, and keeps the slot for up to several seconds.
//! So that a small item need not wait for that, there are as many *short* slots, for attempts with a
//! small budget.

use std::collections::BTreeMap;

/// Whose an item is: the numbers of its client, its connection and its stream. Full slots are
/// shared equally between clients, then between a client's connections, then between streams.
pub type Owners = [u64; 3];
const STREAM: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Waiting,
    Short,
    Full,
}

struct Contender {
    owners: Owners,
    place: Place,
    /// For each owner, when it last gave up a full slot, or else when this item came.
    waiting_since: [u64; 3],
    /// A stream's responses are in order, so after one long item a short attempt would not help it.
    may_try_short: bool,
}

pub struct Turns {
    slots: usize,
    /// Counts events. An item's number is the count when it came.
    clock: u64,
    items: BTreeMap<u64, Contender>,
}

impl Turns {
    pub fn new(slots: usize) -> Self {
        Self { slots, clock: 0, items: BTreeMap::new() }
    }

    /// Queues an item, and returns its number.
    pub fn add(&mut self, owners: Owners) -> u64 {
        self.clock += 1;
        let item = Contender {
            owners,
            place: Place::Waiting,
            waiting_since: [self.clock; 3],
            may_try_short: true,
        };
        self.items.insert(self.clock, item);
        self.assign();
        self.clock
    }

    pub fn place(&self, number: u64) -> Place {
        self.items[&number].place
    }

    /// Notes that an item's short attempt was not enough, so that it waits for a full slot.
    pub fn postpone(&mut self, number: u64) {
        let stream = self.items[&number].owners[STREAM];
        for item in self.items.values_mut().filter(|item| item.owners[STREAM] == stream) {
            item.may_try_short = false;
        }
        self.put(number, Place::Waiting);
        self.assign();
    }

    /// Forgets an item that has ended or been cancelled.
    pub fn remove(&mut self, number: u64) {
        self.clock += 1;
        if let Some(ended) = self.items.remove(&number).filter(|item| item.place == Place::Full) {
            for item in self.items.values_mut() {
                for level in (0..=STREAM).filter(|&level| item.owners[level] == ended.owners[level])
                {
                    item.waiting_since[level] = self.clock;
                }
            }
        }
        self.assign();
    }

    fn put(&mut self, number: u64, place: Place) {
        self.items.entry(number).and_modify(|item| item.place = place);
    }

    fn assign(&mut self) {
        while let Some((number, place)) = self.next_move() {
            self.put(number, place);
        }
    }

    fn next_move(&self) -> Option<(u64, Place)> {
        let running: Vec<_> =
            self.items.values().filter(|item| item.place != Place::Waiting).collect();
        let is_free =
            |place| running.iter().filter(|item| item.place == place).count() < self.slots;
        let load = |item: &Contender, level: usize| {
            running.iter().filter(|other| other.owners[level] == item.owners[level]).count()
        };
        let waiting = || self.items.iter().filter(|(_, item)| item.place == Place::Waiting);

        if is_free(Place::Full) {
            let rank = |item: &Contender| {
                [0, 1, 2].map(|level| (load(item, level), item.waiting_since[level]))
            };
            if let Some((&number, _)) = waiting().min_by_key(|(_, item)| rank(item)) {
                return Some((number, Place::Full));
            }
        }
        if !is_free(Place::Short) {
            return None;
        }
        // Between equals the newest stream goes first. Clients behind one address look alike, and
        // one of them may have just opened many streams.
        let rank =
            |item: &Contender| (load(item, 0), load(item, 1), u64::MAX - item.owners[STREAM]);
        let may_try = waiting().filter(|(_, item)| item.may_try_short && load(item, STREAM) == 0);
        may_try.min_by_key(|(_, item)| rank(item)).map(|(&number, _)| (number, Place::Short))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Place::*;
    use super::*;
    use crate::curves::naive::seeded;

    #[test]
    fn a_newcomer_runs_at_once_beside_a_stream_that_holds_every_slot() {
        let mut turns = Turns::new(2);
        let hog = [[1, 1, 1]; 3].map(|owners| turns.add(owners));
        let newcomer = turns.add([1, 2, 2]);
        assert_eq!(hog.map(|item| turns.place(item)), [Full, Full, Waiting]);
        assert_eq!(turns.place(newcomer), Short);

        // If it is long too, it gets the next slot, though the other item has waited longer.
        turns.postpone(newcomer);
        assert_eq!(turns.place(newcomer), Waiting);
        turns.remove(hog[0]);
        assert_eq!([hog[2], newcomer].map(|item| turns.place(item)), [Waiting, Full]);
    }

    #[test]
    fn a_newcomer_makes_the_next_short_attempt_however_many_connections_wait() {
        let mut turns = Turns::new(1);
        let hog: Vec<_> = (1..50).map(|id| turns.add([1, id, id])).collect();
        let newcomer = turns.add([1, 50, 50]);
        turns.postpone(hog[1]);
        assert_eq!(turns.place(newcomer), Short);
    }

    #[test]
    fn two_clients_alternate_though_one_has_more_streams() {
        let mut turns = Turns::new(1);
        for owners in [[1, 1, 1], [1, 2, 2], [1, 3, 3], [1, 3, 4], [2, 5, 5], [2, 5, 5]] {
            let item = turns.add(owners);
            if turns.place(item) == Short {
                turns.postpone(item);
            }
        }
        let mut streams = Vec::new();
        while let Some((&number, item)) = turns.items.iter().find(|(_, item)| item.place == Full) {
            streams.push(item.owners[STREAM]);
            turns.remove(number);
        }
        assert_eq!(streams, [1, 5, 2, 5, 3, 4]);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn no_slot_is_given_out_twice_or_stands_idle(
            slots in 1..4usize,
            events in prop::collection::vec((0..4, 0..12u64), 0..80),
        ) {
            let mut turns = Turns::new(slots);
            for (event, choice) in events {
                let chosen = turns.items.iter().cycle().nth(choice as usize);
                match (event, chosen.map(|(&number, item)| (number, item.place))) {
                    (0, Some((number, _))) => turns.remove(number),
                    (1, Some((number, Short))) => turns.postpone(number),
                    _ => _ = turns.add([choice / 4, choice / 2, choice]),
                }
                let count = |place| turns.items.values().filter(|item| item.place == place).count();
                prop_assert!(count(Full) <= slots && count(Short) <= slots);
                prop_assert!(count(Full) == slots || count(Waiting) == 0);
            }
        }
    }
}
