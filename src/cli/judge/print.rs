//! Prints each judgement, what explains a whole folder, and the summary.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::pairs::{Pair, Skipped};
use crate::api::submission_result::Outcome;
use crate::api::{Hint, Rejection, RejectionReason, SubmissionResult};
use crate::batch::{Explanation, FolderOutputs};
use crate::cli::files;
use crate::cli::judging::Printed;
use crate::cli::locale::{result_words, words};
use crate::cli::output::{Exit, describe, json_line, print, warn};
use crate::cli::progress::Progress;
use crate::report::{messages, outputs, say};
use crate::text::escape;

pub struct Judged {
    pub pair: Pair,
    pub printed: Printed,
    pub outcome: Outcome,
}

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

pub struct Printer {
    json: bool,
    progress: Progress,
    /// The folder that is judged, if it is one, and its outputs so far.
    folder: Option<(PathBuf, FolderOutputs)>,
    /// A folder's paragraphs from its first hint on. They wait for the end, because a mistake that
    /// explains the whole folder is named once, and not under each output.
    held: Vec<Paragraph>,
    totals: Totals,
    exit: Exit,
}

impl Printer {
    pub fn new(json: bool, progress: Progress, folder: Option<PathBuf>) -> Self {
        let folder = folder.map(|path| (path, FolderOutputs::default()));
        Self {
            json,
            progress,
            folder,
            held: Vec::new(),
            totals: Totals::default(),
            exit: Exit::Fine,
        }
    }

    /// How many files have been reported.
    pub fn count(&self) -> u64 {
        self.progress.position()
    }

    pub fn print(&mut self, result: Result<Judged, Skipped>) -> Result<()> {
        self.progress.inc(1);
        match result {
            Ok(judged) => return self.output(judged),
            Err(Skipped::Unpaired(file, missing)) => {
                self.totals.unpaired += 1;
                let note =
                    say!(words(), "output-unpaired", file = files::name(&file), suffix = missing);
                self.warn(&note, Exit::Finding);
            }
            Err(Skipped::Failed(error)) => {
                self.totals.not_judged += 1;
                self.warn(&describe(&error), Exit::Error);
            }
        }
        Ok(())
    }

    /// Prints what is left to say. If judging ended in an error, that is only the verdicts so far.
    pub fn finish(self, ending: Result<()>, wants_summary: bool) -> Result<Exit> {
        let explanations = match (&self.folder, &ending) {
            (Some((path, outputs)), Ok(())) => outputs.explanations(path),
            _ => Vec::new(),
        };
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

        let summary =
            || words().locale.message("outputs-summary", None, &serde_json::json!(self.totals));
        if wants_summary && self.json {
            warn(&summary());
        } else if wants_summary {
            print(summary() + "\n", self.exit)?;
        }
        Ok(self.exit)
    }

    fn output(&mut self, Judged { pair, printed, outcome }: Judged) -> Result<()> {
        match &outcome {
            Outcome::Judgement(judgement) => {
                let is_wrong = judgement.first_difference.is_some();
                if is_wrong {
                    self.totals.wrong += 1;
                    self.exit.raise(Exit::Finding);
                } else {
                    self.totals.accepted += 1;
                }
                if let Some((_, outputs)) = &mut self.folder {
                    outputs.add(pair.output.clone(), pair.input.task(), printed.whole(), is_wrong);
                }
            }
            Outcome::Rejection(rejection) => {
                self.totals.not_judged += 1;
                let (cause, exit) = why_not_judged(&pair, rejection);
                self.warn(&cause, exit);
            }
        }

        if self.json {
            let mut line = Vec::new();
            let result = SubmissionResult { outcome: Some(outcome) };
            json_line(&mut line, &OutputRow { file: files::name(&pair.output), result })?;
            return self.progress.print(&line, self.exit);
        }
        let paragraph = paragraph(pair, &outcome, &printed);
        if self.folder.is_none() || (self.held.is_empty() && paragraph.hints.is_empty()) {
            return self
                .progress
                .print((paragraph.verdict + &paragraph.hints).as_bytes(), self.exit);
        }
        self.held.push(paragraph);
        Ok(())
    }

    fn warn(&mut self, message: &str, exit: Exit) {
        self.progress.suspend(|| warn(message));
        self.exit.raise(exit);
    }
}

/// An item with no answer is a finding. An input that cannot be read, or that is too much work,
/// says nothing about the output, and is an error.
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

fn paragraph(pair: Pair, outcome: &Outcome, printed: &Printed) -> Paragraph {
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
    Paragraph { output: pair.output, verdict, hints }
}

fn explain(out: &mut Vec<u8>, explanation: &Explanation, json: bool) -> Result<()> {
    let facts = explanation.problem.facts();
    let words = result_words(json);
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
