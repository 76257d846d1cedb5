//! The client against a server that breaks the protocol. No command may take that as success.

use dragon_judge::api::judge_service_server::{JudgeService, JudgeServiceServer};
use dragon_judge::api::*;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Streaming};

use crate::support::*;

/// How the server turns the right results of a batch into responses, each with its `first_index`.
#[derive(Clone, Copy, Debug)]
enum Framing {
    Right,
    WrongIndex,
    Reversed,
    OneTooFew,
    OneTooMany,
    SurplusResponse,
    NoOutcome,
}

impl Framing {
    fn apply<R: Clone + Default>(self, result: R, items: usize) -> Vec<(i64, Vec<R>)> {
        let results = |count| vec![result.clone(); count];
        match self {
            Self::Right => vec![(0, results(items))],
            Self::WrongIndex => vec![(1, results(items))],
            Self::Reversed => vec![(1, results(items - 1)), (0, results(1))],
            Self::OneTooFew => vec![(0, results(items - 1))],
            Self::OneTooMany => vec![(0, results(items + 1))],
            Self::SurplusResponse => vec![(0, results(items)), (items as i64, results(1))],
            Self::NoOutcome => vec![(0, vec![R::default(); items])],
        }
    }
}

/// Answers the first batch of each call with the same result for every item.
struct Mock {
    framing: Framing,
    count: i64,
    judgement: Judgement,
}

type Responses<T> = BoxStream<'static, tonic::Result<T>>;

fn respond<R, T: Send + 'static>(
    parts: Vec<(i64, Vec<R>)>,
    response: fn(i64, Vec<R>) -> T,
) -> tonic::Result<Response<Responses<T>>> {
    let responses = parts.into_iter().map(|(i, r)| Ok(response(i, r)));
    Ok(Response::new(stream::iter(responses.collect::<Vec<_>>()).boxed()))
}

#[tonic::async_trait]
impl JudgeService for Mock {
    type GetSubstringsStream = Responses<GetSubstringsResponse>;
    type CountSquaresStream = Responses<CountSquaresResponse>;
    type JudgeSubmissionsStream = Responses<JudgeSubmissionsResponse>;

    async fn get_substrings(
        &self,
        requests: Request<Streaming<GetSubstringsRequest>>,
    ) -> tonic::Result<Response<Self::GetSubstringsStream>> {
        let batch = requests.into_inner().message().await?.unwrap();
        let outcome = Some(substring_result::Outcome::Text("F".to_owned()));
        let parts = self.framing.apply(SubstringResult { outcome }, batch.queries.len());
        respond(parts, |first_index, results| GetSubstringsResponse { first_index, results })
    }

    async fn count_squares(
        &self,
        requests: Request<Streaming<CountSquaresRequest>>,
    ) -> tonic::Result<Response<Self::CountSquaresStream>> {
        let batch = requests.into_inner().message().await?.unwrap();
        let outcome = Some(squares_result::Outcome::Count(self.count));
        let parts = self.framing.apply(SquaresResult { outcome }, batch.jobs.len());
        respond(parts, |first_index, results| CountSquaresResponse { first_index, results })
    }

    async fn judge_submissions(
        &self,
        requests: Request<Streaming<JudgeSubmissionsRequest>>,
    ) -> tonic::Result<Response<Self::JudgeSubmissionsStream>> {
        let batch = requests.into_inner().message().await?.unwrap();
        let outcome = Some(submission_result::Outcome::Judgement(self.judgement.clone()));
        let parts = self.framing.apply(SubmissionResult { outcome }, batch.submissions.len());
        respond(parts, |first_index, results| JudgeSubmissionsResponse { first_index, results })
    }
}

impl Mock {
    fn new(framing: Framing, verdict: i32, first_difference: Option<Difference>) -> Self {
        let judgement = Judgement { verdict, first_difference, ..Judgement::default() };
        Self { framing, count: 0, judgement }
    }

    /// Serves until the test ends. Returns a way to run `dragon` against it.
    fn start(self) -> impl Fn(&str) -> Ran {
        let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let address = incoming.local_addr().unwrap();
        let service = JudgeServiceServer::new(self);
        tokio::spawn(tonic::transport::Server::builder().serve_with_incoming(service, incoming));
        let folder = Folder::new();
        folder
            .write("queries", "2\n0 1 1\n1 1 1\n")
            .write("job", "1\n0 0 0 0\n")
            .write("out", "0\n");
        move |command| folder.dragon(&format!("--server {address} {command}"), "")
    }
}

/// The commands that judge, each with the exit code by which it says that it could not.
const JUDGING: [(&str, i32); 2] = [("judge job out", 2), ("checker testlib job out out", 3)];
const SOLVING: [(&str, i32); 2] = [("solve queries", 2), ("solve job", 2)];

fn assert_refused(dragon: impl Fn(&str) -> Ran, commands: &[(&str, i32)], cause: &str) {
    for (command, code) in commands {
        let ran = dragon(command);
        let is_explained = ran.err.contains("response is not valid") && ran.err.contains(cause);
        assert!(ran.code == *code && is_explained, "{command}, {cause}: {ran:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_mock_is_believed_while_it_keeps_to_the_protocol() {
    let dragon = Mock::new(Framing::Right, Verdict::Accepted.into(), None).start();
    for (command, _) in JUDGING.into_iter().chain(SOLVING) {
        assert_eq!(dragon(command).code, 0, "{command}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn only_a_plain_accepted_verdict_accepts() {
    for (verdict, difference, cause) in [
        (Verdict::WrongAnswer.into(), None, "has no first_difference"),
        (Verdict::Accepted.into(), Some(Difference::default()), "has a first_difference"),
        (Verdict::Unspecified.into(), None, "verdict is 0"),
        (99, None, "verdict is 99"),
    ] {
        let dragon = Mock::new(Framing::Right, verdict, difference).start();
        assert_refused(&dragon, &JUDGING, cause);
        let tested = dragon(&format!("test --problem squares --runs 1 -- '{DRAGON}' --version"));
        assert_ne!(tested.code, 0, "{tested:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn results_that_do_not_match_the_items_are_errors() {
    for (framing, cause) in [
        (Framing::WrongIndex, "first_index is 1, but must be 0"),
        (Framing::Reversed, "first_index is 1, but must be 0"),
        (Framing::OneTooFew, "too few results"),
        (Framing::OneTooMany, "more results than"),
        (Framing::SurplusResponse, "more results than"),
        (Framing::NoOutcome, "no valid outcome"),
    ] {
        let dragon = Mock::new(framing, Verdict::Accepted.into(), None).start();
        assert_refused(dragon, &[JUDGING, SOLVING].concat(), cause);
    }
    let negative = Mock { count: -1, ..Mock::new(Framing::Right, 0, None) };
    assert_refused(negative.start(), &[("solve job", 2)], "no valid outcome");
}
