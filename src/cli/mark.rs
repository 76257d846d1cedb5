//! `dragon mark`.

use std::cell::RefCell;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::value_parser;
use futures_util::{StreamExt, stream};
use itertools::Itertools;

use super::files;
use super::flags::{FormFlags, LanguagesFlag, problem_parser};
use super::locale::{data_words, words};
use super::output::{Exit, print, warn};
use super::place::Place;
use super::progress::Progress;
use super::remote::Remote;
use crate::assess::{Settings, Submission, commonest};
use crate::batch::cores;
use crate::class::{
    Export, MOST_PROGRAMS, Program, Record, Rules, Store, Student, Work, digest, totals,
};
use crate::curves::{ALL, BuiltIn, USUAL_PROBLEM};
use crate::explain::{MAX_PARALLEL, Verdict, own_cases};
use crate::report::say;
use crate::runner::confinement_gap;
use crate::source::Languages;
use crate::text::{escape, escape_controls};

const EXAMPLES: &str = "\
Examples:
  dragon mark submissions.zip --out marks
  dragon mark class/ --out marks --problem squares --locale ko";

/// While a run goes on, the teacher's files are written this often at most, and progress is logged less often.
const TABLES_PAUSE: Duration = Duration::from_secs(1);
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
    /// How many runs to make side by side [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_PARALLEL))]
    jobs: Option<u32>,
    /// Send the sources to --server, and have them judged there. No compiler is needed here
    #[arg(long, hide_short_help = true)]
    upload: bool,
}

impl Mark {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let (name, languages) = (files::name(&self.export), self.languages.load()?);
        self.export.metadata().context(name.clone())?;
        let store = Store::open(&self.out, words(), data_words())?;
        store.rules.as_ref().map_or(Ok(()), |rules| self.check_against(rules))?;
        let known = store.records().map(|record| &record.who).collect_vec();
        let export = Export::read(&self.export, &self.out, &known)
            .map_err(|notice| anyhow!(notice.text(words())))?;
        export.notices.iter().for_each(|notice| warn(&format!("{name}: {}", notice.text(words()))));
        ensure!(!export.students.is_empty(), say!(words(), "mark-nobody", export = name));
        if remote.server().is_some() && !self.upload {
            warn(&say!(words(), "mark-not-uploaded"));
        }
        confinement_gap().filter(|_| !self.upload).inspect(|gap| warn(&words().of(gap)));

        let (store, parallel) =
            (RefCell::new(store), self.jobs.unwrap_or(cores().min(MAX_PARALLEL as u32)));
        let ending = Place::with(remote, self.upload, parallel, languages, async |place| {
            let marker = Marker { place, languages, students: &export.students, store: &store };
            let kept = store.borrow().rules.clone();
            let rules = match kept {
                Some(rules) => rules,
                None => self.rules(marker.problem(&self).await?)?,
            };
            let settings = self.settings(&rules).with_context(|| store.borrow().damaged_rules())?;
            store.borrow_mut().begin(rules)?;
            marker.mark_all(&settings).await
        });
        // Whatever has ended the run, the tables get every result that was finished.
        let store = store.into_inner();
        let written = store.write_tables();
        let exit = ending.and_then(|exit| written.map(|()| exit))?;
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

    fn languages_digest(&self) -> Result<String> {
        Ok(self
            .languages
            .file
            .as_ref()
            .map(std::fs::read)
            .transpose()?
            .map(digest)
            .unwrap_or_default())
    }

    fn rules(&self, problem: &'static dyn BuiltIn) -> Result<Rules> {
        let mut drawn = [0; 8];
        aws_lc_rs::rand::fill(&mut drawn)?;
        let (variant, seed) =
            (self.form.variant(problem), self.seed.unwrap_or(u64::from_le_bytes(drawn)));
        Ok(Rules {
            problem: problem.facts().name.to_owned(),
            rule: variant.rule,
            rows_first: variant.rows_first,
            languages: self.languages_digest()?,
            seed: seed.to_string(),
            private_tests: variant.private_tests(seed).iter().map(ToString::to_string).collect(),
        })
    }

    /// Marks that were made in different ways must not share a sheet.
    fn check_against(&self, rules: &Rules) -> Result<()> {
        let options = self.form.options(self.problem);
        let differences = [
            ("--problem", self.problem.is_some_and(|it| it.facts().name != rules.problem)),
            ("--rule", options.rule != rules.rule),
            ("--rows-first", options.rows_first != rules.rows_first),
            ("--seed", self.seed.is_some_and(|seed| seed.to_string() != rules.seed)),
            ("--languages", self.languages_digest()? != rules.languages),
        ];
        match differences.iter().filter(|(_, differs)| *differs).map(|(flag, _)| flag).join(", ") {
            flags if flags.is_empty() => Ok(()),
            flags => bail!(say!(
                words(),
                "mark-other-settings",
                folder = files::name(&self.out),
                flags = flags
            )),
        }
    }

    /// The defaults of `dragon test`, so that a verdict is the same, with the private tests as well.
    fn settings(&self, rules: &Rules) -> Option<Settings> {
        let problem = ALL.into_iter().find(|it| it.facts().name == rules.problem)?;
        let (options, tests) = (self.form.options(Some(problem)), &rules.private_tests);
        let names = (1..=tests.len()).map(|number| format!("private-{number:02}")).collect_vec();
        let own = own_cases(tests, &names, options).ok()?;
        Some(Settings { options, own, scores_own: true, ..Settings::default() })
    }
}

