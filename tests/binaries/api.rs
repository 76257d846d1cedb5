//! The service as a generated client sees it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use dragon_judge::api::*;
use dragon_judge::{Client, count_squares, substring};
use prost::Message;
use tokio_stream::StreamExt;
use tonic::Code;

use crate::support::*;

#[tokio::test]
async fn a_bad_item_is_rejected_in_its_place() {
    let server = Server::start("");
    let requests =
        vec![queries([[0, 1, 2], [0, 2, 2]]), queries([]), queries([[-1, 1, 1], [1, 3, 1]])];
    assert_eq!(
        texts(&mut server.rpc().await, requests).await.unwrap(),
        [
            "FX",
            "OutOfRange: position is 2 and length is 2, but generation 0 has only characters 1 to 2",
            "InvalidArgument: generation is -1, but must be 0 to 61",
            "+",
        ]
    );
    assert_eq!(
        server.metric("dragon_items_total{method=\"GetSubstrings\",outcome=\"rejected\"}"),
        2
    );
    assert_eq!(server.metric("dragon_batch_duration_seconds_count{method=\"GetSubstrings\"}"), 3);
}

#[tokio::test]
async fn extreme_numbers_in_every_field_are_rejected_by_name() {
    let server = Server::start("");
    let rpc = &mut server.rpc().await;
    for extreme in [i64::MIN, i64::MIN + 1, i64::MAX - 1, i64::MAX] {
        for (index, field) in ["generation", "position", "length"].into_iter().enumerate() {
            let mut query = [61, 1, 1];
            query[index] = extreme;
            let result = &texts(rpc, vec![queries([query])]).await.unwrap()[0];
            assert!(result.contains(&format!("{field} is {extreme}")), "{result}");
        }
        for (index, field) in ["x", "y", "direction", "generation"].into_iter().enumerate() {
            let mut curve = [0; 4];
            curve[index] = extreme;
            let result = &counts(rpc, vec![job([curve])]).await.unwrap()[0];
            assert!(result.starts_with(&format!("InvalidArgument: curve 1: {field} is {extreme}")));
        }
    }
}

#[tokio::test]
async fn unknown_enum_numbers_are_rejected() {
    let server = Server::start("");
    for number in [3, -1, i32::MIN, i32::MAX] {
        let results =
            counts(&mut server.rpc().await, vec![SquaresJob { rule: number, ..job([]) }]).await;
        assert_eq!(
            results.unwrap(),
            [format!("InvalidArgument: rule is {number}, but must be 0 to 2")]
        );

        let valid = Submission { input: "1\n0 1 2\n".into(), ..Submission::default() };
        let submissions = vec![
            Submission { rule: number, ..valid.clone() },
            Submission { problem: number, ..valid },
        ];
        let call = server
            .rpc()
            .await
            .judge_submissions(tokio_stream::once(JudgeSubmissionsRequest { submissions }))
            .await;
        let results = call.unwrap().into_inner().message().await.unwrap().unwrap().results;
        assert_eq!(results.len(), 2);
        for (result, field) in results.into_iter().zip(["rule", "problem"]) {
            let Some(submission_result::Outcome::Rejection(rejection)) = result.outcome else {
                panic!()
            };
            assert!(rejection.message.starts_with(&format!("{field} is {number}")));
        }
    }
}

#[tokio::test]
async fn a_small_batch_is_answered_while_its_stream_stays_open() {
    let server = Server::start("");
    let mut responses = server.substrings(left_open([queries([[0, 1, 2]])])).await;
    assert_eq!(responses.message().await.unwrap().unwrap().results.len(), 1);
}

#[tokio::test]
async fn long_answers_are_split_over_small_responses() {
    let server = Server::start("");
    let all: Vec<_> =
        (1..=40).map(|index| [40, index * 1_234_567, (1 << 20) >> (index % 3)]).collect();
    let mut responses = server.substrings(tokio_stream::once(queries(all.clone()))).await;
    let mut results = Vec::new();
    while let Some(response) = responses.message().await.unwrap() {
        assert!(response.encoded_len() < 3 << 19);
        results.extend(response.results.into_iter().map(|result| result.outcome.unwrap()));
    }
    let expected =
        all.iter().map(|&[n, p, l]| substring_result::Outcome::Text(substring(n, p, l).unwrap()));
    assert!(results.into_iter().eq(expected));
}

