//! The steps of `dragon test`, from its flags to its exit code.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use futures_util::{Stream, StreamExt, stream};
use itertools::Itertools;

use super::flags::Test;
use super::submissions::submissions;
use crate::assess::{Settings, Submission, commonest};
use crate::cli::files;
use crate::cli::locale::{data_words, words};
use crate::cli::output::{Exit, describe, print, print_styled, warn};
use crate::cli::place::Place;
use crate::cli::progress::Progress;
use crate::cli::remote::Remote;
use crate::curves::BuiltIn;
use crate::explain::Verdict;
use crate::report::{Summary, Words, html, messages, say, table, terminal};
use crate::runner::confinement_gap;
use crate::text::escape;

impl Test {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let (words, languages) = (words(), self.languages.load()?);
        self.check(words)?;
        let settings = self.settings(languages, words)?;
        let (found, unlisted): (Vec<_>, Vec<_>) =
            submissions(&self, languages, settings.language, words)?.into_iter().partition_result();
        unlisted.iter().for_each(|error| warn(&format!("dragon: {}", describe(error))));
        let printed = Printed {
            exit: if unlisted.is_empty() { Exit::Fine } else { Exit::Error },
            ..Printed::default()
        };
        Place::with(remote, self.upload, self.parallel(), languages, async |place| {
            let command = Command {
                flags: &self,
                words,
                settings,
                place,
                progress: self.progress(found.len()),
            };
            command.run(&found, printed).await
        })
    }

    /// For many programs, a bar counts those that are done. For one, a spinner says what is being done.
    fn progress(&self, programs: usize) -> Progress {
        match self.is_many() {
            true => Progress::new(Some(programs as u64), "{pos}/{len}"),
            false => Progress::new(None, ""),
        }
    }
}

struct Command<'a> {
    flags: &'a Test,
    words: &'a Words,
    settings: Settings,
    place: Place,
    progress: Progress,
}

/// What has been printed so far.
#[derive(Default)]
struct Printed {
    summaries: Vec<Summary>,
    exit: Exit,
    /// The topics on which there has been a note.
    notes: HashSet<&'static str>,
}

