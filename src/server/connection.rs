//! Connections: accepting them, TLS, HTTP settings, and closing those that do nothing.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use http::{Request, Response, Version};
use hyper::body::Incoming;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use tokio::io::{self, AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;

use super::config::LONGEST_TIMEOUT;
use super::listener::{Newest, accept};
use super::metrics::RefusalReason;
use super::request::lingering;
use super::router::{Peer, Router};
use super::shared::Shared;

/// A stream's flow-control window holds several batches, so one arrives while another is answered.
const STREAM_WINDOW: u32 = 256 << 10;
/// As large as 512 stream windows, so that stalled streams do not block their neighbours. h2 also
/// derives from it how many tiny frames may wait, which clients that send single items need.
const CONNECTION_WINDOW: u32 = 128 << 20;
/// The largest HTTP/2 frame. Large frames take fewer system calls, and a response that fits in one is not copied.
pub const MAX_FRAME: u32 = 512 << 10;
/// A connection may open this many calls beyond `--max-streams`. HTTP/2 would queue them silently,
/// whereas the router names the limit, and lets health checks through.
const SPARE_STREAMS: u32 = 64;
/// This many connections past `--max-connections` are kept for a moment: for a health check, or a
/// call that is told of the limit.
const MAX_SURPLUS: usize = 64;
/// How long a closing connection waits for its peer to read what was last sent.
const LINGER: Duration = Duration::from_secs(2);

/// Serves each connection in a task. Dropping the future closes those that are left.
pub async fn accept_from(listener: TcpListener, router: &Arc<Router>) -> Infallible {
    let shared = &router.shared;
    let mut regular = JoinSet::new();
    let mut surplus = Newest::new(MAX_SURPLUS);
    loop {
        let (socket, address) = accept(&listener).await;
        while regular.try_join_next().is_some() {}
        let is_surplus = regular.len() >= shared.config.max_connections as usize;
        let connection = Connection { router: router.clone(), peer: Peer { address, is_surplus } };
        let task = shared.connections.track_future(connection.run(socket));
        if is_surplus {
            shared.metrics.refuse(RefusalReason::Connections);
            surplus.spawn(task).await;
        } else {
            regular.spawn(task);
        }
    }
}

struct Connection {
    router: Arc<Router>,
    peer: Peer,
}

impl Connection {
    async fn run(self, socket: TcpStream) {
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
        let Shared { config, closing, .. } = &*self.router.shared;
        // What HTTP/1.1 has buffered, such as a page's file, is not watched by any call.
        let mut socket = TimeoutWriter::new(socket);
        socket.set_timeout(Some(2 * config.idle_timeout.min(LONGEST_TIMEOUT)));
        let (open_calls, calls) = watch::channel(0);
        let mut builder = auto::Builder::new(CallSpawner { open_calls: open_calls.clone() });
        builder
            .http1()
            .timer(TokioTimer::new())
            .header_read_timeout(config.handshake_timeout)
            .keep_alive(!self.peer.is_surplus)
            .http2()
            .timer(TokioTimer::new())
            .initial_stream_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .max_frame_size(MAX_FRAME)
            .max_concurrent_streams(config.max_streams.saturating_add(SPARE_STREAMS))
            .keep_alive_interval(config.keepalive)
            .keep_alive_timeout(config.keepalive);
        if !config.web {
            builder = builder.http2_only();
        }

        let is_http1 = AtomicBool::new(false);
        let close = CancellationToken::new();
        let route = hyper::service::service_fn(|request: Request<Incoming>| {
            if request.version() < Version::HTTP_2 {
                // It counts as in use from now on, since hyper closes it if no further request comes.
                is_http1.store(true, Relaxed);
                open_calls.send_replace(1);
            }
            route(Arc::clone(&self.router), request, self.peer, close.clone())
        });
        let mut connection = pin!(builder.serve_connection(TokioIo::new(Box::pin(socket)), route));
        let ending = tokio::select! {
            biased;
            () = close.cancelled() => return,
            _ = closing.run_until_cancelled(self.out_of_use(calls, deadline)) => {
                connection.as_mut().graceful_shutdown();
                let _ = timeout(LINGER, connection).await;
                return;
            }
            ending = &mut connection => ending,
        };
        if let Err(error) = ending {
            self.note_failure(anyhow::Error::from_boxed(error), is_http1.load(Relaxed));
        }
    }

    fn note_failure(&self, error: anyhow::Error, is_http1: bool) {
        let (peer, metrics) = (self.peer.address, &self.router.shared.metrics);
        // Only HTTP/1.1 fails in these ways, before its first request is whole.
        let is_bad_http1 = |it: &hyper::Error| it.is_parse() || it.is_incomplete_message();
        let of_socket = error.chain().find_map(|cause| cause.downcast_ref().map(io::Error::kind));
        if of_socket == Some(io::ErrorKind::TimedOut) {
            metrics.refuse(RefusalReason::Unread);
            tracing::info!(%peer, "closed a connection that read nothing for twice --idle-timeout");
        } else if is_http1
            || of_socket.is_some()
            || error.chain().any(|cause| cause.downcast_ref().is_some_and(is_bad_http1))
        {
            // Peers drop their sockets all the time: every TCP probe does.
            tracing::debug!(%peer, error = format!("{error:#}"), "the peer has gone");
        } else {
            metrics.refuse(RefusalReason::Http2);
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

/// HTTP/1.1 has no streams, so the only way to reset a call there is to `close` its connection.
async fn route(
    router: Arc<Router>,
    request: Request<Incoming>,
    peer: Peer,
    close: CancellationToken,
) -> Result<Response<Body>, Infallible> {
    Ok(match ENDED.try_get() {
        Ok(ended) => {
            router.route(request.map(|it| lingering(it, ended.clone())), peer, ended).await
        }
        Err(_) => router.route(request.map(Body::new), peer, close).await,
    })
}

tokio::task_local! {
    /// Is cancelled when the current HTTP/2 call has ended. Cancelling it sooner resets the call.
    static ENDED: CancellationToken;
}

/// hyper runs each HTTP/2 call as a task, and gives no other way to count or to reset them.
#[derive(Clone)]
struct CallSpawner {
    open_calls: watch::Sender<usize>,
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for CallSpawner {
    fn execute(&self, call: F) {
        let open_calls = self.open_calls.clone();
        let ended = CancellationToken::new();
        open_calls.send_modify(|open| *open += 1);
        tokio::spawn(ENDED.scope(ended.clone(), async move {
            // A call that is reset also ends its body, which must not pass for a clean end.
            tokio::select! {
                biased;
                () = ended.cancelled() => {}
                () = call => {}
            }
            ended.cancel();
            open_calls.send_modify(|open| *open -= 1);
        }));
    }
}
