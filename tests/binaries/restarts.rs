use std::io::{BufRead, BufReader, Read, Write};

use nix::sys::signal::Signal;
use tonic::Code;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_signal_drains_the_server_despite_a_stalled_client_and_a_watcher() {
    let mut server = Server::start("--drain-timeout 4");
    let mut health = HealthClient::new(server.channel().await);
    let mut watch = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::Serving);
    let rpc = &mut server.rpc().await;
    let idle = rpc.get_substrings(left_open([])).await.unwrap().into_inner();
    let busy = rpc.get_substrings(left_open([greedy()])).await.unwrap().into_inner();
    let mut stalled = server.substrings(left_open([greedy()])).await;
    stalled.message().await.unwrap();

    server.process.signal(Signal::SIGTERM);
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
    for status in [ending(idle).await, ending(busy).await, texts(rpc, vec![]).await.unwrap_err()] {
        assert!(
            status.code() == Code::Unavailable && status.message().contains("shutting down"),
            "{status:?}"
        );
    }
    assert_eq!(server.health().await, ServingStatus::NotServing);
    assert_eq!(server.process.exit_code(), Some(0));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_watcher_alone_does_not_make_the_server_wait() {
    let mut server = Server::start("--drain-timeout 9999");
    let watch =
        HealthClient::new(server.channel().await).watch(HealthCheckRequest::default()).await;
    let mut watch = watch.unwrap().into_inner();
    watch.message().await.unwrap();
    server.process.signal(Signal::SIGINT);
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::NotServing);
    assert_eq!(server.process.exit_code(), Some(0));
}

#[test]
fn answers_from_standard_input_survive_a_crash_and_a_restart() {
    let (mut server, (input, answers)) =
        (Server::start("--drain-timeout 1"), many_queries(400_000));
    let mut solve =
        Process::piped(command(DRAGON, &format!("solve --streams 2 --server {}", server.address)));
    let mut stdin = solve.0.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let mut stdout = solve.0.stdout.take().unwrap();
    let mut printed = String::new();
    for signal in [Signal::SIGKILL, Signal::SIGTERM] {
        stdout.by_ref().take(3_000_000).read_to_string(&mut printed).unwrap();
        server.process.signal(signal);
        server.process.exit_code();
        server = Server::start_with(command(SERVER, "--drain-timeout 1"), &server.address);
    }
    stdout.read_to_string(&mut printed).unwrap();
    assert_eq!(solve.exit_code(), Some(0));
    assert!(printed == answers);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_client_waits_for_a_busy_server_and_outlasts_its_idle_timeout() {
    let server = Server::start("--max-streams 1 --idle-timeout 2");
    let _hog = server.substrings(left_open([])).await;
    let mut solve = Process::piped(command(DRAGON, &format!("solve --server {}", server.address)));
    let mut lines = BufReader::new(solve.0.stdout.take().unwrap()).lines();
    for timeouts in [2, 3] {
        solve.type_in("1\n0 1 2\n");
        assert_eq!(lines.next().unwrap().unwrap(), "FX");
        eventually("the stream times out", || server.refusals("idle") == timeouts);
    }
    drop(solve.0.stdin.take());
    assert_eq!(solve.exit_code(), Some(0));
    assert!(server.refusals("streams") > 0);
}

#[test]
fn a_run_with_more_streams_than_the_server_allows_does_not_starve_itself() {
    // A batch's answers are far more than a stream's window.
    let input = format!("20000\n{}", "50 1000000000 3000\n".repeat(20_000));
    let answers =
        (dragon_judge::substring(50, 1_000_000_000, 3_000).unwrap() + "\n").repeat(20_000);
    let folder = Folder::new();
    folder.write("queries", input).write("job", "1\n7 7 3 3\n");
    for limit in ["--max-streams 1", "--max-connections 2"] {
        let server = Server::start(limit);
        let ran = folder
            .dragon(&format!("solve queries job --streams 4 --server {}", server.address), "");
        assert!(ran.out.strip_suffix("3\n") == Some(&answers), "{limit}: {}", ran.err);
    }
}

#[test]
fn health_exits_0_only_while_the_server_is_serving() {
    let mut server = Server::start("--drain-delay 9999");
    let command = format!("health --server {}", server.address);
    let health = || {
        let ran = dragon(&command, "");
        (ran.code, ran.out)
    };
    assert_eq!(health(), (0, "serving\n".to_owned()));
    server.process.signal(Signal::SIGTERM);
    eventually("it is not serving", || health() == (1, "not serving\n".to_owned()));
    server.process.signal(Signal::SIGKILL);
    server.process.exit_code();
    assert_eq!(health(), (2, String::new()));
    assert_eq!(dragon("health", "").code, 2);
}

#[test]
fn the_server_exits_once_its_drain_delay_has_passed() {
    let mut server = Server::start("--drain-delay 0.5");
    let signalled = std::time::Instant::now();
    server.process.signal(Signal::SIGTERM);
    assert_eq!(server.process.exit_code(), Some(0));
    assert!(signalled.elapsed().as_secs_f64() >= 0.5);
}
