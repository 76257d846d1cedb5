//! A caller's handle on the scheduler, for the server and for the embedded client.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tonic::Status;

use super::queue::Owners;
use super::scheduler::{Scheduler, cores};
use crate::api::Rejection;
use crate::curves::method::{Allowance, JobLimits, NoAnswer};

#[derive(Clone, Copy)]
pub struct EngineLimits {
    pub job: JobLimits,
    pub max_heavy_jobs: u32,
}

impl Default for EngineLimits {
    fn default() -> Self {
        Self { job: JobLimits::DEFAULT, max_heavy_jobs: cores() }
    }
}

/// Answers streams and single items. Its clones share one scheduler.
#[derive(Clone)]
pub struct Engine {
    pub(super) scheduler: Arc<Scheduler>,
    pub(super) owners: Owners,
}

impl Engine {
    pub fn new(limits: EngineLimits) -> Self {
        let scheduler = Scheduler::new(limits.job, limits.max_heavy_jobs);
        Self { scheduler: Arc::new(scheduler), owners: [0; 3] }
    }

    /// The same engine, with its work counted against a new stream of this client and connection.
    pub fn for_client(&self, client: u64, connection: u64) -> Self {
        static STREAMS: AtomicU64 = AtomicU64::new(1);
        let stream = STREAMS.fetch_add(1, Ordering::Relaxed);
        Self { scheduler: Arc::clone(&self.scheduler), owners: [client, connection, stream] }
    }

    pub(super) fn for_new_stream(&self) -> Self {
        let [client, connection, _] = self.owners;
        self.for_client(client, connection)
    }

    /// The number by which this client takes its turns.
    pub fn client(&self) -> u64 {
        self.owners[0]
    }

    /// Runs work that is known to be short, away from the async threads.
    pub async fn run_light<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Status> {
        self.scheduler.run_light(self.owners, work).await
    }

    /// Answers one item as a stream would: with a small allowance first, and if it is postponed,
    /// again as a heavy item.
    pub async fn run<T: Send + 'static>(
        &self,
        answer: impl Fn(&mut Allowance) -> Result<T, NoAnswer> + Send + Sync + 'static,
    ) -> Result<Result<T, Rejection>, Status> {
        let attempt = move |mut allowance: Allowance| match answer(&mut allowance) {
            Ok(answer) => Some(Ok(answer)),
            Err(NoAnswer::Rejected(rejection)) => Some(Err(rejection)),
            Err(NoAnswer::Postponed) => None,
        };
        let first = self.scheduler.first_allowance();
        match self.run_light(move || (attempt(first), attempt)).await? {
            (Some(result), _) => Ok(result),
            (None, attempt) => {
                self.scheduler.run_heavy(self.for_new_stream().owners, attempt).await
            }
        }
    }
}
