//! The steps of `dragon test`, from its flags to its exit code.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::flags::Test;
use super::patch;
use super::submissions::submissions;
use crate::class::{News, judge_all};
use crate::cli::files;
use crate::cli::locale::{data_words, in_words, words};
use crate::cli::output::{Exit, describe, print, print_styled, warn};
use crate::cli::progress::Progress;
use crate::cli::remote::Remote;
use crate::curves::USUAL_PROBLEM;
use crate::grade::{self, Stage};
use crate::report::{Report, html, messages, say, table, terminal};
use crate::runner::confinement_gap;
use crate::settings::Settings;
use crate::text::escape;

impl Test {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let languages = self.languages.load()?;
        ensure!(self.save.is_none() || !self.is_many(), say!(words(), "save-takes-one"));
        let settings = &self.settings(languages, words())?;
        let (found, unlisted): (Vec<_>, Vec<_>) =
            submissions(&self, languages, settings.language, words())?
                .into_iter()
                .partition_result();
        unlisted.iter().for_each(|error| warn(&format!("dragon: {}", describe(error))));
        let exit = if unlisted.is_empty() { Exit::Fine } else { Exit::Error };
        let is_many = self.is_many();
        let mut printer = Printer {
            flags: &self,
            settings,
            reports: Vec::new(),
            ended: 0,
            topics: HashSet::new(),
            exit,
        };
        let ending = self.judge.with_judge(remote, languages, async |judge| {
            // By now, every file that this command reads has been opened.
            self.check_results()?;
            // For many programs, a bar counts those that are done. For one, a spinner says what is being done.
            let bar = &if is_many {
                Progress::new(Some(found.len() as u64), "{pos}/{len}")
            } else {
                Progress::new(None, "")
            };
            if let Some(folder) = &settings.folder {
                bar.set_message(say!(words(), "preparing-problem"));
                judge.prepare(folder, settings).await.map_err(in_words)?;
                bar.set_message("");
            }
            let watcher = |progress: grade::Progress| {
                if !is_many {
                    bar.set_message(messages::progress(progress, words()));
                } else if progress.stage == Stage::Fixing {
                    bar.set_message(words().of(&progress.stage));
                }
            };
            let tell = |news| match news {
                News::Verdict(report) => bar.suspend(|| printer.print_verdict(report)),
                News::End(fixed) => {
                    bar.inc(1);
                    bar.suspend(|| printer.print_end(fixed))
                }
            };
            judge_all(judge, &found, &self.sources, settings, &watcher, tell).await?;
            Ok(Exit::Fine)
        })?;
        // An interruption takes no verdict with it. If it only ends the search, it takes no file either.
        while printer.ended < printer.reports.len() {
            printer.print_end(None)?;
        }
        if printer.reports.len() < found.len() {
            return Ok(ending);
        }
        let exit = printer.finish()?;
        Ok(if ending == Exit::Fine { exit } else { ending })
    }
}

struct Printer<'a> {
    flags: &'a Test,
    settings: &'a Settings,
    /// The reports whose verdicts are known, and how many of those will get no more.
    reports: Vec<Report>,
    ended: usize,
    /// The topics on which there has been a note, since one is enough.
    topics: HashSet<&'static str>,
    exit: Exit,
}

