//! Shares the machine's cores among all runs, by handing each to one of a few supervisors.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::Semaphore;

use super::allotment::Allotment;
use super::ending::Ending;
use super::limits::Limits;
use super::process::{Launch, Run};
use super::supervisor::{Reply, SUPERVISE};
use super::{platform, scratch};
use crate::error::JudgeError;
use crate::text::Text;

/// A supervisor that has held more output than this is not used again. It may keep that memory, which the system
/// would count towards the peak of every run that it starts.
const REUSABLE_BYTES: usize = 1 << 20;

/// Does a fixed number of runs side by side. The others wait their turn, first come first served.
/// Its clones share those slots.
#[derive(Clone)]
pub struct Pool {
    shared: Arc<Shared>,
    /// The time that the runs made through this handle and its clones may still take, if that is limited.
    allotment: Option<Arc<Allotment>>,
}

struct Shared {
    /// The `dragon` or `dragon-server` that is started as a supervisor.
    executable: PathBuf,
    size: u32,
    slots: Semaphore,
    idle: Mutex<Vec<Supervisor>>,
}

impl Pool {
    pub fn new(executable: PathBuf, size: u32) -> Self {
        let shared = Shared {
            executable,
            size,
            slots: Semaphore::new(size as usize),
            idle: Mutex::default(),
        };
        Self { shared: shared.into(), allotment: None }
    }

    /// The same pool, for runs that may use or sleep for `time` between them, or without limit.
    pub fn with_budget(&self, time: Option<Duration>) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            allotment: time.map(|time| Allotment::new(time).into()),
        }
    }

    /// How many runs it makes side by side.
    pub fn size(&self) -> u32 {
        self.shared.size
    }

    pub(super) fn executable(&self) -> &Path {
        &self.shared.executable
    }

    /// Does one run, and with `alone` no other meanwhile. Everything that it started is killed when
    /// it ends, or when this future is dropped.
    ///
    /// If a SIGKILL that we did not send ends the run or its supervisor, the run is made once more, alone.
    /// That is done here and not by the grader, since compilers, shrinking and `dragon run` need it too.
    pub(super) async fn run(
        &self,
        launch: &Launch,
        input: &Text,
        alone: bool,
    ) -> Result<Run, JudgeError> {
        match self.attempt(launch, input, alone).await {
            Ok(run) if run.ending.is_sigkill() => {}
            Err(JudgeError::SupervisorEnded { .. }) => {
                // Whatever ended one may have ended the others.
                lock(&self.shared.idle).clear();
                scratch::remove_stale();
            }
            result => return result,
        }
        match self.attempt(launch, input, true).await? {
            Run { ending: Ending::Killed, .. } => Err(JudgeError::Killed),
            run => Ok(Run { repeats_killed_run: true, ..run }),
        }
    }

    async fn attempt(&self, launch: &Launch, input: &Text, alone: bool) -> Result<Run, JudgeError> {
        let _slots = self.shared.slots.acquire_many(if alone { self.size() } else { 1 }).await;
        let Some(allotment) = &self.allotment else {
            return self.supervise(launch, input).await;
        };
        let time = launch.limits.time.min(allotment.left());
        if time.is_zero() {
            return Err(JudgeError::OutOfTime);
        }
        let shortened = Launch { limits: Limits { time, ..launch.limits }, ..launch.clone() };
        let run = allotment.spend_on(self.supervise(&shortened, input)).await?;
        if run.ending.is_time_out() && time < launch.limits.time {
            Err(JudgeError::OutOfTime)
        } else {
            Ok(run)
        }
    }

    async fn supervise(&self, launch: &Launch, input: &Text) -> Result<Run, JudgeError> {
        let idle = lock(&self.shared.idle).pop();
        let supervisor = idle.map_or_else(|| Supervisor::start(self.executable()), Ok);
        let mut supervisor =
            supervisor.map_err(|error| JudgeError::cannot_start(self.executable(), &error))?;
        let reply = supervisor.run(launch, input).await;
        let run = reply.map_err(|_| JudgeError::SupervisorEnded {
            executable: self.executable().display().to_string(),
        })?;
        if run.as_ref().map_or(0, |it| it.stdout.len()) <= REUSABLE_BYTES {
            lock(&self.shared.idle).push(supervisor);
        }
        run
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fields are dropped in order: closing the pipes tells the process to end, and then it is awaited.
struct Supervisor {
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    _process: Awaited,
}

impl Supervisor {
    fn start(executable: &Path) -> io::Result<Self> {
        let mut command = Command::new(executable);
        command.arg(SUPERVISE).env_remove("DRAGON_TOKEN");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        platform::detach(command.stderr(Stdio::null()));
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout)) = (child.stdin.take(), child.stdout.take()) else {
            unreachable!("both are piped");
        };
        Ok(Self {
            requests: ChildStdin::from_std(stdin)?,
            replies: BufReader::new(ChildStdout::from_std(stdout)?),
            _process: Awaited(child),
        })
    }

    /// The outer error is that of the pipes to the supervisor.
    async fn run(&mut self, launch: &Launch, input: &Text) -> io::Result<Result<Run, JudgeError>> {
        let request = serde_json::to_string(&(launch, input))? + "\n";
        self.requests.write_all(request.as_bytes()).await?;
        self.requests.flush().await?;
        let mut line = String::new();
        self.replies.read_line(&mut line).await?;
        let (mut run, length) = match serde_json::from_str::<Reply>(&line)? {
            Ok(reply) => reply,
            Err(error) => return Ok(Err(error)),
        };
        run.stdout = vec![0; length];
        self.replies.read_exact(&mut run.stdout).await?;
        Ok(Ok(run))
    }
}

/// Dropping it blocks for the moment that a supervisor needs to end its run. So an abandoned run is
/// gone before its slot is given to the next.
struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
