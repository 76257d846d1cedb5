//! Prints each result as its response arrives.

use std::io::Write;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_json::{Value, json};

use super::label::{Aside, Label};
use crate::api::{Rejection, wire};
use crate::cli::locale::{data_words, words};
use crate::cli::output::{Exit, json_line, warn};
use crate::cli::progress::Progress;
use crate::client::{ClientError, Receiver};
use crate::curves::{Answer, BuiltIn};
use crate::report::say;
use crate::text::Flaw;

pub async fn print(mut receiver: Receiver<Label>, json: bool, progress: &Progress) -> Result<Exit> {
    let mut printer = Printer { json, progress, out: Vec::new(), exit: Exit::Fine };
    let (mut printed, mut bytes) = (0, 0);
    while let Some(label) = receiver.next_batch().await? {
        let (file, mut lines) = (&*label.file, &label.lines[..]);
        while let Some(response) = receiver.next_response().await.map_err(|error| {
            let done = printed + label.lines.len() - lines.len();
            let place = format!("{file}:{}", lines.first().unwrap_or(&0));
            anyhow!(say!(
                words(),
                "solve-stopped",
                cause = error.to_string(),
                place = place,
                count = done
            ))
        })? {
            printer.response(&label, &mut lines, &response)?;
            printer.flush()?;
            let (all, left) = (label.lines.len() as u64, lines.len() as u64);
            progress.set_position(bytes + label.bytes * (all - left) / all);
        }
        printed += label.lines.len();
        bytes += label.bytes;
        match label.aside {
            None => {}
            Some(Aside::Note(note)) => printer.warn(&note, Exit::Fine)?,
            Some(Aside::Failed(cause)) => printer.warn(&cause, Exit::Error)?,
            Some(Aside::Rejected(line, flaw)) => {
                printer.answer(file, line, label.problem, Err(flaw.clone().into()), Some(flaw))?
            }
        }
    }
    Ok(printer.exit)
}

/// A line of `--json`. Its last field is as in the proto's result, where counts are strings.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    line: u64,
    #[serde(flatten)]
    outcome: Value,
}

struct Printer<'a> {
    json: bool,
    progress: &'a Progress,
    out: Vec<u8>,
    exit: Exit,
}

impl Printer<'_> {
    /// Prints a response, and takes the lines of its items off the front of `lines`.
    fn response(&mut self, label: &Label, lines: &mut &[u64], response: &[u8]) -> Result<()> {
        let (problem, mut results) = (label.problem, wire::results(response));
        loop {
            if !self.json {
                *lines = &lines[problem.print_answers(&mut results, &mut self.out)..];
            }
            let Some(Ok(result)) = results.next() else {
                return Ok(());
            };
            let flaw = label.flaws.get(&(label.lines.len() - lines.len())).cloned();
            let line = *lines.split_off_first().expect("the client has counted the results");
            let answer = problem.read_result(result).map_err(ClientError::malformed)?;
            self.answer(
                &label.file,
                line,
                problem,
                answer.ok_or_else(ClientError::empty_result)?,
                flaw,
            )?;
        }
    }

    fn answer(
        &mut self,
        file: &str,
        line: u64,
        problem: &'static dyn BuiltIn,
        answer: Answer,
        flaw: Option<Flaw>,
    ) -> Result<()> {
        let flaw = |rejection: &Rejection| {
            flaw.clone().unwrap_or(Flaw::Refused { cause: rejection.message.clone() })
        };
        if self.json {
            let outcome = match &answer {
                Ok(text) => json!({ problem.facts().answer_field: text }),
                Err(rejection) => {
                    json!({ "rejection": Rejection { message: data_words().of(&flaw(rejection)), ..rejection.clone() } })
                }
            };
            json_line(&mut self.out, &Row { file, line, outcome })?;
        } else {
            writeln!(self.out, "{}", answer.as_deref().unwrap_or_default())?;
        }
        match answer {
            Ok(_) => Ok(()),
            Err(rejection) => {
                self.warn(&words().fault_in(file, &flaw(&rejection).on_line(line)), Exit::Finding)
            }
        }
    }

    /// The answers so far go out first, so that a terminal shows both streams in order.
    fn warn(&mut self, message: &str, exit: Exit) -> Result<()> {
        self.exit.raise(exit);
        self.flush()?;
        self.progress.suspend(|| warn(message));
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.progress.print(&self.out, self.exit)?;
        self.out.clear();
        Ok(())
    }
}
