//! The account of one call, which ends as a line in the log and a count in the metrics.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use http::{Request, header};
use prometheus::IntGauge;
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::Code;

use super::metrics::verdict_label;
use super::progress::CallProgress;

/// A client's own text is cut to this many characters in the log.
const MAX_TEXT: usize = 100;

/// One of the places that `--max-streams` allows.
pub struct Slot {
    _permit: OwnedSemaphorePermit,
    counted_in: Option<IntGauge>,
}

impl Slot {
    pub fn new(permit: OwnedSemaphorePermit, counted_in: Option<IntGauge>) -> Self {
        counted_in.iter().for_each(IntGauge::inc);
        Self { _permit: permit, counted_in }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.counted_in.iter().for_each(IntGauge::dec);
    }
}

/// Dropping it frees the call's slot, and logs the call.
pub struct CallLog {
    /// How the call ended. It stays `Cancelled` if the client goes first.
    pub code: Code,
    pub slot: Option<Arc<Slot>>,
    progress: CallProgress,
    /// The method's name or, if it is not one of ours, the request's path.
    method: String,
    peer: SocketAddr,
    agent: String,
    started: Instant,
    _delays_shutdown: TaskTrackerToken,
}

impl CallLog {
    pub fn new<B>(request: &Request<B>, peer: SocketAddr, progress: CallProgress) -> Self {
        let cut = |text: &[u8]| String::from_utf8_lossy(text).chars().take(MAX_TEXT).collect();
        let agent = request.headers().get(header::USER_AGENT);
        Self {
            code: Code::Cancelled,
            method: cut(progress.rpc.map_or(request.uri().path(), |rpc| rpc.name()).as_bytes()),
            peer,
            agent: cut(agent.map_or(&[], AsRef::as_ref)),
            started: Instant::now(),
            slot: None,
            _delays_shutdown: progress.shared.calls.token(),
            progress,
        }
    }
}

impl Drop for CallLog {
    fn drop(&mut self) {
        self.slot = None;
        self.progress.shared.metrics.count_stream(self.progress.rpc, self.code);
        let state = self.progress.state();
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        // tracing escapes strings, so a client's text stays on its line.
        tracing::info!(
            method = self.method.as_str(),
            status = ?self.code,
            items = state.items,
            rejected = state.rejected,
            seconds = seconds(self.started.elapsed()),
            verdict = state.verdict.map(verdict_label),
            language = state.language,
            queue_seconds = state.time_in_queue.map(seconds),
            peer = %self.peer,
            agent = self.agent.as_str(),
            "stream ended",
        );
    }
}
