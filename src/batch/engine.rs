//! The engine's entry points, for the server and for the embedded client.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::stream::{self, BoxStream, Stream, StreamExt};
use tokio::sync::Semaphore;
use tonic::Status;

use super::courtesy::cores;
use super::heavy::{HeavySlots, panicked};
use super::stream::{Observer, respond};
use super::submissions::JudgeSubmissions;
use super::work::{FIRST_STEPS, Worker};
use crate::api::{Rejection, Rpc};
use crate::curves::ALL;
use crate::curves::method::{Allowance, JobLimits, Method, NoAnswer};

/// Every method that answers batches.
pub fn methods() -> impl Iterator<Item = &'static dyn Method> {
    ALL.iter().map(|problem| problem.method()).chain([&JudgeSubmissions as _])
}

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

/// Answers streams. Its clones share the slots for heavy items.
#[derive(Clone)]
pub struct Engine {
    slots: HeavySlots,
    /// One permit per core, for [`Engine::run_light`].
    light_slots: Arc<Semaphore>,
    /// The same for [`Engine::run_step`].
    step_slots: Arc<Semaphore>,
}

impl Engine {
    pub fn new(limits: EngineLimits) -> Self {
        Self {
            slots: HeavySlots::new(limits.max_heavy_jobs, limits.job),
            light_slots: Arc::new(Semaphore::new(cores() as usize)),
            step_slots: Arc::new(Semaphore::new(cores() as usize)),
        }
    }

    /// The same engine, with its heavy items counted against this client and connection.
    pub fn for_client(&self, client: u64, connection: u64) -> Self {
        Self { slots: self.slots.for_client(client, connection), ..self.clone() }
    }

    /// The number by which this client takes its turns.
    pub fn client(&self) -> u64 {
        self.slots.client()
    }

    /// Runs a job that is known to be short, away from the async threads.
    pub async fn run_light<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Status> {
        run_in_slot(&self.light_slots, work).await
    }

    /// Runs one step of an investigation. A test has hundreds of them, so they have slots of their
    /// own, and neither hold up other calls nor wait behind a large job.
    pub async fn run_step<T: Send + 'static>(
        &self,
        step: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Status> {
        run_in_slot(&self.step_slots, step).await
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
        let first = self.slots.limits.allowance(None).shortened(FIRST_STEPS);
        match self.run_light(move || (attempt(first), attempt)).await? {
            (Some(result), _) => Ok(result),
            (None, attempt) => self.slots.for_one_stream().run(attempt).await,
        }
    }

    /// The responses to `requests`. Work runs only a little ahead of the responses that have been
    /// taken, and stops when the stream is dropped.
    pub fn answer(
        &self,
        method: &'static dyn Method,
        requests: BoxStream<'static, Result<Bytes, Status>>,
        observer: impl Observer,
    ) -> BoxStream<'static, Result<Bytes, Status>> {
        respond(Worker::new(method, self.slots.for_one_stream()), requests, observer)
    }

    /// The same, for a caller within the process.
    pub fn call(
        &self,
        rpc: Rpc,
        requests: impl Stream<Item = Bytes> + Send + 'static,
    ) -> BoxStream<'static, Result<Bytes, Status>> {
        match methods().find(|method| method.rpc() == rpc) {
            Some(method) => self.answer(method, requests.map(Ok).boxed(), ()),
            None => stream::iter([Err(Status::unimplemented(rpc.path()))]).boxed(),
        }
    }
}

async fn run_in_slot<T: Send + 'static>(
    slots: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Status> {
    let slot = Arc::clone(slots).acquire_owned().await;
    let thread = tokio::task::spawn_blocking(move || {
        let _slot = slot;
        work()
    });
    thread.await.map_err(panicked)
}
