//! One run of marking: finds the class's problem, judges the work that is new, and keeps each result.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream};
use itertools::Itertools;

use super::judge::Judge;
use super::record::{MOST_PROGRAMS, Record};
use super::rules::{Request, Rules};
use super::store::Store;
use super::students::Student;
use super::work::{Program, Work};
use crate::assess::commonest;
use crate::curves::{ALL, BuiltIn, USUAL_PROBLEM};
use crate::settings::Settings;
use crate::source::Languages;

/// While a run goes on, the teacher's files are written this often at most.
const TABLES_PAUSE: Duration = Duration::from_secs(1);

/// What happens in a run, for whoever shows its progress.
pub enum Event<'a> {
    /// Nobody named the problem, and this one was chosen.
    ProblemChosen(&'static dyn BuiltIn),
    /// A student's record has been kept.
    Marked {
        record: &'a Record,
        /// The mark that the student had before this run.
        old_mark: Option<u64>,
        /// The work was judged in this run, and not in an earlier one.
        was_judged: bool,
    },
}

pub struct Marking<'a> {
    pub judge: &'a dyn Judge,
    pub languages: Languages,
    pub students: &'a [Student],
    /// Students are judged side by side on one thread. None borrows it while it waits.
    pub store: &'a RefCell<Store>,
}

impl Marking<'_> {
    pub async fn run(&self, request: &Request, mut tell: impl FnMut(Event)) -> Result<()> {
        if self.store.borrow().rules.is_none() {
            let problem = match request.options.problem {
                Some(named) => named,
                None => {
                    let chosen = self.commonest_problem(request).await?;
                    tell(Event::ProblemChosen(chosen));
                    chosen
                }
            };
            self.store.borrow_mut().begin(Rules::new(request, problem)?)?;
        }
        let settings = self.store.borrow().settings()?;
        let records = stream::iter(self.students).map(|student| self.record(student, &settings));
        let mut records = records.buffer_unordered(self.judge.capacity());
        let mut tables_due = Instant::now();
        while let Some((record, was_judged)) = records.next().await.transpose()? {
            let mut store = self.store.borrow_mut();
            let old_mark = store.mark_of(&record.who);
            tell(Event::Marked { record: store.keep(record)?, old_mark, was_judged });
            if Instant::now() >= tables_due {
                // A spreadsheet may hold the sheet open for a while. The last write reports any error.
                let _ = store.write_tables();
                tables_due = Instant::now() + TABLES_PAUSE;
            }
        }
        Ok(())
    }

    /// Each student has one vote. Their programs' texts usually settle it, and the programs of the others are
    /// run only for as long as that could change the result.
    async fn commonest_problem(&self, request: &Request) -> Result<&'static dyn BuiltIn> {
        let mut votes = Vec::new();
        let mut undecided = Vec::new();
        for student in self.students {
            let work = self.work(student).await?;
            match commonest(work.programs.iter().filter_map(Program::likely_problem)) {
                Some(vote) => votes.push(vote),
                None if work.programs.is_empty() => {}
                None => undecided.push(student),
            }
        }
        let lead = |votes: &[_]| {
            let [one, other] = ALL.map(|problem| votes.iter().filter(|&&it| it == problem).count());
            one.abs_diff(other)
        };
        let settings = Settings { options: request.options, ..Settings::default() };
        while lead(&votes) <= undecided.len()
            && let Some(student) = undecided.pop()
        {
            if let Some(program) = self.work(student).await?.programs.first() {
                votes.extend(self.judge.recognise(&program.submission(), &settings).await);
            }
        }
        Ok(commonest(votes.into_iter()).unwrap_or(USUAL_PROBLEM))
    }

    /// A student's record, and whether the work had to be judged for it.
    async fn record(&self, student: &Student, settings: &Settings) -> Result<(Record, bool)> {
        let work = self.work(student).await?;
        if let Some(kept) = self.store.borrow().record_of(&student.who, &work.digest())? {
            return Ok((kept, false));
        }
        // Programs that seem to be for the class's problem come first, and those for another come last.
        let rank = |program: &&Program| match program.likely_problem() {
            likely if likely == settings.options.problem => 0,
            None => 1,
            Some(_) => 2,
        };
        let mut judged = Vec::new();
        for program in work.programs.iter().sorted_by_cached_key(rank).take(MOST_PROGRAMS) {
            let submission = program.submission();
            let report = self.judge.judge(&submission, settings.clone(), &|_| {}).await.report;
            let is_accepted = report.is_accepted();
            judged.push((program, report));
            if is_accepted {
                break;
            }
        }
        Ok((Record::of(student.who.clone(), &work, judged, settings.own.len()), true))
    }

    async fn work(&self, student: &Student) -> Result<Work> {
        let student = student.clone();
        let languages = self.languages;
        let work = tokio::task::spawn_blocking(move || student.work(languages)).await?;
        work.with_context(|| std::env::temp_dir().display().to_string())
    }
}
