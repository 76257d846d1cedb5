//! What Linux adds to Unix: adopting orphans, `/proc` and Landlock.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use nix::sys::prctl::{set_child_subreaper, set_pdeathsig};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, SysconfVar, sysconf};

use super::gap::ConfinementGap;
use crate::runner::limits::{Limits, Sample};

/// On the judge's x86 a `char` is signed, and solutions keep steps of -1 in one. On ARM it is not.
pub const C_FLAGS: &[&str] = &["-fsigned-char"];
/// The stack limit of a run sets its stack, so the linker needs no flag for it.
pub const RUST_FLAGS: &[&str] = &[];

/// Where addresses are highly random (`vm.mmap_rnd_bits` = 32), a position-independent executable
/// may be loaded into the range that an older AddressSanitizer takes, and then crashes as it starts.
pub const SANITIZER_FLAGS: Option<&[&str]> = Some(&["-no-pie"]);

/// `ru_maxrss` is in KiB.
pub const MAXRSS_UNIT: u64 = 1024;

/// More processes than any limit allows. A fork bomb makes new ones as fast as they can be listed.
const MOST_VISITED: usize = 8192;

/// Makes this process ready for a run, and returns what the run's process does before `exec`.
pub fn prepare(
    limits: &Limits,
    confined_to: Option<&Path>,
) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
    // Orphans become children of this process, so that none can leave its tree.
    set_child_subreaper(true)?;
    let mut ruleset = confined_to
        .map(ruleset)
        .transpose()
        .map_err(io::Error::other)?;
    // This limit counts all of the user's threads, which are at most all of the machine's. It leaves
    // room for a runaway next door, and holds a fork bomb until the next sample finds it.
    let allowed = getrlimit(Resource::RLIMIT_NPROC)?.0;
    let threads = machine_threads().map_or(allowed, |now| {
        allowed.min(now + 1024 + 2 * limits.threads as u64)
    });
    Ok(move || {
        set_pdeathsig(Signal::SIGKILL)?;
        setrlimit(Resource::RLIMIT_NPROC, threads, threads)?;
        match ruleset.take().map(RulesetCreated::restrict_self) {
            Some(Err(_)) => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    })
}

/// Forbids writing outside `folder`, TCP, and signals to processes outside the run. An older kernel
/// enforces the part that it knows.
fn ruleset(folder: &Path) -> Result<RulesetCreated, RulesetError> {
    let writes = AccessFs::from_write(ABI::V3);
    Ruleset::default()
        .handle_access(writes)?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(
            [folder],
            writes & !(AccessFs::MakeBlock | AccessFs::MakeChar),
        ))?
        .add_rules(path_beneath_rules(["/dev/null"], writes))
}

/// What this kernel cannot forbid a confined run, if anything.
pub fn confinement_gap() -> Option<ConfinementGap> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict().handle_access(AccessFs::WriteFile).is_err() {
        Some(ConfinementGap::NoLandlock)
    } else if strict().handle_access(AccessNet::ConnectTcp).is_err() {
        Some(ConfinementGap::OldLandlock)
    } else {
        None
    }
}

/// What the processes that have not been reaped use now.
pub fn sample(_root: Pid) -> Sample {
    let setting = |name| sysconf(name).ok().flatten().map_or(1, |value| value as u64);
    let (ticks, page) = (setting(SysconfVar::CLK_TCK), setting(SysconfVar::PAGE_SIZE));
    let mut sample = Sample::default();
    visit_descendants(|id, threads| {
        // The fields are numbered as in proc_pid_stat(5): 14 to 17 are the CPU time of the process
        // and of the children that it has reaped, and 24 is its resident pages.
        let fields = stat(&format!("/proc/{id}/stat"));
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let used: u64 = (14..=17).filter_map(field).sum();
        sample.cpu += Duration::from_millis(used * 1000 / ticks);
        sample.memory += field(24).unwrap_or(0) * page;
        sample.threads += threads.len();
        sample.is_awake = sample.is_awake
            || threads.iter().any(|thread| {
                let fields = stat(&format!("{thread}/stat"));
                fields.first().is_some_and(|state| state == "R")
            });
    });
    sample
}

/// Kills the processes that have left the run's process group, as a daemon does, with the rest.
pub fn kill_descendants() {
    visit_descendants(|id, _| {
        let _ = kill(id, Signal::SIGKILL);
    });
}

/// Calls `visit` with each process under this one and the folders of its threads, parents first.
fn visit_descendants(mut visit: impl FnMut(Pid, &[String])) {
    // The main thread starts the runs, and the kernel hands orphans to it too.
    let mut waiting = children(&format!("/proc/self/task/{}", Pid::this()));
    for _ in 0..MOST_VISITED {
        let Some(id) = waiting.pop() else { return };
        let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter();
        let threads: Vec<_> = (entries.flatten().flatten())
            .map(|thread| thread.path().display().to_string())
            .collect();
        visit(id, &threads);
        waiting.extend(threads.iter().flat_map(|thread| children(thread)));
    }
}

fn children(thread: &str) -> Vec<Pid> {
    let list = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
    let ids = list.split_whitespace().filter_map(|id| id.parse().ok());
    ids.map(Pid::from_raw).collect()
}

/// The fields of a `stat` file from the third on. The second is a name that may hold any bytes.
fn stat(path: &str) -> Vec<String> {
    let bytes = fs::read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let fields = text.rsplit(')').next().unwrap_or_default();
    fields.split_whitespace().map(str::to_owned).collect()
}

/// How many threads the machine has: `/proc/loadavg` gives it after a slash.
fn machine_threads() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_once('/')?.1.split(' ').next()?.parse().ok()
}
