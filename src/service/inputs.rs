//! The methods of `ProblemService` that take or make whole inputs, as the commands do.

use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use prost::Message;
use tonic::Status;

use crate::api::submission_result::Outcome;
use crate::api::{self, Rejection, RejectionReason};
use crate::batch::Engine;
use crate::batch::JudgeSubmissions;
use crate::batch::Observer;
use crate::curves::method::{Allowance, NoAnswer};
use crate::curves::{
    DEFAULT_SEED, DrawError, Input, MAX_VALIDATED_BYTES, Medium, Options, TestSet, Variant, check,
};
use crate::report::Words;

/// With its framing, a text of this size is under the 4 MiB that gRPC clients take by default.
const MAX_TEXT_BYTES: usize = 4_000_000;
/// How many tests are made at a time, which takes a few milliseconds.
const TESTS_AT_ONCE: usize = 64;

impl Engine {
    /// The output of `dragon solve`. The first item with no answer makes it an error.
    pub async fn solve_input(&self, request: api::SolveInputRequest) -> Result<String, Status> {
        let options = Options::try_from(request.variant.unwrap_or_default())?;
        let output = self.run(move |allowance| solve(&request.input, options, allowance));
        Ok(output.await??)
    }

    /// Judges as `JudgeSubmissions` does, by passing it a batch of one.
    pub async fn judge_output(
        &self,
        submission: api::Submission,
        observer: impl Observer,
    ) -> Result<api::Judgement, Status> {
        let submissions = vec![submission];
        let batch = api::JudgeSubmissionsRequest { submissions }.encode_to_vec();
        let requests = stream::iter([Ok(batch.into())]).boxed();
        let responses = self.answer(&JudgeSubmissions, requests, observer);
        let responses: Vec<_> = responses.try_collect().await?;
        let response = api::JudgeSubmissionsResponse::decode(&responses.concat()[..]).ok();
        match response.and_then(|mut response| response.results.pop()?.outcome) {
            Some(Outcome::Judgement(judgement)) => Ok(judgement),
            Some(Outcome::Rejection(rejection)) => Err(rejection.into()),
            None => Err(Status::internal("the submission got no result")),
        }
    }

    /// The verdict of `dragon validate`.
    pub fn validate_input(
        &self,
        request: &api::ValidateInputRequest,
    ) -> Result<api::ValidateInputResponse, Status> {
        let options = Options::try_from(request.variant.unwrap_or_default())?;
        let length = request.input.len().min(MAX_VALIDATED_BYTES as usize);
        let fault = Input::validate(&request.input.as_bytes()[..length], options).err();
        Ok(api::ValidateInputResponse {
            valid: fault.is_none(),
            line: fault.as_ref().map_or(0, |fault| fault.line as i64),
            message: fault.map(|fault| fault.cause.to_string()).unwrap_or_default(),
        })
    }

    /// The SVG that `dragon draw` makes of an input's first job.
    pub async fn draw_input(&self, request: api::DrawInputRequest) -> Result<String, Status> {
        let options = Options::try_from(request.variant.unwrap_or_default())?;
        let captions = |caption| Words::english().of(&caption);
        let draw = move || options.draw(request.input.as_bytes(), 1, Medium::Svg, &captions);
        match self.run_light(draw).await? {
            Ok((picture, _)) if picture.text.len() <= MAX_TEXT_BYTES => Ok(picture.text),
            Ok(_) => Err(too_long("the picture").into()),
            Err(
                DrawError::Unreadable(fault)
                | DrawError::Invalid(fault)
                | DrawError::TooLarge(fault),
            ) => Err(Rejection::from(fault).into()),
        }
    }

    /// The tests that `dragon generate` writes. They are made only as fast as they are taken.
    pub fn generate_tests(
        &self,
        request: api::GenerateTestsRequest,
    ) -> Result<BoxStream<'static, Result<api::GenerateTestsResponse, Status>>, Status> {
        let options = Options::try_from(request.variant.unwrap_or_default())?;
        let no_problem = || Status::invalid_argument("variant.problem must be set");
        let variant = options.of(options.problem.ok_or_else(no_problem)?);
        check("count", request.count, 0..=TestSet::MAX_COUNT.into())?;
        let tests = variant.tests(match request.count as u32 {
            0 => TestSet::Complete,
            count => TestSet::Seeded { seed: request.seed.unwrap_or(DEFAULT_SEED), count },
        });
        let state = (self.clone(), tests);
        let groups = stream::try_unfold(state, async |(engine, mut tests)| {
            let make = move || {
                let group: Vec<_> = tests.by_ref().take(TESTS_AT_ONCE).map(with_answer).collect();
                (group, tests)
            };
            let (group, tests) = engine.run_light(make).await?;
            Ok::<_, Status>(
                (!group.is_empty()).then(|| (stream::iter(group).map(Ok), (engine, tests))),
            )
        });
        Ok(groups.try_flatten().boxed())
    }
}

fn with_answer((name, input): (String, Input)) -> api::GenerateTestsResponse {
    api::GenerateTestsResponse { name, input: input.to_string(), answer: input.answers() }
}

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
