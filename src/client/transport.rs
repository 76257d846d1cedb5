//! How a call reaches the service: over a connection with its TLS and token, or within the process.

use std::error::Error;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use bytes::Bytes;
use futures_util::stream::{BoxStream, Stream};
use http::{HeaderValue, Uri, header};
use tokio::time::{error::Elapsed, timeout};
use tonic::body::Body;
use tonic::metadata::GRPC_CONTENT_TYPE;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint, Identity};
use tonic::{Code, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};
use tower::ServiceExt;
use tower::util::BoxCloneSyncService;

use super::error::{ClientError, root_cause};
use crate::api::{Rpc, wire};
use crate::batch::{Engine, EngineLimits};
use crate::curves::method::JobLimits;
use crate::server::{MAX_FRAME, read_certificates, read_key};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// A silent server is pinged after this long, and given up after as long again.
const KEEPALIVE: Duration = Duration::from_secs(10);
const STREAM_WINDOW: u32 = 2 << 20;
/// Room for many stream windows, so that a call that is not being read holds up no other.
const CONNECTION_WINDOW: u32 = 128 << 20;

/// Where a server is, and how to be admitted by it.
#[derive(Clone)]
#[non_exhaustive]
pub struct ConnectOptions {
    /// `host:port`, or an `http://` or `https://` URL. `host:port` uses TLS if a certificate is set.
    pub server: String,
    /// A PEM file of the CAs to trust in place of the system's.
    pub ca_cert: Option<PathBuf>,
    /// PEM files of a client certificate and its private key.
    pub identity: Option<(PathBuf, PathBuf)>,
    /// A bearer token.
    pub token: Option<String>,
    /// How many calls to spread the batches over, each on a connection of its own.
    pub streams: NonZero<u16>,
}

impl ConnectOptions {
    /// One stream to `server`, with no credentials.
    pub fn new(server: impl Into<String>) -> Self {
        Self {
            server: server.into(),
            ca_cert: None,
            identity: None,
            token: None,
            streams: NonZero::<u16>::MIN,
        }
    }

    pub(super) fn endpoint(&self) -> anyhow::Result<Endpoint> {
        let server = &self.server;
        let has_certificate = self.ca_cert.is_some() || self.identity.is_some();
        let implied = if has_certificate { "https" } else { "http" };
        let (scheme, rest) = server.split_once("://").unwrap_or((implied, server));
        let bad = || format!("{server:?} is not HOST:PORT, nor an http:// or https:// URL");
        let uri = format!("{scheme}://{rest}").parse::<Uri>();
        let uri = uri.ok().with_context(bad)?;
        let host = uri.host().unwrap_or_default();
        // `Uri` reads a port that is not a number as no port, which would dial 80 or 443.
        let has_no_port = uri.authority().is_some_and(|a| a.as_str().ends_with(host));
        let is_valid = !host.is_empty() && (has_no_port || uri.port().is_some());
        ensure!(is_valid && matches!(scheme, "http" | "https"), bad());
        // An IPv6 address has brackets in a URL, but not in a certificate.
        let name = host.trim_matches(['[', ']']).to_owned();
        let endpoint = Endpoint::from(uri)
            .user_agent(concat!("dragon/", env!("CARGO_PKG_VERSION")))?
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(KEEPALIVE)
            .keep_alive_timeout(KEEPALIVE)
            .initial_stream_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .max_frame_size(MAX_FRAME);
        if scheme == "http" {
            let conflict = format!("a certificate needs TLS, but {server} is an http:// URL");
            ensure!(!has_certificate, conflict);
            return Ok(endpoint);
        }

        let mut tls = ClientTlsConfig::new().timeout(CONNECT_TIMEOUT);
        // The files are parsed here, as tonic accepts one with no certificate and then fails obscurely.
        tls = match &self.ca_cert {
            Some(path) => tls.ca_certificate(Certificate::from_pem(read_certificates(path)?.pem)),
            None => tls.with_native_roots(),
        };
        if let Some((cert, key)) = &self.identity {
            tls = tls.identity(Identity::from_pem(read_certificates(cert)?.pem, read_key(key)?));
        }
        let endpoint = endpoint.tls_config(tls.domain_name(name));
        endpoint.context("cannot set up TLS; check --ca-cert, --cert and --key")
    }

    fn authorization(&self) -> anyhow::Result<Option<HeaderValue>> {
        let Some(token) = &self.token else {
            return Ok(None);
        };
        let value =
            format!("Bearer {token}").parse::<HeaderValue>().ok().filter(|_| token.is_ascii());
        let mut value = value.context("a token must be printable ASCII")?;
        value.set_sensitive(true);
        Ok(Some(value))
    }
}

