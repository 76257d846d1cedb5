//! The `TestProgram` method: feeds a caller's runs to an [`Investigation`], and streams its orders.

use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use tonic::Status;

use crate::api::test_program_request::Step as Request;
use crate::api::test_program_response::Step as Response;
use crate::api::{RunOrder, TestProgramRequest, TestProgramResponse};
use crate::batch::Engine;
use crate::batch::Observer;
use crate::explain::{Investigation, Order, Step};
use crate::report::{Words, messages};

impl Engine {
    /// The orders and the report that answer `requests`. A request is read only when the responses
    /// before it have been taken.
    pub fn test_program(
        &self,
        requests: BoxStream<'static, Result<TestProgramRequest, Status>>,
        observer: impl Observer,
    ) -> BoxStream<'static, Result<TestProgramResponse, Status>> {
        let state = (self.clone(), requests, observer, Phase::Unstarted);
        let steps = stream::try_unfold(state, async |(engine, mut requests, observer, phase)| {
            let mut request = None;
            match phase {
                Phase::Reported => return Ok::<_, Status>(None),
                Phase::Busy(_) => {}
                Phase::Unstarted | Phase::Waiting(_) => {
                    observer.set_working(false);
                    request = requests.try_next().await?;
                    observer.set_working(true);
                }
            }
            let (phase, steps) = engine.run_light(|| phase.advance(request)).await??;
            let respond = |step| Ok(TestProgramResponse { step: Some(step) });
            let responses = stream::iter(steps).map(respond);
            Ok(Some((responses, (engine, requests, observer, phase))))
        });
        steps.try_flatten().boxed()
    }
}

enum Phase {
    Unstarted,
    Waiting(Investigation),
    /// It needs no request for its next step.
    Busy(Investigation),
    Reported,
}

impl Phase {
    /// Makes one step. If one was awaited, `request` is `None` when the caller has closed its side.
    fn advance(self, request: Option<TestProgramRequest>) -> Result<(Self, Vec<Response>), Status> {
        let refuse = |cause| Err(Status::invalid_argument(cause));
        let mut investigation = match (self, request.map(|request| request.step)) {
            (Self::Unstarted, Some(Some(Request::Start(start)))) => {
                Investigation::new(start.try_into()?)
            }
            (Self::Unstarted, _) => return refuse("a test must begin with a Start"),
            (Self::Waiting(mut investigation), Some(Some(Request::Run(run)))) => {
                investigation.record(&run)?;
                investigation
            }
            (Self::Waiting(mut investigation), None) => {
                investigation.close();
                investigation
            }
            (Self::Busy(investigation), _) => investigation,
            (_, _) => return refuse("every request after the Start must be a Run"),
        };
        Ok(match investigation.step() {
            Step::Busy => (Self::Busy(investigation), Vec::new()),
            Step::Waiting(orders) => {
                (Self::Waiting(investigation), orders.iter().map(order_message).collect())
            }
            Step::Finished(findings) => (
                Self::Reported,
                vec![Response::Report(messages::report(&findings, Words::english()))],
            ),
        })
    }
}

fn order_message(order: &Order) -> Response {
    Response::Order(RunOrder {
        id: order.id,
        input: order.stdin(),
        alone: order.alone,
        time_limit_seconds: order.short_limit.unwrap_or(0.0),
        stage: order.stage.into(),
    })
}
