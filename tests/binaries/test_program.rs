//! `TestProgram` on a real server, with callers that keep to the protocol and callers that do not.

use dragon_judge::api::test_program_request::Step;
use dragon_judge::api::test_program_response::Step as Reply;
use dragon_judge::api::*;
use futures_util::TryStreamExt;
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, Status};

use crate::problem_service::{JOB, assert_status, connect, solve, variant};
use crate::support::*;

/// The caller's side of `TestProgram`.
struct Test {
    requests: Option<mpsc::UnboundedSender<TestProgramRequest>>,
    responses: tonic::Streaming<TestProgramResponse>,
}

impl Test {
    async fn open(server: &Server) -> Self {
        let (requests, stream) = mpsc::unbounded_channel();
        let call = connect(server).await.test_program(UnboundedReceiverStream::new(stream)).await;
        Self { requests: Some(requests), responses: call.unwrap().into_inner() }
    }

    fn send(&self, step: Option<Step>) {
        let _ = self.requests.as_ref().unwrap().send(TestProgramRequest { step });
    }

    async fn next(&mut self) -> Reply {
        self.responses.message().await.unwrap().unwrap().step.unwrap()
    }

    /// Begins a test, and returns the id of its first order.
    async fn start(&mut self) -> i64 {
        self.send(start(Vec::new()));
        match self.next().await {
            Reply::Order(order) => order.id,
            Reply::Report(report) => panic!("{report:?}"),
        }
    }

    async fn ending(self) -> Result<(), Status> {
        Err(ending(self.responses).await)
    }
}

fn start(inputs: Vec<String>) -> Option<Step> {
    let variant = variant(Problem::Substrings, SquareRule::Unspecified, false);
    Some(Step::Start(Start { variant, runs: Some(5), inputs, ..Start::default() }))
}

fn finished(id: i64, output: impl Into<Vec<u8>>) -> Option<Step> {
    let ending = Ending::Finished.into();
    let output = output.into();
    Some(Step::Run(Run { id, ending, output, ..Run::default() }))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_is_tested_without_the_server_seeing_it() {
    let server = Server::start("");
    let problems = &mut connect(&server).await;
    for is_right in [true, false] {
        let mut test = Test::open(&server).await;
        test.send(start(Vec::new()));
        let report = loop {
            let order = match test.next().await {
                Reply::Order(order) => order,
                Reply::Report(report) => break report,
            };
            let right = solve(problems, None, &order.input).await.unwrap();
            let swapped = right.replace('+', "?").replace('-', "+").replace('?', "-");
            test.send(finished(order.id, if is_right { right } else { swapped }));
        };
        assert_eq!(test.responses.message().await.unwrap(), None);
        assert_eq!((report.accepted, report.tests_passed == report.tests), (is_right, is_right));
        let codes: Vec<_> = report.hints.iter().map(|hint| &hint.code[..]).collect();
        assert_eq!(codes, Vec::from_iter((!is_right).then_some("turns-swapped")));
    }

    let mut test = Test::open(&server).await;
    test.start().await;
    test.requests = None;
    let responses: Vec<_> = test.responses.try_collect().await.unwrap();
    let last = &responses.last().unwrap().step;
    assert!(
        matches!(last, Some(Reply::Report(report)) if !report.accepted && report.tests_passed == 0)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_caller_that_breaks_the_protocol_is_told_how() {
    let server = Server::start("");
    for (first, code, words) in [
        (finished(1, ""), Code::InvalidArgument, "must begin with a Start"),
        (None, Code::InvalidArgument, "must begin with a Start"),
        (Some(Step::Start(Start::default())), Code::InvalidArgument, "problem"),
        (start(vec!["1\n99 1 1\n".to_owned()]), Code::InvalidArgument, "generation is 99"),
        (start(vec![String::new(); 200_000]), Code::ResourceExhausted, "at most 262144"),
    ] {
        let test = Test::open(&server).await;
        test.send(first);
        assert_status(test.ending().await, code, words);
    }
    type Steps = fn(i64) -> Vec<Option<Step>>;
    let after_start: [(Steps, _, _); 6] = [
        (|_| vec![start(Vec::new())], Code::InvalidArgument, "must be a Run"),
        (|_| vec![None], Code::InvalidArgument, "must be a Run"),
        (|_| vec![finished(987_654, "")], Code::InvalidArgument, "987654"),
        (|id| vec![finished(id, ""); 2], Code::InvalidArgument, "sent before"),
        (|id| vec![Some(Step::Run(Run { id, ..Run::default() }))], Code::InvalidArgument, "ending"),
        (|id| vec![finished(id, vec![b'F'; 5 << 20])], Code::OutOfRange, "--max-message-bytes"),
    ];
    for (steps, code, words) in after_start {
        let mut test = Test::open(&server).await;
        steps(test.start().await).into_iter().for_each(|step| test.send(step));
        assert_status(test.ending().await, code, words);
    }
    let mut test = Test::open(&server).await;
    test.requests = None;
    assert_status(test.ending().await, Code::InvalidArgument, "must begin with a Start");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_servers_guards_cover_the_service() {
    let server = Server::start("--idle-timeout 0.3");
    let silent = Test::open(&server).await;
    assert_status(silent.ending().await, Code::DeadlineExceeded, "--idle-timeout");

    let folder = Folder::new();
    folder.write("tokens", "secret\n");
    let server = Server::start_with(folder.command(SERVER, "--token-file tokens"), "127.0.0.1:0");
    assert_status(
        solve(&mut connect(&server).await, None, JOB).await,
        Code::Unauthenticated,
        "token",
    );

    let mut server = Server::start("--max-streams 1");
    let mut test = Test::open(&server).await;
    test.start().await;
    assert_status(
        solve(&mut connect(&server).await, None, JOB).await,
        Code::ResourceExhausted,
        "--max-streams",
    );
    server.process.signal(nix::sys::signal::Signal::SIGTERM);
    assert_status(test.ending().await, Code::Unavailable, "shutting down");
    assert_eq!(server.process.exit_code(), Some(0));
    assert!(
        server
            .log()
            .iter()
            .any(|line| line["method"] == "TestProgram" && line["status"] == "Unavailable")
    );
}

#[tokio::test(flavor = "multi_thread")]
#[cfg(target_os = "linux")]
async fn a_long_test_with_long_outputs_stays_within_the_memory_of_one_stream() {
    let server = Server::start("");
    let problems = &mut connect(&server).await;
    solve(problems, None, JOB).await.unwrap();
    let before = server.process.peak_mib();
    let mut test = Test::open(&server).await;
    let variant = variant(Problem::Substrings, SquareRule::Unspecified, false);
    test.send(Some(Step::Start(Start { variant, runs: Some(2100), ..Start::default() })));
    let report = loop {
        let order = match test.next().await {
            Reply::Order(order) => order,
            Reply::Report(report) => break report,
        };
        let right = solve(problems, None, &order.input).await.unwrap();
        let filler = if order.id < 2100 { " " } else { "?" };
        test.send(finished(order.id, right + &filler.repeat(16_000)));
    };
    assert!(!report.accepted && report.further_passed > 2000);
    assert!(server.process.peak_mib() - before <= 22, "{before} {}", server.process.peak_mib());
}
