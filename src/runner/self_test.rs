//! Tries the sandbox before a server relies on it: this executable is run confined, and says what it
//! could still do.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use super::ending::Ending;
use super::error::JudgeError;
use super::escapes::{MEMORY, TRY_SANDBOX};
use super::limits::{Limits, MIB};
use super::pool::Pool;
use super::process::{Folder, Launch};
use super::scratch::Scratch;
use crate::text::decode;

pub async fn check_sandbox(pool: &Pool) -> Result<(), JudgeError> {
    let scratch = Scratch::for_run()?;
    let dummy = scratch.beside("dummy");
    fs::write(&dummy, "dummy")?;
    let executable =
        which::which(pool.executable()).unwrap_or_else(|_| pool.executable().to_owned());
    let launch = Launch {
        executable: executable.clone().into(),
        arguments: vec![OsString::from(TRY_SANDBOX), dummy.into()],
        folder: Folder::Own,
        environment: Default::default(),
        readable: vec![executable],
        limits: Limits {
            memory: Some(MEMORY),
            stack: Some(8 * MIB),
            ..Limits::loose(Duration::from_secs(20))
        },
        uses_files: false,
    };
    let run = pool.run(&launch, "", false).await?;
    let mut escapes = decode(&run.stdout).lines().map(str::to_owned).collect::<Vec<_>>();
    escapes.extend((!matches!(run.ending, Ending::Memory { .. })).then(|| "memory".to_owned()));
    if escapes.is_empty() {
        Ok(())
    } else {
        Err(JudgeError::WeakSandbox { escapes: escapes.join(", ") })
    }
}
