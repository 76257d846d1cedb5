//! What the operating system asks of `dragon-server`.

use std::io;

use futures_util::stream::{self, Stream};

/// Requests to shut down, and SIGHUP.
#[cfg(unix)]
pub fn listen() -> io::Result<(impl Stream<Item = ()> + Unpin, impl Stream<Item = ()> + Unpin)> {
    use tokio::signal::unix::{SignalKind, signal};

    let each = |kind| {
        signal(kind).map(|mut signal| stream::poll_fn(move |context| signal.poll_recv(context)))
    };
    let shutdowns = stream::select(each(SignalKind::interrupt())?, each(SignalKind::terminate())?);
    Ok((shutdowns, each(SignalKind::hangup())?))
}

/// Ctrl-C and Ctrl-Break ask for a shutdown. Closing the console ends the process by itself.
#[cfg(windows)]
pub fn listen() -> io::Result<(impl Stream<Item = ()> + Unpin, impl Stream<Item = ()> + Unpin)> {
    use tokio::signal::windows::{ctrl_break, ctrl_c};

    let mut ctrl_c = ctrl_c()?;
    let mut ctrl_break = ctrl_break()?;
    let ctrl_c = stream::poll_fn(move |context| ctrl_c.poll_recv(context));
    let ctrl_break = stream::poll_fn(move |context| ctrl_break.poll_recv(context));
    Ok((stream::select(ctrl_c, ctrl_break), stream::pending()))
}
