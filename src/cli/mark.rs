//! `dragon mark`.

use std::cell::RefCell;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use clap::value_parser;

use super::files;
use super::flags::{AnyProblem, AnyProblemParser, FormFlags, LanguagesFlag};
use super::judges::JudgeFlags;
use super::locale::{data_words, words};
use super::output::{Exit, print, warn};
use super::progress::Progress;
use super::remote::Remote;
use crate::class::{
    Change, Event, FEEDBACK_ZIP, INDEX, Marking, Request, Row, SHEET, Store, WORKSHEET, Worksheet,
    totals,
};
use crate::disk;
use crate::problem::Folder;
use crate::report::say;
use crate::runner::confinement_gap;
use crate::server::positive_seconds;
use crate::source::Languages;
use crate::text::{digest, escape};

const EXAMPLES: &str = "\
Examples:
  dragon mark submissions.zip --out marks
  dragon mark submissions.zip --out marks --problem week-3/
  dragon mark submissions.zip --out marks --worksheet grades.csv
  dragon mark mailed.py --out marks --student 501
  dragon mark class/ --out marks --problem squares --locale ko";

/// Where there is no terminal for a progress bar, a line is logged this often.
const LOG_PAUSE: Duration = Duration::from_secs(10);

/// Mark a class from what a course site exports, with a page of feedback for each student
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Mark {
    /// The export: an archive or a folder, from a course site, or with a folder or a file for each student
    #[arg(value_name = "ZIP|DIR")]
    export: PathBuf,
    /// The folder for the marks and the pages. Give the same one again, and only new work is judged
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Take the whole export, which may be one file, as this student's work
    #[arg(long, value_name = "NAME_OR_ID", value_parser = NonEmptyStringValueParser::new())]
    student: Option<String>,
    /// Moodle's grading worksheet or Canvas's gradebook, to be written filled in as worksheet.csv
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// The column to fill, in a gradebook of several assignments
    #[arg(long, value_name = "TITLE_OR_NUMBER", requires = "worksheet")]
    assignment: Option<String>,
    /// A problem's folder, or a built-in problem. Otherwise it is the class's last, or the built-in one that most
    /// programs are for
    #[arg(long, value_parser = AnyProblemParser, ignore_case = true)]
    problem: Option<AnyProblem>,
    /// What each edit of a fix, or each mistake of form, takes off a mark [default: 15, or the last one given]
    #[arg(long, value_name = "MARKS", value_parser = value_parser!(u64).range(0..=100))]
    slip_cost: Option<u64>,
    /// Keep the fixes off the students' pages, in later runs too. The marks stay the same
    #[arg(long, env = "DRAGON_NO_FIX", value_parser = BoolishValueParser::new())]
    no_fix: bool,
    /// Put the fixes back on the students' pages
    #[arg(long)]
    show_fix: bool,
    /// The CPU time for one run, in any language [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time_limit: Option<Duration>,
    /// The memory for one run, in any language [default: the judge's]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    languages: LanguagesFlag,
    /// The seed of the private tests [default: drawn on the first run, or 1 for a folder's generators]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    judge: JudgeFlags,
    /// Run the students' programs even if this system has no sandbox for them
    #[arg(long)]
    no_sandbox: bool,
}

impl Mark {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let languages = self.languages.load()?;
        let request = self.request(languages)?;
        let mut store = Store::open(&self.out, &request, words(), data_words())?;
        let export = store.read_export(&self.export, self.student.as_deref())?;
        let read_worksheet = |path| Worksheet::read(path, self.assignment.as_deref(), words());
        let worksheet = self.worksheet.as_deref().map(read_worksheet).transpose()?;
        store.check_writable(&[SHEET, INDEX, FEEDBACK_ZIP])?;
        store.check_writable(worksheet.as_ref().map(|_| WORKSHEET).as_slice())?;
        let store = RefCell::new(store);
        let marking =
            Marking { languages, request: &request, students: &export.students, store: &store };
        if !self.judge.upload {
            self.check_sandbox(&marking)?;
            remote.server().inspect(|_| warn(&say!(words(), "mark-not-uploaded")));
        }
        export.warnings.iter().for_each(|it| warn(&format!("{}: {it}", files::name(&self.export))));

