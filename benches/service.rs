//! Latency and throughput of a `dragon-server` on loopback, through the generated client.
//!
//! It prints one JSON object per measurement, for `benches/serving.py` to tabulate.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use dragon_judge::api::judge_service_client::JudgeServiceClient;
use dragon_judge::api::program_service_client::ProgramServiceClient;
use dragon_judge::api::{
    CountSquaresRequest, Curve, GetSubstringsRequest, JudgeProgramRequest, JudgeSubmissionsRequest,
    Program, SourceFile, SquaresJob, Submission, SubstringQuery, squares_result, submission,
};
use futures_util::{StreamExt, future, stream};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::{Channel, Endpoint};

const ROUND_TRIPS: usize = 5_000;
const PERIOD: Duration = Duration::from_secs(1);
const FULL_BATCH: usize = 4_096;
/// More than a server runs at once, so that some are always waiting.
const PROGRAMS: usize = 64;

fn main() -> Result<()> {
    let mut server = Command::new(env!("CARGO_BIN_EXE_dragon-server"))
        .args(["--listen", "127.0.0.1:0", "--log-level", "error", "--run-programs"])
        .stdout(Stdio::piped())
        .spawn()?;
    let mut line = String::new();
    BufReader::new(server.stdout.take().context("no stdout")?).read_line(&mut line)?;
    let result = measure(line.trim().replace("listening on ", "http://"));
    server.kill()?;
    server.wait()?;
    result
}

#[tokio::main]
async fn measure(url: String) -> Result<()> {
    let server = Endpoint::new(url)?.initial_connection_window_size(1 << 30);
    latency(&server, "idle").await?;
    // On this runtime the load's own decoding would delay the query, even on an idle server.
    let load =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    load.spawn(flood(server.clone(), FULL_BATCH, 120 * PERIOD));
    tokio::time::sleep(PERIOD / 10).await;
    latency(&server, "beside a stream from the generated client").await?;
    load.shutdown_background();
    for (problem, record) in [("substrings", "50 999999937 50\n"), ("squares", "50 50 0 10\n")] {
        let mut load = solve_for_ever(&server, format!("20\n{}", record.repeat(20)))?;
        tokio::time::sleep(PERIOD / 10).await;
        latency(&server, &format!("beside `dragon solve` on {problem}")).await?;
        ensure!(load.try_wait()?.is_none(), "the load stopped");
        load.kill()?;
        load.wait()?;
    }

    let load = tokio::spawn(judge_wrong_outputs(server.clone()));
    tokio::time::sleep(PERIOD / 10).await;
    latency(&server, "beside a stream of wrong outputs").await?;
    ensure!(!load.is_finished(), "the load stopped");
    load.abort();

    let mut programs = JoinSet::new();
    for _ in 0..PROGRAMS {
        programs.spawn(judge_for_ever(server.clone()));
    }
    tokio::time::sleep(PERIOD).await;
    latency(&server, "beside programs that loop for ever").await?;
    ensure!(programs.try_join_next().is_none(), "the load stopped");
    programs.shutdown().await;

    heavy_job(&server, "idle", 0).await?;
    heavy_job(&server, "beside one stream of long jobs", 1).await?;
    heavy_job(&server, "beside 16 connections of long jobs", 16).await?;

    for batch in [1, 4, 16, 64, 256, 1_024, 4_096, 16_384, 65_536] {
        println!("{}", json!({ "batch": batch, "rate": throughput(&server, 1, batch).await? }));
    }
    for streams in [1, 2, 4, 16, 64, 256] {
        println!(
            "{}",
            json!({ "streams": streams, "rate": throughput(&server, streams, FULL_BATCH).await? })
        );
    }
    Ok(())
}

