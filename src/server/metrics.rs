//! What the server counts, and the HTTP endpoint where Prometheus reads it.

use std::convert::Infallible;
use std::ops::AddAssign;
use std::sync::Arc;
use std::time::Duration;

use http::{Request, Response, StatusCode, header};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::connection::accept;
use crate::api::Rpc;

const MAX_SCRAPES: usize = 16;
const SCRAPE_TIME: Duration = Duration::from_secs(5);

/// What became of an item.
#[derive(Clone, Copy)]
pub enum Outcome {
    Answered,
    Accepted,
    WrongAnswer,
    Rejected,
}

const OUTCOMES: [&str; 4] = ["answered", "accepted", "wrong_answer", "rejected"];

/// Items, by [`Outcome`].
#[derive(Clone, Copy, Default)]
pub struct Tally([u64; OUTCOMES.len()]);

impl Tally {
    #[inline]
    pub fn add(&mut self, outcome: Outcome) {
        self.0[outcome as usize] += 1;
    }

    pub fn items(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn rejected(self) -> u64 {
        self.0[Outcome::Rejected as usize]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|index| self.0[index] + other.0[index]);
    }
}

/// Why a call or a connection was turned away or cut short.
#[derive(Clone, Copy)]
pub enum Refusal {
    Token,
    Tls,
    Handshake,
    Connections,
    Streams,
    MessageSize,
    BatchSize,
    Idle,
    Unread,
    Draining,
}

const REFUSALS: [&str; 10] = [
    "token",
    "tls",
    "handshake",
    "connections",
    "streams",
    "message_size",
    "batch_size",
    "idle",
    "unread",
    "draining",
];

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct Metrics {
    pub open_streams: Gauge,
    pub open_connections: Gauge,
    items: Family<Labels<2>, Counter>,
    batch_seconds: Family<Labels<1>, Histogram>,
    refusals: Family<Labels<1>, Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            open_streams: Gauge::default(),
            open_connections: Gauge::default(),
            items: Family::default(),
            // 100 µs to 26 s.
            batch_seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(1e-4, 4.0, 10))
            }),
            refusals: Family::default(),
        }
    }
}

impl Metrics {
    pub fn count_items(&self, rpc: Rpc, tally: Tally) {
        for (outcome, count) in OUTCOMES
            .into_iter()
            .zip(tally.0)
            .filter(|&(_, count)| count > 0)
        {
            self.items
                .get_or_create(&[("method", rpc.name()), ("outcome", outcome)])
                .inc_by(count);
        }
    }

    pub fn time_batch(&self, rpc: Rpc, time: Duration) {
        self.batch_seconds
            .get_or_create(&[("method", rpc.name())])
            .observe(time.as_secs_f64());
    }

    pub fn refuse(&self, refusal: Refusal) {
        self.refusals
            .get_or_create(&[("reason", REFUSALS[refusal as usize])])
            .inc();
    }

    fn registry(&self) -> Registry {
        // A series that starts at 0 shows its first event as an increase.
        for reason in REFUSALS {
            self.refusals.get_or_create(&[("reason", reason)]).get();
        }
        let mut registry = Registry::with_prefix("dragon");
        registry.register("items", "Items, by method and outcome", self.items.clone());
        let help = "Time from a batch's arrival until its last response is ready";
        registry.register("batch_duration_seconds", help, self.batch_seconds.clone());
        registry.register(
            "open_streams",
            "Streams now open",
            self.open_streams.clone(),
        );
        registry.register(
            "open_connections",
            "Connections now open",
            self.open_connections.clone(),
        );
        let help = "Calls and connections turned away or cut short, by reason";
        registry.register("refusals", help, self.refusals.clone());
        registry
    }

    /// Answers scrapes until it is dropped.
    pub async fn serve(&self, listener: TcpListener) -> Infallible {
        let registry = Arc::new(self.registry());
        let mut scrapes = JoinSet::new();
        loop {
            if scrapes.len() == MAX_SCRAPES {
                scrapes.join_next().await;
            }
            let (socket, _) = accept(&listener).await;
            let registry = Arc::clone(&registry);
            let respond = hyper::service::service_fn(move |request| {
                std::future::ready(scrape(&registry, &request))
            });
            let connection = http1::Builder::new()
                .keep_alive(false)
                .serve_connection(TokioIo::new(socket), respond);
            scrapes.spawn(tokio::time::timeout(SCRAPE_TIME, connection));
        }
    }
}

fn scrape<B>(registry: &Registry, request: &Request<B>) -> http::Result<Response<String>> {
    let mut text = String::new();
    if request.uri().path() != "/metrics" || encode(&mut text, registry).is_err() {
        return Response::builder()
            .status(StatusCode::NOT_FOUND)
            .body("see /metrics\n".to_owned());
    }
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Response::builder()
        .header(header::CONTENT_TYPE, format)
        .body(text)
}
