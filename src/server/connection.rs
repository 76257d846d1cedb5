//! Connections: accepting them, TLS, HTTP settings, and closing those that do nothing.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use http::Request;
use hyper::body::Incoming;
use hyper::server::conn::{http1, http2};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tonic::body::Body;

use super::listener::{Newest, accept};
use super::metrics::RefusalReason;
use super::request::lingering;
use super::router::{Peer, Router};
use super::shared::slots;

/// A stream's flow-control window holds several batches, so one arrives while another is answered.
const STREAM_WINDOW: u32 = 256 << 10;
/// As large as 512 stream windows, so that stalled streams do not block their neighbours. h2 also
/// derives from it how many tiny frames may wait, which clients that send single items need.
const CONNECTION_WINDOW: u32 = 128 << 20;
/// The largest HTTP/2 frame. Large frames take fewer system calls.
pub const MAX_FRAME: u32 = 256 << 10;
/// A connection may open this many calls beyond `--max-streams`. HTTP/2 would queue them silently,
/// whereas the router names the limit, and lets health checks through.
const SPARE_STREAMS: u32 = 64;
/// This many connections past `--max-connections` are kept for a moment: for a health check, or a
/// call that is told of the limit.
const MAX_SURPLUS: usize = 64;
/// How long a closing connection waits for its peer to read what was last sent.
const LINGER: Duration = Duration::from_secs(2);

/// All of a server's connections.
pub struct Connections {
    pub router: Arc<Router>,
    pub tasks: TaskTracker,
    /// Drops the connections that are left.
    pub closed: CancellationToken,
}

impl Connections {
    pub async fn accept_from(&self, listener: TcpListener) -> Infallible {
        let shared = &self.router.shared;
        let regular = slots(shared.config.max_connections);
        let mut surplus = Newest::new(MAX_SURPLUS);
        loop {
            let (socket, address) = accept(&listener).await;
            let slot = Arc::clone(&regular).try_acquire_owned();
            let peer = Peer { address, is_surplus: slot.is_err() };
            let connection = Connection::new(Arc::clone(&self.router), peer);
            let closed = self.closed.clone();
            let task = self.tasks.track_future(async move {
                closed.run_until_cancelled(connection.run(socket)).await;
                drop(slot);
            });
            if peer.is_surplus {
                shared.metrics.refuse(RefusalReason::Connections);
                surplus.spawn(task).await;
            } else {
                tokio::spawn(task);
            }
        }
    }
}

struct Connection {
    router: Arc<Router>,
    peer: Peer,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.router.shared.metrics.open_connections.dec();
    }
}

impl Connection {
    fn new(router: Arc<Router>, peer: Peer) -> Self {
        router.shared.metrics.open_connections.inc();
        Self { router, peer }
    }

    async fn run(&self, socket: TcpStream) {
        let _ = socket.set_nodelay(true);
        let allowed = self.router.shared.config.handshake_timeout;
        let deadline =
            Instant::now() + if self.peer.is_surplus { allowed.min(LINGER) } else { allowed };
        let Some(tls) = self.router.access.tls() else {
            return self.serve(socket, deadline).await;
        };

        let handshake = timeout_at(deadline, tls.accept(socket).into_fallible());
        match self.router.shared.closing.run_until_cancelled(handshake).await {
            Some(Ok(Ok(socket))) => self.serve(socket, deadline).await,
            Some(Ok(Err((error, mut socket)))) => {
                self.router.shared.metrics.refuse(RefusalReason::Tls);
                tracing::info!(peer = %self.peer.address, error = error.to_string(), "TLS failed");
                // Closing with bytes unread would reset the connection, and lose the alert.
                let _ = socket.shutdown().await;
                let _ = timeout(LINGER, io::copy(&mut socket, &mut io::sink())).await;
            }
            Some(Err(_)) => self.note_slow_start(),
            None => {}
        }
    }

    async fn serve(
        &self,
        socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        deadline: Instant,
    ) {
        if !self.router.shared.config.web {
            return self.serve_http2(socket, deadline).await;
        }
        // HTTP/2 begins with the method PRI, which no request of HTTP/1.1 has.
        let mut socket = BufReader::new(socket);
        let start = self
            .router
            .shared
            .closing
            .run_until_cancelled(timeout_at(deadline, socket.fill_buf()))
            .await;
        match start {
            Some(Ok(Ok(start))) if start.iter().zip(b"PRI").all(|(a, b)| a == b) => {
                self.serve_http2(socket, deadline).await
            }
            Some(Ok(Ok(_))) => self.serve_http1(socket).await,
            Some(Err(_)) => self.note_slow_start(),
            Some(Ok(Err(_))) | None => {}
        }
    }

