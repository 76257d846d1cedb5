//! A stream that outlives its calls: what a broken call left unanswered is sent on the next.

use std::time::Duration;

use bytes::Bytes;
use futures_util::TryStreamExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, Status};

use super::backlog::{Backlog, PATIENCE, Request};
use super::error::{ClientError, root_cause};
use super::slots::SlotSharing;
use super::transport::Transport;
use crate::api::{Rejection, RejectionReason, Rpc, wire};

/// A reader that keeps a response waiting for longer is probably waiting for another stream.
const READER_DELAY: Duration = Duration::from_millis(100);

enum CallEnd {
    /// The server ended the call with OK.
    Finished,
    Broken(Status),
    /// The call was dropped, so that another stream of this client could have its slot.
    GaveWay,
}

pub struct ResumingStream {
    pub transport: Transport,
    pub rpc: Rpc,
    pub requests: mpsc::UnboundedReceiver<Request>,
    pub backlog: Backlog,
    pub slots: SlotSharing,
}

impl ResumingStream {
    /// Makes calls until the requests have ended and are all answered.
    pub async fn run(&mut self) -> Result<(), ClientError> {
        loop {
            if self.backlog.requests.is_empty() {
                let Some(request) = self.requests.recv().await else {
                    return Ok(());
                };
                self.backlog.add(request);
            }
            let end = self.call().await?;
            self.backlog.end_call();
            match end {
                // With nothing unanswered it does not matter why a call ended, as when it sat idle.
                _ if self.backlog.requests.is_empty() => {}
                CallEnd::Finished => return Err(ClientError::malformed("it has too few results")),
                CallEnd::Broken(status) if !self.transport.is_remote() => {
                    return Err(ClientError::new(status.message()));
                }
                CallEnd::Broken(status) if status.code() == Code::OutOfRange => {
                    self.split_or_reject_oldest(&status).await?;
                }
                CallEnd::Broken(status) => self.pause(&status).await?,
                CallEnd::GaveWay => self.reader_is_ready().await,
            }
        }
    }

    /// Makes one call, and sends on it first the backlog and then each new request.
    async fn call(&mut self) -> Result<CallEnd, ClientError> {
        let (sender, messages) = mpsc::unbounded_channel();
        send(&sender, self.backlog.resend());
        let messages = UnboundedReceiverStream::new(messages);
        let mut responses = match self.transport.clone().open(self.rpc, messages).await {
            Ok(responses) => responses,
            Err(status) => return Ok(CallEnd::Broken(status)),
        };
        let _slot = self.slots.hold(self.transport.clone());
        let mut sender = Some(sender);
        loop {
            tokio::select! {
                biased;
                request = self.requests.recv(), if sender.is_some() => match (request, &sender) {
                    (Some(request), Some(sender)) => send(sender, self.backlog.add(request)),
                    _ => sender = None,
                },
                // Closing our side ends the call, and frees its slot, once the backlog is answered.
                () = self.slots.asked(), if sender.is_some() => sender = None,
                response = responses.try_next() => match response {
                    Ok(Some(_)) if self.must_give_way().await => return Ok(CallEnd::GaveWay),
                    Ok(Some(message)) => self.deliver(message).await?,
                    Ok(None) => return Ok(CallEnd::Finished),
                    Err(status) => return Ok(CallEnd::Broken(status)),
                },
            }
        }
    }

    /// Waits until the reader can take another response to the oldest request.
    async fn reader_is_ready(&self) {
        if let Some(oldest) = self.backlog.requests.front() {
            let _ = oldest.reply_to.reserve().await;
        }
    }

    /// Waits for the reader, unless that takes long while another stream needs this call's slot.
    async fn must_give_way(&self) -> bool {
        tokio::select! {
            biased;
            () = self.reader_is_ready() => false,
            () = async { sleep(READER_DELAY).await; self.slots.asked().await } => true,
        }
    }

    async fn deliver(&mut self, message: Bytes) -> Result<(), ClientError> {
        let (reply_to, reply) = self.backlog.answer(self.rpc, message)?;
        let _ = reply_to.send(reply).await;
        Ok(())
    }

    /// Handles a request that the server found too large. That is the oldest, since the server
    /// answers all before it. It is sent again in halves or, if it is a single item, rejected.
    async fn split_or_reject_oldest(&mut self, status: &Status) -> Result<(), ClientError> {
        let oldest = &self.backlog.requests[0];
        if oldest.items > 1 {
            self.backlog.max_bytes = Some(oldest.message.len() / 2);
        } else {
            let mut response = Vec::new();
            let rejection = Rejection::new(RejectionReason::LimitExceeded, status.message());
            wire::put_rejection(&mut response, rejection);
            self.deliver(response.into()).await?;
            self.backlog.end_call();
        }
        Ok(())
    }

    /// Waits before the next call, or fails if there should be none.
    async fn pause(&mut self, status: &Status) -> Result<(), ClientError> {
        let server = &self.transport.name;
        let cause = root_cause(status);
        ClientError::check_retryable(server, status)?;
        let is_busy = status.code() == Code::ResourceExhausted;
        if is_busy && self.slots.is_any_held() {
            // Another of this client's streams is being served, and will free its slot in the end.
            self.backlog.failing_since = None;
        }
        let give_up =
            || ClientError::new(format!("gave up on {server} after {PATIENCE:?}: {cause}"));
        let pause = self.backlog.pause_after_failure(Instant::now().into_std());
        let pause = sleep(pause.ok_or_else(give_up)?);
        if !is_busy {
            pause.await;
        } else if let Some(transport) = self.slots.ask_during(pause).await {
            self.transport = transport;
        }
        Ok(())
    }
}

/// A failure to send is ignored: the call has just broken, and its responses will say so.
fn send(call: &mpsc::UnboundedSender<Bytes>, messages: Vec<Bytes>) {
    let _ = messages.into_iter().try_for_each(|bytes| call.send(bytes));
}
