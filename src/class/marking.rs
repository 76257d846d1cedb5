//! One run of marking: finds the class's problem, judges the work that is new, and keeps each result.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream};
use itertools::Itertools;

use super::export::{HandIn, Student};
use super::judge::{Described, Judge, Judged};
use super::kept::{Attempt, KeptFolder, MOST_PROGRAMS, Record, Request, Sources};
use super::row::Row;
use super::store::Store;
use super::work::{Program, Work};
use crate::assess::commonest;
use crate::curves::{ALL, BuiltIn, USUAL_PROBLEM};
use crate::error::JudgeError;
use crate::problem::Caveat;
use crate::settings::Settings;
use crate::source::{Languages, Source};

/// While a run goes on, the teacher's files are written this often at most.
const TABLES_PAUSE: Duration = Duration::from_secs(1);
/// The pause is also this many times as long as the writing, so that a large class spends no more on it.
const TABLES_PAUSE_FACTOR: u32 = 100;

/// What happens in a run, for whoever shows its progress.
pub enum Event<'a> {
    /// Nobody named the problem, and this one was chosen.
    ProblemChosen(&'static dyn BuiltIn),
    Caveat(Caveat),
    /// Some work was judged against other tests, and is now judged again.
    ProblemChanged,
    /// This many students are to be marked: those of the export, and any whose kept work is judged again.
    Begun {
        students: usize,
    },
    /// A student's record has been kept.
    Marked(Row<'a>, &'a Change),
}

/// What a run has done for one student.
#[derive(Default)]
pub struct Change {
    /// Our mark before it.
    pub old_mark: Option<u64>,
    /// Some of the work was new, and this is the best mark of that.
    pub was_judged: bool,
    pub new_mark: Option<u64>,
    /// Earlier work was judged again from the sources that were kept.
    pub was_judged_again: bool,
    /// This machine or the server failed at some of it.
    pub is_unfinished: bool,
    /// What the teacher must be told, if that was the problem's fault.
    pub problem_fault: Option<JudgeError>,
}

pub struct Marking<'a> {
    pub languages: Languages,
    pub request: &'a Request,
    pub students: &'a [Student],
    /// Students are judged side by side on one thread. None borrows it while it waits.
    pub store: &'a RefCell<Store>,
}