    /// A connection has one call at a time, and is closed if the next does not come within the
    /// handshake timeout.
    async fn serve_http1(&self, socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) {
        let (shared, reset) = (&self.router.shared, CancellationToken::new());
        let route = hyper::service::service_fn(|request: Request<Incoming>| {
            self.router
                .route(request.map(Body::new), self.peer, reset.clone())
                .map(Ok::<_, Infallible>)
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(shared.config.handshake_timeout)
                .keep_alive(!self.peer.is_surplus)
                .serve_connection(TokioIo::new(socket), route)
        );
        tokio::select! {
            _ = &mut connection => return,
            () = reset.cancelled() => return,
            () = shared.closing.cancelled() => connection.as_mut().graceful_shutdown(),
        }
        let _ = timeout(LINGER, connection).await;
    }

    async fn serve_http2(
        &self,
        socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        deadline: Instant,
    ) {
        let config = &self.router.shared.config;
        let (router, peer) = (Arc::clone(&self.router), self.peer);
        let route = hyper::service::service_fn(move |request: Request<Incoming>| {
            let router = Arc::clone(&router);
            async move {
                let request = request.map(|body| lingering(body, ENDED.get()));
                Ok::<_, Infallible>(router.route(request, peer, ENDED.get()).await)
            }
        });
        let (open_calls, calls) = watch::channel(0);
        let mut connection = pin!(
            http2::Builder::new(CallSpawner { open_calls })
                .timer(TokioTimer::new())
                .initial_stream_window_size(STREAM_WINDOW)
                .initial_connection_window_size(CONNECTION_WINDOW)
                .max_frame_size(MAX_FRAME)
                .max_concurrent_streams(config.max_streams.saturating_add(SPARE_STREAMS))
                .keep_alive_interval(config.keepalive)
                .keep_alive_timeout(config.keepalive)
                .serve_connection(TokioIo::new(socket), route)
        );
        tokio::select! {
            ending = &mut connection => return self.note_ending(ending),
            () = self.out_of_use(calls, deadline) => {}
            () = self.router.shared.closing.cancelled() => {}
        }
        connection.as_mut().graceful_shutdown();
        if let Ok(ending) = timeout(LINGER, connection).await {
            self.note_ending(ending);
        }
    }

    fn note_ending(&self, ending: hyper::Result<()>) {
        let Err(error) = ending else { return };
        let (peer, error) = (self.peer.address, anyhow::Error::new(error));
        // Peers drop their sockets all the time: every TCP probe does.
        if error.chain().any(|cause| cause.is::<io::Error>()) {
            tracing::debug!(%peer, error = format!("{error:#}"), "the peer has gone");
        } else {
            self.router.shared.metrics.refuse(RefusalReason::Http2);
            tracing::info!(%peer, error = format!("{error:#}"), "HTTP/2 failed");
        }
    }

    /// Waits until the connection has gone too long without a call.
    async fn out_of_use(&self, mut calls: watch::Receiver<usize>, first_call: Instant) {
        if timeout_at(first_call, calls.changed()).await.is_err() {
            return self.note_slow_start();
        }
        // A client may follow its first call with a second at once, as `dragon health` does.
        if self.peer.is_surplus {
            return sleep_until(first_call).await;
        }
        let idle_timeout = self.router.shared.config.idle_timeout;
        while timeout(idle_timeout, calls.changed()).await.is_ok() || *calls.borrow() > 0 {}
    }

    fn note_slow_start(&self) {
        if !self.peer.is_surplus {
            self.router.shared.metrics.refuse(RefusalReason::Handshake);
            tracing::info!(peer = %self.peer.address, "closed a connection that made no call within --handshake-timeout");
        }
    }
}

tokio::task_local! {
    /// Is cancelled when the current call has ended. Cancelling it sooner resets the call.
    static ENDED: CancellationToken;
}

/// hyper runs each call as a task, and gives no other way to count or to reset them.
#[derive(Clone)]
struct CallSpawner {
    open_calls: watch::Sender<usize>,
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for CallSpawner {
    fn execute(&self, call: F) {
        let (open_calls, ended) = (self.open_calls.clone(), CancellationToken::new());
        open_calls.send_modify(|open| *open += 1);
        tokio::spawn(ENDED.scope(ended.clone(), async move {
            ended.run_until_cancelled(call).await;
            ended.cancel();
            open_calls.send_modify(|open| *open -= 1);
        }));
    }
}
