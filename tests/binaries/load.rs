//! Bounded loads, watched through `/proc`.
#![cfg(target_os = "linux")]

use std::io::{BufReader, Read, Write};

use dragon_judge::api::*;
use dragon_judge::{count_squares, substring};
use tokio::task::JoinSet;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_greedy_streams_that_never_read_stay_under_a_gibibyte() {
    let server = Server::start("");
    let request = greedy();
    let mut stalled = Vec::new();
    for _ in 0..100 {
        let requests = left_open(std::iter::repeat_n(request.clone(), 3));
        stalled.push(server.substrings(requests).await);
    }
    let answered =
        || server.metric("dragon_items_total{method=\"GetSubstrings\",outcome=\"answered\"}");
    let mut last = 0;
    eventually("every stream has stalled", || {
        std::thread::sleep(std::time::Duration::from_millis(500));
        std::mem::replace(&mut last, answered()) == last && last >= 300
    });
    assert_eq!(server.metric("dragon_open_streams"), 100);
    assert_serves(&mut server.rpc().await).await;
    println!("peak: {} MiB", server.process.peak_mib());
    assert!(server.process.peak_mib() < 1024);
}

async fn mixed_work(mut rpc: Rpc, index: i64) {
    match index % 4 {
        0 => {
            let all: Vec<_> =
                (1..=3_000).map(|k| [50, index * 1_000_003 + k * 7, 1 + k % 90]).collect();
            let requests = all.chunks(700).map(|part| queries(part.to_vec())).collect();
            let expected = all.iter().map(|&[n, p, l]| substring(n, p, l).unwrap());
            assert!(texts(&mut rpc, requests).await.unwrap().into_iter().eq(expected));
        }
        1 => {
            let jobs: Vec<_> =
                (0..27).map(|g| job([[50, 50, 0, g], [index % 60, 45, 1, g]])).collect();
            let expected: Vec<_> = jobs
                .iter()
                .map(|job| count_squares(&job.curves, job.rule()).unwrap().to_string())
                .collect();
            assert_eq!(counts(&mut rpc, jobs).await.unwrap(), expected);
        }
        2 => {
            let submissions = (1..=50).map(|position| Submission {
                input: format!("1\n30 {position} 40\n"),
                printed: Some(submission::Printed::Output(
                    substring(30, position + position % 2, 40).unwrap(),
                )),
                ..Submission::default()
            });
            let request = JudgeSubmissionsRequest { submissions: submissions.collect() };
            let mut responses =
                rpc.judge_submissions(tokio_stream::once(request)).await.unwrap().into_inner();
            let mut verdicts = Vec::new();
            while let Some(response) = responses.message().await.unwrap() {
                verdicts.extend(response.results.into_iter().map(|result| match result.outcome {
                    Some(submission_result::Outcome::Judgement(judgement)) => judgement.verdict(),
                    other => panic!("{other:?}"),
                }));
            }
            assert_eq!(verdicts, [Verdict::WrongAnswer, Verdict::Accepted].repeat(25));
        }
        // Cancelled midway.
        _ => {
            let request = queries(vec![[61, index, 100_000]; 5_000]);
            let mut responses =
                rpc.get_substrings(tokio_stream::once(request)).await.unwrap().into_inner();
            let first = responses.message().await.unwrap().unwrap().results.remove(0).outcome;
            assert!(
                first
                    == Some(substring_result::Outcome::Text(
                        substring(61, index, 100_000).unwrap()
                    ))
            );
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_mixed_streams_are_right_and_leave_nothing_open() {
    let server = Server::start("");
    let descriptors =
        || std::fs::read_dir(format!("/proc/{}/fd", server.process.0.id())).unwrap().count();
    let before = descriptors();
    let mut streams = JoinSet::new();
    for connection in 0..40 {
        let rpc = server.rpc().await;
        for index in 5 * connection..5 * (connection + 1) {
            streams.spawn(mixed_work(rpc.clone(), index));
        }
    }
    assert_eq!(streams.join_all().await.len(), 200);
    eventually("no stream is open", || server.metric("dragon_open_streams") == 0);
    eventually("the descriptors are back", || descriptors() == before);
}

#[test]
fn solve_needs_little_memory_however_much_is_promised_or_asked_for() {
    for (line, count, answer_bytes) in
        [("50 1000000000 50\n", 3_000_000, 51), ("50 1 1048576\n", 500, 1_048_577)]
    {
        let mut solve = Process::piped(command(DRAGON, "solve"));
        let mut input = solve.0.stdin.take().unwrap();
        let writer = std::thread::spawn(move || {
            input.write_all(format!("1000000000000\n{}", line.repeat(count)).as_bytes()).unwrap();
            input
        });
        let bytes = (count * answer_bytes) as u64;
        let mut output = BufReader::new(solve.0.stdout.take().unwrap()).take(bytes);
        assert_eq!(std::io::copy(&mut output, &mut std::io::sink()).unwrap(), bytes);
        assert!(solve.peak_mib() <= 128);
        drop((solve, writer.join()));
    }
}
