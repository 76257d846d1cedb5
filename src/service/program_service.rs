//! `ProgramService`. Its methods queue programs, and leave the judging to `assess`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::stream::{self, BoxStream, StreamExt, TryStreamExt};
use tokio::runtime::Handle;
use tokio::sync::{Mutex, Semaphore, oneshot, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tonic::{Request, Response, Result, Status};

use super::errors::status;
use super::folders::{self, Folders};
use super::queue::{Queue, State, Ticket};
use super::requests::extension;
use super::{messages, requests, trial};
use crate::api;
use crate::api::judge_program_response::Step;
use crate::api::program_service_server::ProgramService;
use crate::assess::{Assessor, Outcome, Submission};
use crate::batch::{Engine, panicked};
use crate::error::JudgeError;
use crate::grade::{Progress, Stage};
use crate::problem::Offered;
use crate::report::{Words, statement};
use crate::runner::{ProblemLimits, Stamp, check_sandbox};
use crate::settings::Settings;
use crate::source::{Language, Languages};
use crate::text::Text;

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
    /// Fixes are searched for, unless a caller asks for none.
    pub fixes: bool,
}

/// What a server needs to run programs. Its clones share one queue.
#[derive(Clone)]
pub struct Programs {
    assessor: Assessor,
    limits: ProgramLimits,
    queue: watch::Sender<Queue>,
    /// A search for a fix gives up its program's turn, so that no verdict waits for it. It needs a place among
    /// those that wait or run, and then a slot.
    search_places: Arc<Semaphore>,
    search_slots: Arc<Semaphore>,
    installed: Arc<Mutex<Installed>>,
}

/// The languages that were installed when the tools had these stamps, with their versions.
#[derive(Default)]
struct Installed {
    stamps: Vec<Stamp>,
    languages: Vec<(&'static Language, String)>,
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
        Ok(Self {
            assessor,
            limits,
            queue,
            search_places: Semaphore::new(limits.running as usize + limits.queued as usize).into(),
            search_slots: Semaphore::new(limits.running as usize).into(),
            installed: Arc::default(),
        })
    }

    /// How many programs are running, and how many are waiting.
    pub fn load(&self) -> [usize; 2] {
        self.queue.borrow().load()
    }

    /// The languages that are installed, with their limits for a problem that has these.
    async fn languages(&self, limits: Option<ProblemLimits>) -> Vec<api::Language> {
        let builder = &self.assessor.builder;
        let with_version = async |language: &'static Language| {
            Some((language, builder.version(language).await.ok()?))
        };
        let mut installed = self.installed.lock().await;
        let stamps = builder.stamps();
        if installed.stamps != stamps {
            let found = join_all(builder.languages.all().map(with_version)).await;
            *installed = Installed { stamps, languages: found.into_iter().flatten().collect() };
        }
        let describe = |(language, version): &(&'static Language, String)| api::Language {
            version: version.clone(),
            ..statement::language(language, builder.languages, limits)
        };
        installed.languages.iter().map(describe).collect()
    }

    fn enqueue(&self, engine: &Engine) -> Result<Turn> {
        let mut ticket = Ticket::default();
        self.queue.send_modify(|queue| ticket = queue.add(engine.client()));
        let turn = Turn { queue: self.queue.clone(), ticket, limits: self.limits };
        let state = self.queue.borrow().state(ticket);
        if state == State::Refused { Err(turn.refusal()) } else { Ok(turn) }
    }
}

/// Each request must have an [`Engine`] among its extensions.
pub struct ProgramCalls {
    /// `None` on a server that runs none.
    pub programs: Option<Programs>,
    pub folders: Folders,
}

impl ProgramCalls {
    fn programs(&self) -> Result<&Programs> {
        let refusal = "this server runs no programs (dragon-server --run-programs)";
        self.programs.as_ref().ok_or_else(|| Status::failed_precondition(refusal))
    }

