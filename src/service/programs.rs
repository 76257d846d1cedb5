//! What a server needs to run programs: its tools, its queue, and the threads that do the work.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::runtime::Handle;
use tokio::sync::{Mutex, Semaphore, watch};
use tokio_util::sync::CancellationToken;
use tonic::{Result, Status};

use super::queue::{Queue, State, Ticket};
use crate::api;
use crate::assess::Assessor;
use crate::batch::{Engine, panicked};
use crate::error::JudgeError;
use crate::grade::Verdict;
use crate::report::statement;
use crate::runner::{ProblemLimits, Stamp, check_sandbox};
use crate::source::{Language, Languages};

/// Hears what becomes of a call's program, for a server's log and metrics.
pub trait ProgramObserver: Send + Sync {
    fn started(&self, language: &'static str, time_in_queue: Duration);
    /// It has no verdict if it ran out of the call's time, or through a fault of the server's.
    fn judged(&self, language: &'static str, verdict: Option<Verdict>);
}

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
    pub(super) assessor: Assessor,
    pub(super) limits: ProgramLimits,
    queue: watch::Sender<Queue>,
    /// A search for a fix gives up its program's turn, so that no verdict waits for it. It needs a place among
    /// those that wait or run, and then a slot.
    pub(super) search_places: Arc<Semaphore>,
    pub(super) search_slots: Arc<Semaphore>,
    installed: Arc<Mutex<Installed>>,
}

/// The languages that were installed when the tools had these stamps, with their versions.
#[derive(Default)]
struct Installed {
    stamps: Vec<Stamp>,
    languages: Vec<(&'static Language, String)>,
}

/// A program's entry in the queue. Dropping it frees the place.
pub(super) struct Turn {
    queue: watch::Sender<Queue>,
    ticket: Ticket,
    since: Instant,
    limits: ProgramLimits,
}

impl Programs {
    /// Unless the programs are trusted, it fails if the sandbox does not hold on this machine, or no language works.
    pub async fn start(
        dragon: PathBuf,
        languages: Languages,
        limits: ProgramLimits,
    ) -> Result<Self, JudgeError> {
        let assessor = Assessor::with(dragon, limits.running, languages);
        if !limits.are_trusted {
            check_sandbox(&assessor.builder.pool).await?;
            assessor.builder.check_some_toolchain().await?;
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
    pub(super) async fn languages(&self, limits: Option<ProblemLimits>) -> Vec<api::Language> {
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

    pub(super) fn enqueue(&self, engine: &Engine) -> Result<Turn> {
        let mut ticket = Ticket::default();
        self.queue.send_modify(|queue| ticket = queue.add(engine.client()));
        let turn =
            Turn { queue: self.queue.clone(), ticket, since: Instant::now(), limits: self.limits };
        let state = self.queue.borrow().state(ticket);
        if state == State::Refused { Err(turn.refusal()) } else { Ok(turn) }
    }
}

impl Turn {
    /// Waits until the program may start, and tells `waiting` of each new place in the queue. Returns how
    /// long it has been there.
    pub(super) async fn wait(&self, waiting: impl Fn(usize)) -> Result<Duration> {
        let mut queue = self.queue.subscribe();
        let mut last = None;
        loop {
            let moved = queue.wait_for(|queue| Some(queue.state(self.ticket)) != last).await;
            match *last.insert(moved.expect("the turn holds a sender").state(self.ticket)) {
                State::Waiting(ahead) => waiting(ahead),
                State::Running => return Ok(self.since.elapsed()),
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

/// Does a program's work on a thread of its own, so that a huge source, which takes long to read, holds
/// up no other call. Dropping the future ends the work, and only then frees its `place`.
pub(super) async fn on_own_thread<T: Send + 'static>(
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
