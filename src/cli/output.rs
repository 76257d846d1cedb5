//! How a command prints, and how it ends.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use itertools::Itertools;

use super::locale::words;
use crate::disk::IsAnInput;
use crate::report::{WordedError, say};
use crate::text::{Flaw, escape};

/// How a command ended, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Fine,
    Finding,
    Error,
    /// A code that a convention outside this program asks for.
    Other(u8),
}

impl Exit {
    pub fn raise(&mut self, to: Self) {
        *self = to.max(*self);
    }
}

/// Reports an error, if there is one, and gives the exit code.
pub fn finish(program: &str, result: anyhow::Result<Exit>) -> ExitCode {
    let exit = result.unwrap_or_else(|error| match error.downcast_ref() {
        Some(&ClosedPipe(exit)) => exit,
        None if error.is::<WordedError>() => {
            format!("{program}: {error}").lines().for_each(warn);
            Exit::Error
        }
        None => {
            warn(&format!("{program}: {}", describe(&error)));
            Exit::Error
        }
    });
    ExitCode::from(match exit {
        Exit::Fine => 0,
        Exit::Finding => 1,
        Exit::Error => 2,
        Exit::Other(code) => code,
    })
}

/// An error and its causes, with the operating system's in the user's language.
pub fn describe(error: &anyhow::Error) -> String {
    let one = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<io::Error>() {
        Some(error) if error.get_ref().is_some_and(|it| it.is::<IsAnInput>()) => {
            say!(words(), "result-is-input")
        }
        Some(error) => words().of(&Flaw::from(error)),
        None => cause.to_string(),
    };
    error.chain().map(one).join(": ")
}

/// Ends a command quietly, with what it had found so far.
#[derive(Debug, thiserror::Error)]
#[error("stdout is closed")]
struct ClosedPipe(Exit);

/// Writes whole lines to stdout. `so_far` is how the command ends if nobody reads them any more.
pub fn print(lines: impl AsRef<[u8]>, so_far: Exit) -> anyhow::Result<()> {
    check_written(io::stdout().write_all(lines.as_ref()), so_far)
}

/// The same for text with colours, which are dropped unless stdout is a terminal that shows them.
pub fn print_styled(text: &str, so_far: Exit) -> anyhow::Result<()> {
    check_written(anstream::stdout().write_all(text.as_bytes()), so_far)
}

fn check_written(written: io::Result<()>, so_far: Exit) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe(so_far).into()),
        written => written.context("cannot write to stdout"),
    }
}

/// Prints one line on stderr. It may quote a file, a name or a server, so it is escaped.
pub fn warn(line: &str) {
    let _ = io::stderr().write_all((escape(line) + "\n").as_bytes());
}

/// Appends `value` as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
