//! Cuts a batch into chunks, and turns each chunk into responses.

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::FutureExt;
use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::courtesy::{cores, give_way, note_small_request};
use super::heavy::{HeavySlots, panicked};
use crate::api::{Rpc, wire};
use crate::curves::method::{Allowance, Chunk, Items, Method, Response};

/// A chunk's items and results take about this much, so that it stays in cache, and makes a
/// response well under 4 MiB even when its last result is 1 MiB.
const CHUNK_BYTES: usize = 320 << 10;
/// A chunk this small is answered sooner than it can be handed to another task.
const TINY_BYTES: usize = 4 << 10;
/// An item's first attempt may keep an async thread from other streams for about 3 ms.
pub const FIRST_STEPS: u64 = 400_000;
/// How long a chunk of submissions keeps a thread before the next chunk has its turn.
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
        let task = AbortOnDropHandle::new(tokio::spawn(work.inspect(|_| give_way())));
        Self::Running { bytes, task }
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
    slots: HeavySlots,
    /// The index in the stream of the next chunk's first item.
    index: usize,
}

impl Worker {
    pub fn new(method: &'static dyn Method, slots: HeavySlots) -> Self {
        Self { method, slots, index: 0 }
    }

    /// Takes the next chunk off `batch`, and starts to answer it.
    pub async fn start(&mut self, batch: &mut Batch) -> Result<Vec<Work>, Status> {
        if batch.bytes <= TINY_BYTES {
            note_small_request();
        } else {
            // Cutting takes a while. Let other streams in first, and let the last response be sent.
            give_way();
            tokio::task::yield_now().await;
        }
        let mut response = self.response(0, 0);
        let chunk = self.method.answer_or_cut(&mut batch.rest, CHUNK_BYTES, &mut response);
        let chunk = chunk.map_err(|error| Status::invalid_argument(error.to_string()))?;
        self.index += response.results();
        let mut work = Vec::from_iter(Work::done(response));
        if let Some(chunk) = chunk {
            let (worker, bytes) = (self.clone(), chunk.bytes);
            self.index += chunk.count;
            let answer = worker.answer(chunk, batch.bytes);
            match bytes {
                ..=TINY_BYTES => work.extend(answer.await?),
                _ => work.push(Work::spawn(bytes, answer)),
            }
        }
        work.extend(batch.rest.is_empty().then_some(Work::EndOfBatch(batch.received)));
        Ok(work)
    }

    /// Makes one response, or several with a task for each heavy item between them.
    async fn answer(self, chunk: Chunk, batch_bytes: usize) -> Result<Vec<Work>, Status> {
        let allowance = self.slots.limits.allowance(None).shortened(FIRST_STEPS);
        let (mut range, mut work) = (0..chunk.count, Vec::new());
        let mut response = self.response(0, chunk.bytes);
        let is_slow = self.method.rpc() == Rpc::JUDGE_SUBMISSIONS && chunk.bytes > TINY_BYTES;
        loop {
            let postponed;
            if is_slow {
                let items = Arc::clone(&chunk.items);
                (postponed, range, response) =
                    answer_aside(items, range, allowance, response).await?;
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
                work.extend(Work::done(response));
                return Ok(work);
            }
            tokio::task::yield_now().await;
        }
    }

    async fn answer_heavy(
        self,
        items: Arc<dyn Items>,
        position: usize,
    ) -> Result<Vec<Work>, Status> {
        let slots = self.slots.clone();
        let attempt = move |allowance: Allowance| {
            let mut response = self.response(position, 0);
            let postponed = items.answer(&mut (position..position + 1), allowance, &mut response);
            postponed.is_none().then(|| vec![Work::Done(response)])
        };
        slots.run(attempt).await
    }

    /// An empty response that starts at `position` in the chunk.
    fn response(&self, position: usize, capacity: usize) -> Response {
        let mut message = Vec::with_capacity(capacity + 16);
        wire::put_first_index(&mut message, (self.index + position) as i64);
        Response { message, outcomes: Default::default() }
    }
}

/// Like [`Items::answer`], on another thread. Any submission may need a search for hints, and a queue
/// of those would keep the async threads from reading their sockets.
async fn answer_aside(
    items: Arc<dyn Items>,
    mut range: Range<usize>,
    allowance: Allowance<'static>,
    mut response: Response,
) -> Result<(Option<usize>, Range<usize>, Response), Status> {
    static THREADS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(cores() as usize));
    let permit = THREADS.acquire().await;
    let take_turn = move || {
        let (_permit, started, mut postponed) = (permit, Instant::now(), None);
        while postponed.is_none()
            && started.elapsed() < TURN
            && let Some(position) = range.next()
        {
            postponed = items.answer(&mut (position..position + 1), allowance, &mut response);
            give_way();
        }
        (postponed, range, response)
    };
    tokio::task::spawn_blocking(take_turn).await.map_err(panicked)
}
