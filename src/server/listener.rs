//! Listening sockets, and a bound on short connections that never shuts a new one out.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

/// Connections that may wait to be accepted, as when every client comes back after a restart.
const BACKLOG: u32 = 1024;
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);

pub async fn resolve(address: &str) -> anyhow::Result<SocketAddr> {
    let context = || format!("cannot listen on {address:?}, which should be HOST:PORT");
    tokio::net::lookup_host(address).await.with_context(context)?.next().with_context(context)
}

pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Unix needs this to listen again just after a restart. On Windows it would share a port in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket
        .bind(address)
        .and_then(|()| socket.listen(BACKLOG))
        .with_context(|| format!("cannot listen on {address}"))
}

/// The next connection. When there is no file descriptor for it, it waits in the backlog.
pub async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// The tasks of the newest connections. The oldest makes way for a new one, so that peers that sit
/// silent cannot keep a probe out.
pub struct Newest {
    limit: usize,
    tasks: VecDeque<AbortOnDropHandle<()>>,
}

impl Newest {
    pub fn new(limit: usize) -> Self {
        Self { limit, tasks: VecDeque::new() }
    }

    pub async fn spawn(&mut self, connection: impl Future<Output = ()> + Send + 'static) {
        self.tasks.retain(|task| !task.is_finished());
        if self.tasks.len() == self.limit
            && let Some(oldest) = self.tasks.pop_front()
        {
            oldest.abort();
            // Its file descriptor is free only once it has ended.
            let _ = oldest.await;
        }
        self.tasks.push_back(AbortOnDropHandle::new(tokio::spawn(connection)));
    }
}
