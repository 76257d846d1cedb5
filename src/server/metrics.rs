//! What the server counts, and the HTTP endpoint where Prometheus reads it.

use std::convert::Infallible;
use std::ops::AddAssign;
use std::time::Duration;

use http::{Request, Response, StatusCode, header};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use prometheus::core::Collector;
use prometheus::{
    HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, TextEncoder,
};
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

pub struct Metrics {
    pub open_streams: IntGauge,
    pub open_connections: IntGauge,
    items: IntCounterVec,
    batch_seconds: HistogramVec,
    refusals: IntCounterVec,
}

const VALID: &str = "the metrics have valid and distinct names";

impl Default for Metrics {
    fn default() -> Self {
        let gauge = |name, help| IntGauge::new(name, help).expect(VALID);
        let counter =
            |name, help, labels| IntCounterVec::new(Opts::new(name, help), labels).expect(VALID);
        let batch_help = "Time from a batch's arrival until its last response is ready.";
        let batch_seconds = HistogramOpts::new("dragon_batch_duration_seconds", batch_help)
            .buckets(vec![
                0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0,
            ]);
        Self {
            open_streams: gauge("dragon_open_streams", "Streams now open."),
            open_connections: gauge("dragon_open_connections", "Connections now open."),
            items: counter(
                "dragon_items_total",
                "Items that got a result.",
                &["method", "outcome"],
            ),
            batch_seconds: HistogramVec::new(batch_seconds, &["method"]).expect(VALID),
            refusals: counter(
                "dragon_refusals_total",
                "Calls and connections turned away or cut short.",
                &["reason"],
            ),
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
                .with_label_values(&[rpc.name(), outcome])
                .inc_by(count);
        }
    }

    pub fn time_batch(&self, rpc: Rpc, time: Duration) {
        self.batch_seconds
            .with_label_values(&[rpc.name()])
            .observe(time.as_secs_f64());
    }

    pub fn refuse(&self, refusal: Refusal) {
        self.refusals
            .with_label_values(&[REFUSALS[refusal as usize]])
            .inc();
    }

    fn registry(&self) -> Registry {
        // A series that starts at 0 shows its first event as an increase.
        for reason in REFUSALS {
            self.refusals.with_label_values(&[reason]);
        }
        let all: [Box<dyn Collector>; _] = [
            Box::new(self.open_streams.clone()),
            Box::new(self.open_connections.clone()),
            Box::new(self.items.clone()),
            Box::new(self.batch_seconds.clone()),
            Box::new(self.refusals.clone()),
        ];
        let registry = Registry::new();
        all.into_iter()
            .try_for_each(|metric| registry.register(metric))
            .expect(VALID);
        registry
    }

    /// Answers scrapes until it is dropped.
    pub async fn serve(&self, listener: TcpListener) -> Infallible {
        let registry = self.registry();
        let mut scrapes = JoinSet::new();
        loop {
            if scrapes.len() == MAX_SCRAPES {
                scrapes.join_next().await;
            }
            let (socket, _) = accept(&listener).await;
            let registry = registry.clone();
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
    let (status, text) = if request.uri().path() == "/metrics" {
        match TextEncoder.encode_to_string(&registry.gather()) {
            Ok(text) => (StatusCode::OK, text),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
        }
    } else {
        (StatusCode::NOT_FOUND, "see /metrics\n".to_owned())
    };
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)
        .body(text)
}
