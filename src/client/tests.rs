use std::ops::Range;
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http_body_util::StreamBody;
use tokio::time::timeout;
use tonic::{Status, body::Body};
use tower::util::BoxCloneSyncService;

use super::backlog::{Backlog, PATIENCE, Request};
use super::handle::Client;
use super::transport::{ConnectOptions, Transport};
use crate::api::{Rpc, SquaresJob, SubstringQuery, wire};

/// A request whose queries can be told apart.
fn request(positions: Range<i64>) -> Request {
    let items = positions.clone().count();
    let mut message = Vec::new();
    positions.for_each(|position| wire::put_queries(&mut message, &[[9, position, 1, 0]]));
    Request { message: message.into(), items, reply_to: tokio::sync::mpsc::channel(1).0 }
}

fn takes(backlog: &mut Backlog, indices: Range<i64>) -> bool {
    let mut response = Vec::new();
    wire::put_first_index(&mut response, indices.start);
    indices.for_each(|_| wire::put_text(&mut response, 1, |text| text.push(b'F')));
    let response = Bytes::from(response);
    backlog.answer(Rpc::GET_SUBSTRINGS, response).is_ok()
}

#[test]
fn a_new_call_sends_exactly_the_unanswered_items_within_the_size_limit() {
    for answered in 0..9 {
        let mut backlog = Backlog::default();
        backlog.add(request(0..4));
        backlog.add(request(4..9));
        assert!((0..answered).all(|index| takes(&mut backlog, index..index + 1)));
        backlog.end_call();
        backlog.max_bytes = Some(20);
        let messages = backlog.resend();
        assert_eq!(messages.concat(), request(answered..9).message);
        assert!(messages.iter().all(|message| message.len() <= 20));
        assert!(takes(&mut backlog, 0..1) && !takes(&mut backlog, 0..1));
    }
}

#[test]
fn pauses_grow_until_patience_ends_and_a_result_restores_it() {
    let mut backlog = Backlog::default();
    let start = Instant::now();
    backlog.add(request(0..2));
    let pauses =
        [0, 1, 29, 30].map(|s| backlog.pause_after_failure(start + Duration::from_secs(s)));
    assert!(pauses[0] < pauses[1] && pauses[1] < pauses[2] && pauses[3].is_none());
    assert!(takes(&mut backlog, 0..1));
    assert_eq!(backlog.pause_after_failure(start + PATIENCE), pauses[0]);
}

#[test]
fn an_address_is_checked_before_it_is_dialled() {
    let is_taken = |server: &str| ConnectOptions::new(server).endpoint().is_ok();
    let good = ["host:1", "[::1]:65535", "http://host", "http://[::1]/"];
    assert_eq!(good.map(is_taken), [true; 4]);
    let bad = ["host:65536", "host:x", ":1", "ftp://host:1", "a b"];
    assert_eq!(bad.map(is_taken), [false; 5]);
}

#[tokio::test(start_paused = true)]
async fn a_refused_stream_waits_for_as_long_as_another_of_the_clients_holds_the_slot() {
    // This server admits a call for squares and works on it for ever. It has room for no other.
    let server = tower::service_fn(async |request: http::Request<Body>| {
        if request.uri().path() != Rpc::COUNT_SQUARES.path() {
            return Ok(Status::resource_exhausted("full").into_http());
        }
        let frames = stream::pending::<Result<hyper::body::Frame<Bytes>, Status>>();
        Ok(http::Response::new(Body::new(StreamBody::new(frames))))
    });
    let transport = Transport::remote(BoxCloneSyncService::new(server), "it");
    let client = Client::over(vec![transport]);
    let counts = client.count_squares(stream::iter([SquaresJob::default()]));
    let mut texts = client.get_substrings(stream::iter([SubstringQuery::default()]));
    assert!(timeout(3 * PATIENCE, texts.next()).await.is_err());
    drop(counts);
    let error = texts.next().await.unwrap().unwrap_err();
    assert_eq!(error.to_string(), "gave up on it after 30s: full");
}
