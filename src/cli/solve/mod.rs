//! `dragon solve`: one thread reads and sends while another receives and prints.

mod feed;
mod label;
mod print;

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files;
use super::flags::{FormFlags, JobFlags, ProblemFlag};
use super::output::Exit;
use super::progress::Progress;
use super::remote::Remote;
use crate::client::Client;

const EXAMPLES: &str = "\
Examples:
  dragon solve input.txt
  printf '1\\n50 1000000000 20\\n' | dragon solve
  dragon solve --rule sides --json jobs.txt
  dragon solve --server 127.0.0.1:50051 a.txt b.txt";

/// Print the answers to inputs of either problem
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Files in the judges' format; - or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    job: JobFlags,
    /// Print one JSON object per item
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let options = self.form.options(self.problem.problem);
        let files = files::or_stdin(self.files);
        self.job.note_if_unused(remote.server());
        let mut session = remote.start()?;
        if remote.server().is_none() {
            session.client = Client::embedded_with(self.job.limits("dragon solve"));
        }
        let progress = progress(&files);
        session.pipe(
            move |outlet| feed::feed(&files, options, outlet),
            async |receiver| print::print(receiver, self.json, &progress).await,
        )
    }
}

fn progress(paths: &[PathBuf]) -> Progress {
    if paths.iter().any(|path| files::is_stdin(path)) && stdin().is_terminal() {
        return Progress::hidden();
    }
    let size = |path: &PathBuf| {
        let path = if files::is_stdin(path) { Path::new("/dev/stdin") } else { path };
        path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    };
    Progress::new(paths.iter().map(size).sum(), "{bytes}")
}
