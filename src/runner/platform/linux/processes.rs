//! Finds a run's processes in `/proc`, and what they use.
//!
//! They are found by their parents' ids, since some kernels keep no list of a process's children.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::fs::{DirEntryExt, FileTypeExt, MetadataExt};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, SysconfVar, sysconf};

use super::memory::{Holder, held_by};
use crate::runner::limits::{Limits, Sample};

/// The most that the kernel buffers in one pipe or socket, whose size the sandbox keeps as it is.
const BUFFER_BYTES: u64 = 256 << 10;

/// The size of a deleted file that is only mapped cannot be had. It counts as the part that is mapped, and at
/// least as this much, so that only a few such files can hide the rest.
const LEAST_MAPPED_BYTES: u64 = 16 << 20;

/// The flag, in the ninth field of `stat`, of a process that has not called `exec` since it was forked.
const PF_FORKNOEXEC: u64 = 0x40;

/// The processes that are known not to be under this one, and never will be. Each id comes with the
/// inode of its folder, which a later process of the same id would not have.
static STRANGERS: LazyLock<Mutex<HashMap<i32, u64>>> = LazyLock::new(Mutex::default);

/// The processes under this one, each after its parent, and with the fields of its `stat`.
fn descendants() -> Vec<(i32, Vec<String>)> {
    let mut strangers = STRANGERS.lock().unwrap_or_else(PoisonError::into_inner);
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all: HashMap<i32, u64> =
        entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.ino()))).collect();
    strangers.retain(|id, inode| all.get(id) == Some(inode));
    let own = Pid::this().as_raw();
    let unknown = all.keys().filter(|&&id| id != own && !strangers.contains_key(&id));
    let mut unknown: Vec<_> = unknown.map(|&id| (id, stat(&format!("/proc/{id}")))).collect();
    let mut found = Vec::new();
    let mut family = HashSet::from([own]);
    // A process whose parent has just ended is placed by the next sample.
    loop {
        let before = unknown.len();
        unknown.retain_mut(|(id, fields)| match field(fields, 4).map(|parent| parent as i32) {
            Some(parent) if family.contains(&parent) => {
                found.push((*id, std::mem::take(fields)));
                !family.insert(*id)
            }
            Some(parent) if parent == 0 || strangers.contains_key(&parent) => {
                strangers.insert(*id, all[id]).is_some()
            }
            _ => true,
        });
        if unknown.len() == before {
            return found;
        }
    }
}

/// What the processes that have not been reaped use now. A confined one may hide none of it.
pub fn sample(limits: &Limits, is_confined: bool) -> Sample {
    let ticks = sysconf(SysconfVar::CLK_TCK).ok().flatten().map_or(100, |value| value as u64);
    let mut sample = Sample::default();
    let mut holders = Vec::new();
    let mut unlinked = HashMap::new();
    for (id, fields) in descendants() {
        // Fields 14 to 17 are the CPU time of the process, and of the children that it has reaped.
        let used: u64 = (14..=17).filter_map(|number| field(&fields, number)).sum();
        sample.cpu += Duration::from_millis(used * 1000 / ticks);
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let threads = threads.filter_map(|it| it.file_name().to_str()?.parse().ok());
        let threads: Vec<(_, i32)> =
            threads.map(|thread| (stat(&format!("/proc/{id}/task/{thread}")), thread)).collect();
        let state = |fields: &[String], letter| fields.first().is_some_and(|state| state == letter);
        sample.threads += threads.len();
        sample.is_awake |= threads.iter().any(|(fields, _)| state(fields, "R"));
        // The first thread may have ended, and then shows nothing of what the others hold.
        if let Some(&(_, thread)) = threads.iter().find(|(fields, _)| !state(fields, "Z")) {
            let is_fork = field(&fields, 9).is_some_and(|flags| flags & PF_FORKNOEXEC != 0);
            holders.push(Holder { thread, is_fork });
            if is_confined {
                sample.memory += find_unlinked(thread, &mut unlinked) * BUFFER_BYTES;
            }
        }
    }
    sample.memory += held_by(&holders, limits.memory.unwrap_or(u64::MAX));
    sample.unlinked_bytes = unlinked.into_values().fold(0, u64::saturating_add);
    sample
}

/// Notes the size of each file, by its inode, that has no name but that a process has open or mapped.
/// Returns how many pipes and sockets it has, beside its standard streams.
fn find_unlinked(thread: i32, sizes: &mut HashMap<u64, u64>) -> u64 {
    let maps = fs::read(format!("/proc/{thread}/maps")).unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    let own =
        maps.lines().filter(|line| line.ends_with(" (deleted)") && line.contains("/dragon-run-"));
    let mapped: Vec<_> = own.filter_map(inode_and_length).collect();
    let mut buffers = 0u64;
    let descriptors = fs::read_dir(format!("/proc/{thread}/fd")).into_iter().flatten().flatten();
    for file in descriptors.filter_map(|entry| fs::metadata(entry.path()).ok()) {
        buffers += u64::from(file.file_type().is_fifo() || file.file_type().is_socket());
        if file.is_file() && file.nlink() == 0 {
            sizes.insert(file.ino(), file.len());
        }
    }
    for (inode, length) in mapped {
        sizes.entry(inode).or_insert(length.max(LEAST_MAPPED_BYTES));
    }
    buffers.saturating_sub(2)
}

/// Reads a line of `maps`, which begins `START-END PERMISSIONS OFFSET DEVICE INODE`.
fn inode_and_length(line: &str) -> Option<(u64, u64)> {
    let mut words = line.split_whitespace();
    let (start, end) = words.next()?.split_once('-')?;
    let length = u64::from_str_radix(end, 16).ok()? - u64::from_str_radix(start, 16).ok()?;
    Some((words.nth(3)?.parse().ok()?, length))
}

/// Kills the processes that have left the run's process group, as a daemon does, with the rest.
pub fn kill_descendants() {
    for (id, _) in descendants() {
        let _ = kill(Pid::from_raw(id), Signal::SIGKILL);
    }
}

/// The fields of a `stat` file from the third on. The second is a name that may hold any bytes.
fn stat(folder: &str) -> Vec<String> {
    let bytes = fs::read(format!("{folder}/stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let fields = text.rsplit(')').next().unwrap_or_default();
    fields.split_whitespace().map(str::to_owned).collect()
}

/// The field with this number in proc_pid_stat(5).
fn field(fields: &[String], number: usize) -> Option<u64> {
    fields.get(number - 3)?.parse().ok()
}
