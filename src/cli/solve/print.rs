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
use crate::curves::Answer;
use crate::report::say;
use crate::text::Flaw;

pub async fn print(mut receiver: Receiver<Label>, json: bool, progress: &Progress) -> Result<Exit> {
    let mut printer = Printer { json, progress, out: Vec::new(), exit: Exit::Fine };
    let mut printed = 0;
    let mut bytes = 0;
    while let Some(label) = receiver.next_batch().await? {
        let items = label.lines.len();
        let mut done = 0;
        while done < items {
            let response = receiver.next_response().await.map_err(|error| {
                let cause = error.to_string();
                let place = format!("{}:{}", label.file, label.lines[done]);
                let count = printed + done;
                anyhow!(say!(words(), "solve-stopped", cause = cause, place = place, count = count))
            })?;
            done =
                printer.response(&label, done, &response.ok_or_else(ClientError::empty_result)?)?;
            printer.flush()?;
            progress.set_position(bytes + label.bytes * done as u64 / items as u64);
        }
        printed += items;
        bytes += label.bytes;
        match &label.aside {
            None => {}
            Some(Aside::Note(note)) => printer.warn(note, Exit::Fine)?,
            Some(Aside::Failed(cause)) => printer.warn(cause, Exit::Error)?,
            Some(Aside::Rejected(line, flaw)) => {
                printer.answer(&label, *line, Err(flaw.clone().into()), Some(flaw))?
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
    /// Prints a response that begins at item `index` of its batch, and returns where it ends.
    fn response(&mut self, label: &Label, mut index: usize, response: &[u8]) -> Result<usize> {
        let mut results = wire::results(response);
        loop {
            if !self.json {
                index += label.problem.print_answers(&mut results, &mut self.out);
            }
            let Some(Ok(result)) = results.next() else {
                return Ok(index);
            };
            let answer = label.problem.read_result(result).map_err(ClientError::malformed)?;
            let answer = answer.ok_or_else(ClientError::empty_result)?;
            // The client has checked that there are no more results than items.
            self.answer(label, label.lines[index], answer, label.flaws.get(&index))?;
            index += 1;
        }
    }

    /// `flaw` is what this process found wrong with the item, which is preferred to the server's words.
    fn answer(
        &mut self,
        label: &Label,
        line: u64,
        answer: Answer,
        flaw: Option<&Flaw>,
    ) -> Result<()> {
        let file = &*label.file;
        let flaw = |rejection: &Rejection| {
            flaw.cloned().unwrap_or(Flaw::Refused { cause: rejection.message.clone() })
        };
        if self.json {
            let outcome = match &answer {
                Ok(text) => json!({ label.problem.facts().answer_field: text }),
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
