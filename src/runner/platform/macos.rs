//! What macOS adds to Unix. It cannot adopt orphans, so a run is its process group and no more.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use nix::libc;

use super::confinement::{Confinement, ConfinementGap};
use crate::runner::limits::{Limits, Sample};

/// The stack limit cannot be raised past about 64 MiB, so the linker sets a stack of 512 MiB, which
/// is the most that it allows on arm64.
pub const C_FLAGS: &[&str] = &["-Wl,-stack_size,0x20000000"];
pub const RUST_FLAGS: &[&str] = &["-Clink-arg=-Wl,-stack_size,0x20000000"];
pub const SANITIZER_FLAGS: Option<&[&str]> = Some(&[]);

/// These tell Apple's tools which Xcode to use.
pub const SYSTEM_VARIABLES: &[&str] = &["DEVELOPER_DIR", "SDKROOT"];
/// `ru_maxrss` is in bytes.
pub const MAXRSS_UNIT: u64 = 1;

/// The system caps every stack limit, so a low one is nothing that the user could mend.
pub const HAS_ANY_STACK: bool = false;

/// More processes than any limit allows.
const MOST_LISTED: usize = 8192;

#[allow(unsafe_code)]
unsafe extern "C" {
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> libc::c_int;
}

pub fn become_supervisor() -> io::Result<()> {
    Ok(())
}

pub fn can_execute_in(_folder: &Path) -> bool {
    true
}

/// Nothing has to be done before `exec`.
pub fn prepare(
    _limits: &Limits,
    _confinement: Option<Confinement>,
) -> io::Result<impl FnMut() -> io::Result<()> + use<>> {
    Ok(|| Ok(()))
}

pub fn confinement_gap() -> Option<ConfinementGap> {
    Some(ConfinementGap::Everything)
}

/// A run that has been started.
pub struct Started {
    /// The id of its first process, and of its process group.
    pub id: u32,
}

impl Started {
    pub fn new(mut command: Command, _: &Limits, _: Option<Confinement>) -> io::Result<Self> {
        Ok(Self { id: command.spawn()?.id() })
    }

    pub fn sample(&self, _limits: &Limits) -> Sample {
        sample_of_group(self.id as libc::pid_t)
    }

    pub fn may_have_killed_itself(&self) -> bool {
        true
    }
}

/// What a process group uses now.
#[allow(unsafe_code)]
fn sample_of_group(group: libc::pid_t) -> Sample {
    let mut ids: [libc::pid_t; MOST_LISTED] = [0; _];
    let (buffer, size) = (ids.as_mut_ptr().cast(), size_of_val(&ids) as i32);
    // SAFETY: the call writes no more than `size` bytes. It returns how many ids it wrote.
    let count = unsafe { libc::proc_listpgrppids(group, buffer, size) };
    let mut nanoseconds_per_tick = [1, 1];
    // SAFETY: the call writes a numerator and a denominator.
    unsafe { mach_timebase_info(&mut nanoseconds_per_tick) };
    let [numerator, denominator] = nanoseconds_per_tick;
    let mut sample = Sample::default();
    for &id in ids.iter().take(count.max(0) as usize) {
        // SAFETY: the structure holds only integers, and the call writes no more than its size.
        let task = unsafe {
            let mut task: libc::proc_taskinfo = std::mem::zeroed();
            let (buffer, size) = ((&raw mut task).cast(), size_of_val(&task) as i32);
            libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, buffer, size);
            task
        };
        let ticks = task.pti_total_user + task.pti_total_system;
        sample.cpu += Duration::from_nanos(ticks) * numerator / denominator;
        sample.memory += task.pti_resident_size;
        sample.threads += task.pti_threadnum as usize;
        sample.is_awake |= task.pti_numrunning > 0;
    }
    sample
}

/// A process that has left the run's process group cannot be found.
pub fn kill_descendants() {}
