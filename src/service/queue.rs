//! Decides which program is judged next. It has no clock and no threads.
//!
//! Clients take turns. Each program is given a *round*, one later than that of its client's last, and
//! the earliest round goes first. So one student's program waits for one of a class's batch, not for all.

use std::collections::{BTreeMap, BTreeSet};

/// A program's round, and its number in order of arrival.
pub type Ticket = (u64, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// With this many programs ahead of it, itself included.
    Waiting(usize),
    Running,
    /// The queue has no room for it, or has given its room to a client that had less.
    Refused,
}

pub struct Queue {
    slots: usize,
    capacity: usize,
    arrivals: u64,
    /// The round of the program that started last.
    round: u64,
    running: BTreeSet<Ticket>,
    /// Each with its client.
    waiting: BTreeMap<Ticket, u64>,
}

impl Queue {
    pub fn new(slots: usize, capacity: usize) -> Self {
        Self {
            slots,
            capacity,
            arrivals: 0,
            round: 0,
            running: BTreeSet::new(),
            waiting: BTreeMap::new(),
        }
    }

    /// A full queue drops the program of the latest round, which is this one unless another client has
    /// more waiting.
    pub fn add(&mut self, client: u64) -> Ticket {
        let own_last = self.waiting.iter().rfind(|&(_, &owner)| owner == client);
        self.arrivals += 1;
        let ticket = (own_last.map_or(self.round, |((round, _), _)| *round) + 1, self.arrivals);
        self.waiting.insert(ticket, client);
        self.start_next();
        if self.waiting.len() > self.capacity {
            self.waiting.pop_last();
        }
        ticket
    }

    /// Forgets a program that has ended or been cancelled.
    pub fn remove(&mut self, ticket: Ticket) {
        self.running.remove(&ticket);
        self.waiting.remove(&ticket);
        self.start_next();
    }

    pub fn state(&self, ticket: Ticket) -> State {
        match self.waiting.keys().position(|&other| other == ticket) {
            Some(ahead) => State::Waiting(ahead + 1),
            None if self.running.contains(&ticket) => State::Running,
            None => State::Refused,
        }
    }

    /// How many programs are running, and how many are waiting.
    pub fn load(&self) -> [usize; 2] {
        [self.running.len(), self.waiting.len()]
    }

    fn start_next(&mut self) {
        while self.running.len() < self.slots
            && let Some((ticket, _)) = self.waiting.pop_first()
        {
            self.round = ticket.0;
            self.running.insert(ticket);
        }
    }
}

#[test]
fn a_students_program_passes_a_batch_and_finds_room_in_a_full_queue() {
    use State::*;
    let mut queue = Queue::new(1, 3);
    let batch = [1; 5].map(|client| queue.add(client));
    assert_eq!(
        batch.map(|it| queue.state(it)),
        [Running, Waiting(1), Waiting(2), Waiting(3), Refused]
    );
    let student = queue.add(2);
    assert_eq!(
        [student, batch[2], batch[3]].map(|it| queue.state(it)),
        [Waiting(2), Waiting(3), Refused]
    );
    queue.remove(batch[1]);
    queue.remove(batch[0]);
    assert_eq!([student, batch[2]].map(|it| queue.state(it)), [Running, Waiting(1)]);
}
