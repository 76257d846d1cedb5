//! What Linux adds to Unix: adopting orphans, `/proc`, and the sandbox.
//!
//! The sandbox needs no privilege. Landlock says which `files` a run may reach, and a seccomp filter
//! which `system_calls` it may make. The `broker` decides a few calls that depend on what they name.
//! `processes` and `memory` find what a run uses.

mod broker;
mod capabilities;
mod files;
mod memory;
mod processes;
mod system_calls;

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use nix::libc;
use nix::sys::prctl::{set_child_subreaper, set_no_new_privs, set_pdeathsig};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::sys::statvfs::{FsFlags, statvfs};

use super::confinement::{Confinement, ConfinementGap};
use crate::runner::limits::{Limits, Sample};
use broker::Broker;
pub use files::SYSTEM;
pub use processes::kill_descendants;

/// On the judge's x86 a `char` is signed, and solutions keep steps of -1 in one. On ARM it is not.
pub const C_FLAGS: &[&str] = &["-fsigned-char"];
/// The stack limit of a run sets its stack, so the linker needs no flag for it.
pub const RUST_FLAGS: &[&str] = &[];
/// Where addresses are highly random (`vm.mmap_rnd_bits` = 32), a position-independent executable
/// may be loaded into the range that an older AddressSanitizer takes, and then crashes as it starts.
pub const SANITIZER_FLAGS: Option<&[&str]> = Some(&["-no-pie"]);
pub const SYSTEM_VARIABLES: &[&str] = &[];
/// `ru_maxrss` is in KiB.
pub const MAXRSS_UNIT: u64 = 1024;
/// A run can have any stack that the hard limit allows.
pub const HAS_ANY_STACK: bool = true;
/// The descriptors of one confined process, each of which every sample looks at.
const DESCRIPTORS: u64 = 512;

/// Orphans become children of this process, so that none can leave its tree. What it inherited from
/// the user's shell is not passed on to a run.
#[allow(unsafe_code)]
pub fn become_supervisor() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten();
    for descriptor in names
        .filter_map(|it| it.file_name().to_str()?.parse().ok())
        .filter(|&number: &i32| number > 2)
    {
        // SAFETY: it takes no pointer, and changes nothing but what happens at `exec`.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
    Ok(set_child_subreaper(true)?)
}

/// Returns what a run's process does before `exec`. That neither allocates nor takes a lock.
pub fn prepare(
    limits: &Limits,
    confinement: Option<Confinement>,
) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
    let mut rules = confinement.map(files::Rules::new).transpose().map_err(io::Error::other)?;
    let mut filter =
        confinement.filter(|_| Broker::get().is_none()).and_then(|_| system_calls::Filter::new());
    // This limit counts all of the user's threads, which are at most all of the machine's. It leaves
    // room for a runaway next door, and holds a fork bomb until the next sample finds it.
    let allowed = getrlimit(Resource::RLIMIT_NPROC)?.0;
    let threads = machine_threads()
        .map_or(allowed, |now| allowed.min(now + 1024 + 2 * limits.threads as u64));
    let descriptors = getrlimit(Resource::RLIMIT_NOFILE)?.1.min(DESCRIPTORS);
    Ok(move || {
        set_pdeathsig(Signal::SIGKILL)?;
        setrlimit(Resource::RLIMIT_NPROC, threads, threads)?;
        if let Some(rules) = rules.take() {
            set_no_new_privs()?;
            rules.enforce()?;
            setrlimit(Resource::RLIMIT_NOFILE, descriptors, descriptors)?;
            capabilities::drop_all()?;
        }
        filter.as_mut().map_or(Ok(()), system_calls::Filter::enforce)
    })
}

/// A run that has been started, and what must last as long as it does.
pub struct Started {
    /// The id of its first process, and of its process group.
    pub id: u32,
    is_confined: bool,
    broker: Option<&'static Broker>,
    /// The first process's folder of `/proc`. Landlock's rule for it lasts only while it is in use.
    _own_folder: Option<fs::File>,
    _lifeline: [OwnedFd; 2],
}

impl Started {
    pub fn new(
        mut command: Command,
        limits: &Limits,
        confinement: Option<Confinement>,
    ) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let lifeline = [reader.into(), writer.into()];
        let broker = confinement.and_then(|_| Broker::get());
        let id = match broker.zip(confinement) {
            Some((broker, Confinement { folder, .. })) => {
                broker.start(command, folder, limits.files.map_or(0, |(_, bytes)| bytes))?
            }
            None => command.spawn()?.id(),
        };
        kill_on_close(&lifeline, id);
        Ok(Self {
            id,
            is_confined: confinement.is_some(),
            broker,
            _own_folder: fs::File::open(format!("/proc/{id}")).ok(),
            _lifeline: lifeline,
        })
    }

    pub fn sample(&self, limits: &Limits) -> Sample {
        processes::sample(limits, self.is_confined)
    }

    /// False only if it is known that no process of the run has sent a SIGKILL.
    pub fn may_have_killed_itself(&self) -> bool {
        self.broker.is_none_or(Broker::saw_sigkill)
    }
}

/// Has the kernel kill a process group when either end of a pipe is closed, as both are when this process
/// dies in any way. Closing one end is news for the other, whose owner is then sent the chosen signal.
#[allow(unsafe_code)]
fn kill_on_close(pipe: &[OwnedFd; 2], group: u32) {
    const F_SETSIG: libc::c_int = 10;
    for end in pipe.each_ref().map(AsRawFd::as_raw_fd) {
        // SAFETY: the descriptor is open, and none of the calls takes a pointer.
        unsafe {
            libc::fcntl(end, libc::F_SETOWN, -(group as libc::c_int));
            libc::fcntl(end, F_SETSIG, libc::SIGKILL);
            libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC);
        }
    }
}

/// What this kernel cannot forbid a confined run, if anything.
pub fn confinement_gap() -> Option<ConfinementGap> {
    match (files::is_supported(), system_calls::is_supported()) {
        (true, true) => None,
        (true, false) => Some(ConfinementGap::SystemCalls),
        (false, true) => Some(ConfinementGap::Files),
        (false, false) => Some(ConfinementGap::Everything),
    }
}

pub fn can_execute_in(folder: &Path) -> bool {
    !statvfs(folder).is_ok_and(|it| it.flags().contains(FsFlags::ST_NOEXEC))
}

/// How many threads the machine has: `/proc/loadavg` gives it after a slash.
fn machine_threads() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_once('/')?.1.split(' ').next()?.parse().ok()
}
