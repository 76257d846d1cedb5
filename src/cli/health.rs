//! `dragon health`: asks a server whether it is serving.

use anyhow::{Context, Result};

use super::output::{Exit, print};
use super::remote::Remote;

const EXAMPLES: &str = "\
Example:
  dragon health --server 127.0.0.1:50051

Exit codes: 0 it is serving, 1 it answers but is not serving, 2 it does not answer.";

/// Ask a server whether it is serving
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Health {}

impl Health {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let session =
            remote.connect()?.context("name the server with --server or DRAGON_SERVER")?;
        let is_serving = session.runtime.block_on(session.client.is_serving())?;
        let (words, exit) =
            if is_serving { ("serving\n", Exit::Fine) } else { ("not serving\n", Exit::Finding) };
        print(words, exit)?;
        Ok(exit)
    }
}