        let ending = self.judge.with_judge(remote, languages, async |judge| {
            let mut printer = Printer::new(export.students.len() as u64);
            marking.run(judge, |event| printer.print(event)).await?;
            Ok(printer.finish())
        });
        // Whatever has ended the run, the tables get every result that was finished.
        let mut store = store.into_inner();
        let written = store.finish();
        let exit = ending?;
        let has_results = written?;
        let is_interrupted = matches!(exit, Exit::Other(_));
        if is_interrupted {
            warn(&say!(words(), "mark-interrupted"));
        }
        if has_results {
            let lines = self.conclude(&store, worksheet.filter(|_| !is_interrupted))?;
            print(lines.iter().map(|line| escape(line) + "\n").collect::<String>(), exit)?;
        }
        Ok(exit)
    }

    fn request(&self, languages: Languages) -> Result<Request> {
        let problem = self.problem.as_ref();
        let folder =
            problem.map_or(Ok(None), |it| it.folder(self.form, self.judge.upload, languages))?;
        let place = |it: Arc<Folder>| {
            if self.judge.upload { Ok(it.path.clone()) } else { std::path::absolute(&it.path) }
        };
        let languages_file = self.languages.file.as_deref().map(disk::read).transpose()?;
        Ok(Request {
            options: self.form.options(problem.and_then(AnyProblem::built_in)),
            folder: folder.map(place).transpose()?,
            uploads: self.judge.upload,
            seed: self.seed,
            languages: languages_file.map(digest).unwrap_or_default(),
            time_limit: self.time_limit,
            memory_limit_mib: self.memory_limit,
            slip_cost: self.slip_cost,
            hides_fixes: (self.no_fix || self.show_fix).then_some(!self.show_fix),
        })
    }

    fn check_sandbox(&self, marking: &Marking) -> Result<()> {
        let Some(gap) = confinement_gap() else {
            return Ok(());
        };
        if marking.has_new_programs()? {
            warn(&words().of(&gap));
            if !self.no_sandbox {
                bail!(say!(words(), "mark-no-sandbox"));
            }
        }
        Ok(())
    }

    /// Fills in the worksheet, and gives the lines that end a run.
    fn conclude(&self, store: &Store, worksheet: Option<Worksheet>) -> Result<Vec<String>> {
        let path = |name| files::name(&self.out.join(name));
        let rows = store.rows();
        let earlier = rows.iter().filter(|row| row.attempt.is_some_and(|it| it.has_earlier_mark()));
        if let count @ 1.. = earlier.count() {
            warn(&say!(words(), "mark-earlier", count = count));
        }
        let mut lines = vec![totals(&rows, words())];
        if let count @ 1.. = rows.iter().filter(|row| row.note.mark.is_some()).count() {
            lines.push(say!(words(), "mark-corrections", count = count));
        }
        if let Some(filled) = worksheet.map(|it| it.fill(&rows)).transpose()? {
            store.write(WORKSHEET, &filled.csv)?;
            for (id, students) in [
                ("worksheet-only-there", filled.only_in_worksheet),
                ("worksheet-only-here", filled.only_in_class),
            ] {
                if !students.is_empty() {
                    warn(&say!(words(), id, students = students.join("; ")));
                }
            }
            lines.push(say!(
                words(),
                "worksheet-written",
                file = path(WORKSHEET),
                column = filled.column,
                grades = filled.grades,
                zip = path(FEEDBACK_ZIP)
            ));
        } else if self.out.join(WORKSHEET).exists() {
            warn(&say!(words(), "worksheet-old", file = path(WORKSHEET)));
        }
        lines.push(say!(words(), "mark-written", sheet = path(SHEET), page = path(INDEX)));
        Ok(lines)
    }
}

/// What to tell the teacher about a student's new work.
fn news(row: &Row, change: &Change) -> Option<String> {
    let student = &row.who.name;
    if change.is_unfinished {
        return Some(format!("dragon: {student}: {}", row.cause(words())));
    }
    if change.was_judged_again {
        let (old, new) =
            change.old_mark.zip(row.automatic_mark()).filter(|(old, new)| old != new)?;
        let is_overruled = row.note.mark.is_some();
        return Some(say!(
            words(),
            "mark-judged-again",
            student = student,
            old = old,
            new = new,
            is_overruled = is_overruled
        ));
    }
    let new = change.new_mark?;
    Some(match (row.note.mark, change.old_mark) {
        (Some(mark), _) => {
            say!(words(), "mark-yours-stands", student = student, mark = mark, new = new)
        }
        (None, Some(old)) if row.automatic_mark() != Some(old) => {
            say!(words(), "mark-changed", student = student, old = old, new = new)
        }
        (None, Some(old)) if new < old => {
            say!(words(), "mark-stands", student = student, old = old, new = new)
        }
        _ => return None,
    })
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
        let (row, change) = match event {
            Event::ProblemChosen(it) => {
                return warn(say!(words(), "mark-problem", problem = it.facts().name));
            }
            Event::Caveat(caveat) => return warn(words().of(&caveat)),
            Event::ProblemChanged => return warn(say!(words(), "mark-problem-changed")),
            Event::Begun { students } => {
                self.students = students as u64;
                return self.bar.set_length(self.students);
            }
            Event::Marked(row, change) => (row, change),
        };
        self.judged += u64::from(change.was_judged);
        news(&row, change).into_iter().for_each(warn);
        if let Some(fault) = &change.problem_fault {
            words().of(fault).lines().for_each(|line| warn(format!("  {line}")));
        }
        if change.is_unfinished {
            self.exit.raise(Exit::Error);
        } else if !row.report(words()).is_accepted() {
            self.exit.raise(Exit::Finding);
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
