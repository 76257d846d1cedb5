//! What the server counts for Prometheus.

use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    TextEncoder,
};
use strum::IntoEnumIterator;
use tonic::Code;

use crate::api::Rpc;
use crate::batch;
use crate::curves::method::{Outcome, Response};
use crate::grade::Verdict;
use crate::source::Languages;

/// gRPC's names for its status codes, by number.
const STATUSES: [&str; 17] = [
    "OK",
    "CANCELLED",
    "UNKNOWN",
    "INVALID_ARGUMENT",
    "DEADLINE_EXCEEDED",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "ABORTED",
    "OUT_OF_RANGE",
    "UNIMPLEMENTED",
    "INTERNAL",
    "UNAVAILABLE",
    "DATA_LOSS",
    "UNAUTHENTICATED",
];

/// Why a call or a connection was turned away or cut short.
#[derive(Clone, Copy, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum RefusalReason {
    Token,
    Tls,
    Handshake,
    Http2,
    NotGrpc,
    Connections,
    Streams,
    MessageSize,
    BatchSize,
    Idle,
    Unread,
    Draining,
}

pub struct Metrics {
    pub open_streams: IntGauge,
    pub queue_seconds: Histogram,
    open_connections: IntGauge,
    programs: [IntGauge; 2],
    verdicts: IntCounterVec,
    items: IntCounterVec,
    batch_seconds: HistogramVec,
    refusals: IntCounterVec,
    streams: IntCounterVec,
    registry: Registry,
}

const VALID: &str = "the metrics have valid and distinct names";

impl Default for Metrics {
    fn default() -> Self {
        let registry = Registry::new();
        let gauge = |name, help| register(&registry, IntGauge::new(name, help));
        let counter = |name, help, labels| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let batch_help = "Time from a batch's arrival until its last response is ready.";
        let batch_seconds = HistogramOpts::new("dragon_batch_duration_seconds", batch_help)
            .buckets(vec![
                0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0,
            ]);
        let queue_help = "Time that a program waited for its turn.";
        let queue_seconds = HistogramOpts::new("dragon_program_queue_seconds", queue_help)
            .buckets(vec![0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0]);
        let metrics = Self {
            queue_seconds: register(&registry, Histogram::with_opts(queue_seconds)),
            verdicts: counter(
                "dragon_programs_total",
                "Programs that were judged.",
                &["language", "verdict"],
            ),
            open_streams: gauge("dragon_open_streams", "Streams now open."),
            open_connections: gauge("dragon_open_connections", "Connections now open."),
            programs: [
                gauge("dragon_running_programs", "Programs now being judged or run."),
                gauge("dragon_queued_programs", "Programs now waiting."),
            ],
            items: counter(
                "dragon_items_total",
                "Items that got a result.",
                &["method", "outcome"],
            ),
            batch_seconds: register(&registry, HistogramVec::new(batch_seconds, &["method"])),
            refusals: counter(
                "dragon_refusals_total",
                "Calls and connections turned away or cut short.",
                &["reason"],
            ),
            streams: counter(
                "dragon_streams_total",
                "Calls that have ended, by their gRPC status.",
                &["method", "status"],
            ),
            registry,
        };
        metrics.start_at_zero();
        metrics
    }
}

impl Metrics {
    /// Prometheus sees a series' first event as an increase only if it has seen the series at 0.
    fn start_at_zero(&self) {
        for reason in RefusalReason::iter() {
            self.refusals.with_label_values(&[<&str>::from(reason)]);
        }
        for method in Rpc::all().map(Some).chain([None]).map(label) {
            for status in STATUSES {
                self.streams.with_label_values(&[method, status]);
            }
        }
        let batched = batch::methods().map(|method| method.rpc());
        for method in batched.chain([Rpc::JUDGE_OUTPUT]).map(Rpc::name) {
            self.batch_seconds.with_label_values(&[method]);
            for outcome in Outcome::iter() {
                self.items.with_label_values(&[method, outcome.into()]);
            }
        }
    }

    /// The same for a server that runs programs.
    pub fn start_programs_at_zero(&self, languages: Languages) {
        for language in languages.all() {
            for verdict in Verdict::iter().map(Some).chain([None]) {
                self.programs_judged(&language.name, verdict);
            }
        }
    }

    pub fn programs_judged(&self, language: &str, verdict: Option<Verdict>) -> IntCounter {
        self.verdicts.with_label_values(&[language, &verdict.map_or("none".into(), verdict_label)])
    }

    pub fn count_items(&self, rpc: Option<Rpc>, response: &Response) {
        for (outcome, count) in Outcome::iter().zip(response.outcomes) {
            if count > 0 {
                self.items.with_label_values(&[label(rpc), outcome.into()]).inc_by(count);
            }
        }
    }

    pub fn time_batch(&self, rpc: Option<Rpc>, time: Duration) {
        let histogram = self.batch_seconds.with_label_values(&[label(rpc)]);
        histogram.observe(time.as_secs_f64());
    }

    pub fn count_stream(&self, rpc: Option<Rpc>, code: Code) {
        let labels = [label(rpc), STATUSES[code as usize]];
        self.streams.with_label_values(&labels).inc();
    }

    pub fn refuse(&self, reason: RefusalReason) {
        self.refusals.with_label_values(&[<&str>::from(reason)]).inc();
    }

    /// `programs` are how many are running, and how many are waiting.
    pub fn as_text(&self, connections: usize, programs: [usize; 2]) -> prometheus::Result<String> {
        self.open_connections.set(connections as i64);
        self.programs.iter().zip(programs).for_each(|(gauge, count)| gauge.set(count as i64));
        TextEncoder.encode_to_string(&self.registry.gather())
    }
}

fn register<M: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<M>,
) -> M {
    let metric = metric.expect(VALID);
    registry.register(Box::new(metric.clone())).expect(VALID);
    metric
}

/// Methods outside our proto share a label, so that a client cannot create series.
fn label(rpc: Option<Rpc>) -> &'static str {
    rpc.map_or("other", Rpc::name)
}

/// A verdict as the log and the metrics give it, such as `wrong_answer`.
pub fn verdict_label(verdict: Verdict) -> String {
    verdict.to_string().trim_start_matches("VERDICT_").to_lowercase()
}
