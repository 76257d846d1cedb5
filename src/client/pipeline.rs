//! Sends batches from one end and yields their responses, in order, at the other.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use prost::Message;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::backlog::{Backlog, Reply, Request};
use super::error::ClientError;
use super::slots::SlotSharing;
use super::stream::ResumingStream;
use super::transport::Transport;
use crate::api::{Rpc, wire};

/// Large enough to make the cost of a message small, and far below the limit on items.
const BATCH_BYTES: usize = 64 << 10;
/// How many batches may be sent ahead of the one being read, besides two for each stream.
const BATCHES_AHEAD: usize = 14;
/// How many bytes may be sent ahead. Only batches of very large items come near this.
const BYTES_AHEAD: u32 = 32 << 20;

/// A request to which encoded items are being added.
pub struct BatchBuilder {
    rpc: Rpc,
    message: Vec<u8>,
    items: usize,
}

impl BatchBuilder {
    pub fn new(rpc: Rpc) -> Self {
        Self { rpc, message: Vec::new(), items: 0 }
    }

    /// Counts one more item, which the caller must append.
    pub fn add(&mut self) -> &mut Vec<u8> {
        self.add_many(1)
    }

    /// The same for several items.
    pub fn add_many(&mut self, items: usize) -> &mut Vec<u8> {
        self.items += items;
        &mut self.message
    }

    pub fn is_full(&self) -> bool {
        self.message.len() >= BATCH_BYTES
    }

    /// Takes what has been added, and leaves room for as much again.
    pub fn take(&mut self) -> Self {
        let mut empty = Self::new(self.rpc);
        let room = self.message.capacity().min(2 * BATCH_BYTES);
        empty.message.reserve(room);
        std::mem::replace(self, empty)
    }
}

/// Where the [`Receiver`] collects the responses to one batch.
struct PendingBatch {
    replies: mpsc::Receiver<Reply>,
    unanswered: usize,
    _bytes: OwnedSemaphorePermit,
}

/// The [`Receiver`] has gone.
#[derive(Debug, thiserror::Error)]
#[error("the results are no longer read")]
pub struct Closed;

pub struct Sender<T> {
    transports: Arc<[Transport]>,
    /// One stream for each method and transport, started when it is first needed.
    streams: HashMap<(Rpc, usize), mpsc::UnboundedSender<Request>>,
    slots: SlotSharing,
    sent: usize,
    bytes: Arc<Semaphore>,
    tickets: mpsc::Sender<(T, PendingBatch)>,
    error: Arc<OnceLock<ClientError>>,
    stop: CancellationToken,
}

pub struct Receiver<T> {
    tickets: mpsc::Receiver<(T, PendingBatch)>,
    current: Option<PendingBatch>,
    /// Why a stream stopped. It is reported after the results that came before it.
    error: Arc<OnceLock<ClientError>>,
    _stop_streams: DropGuard,
}

pub fn open<T>(transports: Arc<[Transport]>, slots: SlotSharing) -> (Sender<T>, Receiver<T>) {
    let (tickets, queue) = mpsc::channel(BATCHES_AHEAD + 2 * transports.len());
    let sender = Sender {
        transports,
        streams: HashMap::new(),
        slots,
        sent: 0,
        bytes: Arc::new(Semaphore::new(BYTES_AHEAD as usize)),
        tickets,
        error: Arc::default(),
        stop: CancellationToken::new(),
    };
    let receiver = Receiver {
        tickets: queue,
        current: None,
        error: Arc::clone(&sender.error),
        _stop_streams: sender.stop.clone().drop_guard(),
    };
    (sender, receiver)
}

impl<T: Send + 'static> Sender<T> {
    /// Waits while too much is unanswered. An empty batch carries only its tag.
    pub async fn send(&mut self, batch: BatchBuilder, tag: T) -> Result<(), Closed> {
        let size = batch.message.len().min(BYTES_AHEAD as usize) as u32;
        let bytes = Arc::clone(&self.bytes).acquire_many_owned(size);
        let (reply_to, replies) = mpsc::channel(1);
        let ticket = PendingBatch {
            replies,
            unanswered: batch.items,
            _bytes: bytes.await.map_err(|_| Closed)?,
        };
        self.tickets.send((tag, ticket)).await.map_err(|_| Closed)?;
        if batch.items > 0 {
            // If the stream has stopped, the receiver finds the ticket closed and reports why.
            let _ = self.next_stream(batch.rpc).send(Request {
                message: batch.message.into(),
                items: batch.items,
                reply_to,
            });
        }
        Ok(())
    }

    fn next_stream(&mut self, rpc: Rpc) -> &mpsc::UnboundedSender<Request> {
        let index = self.sent % self.transports.len();
        self.sent += 1;
        self.streams.entry((rpc, index)).or_insert_with(|| {
            let (sender, requests) = mpsc::unbounded_channel();
            let mut stream = ResumingStream {
                transport: self.transports[index].clone(),
                rpc,
                requests,
                backlog: Backlog::default(),
                slots: self.slots.clone(),
            };
            // The receiver ends only after every stream has, so it learns of surplus results too.
            let keep_open = self.tickets.clone();
            let error = Arc::clone(&self.error);
            tokio::spawn(self.stop.clone().run_until_cancelled_owned(async move {
                if let Err(cause) = stream.run().await {
                    error.get_or_init(|| cause);
                }
                drop(keep_open);
            }));
            sender
        })
    }
}

impl<T> Receiver<T> {
    /// Moves on to the next batch, and gives its tag.
    pub async fn next_batch(&mut self) -> Result<Option<T>, ClientError> {
        self.current = None;
        let Some((tag, ticket)) = self.tickets.recv().await else {
            return self.error.get().cloned().map_or(Ok(None), Err);
        };
        self.current = Some(ticket);
        Ok(Some(tag))
    }

    /// The next encoded response to the current batch, or `None` when it has been answered.
    pub async fn next_response(&mut self) -> Result<Option<Bytes>, ClientError> {
        let Some(ticket) = self.current.as_mut().filter(|ticket| ticket.unanswered > 0) else {
            return Ok(None);
        };
        let Some(reply) = ticket.replies.recv().await else {
            let lost = || ClientError::new("the stream was lost");
            return Err(self.error.get_or_init(lost).clone());
        };
        ticket.unanswered -= reply.results;
        Ok(Some(reply.message))
    }

    /// The decoded results of the next response.
    pub async fn next_results<R: Message + Default>(
        &mut self,
    ) -> Result<Option<Vec<R>>, ClientError> {
        let decode = |response: Bytes| wire::results(&response).map(|r| R::decode(r?)).collect();
        let results: Option<Result<_, _>> = self.next_response().await?.map(decode);
        results.transpose().map_err(ClientError::malformed)
    }
}
