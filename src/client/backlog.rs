//! Decides what a stream sends again after a call breaks, and when. It uses no socket or clock.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::sync::mpsc;

use super::error::ClientError;
use super::protocol::check_response;
use crate::api::{Rpc, wire};

/// How long a stream keeps trying while no result comes. It is longer than a restart takes.
pub const PATIENCE: Duration = Duration::from_secs(30);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// An encoded batch, and where its responses go.
pub struct Request {
    pub message: Bytes,
    pub items: usize,
    pub reply_to: mpsc::Sender<Reply>,
}

/// An encoded response that has been checked.
pub struct Reply {
    pub message: Bytes,
    pub results: usize,
}

impl Request {
    /// Takes the first `items` items off as a request of their own.
    fn split_to(&mut self, items: usize) -> Self {
        let mut entries = wire::items(&self.message);
        entries.by_ref().take(items).for_each(drop);
        let length = self.message.len() - entries.rest.len();
        self.items -= items;
        Self { message: self.message.split_to(length), items, reply_to: self.reply_to.clone() }
    }
}

/// The requests of a stream that are not yet fully answered, oldest first.
#[derive(Default)]
pub struct Backlog {
    pub requests: VecDeque<Request>,
    /// How many results the current call has given in all, and how many for the oldest request.
    results_on_call: usize,
    results_of_oldest: usize,
    /// Longer requests are split. It is set when the server refuses one as too large.
    pub max_bytes: Option<usize>,
    /// When calls began to fail with no result between them.
    pub failing_since: Option<Instant>,
}

impl Backlog {
    /// Takes in a request, and returns the messages to send for it.
    pub fn add(&mut self, mut request: Request) -> Vec<Bytes> {
        let message = request.message.clone();
        if request.items > 1 && self.max_bytes.is_some_and(|max| message.len() > max) {
            let first_half = request.split_to(request.items / 2);
            return [self.add(first_half), self.add(request)].concat();
        }
        self.requests.push_back(request);
        vec![message]
    }

    /// The messages with which a new call begins.
    pub fn resend(&mut self) -> Vec<Bytes> {
        let requests = std::mem::take(&mut self.requests).into_iter();
        requests.flat_map(|request| self.add(request)).collect()
    }

    /// Counts a response against the oldest request. Returns it with the place where it must go.
    pub fn answer(
        &mut self,
        rpc: Rpc,
        message: Bytes,
    ) -> Result<(mpsc::Sender<Reply>, Reply), ClientError> {
        let results = check_response(rpc, &message, self.results_on_call);
        let results = results.map_err(ClientError::malformed)?;
        self.results_on_call += results;
        self.results_of_oldest += results;
        let oldest = self.requests.front();
        let oldest = oldest.filter(|oldest| self.results_of_oldest <= oldest.items);
        let surplus = || ClientError::malformed("it has more results than the batch had items");
        let reply_to = oldest.ok_or_else(surplus)?.reply_to.clone();
        if self.results_of_oldest == self.requests[0].items {
            self.requests.pop_front();
            self.results_of_oldest = 0;
        }
        if results > 0 {
            self.failing_since = None;
        }
        Ok((reply_to, Reply { message, results }))
    }

    /// Forgets the items that a call answered before it ended. The next call counts from 0 again.
    pub fn end_call(&mut self) {
        if let Some(oldest) = self.requests.front_mut() {
            oldest.split_to(self.results_of_oldest);
        }
        self.results_on_call = 0;
        self.results_of_oldest = 0;
    }

    /// How long to pause after a call that failed at `now`, or `None` if it is time to give up.
    /// Each pause is about as long as all those before it.
    pub fn pause_after_failure(&mut self, now: Instant) -> Option<Duration> {
        let waited = now - *self.failing_since.get_or_insert(now);
        // The clock's last digits spread out the clients that lost the same server.
        let jitter = 0.5 + f64::from(waited.subsec_nanos() % 1000) / 2000.0;
        (waited < PATIENCE).then(|| waited.clamp(FIRST_PAUSE, LONGEST_PAUSE).mul_f64(jitter))
    }
}
