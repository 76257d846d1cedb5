//! The server's settings, which are also its flags.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

const DEFAULT_LISTEN: &str = "127.0.0.1:50051";
/// What gRPC libraries assume. The largest valid job, of 100,000 curves, is 2.8 MB.
const DEFAULT_MAX_MESSAGE_BYTES: u32 = 4 << 20;
/// One stream can keep every core busy, so this many are far more than the work needs.
const DEFAULT_MAX_STREAMS: u32 = 512;
/// With the server's own files, this still fits the usual limit of 1,024 descriptors.
const DEFAULT_MAX_CONNECTIONS: u32 = 900;
/// Under 10 s on one core of a current server, for the jobs whose steps are slowest.
const DEFAULT_MAX_JOB_STEPS: u64 = 700_000_000;
/// Leaves room within 1 GiB for the job's curves and the allocator's slack.
const DEFAULT_MAX_JOB_MIB: u32 = 768;
const DEFAULT_HANDSHAKE_SECONDS: u64 = 10;
const DEFAULT_IDLE_SECONDS: u64 = 300;
const DEFAULT_KEEPALIVE_SECONDS: u64 = 30;
/// Shorter than the 30 s that Kubernetes waits before it kills a process.
const DEFAULT_DRAIN_SECONDS: u64 = 10;

/// How a [`Server`](super::Server) listens, whom it admits and what it allows.
///
/// Start from [`Config::default`] and set what you need.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Config {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, env = "DRAGON_LISTEN", value_name = "ADDR", default_value = DEFAULT_LISTEN)]
    pub listen: String,

    /// Serve Prometheus metrics over plain HTTP at this address
    #[arg(long, env = "DRAGON_METRICS_LISTEN", value_name = "ADDR")]
    pub metrics_listen: Option<String>,

    /// How long open streams get to end after a shutdown signal
    #[arg(long, env = "DRAGON_DRAIN_TIMEOUT", value_name = "SECONDS")]
    #[arg(value_parser = seconds, default_value = DEFAULT_DRAIN_SECONDS.to_string())]
    pub drain_timeout: Duration,

    /// The server's certificate chain, as PEM
    #[arg(
        long,
        env = "DRAGON_TLS_CERT",
        value_name = "FILE",
        help_heading = "Access"
    )]
    pub tls_cert: Option<PathBuf>,

    /// The server's private key, as PEM
    #[arg(
        long,
        env = "DRAGON_TLS_KEY",
        value_name = "FILE",
        help_heading = "Access"
    )]
    pub tls_key: Option<PathBuf>,

    /// Require a client certificate signed by a CA in this PEM file
    #[arg(
        long,
        env = "DRAGON_TLS_CLIENT_CA",
        value_name = "FILE",
        help_heading = "Access"
    )]
    pub tls_client_ca: Option<PathBuf>,

    /// Require one of the bearer tokens in this file, one per line
    #[arg(
        long,
        env = "DRAGON_TOKEN_FILE",
        value_name = "FILE",
        help_heading = "Access"
    )]
    pub token_file: Option<PathBuf>,

    /// Allow an address other than loopback with neither tokens nor a client CA
    #[arg(long, env = "DRAGON_ALLOW_ANONYMOUS", help_heading = "Access")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub allow_anonymous: bool,

    /// The largest request message
    #[arg(
        long,
        env = "DRAGON_MAX_MESSAGE_BYTES",
        value_name = "BYTES",
        help_heading = "Limits"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT_MAX_MESSAGE_BYTES)]
    pub max_message_bytes: u32,

    /// The most streams open at once, over all connections
    #[arg(
        long,
        env = "DRAGON_MAX_STREAMS",
        value_name = "N",
        help_heading = "Limits"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT_MAX_STREAMS)]
    pub max_streams: u32,

    /// The most connections open at once
    #[arg(
        long,
        env = "DRAGON_MAX_CONNECTIONS",
        value_name = "N",
        help_heading = "Limits"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT_MAX_CONNECTIONS)]
    pub max_connections: u32,

    /// The most work for one large squares job or submission, in steps of about 10 ns
    #[arg(
        long,
        env = "DRAGON_MAX_JOB_STEPS",
        value_name = "N",
        help_heading = "Limits"
    )]
    #[arg(default_value_t = DEFAULT_MAX_JOB_STEPS)]
    pub max_job_steps: u64,

    /// The most memory for one large squares job
    #[arg(
        long,
        env = "DRAGON_MAX_JOB_MIB",
        value_name = "MIB",
        help_heading = "Limits"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..=30_000), default_value_t = DEFAULT_MAX_JOB_MIB)]
    pub max_job_mib: u32,

    /// The most heavy jobs running at once; others wait. The default is one per core
    #[arg(
        long,
        env = "DRAGON_MAX_HEAVY_JOBS",
        value_name = "N",
        help_heading = "Limits"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = cores())]
    pub max_heavy_jobs: u32,

    /// How long a new connection may take to make its first call
    #[arg(
        long,
        env = "DRAGON_HANDSHAKE_TIMEOUT",
        value_name = "SECONDS",
        help_heading = "Limits"
    )]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_HANDSHAKE_SECONDS.to_string())]
    pub handshake_timeout: Duration,

    /// How long a stream may sit idle or unread, or a connection have no call
    #[arg(
        long,
        env = "DRAGON_IDLE_TIMEOUT",
        value_name = "SECONDS",
        help_heading = "Limits"
    )]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_IDLE_SECONDS.to_string())]
    pub idle_timeout: Duration,

    /// Ping a silent peer after this long, and drop it after as long again
    #[arg(
        long,
        env = "DRAGON_KEEPALIVE",
        value_name = "SECONDS",
        help_heading = "Limits"
    )]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_KEEPALIVE_SECONDS.to_string())]
    pub keepalive: Duration,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: DEFAULT_LISTEN.to_owned(),
            metrics_listen: None,
            drain_timeout: Duration::from_secs(DEFAULT_DRAIN_SECONDS),
            tls_cert: None,
            tls_key: None,
            tls_client_ca: None,
            token_file: None,
            allow_anonymous: false,
            max_message_bytes: DEFAULT_MAX_MESSAGE_BYTES,
            max_streams: DEFAULT_MAX_STREAMS,
            max_connections: DEFAULT_MAX_CONNECTIONS,
            max_job_steps: DEFAULT_MAX_JOB_STEPS,
            max_job_mib: DEFAULT_MAX_JOB_MIB,
            max_heavy_jobs: cores(),
            handshake_timeout: Duration::from_secs(DEFAULT_HANDSHAKE_SECONDS),
            idle_timeout: Duration::from_secs(DEFAULT_IDLE_SECONDS),
            keepalive: Duration::from_secs(DEFAULT_KEEPALIVE_SECONDS),
        }
    }
}

impl Config {
    /// For a service whose only client is its own process.
    pub(crate) fn embedded() -> Self {
        Self {
            max_message_bytes: u32::MAX,
            max_streams: u32::MAX,
            idle_timeout: Duration::MAX,
            ..Self::default()
        }
    }
}

pub(crate) fn cores() -> u32 {
    static CORES: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    *CORES as u32
}

/// Parses a flag's value. The upper bound keeps every deadline within the clock's range.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("must be a number of seconds, from 0 to 10000000")
}

pub(crate) fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?)
        .filter(|time| !time.is_zero())
        .ok_or("must be more than 0 seconds")
}
