//! `ProblemService`, whose methods the engine answers.

use futures_util::stream::{BoxStream, StreamExt};
use prost::Message;
use tonic::{Request, Response, Result, Status, Streaming};

use super::progress::CallProgress;
use crate::api::problem_service_server::ProblemService;
use crate::api::test_program_request::Step;
use crate::api::{self, MAX_BATCH_ITEMS};
use crate::batch::Engine;
use crate::explain::all_hints;
use crate::report::{Words, messages};

/// A test keeps the caller's inputs to its end, and tiny ones take many times their size once read.
/// This is room for 300 of the longest.
const MAX_START_BYTES: usize = 256 << 10;

pub struct Problems {
    pub max_message_bytes: usize,
}

#[tonic::async_trait]
impl ProblemService for Problems {
    type GenerateTestsStream = BoxStream<'static, Result<api::GenerateTestsResponse>>;
    type TestProgramStream = BoxStream<'static, Result<api::TestProgramResponse>>;

    async fn get_info(
        &self,
        _: Request<api::GetInfoRequest>,
    ) -> Result<Response<api::GetInfoResponse>> {
        Ok(Response::new(api::GetInfoResponse {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            max_message_bytes: self.max_message_bytes as i64,
            max_batch_items: MAX_BATCH_ITEMS as i64,
            hints: messages::hints(&all_hints(), Words::english()),
        }))
    }

    async fn solve_input(
        &self,
        request: Request<api::SolveInputRequest>,
    ) -> Result<Response<api::SolveInputResponse>> {
        let engine: Engine = extension(&request);
        let output = engine.solve_input(request.into_inner()).await?;
        Ok(Response::new(api::SolveInputResponse { output }))
    }

    async fn judge_output(
        &self,
        request: Request<api::JudgeOutputRequest>,
    ) -> Result<Response<api::JudgeOutputResponse>> {
        let engine: Engine = extension(&request);
        let progress: CallProgress = extension(&request);
        let missing = || Status::invalid_argument("submission must be set");
        let submission = request.into_inner().submission.ok_or_else(missing)?;
        let judgement = Some(engine.judge_output(submission, progress).await?);
        Ok(Response::new(api::JudgeOutputResponse { judgement }))
    }

    async fn validate_input(
        &self,
        request: Request<api::ValidateInputRequest>,
    ) -> Result<Response<api::ValidateInputResponse>> {
        let engine: Engine = extension(&request);
        engine.validate_input(request.get_ref()).map(Response::new)
    }

    async fn draw_input(
        &self,
        request: Request<api::DrawInputRequest>,
    ) -> Result<Response<api::DrawInputResponse>> {
        let engine: Engine = extension(&request);
        let svg = engine.draw_input(request.into_inner()).await?;
        Ok(Response::new(api::DrawInputResponse { svg }))
    }

    async fn generate_tests(
        &self,
        request: Request<api::GenerateTestsRequest>,
    ) -> Result<Response<Self::GenerateTestsStream>> {
        let engine: Engine = extension(&request);
        engine.generate_tests(request.into_inner()).map(Response::new)
    }

    async fn test_program(
        &self,
        request: Request<Streaming<api::TestProgramRequest>>,
    ) -> Result<Response<Self::TestProgramStream>> {
        let engine: Engine = extension(&request);
        let progress: CallProgress = extension(&request);
        let requests = request.into_inner().map(|request| check_size(request?));
        Ok(Response::new(engine.test_program(requests.boxed(), progress)))
    }
}

pub fn extension<T: Clone + Send + Sync + 'static>(request: &Request<impl Sized>) -> T {
    let value = request.extensions().get().cloned();
    value.expect("`Services::call` adds it to every request")
}

fn check_size(request: api::TestProgramRequest) -> Result<api::TestProgramRequest> {
    match &request.step {
        Some(Step::Start(start)) if start.encoded_len() > MAX_START_BYTES => {
            Err(Status::resource_exhausted(format!(
                "the Start has {} bytes, but may have at most {MAX_START_BYTES}; send fewer inputs",
                start.encoded_len()
            )))
        }
        _ => Ok(request),
    }
}
