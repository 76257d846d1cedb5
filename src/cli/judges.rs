//! Starts the judge that the flags choose: this machine, or a server.

use std::time::Duration;

use anyhow::{Result, ensure};
use tokio::runtime::Builder;

use super::locale::words;
use super::output::Exit;
use super::remote::{ClientRuntime, Remote};
use crate::assess::Assessor;
use crate::batch::cores;
use crate::class::Judge;
use crate::client::Uploader;
use crate::report::say;
use crate::runner::interrupted;
use crate::settings::MAX_PARALLEL;
use crate::source::Languages;

/// The flags that say where programs are run.
#[derive(clap::Args)]
pub struct JudgeFlags {
    /// How many runs to make side by side [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PARALLEL))]
    jobs: Option<u32>,
    /// Send the sources to --server, and have them judged there. No compiler is needed here
    #[arg(long, hide_short_help = true)]
    pub upload: bool,
}

impl JudgeFlags {
    /// How many runs are made side by side.
    pub fn parallel(&self) -> u32 {
        self.jobs.unwrap_or_else(|| cores().min(MAX_PARALLEL as u32))
    }

    /// Calls `work` with the judge. Without `--upload`, a server is only checked to be there.
    pub fn with_judge(
        &self,
        remote: &Remote,
        languages: Languages,
        work: impl AsyncFnOnce(&dyn Judge) -> Result<Exit>,
    ) -> Result<Exit> {
        ensure!(!self.upload || remote.server().is_some(), say!(words(), "upload-needs-server"));
        let ClientRuntime { client, runtime } =
            remote.start_on(Builder::new_multi_thread().enable_io(), cores())?;
        let judge: Box<dyn Judge> = if self.upload {
            Box::new(Uploader::new(client))
        } else {
            Box::new(Assessor::with(std::env::current_exe()?, self.parallel(), languages))
        };
        let exit = runtime.block_on(async move { until_interrupted(work(&*judge)).await });
        runtime.shutdown_timeout(Duration::from_secs(1));
        exit
    }
}

/// Calls `work` with this machine's judge, in a command that has no flags to choose another.
pub fn with_assessor(
    languages: Languages,
    work: impl AsyncFnOnce(&Assessor) -> Result<Exit>,
) -> Result<Exit> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let assessor = Assessor::with(std::env::current_exe()?, cores(), languages);
    let exit = runtime.block_on(async move { until_interrupted(work(&assessor)).await });
    runtime.shutdown_background();
    exit
}

/// Does a command's work until it ends or the user interrupts it. Dropping the work kills whatever it is
/// running, and removes what it has built.
async fn until_interrupted(work: impl Future<Output = Result<Exit>>) -> Result<Exit> {
    tokio::select! {
        biased;
        code = interrupted() => Ok(Exit::Other(code?)),
        exit = work => exit,
    }
}