#[derive(Clone)]
pub struct Transport {
    target: Target,
    authorization: Option<HeaderValue>,
    /// The server, as messages name it.
    pub name: Arc<str>,
}

#[derive(Clone)]
enum Target {
    Embedded(Engine),
    Remote(Connection),
}

type Connection = BoxCloneSyncService<http::Request<Body>, http::Response<Body>, Status>;

impl Transport {
    pub fn embedded(job: JobLimits) -> Self {
        let limits = EngineLimits { job, ..EngineLimits::default() };
        Self {
            target: Target::Embedded(Engine::new(limits)),
            authorization: None,
            name: "the embedded server".into(),
        }
    }

    /// A transport to `service`, which stands for the server called `name`.
    pub fn remote(service: Connection, name: &str) -> Self {
        Self { target: Target::Remote(service), authorization: None, name: name.into() }
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.target, Target::Remote(_))
    }

    pub async fn is_serving(&self) -> Result<bool, ClientError> {
        let cause = match self.check_health().await {
            Ok(Ok(is_serving)) => return Ok(is_serving),
            Ok(Err(status)) => format!("{:?}: {}", status.code(), root_cause(&status)),
            Err(_) => format!("no reply in {CONNECT_TIMEOUT:?}"),
        };
        let message = format!("cannot check the health of {} ({cause})", self.name);
        Err(ClientError::new(message))
    }

    async fn check_health(&self) -> Result<Result<bool, Status>, Elapsed> {
        let Target::Remote(service) = &self.target else {
            return Ok(Ok(true));
        };
        let mut health = HealthClient::new(service.clone());
        let reply = timeout(CONNECT_TIMEOUT, health.check(HealthCheckRequest::default())).await?;
        Ok(reply.map(|reply| reply.get_ref().status() == ServingStatus::Serving))
    }

    pub async fn open(
        self,
        rpc: Rpc,
        requests: impl Stream<Item = Bytes> + Send + 'static,
    ) -> Result<BoxStream<'static, Result<Bytes, Status>>, Status> {
        let service = match self.target {
            Target::Embedded(engine) => return Ok(engine.call(rpc, requests)),
            Target::Remote(service) => service,
        };
        let mut request = http::Request::post(rpc.path())
            .version(http::Version::HTTP_2)
            .header(header::TE, "trailers")
            .header(header::CONTENT_TYPE, GRPC_CONTENT_TYPE);
        if let Some(value) = self.authorization {
            request = request.header(header::AUTHORIZATION, value);
        }
        let request = request.body(wire::request_body(requests)).expect("each part is valid");
        wire::read_messages(service.oneshot(request).await?)
    }
}

/// Makes one transport per stream. The first is tried now; the others connect when they are used.
pub async fn connect(options: &ConnectOptions) -> Result<Vec<Transport>, ClientError> {
    let endpoint = options.endpoint().map_err(ClientError::new)?;
    let authorization = options.authorization().map_err(ClientError::new)?;
    let transport = |_| {
        let channel = endpoint.connect_lazy();
        let channel = channel.map_err(|error| Status::from_error(error.into()));
        Transport {
            authorization: authorization.clone(),
            ..Transport::remote(BoxCloneSyncService::new(channel), &options.server)
        }
    };
    let transports: Vec<_> = (0..options.streams.get()).map(transport).collect();
    probe(&transports[0], endpoint.uri().scheme_str() == Some("https")).await?;
    Ok(transports)
}

/// Fails fast where there is no server at all. Any gRPC reply will do, even a refusal.
async fn probe(transport: &Transport, is_tls: bool) -> Result<(), ClientError> {
    let server = &transport.name;
    let (cause, was_reached) = match transport.check_health().await {
        Ok(Err(status)) if status.source().is_some() => {
            ClientError::check_retryable(server, &status)?;
            (root_cause(&status), status.code() != Code::Unavailable)
        }
        Ok(_) => return Ok(()),
        Err(_) => (format!("no reply in {CONNECT_TIMEOUT:?}"), false),
    };
    let advice = match (was_reached, is_tls) {
        (true, false) => {
            "if it uses TLS, give an https:// URL; otherwise start a server with `dragon-server`"
        }
        (false, true) => "start one with `dragon-server`, or use http:// if it has no TLS",
        (true, true) => "check --cert and --key, and that it is a `dragon-server`",
        (false, false) => "start one with `dragon-server`, or leave out --server",
    };
    let message = format!("cannot reach a server at {server} ({cause}); {advice}");
    Err(ClientError::new(message))
}
