//! Decides which waiting item gets the next free slot. It has no clock and no threads.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tokio::sync::oneshot;

/// Whose an item is: the numbers of its client, its connection and its stream. Full slots are
/// shared equally between clients, then between a client's connections, then between streams.
pub type Owners = [u64; 3];
const CLIENT: usize = 0;
const CONNECTION: usize = 1;
const STREAM: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// An item may use the whole budget here, and so may keep the slot for several seconds.
    Full,
    /// While no full slot is free, an item may try here with a small budget.
    Short,
}

/// Names an item from when it is queued until it is removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    owners: Owners,
    number: u64,
}

/// The waiting items of one stream.
struct Waiting {
    /// How each is told of its slot, by the number of its ticket.
    items: BTreeMap<u64, oneshot::Sender<Slot>>,
    /// For each owner, when it last gave up a full slot, or else when this stream began to wait.
    since: [u64; 3],
    /// Responses are in order, so a short attempt would not help a stream whose first item is long.
    may_try_short: bool,
}

#[derive(Default)]
pub struct Queue {
    full_slots: usize,
    short_slots: usize,
    /// How many items have been added or removed, which stands for the time.
    events: u64,
    running: Vec<(Ticket, Slot)>,
    waiting: BTreeMap<Owners, Waiting>,
}

impl Queue {
    pub fn new(full_slots: u32, short_slots: u32) -> Self {
        Self { full_slots: full_slots as _, short_slots: short_slots as _, ..Self::default() }
    }

    /// Queues an item. The receiver gets its slot when its turn comes.
    pub fn add(&mut self, owners: Owners) -> (Ticket, oneshot::Receiver<Slot>) {
        self.events += 1;
        let ticket = Ticket { owners, number: self.events };
        (ticket, self.enqueue(ticket, true))
    }

    /// Has an item whose short attempt was not enough wait for a full slot.
    pub fn postpone(&mut self, ticket: Ticket) -> oneshot::Receiver<Slot> {
        self.running.retain(|&(running, _)| running != ticket);
        self.enqueue(ticket, false)
    }

    /// Forgets an item that has ended or been cancelled.
    pub fn remove(&mut self, ticket: Ticket) {
        self.events += 1;
        if self.running.contains(&(ticket, Slot::Full)) {
            for (&owners, stream) in &mut self.waiting {
                stream.since[..shared_owners(owners, ticket.owners)].fill(self.events);
            }
        }
        self.running.retain(|&(running, _)| running != ticket);
        if let Some(stream) = self.waiting.get_mut(&ticket.owners) {
            stream.items.remove(&ticket.number);
        }
        self.fill_slots();
    }

    fn enqueue(&mut self, ticket: Ticket, may_try_short: bool) -> oneshot::Receiver<Slot> {
        let (sender, turn) = oneshot::channel();
        let empty = Waiting { items: BTreeMap::new(), since: [self.events; 3], may_try_short };
        let stream = self.waiting.entry(ticket.owners).or_insert(empty);
        stream.may_try_short &= may_try_short;
        stream.items.insert(ticket.number, sender);
        self.fill_slots();
        turn
    }

    fn fill_slots(&mut self) {
        self.waiting.retain(|_, stream| !stream.items.is_empty());
        while let Some((owners, slot)) = self.next_turn()
            && let Some(stream) = self.waiting.get_mut(&owners)
            && let Some((number, sender)) = stream.items.pop_first()
        {
            stream.may_try_short = true;
            if stream.items.is_empty() {
                self.waiting.remove(&owners);
            }
            self.running.push((Ticket { owners, number }, slot));
            // If the item has just been cancelled, it is about to be removed.
            let _ = sender.send(slot);
        }
    }

