//! The network host around the engine: listening, access, limits, health, metrics and shutdown.
//!
//! A request goes from its `connection` to the `router`, which admits it and starts a `call`. That
//! watches over whichever of the `services` answers. A browser's request passes through `browsers` first.

mod access;
mod browsers;
mod call;
mod call_log;
mod config;
mod connection;
mod health;
mod listener;
mod metrics;
mod monitoring;
mod progress;
mod request;
mod router;
mod services;
mod shared;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

pub use access::{read_certificates, read_key, read_tokens};
pub use config::Config;
pub(crate) use config::{positive_seconds, seconds};
pub use connection::MAX_FRAME;

use access::Access;
use listener::{listen, resolve};
use router::Router;
use shared::Shared;

use crate::source::Languages;

/// A client whose stream was ended calls again at once. Connections stay open for this long, so that
/// it is told that the server is shutting down, and does not just find its connection broken.
const RETRY_TIME: Duration = Duration::from_secs(1);

/// Why a [`Server`] could not start.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct StartError(anyhow::Error);

/// The services of the proto on a TCP port, with the standard health and reflection services.
pub struct Server {
    router: Arc<Router>,
    listener: TcpListener,
    address: SocketAddr,
    metrics_listener: Option<TcpListener>,
}

impl Server {
    /// Loads the keys and tokens, and starts to listen. Calls wait until [`Server::run`].
    ///
    /// # Errors
    ///
    /// A setting is out of range, a file or an address cannot be used, or the settings would leave
    /// the server open to anyone.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        Self::try_bind(config).await.map_err(StartError)
    }

    async fn try_bind(config: Config) -> anyhow::Result<Self> {
        config.check()?;
        let address = resolve(&config.listen).await?;
        let access = Access::load(&config, address)?;
        let languages = Languages::load(config.languages.as_deref())?;
        let folders = config.folders(languages)?;
        let programs = config.programs(languages).await?;
        let listener = listen(address)?;
        let mut metrics_listener = None;
        if let Some(address) = &config.metrics_listen {
            let listener = listen(resolve(address).await?)?;
            tracing::info!(address = %listener.local_addr()?, "serving metrics");
            metrics_listener = Some(listener);
        }
        let shared = Arc::new(Shared { config, programs, folders, ..Shared::default() });
        if shared.programs.is_some() {
            shared.metrics.start_programs_at_zero(languages);
        }
        let router = Arc::new(Router::new(shared, access)?);
        Ok(Self { router, address: listener.local_addr()?, listener, metrics_listener })
    }

    /// The address listened on, with the real port if 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A blocking function that reads the tokens and certificates again, and logs how that went.
    pub(crate) fn reloader(&self) -> impl Fn() + Clone + Send + use<> {
        let router = Arc::clone(&self.router);
        move || router.access.reload(&router.shared.config)
    }

    /// Serves until `shutdown` completes and the drain delay has passed, then ends the open streams
    /// within the drain timeout.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        let shared = &self.router.shared;
        let monitoring = async {
            match self.metrics_listener {
                Some(listener) => monitoring::serve(listener, shared).await,
                None => std::future::pending().await,
            }
        };
        let life = async {
            shutdown.await;
            shut_down(shared).await;
        };
        // Connections are accepted to the end, so that health checks see the drain.
        tokio::select! {
            () = life => {}
            never = connection::accept_from(self.listener, &self.router) => match never {},
            never = monitoring => match never {},
        }
    }
}

async fn shut_down(shared: &Shared) {
    shared.leaving.cancel();
    if !shared.config.drain_delay.is_zero() {
        tracing::info!("reporting NOT_SERVING for --drain-delay");
        tokio::time::sleep(shared.config.drain_delay).await;
    }
    tracing::info!("draining");
    let drain = async {
        let has_calls = !shared.calls.is_empty();
        shared.draining.cancel();
        shared.calls.close();
        shared.calls.wait().await;
        if has_calls {
            tokio::time::sleep(RETRY_TIME.min(shared.config.drain_timeout / 2)).await;
        }
        shared.closing.cancel();
        shared.connections.close();
        shared.connections.wait().await;
    };
    if tokio::time::timeout(shared.config.drain_timeout, drain).await.is_err() {
        tracing::warn!("dropped the streams still open after --drain-timeout");
    }
}
