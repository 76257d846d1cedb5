//! What gRPC's protocol, and the proxies that carry it, require of how a request is read.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use http::{HeaderMap, Method, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Body as _, Incoming};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tonic::Status;
use tonic::body::Body;

/// How long after a call's end its client may go on sending before the stream is reset.
const DISCARD_TIME: Duration = Duration::from_secs(5);

/// The HTTP error for a request that is not a gRPC call. gRPC's own errors have the HTTP status 200,
/// which any other client would take for success.
pub fn refuse_unless_grpc<B>(request: &Request<B>) -> Option<Response<Body>> {
    let content_type = request.headers().get(header::CONTENT_TYPE);
    let content_type = content_type.and_then(|value| value.to_str().ok()?.split(['+', ';']).next());
    let response =
        if !content_type.is_some_and(|name| name.trim().eq_ignore_ascii_case("application/grpc")) {
            Response::builder().status(StatusCode::UNSUPPORTED_MEDIA_TYPE)
        } else if request.method() != Method::POST {
            Response::builder().status(StatusCode::METHOD_NOT_ALLOWED).header(header::ALLOW, "POST")
        } else {
            return None;
        };
    let text = match *request.method() {
        Method::HEAD => "",
        _ => "This port serves only gRPC: POST with the content type application/grpc.\n",
    };
    response.header(header::CONTENT_TYPE, "text/plain").body(Body::new(text.to_owned())).ok()
}

/// The time that the client allows for the whole call.
pub fn time_limit(headers: &HeaderMap) -> Result<Option<Duration>, Status> {
    let malformed =
        || Status::internal("grpc-timeout must be a number and one of H, M, S, m, u and n");
    let value = headers.get("grpc-timeout");
    value.map(|value| value.to_str().ok().and_then(parse_timeout).ok_or_else(malformed)).transpose()
}

fn parse_timeout(text: &str) -> Option<Duration> {
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    Some(unit * count.parse().ok()?)
}

/// A request's body for its handler. It ends with the call, even for a handler that reads it in a
/// task of its own. Whatever the handler leaves of it is read and discarded for a while.
///
/// Otherwise HTTP/2 would reset the stream just after the status. That is legal, but a proxy such as
/// HAProxy passes on the reset in place of the status, and the client sees only `CANCELLED`.
pub fn lingering(body: Incoming, ended: CancellationToken) -> Body {
    let rest = Rest { body: Some(body), ended: ended.clone() };
    let frames =
        stream::unfold(rest, async |mut rest| Some((rest.body.as_mut()?.frame().await?, rest)));
    Body::new(StreamBody::new(frames.take_until(ended.cancelled_owned()).fuse()))
}

struct Rest {
    body: Option<Incoming>,
    ended: CancellationToken,
}

impl Drop for Rest {
    fn drop(&mut self) {
        let Some(mut body) = self.body.take().filter(|body| !body.is_end_stream()) else {
            return;
        };
        let ended = self.ended.clone();
        let discard = async move {
            tokio::select! {
                () = async { while let Some(Ok(_)) = body.frame().await {} } => {}
                () = async { ended.cancelled().await; tokio::time::sleep(DISCARD_TIME).await } => {}
            }
        };
        // There is no runtime if this is dropped because the process is exiting.
        let _ = Handle::try_current().map(|runtime| runtime.spawn(discard));
    }
}

#[test]
fn a_timeout_is_a_number_and_a_unit() {
    let seconds = |text| parse_timeout(text).map(|time| time.as_secs_f64());
    let valid = ["99999999H", "2M", "0S", "250m", "500000u", "62500000n"]
        .map(|text| seconds(text).unwrap());
    assert_eq!(valid, [359_999_996_400.0, 120.0, 0.0, 0.25, 0.5, 0.0625]);
    assert_eq!(["", "S", "5", "5s", "-1S", "1.5S", "99999999999H"].map(seconds), [None; 7]);
}