impl Command<'_> {
    async fn run(&self, submissions: &[Submission], mut printed: Printed) -> Result<Exit> {
        self.judge_all(submissions, &mut printed).await?;
        self.progress.finish_and_clear();
        let translated =
            |words| printed.summaries.iter().map(|it| it.translated(words)).collect_vec();
        let (flags, words, all) = (self.flags, self.words, &translated(self.words));
        if let Some(path) = &flags.csv {
            files::write(path, table::csv(&translated(data_words())))?;
        }
        if let Some(path) = &flags.html {
            files::write(path, html::page(all, words))?;
        }
        if flags.is_many() && !flags.json {
            print(table::text(all, words), printed.exit)?;
        }
        if let Some((path, report)) =
            flags.save.as_ref().zip(all.iter().map(Summary::report).find(|it| !it.input.is_empty()))
        {
            files::write(path, &report.input)?;
            warn(&say!(words, "saved-input", file = files::name(path)));
        }
        Ok(printed.exit)
    }

    /// Judges the programs side by side, and prints their results in order. One that shows no problem
    /// of its own waits for the rest, and is then judged again as most of them were.
    async fn judge_all(&self, submissions: &[Submission], printed: &mut Printed) -> Result<()> {
        let is_open =
            |summary: &Summary| summary.message.problem_assumed && summary.verdict().is_some();
        let mut early = BTreeMap::new();
        let mut results = self.judge_each(submissions.iter().enumerate(), None);
        while let Some((number, summary)) = results.next().await {
            self.progress.inc(1);
            early.insert(number, summary);
            while let Some(next) = early
                .first_entry()
                .filter(|it| *it.key() == printed.summaries.len() && !is_open(it.get()))
            {
                self.print(next.remove(), printed)?;
            }
        }
        let known =
            printed.summaries.iter().chain(early.values()).filter(|it| !it.message.problem_assumed);
        if let common @ Some(_) = commonest(known.map(Summary::problem)) {
            let open = early
                .iter()
                .filter(|(_, summary)| is_open(summary))
                .map(|(&number, _)| (number, &submissions[number]));
            let again: Vec<_> =
                self.judge_each(open.collect_vec().into_iter(), common).collect().await;
            early.extend(again);
        }
        early.into_values().try_for_each(|summary| self.print(summary, printed))
    }

    /// The numbered programs' results, in the order in which they are ready.
    fn judge_each<'a>(
        &'a self,
        numbered: impl Iterator<Item = (usize, &'a Submission)> + 'a,
        common: Option<&'static dyn BuiltIn>,
    ) -> impl Stream<Item = (usize, Summary)> + 'a {
        let judge = move |(number, submission): (usize, &'a Submission)| async move {
            let (progress, words, is_many) = (&*self.progress, self.words, self.flags.is_many());
            let watcher = |now| {
                if !is_many {
                    progress.set_message(messages::progress(now, words))
                }
            };
            let settings = Settings {
                likely_problem: submission.likely_problem().or(common),
                ..self.settings.clone()
            };
            (number, self.place.judge(number, submission, &settings, &watcher).await)
        };
        stream::iter(numbered).map(judge).buffer_unordered(self.place.in_hand())
    }

    /// Prints what is said of one program.
    fn print(&self, english: Summary, printed: &mut Printed) -> Result<()> {
        let summary = english.translated(self.words);
        let (flags, words, name, message) =
            (self.flags, self.words, &summary.name, &summary.message);
        let exit = match summary.verdict() {
            Some(Verdict::Accepted) => Exit::Fine,
            Some(_) => Exit::Finding,
            None => Exit::Error,
        };
        printed.exit.raise(exit);
        let mut notes = self.notes(&summary);
        notes.retain(|(topic, _)| printed.notes.insert(topic));
        if let Some(error) = self.error(&summary) {
            ensure!(flags.is_many(), error);
            notes.push(("error", format!("dragon: {error}")));
        }
        let repeat = flags.repeat(name, flags.form.variant(summary.problem()));
        let text = || terminal::text(message, Some(&repeat), words);
        self.progress.suspend(|| {
            notes.iter().for_each(|(_, note)| warn(note));
            match exit {
                _ if flags.json => {
                    print(english.translated(data_words()).json(&repeat), printed.exit)
                }
                _ if !flags.is_many() => print_styled(&text(), printed.exit),
                Exit::Finding => {
                    print_styled(&format!("== {}\n{}\n", escape(name), text()), printed.exit)
                }
                _ => Ok(()),
            }
        })?;
        printed.summaries.push(english);
        Ok(())
    }

    /// Why a program was not judged as the user asked, if it was not.
    fn error(&self, summary: &Summary) -> Option<String> {
        if summary.verdict().is_none() {
            let place = self.flags.command.is_empty().then(|| format!("{}: ", summary.name));
            return Some(place.unwrap_or_default() + &summary.message.cause);
        }
        // Among several programs, some may well be for another problem than the inputs are.
        let has_no_input =
            self.settings.own.iter().all(|case| case.input.variant().problem != summary.problem());
        let folder = self
            .flags
            .inputs
            .as_ref()
            .filter(|_| has_no_input && summary.was_tested() && !self.flags.is_many())?;
        Some(say!(
            self.words,
            "own-inputs-of-another-problem",
            folder = files::name(folder),
            problem = summary.problem().facts().name
        ))
    }

    /// The notes on how a program was run, each with its topic, on which one note is enough.
    fn notes(&self, summary: &Summary) -> Vec<(&'static str, String)> {
        let (words, cause, mut notes) = (self.words, &summary.message.unsanitized, Vec::new());
        if summary.was_tested() && self.flags.command.is_empty() && !self.flags.upload {
            notes.extend(confinement_gap().map(|gap| ("confinement", words.of(&gap))));
        }
        notes.extend(summary.report().ran_alone.then(|| ("alone", say!(words, "note-ran-alone"))));
        if !cause.is_empty() {
            let note = say!(
                words,
                "note-not-sanitized",
                cause = cause,
                file = summary.name,
                is_one_of_many = self.flags.is_many()
            );
            notes.push(("sanitizers", note));
        }
        notes
    }
}