impl Printer<'_> {
    /// Prints what is said of a program before any search for a fix.
    fn print_verdict(&mut self, english: Report) -> Result<()> {
        let report = english.translated(words());
        let exit = match report.verdict {
            Some(_) if report.is_accepted() => Exit::Fine,
            Some(_) => Exit::Finding,
            None if report.is_set_apart() => Exit::Fine,
            None => Exit::Error,
        };
        self.exit.raise(exit);
        if let Some(error) = self.error(report) {
            ensure!(self.flags.is_many(), error);
            warn(&format!("dragon: {error}"));
        }
        self.print_notes(report);
        if !self.flags.json && !self.flags.is_many() {
            print_styled(&terminal::text(report), self.exit)?;
        } else if !self.flags.json && exit == Exit::Finding {
            self.print_under_name(
                report,
                &(terminal::text(report) + &self.repeat_in_words(report)),
            )?;
        }
        self.reports.push(english);
        Ok(())
    }

    /// Prints the rest of what is said of the next program: its fix, or its one line of JSON.
    fn print_end(&mut self, fixed: Option<Report>) -> Result<()> {
        let number = self.ended;
        self.ended += 1;
        fixed.into_iter().for_each(|fixed| self.reports[number] = fixed);
        let english = &self.reports[number];
        let report = english.translated(words());
        let fix = terminal::sections(report.fix());
        if self.flags.json {
            print(english.translated(data_words()).json_line(&self.repeat(report)), self.exit)
        } else if !self.flags.is_many() {
            print_styled(&(fix + &self.repeat_in_words(report)), self.exit)
        } else if !fix.is_empty() {
            self.print_under_name(report, &fix)
        } else {
            Ok(())
        }
    }

    fn print_under_name(&self, report: &Report, text: &str) -> Result<()> {
        print_styled(&format!("== {}\n{text}\n", escape(&report.name)), self.exit)
    }

    /// The command that judges a program again.
    fn repeat(&self, report: &Report) -> String {
        self.flags
            .repeat(&report.name, self.flags.form.variant(report.problem.unwrap_or(USUAL_PROBLEM)))
    }

    fn repeat_in_words(&self, report: &Report) -> String {
        terminal::repeat(report, &self.repeat(report), words())
    }

    /// Prints the table, and writes the files that were asked for.
    fn finish(self) -> Result<Exit> {
        let translated = |words| self.reports.iter().map(|it| it.translated(words)).collect_vec();
        if let Some(path) = &self.flags.csv {
            files::write(path, table::csv(&translated(data_words())))?;
        }
        if let Some(path) = &self.flags.html {
            files::write(path, html::page(&translated(words()), words()))?;
        }
        if self.flags.is_many() && !self.flags.json {
            print(table::text(&translated(words()), words()), self.exit)?;
        }
        if let Some(path) = &self.flags.save
            && let Some(failed) = self.reports.iter().find(|it| !it.testing.input.is_empty())
        {
            files::write(path, &failed.testing.input)?;
            warn(&say!(words(), "saved-input", file = files::name(path)));
        }
        if let Some(path) = &self.flags.patch {
            patch::write(path, &self.reports)?;
        }
        let is_all_apart =
            !self.reports.is_empty() && self.reports.iter().all(Report::is_set_apart);
        ensure!(!is_all_apart, say!(words(), "all-set-apart"));
        Ok(self.exit)
    }

    /// Why a program was not judged as the user asked, if it was not.
    fn error(&self, report: &Report) -> Option<String> {
        if report.verdict.is_none() && !report.is_set_apart() {
            let file = self.flags.command.is_empty().then(|| format!("{}: ", report.name));
            return Some(file.unwrap_or_default() + &report.cause);
        }
        let folder = files::name(self.flags.inputs.as_ref()?);
        let problem = report.problem?;
        let has_no_input = self.settings.own.iter().all(|it| it.input.variant().problem != problem);
        // Among several programs, some may well be for another problem than the inputs are.
        (has_no_input && report.was_tested() && !self.flags.is_many()).then(|| {
            say!(
                words(),
                "own-inputs-of-another-problem",
                folder = folder,
                problem = problem.facts().name
            )
        })
    }

    /// Says what was unusual about the way that a program was run.
    fn print_notes(&mut self, report: &Report) {
        let ran_here =
            report.was_tested() && self.flags.command.is_empty() && !self.flags.judge.upload;
        if ran_here && self.topics.insert("confinement") {
            confinement_gap().inspect(|gap| warn(&words().of(gap)));
        }
        if report.testing.ran_alone && self.topics.insert("alone") {
            warn(&say!(words(), "note-ran-alone"));
        }
        if !report.unsanitized.is_empty() && self.topics.insert("sanitizers") {
            warn(&say!(
                words(),
                "note-not-sanitized",
                cause = report.unsanitized,
                file = report.name,
                is_one_of_many = self.flags.is_many()
            ));
        }
    }
}
