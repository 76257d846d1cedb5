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

use super::process::{self, Launch, Run};
use crate::error::JudgeError;
use crate::text::Text;

/// The only argument of a `dragon` that is to be a supervisor. One of another version, whose
/// messages may differ, refuses it.
pub const SUPERVISE: &str = concat!("--supervise-runs-", env!("CARGO_PKG_VERSION"));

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
    for line in lines {
        let (launch, input): Request = serde_json::from_str(&line)?;
        let mut output = Vec::new();
        let reply: Reply = process::run(&launch, &input, &IS_ABANDONED).map(|mut run| {
            output = std::mem::take(&mut run.stdout);
            (run, output.len())
        });
        let mut stdout = io::stdout().lock();
        output.splice(..0, [serde_json::to_vec(&reply)?, vec![b'\n']].concat());
        stdout.write_all(&output)?;
        stdout.flush()?;
    }
    Ok(())
}
