//! Prints each judgement, what explains a whole folder, and the summary.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::entry::{Entry, JudgedEntry, Pair};
use super::pool::{Explanation, FolderOutputs};
use crate::api::submission_result::Outcome;
use crate::api::{Hint, Rejection, RejectionReason, SubmissionResult};
use crate::cli::files;
use crate::cli::judging::Printed;
use crate::cli::locale::{result_words, words};
use crate::cli::output::{Exit, describe, json_line, print, warn};
use crate::cli::progress::Progress;
use crate::report::{messages, outputs, say};
use crate::text::escape;

/// A line of `--json` about one output.
#[derive(Serialize)]
struct OutputRow {
    file: String,
    #[serde(flatten)]
    result: SubmissionResult,
}

/// A line of `--json` about a folder.
#[derive(Serialize)]
struct FolderRow<'a> {
    folder: String,
    problem: crate::api::Problem,
    outputs: usize,
    wrong: usize,
    hints: &'a [Hint],
}

/// The words about one output.
struct Paragraph {
    output: PathBuf,
    verdict: String,
    hints: String,
}

#[derive(Default, Serialize)]
struct Totals {
    accepted: u64,
    wrong: u64,
    not_judged: u64,
    unpaired: u64,
}

impl Totals {
    fn summary(&self) -> String {
        words().locale.message("outputs-summary", &serde_json::json!(self))
    }
}

pub struct Printer {
    json: bool,
    progress: Progress,
    /// Set when a folder is judged.
    pool: Option<FolderOutputs>,
    /// A folder's paragraphs from its first hint on. They wait for the end, because a mistake that
    /// explains the whole folder is named once, and not under each output.
    held: Vec<Paragraph>,
    totals: Totals,
    exit: Exit,
}

impl Printer {
    pub fn new(json: bool, progress: Progress, pool: Option<FolderOutputs>) -> Self {
        Self { json, progress, pool, held: Vec::new(), totals: Totals::default(), exit: Exit::Fine }
    }

    pub fn print(&mut self, entry: JudgedEntry) -> Result<()> {
        self.progress.inc(1);
        match entry {
            Entry::Output(pair, (outcome, printed)) => return self.output(pair, outcome, printed),
            Entry::Unpaired(file, missing) => {
                self.totals.unpaired += 1;
                let note =
                    say!(words(), "output-unpaired", file = files::name(&file), suffix = missing);
                self.warn(&note, Exit::Finding);
            }
            Entry::Failed(error) => {
                self.totals.not_judged += 1;
                self.warn(&describe(&error), Exit::Error);
            }
        }
        Ok(())
    }

    /// Prints what is left to say. If judging ended in an error, that is only the verdicts so far.
    pub fn finish(self, ending: Result<()>, wants_summary: bool) -> Result<Exit> {
        let pool = self.pool.filter(|_| ending.is_ok());
        let explanations = pool.map(|pool| pool.explanations()).unwrap_or_default();
        drop(self.progress);

        let explained: HashSet<_> = explanations.iter().flat_map(|e| &e.outputs).collect();
        let mut out = Vec::new();
        for paragraph in self.held {
            out.extend(paragraph.verdict.bytes());
            if !explained.contains(&paragraph.output) {
                out.extend(paragraph.hints.bytes());
            }
        }
        for explanation in &explanations {
            explain(&mut out, explanation, self.json)?;
        }
        ending.and(print(out, self.exit))?;

        match (wants_summary, self.json) {
            (false, _) => {}
            (true, true) => warn(&self.totals.summary()),
            (true, false) => print(self.totals.summary() + "\n", self.exit)?,
        }
        Ok(self.exit)
    }

    fn output(&mut self, pair: Pair, outcome: Outcome, printed: Printed) -> Result<()> {
        let is_wrong = match &outcome {
            Outcome::Judgement(judgement) => Some(judgement.first_difference.is_some()),
            Outcome::Rejection(rejection) => {
                let (cause, exit) = why_not_judged(&pair, rejection);
                self.warn(&cause, exit);
                None
            }
        };
        match is_wrong {
            None => self.totals.not_judged += 1,
            Some(false) => self.totals.accepted += 1,
            Some(true) => {
                self.totals.wrong += 1;
                self.exit.raise(Exit::Finding);
            }
        }

        if self.json {
            let (mut line, outcome) = (Vec::new(), Some(outcome));
            let (file, result) = (files::name(&pair.output), SubmissionResult { outcome });
            json_line(&mut line, &OutputRow { file, result })?;
            self.progress.print(&line, self.exit)?;
        } else {
            let words = paragraph(&pair, &outcome, &printed);
            if self.pool.is_some() && !(self.held.is_empty() && words.hints.is_empty()) {
                self.held.push(words);
            } else {
                let words = words.verdict + &words.hints;
                self.progress.print(words.as_bytes(), self.exit)?;
            }
        }
        if let (Some(pool), Some(is_wrong)) = (&mut self.pool, is_wrong) {
            pool.add(pair, printed, is_wrong);
        }
        Ok(())
    }

    fn warn(&mut self, message: &str, exit: Exit) {
        self.progress.suspend(|| warn(message));
        self.exit.raise(exit);
    }
}

/// An item with no answer is a finding. An input that cannot be read, or that is too much work,
/// says nothing about the output, and is error.
fn why_not_judged(pair: &Pair, rejection: &Rejection) -> (String, Exit) {
    let input = &pair.input;
    if let Some(fault) = input.task().malformed() {
        return (words().fault_in(&input.name, &fault), Exit::Error);
    }
    let on_line = || words().fault_in(&input.name, &input.task().fault(rejection));
    match (rejection.line, rejection.reason()) {
        (0, _) => (format!("{}: {rejection}", pair.output.display()), Exit::Finding),
        (_, RejectionReason::LimitExceeded) => (on_line(), Exit::Error),
        _ => (on_line(), Exit::Finding),
    }
}

fn paragraph(pair: &Pair, outcome: &Outcome, printed: &Printed) -> Paragraph {
    let words = words();
    let line = |id| escape(&say!(words, id, file = files::name(&pair.output))) + "\n";
    let (verdict, hints) = match outcome {
        Outcome::Rejection(_) => (line("output-not-judged"), String::new()),
        Outcome::Judgement(judgement) => match &judgement.first_difference {
            None => (line("output-accepted"), String::new()),
            Some(difference) => {
                let difference =
                    outputs::difference(difference, pair.input.task(), &printed.text, words);
                (line("output-wrong") + &difference, outputs::hints(&judgement.hints, words))
            }
        },
    };
    Paragraph { output: pair.output.clone(), verdict, hints }
}

fn explain(out: &mut Vec<u8>, explanation: &Explanation, json: bool) -> Result<()> {
    let (facts, words) = (explanation.problem.facts(), result_words(json));
    let row = FolderRow {
        folder: files::name(&explanation.folder),
        problem: facts.id,
        outputs: explanation.outputs.len(),
        wrong: explanation.wrong,
        hints: &messages::hints(&explanation.hints, words),
    };
    if json {
        return Ok(json_line(out, &row)?);
    }
    let heading = say!(
        words,
        "outputs-together",
        folder = row.folder,
        outputs = row.outputs,
        problem = facts.name,
        wrong = row.wrong
    );
    out.extend(format!("{}\n{}", escape(&heading), outputs::hints(row.hints, words)).bytes());
    Ok(())
}
