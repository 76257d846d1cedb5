use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use dragon_judge::api::judge_service_client::JudgeServiceClient;
use dragon_judge::api::*;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::{NamedTempFile, TempDir};
use tokio_stream::{Stream, StreamExt};
use tonic::Streaming;
use tonic::transport::Channel;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

pub const DRAGON: &str = env!("CARGO_BIN_EXE_dragon");
pub const SERVER: &str = env!("CARGO_BIN_EXE_dragon-server");
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub type Rpc = JudgeServiceClient<Channel>;

/// A command that no `DRAGON_*` variable of the caller's can redirect.
pub fn command(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(shlex::split(arguments).unwrap());
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("DRAGON_")) {
        command.env_remove(name);
    }
    // What the tests expect is English, on a Korean system too.
    command.env("LANGUAGE", "en");
    // The search for a fix takes several times as long as a verdict. `tests/interop` has its tests.
    command.env("DRAGON_NO_FIX", "true");
    command
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn run(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(input)
        .timeout(2 * PATIENCE)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// A scratch folder that commands run in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = command(program, arguments);
        command.current_dir(&self.0);
        command
    }

    pub fn dragon(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        run(self.command(DRAGON, arguments), input)
    }
}

pub fn dragon(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    Folder::new().dragon(arguments, input)
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn piped(mut command: Command) -> Self {
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    pub fn type_in(&self, text: &str) {
        let mut stdin = self.0.stdin.as_ref().unwrap();
        stdin.write_all(text.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.0.id() as i32), signal).unwrap();
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the process exits", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }

    #[cfg(target_os = "linux")]
    pub fn peak_mib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() >> 10
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Server {
    pub process: Process,
    pub address: String,
    log: NamedTempFile,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::start_with(command(SERVER, flags), "127.0.0.1:0")
    }

    pub fn start_with(mut command: Command, listen: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        command.args([
            "--listen",
            listen,
            "--metrics-listen",
            "127.0.0.1:0",
            "--log-format",
            "json",
        ]);
        let mut process =
            Process(command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address =
            line.trim().strip_prefix("listening on ").expect("the server starts").to_owned();
        Self { process, address, log }
    }

    pub async fn channel(&self) -> Channel {
        Channel::from_shared(format!("http://{}", self.address)).unwrap().connect().await.unwrap()
    }

    /// A client on a connection of its own.
    pub async fn rpc(&self) -> Rpc {
        Rpc::new(self.channel().await)
    }

    /// Opens a `GetSubstrings` stream on a connection of its own.
    pub async fn substrings(
        &self,
        requests: impl Stream<Item = GetSubstringsRequest> + Send + 'static,
    ) -> Streaming<GetSubstringsResponse> {
        let call = self.rpc().await.get_substrings(requests).await;
        call.unwrap().into_inner()
    }

    /// Checks the server's health on a connection of its own.
    pub async fn health(&self) -> ServingStatus {
        let mut health = HealthClient::new(self.channel().await);
        let check = health.check(HealthCheckRequest::default()).await;
        check.unwrap().into_inner().status()
    }

    pub fn log(&self) -> Vec<serde_json::Value> {
        let text = std::fs::read_to_string(&self.log).unwrap();
        let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole_lines.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The value of a series, or 0 if there is none yet.
    pub fn metric(&self, series: &str) -> u64 {
        let mut socket = TcpStream::connect(self.log()[0]["address"].as_str().unwrap()).unwrap();
        socket.write_all(b"GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
        let mut text = String::new();
        socket.read_to_string(&mut text).unwrap();
        text.lines().find_map(|line| line.strip_prefix(series)?.trim().parse().ok()).unwrap_or(0)
    }

    pub fn refusals(&self, reason: &str) -> u64 {
        self.metric(&format!("dragon_refusals_total{{reason=\"{reason}\"}}"))
    }
}

/// Whether this kernel can confine a program. A test that needs it is skipped elsewhere, but never in CI.
#[cfg(target_os = "linux")]
pub fn has_sandbox() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let has_landlock = ruleset.handle_access(AccessFs::Execute).and_then(Ruleset::create).is_ok();
    assert!(has_landlock || std::env::var_os("CI").is_none(), "this kernel has no Landlock");
    has_landlock
}

#[cfg(not(target_os = "linux"))]
pub fn has_sandbox() -> bool {
    false
}

/// This blocks, so an async test that calls it needs worker threads.
pub fn eventually(what: &str, mut is_true: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_true() {
        assert!(started.elapsed() < PATIENCE, "never true: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn queries(all: impl IntoIterator<Item = [i64; 3]>) -> GetSubstringsRequest {
    let query =
        |[generation, position, length]: [i64; 3]| SubstringQuery { generation, position, length };
    GetSubstringsRequest { queries: all.into_iter().map(query).collect() }
}

pub fn job(curves: impl IntoIterator<Item = [i64; 4]>) -> SquaresJob {
    let curve = |[x, y, direction, generation]: [i64; 4]| Curve { x, y, direction, generation };
    SquaresJob { curves: curves.into_iter().map(curve).collect(), rule: 0 }
}

/// Large curves strewn over the plane: a job that no test waits for.
pub fn endless_job() -> SquaresJob {
    job((0..20_000).map(|i| [i * i * 7_919 % 999_999_937, i * i * i % 999_999_893, i % 4, 50]))
}

/// A megabyte of request that asks for 64 GiB.
pub fn greedy() -> GetSubstringsRequest {
    queries((0..65_536).map(|index| [61, (1 << 40) + index, 1 << 20]))
}

/// Sends `requests`, and then neither sends more nor ends.
pub fn left_open<T: Send, I: IntoIterator<Item = T, IntoIter: Send>>(
    requests: I,
) -> impl Stream<Item = T> + Send {
    tokio_stream::iter(requests).chain(tokio_stream::pending())
}

pub async fn texts(
    rpc: &mut Rpc,
    requests: Vec<GetSubstringsRequest>,
) -> tonic::Result<Vec<String>> {
    let mut responses = rpc.get_substrings(tokio_stream::iter(requests)).await?.into_inner();
    let mut texts = Vec::new();
    while let Some(response) = responses.message().await? {
        assert_eq!(response.first_index, texts.len() as i64);
        texts.extend(response.results.into_iter().map(|result| match result.outcome.unwrap() {
            substring_result::Outcome::Text(text) => text,
            substring_result::Outcome::Rejection(r) => format!("{:?}: {r}", r.reason()),
        }));
    }
    Ok(texts)
}

pub async fn counts(rpc: &mut Rpc, jobs: Vec<SquaresJob>) -> tonic::Result<Vec<String>> {
    let mut responses =
        rpc.count_squares(tokio_stream::once(CountSquaresRequest { jobs })).await?.into_inner();
    let mut counts = Vec::new();
    while let Some(response) = responses.message().await? {
        assert_eq!(response.first_index, counts.len() as i64);
        counts.extend(response.results.into_iter().map(|result| match result.outcome.unwrap() {
            squares_result::Outcome::Count(count) => count.to_string(),
            squares_result::Outcome::Rejection(r) => format!("{:?}: {r}", r.reason()),
        }));
    }
    Ok(counts)
}

pub async fn assert_serves(rpc: &mut Rpc) {
    assert_eq!(texts(rpc, vec![queries([[2, 6, 5]])]).await.unwrap(), ["+FX-Y"]);
}

/// Reads to the error that ends a stream.
pub async fn ending<T>(mut responses: Streaming<T>) -> tonic::Status {
    loop {
        match responses.message().await {
            Ok(response) => assert!(response.is_some(), "the stream ended well"),
            Err(status) => return status,
        }
    }
}

/// An input of `count` queries, and its answers.
pub fn many_queries(count: i64) -> (String, String) {
    let positions = (1..=count).map(|index| index * 999_983 % 1_000_000_000 + 1);
    let lines: String = positions.clone().map(|position| format!("50 {position} 50\n")).collect();
    let answers =
        positions.map(|position| dragon_judge::substring(50, position, 50).unwrap() + "\n");
    (format!("{count}\n{lines}"), answers.collect())
}
