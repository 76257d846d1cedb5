//! The steps of `dragon test`, from its flags to its exit code.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};
use futures_util::{StreamExt, stream};
use itertools::Itertools;
use tokio::runtime::Builder;

use super::flags::Test;
use super::submissions::{own_inputs, submissions};
use crate::assess::{
    Activity, Assessment, Assessor, Outcome, Prepared, Settings, Submission, commonest_problem,
};
use crate::cli::files;
use crate::cli::output::{Exit, json_line, print, print_styled, warn};
use crate::cli::progress::Progress;
use crate::cli::remote::Remote;
use crate::judge::Verdict;
use crate::report::{Words, html, json, say, table, terminal};
use crate::runner::{Languages, confinement_gap, interrupted};
use crate::text::escape;

impl Test {
    /// Programs are investigated in this process. A `--server` is only checked to be there.
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let words = Words::english();
        self.check(words)?;
        let runtime = remote
            .start_on(Builder::new_multi_thread().enable_io())?
            .runtime;
        let languages = Languages::load(self.languages.as_deref())?;
        let command = Command {
            assessor: Assessor::with(std::env::current_exe()?, self.parallel(), languages),
            settings: self.settings(languages, words)?,
            languages,
            flags: &self,
            words,
        };
        // Dropping the work kills whatever it is running, and removes what it has built.
        let exit = runtime.block_on(async {
            tokio::select! {
                biased;
                code = interrupted() => Ok(Exit::Other(code?)),
                exit = command.run() => exit,
            }
        });
        drop(command);
        runtime.shutdown_timeout(std::time::Duration::from_secs(1));
        exit
    }
}

struct Command<'a> {
    flags: &'a Test,
    words: &'a Words,
    languages: Languages,
    settings: Settings,
    assessor: Assessor,
}

/// What has been printed so far.
#[derive(Default)]
struct Printed {
    exit: Exit,
    /// The topics on which there has been a note.
    notes: HashSet<&'static str>,
}

