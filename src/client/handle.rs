//! The [`Client`] type, with one method for each method of the service.

use std::sync::Arc;

use futures_util::{FutureExt, Stream, StreamExt, TryStreamExt, stream};
use prost::Message;
use tokio_util::task::AbortOnDropHandle;

use super::error::ClientError;
use super::pipeline::{self, BatchBuilder, Receiver, Sender};
use super::slots::SlotSharing;
use super::transport::{self, ConnectOptions, Transport};
use crate::api::{self, Rpc, submission_result::Outcome, wire};
use crate::curves::method::JobLimits;

/// A client of `JudgeService` that does the batching, and resumes a stream that breaks.
///
/// Each method gives exactly one result per item, in order, or an error if the server breaks the
/// protocol. If the server goes away or is busy, the client keeps reconnecting for 30 s and sends the
/// unanswered items again. It reads only a few batches ahead. It must be used within a tokio runtime.
#[derive(Clone)]
pub struct Client {
    /// One for each of the streams that batches are spread over.
    pub(super) transports: Arc<[Transport]>,
    slots: SlotSharing,
}

impl Client {
    /// Runs the service in this process, with no socket.
    pub fn embedded() -> Self {
        Self::embedded_with(JobLimits::DEFAULT)
    }

    pub(crate) fn embedded_with(limits: JobLimits) -> Self {
        Self::over(vec![Transport::embedded(limits)])
    }

    /// Connects to a server, and checks that it answers.
    ///
    /// # Errors
    ///
    /// The options cannot be used, the server does not answer within a few seconds, or TLS fails.
    pub async fn connect(options: &ConnectOptions) -> Result<Self, ClientError> {
        transport::connect(options).await.map(Self::over)
    }

    pub(super) fn over(transports: Vec<Transport>) -> Self {
        Self { transports: transports.into(), slots: SlotSharing::default() }
    }

    /// Asks the server's health service whether it is serving.
    pub(crate) async fn is_serving(&self) -> Result<bool, ClientError> {
        self.transports[0].is_serving().await
    }

    /// Reads parts of the dragon-curve string.
    pub fn get_substrings<S>(
        &self,
        queries: S,
    ) -> impl Stream<Item = Result<api::SubstringResult, ClientError>> + Send + Unpin + use<S>
    where
        S: Stream<Item = api::SubstringQuery> + Send + 'static,
    {
        self.call(Rpc::GET_SUBSTRINGS, queries.boxed())
    }

    /// Counts the unit squares that each job's curves mark out.
    pub fn count_squares<S>(
        &self,
        jobs: S,
    ) -> impl Stream<Item = Result<api::SquaresResult, ClientError>> + Send + Unpin + use<S>
    where
        S: Stream<Item = api::SquaresJob> + Send + 'static,
    {
        self.call(Rpc::COUNT_SQUARES, jobs.boxed())
    }

    /// Compares outputs with the reference answers.
    pub fn judge_submissions<S>(
        &self,
        submissions: S,
    ) -> impl Stream<Item = Result<api::SubmissionResult, ClientError>> + Send + Unpin + use<S>
    where
        S: Stream<Item = api::Submission> + Send + 'static,
    {
        self.call(Rpc::JUDGE_SUBMISSIONS, submissions.boxed())
    }

    /// Judges a single submission.
    pub(crate) async fn judge(&self, item: api::Submission) -> Result<Outcome, ClientError> {
        let results = self.judge_submissions(stream::iter([item]));
        let mut results: Vec<_> = results.try_collect().await?;
        results.pop().and_then(|result| result.outcome).ok_or_else(ClientError::empty_result)
    }

    /// Opens a pipeline. Each batch travels with a tag, which comes out just before its responses.
    pub(crate) fn pipeline<T>(&self) -> (Sender<T>, Receiver<T>) {
        pipeline::open(Arc::clone(&self.transports), self.slots.clone())
    }

    fn call<I: Message + 'static, R: Message + Default + 'static>(
        &self,
        rpc: Rpc,
        items: stream::BoxStream<'static, I>,
    ) -> stream::BoxStream<'static, Result<R, ClientError>> {
        let (mut sender, receiver) = self.pipeline();
        let feeder = AbortOnDropHandle::new(tokio::spawn(async move {
            let mut items = items.fuse();
            while let Some(first) = items.next().await {
                let mut batch = BatchBuilder::new(rpc);
                wire::put_item(batch.add(), &first);
                while !batch.is_full()
                    && let Some(Some(item)) = items.next().now_or_never()
                {
                    wire::put_item(batch.add(), &item);
                }
                if sender.send(batch, ()).await.is_err() {
                    return;
                }
            }
        }));

        let responses = stream::try_unfold((receiver, feeder), async |(mut receiver, feeder)| {
            loop {
                if let Some(results) = receiver.next_results::<R>().await? {
                    return Ok(Some((stream::iter(results).map(Ok), (receiver, feeder))));
                }
                if receiver.next_batch().await?.is_none() {
                    return feeder.await.map(|()| None).map_err(ClientError::new);
                }
            }
        });
        responses.try_flatten().boxed()
    }
}
