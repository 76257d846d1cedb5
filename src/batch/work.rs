//! Cuts a batch into chunks, and turns each chunk into responses.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::engine::Engine;
use crate::api::wire;
use crate::curves::method::{Allowance, Chunk, Items, Method, Response};

/// A chunk's items and results take about this much, so that it stays in cache, and makes a
/// response well under 4 MiB even when its last result is 1 MiB.
const CHUNK_BYTES: usize = 320 << 10;
/// A chunk this small is answered sooner than it can be handed to another task.
const TINY_BYTES: usize = 4 << 10;
/// How long a chunk of costly items keeps a thread before it waits for its next turn.
const TURN: Duration = Duration::from_millis(2);

/// A request whose items have not all been started.
pub struct Batch {
    pub rest: Bytes,
    /// The size of the whole request, which stays in memory while any of its items does.
    pub bytes: usize,
    pub received: Instant,
}

/// An entry in a stream's queue.
pub enum Work {
    Done(Response),
    /// A task that yields the entries that take its place. Dropping it stops the task.
    Running {
        bytes: usize,
        task: AbortOnDropHandle<Result<Vec<Work>, Status>>,
    },
    /// The entries before this one complete a batch that was received at this time.
    EndOfBatch(Instant),
}

impl Work {
    fn spawn(
        bytes: usize,
        work: impl Future<Output = Result<Vec<Self>, Status>> + Send + 'static,
    ) -> Self {
        Self::Running { bytes, task: AbortOnDropHandle::new(tokio::spawn(work)) }
    }

    /// The entry for `response`, unless it has no results.
    fn done(mut response: Response) -> Option<Self> {
        // There was room to reject every item, but the queue counts only the length.
        response.message.shrink_to(2 * response.message.len());
        (response.results() > 0).then_some(Self::Done(response))
    }

    /// The memory that it holds or will need.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Done(response) => response.message.len(),
            Self::Running { bytes, .. } => *bytes,
            Self::EndOfBatch(_) => 0,
        }
    }
}

/// Starts the work of one stream.
#[derive(Clone)]
pub struct Worker {
    method: &'static dyn Method,
    engine: Engine,
    /// The index in the stream of the next chunk's first item.
    index: usize,
}

impl Worker {
    pub fn new(method: &'static dyn Method, engine: Engine) -> Self {
        Self { method, engine, index: 0 }
    }

    /// Takes the next chunk off `batch`, and starts to answer it.
    pub async fn start(&mut self, batch: &mut Batch) -> Result<Vec<Work>, Status> {
        if batch.bytes <= TINY_BYTES {
            self.engine.scheduler.note_small_request();
        } else {
            // Cutting takes a while. Let other streams in first, and let the last response be sent.
            self.engine.scheduler.yield_to_small_requests();
            tokio::task::yield_now().await;
        }
        let mut response = self.response(0, 0);
        let chunk = self.method.answer_or_cut(&mut batch.rest, CHUNK_BYTES, &mut response);
        let chunk = chunk.map_err(|error| Status::invalid_argument(error.to_string()))?;
        self.index += response.results();
        let mut work = Vec::from_iter(Work::done(response));
        if let Some(chunk) = chunk {
            let worker = self.clone();
            self.index += chunk.count;
            if chunk.bytes <= TINY_BYTES {
                work.extend(worker.answer(chunk, batch.bytes).await?);
            } else {
                work.push(Work::spawn(chunk.bytes, worker.answer(chunk, batch.bytes)));
            }
        }
        if batch.rest.is_empty() {
            work.push(Work::EndOfBatch(batch.received));
        }
        Ok(work)
    }

    /// Makes one response, or several with a task for each heavy item between them.
    async fn answer(self, chunk: Chunk, batch_bytes: usize) -> Result<Vec<Work>, Status> {
        let allowance = self.engine.scheduler.first_allowance();
        let is_tiny = chunk.bytes <= TINY_BYTES;
        let mut range = 0..chunk.count;
        let mut response = self.response(0, chunk.bytes);
        let mut work = Vec::new();
        loop {
            let postponed;
            if chunk.is_costly && !is_tiny {
                let items = Arc::clone(&chunk.items);
                let scheduler = Arc::clone(&self.engine.scheduler);
                let take_turn = move || {
                    let started = Instant::now();
                    let mut postponed = None;
                    while postponed.is_none()
                        && started.elapsed() < TURN
                        && let Some(at) = range.next()
                    {
                        postponed = items.answer(&mut (at..at + 1), allowance, &mut response);
                        scheduler.yield_to_small_requests();
                    }
                    (postponed, range, response)
                };
                (postponed, range, response) = self.engine.run_light(take_turn).await?;
            } else {
                postponed = chunk.items.answer(&mut range, allowance, &mut response);
            }
            if let Some(position) = postponed {
                work.extend(Work::done(response));
                let heavy = self.clone().answer_heavy(Arc::clone(&chunk.items), position);
                work.push(Work::spawn(batch_bytes, heavy));
                response = self.response(position + 1, 0);
            }
            if range.is_empty() {
                break;
            }
            tokio::task::yield_now().await;
        }
        if !is_tiny {
            self.engine.scheduler.yield_to_small_requests();
        }
        work.extend(Work::done(response));
        Ok(work)
    }

    async fn answer_heavy(
        self,
        items: Arc<dyn Items>,
        position: usize,
    ) -> Result<Vec<Work>, Status> {
        let Engine { scheduler, owners } = self.engine.clone();
        let attempt = move |allowance: Allowance| {
            let mut response = self.response(position, 0);
            let postponed = items.answer(&mut (position..position + 1), allowance, &mut response);
            postponed.is_none().then(|| vec![Work::Done(response)])
        };
        scheduler.run_heavy(owners, attempt).await
    }

    /// An empty response that starts at `position` in the chunk.
    fn response(&self, position: usize, capacity: usize) -> Response {
        let mut message = Vec::with_capacity(capacity + 16);
        wire::put_first_index(&mut message, (self.index + position) as i64);
        Response { message, outcomes: Default::default() }
    }
}