    async fn folder_statement(
        &self,
        offered: &Offered,
        words: &Words,
    ) -> Result<api::GetProblemResponse, JudgeError> {
        let Some(programs) = &self.programs else {
            return folders::statement(offered, None, words).await;
        };
        let builder = &programs.assessor.builder;
        let languages = programs.languages(Some(offered.folder.limits(builder).await?)).await;
        let statement = folders::statement(offered, Some(builder), words).await?;
        Ok(api::GetProblemResponse { languages, ..statement })
    }
}

#[tonic::async_trait]
impl ProgramService for ProgramCalls {
    type JudgeProgramStream = BoxStream<'static, Result<api::JudgeProgramResponse>>;

    async fn list_problems(
        &self,
        request: Request<api::ListProblemsRequest>,
    ) -> Result<Response<api::ListProblemsResponse>> {
        self.folders.list(request.into_inner()).await.map(Response::new)
    }

    async fn get_problem(
        &self,
        request: Request<api::GetProblemRequest>,
    ) -> Result<Response<api::GetProblemResponse>> {
        let api::GetProblemRequest { mut variant, locale } = request.into_inner();
        let words = requests::words(&locale)?;
        if let Some(offered) = self.folders.take_named(&mut variant, words).await? {
            let statement = self.folder_statement(&offered, words).await;
            return statement.map(Response::new).map_err(|error| status(&error, words));
        }
        let variant = requests::variant(variant)?;
        let examples = variant.examples().into_iter();
        Ok(Response::new(api::GetProblemResponse {
            title: statement::title(variant, words),
            statement: statement::markdown(variant, words),
            examples: examples
                .map(|it| api::Example { input: it.to_string(), answer: it.answers() })
                .collect(),
            languages: match &self.programs {
                Some(programs) => programs.languages(None).await,
                None => Vec::new(),
            },
            ..Default::default()
        }))
    }

    async fn run_program(
        &self,
        request: Request<api::RunProgramRequest>,
    ) -> Result<Response<api::RunProgramResponse>> {
        let programs = self.programs()?;
        let engine: Engine = extension(&request);
        let words = requests::words_for(&request, &request.get_ref().locale)?;
        let api::RunProgramRequest { program, mut variant, input, .. } = request.into_inner();
        let folder = self.folders.take_named(&mut variant, words).await?.map(|it| it.folder);
        let options = requests::options(variant)?;
        let (source, language) =
            requests::source(program, programs.assessor.builder.languages, words)?;
        let turn = programs.enqueue(&engine)?;
        turn.wait(|_| {}).await?;
        let assessor = programs.assessor.with_budget(programs.limits.time);
        let settings = Settings { language, hides_secrets: true, ..Settings::default() };
        if let Some(folder) = folder {
            let running = async move {
                let input = Text::tidied(input.as_bytes());
                trial::run_on_folder(source, input, folder, settings, &assessor, words).await
            };
            let response = on_own_thread(turn, running).await?;
            return response.map(Response::new).map_err(|error| status(&error, words));
        }
        let stdin = Text::from(&*input);
        let ran =
            on_own_thread(turn, async move { assessor.run_once(source, &settings, &stdin).await })
                .await?;
        let response = trial::run_program(ran, input, options, &engine, words).await?;
        response.map(Response::new).map_err(|error| status(&error, words))
    }

