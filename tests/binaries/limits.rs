use std::io::Read;
use std::net::TcpStream;

use dragon_judge::api::{JudgeSubmissionsRequest, SquareRule, Submission, submission};
use tonic::Code;

use crate::support::*;

fn assert_names(status: &tonic::Status, code: Code, flag: &str) {
    assert!(status.code() == code && status.message().contains(flag), "{status:?}");
}

#[tokio::test]
async fn an_oversized_message_names_the_limit() {
    let server = Server::start("");
    let status =
        counts(&mut server.rpc().await, vec![job(vec![[-1; 4]; 100_000])]).await.unwrap_err();
    assert_names(&status, Code::OutOfRange, "4194304 bytes (dragon-server --max-message-bytes)");
    assert_eq!(server.refusals("message_size"), 1);
}

#[test]
fn the_client_cuts_its_batches_to_a_small_message_limit() {
    let (server, (input, answers)) =
        (Server::start("--max-message-bytes 1000"), many_queries(20_000));
    assert!(dragon(&format!("solve --server {}", server.address), input).out == answers);
}

#[tokio::test]
async fn a_job_past_its_budget_is_rejected_and_the_stream_goes_on() {
    for (flags, limit) in
        [("--max-job-steps 1000000", "1000000 steps"), ("--max-job-mib 1", "1 MiB")]
    {
        let server = Server::start(flags);
        let results = counts(&mut server.rpc().await, vec![endless_job(), job([[0, 0, 0, 40]])])
            .await
            .unwrap();
        let flag = flags.split(' ').next().unwrap();
        let rejection = format!(
            "LimitExceeded: the job needs more than the limit of {limit} (dragon-server {flag})"
        );
        assert_eq!(results, [&rejection, "549514489148"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_heavy_job_holds_up_no_small_one_and_stops_with_its_client() {
    let server = Server::start("--max-heavy-jobs 1 --max-job-steps 999999999999");
    // The second submission would take many minutes.
    let curves = (0..20).map(|index| [index * 1_234_567, index * index * 54_321, index % 4, 50]);
    let count =
        dragon_judge::count_squares(&job(curves.clone()).curves, SquareRule::Corners).unwrap();
    let lines: String = curves.map(|[x, y, d, g]| format!("{x} {y} {d} {g}\n")).collect();
    let long = Submission {
        input: format!("20\n{lines}").repeat(8_000),
        printed: Some(submission::Printed::Output(format!("{count}\n").repeat(8_000))),
        ..Submission::default()
    };
    let request = JudgeSubmissionsRequest { submissions: vec![Submission::default(), long] };
    let call = server.rpc().await.judge_submissions(tokio_stream::once(request)).await;
    let mut heavy = call.unwrap().into_inner();
    assert_eq!(heavy.message().await.unwrap().unwrap().results.len(), 1);

    let rpc = &mut server.rpc().await;
    assert_eq!(counts(rpc, vec![job([[3, 3, 0, 10], [2, 7, 3, 10]])]).await.unwrap(), ["967"]);
    server.health().await;

    // This job needs the only heavy slot.
    drop(heavy);
    let next = job((0..30_000).map(|index| [index * 50, 0, 0, 2]));
    let answered = tokio::time::timeout(PATIENCE, counts(rpc, vec![next])).await;
    assert_eq!(answered.unwrap().unwrap(), ["30000"]);
    let cancelled = |line: &serde_json::Value| line["status"] == "Cancelled" && line["items"] == 1;
    eventually("the stream is logged", || server.log().iter().any(cancelled));
}

#[tokio::test(flavor = "multi_thread")]
async fn streams_past_the_limit_are_refused_until_one_ends() {
    let server = Server::start("--max-streams 2");
    let rpc = &mut server.rpc().await;
    let mut open = Vec::new();
    for _ in 0..2 {
        open.push(rpc.get_substrings(tokio_stream::once(greedy())).await.unwrap());
    }
    assert_names(&texts(rpc, vec![]).await.unwrap_err(), Code::ResourceExhausted, "--max-streams");
    server.health().await;
    drop(open);
    eventually("both end", || server.metric("dragon_open_streams") == 0);
    assert_serves(rpc).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn connections_past_the_limit_are_told_so() {
    let server = Server::start("--max-connections 1");
    let mut first = server.rpc().await;
    assert_serves(&mut first).await;
    let status = texts(&mut server.rpc().await, vec![]).await.unwrap_err();
    assert_names(&status, Code::ResourceExhausted, "--max-connections");
    drop(first);
    eventually("both close", || server.metric("dragon_open_connections") == 0);
    assert_serves(&mut server.rpc().await).await;
}

#[tokio::test]
async fn an_idle_stream_is_ended() {
    let server = Server::start("--idle-timeout 0.5");
    let responses = server.substrings(left_open([queries([[0, 1, 2]])])).await;
    assert_names(&ending(responses).await, Code::DeadlineExceeded, "--idle-timeout");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unread_stream_loses_its_slot_and_then_its_buffers() {
    let server = Server::start("--idle-timeout 2 --max-streams 2");
    let late = server.substrings(left_open([greedy()])).await;
    // This one has been answered in full, but that does not free what the transport holds.
    let whole = tokio_stream::once(queries([[61, 1, 1 << 20]; 3]));
    let never = server.substrings(whole).await;
    eventually("both time out", || server.refusals("unread") == 2);
    assert_names(&ending(late).await, Code::DeadlineExceeded, "no response was read");
    assert_serves(&mut server.rpc().await).await;

    eventually("the server lets go", || server.metric("dragon_open_connections") == 0);
    assert_ne!(ending(never).await.code(), Code::DeadlineExceeded);
}

/// Waits for the server to close `socket`.
fn assert_is_closed(mut socket: TcpStream) {
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn a_connection_that_never_starts_is_closed() {
    let server = Server::start("--handshake-timeout 0.2");
    assert_is_closed(TcpStream::connect(&server.address).unwrap());
    assert_eq!(server.refusals("handshake"), 1);
}

#[test]
fn a_dead_peer_is_found_by_keepalive() {
    let server = Server::start("--keepalive 0.5");
    let mut solve = Process::piped(command(DRAGON, &format!("solve --server {}", server.address)));
    solve.type_in("1\n0 1 2\n");
    solve.0.stdout.as_mut().unwrap().read_exact(&mut [0; 3]).unwrap();
    assert_eq!(server.metric("dragon_open_streams"), 1);
    solve.signal(nix::sys::signal::SIGSTOP);
    eventually("the stream is dropped", || server.metric("dragon_open_streams") == 0);
}

#[tokio::test]
async fn running_out_of_file_descriptors_only_pauses_the_server() {
    let mut limited = command("sh", "-c 'ulimit -n 32 && exec \"$0\" \"$@\"'");
    limited.arg(SERVER);
    let server = Server::start_with(limited, "127.0.0.1:0");
    let started = std::time::Instant::now();
    let sockets: Vec<_> = (0..60).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    let failures = || server.log().iter().filter(|line| line["level"] == "WARN").count();
    eventually("accepting fails more than once", || failures() >= 3);
    drop(sockets);
    assert_serves(&mut server.rpc().await).await;
    assert!(failures() as f64 <= 2.0 + 4.0 * started.elapsed().as_secs_f64(), "it spins");
}

#[tokio::test]
async fn reflection_streams_are_limited_in_number_and_time() {
    use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
    let server = Server::start("--max-streams 1 --idle-timeout 2");
    let mut reflection = ServerReflectionClient::new(server.channel().await);
    let mut open = reflection.server_reflection_info(left_open([])).await.unwrap().into_inner();
    let status = reflection.server_reflection_info(left_open([])).await.unwrap_err();
    assert_names(&status, Code::ResourceExhausted, "--max-streams");
    assert_serves(&mut server.rpc().await).await;
    // The reset and the end of the requests race, so either may end the stream.
    let ending = open.message().await.map_err(|status| status.code());
    assert!(matches!(ending, Ok(None) | Err(Code::Cancelled)), "{ending:?}");
}

#[test]
fn the_jobs_of_a_submission_share_one_budget() {
    let server = Server::start("--max-job-steps 1000000");
    let folder = Folder::new();
    let judge = |jobs| {
        folder.write("in", "1\n0 0 0 40\n".repeat(jobs));
        folder
            .dragon(&format!("judge in --server {}", server.address), "549514489148\n".repeat(jobs))
    };
    assert_eq!(judge(2).code, 0);
    assert!(judge(200).err.contains("the input needs more than the limit of 1000000 steps"));
}
