//! The server's settings, which are also its flags.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use clap::{Args, Command, FromArgMatches, value_parser};

use crate::batch::{EngineLimits, cores};
use crate::curves::method::JobLimits;
use crate::problem::Catalogue;
use crate::report::Words;
use crate::service::{Folders, ProgramLimits, Programs};
use crate::source::Languages;

const DEFAULT_LISTEN: &str = "127.0.0.1:50051";
/// What gRPC libraries assume. The largest valid job, of 100,000 curves, is 2.8 MB.
const DEFAULT_MAX_MESSAGE_BYTES: u32 = 4 << 20;
/// One stream can keep every core busy, so this many are far more than the work needs.
const DEFAULT_MAX_STREAMS: u32 = 512;
/// With the server's own files, this still fits the usual limit of 1,024 descriptors.
const DEFAULT_MAX_CONNECTIONS: u32 = 900;
const DEFAULT_HANDSHAKE_SECONDS: u64 = 10;
const DEFAULT_IDLE_SECONDS: u64 = 300;
const DEFAULT_KEEPALIVE_SECONDS: u64 = 30;
/// Shorter than the 30 s that Kubernetes waits before it kills a process.
const DEFAULT_DRAIN_SECONDS: u64 = 10;
/// A class or two can hand in at once.
const DEFAULT_MAX_QUEUED_PROGRAMS: u32 = 256;
/// The slowest right solutions take a tenth of this, and a runaway is explained within it.
const DEFAULT_PROGRAM_SECONDS: u64 = 180;
/// This keeps every deadline within the range of the clock.
pub(super) const LONGEST_TIMEOUT: Duration = Duration::from_secs(10_000_000);
const MAX_SECONDS: f64 = LONGEST_TIMEOUT.as_secs_f64();

