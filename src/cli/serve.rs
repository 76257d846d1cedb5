//! `dragon-server`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use futures_util::{StreamExt, stream};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::prelude::*;

use super::completions::completions;
use super::output::{Exit, finish};
use super::{environment, signals};
use crate::server::{Config, Server};

const EXAMPLES: &str = "\
Examples:
  dragon-server
  dragon-server --run-programs --web --allow-origin https://practice.example
  dragon-server --listen 0.0.0.0:50051 --tls-cert cert.pem --tls-key key.pem --token-file tokens

SIGTERM and Ctrl-C drain the server. SIGHUP reloads its tokens and certificates.";

#[derive(Parser)]
#[command(name = "dragon-server", version, after_help = EXAMPLES)]
#[command(about = "Serves the judge over gRPC, with health checks and reflection")]
struct DragonServer {
    #[command(flatten)]
    config: Config,
    /// The form of the log, which goes to stderr
    #[arg(long, env = "DRAGON_LOG_FORMAT", value_enum, default_value_t = LogFormat::Text)]
    log_format: LogFormat,
    /// The least that is logged: off, error, warn, info, debug or trace
    #[arg(long, env = "DRAGON_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// Print a shell's completion script, and exit
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// The `dragon-server` program.
pub fn dragon_server() -> ExitCode {
    if let Some(exit) = crate::runner::serve_as_helper() {
        return exit;
    }
    let arguments = environment::parse::<DragonServer>().unwrap_or_else(|error| error.exit());
    let result = match arguments.completions {
        Some(shell) => completions(shell, DragonServer::command()),
        None => arguments.run(),
    };
    finish("dragon-server", result)
}

impl DragonServer {
    fn run(self) -> Result<Exit> {
        // The server is of use even if nobody reads this.
        let announce = |address| _ = writeln!(io::stdout(), "listening on {address}");
        serve(self.config, self.log_level, self.log_format, announce)
    }
}

/// Runs a server until a signal ends it. `announce` is called once it listens.
pub fn serve(
    config: Config,
    level: LevelFilter,
    format: LogFormat,
    announce: impl FnOnce(SocketAddr),
) -> Result<Exit> {
    // The libraries' own events can hold a call's headers, and so its token.
    let only_ours = tracing_subscriber::filter::Targets::new().with_target("dragon_judge", level);
    let log = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let log = match format {
        LogFormat::Text => log.boxed(),
        LogFormat::Json => log.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(log).with(only_ours).init();

    // By default a busy thread looks for new requests only after every 61 tasks, or chunks.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().event_interval(1).enable_all().build()?;
    let config = Config { dragon: std::env::current_exe()?, ..config };
    let result = runtime.block_on(listen(config, announce));
    // A heavy job that has not yet seen its stop flag must not delay the exit.
    runtime.shutdown_timeout(std::time::Duration::from_millis(200));
    result
}

async fn listen(config: Config, announce: impl FnOnce(SocketAddr)) -> Result<Exit> {
    let (shutdowns, hangups) = signals::listen()?;
    // `dragon web` has nothing to reload, and must free its port when its terminal is closed.
    let (mut shutdowns, mut reloads) = match config.own_token {
        Some(_) => (stream::select(shutdowns, hangups).boxed(), stream::pending().boxed()),
        None => (shutdowns.boxed(), hangups.boxed()),
    };
    let server = Server::bind(config).await?;
    announce(server.address());
    let reload = server.reloader();
    tokio::spawn(async move {
        while reloads.next().await.is_some() {
            let _ = tokio::task::spawn_blocking(reload.clone()).await;
        }
    });
    server.run(async { _ = shutdowns.next().await }).await;
    Ok(Exit::Fine)
}
