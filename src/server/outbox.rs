//! The responses of one stream that have been made but not yet taken by the client.

use bytes::Bytes;
use http_body_util::BodyExt;
use tokio::sync::{mpsc, watch};
use tokio_stream::wrappers::ReceiverStream;
use tokio_stream::{Stream, StreamExt};
use tonic::Status;
use tonic::body::Body;

/// What gRPC puts before each message.
const PREFIX_BYTES: usize = 5;
/// Enough tiny responses to share one HTTP/2 frame.
const MAX_RESPONSES: usize = 256;

/// A response counts as unread until the transport drops its last byte, so the count covers the
/// buffers of tonic, hyper and h2 too.
pub struct Outbox {
    /// `None` ends the stream well.
    responses: mpsc::Sender<Option<Result<Bytes, Status>>>,
    unread: watch::Sender<usize>,
    changes: watch::Receiver<usize>,
}

impl Outbox {
    /// An outbox, and the stream of what is put in it. `unread` is shared with [`track`].
    pub fn new(unread: watch::Sender<usize>) -> (Self, impl Stream<Item = Result<Bytes, Status>>) {
        let (responses, receiver) = mpsc::channel(MAX_RESPONSES);
        let outbox = Self {
            responses,
            changes: unread.subscribe(),
            unread,
        };
        (
            outbox,
            ReceiverStream::new(receiver).map_while(|response| response),
        )
    }

    pub fn unread_bytes(&mut self) -> usize {
        *self.changes.borrow_and_update()
    }

    pub fn is_full(&self) -> bool {
        self.responses.capacity() == 0
    }

    /// Adds a response to an outbox that is not full.
    pub fn put(&self, message: Vec<u8>) {
        self.unread
            .send_modify(|unread| *unread += PREFIX_BYTES + message.len());
        // This fails only if the client has gone, which `progress` reports.
        let _ = self.responses.try_send(Some(Ok(message.into())));
    }

    /// Waits until the client reads something, or goes. Returns whether it is still there.
    pub async fn progress(&mut self) -> bool {
        tokio::select! {
            biased;
            () = self.responses.closed() => false,
            _ = self.changes.changed() => true,
        }
    }

    /// Ends the stream with `status`, and waits until the transport has taken it.
    pub async fn close(self, status: Result<(), Status>) {
        let _ = self.responses.send(status.err().map(Err)).await;
        self.responses.closed().await;
    }
}

/// Makes each frame of `body` take its length off `unread` when it has been sent.
pub fn track(body: Body, unread: watch::Sender<usize>) -> Body {
    Body::new(body.map_frame(move |frame| {
        frame.map_data(|data| {
            Bytes::from_owner(Tracked {
                data,
                unread: unread.clone(),
            })
        })
    }))
}

struct Tracked {
    data: Bytes,
    unread: watch::Sender<usize>,
}

impl AsRef<[u8]> for Tracked {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        self.unread.send_modify(|unread| *unread -= self.data.len());
    }
}
