//! The `TestProgram` method: grades and explains a program whose runs the caller makes.

use std::collections::HashMap;

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use futures_util::{FutureExt, TryFutureExt};
use tokio::sync::{mpsc, oneshot};
use tonic::{Result, Status};

use super::{messages, requests};
use crate::api::test_program_request::Step as Request;
use crate::api::test_program_response::Step as Response;
use crate::api::{self, TestProgramRequest, TestProgramResponse};
use crate::batch::Observer;
use crate::error::JudgeError;
use crate::explain::{Subject, compute, explain};
use crate::grade::{Executor, Order, Setup, grade};
use crate::report::Words;
use crate::runner::{Clock, Run};

type Requests = BoxStream<'static, Result<TestProgramRequest>>;

/// An order, and where its run is to go.
type Pending = (Order, oneshot::Sender<Run>);

/// The orders and the report that answer `requests`. A request is read only when the responses before it
/// have been taken.
pub fn respond(
    mut requests: Requests,
    observer: impl Observer,
) -> BoxStream<'static, Result<TestProgramResponse>> {
    let responses = async move {
        observer.set_working(false);
        let Some(Request::Start(start)) = requests.try_next().await?.and_then(|it| it.step) else {
            return Err(Status::invalid_argument("a test must begin with a Start"));
        };
        let (sender, orders) = mpsc::unbounded_channel();
        let report = judge(start, sender)?.boxed();
        let call = Call { requests, observer, report, orders, awaited: HashMap::new(), last_id: 0 };
        Ok(stream::try_unfold(Some(call), async |call| {
            let Some(mut call) = call else {
                return Ok(None);
            };
            let step = call.next().await?;
            let rest = matches!(step, Response::Order(_)).then_some(call);
            Ok(Some((TestProgramResponse { step: Some(step) }, rest)))
        }))
    };
    responses.try_flatten_stream().boxed()
}

/// Checks a `Start`, and returns the work that it asks for.
fn judge(
    start: api::Start,
    orders: mpsc::UnboundedSender<Pending>,
) -> Result<impl Future<Output = api::Report> + Send> {
    let (variant, settings) = requests::settings_of_start(&start)?;
    let setup = Setup {
        parallel: settings.parallel.unwrap_or(1),
        shares_folder: start.shared_folder,
        time_limit: Some(start.time_limit_seconds).filter(|&seconds| seconds > 0.0),
        clock: Clock::Wall,
    };
    let (opens_file, words) = (start.opens_file, Words::nearest(&start.locale));
    Ok(async move {
        let executor = &Caller { setup, orders };
        let (problem, settings) = &compute(move || (settings.problem(variant), settings)).await;
        let subject = Subject {
            executor,
            problem,
            variant: Some(variant),
            settings,
            opens_file,
            with_files: None,
            takes_any_input: false,
        };
        let findings = explain(&grade(executor, problem).await, subject).await;
        messages::findings(&findings, findings.failure.as_ref(), Some(variant), settings, words)
    })
}

/// Has the caller make the runs.
struct Caller {
    setup: Setup,
    orders: mpsc::UnboundedSender<Pending>,
}

impl Executor for Caller {
    fn setup(&self) -> Setup {
        self.setup
    }

    fn run(&self, order: Order) -> BoxFuture<'_, Result<Run, JudgeError>> {
        let (sender, run) = oneshot::channel();
        // Once the caller has closed its side, the sender is dropped here, and so the run fails.
        let _ = self.orders.send((order, sender));
        run.map_err(|_| JudgeError::NoMoreRuns).boxed()
    }
}

/// One call, after its `Start`.
struct Call<O> {
    requests: Requests,
    observer: O,
    report: BoxFuture<'static, api::Report>,
    orders: mpsc::UnboundedReceiver<Pending>,
    /// The orders that have been sent and have no run yet, by their ids, which count from 1.
    awaited: HashMap<i64, oneshot::Sender<Run>>,
    last_id: i64,
}

impl<O: Observer> Call<O> {
    async fn next(&mut self) -> Result<Response> {
        loop {
            self.observer.set_working(self.awaited.is_empty());
            tokio::select! {
                biased;
                report = &mut self.report => return Ok(Response::Report(report)),
                Some((order, sender)) = self.orders.recv() => return Ok(self.send(order, sender)),
                request = self.requests.try_next(), if !self.awaited.is_empty() => match request? {
                    Some(TestProgramRequest { step: Some(Request::Run(run)) }) => self.receive(run)?,
                    Some(_) => return Err(Status::invalid_argument("every request after the Start must be a Run")),
                    None => {
                        self.orders.close();
                        self.awaited.clear();
                    }
                },
            }
        }
    }

    fn send(&mut self, order: Order, sender: oneshot::Sender<Run>) -> Response {
        self.last_id += 1;
        self.awaited.insert(self.last_id, sender);
        Response::Order(api::RunOrder {
            id: self.last_id,
            input: order.test.input.to_string(),
            alone: order.alone,
            time_limit_seconds: order.short_limit.unwrap_or(0.0),
            stage: messages::progress(order.progress).stage,
        })
    }

    fn receive(&mut self, message: api::Run) -> Result<()> {
        let id = message.id;
        let run = messages::run_of(message)?;
        let Some(sender) = self.awaited.remove(&id) else {
            let fault = if (1..=self.last_id).contains(&id) {
                "has been sent before"
            } else {
                "was never ordered"
            };
            return Err(Status::invalid_argument(format!("run {id} {fault}")));
        };
        let _ = sender.send(run);
        Ok(())
    }
}
