//! The methods of `ProgramService`. They queue programs, and leave the judging to `assess`.

use std::path::PathBuf;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::stream::{self, BoxStream, StreamExt};
use tokio::sync::{OnceCell, watch};
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;

use super::program_queue::{Place, Queue, Ticket};
use super::program_requests as requests;
use crate::api;
use crate::api::judge_program_response::Step;
use crate::assess::{Assessor, Outcome, Progress, Settings, Submission, Unbuilt};
use crate::batch::Engine;
use crate::batch::panicked;
use crate::curves::Options;
use crate::report::{Summary, Words, statement, trial};
use crate::runner::{JudgeError, check_sandbox};
use crate::source::{Language, Languages};

/// Progress is sent when it changes, but no more often than the first, and no less than the second.
const PROGRESS_PAUSE: Duration = Duration::from_millis(100);
const PROGRESS_SILENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct ProgramLimits {
    pub running: u32,
    pub queued: u32,
    /// What the builds and runs of one call may take in all.
    pub time: Duration,
    /// The programs are those of the machine's own user, and so may run where there is no sandbox.
    pub are_trusted: bool,
}

pub struct Programs {
    assessor: Assessor,
    limits: ProgramLimits,
    queue: watch::Sender<Queue>,
    /// The languages that are installed.
    languages: OnceCell<Vec<api::Language>>,
}

/// A program's entry in the queue. Dropping it frees the place.
struct Turn {
    queue: watch::Sender<Queue>,
    ticket: Ticket,
    limits: ProgramLimits,
}

impl Programs {
    /// Fails unless the programs are trusted, or the sandbox holds on this machine.
    pub async fn start(
        dragon: PathBuf,
        languages: Languages,
        limits: ProgramLimits,
    ) -> Result<Self, JudgeError> {
        let assessor = Assessor::with(dragon, limits.running, languages);
        if !limits.are_trusted {
            check_sandbox(&assessor.builder.pool).await?;
        }
        let queue = watch::Sender::new(Queue::new(limits.running as usize, limits.queued as usize));
        Ok(Self { assessor, limits, queue, languages: OnceCell::new() })
    }

    /// How many programs are running, and how many are waiting.
    pub fn load(&self) -> [usize; 2] {
        self.queue.borrow().load()
    }

    /// `programs` is `None` on a server that runs none.
    pub async fn get_problem(
        programs: Option<&Self>,
        request: api::GetProblemRequest,
    ) -> Result<api::GetProblemResponse, Status> {
        let (words, options) = (
            requests::words(&request.locale)?,
            Options::try_from(request.variant.unwrap_or_default())?,
        );
        let variant = options.of(options
            .problem
            .ok_or_else(|| Status::invalid_argument("variant.problem must be set"))?);
        Ok(api::GetProblemResponse {
            title: statement::title(variant, words),
            statement: statement::markdown(variant, words),
            examples: variant
                .examples()
                .iter()
                .map(|input| api::Example { input: input.to_string(), answer: input.answers() })
                .collect(),
            languages: match programs {
                Some(programs) => {
                    programs.languages.get_or_init(|| programs.find_languages()).await.clone()
                }
                None => Vec::new(),
            },
        })
    }

    async fn find_languages(&self) -> Vec<api::Language> {
        let all = self.assessor.builder.languages.all().map(|language| self.describe(language));
        join_all(all).await.into_iter().flatten().collect()
    }

    async fn describe(&self, language: &'static Language) -> Option<api::Language> {
        let builder = &self.assessor.builder;
        Some(api::Language {
            version: builder.version(language).await.ok()?,
            ..statement::language(language, builder.languages)
        })
    }

    pub async fn run(
        &self,
        engine: &Engine,
        request: api::RunProgramRequest,
    ) -> Result<api::RunProgramResponse, Status> {
        let api::RunProgramRequest { program, variant, input, locale } = request;
        let (words, options) =
            (requests::words(&locale)?, Options::try_from(variant.unwrap_or_default())?);
        let (source, language) = requests::source(program, self.assessor.builder.languages)?;
        let turn = self.enqueue(engine)?;
        turn.wait(|_| {}).await?;
        let (assessor, settings) = (
            self.assessor.with_budget(self.limits.time),
            Settings { language, ..Settings::default() },
        );
        let ran = assessor.run_once(source, &settings, &input).await;
        drop(turn);
        match ran {
            Ok(trial) => engine.check_trial(trial, input, options, words).await,
            Err(Unbuilt::Refused(error)) => Ok(trial::refused(&error, words)),
            Err(Unbuilt::Failed(error)) => Err(status(&error, words)),
        }
    }

