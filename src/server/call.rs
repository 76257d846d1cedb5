//! Watches over one call to any service, by way of its HTTP bodies. It passes responses on only as
//! fast as the client reads them, and ends the call at its deadline, when it is idle, or when the
//! server drains.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{FutureExt, StreamExt};
use http::{HeaderMap, Request, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::time::{Instant, sleep, timeout};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::{Code, Status};

use super::call_log::{CallLog, Slot};
use super::metrics::RefusalReason;
use super::progress::{CallProgress, State};
use crate::api::wire;
use crate::batch::panicked;

/// How tonic's refusals of a large message begin, before and after decompression.
const TOO_LARGE: [&str; 2] =
    ["Error, decoded message length too large", "Error decompressing: size limit"];

/// After its deadline, a client has this long to read up to the status before its stream is reset.
const DEADLINE_GRACE: Duration = Duration::from_secs(2);

pub struct Call {
    pub progress: CallProgress,
    /// A health check has none: it is not logged, and goes on while the server drains.
    pub call_log: Option<CallLog>,
    /// Resets the call's HTTP/2 stream, which frees what the transport holds for it.
    pub reset: CancellationToken,
    pub deadline: Option<Instant>,
    /// The code with which the call ends if it is idle.
    pub idle_code: Code,
}

impl Call {
    /// Gives `request` to `handler`, and returns the response as soon as its headers are ready.
    pub async fn serve<F: Future<Output = Response<Body>>>(
        mut self,
        request: Request<Body>,
        handler: impl FnOnce(Request<Body>) -> F,
    ) -> Response<Body> {
        let response = handler(self.progress.watch_request(request));
        let response = tokio::select! {
            biased;
            status = self.past_deadline() => status.into_http(),
            response = AssertUnwindSafe(response).catch_unwind() => {
                response.unwrap_or_else(|panic| panicked(panic).into_http())
            }
            status = self.interruption(false) => status.into_http(),
        };
        if let Some(status) = Status::from_header_map(response.headers()) {
            return self.conclude(status).into_http();
        }
        response.map(|body| sent_by_a_task(|frames| self.forward(body, frames)))
    }

    /// Sends the handler's responses, and then the status.
    async fn forward(mut self, body: Body, frames: UnboundedSender<Frame<Bytes>>) {
        let responses = async {
            let forwarded = AssertUnwindSafe(self.forward_responses(body, &frames)).catch_unwind();
            let status = forwarded.await.unwrap_or_else(panicked);
            // The call keeps its slot for as long as the transport holds its responses.
            if status.code() == self.idle_code || self.progress.until_all_read().await {
                status
            } else {
                self.time_out(self.progress.state())
            }
        };
        let status = tokio::select! {
            biased;
            () = frames.closed() => return,
            status = self.past_deadline() => {
                // Unread responses must not outlive the call's slot, which bounds their memory.
                if timeout(DEADLINE_GRACE, self.progress.until_all_read()).await != Ok(true) {
                    self.conclude(status);
                    return self.reset.cancel();
                }
                status
            }
            status = responses => status,
        };
        let mut trailers = HeaderMap::new();
        let _ = self.conclude(status).add_header(&mut trailers);
        // A client that timed out gets an idle timeout in which to read on and learn why.
        if self.progress.until_all_read().await {
            let _ = frames.send(Frame::trailers(trailers));
        } else {
            self.reset.cancel();
        }
    }

    async fn forward_responses(
        &self,
        mut body: Body,
        frames: &UnboundedSender<Frame<Bytes>>,
    ) -> Status {
        let mut has_finished_response = false;
        // The rest of a message is ready at once, so no status can come in the middle of one.
        let mut is_within_message = false;
        loop {
            let next = async {
                if !is_within_message {
                    self.progress.until_there_is_room().await;
                }
                body.frame().await
            };
            let frame = tokio::select! {
                biased;
                frame = next => frame,
                status = self.interruption(has_finished_response) => return status,
            };
            let Some(Ok(frame)) = frame else {
                return Status::internal("the response ended with no status");
            };
            if let Some(status) = frame.trailers_ref().and_then(Status::from_header_map) {
                return status;
            }
            is_within_message = frame.data_ref().is_some_and(|data| wire::is_lone_prefix(data));
            let _ = frames.send(frame.map_data(|data| self.progress.track(data)));
            has_finished_response = self.progress.shared.draining.is_cancelled();
        }
    }

    async fn past_deadline(&self) -> Status {
        match self.deadline {
            Some(deadline) if deadline > Instant::now() => tokio::time::sleep_until(deadline).await,
            Some(_) => {}
            None => std::future::pending().await,
        }
        Status::deadline_exceeded("the call's own deadline (grpc-timeout) has passed")
    }

    /// Waits until the call must be cut short. A handler that is at work is left alone, except that
    /// a draining server lets it finish only one response.
    async fn interruption(&self, has_finished_response: bool) -> Status {
        let shared = &self.progress.shared;
        let mut states = self.progress.subscribe();
        loop {
            let state = *states.borrow_and_update();
            let is_waiting = state.is_waiting_for_client();
            let may_drain = self.call_log.is_some() && (is_waiting || has_finished_response);
            let time_left =
                shared.config.idle_timeout.saturating_sub(state.last_progress.elapsed());
            tokio::select! {
                biased;
                _ = states.changed() => {}
                () = shared.draining.cancelled(), if may_drain => return shared.refuse_while_draining(),
                () = sleep(time_left), if is_waiting => return self.time_out(state),
            }
        }
    }

    fn time_out(&self, state: State) -> Status {
        let (reason, what) = match state.unread_bytes {
            0 => (RefusalReason::Idle, "no request came"),
            _ => (RefusalReason::Unread, "no response was read"),
        };
        self.progress.shared.metrics.refuse(reason);
        let limit = self.progress.shared.config.idle_timeout;
        Status::new(self.idle_code, format!("{what} for {limit:?} (dragon-server --idle-timeout)"))
    }

    /// Logs the call, and rewords tonic's refusal of a large message so that it names the flag.
    pub fn conclude(&mut self, mut status: Status) -> Status {
        if self.progress.rpc.is_some()
            && TOO_LARGE.iter().any(|start| status.message().starts_with(start))
        {
            self.progress.shared.metrics.refuse(RefusalReason::MessageSize);
            let limit = self.progress.shared.config.max_message_bytes;
            status = Status::out_of_range(format!(
                "the message is over the limit of {limit} bytes (dragon-server --max-message-bytes)"
            ));
        }
        if let Some(mut call_log) = self.call_log.take() {
            call_log.code = status.code();
        }
        status
    }
}

/// Passes on the replies to a call of the page's, which keeps its slot until they are read. If one is left unread for
/// the idle timeout, the call is reset.
pub fn as_it_is_read(
    mut body: Body,
    progress: CallProgress,
    reset: CancellationToken,
    slot: Option<Arc<Slot>>,
) -> Body {
    sent_by_a_task(async move |frames| {
        let forward = async {
            while let Some(Ok(frame)) = body.frame().await {
                let _ = frames.send(frame.map_data(|data| progress.track(data)));
                if !progress.until_all_read().await {
                    progress.shared.metrics.refuse(RefusalReason::Unread);
                    return reset.cancel();
                }
            }
        };
        tokio::select! { () = forward => {}, () = frames.closed() => {} }
        drop((body, slot));
    })
}

fn sent_by_a_task<F>(send: impl FnOnce(UnboundedSender<Frame<Bytes>>) -> F) -> Body
where
    F: Future<Output = ()> + Send + 'static,
{
    let (frames, receiver) = mpsc::unbounded_channel();
    tokio::spawn(send(frames));
    Body::new(StreamBody::new(UnboundedReceiverStream::new(receiver).map(Ok::<_, Status>)))
}
