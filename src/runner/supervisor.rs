//! The process that stands between `dragon` and a run.
//!
//! It does one run at a time, so every process under it belongs to that run, orphans included, and
//! ending them cannot touch another run. It also outlives a `dragon` that is killed, and cleans up.
//!
//! Each line of its stdin is a [`Request`] in JSON. It answers on stdout with a line that is a
//! [`Reply`], followed by the bytes that the run printed. The end of stdin ends it and its run.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

use super::error::JudgeError;
use super::escapes::{TRY_SANDBOX, try_sandbox};
use super::process::{self, Launch, Run};

/// The only argument of a `dragon` that is to be a supervisor. One of another version, whose
/// messages may differ, refuses it.
pub const SUPERVISE: &str = concat!("--supervise-runs-", env!("CARGO_PKG_VERSION"));

/// What to run, and its input.
pub type Request = (Launch, String);

/// What the run did, and how many bytes of its output follow.
pub type Reply = Result<(Run, usize), JudgeError>;

/// Does the work of a supervisor or of the sandbox's self-test, if this process was started for that.
pub fn serve_as_helper() -> Option<ExitCode> {
    match &std::env::args_os().collect::<Vec<_>>()[..] {
        [_, flag] if flag == SUPERVISE => {
            Some(supervise().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
        }
        [_, flag, dummy] if flag == TRY_SANDBOX => {
            try_sandbox(dummy.as_ref());
            Some(ExitCode::SUCCESS)
        }
        _ => None,
    }
}

/// Serves requests until stdin ends.
fn supervise() -> io::Result<()> {
    static IS_ABANDONED: AtomicBool = AtomicBool::new(false);
    super::platform::become_supervisor()?;
    let (sender, lines) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(line));
        IS_ABANDONED.store(true, Relaxed);
    })?;
    for line in lines {
        let (launch, input): Request = serde_json::from_str(&line)?;
        let mut output = Vec::new();
        let reply: Reply = process::run(&launch, &input, &IS_ABANDONED).map(|mut run| {
            output = std::mem::take(&mut run.stdout);
            (run, output.len())
        });
        let mut stdout = io::stdout().lock();
        stdout.write_all(&[serde_json::to_vec(&reply)?, vec![b'\n'], output].concat())?;
        stdout.flush()?;
    }
    Ok(())
}
