//! Starting, measuring and ending a run's processes on Unix.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, io};

use futures_util::future::select_all;
use itertools::Itertools;
use nix::libc;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigHandler, Signal, kill, killpg};
use nix::unistd::Pid;
use tokio::signal::unix::{SignalKind, signal};

use super::confinement::Confinement;
#[cfg(target_os = "linux")]
use super::linux as system;
#[cfg(target_os = "macos")]
use super::macos as system;
use crate::error::JudgeError;
use crate::runner::ending::Ending;
use crate::runner::limits::{Clock, Limits, MIB, Sample};
use crate::text::escape;

pub use system::{
    C_FLAGS, RUST_FLAGS, SANITIZER_FLAGS, SYSTEM_VARIABLES, become_supervisor, can_execute_in,
    confinement_gap,
};

/// The system's error for a write to a full disk.
pub const DISK_FULL: i32 = libc::ENOSPC;
/// A C `long` has 64 bits, as on the judge.
pub const HAS_NARROW_LONG: bool = false;

/// How long to go on killing a process that will not die, such as one that another user owns.
const KILL_PATIENCE: Duration = Duration::from_secs(10);

/// Each thread reserves a whole stack. Under a cap on memory, the stack is made small enough for this many.
const STACKS_IN_A_CAP: u64 = 8;

/// A run's process, and all that it starts. A process has one tree at a time, and no other child.
pub struct Tree {
    /// The first process, which leads a process group.
    root: Pid,
    /// The CPU time of the processes that have been reaped.
    reaped_micros: AtomicU64,
    /// The highest peak of memory among them.
    reaped_bytes: AtomicU64,
    has_ended: AtomicBool,
    limits: Limits,
    started: system::Started,
}

impl Tree {
    /// Starts `command`. It is confined as far as the system can see to it.
    #[allow(unsafe_code)]
    pub fn spawn(
        mut command: Command,
        limits: &Limits,
        confinement: Option<Confinement>,
    ) -> Result<Self, JudgeError> {
        let mut enter = system::prepare(limits, confinement)
            .map_err(|error| JudgeError::NoSandbox { cause: error.to_string() })?;
        // The supervisor enforces time and file size. These hold between its samples.
        let cpu_seconds = (limits.clock == Clock::Cpu).then(|| limits.time.as_secs() + 2);
        let resources = [
            (
                Resource::RLIMIT_STACK,
                Some(
                    limits.stack().min(memory_cap().map_or(u64::MAX, |cap| cap / STACKS_IN_A_CAP)),
                ),
            ),
            (Resource::RLIMIT_CORE, Some(0)),
            (Resource::RLIMIT_CPU, cpu_seconds),
            (Resource::RLIMIT_FSIZE, limits.files.map(|(_, most)| most + 1)),
        ];
        let before_exec = move || {
            for (resource, wanted) in resources {
                if let Some(wanted) = wanted {
                    let ceiling = getrlimit(resource)?.1;
                    let most = wanted.min(ceiling);
                    // Programs raise their own stack limit, and would fail if they could not.
                    let is_stack = resource == Resource::RLIMIT_STACK;
                    setrlimit(resource, most, if is_stack { ceiling } else { most })?;
                }
            }
            enter()
        };
        // SAFETY: the closure only makes system calls. It neither allocates nor takes a lock.
        unsafe { command.pre_exec(before_exec) };
        let executable = command.process_group(0).get_program().to_owned();
        let started = system::Started::new(command, limits, confinement)
            .map_err(|error| JudgeError::cannot_start(executable, &error))?;
        Ok(Self {
            root: Pid::from_raw(started.id as i32),
            has_ended: AtomicBool::new(false),
            limits: *limits,
            started,
            reaped_micros: AtomicU64::new(0),
            reaped_bytes: AtomicU64::new(0),
        })
    }

    /// What the tree uses. After [`Self::wait`], what it used in all.
    pub fn sample(&self) -> Sample {
        // Read first, so that a process that is reaped meanwhile is not counted twice.
        let reaped = Duration::from_micros(self.reaped_micros.load(Relaxed));
        let alive = if self.has_ended.load(Relaxed) {
            Sample::default()
        } else {
            self.started.sample(&self.limits)
        };
        Sample {
            cpu: alive.cpu + reaped,
            memory: alive.memory.max(self.reaped_bytes.load(Relaxed)),
            ..alive
        }
    }

    /// Ends every process. It is called from another thread while [`Self::wait`] blocks.
    pub fn kill(&self) {
        let _ = killpg(self.root, Signal::SIGKILL);
        system::kill_descendants();
    }