/// Has `dragon solve` send `input` over and over, which keeps every core busy.
fn solve_for_ever(server: &Endpoint, input: String) -> Result<Child> {
    let mut solve = Command::new(env!("CARGO_BIN_EXE_dragon"))
        .args(["solve", "--server", &server.uri().to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()?;
    let mut stdin = solve.stdin.take().context("no stdin")?;
    let inputs = input.repeat(1_000);
    std::thread::spawn(move || while stdin.write_all(inputs.as_bytes()).is_ok() {});
    Ok(solve)
}

/// Sends wrong counts of squares for ever. Each costs a search for hints.
async fn judge_wrong_outputs(server: Endpoint) -> Result<()> {
    let submission = |index: usize| Submission {
        input: format!("3\n50 50 0 {0}\n47 48 1 {0}\n49 46 2 {0}\n", index % 11),
        printed: Some(submission::Printed::Output(format!("{}", 2_000 + index))),
        ..Submission::default()
    };
    let requests = stream::repeat(JudgeSubmissionsRequest {
        submissions: (0..1_000).map(submission).collect(),
    });
    let mut responses = connect(&server).await?.judge_submissions(requests).await?.into_inner();
    while responses.message().await?.is_some() {}
    Ok(())
}

/// Has one endless loop after another judged.
async fn judge_for_ever(server: Endpoint) -> Result<()> {
    let file = SourceFile { name: "15685.c".into(), content: "int main() { for (;;); }".into() };
    let program = Some(Program { files: vec![file], ..Program::default() });
    let request = JudgeProgramRequest { program, ..JudgeProgramRequest::default() };
    let mut client = ProgramServiceClient::new(server.connect().await?);
    loop {
        let mut steps = client.judge_program(request.clone()).await?.into_inner();
        while steps.message().await?.is_some() {}
    }
}

fn request(size: usize) -> GetSubstringsRequest {
    let query = |index| SubstringQuery {
        generation: 50,
        position: 1 + index * 999_983 % 1_000_000_000,
        length: 50,
    };
    GetSubstringsRequest { queries: (1..=size as i64).map(query).collect() }
}

async fn connect(server: &Endpoint) -> Result<JudgeServiceClient<Channel>> {
    Ok(JudgeServiceClient::new(server.connect().await?))
}

/// One query at a time on an open stream.
async fn latency(server: &Endpoint, when: &str) -> Result<()> {
    let (requests, outgoing) = mpsc::unbounded_channel();
    let call = connect(server).await?.get_substrings(UnboundedReceiverStream::new(outgoing)).await;
    let mut responses = call?.into_inner();
    let mut times = Vec::new();
    for _ in 0..ROUND_TRIPS {
        let started = Instant::now();
        requests.send(request(1))?;
        responses.message().await?.context("the stream ended")?;
        times.push(started.elapsed().as_micros());
    }
    times.sort_unstable();
    let median = times[ROUND_TRIPS / 2];
    let p99 = times[ROUND_TRIPS * 99 / 100];
    println!("{}", json!({ "latency": when, "median": median, "p99": p99 }));
    Ok(())
}

/// Curves of one generation, strewn so that they overlap.
fn job(curves: i64, generation: i64) -> SquaresJob {
    let span = 1 << (generation / 2 + 1);
    let curve = |index: i64| Curve {
        x: index * index * 7_919_117 % 999_999_937 % span,
        y: index * index * index * 104_729 % 999_999_893 % span,
        direction: index % 4,
        generation,
    };
    SquaresJob { curves: (0..curves).map(curve).collect(), ..SquaresJob::default() }
}

/// The slowest of several small heavy jobs, while `streams` streams keep every heavy slot busy.
async fn heavy_job(server: &Endpoint, when: &str, streams: usize) -> Result<()> {
    let mut hogs = JoinSet::new();
    for _ in 0..streams {
        let requests = stream::repeat(CountSquaresRequest { jobs: vec![job(20_000, 46); 6] });
        let responses = connect(server).await?.count_squares(requests).await?;
        hogs.spawn(responses.into_inner().count());
    }
    let mut slowest = Duration::ZERO;
    for _ in 0..8 {
        tokio::time::sleep(PERIOD / 2).await;
        let request = stream::iter([CountSquaresRequest { jobs: vec![job(20, 28)] }]);
        let started = Instant::now();
        let mut responses = connect(server).await?.count_squares(request).await?.into_inner();
        let response = responses.message().await?.context("the stream ended")?;
        slowest = slowest.max(started.elapsed());
        let outcome = &response.results[0].outcome;
        ensure!(matches!(outcome, Some(squares_result::Outcome::Count(_))), "{outcome:?}");
    }
    ensure!(hogs.try_join_next().is_none(), "the long jobs stopped");
    println!("{}", json!({ "heavy": when, "seconds": slowest.as_secs_f64() }));
    Ok(())
}

/// Queries per second, from the first connection to the last result.
async fn throughput(server: &Endpoint, streams: usize, batch: usize) -> Result<f64> {
    let started = Instant::now();
    let floods = (0..streams).map(|_| tokio::spawn(flood(server.clone(), batch, PERIOD)));
    let answered: Result<usize> = future::try_join_all(floods).await?.into_iter().sum();
    Ok(answered? as f64 / started.elapsed().as_secs_f64())
}

/// Sends batches as fast as they are taken for `time`, and counts the results.
async fn flood(server: Endpoint, batch: usize, time: Duration) -> Result<usize> {
    let started = Instant::now();
    let requests =
        stream::repeat(request(batch)).take_while(move |_| future::ready(started.elapsed() < time));
    let mut responses = connect(&server).await?.get_substrings(requests).await?.into_inner();
    let mut answered = 0;
    while let Some(response) = responses.message().await? {
        answered += response.results.len();
    }
    Ok(answered)
}
