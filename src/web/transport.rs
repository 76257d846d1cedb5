//! How the page's calls arrive, and how they are answered: one JSON object, and then lines of JSON.

use std::convert::Infallible;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{BoxStream, StreamExt};
use http::{HeaderValue, Request, Response, StatusCode, header};
use http_body_util::{BodyExt, Limited, StreamBody};
use hyper::body::Frame;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tonic::body::Body;
use tonic::{Code, Status};
use tower::ServiceExt;
use tower::util::BoxCloneService;

use crate::service::{FromPage, LOCALE_KEY};

/// The page runs only its own scripts, and loads nothing from elsewhere. A statement's tables and formulas
/// have styles of their own.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; \
                      img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub type Service = BoxCloneService<Request<Body>, Response<Body>, Infallible>;
pub type Replies = BoxStream<'static, Result<Value, Status>>;

/// The server, as a caller that it has admitted sees it.
pub struct Backend {
    /// It takes gRPC requests.
    pub service: Service,
    /// The most that a request may hold, and the time in which it must arrive.
    pub max_bytes: usize,
    pub timeout: Duration,
}

impl Backend {
    /// Reads a call, and gives a service whose requests carry the call's token.
    pub(super) async fn receive<T: DeserializeOwned>(
        self,
        request: Request<Body>,
    ) -> Result<(T, Service), Status> {
        // Another site's page may send a form to us, but may send this type only if CORS allows it.
        if request.headers().get(header::CONTENT_TYPE).is_none_or(|it| it != "application/json") {
            return Err(Status::invalid_argument("the content type must be application/json"));
        }
        let token = request.headers().get(header::AUTHORIZATION).cloned();
        let body = Limited::new(request.into_body(), self.max_bytes).collect();
        let body = tokio::time::timeout(self.timeout, body).await;
        let body =
            body.map_err(|_| Status::deadline_exceeded("the request did not arrive in time"))?;
        let body = body.map_err(|_| {
            Status::out_of_range(format!("a request may have at most {} bytes", self.max_bytes))
        })?;
        let call = serde_json::from_slice(&body.to_bytes())
            .map_err(|error| Status::invalid_argument(error.to_string()))?;
        let with_token = move |mut request: Request<Body>| {
            request.extensions_mut().insert(FromPage);
            request.headers_mut().extend(token.clone().map(|token| (header::AUTHORIZATION, token)));
            request
        };
        Ok((call, BoxCloneService::new(self.service.map_request(with_token))))
    }
}

/// Each reply as a line. An error is the last.
pub fn send(replies: Result<Replies, Status>) -> Response<Body> {
    let status = match replies.as_ref().map_err(Status::code) {
        Ok(_) => StatusCode::OK,
        Err(Code::Unauthenticated) => StatusCode::UNAUTHORIZED,
        Err(Code::InvalidArgument) => StatusCode::BAD_REQUEST,
        Err(Code::OutOfRange) => StatusCode::PAYLOAD_TOO_LARGE,
        Err(Code::Unimplemented) => StatusCode::NOT_FOUND,
        Err(_) => StatusCode::SERVICE_UNAVAILABLE,
    };
    let line = |reply: Result<Value, Status>| {
        let reply = reply.unwrap_or_else(|status| error(&status));
        Ok::<_, Infallible>(Frame::data(Bytes::from(format!("{reply}\n"))))
    };
    let replies =
        replies.unwrap_or_else(|status| futures_util::stream::iter([Err(status)]).boxed());
    respond(status, "application/x-ndjson", Body::new(StreamBody::new(replies.map(line))))
}

fn error(status: &Status) -> Value {
    let locale = status.metadata().get(LOCALE_KEY).and_then(|value| value.to_str().ok());
    json!({ "error": format!("{:?}", status.code()), "message": status.message(), "locale": locale })
}

pub fn respond(status: StatusCode, kind: &'static str, body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
