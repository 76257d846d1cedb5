//! Where orders go out and runs come in.
//!
//! The steps of an investigation are `async` functions only so that they can be written one after
//! the other. No runtime drives them: each `Investigation::step` polls them once, and they go on
//! until they need a run that has not come yet, or pause.

use std::collections::HashMap;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use super::plan::{check_seconds, invalid};
use crate::api::{self, Ending, Rejection};
use crate::explain::run::{Order, Run};

#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    last_id: i64,
    /// The orders that the caller has not taken yet.
    outgoing: Vec<Order>,
    /// The orders that have no run yet.
    awaited: HashMap<i64, Order>,
    arrived: HashMap<i64, Run>,
    is_paused: bool,
    /// No more runs will come.
    is_closed: bool,
}

impl Mailbox {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends `order` with a new id, which it returns.
    pub fn send(&self, mut order: Order) -> i64 {
        let mut contents = self.contents();
        contents.last_id += 1;
        order.id = contents.last_id;
        contents.outgoing.push(order.clone());
        contents.awaited.insert(order.id, order);
        contents.last_id
    }

    /// The run for an order, or `None` if the mailbox was closed without it.
    pub async fn receive(&self, id: i64) -> Option<Run> {
        poll_fn(|_| {
            let mut contents = self.contents();
            match contents.arrived.remove(&id) {
                None if !contents.is_closed => Poll::Pending,
                run => Poll::Ready(run),
            }
        })
        .await
    }

    /// Ends the current step, so that a long computation can be cancelled or wait its turn.
    pub async fn pause(&self) {
        // The first poll sets the flag and ends the step. The second, in the next step, clears it.
        poll_fn(|_| {
            let mut contents = self.contents();
            contents.is_paused = !contents.is_paused;
            if contents.is_paused { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
    }

    pub fn is_paused(&self) -> bool {
        self.contents().is_paused
    }

    pub fn take_orders(&self) -> Vec<Order> {
        std::mem::take(&mut self.contents().outgoing)
    }

    pub fn deliver(&self, run: &api::Run) -> Result<(), Rejection> {
        let (mut contents, id) = (self.contents(), run.id);
        if run.ending() == Ending::Unspecified {
            return Err(invalid(format!("run {id}: ending is {}, but must be 1 to 5", run.ending)));
        }
        check_seconds(&format!("run {id}: seconds"), run.seconds)?;
        match contents.awaited.remove(&id) {
            Some(order) => contents.arrived.insert(id, Run::new(order, run)),
            None if (1..=contents.last_id).contains(&id) => {
                return Err(invalid(format!("run {id} has been sent before")));
            }
            None => return Err(invalid(format!("run {id} was never ordered"))),
        };
        Ok(())
    }

    pub fn close(&self) {
        self.contents().is_closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.contents().is_closed
    }
}