/// How a [`Server`](super::Server) listens, whom it admits and what it allows.
///
/// Start from [`Config::default`] and set what you need.
#[derive(Clone, Debug, Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Config {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, env = "DRAGON_LISTEN", value_name = "ADDR", default_value = DEFAULT_LISTEN)]
    pub listen: String,

    /// Serve /metrics and /healthz over plain HTTP at this address
    #[arg(long, env = "DRAGON_METRICS_LISTEN", value_name = "ADDR")]
    pub metrics_listen: Option<String>,

    /// How long to go on serving after a shutdown signal, while health says NOT_SERVING
    #[arg(long, env = "DRAGON_DRAIN_DELAY", value_name = "SECONDS")]
    #[arg(value_parser = seconds, default_value = "0")]
    pub drain_delay: Duration,

    /// How long open streams then get to end
    #[arg(long, env = "DRAGON_DRAIN_TIMEOUT", value_name = "SECONDS")]
    #[arg(value_parser = seconds, default_value = DEFAULT_DRAIN_SECONDS.to_string())]
    pub drain_timeout: Duration,

    /// The server's certificate chain, as PEM
    #[arg(long, env = "DRAGON_TLS_CERT", value_name = "FILE")]
    #[arg(help_heading = "Access")]
    pub tls_cert: Option<PathBuf>,

    /// The server's private key, as PEM
    #[arg(long, env = "DRAGON_TLS_KEY", value_name = "FILE")]
    #[arg(help_heading = "Access")]
    pub tls_key: Option<PathBuf>,

    /// Require a client certificate signed by a CA in this PEM file
    #[arg(long, env = "DRAGON_TLS_CLIENT_CA", value_name = "FILE")]
    #[arg(help_heading = "Access")]
    pub tls_client_ca: Option<PathBuf>,

    /// Require one of the bearer tokens in this file, one per line
    #[arg(long, env = "DRAGON_TOKEN_FILE", value_name = "FILE")]
    #[arg(help_heading = "Access")]
    pub token_file: Option<PathBuf>,

    /// Allow an address other than loopback with neither tokens nor a client CA
    #[arg(long, env = "DRAGON_ALLOW_ANONYMOUS", help_heading = "Access")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub allow_anonymous: bool,

    /// Build and run the source code that callers send, in a sandbox. It needs Linux 5.13 or later
    #[arg(long, env = "DRAGON_RUN_PROGRAMS", help_heading = "Programs")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub run_programs: bool,

    /// Also offer each problem under this folder, by its path there
    #[arg(long, env = "DRAGON_PROBLEMS", value_name = "DIR", help_heading = "Programs")]
    pub problems: Option<PathBuf>,

    /// The most programs judged at once. The default is one per core
    #[arg(long, env = "DRAGON_MAX_PROGRAMS", value_name = "N", help_heading = "Programs")]
    #[arg(value_parser = value_parser!(u32).range(1..=4096), default_value_t = cores())]
    pub max_programs: u32,

    /// The most programs that wait for their turn
    #[arg(long, env = "DRAGON_MAX_QUEUED_PROGRAMS", value_name = "N", help_heading = "Programs")]
    #[arg(default_value_t = DEFAULT_MAX_QUEUED_PROGRAMS)]
    pub max_queued_programs: u32,

    /// The most time for which the builds and runs of one call may compute or sleep
    #[arg(long, env = "DRAGON_MAX_PROGRAM_SECONDS", value_name = "SECONDS")]
    #[arg(help_heading = "Programs")]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_PROGRAM_SECONDS.to_string())]
    pub max_program_seconds: Duration,

    /// Search for no fixes, whatever a caller asks
    #[arg(long, env = "DRAGON_NO_FIX", help_heading = "Programs")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub no_fix: bool,

    /// A TOML file that adds to the table of languages, or overrides it
    #[arg(long, env = "DRAGON_LANGUAGES", value_name = "FILE", help_heading = "Programs")]
    pub languages: Option<PathBuf>,

    /// The `dragon` executable of this version, which watches each run of a program. A bare name is
    /// looked up on the `PATH`.
    #[arg(skip = "dragon")]
    pub dragon: PathBuf,

    /// Set by `dragon web`, which serves the machine's own user. It is the only token, and programs may
    /// then run where there is no sandbox.
    #[arg(skip)]
    pub(crate) own_token: Option<String>,

    /// Also serve the practice page, and gRPC-Web over HTTP/1.1 and HTTP/2
    #[arg(long, env = "DRAGON_WEB", help_heading = "Browsers")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub web: bool,

    /// Let pages of this origin call, such as `https://practice.example`. It may be repeated
    #[arg(long, env = "DRAGON_ALLOW_ORIGIN", value_name = "ORIGIN", help_heading = "Browsers")]
    #[arg(value_delimiter = ',', requires = "web")]
    pub allow_origin: Vec<String>,

    /// Take HTTP/1.1 requests for this host name, beside localhost and IP addresses. It may be repeated
    #[arg(long, env = "DRAGON_ALLOW_HOST", value_name = "NAME", help_heading = "Browsers")]
    #[arg(value_delimiter = ',', requires = "web")]
    pub allow_host: Vec<String>,

    /// The largest request message, once decompressed
    #[arg(long, env = "DRAGON_MAX_MESSAGE_BYTES", value_name = "BYTES")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT_MAX_MESSAGE_BYTES)]
    pub max_message_bytes: u32,

    /// The most streams open at once, over all connections
    #[arg(long, env = "DRAGON_MAX_STREAMS", value_name = "N")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT_MAX_STREAMS)]
    pub max_streams: u32,

    /// The most connections open at once
    #[arg(long, env = "DRAGON_MAX_CONNECTIONS", value_name = "N")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT_MAX_CONNECTIONS)]
    pub max_connections: u32,

    /// The most work for one large squares job or submission, in steps of about 10 ns
    #[arg(long, env = "DRAGON_MAX_JOB_STEPS", value_name = "N")]
    #[arg(help_heading = "Limits")]
    #[arg(default_value_t = JobLimits::DEFAULT.steps)]
    pub max_job_steps: u64,

    /// The most memory for one large squares job
    #[arg(long, env = "DRAGON_MAX_JOB_MIB", value_name = "MIB")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(JobLimits::MAX_MIB)), default_value_t = JobLimits::DEFAULT.mib)]
    pub max_job_mib: u32,

    /// The most heavy jobs running in full at once; others take turns. The default is one per core
    #[arg(long, env = "DRAGON_MAX_HEAVY_JOBS", value_name = "N")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = value_parser!(u32).range(1..), default_value_t = cores())]
    pub max_heavy_jobs: u32,

    /// How long a new connection may take to make its first call
    #[arg(long, env = "DRAGON_HANDSHAKE_TIMEOUT", value_name = "SECONDS")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_HANDSHAKE_SECONDS.to_string())]
    pub handshake_timeout: Duration,

    /// How long a stream may sit idle or unread, or a connection have no call
    #[arg(long, env = "DRAGON_IDLE_TIMEOUT", value_name = "SECONDS")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_IDLE_SECONDS.to_string())]
    pub idle_timeout: Duration,

    /// Ping a silent peer after this long, and drop it after as long again
    #[arg(long, env = "DRAGON_KEEPALIVE", value_name = "SECONDS")]
    #[arg(help_heading = "Limits")]
    #[arg(value_parser = positive_seconds, default_value = DEFAULT_KEEPALIVE_SECONDS.to_string())]
    pub keepalive: Duration,
}