    /// The stream whose first item is to run now, and its slot.
    fn next_turn(&self) -> Option<(Owners, Slot)> {
        let taken = |slot| self.running.iter().filter(|running| running.1 == slot).count();
        // How many slots the client, the connection or the stream of `owners` has.
        let load = |owners, level| {
            let running = self.running.iter();
            running.filter(|(ticket, _)| shared_owners(owners, ticket.owners) > level).count()
        };
        if taken(Slot::Full) < self.full_slots {
            let next = self.waiting.iter().min_by_key(|&(&owners, stream)| {
                [CLIENT, CONNECTION, STREAM].map(|level| (load(owners, level), stream.since[level]))
            });
            return next.map(|(&owners, _)| (owners, Slot::Full));
        }
        if taken(Slot::Short) == self.short_slots {
            return None;
        }
        // Between equals the newest stream goes first. Clients behind one address look alike, and
        // one of them may have just opened many streams.
        self.waiting
            .iter()
            .filter(|&(&owners, stream)| stream.may_try_short && load(owners, STREAM) == 0)
            .map(|(&owners, _)| owners)
            .min_by_key(|&it| (load(it, CLIENT), load(it, CONNECTION), Reverse(it[STREAM])))
            .map(|owners| (owners, Slot::Short))
    }
}

/// How many owners two items have in common, from the client down.
fn shared_owners(one: Owners, other: Owners) -> usize {
    one.into_iter().zip(other).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Slot::*;
    use super::*;
    use crate::curves::naive::seeded;

    fn slot(queue: &Queue, ticket: Ticket) -> Option<Slot> {
        queue.running.iter().find(|running| running.0 == ticket).map(|running| running.1)
    }

    #[test]
    fn a_newcomer_runs_at_once_beside_a_stream_that_holds_every_slot() {
        let mut queue = Queue::new(2, 2);
        let hog = [[1, 1, 1]; 3].map(|owners| queue.add(owners).0);
        let (newcomer, mut turn) = queue.add([1, 2, 2]);
        assert_eq!(hog.map(|item| slot(&queue, item)), [Some(Full), Some(Full), None]);
        assert_eq!(turn.try_recv(), Ok(Short));

        // If it is long too, it gets the next slot, though the other item has waited longer.
        turn = queue.postpone(newcomer);
        assert!(turn.try_recv().is_err());
        queue.remove(hog[0]);
        assert_eq!((slot(&queue, hog[2]), turn.try_recv()), (None, Ok(Full)));
    }

    #[test]
    fn a_newcomer_makes_the_next_short_attempt_however_many_connections_wait() {
        let mut queue = Queue::new(1, 1);
        let hog: Vec<_> = (1..50).map(|id| queue.add([1, id, id]).0).collect();
        let (_, mut turn) = queue.add([1, 50, 50]);
        queue.postpone(hog[1]);
        assert_eq!(turn.try_recv(), Ok(Short));
    }

    #[test]
    fn two_clients_alternate_though_one_has_more_streams() {
        let mut queue = Queue::new(1, 0);
        for owners in [[1, 1, 1], [1, 2, 2], [1, 3, 3], [1, 3, 4], [2, 5, 5], [2, 5, 5]] {
            queue.add(owners);
        }
        let mut streams = Vec::new();
        while let Some(&(ticket, _)) = queue.running.first() {
            streams.push(ticket.owners[STREAM]);
            queue.remove(ticket);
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
            let mut queue = Queue::new(slots as u32, slots as u32);
            let mut tickets = Vec::new();
            for (event, choice) in events {
                match (event, (choice as usize).checked_rem(tickets.len())) {
                    (0, Some(at)) => queue.remove(tickets.remove(at)),
                    (1, Some(at)) if slot(&queue, tickets[at]) == Some(Short) => {
                        queue.postpone(tickets[at]);
                    }
                    _ => tickets.push(queue.add([choice / 4, choice / 2, choice]).0),
                }
                let count = |kind| tickets.iter().filter(|&&it| slot(&queue, it) == kind).count();
                prop_assert!(count(Some(Full)) <= slots && count(Some(Short)) <= slots);
                prop_assert!(count(Some(Full)) == slots || count(None) == 0);
            }
        }
    }
}
