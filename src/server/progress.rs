//! How far a call has got: what its client has yet to read, and which side is being waited for.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::Request;
use http_body_util::{BodyStream, StreamBody};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};
use tonic::body::Body;

use super::metrics::RefusalReason;
use super::shared::Shared;
use crate::api::Rpc;
use crate::batch::Observer;
use crate::curves::method::{Outcome, Response};
use crate::grade::Verdict;
use crate::service::ProgramObserver;

/// No further response is taken from a handler while this much is unread.
const MAX_UNREAD_BYTES: usize = 2 << 20;
/// About what it costs to keep a frame, apart from its data.
const FRAME_BYTES: usize = 128;

#[derive(Clone, Copy)]
pub struct State {
    pub items: u64,
    pub rejected: u64,
    /// What is known of the program that the call has sent, if it has sent one.
    pub language: Option<&'static str>,
    pub time_in_queue: Option<Duration>,
    pub verdict: Option<Verdict>,
    /// A response is unread until the transport drops it, so this covers hyper's and h2's buffers.
    pub unread_bytes: usize,
    pub last_progress: Instant,
    wants_request: bool,
    is_working: bool,
}

impl State {
    pub fn is_waiting_for_client(self) -> bool {
        self.unread_bytes >= MAX_UNREAD_BYTES || (self.wants_request && !self.is_working)
    }
}

/// A handle on a call's [`State`].
#[derive(Clone)]
pub struct CallProgress {
    pub shared: Arc<Shared>,
    /// The method that was called, if it is in our proto.
    pub rpc: Option<Rpc>,
    state: watch::Sender<State>,
}

impl CallProgress {
    pub fn new(shared: Arc<Shared>, rpc: Option<Rpc>) -> Self {
        let state = watch::Sender::new(State {
            items: 0,
            rejected: 0,
            language: None,
            time_in_queue: None,
            verdict: None,
            unread_bytes: 0,
            last_progress: Instant::now(),
            wants_request: false,
            is_working: false,
        });
        Self { shared, rpc, state }
    }

    pub fn state(&self) -> State {
        *self.state.borrow()
    }

    pub fn subscribe(&self) -> watch::Receiver<State> {
        self.state.subscribe()
    }

    /// Changes the state, and restarts the idle timeout.
    fn advance(&self, change: impl FnOnce(&mut State)) {
        self.state.send_modify(|state| {
            change(state);
            state.last_progress = Instant::now();
        });
    }

    /// Notes when the handler waits for `request`'s body.
    pub fn watch_request(&self, request: Request<Body>) -> Request<Body> {
        let state = self.state.clone();
        request.map(|body| {
            let mut frames = BodyStream::new(body);
            let frames = stream::poll_fn(move |context| {
                let frame = frames.poll_next_unpin(context);
                let wants = frame.is_pending();
                state.send_if_modified(|state| {
                    std::mem::replace(&mut state.wants_request, wants) != wants
                });
                frame
            });
            Body::new(StreamBody::new(frames))
        })
    }

    /// Counts `data` as unread for as long as the returned bytes live.
    pub fn track(&self, data: Bytes) -> Bytes {
        self.advance(|state| state.unread_bytes += FRAME_BYTES + data.len());
        Bytes::from_owner(Unread(data, self.clone()))
    }

    pub async fn until_there_is_room(&self) {
        let _ = self.subscribe().wait_for(|state| state.unread_bytes < MAX_UNREAD_BYTES).await;
    }

    /// Waits until the client has read everything or gone. Returns false if it stalls instead.
    pub async fn until_all_read(&self) -> bool {
        let mut states = self.subscribe();
        while states.borrow_and_update().unread_bytes > 0 {
            if timeout(self.shared.config.idle_timeout, states.changed()).await.is_err() {
                return false;
            }
        }
        true
    }
}

impl Observer for CallProgress {
    fn responded(&self, response: &Response) {
        self.shared.metrics.count_items(self.rpc, response);
        self.advance(|state| {
            state.items += response.results() as u64;
            state.rejected += response.outcomes[Outcome::Rejected as usize];
        });
    }

    fn finished_batch(&self, time: Duration) {
        self.shared.metrics.time_batch(self.rpc, time);
    }

    fn refused_long_batch(&self) {
        self.shared.metrics.refuse(RefusalReason::BatchSize);
    }

    fn set_working(&self, is_working: bool) {
        self.advance(|state| state.is_working = is_working);
    }
}

impl ProgramObserver for CallProgress {
    fn started(&self, language: &'static str, time_in_queue: Duration) {
        self.shared.metrics.queue_seconds.observe(time_in_queue.as_secs_f64());
        self.advance(|state| {
            state.language = Some(language);
            state.time_in_queue = Some(time_in_queue);
        });
    }

    fn judged(&self, language: &'static str, verdict: Option<Verdict>) {
        self.shared.metrics.programs_judged(language, verdict).inc();
        self.advance(|state| {
            state.language = Some(language);
            state.verdict = verdict;
        });
    }
}

struct Unread(Bytes, CallProgress);

impl AsRef<[u8]> for Unread {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Unread {
    fn drop(&mut self) {
        self.1.advance(|state| state.unread_bytes -= FRAME_BYTES + self.0.len());
    }
}