impl Marking<'_> {
    pub async fn run(&self, judge: &dyn Judge, mut tell: impl FnMut(Event)) -> Result<()> {
        let settings = match self.folder_place() {
            Some(place) => self.settings_of_folder(place, judge, &mut tell).await?,
            None => self.settings_of_built_in(judge, &mut tell).await?,
        };
        self.store.borrow_mut().begin()?;
        if self.store.borrow().has_outdated_work() {
            tell(Event::ProblemChanged);
        }
        let present: HashSet<_> = self.students.iter().map(|it| &it.who.key).collect();
        let absent =
            self.store.borrow().unsettled().into_iter().filter(|who| !present.contains(&who.key));
        let absent = absent.map(|who| Student { who, hand_ins: Vec::new() }).collect_vec();
        tell(Event::Begun { students: self.students.len() + absent.len() });
        let students = stream::iter(self.students.iter().chain(&absent));
        let records = students.map(|student| self.record(student, judge, &settings));
        let mut records = records.buffer_unordered(judge.capacity());
        let mut tables_due = Instant::now();
        while let Some((record, change)) = records.next().await.transpose()? {
            let mut store = self.store.borrow_mut();
            tell(Event::Marked(store.keep(record)?, &change));
            let now = Instant::now();
            if now >= tables_due {
                // A spreadsheet may hold the sheet open for a while. The last write reports any error.
                _ = store.write_tables();
                tables_due = Instant::now() + TABLES_PAUSE.max(TABLES_PAUSE_FACTOR * now.elapsed());
            }
        }
        Ok(())
    }

    fn folder_place(&self) -> Option<PathBuf> {
        self.store.borrow().folder_place.clone()
    }

    async fn settings_of_folder(
        &self,
        place: PathBuf,
        judge: &dyn Judge,
        mut tell: impl FnMut(Event),
    ) -> Result<Settings> {
        let words = self.store.borrow().words;
        let settings = self.store.borrow().rules.settings_for(&place, self.languages);
        let settings = settings.expect("the rules have been checked");
        let folder = settings.folder.as_deref().expect("they are a folder's");
        let described = judge.describe(folder, &settings, words.locale).await;
        let Described { title, digest, caveats } =
            described.map_err(|error| words.error(&error))?;
        self.store.borrow_mut().choose_folder(KeptFolder { place, title, digest })?;
        caveats.into_iter().for_each(|it| tell(Event::Caveat(it)));
        Ok(settings)
    }

    async fn settings_of_built_in(
        &self,
        judge: &dyn Judge,
        mut tell: impl FnMut(Event),
    ) -> Result<Settings> {
        if self.store.borrow().rules.is_problem_open {
            let problem = match self.request.options.problem {
                None => self
                    .commonest_problem(judge)
                    .await?
                    .inspect(|&it| tell(Event::ProblemChosen(it))),
                named => named,
            };
            self.store.borrow_mut().rules.choose(problem);
        }
        Ok(self.store.borrow().rules.settings(self.languages).expect("the rules have been checked"))
    }

    /// Whether there may be any program to be judged. A folder's tests may have changed.
    pub fn has_new_programs(&self) -> Result<bool> {
        if self.folder_place().is_some() {
            return Ok(true);
        }
        for student in self.students {
            let mut record = self.store.borrow().record_of(&student.who)?;
            for hand_in in &student.hand_ins {
                let work = unpack(hand_in, self.languages)?;
                if !work.programs.is_empty() && self.settled(&mut record, &work).is_none() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Each student has one vote. Their programs' texts usually settle it, and the programs of the others are
    /// run only for as long as that could change the result. `None` if nobody has a program.
    async fn commonest_problem(&self, judge: &dyn Judge) -> Result<Option<&'static dyn BuiltIn>> {
        let mut votes = Vec::new();
        let mut undecided = Vec::new();
        for student in self.students {
            let programs = self.programs(student).await?;
            match commonest(programs.iter().filter_map(Program::likely_problem)) {
                Some(vote) => votes.push(vote),
                None if programs.is_empty() => {}
                None => undecided.push(student),
            }
        }
        if votes.is_empty() && undecided.is_empty() {
            return Ok(None);
        }
        let lead = |votes: &[_]| {
            let [one, other] = ALL.map(|problem| votes.iter().filter(|&&it| it == problem).count());
            one.abs_diff(other)
        };
        let settings = Settings { options: self.request.options, ..Settings::default() };
        while lead(&votes) <= undecided.len()
            && let Some(student) = undecided.pop()
        {
            if let Some(program) = self.programs(student).await?.first() {
                votes.extend(judge.recognise(&program.submission(), &settings).await);
            }
        }
        Ok(Some(commonest(votes.into_iter()).unwrap_or(USUAL_PROBLEM)))
    }

    /// A student's record, with each hand-in of this export.
    async fn record(
        &self,
        student: &Student,
        judge: &dyn Judge,
        settings: &Settings,
    ) -> Result<(Record, Change)> {
        let mut record = self.store.borrow().record_of(&student.who)?;
        let slip_cost = self.store.borrow().rules.slip_cost;
        let mut change = Change { old_mark: record.mark(slip_cost), ..Change::default() };
        let digest = self.store.borrow().rules.digest().to_owned();
        let judged = async |work: &Work, is_late, change: &mut Change| {
            let attempt = attempt(work, is_late, judge, settings, &mut change.problem_fault).await;
            change.was_judged = true;
            change.is_unfinished |= attempt.is_unfinished;
            let sources = settings.folder.is_some().then(|| Sources::of(work));
            Attempt { problem_digest: digest.clone(), sources, ..attempt }
        };
        for old in record.attempts.clone() {
            let is_outdated = old.is_outdated(&digest);
            if let Some(sources) = old.sources
                && (is_outdated || old.is_unfinished && student.hand_ins.is_empty())
            {
                change.was_judged_again = true;
                let new =
                    judged(&sources.into_work(self.languages), old.is_late, &mut change).await;
                record.add(Attempt { work_digest: old.work_digest, ..new });
            }
        }
        for hand_in in &student.hand_ins {
            let work = self.work(hand_in).await?;
            if let Some(known) = self.settled(&mut record, &work) {
                known.is_late &= hand_in.is_late;
                // Format 1 has no shapes.
                for marked in known.programs.iter_mut().filter(|it| it.shape.is_empty()) {
                    let program = work.programs.iter().find(|it| it.file == marked.file);
                    marked.shape =
                        program.map(|it| it.digest_by(Source::shape_of)).unwrap_or_default();
                }
                continue;
            }
            let attempt = judged(&work, hand_in.is_late, &mut change).await;
            change.new_mark = change.new_mark.max(attempt.mark(slip_cost));
            record.add(attempt);
        }
        Ok((record, change))
    }

    /// The attempt that has this work, unless it is to be judged again. A teacher who gives the cost of a slip
    /// wants it to hold for the marks of format 1 too.
    fn settled<'r>(&self, record: &'r mut Record, work: &Work) -> Option<&'r mut Attempt> {
        let attempt = record.attempt(&work.digest())?;
        let is_outdated = attempt.has_earlier_mark() && self.request.slip_cost.is_some();
        (!attempt.is_unfinished && !is_outdated).then_some(attempt)
    }

    async fn programs(&self, student: &Student) -> Result<Vec<Program>> {
        let mut programs = Vec::new();
        for hand_in in &student.hand_ins {
            programs.extend(self.work(hand_in).await?.programs);
        }
        Ok(programs)
    }

    async fn work(&self, hand_in: &HandIn) -> Result<Work> {
        let hand_in = hand_in.clone();
        let languages = self.languages;
        tokio::task::spawn_blocking(move || unpack(&hand_in, languages)).await?
    }
}

