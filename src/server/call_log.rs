//! The account of one call, which ends as a line in the log and a count in the metrics.

use std::net::SocketAddr;
use std::time::Instant;

use http::{Request, header};
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tonic::Code;

use super::progress::CallProgress;

/// A client's own text is cut to this many characters in the log.
const MAX_TEXT: usize = 100;

/// Dropping it frees the call's slot, and logs the call.
pub struct CallLog {
    /// How the call ended. It stays `Cancelled` if the client goes first.
    pub code: Code,
    progress: CallProgress,
    /// The method's name or, if it is not one of ours, the request's path.
    method: String,
    peer: SocketAddr,
    agent: String,
    started: Instant,
    slot: Option<OwnedSemaphorePermit>,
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

    pub fn hold(&mut self, slot: OwnedSemaphorePermit) {
        self.slot = Some(slot);
        self.count_as_open(1);
    }

    fn count_as_open(&self, change: i64) {
        if self.slot.is_some() && self.progress.rpc.is_some() {
            self.progress.shared.metrics.open_streams.add(change);
        }
    }
}

impl Drop for CallLog {
    fn drop(&mut self) {
        self.count_as_open(-1);
        self.slot = None;
        self.progress.shared.metrics.count_stream(self.progress.rpc, self.code);
        let state = self.progress.state();
        // tracing escapes strings, so a client's text stays on its line.
        tracing::info!(
            method = self.method.as_str(),
            status = ?self.code,
            items = state.items,
            rejected = state.rejected,
            seconds = self.started.elapsed().as_micros() as f64 / 1e6,
            peer = %self.peer,
            agent = self.agent.as_str(),
            "stream ended",
        );
    }
}
