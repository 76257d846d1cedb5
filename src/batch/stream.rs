//! One stream from start to end: batches in, responses out, in order.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::stream::{self, BoxStream, Stream, StreamExt};
use tonic::Status;

use super::engine::Engine;
use super::scheduler::{cores, panicked};
use super::submissions::JudgeSubmissions;
use super::work::{Batch, Work, Worker};
use crate::api::{MAX_BATCH_ITEMS, Rpc, wire};
use crate::curves::ALL;
use crate::curves::method::{Method, Response};

/// No chunk is started while the queue holds or will need this much memory.
const AHEAD_BYTES: usize = 2 << 20;

type Messages = BoxStream<'static, Result<Bytes, Status>>;

/// Hears what a stream does, for a server's metrics and timeouts.
pub trait Observer: Send + 'static {
    fn responded(&self, _: &Response) {}
    /// The last response to a batch was ready this long after the batch came.
    fn finished_batch(&self, _: Duration) {}
    fn refused_long_batch(&self) {}
    /// Whether the next response waits for the engine, rather than for a request.
    fn set_working(&self, _: bool) {}
}

impl Observer for () {}

/// Every method that answers batches.
pub fn methods() -> impl Iterator<Item = &'static dyn Method> {
    ALL.iter().map(|problem| problem.method()).chain([&JudgeSubmissions as _])
}

impl Engine {
    /// The responses to `requests`. Work runs only a little ahead of the responses that have been
    /// taken, and stops when the stream is dropped. A panic ends the stream with `INTERNAL`.
    pub fn answer(
        &self,
        method: &'static dyn Method,
        requests: Messages,
        observer: impl Observer,
    ) -> Messages {
        let worker = Worker::new(method, self.for_new_stream());
        let queue = VecDeque::new();
        let responder = Responder { worker, requests, observer, batch: None, queue, ending: None };
        let responses = stream::try_unfold(responder, async |mut responder| {
            Ok(responder.next().await?.map(|message| (message, responder)))
        });
        let responses = AssertUnwindSafe(responses).catch_unwind();
        responses.map(|response| response.map_err(panicked)?).fuse().boxed()
    }

    /// The same, for a caller within the process.
    pub fn call(&self, rpc: Rpc, requests: impl Stream<Item = Bytes> + Send + 'static) -> Messages {
        match methods().find(|method| method.rpc() == rpc) {
            Some(method) => self.answer(method, requests.map(Ok).boxed(), ()),
            None => stream::iter([Err(Status::unimplemented(rpc.path()))]).boxed(),
        }
    }
}

struct Responder<O> {
    worker: Worker,
    requests: Messages,
    observer: O,
    batch: Option<Batch>,
    queue: VecDeque<Work>,
    /// How the requests ended. It is reported after the responses that are still owed.
    ending: Option<Result<(), Status>>,
}

impl<O: Observer> Responder<O> {
    async fn next(&mut self) -> Result<Option<Bytes>, Status> {
        loop {
            // Two entries per chunk and two chunks per core keep every core busy.
            let has_room = self.queue.len() < 4 * cores() as usize
                && self.queue.iter().map(Work::bytes).sum::<usize>() < AHEAD_BYTES;
            // A response that is ready goes out first, while it is still in the cache.
            let is_running = |work: &Work| matches!(work, Work::Running { .. });
            if has_room
                && self.queue.front().is_none_or(is_running)
                && let Some(mut batch) = self.batch.take()
            {
                match self.worker.start(&mut batch).await {
                    Ok(work) => self.queue.extend(work),
                    Err(status) => self.ending = Some(Err(status)),
                }
                if !batch.rest.is_empty() && self.ending.is_none() {
                    self.batch = Some(batch);
                }
                continue;
            }
            match self.queue.pop_front_if(|work| !is_running(work)) {
                Some(Work::Done(response)) => {
                    self.observer.responded(&response);
                    return Ok(Some(response.message.into()));
                }
                Some(Work::EndOfBatch(received)) => {
                    self.observer.finished_batch(received.elapsed())
                }
                _ if self.queue.is_empty()
                    && let Some(ending) = self.ending.take() =>
                {
                    return ending.map(|()| None);
                }
                _ => self.wait(has_room).await?,
            }
        }
    }

    /// Waits until the first task in the queue ends or, if there is room for it, a request comes.
    async fn wait(&mut self, has_room: bool) -> Result<(), Status> {
        self.observer.set_working(!self.queue.is_empty());
        let first_task = async {
            match self.queue.front_mut() {
                Some(Work::Running { task, .. }) => task.await.map_err(panicked)?,
                _ => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            parts = first_task => {
                self.queue.pop_front();
                parts?.into_iter().rev().for_each(|part| self.queue.push_front(part));
            }
            request = self.requests.next(), if has_room && self.ending.is_none() => {
                match request.map(|request| self.check(request?)).transpose() {
                    Ok(Some(batch)) => self.batch = Some(batch),
                    ending => self.ending = Some(ending.map(drop)),
                }
                tokio::task::consume_budget().await;
            }
        }
        Ok(())
    }

    fn check(&self, request: Bytes) -> Result<Batch, Status> {
        // An item takes at least 2 bytes, so a short request need not be counted.
        if request.len() > 2 * MAX_BATCH_ITEMS {
            let items = wire::items(&request).total();
            let items = items.map_err(|error| Status::invalid_argument(error.to_string()))?;
            if items > MAX_BATCH_ITEMS {
                self.observer.refused_long_batch();
                return Err(Status::invalid_argument(format!(
                    "the batch has {items} items, but may have at most {MAX_BATCH_ITEMS}"
                )));
            }
        }
        Ok(Batch { bytes: request.len(), rest: request, received: Instant::now() })
    }
}