impl Command<'_> {
    async fn run(&self) -> Result<Exit> {
        let (flags, words, mut printed) = (self.flags, self.words, Printed::default());
        let (found, unlisted): (Vec<_>, Vec<_>) =
            submissions(flags, self.languages, self.settings.language, words)?
                .into_iter()
                .partition_result();
        for error in unlisted {
            warn(&format!("dragon: {error:#}"));
            printed.exit = Exit::Trouble;
        }
        let prepared = self.prepare_all(found).await;
        let all = self.assess_all(prepared, &mut printed).await?;
        if let Some(path) = &flags.csv {
            files::write(path, table::csv(&all, words)?)?;
        }
        if let Some(path) = &flags.html {
            files::write(path, html::page(&all, words))?;
        }
        if flags.is_many() && !flags.json {
            print(table::text(&all, words), printed.exit)?;
        }
        if let Some((path, input)) = flags
            .save
            .as_ref()
            .zip(all.iter().find_map(Assessment::failing_input))
        {
            files::write(path, input)?;
            warn(&say!(words, "saved-input", file = files::name(path)));
        }
        Ok(printed.exit)
    }

    async fn prepare_all(&self, submissions: Vec<Submission>) -> Vec<Prepared> {
        let (progress, settings) = (
            self.progress(submissions.len(), self.words.of(&Activity::Building)),
            &self.settings,
        );
        let prepare =
            async |(index, submission)| (index, self.assessor.prepare(submission, settings).await);
        let prepared = stream::iter(submissions)
            .enumerate()
            .map(prepare)
            .buffer_unordered(self.in_hand());
        let by_index: BTreeMap<usize, _> = prepared.inspect(|_| progress.inc(1)).collect().await;
        by_index.into_values().collect()
    }

    /// Assesses the programs side by side, and prints their results in order.
    async fn assess_all(
        &self,
        prepared: Vec<Prepared>,
        printed: &mut Printed,
    ) -> Result<Vec<Assessment>> {
        let (flags, words, common) = (self.flags, self.words, commonest_problem(&prepared));
        let problems = prepared
            .iter()
            .map(|one| one.problem(common))
            .unique_by(|it| it.facts().name);
        let variants = problems
            .map(|problem| flags.form.variant(problem))
            .collect_vec();
        let own = flags
            .inputs
            .as_ref()
            .map(|folder| own_inputs(folder, &variants, words))
            .transpose()?;
        let settings = Settings {
            own: own.unwrap_or_default(),
            ..self.settings.clone()
        };

        let (progress, is_many) = (
            self.progress(prepared.len(), say!(words, "testing")),
            flags.is_many(),
        );
        // For many programs, the bar counts those that are done.
        let watcher = |activity| {
            if !is_many {
                progress.set_message(words.of(&activity))
            }
        };
        let assess = async |(index, one)| {
            (
                index,
                self.assessor.assess(one, common, &settings, &watcher).await,
            )
        };
        let mut assessments = stream::iter(prepared)
            .enumerate()
            .map(assess)
            .buffer_unordered(self.in_hand());
        let (mut all, mut early) = (Vec::new(), BTreeMap::new());
        while let Some((index, assessment)) = assessments.next().await {
            progress.inc(1);
            early.insert(index, assessment);
            while let Some(next) = early.remove(&all.len()) {
                progress.suspend(|| self.print(&next, printed))?;
                all.push(next);
            }
        }
        Ok(all)
    }

    /// Prints what is said of one program as soon as it is judged.
    fn print(&self, assessment: &Assessment, printed: &mut Printed) -> Result<()> {
        let (flags, words, name) = (self.flags, self.words, &assessment.name);
        for (topic, note) in self.notes(assessment) {
            if printed.notes.insert(topic) {
                warn(&note);
            }
        }
        let exit = match assessment.verdict() {
            Some(Verdict::Accepted) => Exit::Fine,
            Some(_) => Exit::Finding,
            None => Exit::Trouble,
        };
        printed.exit.raise(exit);
        if let Outcome::NotJudged(trouble) = &assessment.outcome {
            let place = assessment.language.map(|_| format!("{name}: "));
            let error = place.unwrap_or_default() + &words.of(trouble);
            if !flags.is_many() {
                bail!(error);
            }
            warn(&format!("dragon: {error}"));
        }
        let repeat = flags.repeat(name, assessment.variant);
        let text = || terminal::text(assessment, Some(&repeat), words);
        if flags.json {
            let mut line = Vec::new();
            json_line(
                &mut line,
                &json::object(assessment, flags.seed, &repeat, words),
            )?;
            print(line, printed.exit)
        } else if !flags.is_many() {
            print_styled(&text(), printed.exit)
        } else if exit == Exit::Finding {
            print_styled(&format!("== {}\n{}\n", escape(name), text()), printed.exit)
        } else {
            Ok(())
        }
    }

    /// The notes on how a program was run, each with its topic, on which one note is enough.
    fn notes(&self, assessment: &Assessment) -> Vec<(&'static str, String)> {
        let (words, mut notes) = (self.words, Vec::new());
        let Some(tested) = assessment.tested() else {
            return notes;
        };
        notes.extend(
            assessment
                .language
                .and_then(|_| confinement_gap())
                .map(|gap| ("confinement", words.of(&gap))),
        );
        notes.extend(
            tested
                .findings
                .were_runs_disturbed
                .then(|| ("alone", say!(words, "note-ran-alone"))),
        );
        if let Some(Err(trouble)) = &tested.sanitized {
            let (cause, is_many) = (words.of(trouble), self.flags.is_many());
            notes.push((
                "sanitizers",
                say!(
                    words,
                    "note-not-sanitized",
                    cause = cause,
                    file = assessment.name,
                    is_one_of_many = is_many
                ),
            ));
        }
        notes
    }

    /// How many programs are in hand at once. One that is being shrunk may keep only one core busy.
    fn in_hand(&self) -> usize {
        2 * self.flags.parallel() as usize
    }

    fn progress(&self, programs: usize, doing: String) -> Progress {
        let progress = match self.flags.is_many() {
            true => Progress::new(Some(programs as u64), "{pos}/{len}"),
            false => Progress::new(None, ""),
        };
        progress.set_message(doing);
        progress
    }
}