    /// Waits for the first process, and then ends the others.
    pub fn wait(&self) -> io::Result<Ending> {
        let status = loop {
            match self.reap(0)? {
                Some((id, status)) if id == self.root => break status,
                _ => {}
            }
        };
        let _ = killpg(self.root, Signal::SIGKILL);
        let started = Instant::now();
        while let Ok(reaped) = self.reap(libc::WNOHANG)
            && started.elapsed() < KILL_PATIENCE
        {
            if reaped.is_none() {
                self.kill();
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self.has_ended.store(true, Relaxed);
        Ok(match (status.signal(), status.code()) {
            (Some(libc::SIGKILL), _) if !self.started.may_have_killed_itself() => Ending::Killed,
            (Some(number), _) => {
                let name = Signal::try_from(number).map_or("unnamed", Signal::as_str);
                Ending::Signal { number, name: name.to_owned() }
            }
            (None, Some(code @ 1..)) => Ending::ExitCode { code },
            _ => Ending::Finished,
        })
    }

    /// Reaps a child that has ended, and adds what it used. It is an error if there is no child.
    ///
    /// A child's peak of memory starts at what its parent had when it forked. That is why runs are
    /// started by a supervisor, which stays small, and not with `vfork`, which would count all of its pages.
    #[allow(unsafe_code)]
    fn reap(&self, flags: i32) -> io::Result<Option<(Pid, ExitStatus)>> {
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, and both pointers are valid during the call.
        let (id, used) = unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            (libc::wait4(-1, &mut status, flags, &mut used), used)
        };
        if id < 0 {
            return Err(io::Error::last_os_error());
        }
        let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
        let cpu = micros(used.ru_utime) + micros(used.ru_stime);
        self.reaped_micros.fetch_add(cpu, Relaxed);
        let peak = used.ru_maxrss as u64 * system::MAXRSS_UNIT;
        self.reaped_bytes.fetch_max(peak, Relaxed);
        Ok((id > 0).then(|| (Pid::from_raw(id), ExitStatus::from_raw(status))))
    }
}

/// The bytes that `ulimit -v` or `ulimit -d` allows each process, if either is set.
pub fn memory_cap() -> Option<u64> {
    let caps = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].into_iter().flat_map(getrlimit);
    caps.map(|(soft, _)| soft).filter(|&cap| cap != libc::RLIM_INFINITY).min()
}

/// The error for a `ulimit` of this process that gives a run less than `limits` do, if there is one.
///
/// A runtime reserves several times the memory that it uses, so a cap above the limit may still explain
/// a run that `has_crashed`.
pub fn low_ulimit(limits: &Limits, has_crashed: bool) -> Option<JudgeError> {
    let reserved = if has_crashed { STACKS_IN_A_CAP } else { 1 };
    let memory = limits.memory.map(|bytes| reserved * bytes);
    let stack = system::HAS_ANY_STACK.then(|| limits.stack());
    // A run is given the hard limit of the last two, where it needs that.
    let soft = |resource| getrlimit(resource).map_or(u64::MAX, |(soft, _)| soft);
    let hard = |resource| getrlimit(resource).map_or(u64::MAX, |(_, hard)| hard);
    let all = [
        ('v', soft(Resource::RLIMIT_AS), memory),
        ('d', soft(Resource::RLIMIT_DATA), memory),
        ('s', hard(Resource::RLIMIT_STACK), stack),
        ('f', hard(Resource::RLIMIT_FSIZE), limits.files.map(|(_, bytes)| bytes)),
    ];
    all.into_iter().find_map(|(flag, allowed, needed)| {
        let needed = needed.filter(|&needed| allowed < needed)?;
        Some(JudgeError::LowUlimit { flag, kib: allowed >> 10, needed_mib: needed / MIB })
    })
}

/// Makes a write past `ulimit -f` an error, where it would end this process. Unlike ignoring the signal, a
/// handler is not passed on to the runs.
#[allow(unsafe_code)]
pub fn survive_file_size_limit() {
    extern "C" fn do_nothing(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    let _ = unsafe { nix::sys::signal::signal(Signal::SIGXFSZ, SigHandler::Handler(do_nothing)) };
}

/// The bytes that this user may still write on the disk of `folder`, or 0 if no file can be made there.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = nix::sys::statvfs::statvfs(folder).ok().filter(|disk| disk.blocks() > 0)?;
    let has_no_inode = disk.files() > 0 && disk.files_available() == 0;
    #[allow(clippy::useless_conversion, reason = "macOS counts blocks in 32 bits")]
    let blocks = u64::from(disk.blocks_available());
    Some(if has_no_inode { 0 } else { blocks.saturating_mul(disk.fragment_size()) })
}

/// Whether this process may signal its parent, or read its variables. It sends no signal.
pub fn can_reach_parent() -> bool {
    kill(Pid::parent(), None).is_ok()
        || fs::read(format!("/proc/{}/environ", Pid::parent())).is_ok()
}

/// Where a build looks for programs, after its toolchain's own folder.
pub fn system_path() -> Vec<PathBuf> {
    ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).to_vec()
}

pub fn without_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Lets the owner run a file, unless it is a link. No process may be able to change it meanwhile.
pub fn make_executable(path: &Path) {
    if path.symlink_metadata().is_ok_and(|it| it.is_file()) {
        open_to_owner(path);
    }
}

/// Gives the owner every right to a file or a folder. Returns whether that changed anything.
pub fn open_to_owner(path: &Path) -> bool {
    let is_closed =
        path.symlink_metadata().is_ok_and(|it| it.permissions().mode() & 0o700 != 0o700);
    is_closed && fs::set_permissions(path, fs::Permissions::from_mode(0o700)).is_ok()
}

/// Keeps the terminal's Ctrl-C from a supervisor, which must live to end its run.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Waits until this process is asked to stop, and gives the exit code that shells expect then.
pub async fn interrupted() -> io::Result<u8> {
    let numbers = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
    let mut listeners = Vec::new();
    for number in numbers {
        listeners.push(signal(SignalKind::from_raw(number))?);
    }
    let signals = listeners.iter_mut().map(|one| Box::pin(one.recv()));
    let (_, index, _) = select_all(signals).await;
    Ok(128 + numbers[index] as u8)
}

/// The program that a user means by this name. As in a shell, a bare name is looked up on the PATH.
pub fn locate(name: OsString) -> OsString {
    name
}

/// A command line, as a shell reads it.
pub fn command_line(words: &[String]) -> String {
    words.iter().map(|word| quote(word)).join(" ")
}

/// A word that is not safe to show is spelled in bytes, which bash, zsh and POSIX 2024 read back.
fn quote(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if escape(word) == word => quoted.into_owned(),
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    }
}
