//! What `--web` adds: gRPC-Web, and the two checks that keep other people's pages out.
//!
//! Any page that a user opens can send requests to loopback. CORS keeps it from making a call, unless
//! it has its own name resolve to this address, and so seems to be of the same origin. Hence the check
//! of the host. Browsers speak HTTP/2 only over TLS, where the certificate does that check.

use std::convert::Infallible;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::FutureExt;
use http::uri::{Authority, Uri};
use http::{HeaderName, HeaderValue, Method, Request, Response, StatusCode, Version, header};
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, CorsLayer};

use super::config::Config;

/// How long a browser may remember that a call is allowed.
const PREFLIGHT_LIFE: Duration = Duration::from_secs(600);

pub struct Browsers {
    cors: CorsLayer,
    hosts: Vec<String>,
}

impl Browsers {
    pub fn new(config: &Config) -> Result<Self> {
        let origin = |text: &String| {
            parse_origin(text).with_context(|| {
                format!("--allow-origin is {text:?}, but must be like https://practice.example")
            })
        };
        let cors = CorsLayer::new()
            .allow_origin(config.allow_origin.iter().map(origin).collect::<Result<Vec<_>>>()?)
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(["grpc-status", "grpc-message"].map(HeaderName::from_static))
            .max_age(PREFLIGHT_LIFE);
        Ok(Self { cors, hosts: config.allow_host.clone() })
    }

    /// The response to a request for a host name that is not allowed.
    pub fn refuse_host(&self, request: &Request<Body>) -> Option<Response<Body>> {
        if request.version() >= Version::HTTP_2
            || self.is_allowed(request.headers().get(header::HOST))
        {
            return None;
        }
        let mut refusal = Response::new(Body::new(
            "This host name is not allowed (dragon-server --allow-host).\n".to_owned(),
        ));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Some(refusal)
    }

    /// Answers a request. `route` gets it as gRPC, if it is gRPC or gRPC-Web.
    pub async fn serve<F>(
        &self,
        request: Request<Body>,
        route: impl Fn(Request<Body>) -> F,
    ) -> Response<Body>
    where
        F: Future<Output = Response<Body>>,
    {
        let grpc = tower::service_fn(|request| route(request).map(Ok::<_, Infallible>));
        let Ok(response) = self.cors.layer(GrpcWebLayer::new().layer(grpc)).oneshot(request).await;
        response
    }

    fn is_allowed(&self, host: Option<&HeaderValue>) -> bool {
        let Some(authority) = host.and_then(|value| Authority::try_from(value.as_bytes()).ok())
        else {
            return false;
        };
        let name = authority.host();
        let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || names.any(|allowed| allowed.eq_ignore_ascii_case(name))
    }
}

/// An origin as a browser sends it.
fn parse_origin(text: &str) -> Option<HeaderValue> {
    let uri = text.parse::<Uri>().ok().filter(|uri| uri.path() == "/")?;
    format!("{}://{}", uri.scheme()?, uri.authority()?).to_lowercase().try_into().ok()
}
