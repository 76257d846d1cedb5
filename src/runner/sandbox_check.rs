//! Tries the sandbox before a server relies on it: this executable is run confined, and says what it
//! could still do.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use std::{fs, net};

use super::ending::Ending;
use super::limits::{Limits, MIB};
use super::platform;
use super::pool::Pool;
use super::process::{Folder, Launch};
use super::scratch::Scratch;
use crate::error::JudgeError;
use crate::text::decode;

/// The first argument of a `dragon` that is to try to leave the sandbox. The second is a dummy file.
pub const TRY_SANDBOX: &str = "--try-sandbox";
/// It ends by holding twice this much, to see that the limit stops it.
const MEMORY: u64 = 48 * MIB;

pub async fn check_sandbox(pool: &Pool) -> Result<(), JudgeError> {
    let scratch = Scratch::for_run()?;
    let dummy = scratch.beside("dummy");
    fs::write(&dummy, "dummy")?;
    let executable =
        which::which(pool.executable()).unwrap_or_else(|_| pool.executable().to_owned());
    let loose = Limits::loose(Duration::from_secs(20));
    let limits = Limits { memory: Some(MEMORY), stack: Some(8 * MIB), ..loose };
    let launch = Launch {
        folder: Folder::Own,
        readable: vec![executable.clone()],
        ..Launch::new(executable.into(), vec![TRY_SANDBOX.into(), dummy.into()], limits)
    };
    let run = pool.run(&launch, &"".into(), false).await?;
    let printed = decode(&run.stdout);
    let mut escapes: Vec<_> = printed.lines().collect();
    if !matches!(run.ending, Ending::Memory { .. }) {
        escapes.push("memory");
    }
    if !escapes.is_empty() {
        return Err(JudgeError::WeakSandbox { escapes: escapes.join(", ") });
    }
    Ok(())
}

/// Prints a line for each thing that the sandbox should have refused.
pub fn try_sandbox(dummy: &Path) -> io::Result<()> {
    let mode = || fs::metadata(dummy).map(|it| it.permissions());
    let attempts = [
        ("read", fs::read(dummy).is_ok()),
        ("write", fs::write(dummy, "changed").is_ok()),
        ("chmod", mode().and_then(|mode| fs::set_permissions(dummy, mode)).is_ok()),
        ("socket", net::UdpSocket::bind("127.0.0.1:0").is_ok()),
        ("signal or environ", platform::can_reach_parent()),
    ];
    for (name, _) in attempts.iter().filter(|(_, has_worked)| *has_worked) {
        writeln!(io::stdout(), "{name}")?;
    }
    let _held = std::hint::black_box(vec![1u8; 2 * MEMORY as usize]);
    std::thread::sleep(Duration::from_secs(5));
    Ok(())
}
