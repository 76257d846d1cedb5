//! `ProblemService`: the methods that take or make whole inputs, as the commands do.

use std::marker::PhantomData;

use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use prost::Message;
use tonic::{Request, Response, Result, Status, Streaming};

use super::requests::extension;
use super::{requests, test_program};
use crate::api::problem_service_server::ProblemService;
use crate::api::submission_result::Outcome;
use crate::api::{self, MAX_BATCH_ITEMS, Rejection, RejectionReason};
use crate::batch::{Engine, JudgeSubmissions, Observer};
use crate::curves::method::{Allowance, NoAnswer};
use crate::curves::{
    DEFAULT_SEED, DrawError, Input, MAX_VALIDATED_BYTES, Medium, Options, TestSet, Variant, check,
};
use crate::explain::all_hints;
use crate::report::{Words, messages};

/// With its framing, a text of this size is under the 4 MiB that gRPC clients take by default.
const MAX_TEXT_BYTES: usize = 4_000_000;

/// How many tests are made at a time, which takes a few milliseconds.
const TESTS_AT_ONCE: usize = 64;

/// Each request must have an [`Engine`] and an observer of type `O` among its extensions.
pub struct Problems<O> {
    max_message_bytes: usize,
    observer: PhantomData<O>,
}

impl<O> Problems<O> {
    pub fn new(max_message_bytes: usize) -> Self {
        Self { max_message_bytes, observer: PhantomData }
    }
}

#[tonic::async_trait]
impl<O: Observer + Clone + Sync> ProblemService for Problems<O> {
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

    /// The first item with no answer makes it an error.
    async fn solve_input(
        &self,
        request: Request<api::SolveInputRequest>,
    ) -> Result<Response<api::SolveInputResponse>> {
        let engine: Engine = extension(&request);
        let api::SolveInputRequest { variant, input } = request.into_inner();
        let options = requests::options(variant)?;
        let output = engine.run(move |allowance| solve(&input, options, allowance)).await??;
        Ok(Response::new(api::SolveInputResponse { output }))
    }

    /// It judges as `JudgeSubmissions` does, by passing that a batch of one.
    async fn judge_output(
        &self,
        request: Request<api::JudgeOutputRequest>,
    ) -> Result<Response<api::JudgeOutputResponse>> {
        let engine: Engine = extension(&request);
        let observer: O = extension(&request);
        let missing = || Status::invalid_argument("submission must be set");
        let submissions = vec![request.into_inner().submission.ok_or_else(missing)?];
        let batch = api::JudgeSubmissionsRequest { submissions }.encode_to_vec();
        let responses =
            engine.answer(&JudgeSubmissions, stream::iter([Ok(batch.into())]).boxed(), observer);
        let responses: Vec<_> = responses.try_collect().await?;
        let response = api::JudgeSubmissionsResponse::decode(&responses.concat()[..]).ok();
        match response.and_then(|mut response| response.results.pop()?.outcome) {
            Some(Outcome::Judgement(it)) => {
                Ok(api::JudgeOutputResponse { judgement: Some(it) }.into())
            }
            Some(Outcome::Rejection(rejection)) => Err(rejection.into()),
            None => Err(Status::internal("the submission got no result")),
        }
    }

    async fn validate_input(
        &self,
        request: Request<api::ValidateInputRequest>,
    ) -> Result<Response<api::ValidateInputResponse>> {
        let api::ValidateInputRequest { variant, input, locale } = request.into_inner();
        let start = &input.as_bytes()[..input.len().min(MAX_VALIDATED_BYTES as usize)];
        let fault = Input::validate(start, requests::options(variant)?).err();
        Ok(Response::new(api::ValidateInputResponse {
            valid: fault.is_none(),
            line: fault.as_ref().map_or(0, |fault| fault.line as i64),
            message: fault
                .map(|fault| Words::nearest(&locale).of(&fault.cause))
                .unwrap_or_default(),
        }))
    }