    /// The program is judged by a task of its own, so a caller that stops reading holds up no other.
    /// Dropping the stream ends the task, and with it the program's processes.
    pub fn judge(
        &self,
        engine: &Engine,
        request: api::JudgeProgramRequest,
    ) -> Result<BoxStream<'static, Result<api::JudgeProgramResponse, Status>>, Status> {
        let (words, languages) =
            (requests::words(&request.locale)?, self.assessor.builder.languages);
        let settings = requests::settings(&request, languages)?;
        let (source, language) = requests::source(request.program, languages)?;
        let submission = Submission::File(source.name_of(source.entry()).into(), Ok(source));
        let (turn, assessor) = (self.enqueue(engine)?, self.assessor.with_budget(self.limits.time));
        let (sender, progress) = watch::channel(api::Progress::default());
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            let send = |progress| sender.send_modify(|latest| *latest = progress);
            turn.wait(|ahead| {
                send(api::Progress { queue_position: ahead as i64, ..Default::default() })
            })
            .await?;
            let watcher = |progress: Progress| send(progress.into());
            let assessment =
                assessor.assess(&submission, &Settings { language, ..settings }, &watcher).await;
            match &assessment.outcome {
                Outcome::NotJudged(error) => Err(status(error, words)),
                _ if request.wants_translations => {
                    Ok(Summary::with_translations(&assessment, words).message)
                }
                _ => Ok(Summary::of(&assessment, words).message),
            }
        }));
        let steps = stream::unfold(Some((task, progress, Duration::ZERO)), async |state| {
            let (mut task, mut progress, pause) = state?;
            let news = async {
                tokio::time::sleep(pause).await;
                if tokio::time::timeout(PROGRESS_SILENCE, progress.changed())
                    .await
                    .is_ok_and(|it| it.is_err())
                {
                    // The task is about to end.
                    std::future::pending::<()>().await;
                }
                *progress.borrow_and_update()
            };
            Some(tokio::select! {
                biased;
                latest = news => (Ok(Step::Progress(latest)), Some((task, progress, PROGRESS_PAUSE))),
                result = &mut task => (result.map_err(panicked).flatten().map(Step::Assessment), None),
            })
        });
        Ok(steps.map(|step| Ok(api::JudgeProgramResponse { step: Some(step?) })).boxed())
    }

    fn enqueue(&self, engine: &Engine) -> Result<Turn, Status> {
        let mut ticket = Ticket::default();
        self.queue.send_modify(|queue| ticket = queue.add(engine.client()));
        let turn = Turn { queue: self.queue.clone(), ticket, limits: self.limits };
        let place = self.queue.borrow().place(ticket);
        if place == Place::Refused { Err(turn.refusal()) } else { Ok(turn) }
    }
}

impl Turn {
    /// Waits until the program may start, and tells `waiting` of each new place in the queue.
    async fn wait(&self, waiting: impl Fn(usize)) -> Result<(), Status> {
        let (mut queue, mut last) = (self.queue.subscribe(), None);
        loop {
            let moved = queue.wait_for(|queue| Some(queue.place(self.ticket)) != last).await;
            match *last.insert(moved.expect("the turn holds a sender").place(self.ticket)) {
                Place::Waiting(ahead) => waiting(ahead),
                Place::Running => return Ok(()),
                Place::Refused => return Err(self.refusal()),
            }
        }
    }

    fn refusal(&self) -> Status {
        let limit = self.limits.queued;
        Status::resource_exhausted(format!(
            "the server is at its limit of {limit} waiting programs (dragon-server --max-queued-programs)"
        ))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.queue.send_modify(|queue| queue.remove(self.ticket));
    }
}

/// A fault of the server's is a status. Its cause names the server's paths, so only the log has that.
fn status(error: &JudgeError, words: &Words) -> Status {
    match error {
        JudgeError::OutOfTime => Status::resource_exhausted(words.of(error)),
        JudgeError::MissingTool { .. } => Status::failed_precondition(
            "this server does not have that language; GetProblem lists those that it has",
        ),
        _ => {
            tracing::error!(cause = Words::english().of(error), "could not judge a program");
            Status::internal("the server could not build or run programs; its log has the cause")
        }
    }
}