impl Default for Config {
    /// What the flags give when none is set, whatever the environment holds.
    fn default() -> Self {
        let flags = Self::augment_args(Command::new("")).mut_args(|flag| flag.env(None));
        Self::from_arg_matches(&flags.get_matches_from([""])).expect("no flag is required")
    }
}

impl Config {
    /// Checks the ranges that clap checks for flags, since a library's caller can set any value.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let count = |name, value: u32, most: u32| (name, f64::from(value), f64::from(most));
        for (name, value, most) in [
            count("max_message_bytes", self.max_message_bytes, u32::MAX),
            count("max_streams", self.max_streams, u32::MAX),
            count("max_connections", self.max_connections, u32::MAX),
            count("max_job_mib", self.max_job_mib, JobLimits::MAX_MIB),
            count("max_programs", self.max_programs, 4096),
            count("max_heavy_jobs", self.max_heavy_jobs, u32::MAX),
            ("handshake_timeout", self.handshake_timeout.as_secs_f64(), MAX_SECONDS),
            ("keepalive", self.keepalive.as_secs_f64(), MAX_SECONDS),
            ("idle_timeout", self.idle_timeout.as_secs_f64(), f64::MAX),
        ] {
            ensure!(value > 0.0, "{name} is 0, but must be more");
            ensure!(value <= most, "{name} is {value}, but must be at most {most}");
        }
        Ok(())
    }

    pub(super) fn folders(&self, languages: Languages) -> anyhow::Result<Folders> {
        let catalogue =
            self.problems.as_deref().map(|it| Catalogue::new(it, languages)).transpose();
        let catalogue =
            catalogue.map_err(|error| anyhow!("--problems: {}", Words::english().of(&error)))?;
        Ok(Folders(catalogue.map(Into::into)))
    }

    /// What runs programs, if this server is to.
    pub(super) async fn programs(&self, languages: Languages) -> anyhow::Result<Option<Programs>> {
        if !self.run_programs {
            return Ok(None);
        }
        ensure!(
            cfg!(target_os = "linux") || self.own_token.is_some(),
            "--run-programs needs the sandbox, which only Linux has"
        );
        let limits = ProgramLimits {
            running: self.max_programs,
            queued: self.max_queued_programs,
            time: self.max_program_seconds,
            are_trusted: self.own_token.is_some(),
            fixes: !self.no_fix,
        };
        let programs = Programs::start(self.dragon.clone(), languages, limits).await;
        programs
            .map(Some)
            .map_err(|error| anyhow!("--run-programs: {}", Words::english().of(&error)))
    }

    pub(super) fn limits(&self) -> EngineLimits {
        let job =
            JobLimits { steps: self.max_job_steps, mib: self.max_job_mib, ..JobLimits::DEFAULT };
        EngineLimits { job, max_heavy_jobs: self.max_heavy_jobs }
    }
}

/// Parses a flag's value.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("must be a number of seconds, from 0 to 10000000")
}

pub(crate) fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("must be more than 0 seconds")
}
