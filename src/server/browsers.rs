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
use itertools::Itertools;
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, CorsLayer};

use super::config::Config;

/// How long a browser may remember that a call is allowed.
const PREFLIGHT_LIFE: Duration = Duration::from_secs(600);

/// The metadata of a status, which another origin's page may read.
const EXPOSED: [&str; 4] = ["grpc-status", "grpc-message", "dragon-reason", "dragon-rejection-bin"];

pub struct Browsers {
    cors: CorsLayer,
    hosts: Vec<String>,
}

impl Browsers {
    pub fn new(config: &Config) -> Result<Self> {
        let origins = config.allow_origin.iter().map(|text| {
            spellings_of_origin(text).with_context(|| {
                format!("--allow-origin is {text:?}, but must be like https://practice.example")
            })
        });
        let cors = CorsLayer::new()
            .allow_origin(origins.flatten_ok().collect::<Result<Vec<_>>>()?)
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(EXPOSED.map(HeaderName::from_static))
            .max_age(PREFLIGHT_LIFE);
        Ok(Self { cors, hosts: config.allow_host.clone() })
    }

    /// The response to a request for a host name that is not allowed. A browser always names one, but a load
    /// balancer's check may not.
    pub fn refuse_host(&self, request: &Request<Body>) -> Option<Response<Body>> {
        if request.version() >= Version::HTTP_2
            || request.headers().get(header::HOST).is_none_or(|host| self.is_allowed(host))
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

    fn is_allowed(&self, host: &HeaderValue) -> bool {
        let Ok(authority) = Authority::try_from(host.as_bytes()) else {
            return false;
        };
        let name = authority.host();
        let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || names.any(|allowed| allowed.eq_ignore_ascii_case(name))
    }
}

/// An origin with its port and, if that is its scheme's own, without. Browsers send the latter.
fn spellings_of_origin(text: &str) -> Option<Vec<HeaderValue>> {
    let uri = text
        .to_lowercase()
        .parse::<Uri>()
        .ok()
        .filter(|uri| uri.path() == "/" && !text.contains('*'))?;
    let (scheme, authority) = (uri.scheme_str()?, uri.authority()?);
    let usual = match scheme {
        "http" => Some(80),
        "https" => Some(443),
        _ => None,
    };
    let bare = format!("{scheme}://{}", authority.host());
    let port = if authority.as_str() == authority.host() { usual } else { Some(uri.port_u16()?) };
    let with_port = port.map(|port| format!("{bare}:{port}"));
    with_port
        .into_iter()
        .chain((port == usual).then_some(bare))
        .map(|it| it.try_into().ok())
        .collect()
}
