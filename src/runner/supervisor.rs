//! The process that stands between `dragon` and a run.
//!
//! It does one run at a time, so every process under it belongs to that run, orphans included, and
//! ending them cannot touch another run. It also outlives a `dragon` that is killed, and cleans up.
//!
//! Each line of its stdin is a [`Request`] in JSON. It answers on stdout with a line that is a
//! [`Reply`], followed by the bytes that the run printed. The end of stdin ends it and its run.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use super::process::{self, Launch, Run};
use super::scratch::Scratch;
use crate::error::JudgeError;
use crate::text::Text;

/// The only argument of a `dragon` that is to be a supervisor. One of another version, whose
/// messages may differ, refuses it.
pub const SUPERVISE: &str = concat!("--supervise-runs-", env!("CARGO_PKG_VERSION"));

/// An emptied temporary folder is kept this long for the next run.
const SPARE_LIFE: Duration = Duration::from_millis(50);

/// What to run, and its input.
pub type Request = (Launch, Text);

/// What the run did, and how many bytes of its output follow.
pub type Reply = Result<(Run, usize), JudgeError>;

/// Serves requests until stdin ends.
pub fn supervise() -> io::Result<()> {
    static IS_ABANDONED: AtomicBool = AtomicBool::new(false);
    super::platform::become_supervisor()?;
    let (sender, lines) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(line));
        IS_ABANDONED.store(true, Relaxed);
    })?;
    let mut spare: Option<Scratch> = None;
    while let Ok(line) = lines.recv_timeout(SPARE_LIFE).or_else(|_| {
        spare = None;
        lines.recv()
    }) {
        let (launch, input): Request = serde_json::from_str(&line)?;
        match spare.take().map_or_else(Scratch::for_run, Ok) {
            Ok(scratch) => {
                reply(process::run(&launch, &input, &scratch, &IS_ABANDONED))?;
                spare = scratch.emptied();
            }
            Err(error) => reply(Err(error.into()))?,
        }
    }
    Ok(())
}

fn reply(mut run: Result<Run, JudgeError>) -> io::Result<()> {
    let mut output = run.as_mut().map(|run| std::mem::take(&mut run.stdout)).unwrap_or_default();
    let reply: Reply = run.map(|run| (run, output.len()));
    output.splice(..0, [serde_json::to_vec(&reply)?, vec![b'\n']].concat());
    let mut stdout = io::stdout().lock();
    stdout.write_all(&output)?;
    stdout.flush()
}