#[tokio::test]
async fn a_batch_may_have_65536_items_and_no_more() {
    let server = Server::start("");
    let rpc = &mut server.rpc().await;
    assert_eq!(texts(rpc, vec![queries(vec![[0, 0, 0]; 65_536])]).await.unwrap().len(), 65_536);

    // The last is 4 MiB of empty items.
    for count in [65_537, 2 << 20] {
        let requests = [queries([[0, 1, 2]]), queries(vec![[0, 0, 0]; count])];
        let mut responses = rpc.get_substrings(left_open(requests)).await.unwrap().into_inner();
        assert_eq!(responses.message().await.unwrap().unwrap().results.len(), 1);
        let status = responses.message().await.unwrap_err();
        assert_eq!(status.code(), Code::InvalidArgument);
        assert_eq!(
            status.message(),
            format!("the batch has {count} items, but may have at most 65536")
        );
    }
    let results =
        counts(rpc, vec![job(vec![[0; 4]; 1_900_000]), job(vec![[0; 4]; 100_000])]).await.unwrap();
    assert_eq!(
        results,
        ["LimitExceeded: the job has 1900000 curves, but may have at most 100000", "0"]
    );
}

#[tokio::test]
async fn heavy_and_light_jobs_keep_their_order() {
    let server = Server::start("--max-heavy-jobs 2");
    let light = |generation| job([[50, 50, 0, generation]]);
    let heavy = |count| job((0..count).map(|i| [i * 1_234_567, i * i * 54_321, i % 4, 50]));
    // The second heavy job runs beside the first, and ends long before it.
    let jobs = vec![light(3), light(4), heavy(40), light(5), heavy(12), light(6)];
    let count = |job: &SquaresJob| count_squares(&job.curves, job.rule()).unwrap() as i64;
    let expected: Vec<_> =
        jobs.iter().map(|job| Some(squares_result::Outcome::Count(count(job)))).collect();
    let request = tokio_stream::once(CountSquaresRequest { jobs });
    let responses = server.rpc().await.count_squares(request).await.unwrap().into_inner();
    let responses: Vec<_> = responses.map(Result::unwrap).collect().await;
    // Only a heavy job splits so small a batch.
    let starts: Vec<_> = responses.iter().map(|response| response.first_index).collect();
    assert_eq!(starts, [0, 2, 3, 4, 5]);
    let results = responses.into_iter().flat_map(|response| response.results);
    assert_eq!(results.map(|result| result.outcome).collect::<Vec<_>>(), expected);
}

#[tokio::test(start_paused = true)]
async fn the_library_client_pulls_only_as_much_as_is_read() {
    let pulled = Arc::new(AtomicI64::new(0));
    let last = Arc::clone(&pulled);
    let queries = (1..=3_000_000).map(move |position| {
        last.store(position, Ordering::Relaxed);
        SubstringQuery { generation: 61, position, length: 1 }
    });
    let mut results = Client::embedded().get_substrings(tokio_stream::iter(queries));
    let letters = (&mut results).take(50_000).map(|result| match result.unwrap().outcome {
        Some(substring_result::Outcome::Text(text)) => text,
        other => panic!("{other:?}"),
    });
    assert!(letters.collect::<Vec<_>>().await.concat() == substring(61, 1, 50_000).unwrap());
    // A paused clock moves on only once every task is waiting.
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    assert!(pulled.load(Ordering::Relaxed) < 1_000_000, "{pulled:?}");
}

#[tokio::test]
async fn the_library_refuses_a_setting_that_is_out_of_range() {
    let bind = async |change: fn(&mut dragon_judge::Config)| {
        let mut config = dragon_judge::Config::default();
        config.listen = "127.0.0.1:0".into();
        change(&mut config);
        dragon_judge::Server::bind(config).await.err().unwrap().to_string()
    };
    assert_eq!(
        bind(|config| config.max_heavy_jobs = 0).await,
        "max_heavy_jobs is 0, but must be more"
    );
    let never = bind(|config| config.keepalive = std::time::Duration::MAX).await;
    assert!(never.starts_with("keepalive is") && never.ends_with("at most 10000000"));
}
