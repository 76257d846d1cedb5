//! The plain HTTP port, with `/metrics` for Prometheus and `/healthz` for probes.

use std::convert::Infallible;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use http::{Request, Response, StatusCode, header};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

use super::listener::{Newest, accept};
use super::shared::Shared;

const MAX_CONNECTIONS: usize = 16;
const CONNECTION_TIME: Duration = Duration::from_secs(5);

/// Answers requests until it is dropped.
pub async fn serve(listener: TcpListener, shared: &Arc<Shared>) -> Infallible {
    let mut connections = Newest::new(MAX_CONNECTIONS);
    loop {
        let (socket, _) = accept(&listener).await;
        let shared = Arc::clone(shared);
        let service = hyper::service::service_fn(move |request| ready(respond(&shared, &request)));
        let connection =
            http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(socket), service);
        connections
            .spawn(async { _ = tokio::time::timeout(CONNECTION_TIME, connection).await })
            .await;
    }
}

fn respond<B>(shared: &Shared, request: &Request<B>) -> http::Result<Response<String>> {
    let (status, text) = match request.uri().path() {
        "/metrics" => {
            let programs = shared.programs.as_ref().map_or([0; 2], |it| it.load());
            match shared.metrics.as_text(shared.connections.len(), programs) {
                Ok(text) => (StatusCode::OK, text),
                Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
            }
        }
        "/healthz" if shared.leaving.is_cancelled() => {
            (StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING\n".into())
        }
        "/healthz" => (StatusCode::OK, "SERVING\n".into()),
        _ => (StatusCode::NOT_FOUND, "see /metrics and /healthz\n".into()),
    };
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)
        .body(text)
}