    /// The program is judged by a task of its own, so a caller that stops reading holds up no other.
    /// Dropping the stream ends the task, and with it the program's processes.
    async fn judge_program(
        &self,
        request: Request<api::JudgeProgramRequest>,
    ) -> Result<Response<Self::JudgeProgramStream>> {
        let programs = self.programs()?;
        let engine: Engine = extension(&request);
        let words = requests::words_for(&request, &request.get_ref().locale)?;
        let mut request = request.into_inner();
        let offered = self.folders.take_named(&mut request.variant, words).await?;
        let languages = programs.assessor.builder.languages;
        let mut settings = requests::settings(&request, offered.map(|it| it.folder), languages)?;
        settings.fixes &= programs.limits.fixes;
        let (source, language) = requests::source(request.program, languages, words)?;
        let submission = Submission::File(source.name_of(source.entry()).into(), Ok(source));
        let turn = programs.enqueue(&engine)?;
        let programs = programs.clone();
        let (sender, progress) = watch::channel(api::Progress::default());
        let (verdict_sender, verdict) = oneshot::channel();
        let message = move |it: &_| messages::assessment(it, words, request.wants_translations);
        let task = tokio::spawn(async move {
            let waiting =
                |ahead| api::Progress { queue_position: ahead as i64, ..Default::default() };
            turn.wait(|ahead| _ = sender.send_replace(waiting(ahead))).await?;
            let assessor = programs.assessor.with_budget(programs.limits.time);
            let watcher = move |progress| _ = sender.send_replace(messages::progress(progress));
            let judging = async move {
                let mut assessment = assessor
                    .assess(&submission, &Settings { language, ..settings }, &watcher)
                    .await;
                if let Outcome::NotJudged(error) = &assessment.outcome {
                    return Err(status(error, words));
                }
                let verdict = message(&assessment);
                if !assessment.wants_fix() {
                    return Ok((verdict, None));
                }
                _ = verdict_sender.send(verdict.clone());
                watcher(Progress::at(Stage::Fixing, true));
                let place = programs.search_places.acquire_owned().await;
                let search = async move {
                    assessor.add_fix(&mut assessment, &watcher).await;
                    message(&assessment)
                };
                Ok((verdict, Some((place, search))))
            };
            match on_own_thread(turn, judging).await?? {
                (verdict, None) => Ok(verdict),
                (verdict, Some((place, search))) => {
                    let slot = programs.search_slots.acquire_owned().await;
                    Ok(on_own_thread((place, slot), search).await.unwrap_or(verdict))
                }
            }
        });
        Ok(Response::new(with_progress(AbortOnDropHandle::new(task), progress, verdict)))
    }
}

/// Does a program's work on a thread of its own, so that a huge source, which takes long to read, holds
/// up no other call. Dropping the future ends the work, and only then frees its `place`.
async fn on_own_thread<T: Send + 'static>(
    place: impl Send + 'static,
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T> {
    let cancel = CancellationToken::new();
    let _cancel_on_drop = cancel.clone().drop_guard();
    let thread = tokio::task::spawn_blocking(move || {
        let _place = place;
        Handle::current().block_on(cancel.run_until_cancelled(work))
    });
    thread.await.map_err(panicked)?.ok_or_else(|| panicked(()))
}

/// The progress of a task while it goes on, with its `verdict` as soon as there is one, and then its result.
fn with_progress(
    task: AbortOnDropHandle<Result<api::Assessment>>,
    progress: watch::Receiver<api::Progress>,
    mut verdict: oneshot::Receiver<api::Assessment>,
) -> BoxStream<'static, Result<api::JudgeProgramResponse>> {
    let steps = stream::unfold(Some((task, progress, Duration::ZERO)), async |state| {
        let (mut task, mut progress, pause) = state?;
        let news = async {
            tokio::time::sleep(pause).await;
            if let Ok(Err(_)) = tokio::time::timeout(PROGRESS_SILENCE, progress.changed()).await {
                // The sender is gone, so the task is about to end.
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
    let response = move |step| {
        let before_fix =
            if matches!(step, Step::Progress(_)) { verdict.try_recv().ok() } else { None };
        api::JudgeProgramResponse { step: Some(step), before_fix }
    };
    steps.map_ok(response).boxed()
}

impl Turn {
    /// Waits until the program may start, and tells `waiting` of each new place in the queue.
    async fn wait(&self, waiting: impl Fn(usize)) -> Result<()> {
        let mut queue = self.queue.subscribe();
        let mut last = None;
        loop {
            let moved = queue.wait_for(|queue| Some(queue.state(self.ticket)) != last).await;
            match *last.insert(moved.expect("the turn holds a sender").state(self.ticket)) {
                State::Waiting(ahead) => waiting(ahead),
                State::Running => return Ok(()),
                State::Refused => return Err(self.refusal()),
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