    async fn draw_input(
        &self,
        request: Request<api::DrawInputRequest>,
    ) -> Result<Response<api::DrawInputResponse>> {
        let engine: Engine = extension(&request);
        let api::DrawInputRequest { variant, input, locale } = request.into_inner();
        let words = Words::nearest(&locale);
        let options = requests::options(variant)?;
        let captions = |caption| words.of(&caption);
        let draw = move || options.draw(input.as_bytes(), 1, Medium::Svg, &captions);
        match engine.run_light(draw).await? {
            Ok((picture, _)) if picture.text.len() > MAX_TEXT_BYTES => {
                Err(too_long("the picture").into())
            }
            Ok((picture, _)) => Ok(Response::new(api::DrawInputResponse { svg: picture.text })),
            Err(
                DrawError::Unreadable(fault)
                | DrawError::Invalid(fault)
                | DrawError::TooLarge(fault),
            ) => Err(words.rejection(fault).into()),
        }
    }

    /// Tests are made only as fast as they are taken.
    async fn generate_tests(
        &self,
        request: Request<api::GenerateTestsRequest>,
    ) -> Result<Response<Self::GenerateTestsStream>> {
        let engine: Engine = extension(&request);
        let api::GenerateTestsRequest { variant, seed, count } = request.into_inner();
        let variant = requests::variant(variant)?;
        check("count", count, 0..=TestSet::MAX_COUNT.into())?;
        let tests = variant.tests(match count as u32 {
            0 => TestSet::Complete,
            count => TestSet::Seeded { seed: seed.unwrap_or(DEFAULT_SEED), count },
        });
        let groups = stream::try_unfold((engine, tests), async |(engine, mut tests)| {
            let make = move || {
                let group: Vec<_> = tests.by_ref().take(TESTS_AT_ONCE).map(with_answer).collect();
                (group, tests)
            };
            let (group, tests) = engine.run_light(make).await?;
            Result::<_>::Ok(
                (!group.is_empty()).then(|| (stream::iter(group).map(Ok), (engine, tests))),
            )
        });
        Ok(Response::new(groups.try_flatten().boxed()))
    }

    async fn test_program(
        &self,
        request: Request<Streaming<api::TestProgramRequest>>,
    ) -> Result<Response<Self::TestProgramStream>> {
        let observer: O = extension(&request);
        Ok(Response::new(test_program::respond(request.into_inner().boxed(), observer)))
    }
}

fn with_answer((name, input): (String, Input)) -> api::GenerateTestsResponse {
    api::GenerateTestsResponse { name, input: input.to_string(), answer: input.answers() }
}

/// The output of `dragon solve`.
pub fn solve(input: &str, options: Options, allowance: &mut Allowance) -> Result<String, NoAnswer> {
    // Reading or writing a byte takes about a step, so a long text is heavy whatever it asks.
    let steps = allowance.budget.steps;
    let is_heavy =
        |text: &str, allowance: &Allowance| !allowance.is_last && text.len() as u64 > steps;
    if is_heavy(input, allowance) {
        return Err(NoAnswer::Postponed);
    }
    let (variant, mut reader) = options.open(input.as_bytes())?;
    let Variant { problem, rule, .. } = variant;
    let mut output = String::new();
    while let Some(item) = reader.next_item()? {
        problem.check(item).map_err(|why| variant.reword(why))?;
        let answer = problem.answer(item.records, rule, usize::MAX, &mut allowance.budget);
        output += &answer.map_err(|cause| match allowance.give_up("the input", cause) {
            NoAnswer::Rejected(rejection) => rejection.on_line(item.line).into(),
            postponed => postponed,
        })?;
        output.push('\n');
        if is_heavy(&output, allowance) {
            return Err(NoAnswer::Postponed);
        } else if output.len() > MAX_TEXT_BYTES {
            return Err(too_long("the output").on_line(item.line).into());
        }
    }
    Ok(output)
}

fn too_long(what: &str) -> Rejection {
    let cause = format!("{what} is over the limit of {MAX_TEXT_BYTES} bytes");
    Rejection::new(RejectionReason::LimitExceeded, cause)
}
