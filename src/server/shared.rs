//! What all of a server's calls and connections share.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::Status;

use super::config::Config;
use super::metrics::{Metrics, RefusalReason};
use crate::service::{Folders, Programs};

#[derive(Default)]
pub struct Shared {
    pub config: Config,
    pub metrics: Metrics,
    /// Set with `--run-programs`.
    pub programs: Option<Programs>,
    pub folders: Folders,
    /// The first step of a shutdown: health turns `NOT_SERVING`, but calls are still served.
    pub leaving: CancellationToken,
    /// The second: open calls must end, and new ones are refused.
    pub draining: CancellationToken,
    /// The third: health watches end, and each peer is asked to go away.
    pub closing: CancellationToken,
    /// The calls, and then the connections, that a shutdown waits for.
    pub calls: TaskTracker,
    pub connections: TaskTracker,
}

impl Shared {
    pub fn refuse_while_draining(&self) -> Status {
        self.metrics.refuse(RefusalReason::Draining);
        Status::unavailable("the server is shutting down; send the unanswered items again")
    }
}