struct Marker<'a> {
    place: Place,
    languages: Languages,
    students: &'a [Student],
    store: &'a RefCell<Store>,
}

impl Marker<'_> {
    /// The problem that most programs are for. Their texts usually settle that, and otherwise their runs do.
    async fn problem(&self, flags: &Mark) -> Result<&'static dyn BuiltIn> {
        if let Some(problem) = flags.problem {
            return Ok(problem);
        }
        let (mut votes, mut unclear) = (Vec::new(), Vec::new());
        for student in self.students {
            let work = self.work(student).await?;
            let vote = commonest(work.programs.iter().filter_map(Program::likely_problem));
            votes.extend(vote);
            unclear.extend((vote.is_none() && !work.programs.is_empty()).then_some(student));
        }
        let settings = Settings { options: flags.form.options(None), ..Settings::default() };
        let lead = |votes: &[_]| {
            ALL.map(|problem| votes.iter().filter(|&&it| it == problem).count())
                .into_iter()
                .reduce(usize::abs_diff)
        };
        while lead(&votes) <= Some(unclear.len())
            && let Some(student) = unclear.pop()
        {
            let work = self.work(student).await?;
            votes.extend(self.place.recognise(&submission(&work.programs[0]), &settings).await);
        }
        let problem = commonest(votes.into_iter()).unwrap_or(USUAL_PROBLEM);
        warn(&say!(words(), "mark-problem", problem = problem.facts().name));
        Ok(problem)
    }

    async fn work(&self, student: &Student) -> Result<Work> {
        let (student, languages) = (student.clone(), self.languages);
        let work = tokio::task::spawn_blocking(move || student.work(languages)).await?;
        work.with_context(|| files::name(&std::env::temp_dir()))
    }

    async fn mark_all(&self, settings: &Settings) -> Result<Exit> {
        let (total, mut exit, mut judged) = (self.students.len(), Exit::Fine, 0);
        let (progress, started) =
            (Progress::new(Some(total as u64), "{pos}/{len}"), Instant::now());
        let (mut tables_due, mut log_due) = (started, started + LOG_PAUSE);
        let mut records = stream::iter(self.students.iter().enumerate())
            .map(|(number, student)| self.mark(number, student, settings))
            .buffer_unordered(self.place.in_hand())
            .enumerate();
        while let Some((index, marked)) = records.next().await {
            let (record, is_new) = marked?;
            let summary = record.summary(words());
            if record.work.is_empty() {
                progress.suspend(|| {
                    warn(&format!("dragon: {}: {}", record.who.name, summary.message.cause))
                });
                exit.raise(Exit::Error);
            } else if summary.verdict() != Some(Verdict::Accepted) {
                exit.raise(Exit::Finding);
            }
            let (student, new) = (escape_controls(&record.who.name), record.mark);
            let old = self.store.borrow_mut().keep(record)?.and_then(|old| old.mark);
            if let Some(old) = old.filter(|&old| Some(old) != new) {
                let new = new.map_or("-".to_owned(), |mark| mark.to_string());
                progress.suspend(|| {
                    warn(&say!(words(), "mark-changed", student = student, old = old, new = new))
                });
            }
            judged += usize::from(is_new);

            let (now, done) = (Instant::now(), index + 1);
            if now >= tables_due {
                // A spreadsheet may hold the sheet open for a while. The last write reports any error.
                let _ = self.store.borrow().write_tables();
                tables_due = now + TABLES_PAUSE;
            }
            let seconds =
                started.elapsed().as_secs_f64() * (total - done) as f64 / judged.max(1) as f64;
            let estimate = say!(
                words(),
                "mark-estimate",
                minutes = seconds as u64 / 60,
                seconds = seconds as u64 % 60
            );
            if now >= log_due && !stderr().is_terminal() {
                warn(&format!("{done}/{total} {estimate}"));
                log_due = now + LOG_PAUSE;
            }
            progress.set_message(estimate);
            progress.inc(1);
        }
        drop(progress);
        warn(&say!(words(), "mark-judged", judged = judged, unchanged = total - judged));
        Ok(exit)
    }

    /// A student's record, and whether it had to be made anew.
    async fn mark(
        &self,
        number: usize,
        student: &Student,
        settings: &Settings,
    ) -> Result<(Record, bool)> {
        let (who, work) = (student.who.clone(), self.work(student).await?);
        let kept = self.store.borrow().record_of(&who, &work.digest())?;
        if let Some(record) = kept {
            return Ok((record, false));
        }
        let unlikeliness = |program: &&Program| {
            program
                .likely_problem()
                .map_or(1, |it| 2 * u8::from(Some(it) != settings.options.problem))
        };
        let mut judged = Vec::new();
        for program in work.programs.iter().sorted_by_cached_key(unlikeliness).take(MOST_PROGRAMS) {
            let summary = self.place.judge(number, &submission(program), settings, &|_| {}).await;
            let is_accepted = summary.verdict() == Some(Verdict::Accepted);
            judged.push((program, summary));
            if is_accepted {
                break;
            }
        }
        Ok((Record::of(who, &work, judged, settings.own.len()), true))
    }
}

fn submission(program: &Program) -> Submission {
    Submission::File(program.file.clone().into(), program.source.clone())
}
