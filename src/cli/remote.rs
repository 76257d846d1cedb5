//! The flags that choose a server, and the runtime that calls it.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use tokio::runtime::{Builder, Runtime};

use crate::batch::cores;
use crate::client::{BatchBuilder, Client, Closed, ConnectOptions, Receiver, Sender};
use crate::server::read_tokens;

#[derive(clap::Args)]
#[command(next_help_heading = "Server")]
pub struct Remote {
    /// HOST:PORT, or an http:// or https:// URL. Without it the service runs in this process.
    /// `test` and `mark` send programs there only with --upload
    #[arg(long, global = true, hide_short_help = true, env = "DRAGON_SERVER", value_name = "ADDR")]
    server: Option<String>,

    /// Trust the CAs in this PEM file, in place of the system's
    #[arg(long, global = true, hide_short_help = true, value_name = "FILE")]
    #[arg(env = "DRAGON_CA_CERT")]
    ca_cert: Option<PathBuf>,

    /// A client certificate, as PEM
    #[arg(long, global = true, hide_short_help = true, env = "DRAGON_CERT", value_name = "FILE")]
    cert: Option<PathBuf>,

    /// The client certificate's private key, as PEM
    #[arg(long, global = true, hide_short_help = true, env = "DRAGON_KEY", value_name = "FILE")]
    key: Option<PathBuf>,

    /// Send the first bearer token in this file. Without it, DRAGON_TOKEN is sent if it is set
    #[arg(long, global = true, hide_short_help = true, value_name = "FILE")]
    token_file: Option<PathBuf>,

    /// Spread the batches over this many calls, so that a proxy can spread them over replicas
    #[arg(long, global = true, hide_short_help = true, env = "DRAGON_STREAMS", value_name = "N")]
    #[arg(default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    streams: u16,
}

/// Commands that call no server accept its flags, but leave them out of their help.
pub fn hide_flags_if_unused(command: clap::Command) -> clap::Command {
    let unused =
        ["generate", "package", "validate", "draw", "completions", "problem", "run", "web"];
    if !unused.contains(&command.get_name()) {
        return command;
    }
    let flags = <Remote as clap::Args>::augment_args(clap::Command::default());
    command.args(flags.get_arguments().map(|flag| flag.clone().hide(true)))
}

/// A client, and the threads that it runs on.
pub struct ClientRuntime {
    pub client: Client,
    pub runtime: Runtime,
}

impl Remote {
    /// Starts a client. Unless a server is named, its runtime has no I/O, and so opens no socket.
    pub fn start(&self) -> Result<ClientRuntime> {
        // An embedded server answers on every core. A stream is fastest when it stays on one thread.
        let threads =
            if self.server().is_some() { cores().min(self.streams.into()) } else { cores() };
        self.start_on(&mut Builder::new_multi_thread(), threads)
    }

    /// Starts a client if a server is named.
    pub fn connect(&self) -> Result<Option<ClientRuntime>> {
        self.server().map(|_| self.start()).transpose()
    }

    pub fn start_on(&self, builder: &mut Builder, threads: u32) -> Result<ClientRuntime> {
        builder.worker_threads(threads.max(1) as usize).enable_time();
        let Some(server) = self.server() else {
            return Ok(ClientRuntime { client: Client::embedded(), runtime: builder.build()? });
        };
        let runtime = builder.enable_io().build()?;
        let client = runtime.block_on(Client::connect(&self.options(server)?));
        match client {
            Ok(client) => Ok(ClientRuntime { client, runtime }),
            Err(error) => {
                // Dropping the runtime would wait for a DNS look-up that may still be running.
                runtime.shutdown_background();
                Err(error.into())
            }
        }
    }

    pub fn server(&self) -> Option<&str> {
        self.server.as_deref().filter(|server| !server.is_empty())
    }

    fn options(&self, server: &str) -> Result<ConnectOptions> {
        anyhow::ensure!(self.cert.is_some() == self.key.is_some(), "--cert and --key go together");
        let token = match &self.token_file {
            Some(path) => read_tokens(path)?.into_iter().next(),
            None => std::env::var("DRAGON_TOKEN").ok().map(|token| token.trim().to_owned()),
        };
        Ok(ConnectOptions {
            ca_cert: self.ca_cert.clone(),
            identity: self.cert.clone().zip(self.key.clone()),
            token: token.filter(|token| !token.is_empty()),
            streams: NonZero::new(self.streams).unwrap_or(NonZero::<u16>::MIN),
            ..ConnectOptions::new(server)
        })
    }
}

impl ClientRuntime {
    /// Runs `feed` on a thread of its own while `print` takes the results on this one. If `print`
    /// stops early, the feeder is left behind: it may be waiting for a person to type.
    pub fn pipe<T: Send + 'static, R>(
        &self,
        feed: impl FnOnce(Outlet<T>) -> Result<(), Closed> + Send + 'static,
        print: impl AsyncFnOnce(Receiver<T>) -> Result<R>,
    ) -> Result<R> {
        let (sender, receiver) = self.client.pipeline();
        let outlet = Outlet { sender, runtime: self.runtime.handle().clone() };
        let feeder =
            std::thread::Builder::new().name("reader".to_owned()).spawn(move || feed(outlet))?;
        let result = self.runtime.block_on(print(receiver))?;
        anyhow::ensure!(feeder.join().is_ok(), "the reader stopped before the end of its input");
        Ok(result)
    }
}

/// A pipeline's sending end, for a thread that blocks.
pub struct Outlet<T> {
    sender: Sender<T>,
    runtime: tokio::runtime::Handle,
}

impl<T: Send + 'static> Outlet<T> {
    pub fn send(&mut self, batch: BatchBuilder, tag: T) -> Result<(), Closed> {
        self.runtime.block_on(self.sender.send(batch, tag))
    }
}
