//! `dragon mark`.

use std::cell::RefCell;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;

use super::files;
use super::flags::{FormFlags, LanguagesFlag, problem_parser};
use super::judges::JudgeFlags;
use super::locale::{data_words, words};
use super::output::{Exit, print, warn};
use super::progress::Progress;
use super::remote::Remote;
use crate::class::{Event, Export, Marking, Request, Store, digest, totals};
use crate::curves::BuiltIn;
use crate::disk;
use crate::report::say;
use crate::runner::confinement_gap;
use crate::text::escape;

const EXAMPLES: &str = "\
Examples:
  dragon mark submissions.zip --out marks
  dragon mark class/ --out marks --problem squares --locale ko";

/// Where there is no terminal for a progress bar, a line is logged this often.
const LOG_PAUSE: Duration = Duration::from_secs(10);

/// Mark a class from what a course site exports, with a page of feedback for each student
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Mark {
    /// The export: a zip or a folder, from Moodle, from Canvas, or with a folder or a file for each student
    #[arg(value_name = "ZIP|DIR")]
    export: PathBuf,
    /// The folder for the marks and the pages. Give the same one again, and only new work is judged
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The class's problem. Otherwise it is the one that most programs are for
    #[arg(long, value_parser = problem_parser(), ignore_case = true)]
    problem: Option<&'static dyn BuiltIn>,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    languages: LanguagesFlag,
    /// The seed of the private tests [default: drawn on the first run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    judge: JudgeFlags,
}

impl Mark {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let name = files::name(&self.export);
        let languages = self.languages.load()?;
        self.export.metadata().context(name.clone())?;
        let languages_file = self.languages.file.as_deref().map(disk::read).transpose()?;
        let request = Request {
            options: self.form.options(self.problem),
            seed: self.seed,
            languages: languages_file.map(digest).unwrap_or_default(),
        };
        let store = Store::open(&self.out, words(), data_words())?;
        store.check(&request)?;
        let known = store.records().map(|record| &record.who).collect_vec();
        let export = Export::read(&self.export, &self.out, &known)
            .map_err(|notice| anyhow!(notice.text(words())))?;
        export.notices.iter().for_each(|notice| warn(&format!("{name}: {}", notice.text(words()))));
        ensure!(!export.students.is_empty(), say!(words(), "mark-nobody", export = name));
        if !self.judge.upload {
            remote.server().inspect(|_| warn(&say!(words(), "mark-not-uploaded")));
            confinement_gap().inspect(|gap| warn(&words().of(gap)));
        }

        let store = RefCell::new(store);
        let ending = self.judge.with_judge(remote, languages, async |judge| {
            let marking = Marking { judge, languages, students: &export.students, store: &store };
            let mut printer = Printer::new(export.students.len() as u64);
            marking.run(&request, |event| printer.print(event)).await?;
            Ok(printer.finish())
        });
        // Whatever has ended the run, the tables get every result that was finished.
        let store = store.into_inner();
        let written = store.write_tables();
        let exit = ending?;
        written?;
        if let Exit::Other(_) = exit {
            warn(&say!(words(), "mark-interrupted"));
        }
        let [sheet, page] =
            ["marks.csv", "index.html"].map(|name| files::name(&self.out.join(name)));
        let lines = [
            totals(store.records(), words()),
            say!(words(), "mark-written", sheet = sheet, page = page),
        ];
        print(lines.map(|line| escape(&line) + "\n").concat(), exit).map(|()| exit)
    }
}

/// Shows the progress of a run on stderr.
struct Printer {
    bar: Progress,
    students: u64,
    judged: u64,
    log_due: Instant,
    exit: Exit,
}

impl Printer {
    fn new(students: u64) -> Self {
        let bar = Progress::new(Some(students), "{pos}/{len}");
        Self { bar, students, judged: 0, log_due: Instant::now() + LOG_PAUSE, exit: Exit::Fine }
    }

    fn print(&mut self, event: Event) {
        let warn = |line: String| self.bar.suspend(|| warn(&line));
        let (record, old_mark) = match event {
            Event::ProblemChosen(it) => {
                return warn(say!(words(), "mark-problem", problem = it.facts().name));
            }
            Event::Marked { record, old_mark, was_judged } => {
                self.judged += u64::from(was_judged);
                (record, old_mark)
            }
        };
        let student = escape(&record.who.name);
        if record.is_to_be_retried() {
            warn(format!("dragon: {student}: {}", record.report(words()).cause));
            self.exit.raise(Exit::Error);
        } else if !record.report(words()).is_accepted() {
            self.exit.raise(Exit::Finding);
        }
        if let Some(old) = old_mark
            && old_mark != record.mark
        {
            let new = record.mark.map_or("-".to_owned(), |mark| mark.to_string());
            warn(say!(words(), "mark-changed", student = student, old = old, new = new));
        }

        self.bar.inc(1);
        let done = self.bar.position();
        let left = (self.bar.elapsed().as_secs_f64() * (self.students - done) as f64) as u64
            / self.judged.max(1);
        let estimate = say!(words(), "mark-estimate", minutes = left / 60, seconds = left % 60);
        if Instant::now() >= self.log_due && !stderr().is_terminal() {
            warn(format!("{done}/{} {estimate}", self.students));
            self.log_due = Instant::now() + LOG_PAUSE;
        }
        self.bar.set_message(estimate);
    }

    fn finish(self) -> Exit {
        drop(self.bar);
        warn(&say!(
            words(),
            "mark-judged",
            judged = self.judged,
            unchanged = self.students - self.judged
        ));
        self.exit
    }
}