fn unpack(hand_in: &HandIn, languages: Languages) -> Result<Work> {
    Work::of(hand_in, languages).with_context(|| std::env::temp_dir().display().to_string())
}

/// Judges programs up to the first that is accepted. Only if there is none are fixes searched for.
async fn attempt(
    work: &Work,
    is_late: bool,
    judge: &dyn Judge,
    settings: &Settings,
    fault: &mut Option<JudgeError>,
) -> Attempt {
    // Programs that seem to be for the class's problem come first, and those for another come last.
    let rank = |program: &&Program| match program.likely_problem() {
        likely if likely == settings.options.problem => 0,
        None => 1,
        Some(_) => 2,
    };
    let programs =
        work.programs.iter().sorted_by_cached_key(rank).take(MOST_PROGRAMS).collect_vec();
    let submissions = programs.iter().map(|it| it.submission()).collect_vec();
    let mut reports = Vec::new();
    let mut searches = Vec::new();
    for submission in &submissions {
        let Judged { report, search, problem_fault } =
            judge.judge(submission, settings.clone(), &|_| {}).await;
        *fault = problem_fault.or(fault.take());
        let is_accepted = report.is_accepted();
        reports.push(report);
        searches.push(search);
        if is_accepted {
            searches.clear();
            break;
        }
    }
    for (report, search) in reports.iter_mut().zip(searches) {
        if let Some(search) = search
            && let Some(searched) = search.await
        {
            *report = searched;
        }
    }
    Attempt::of(
        work,
        is_late,
        programs.into_iter().zip(reports).collect(),
        settings.own.len() as u64,
    )
}
