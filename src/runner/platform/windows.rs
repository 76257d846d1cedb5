//! Starting, measuring and ending a run's processes on Windows, where a job object holds them.

// The Windows API has no safe wrapper for what this file does.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, ptr};

use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetExitCodeProcess, INFINITE, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};

use super::confinement::{Confinement, ConfinementGap};
use super::windows_shell::Shell;
use crate::error::JudgeError;
use crate::runner::ending::Ending;
use crate::runner::limits::{Limits, Sample};

/// A program's stack is set when it is linked, here to 512 MiB. With `-static` it cannot pick up
/// another compiler's DLLs from the PATH.
pub const C_FLAGS: &[&str] = &["-Wl,--stack,536870912", "-static"];

/// The user's `rustc` is taken to have the same linker as the one that built this program.
pub const RUST_FLAGS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/STACK:536870912"]
} else {
    &["-Clink-arg=-Wl,--stack,536870912"]
};

/// Programs for Windows do not start without some of these, and `rustc` finds its linker by the rest.
pub const SYSTEM_VARIABLES: &[&str] = &[
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "LIB",
];
/// The system's error for a write to a full disk.
pub const DISK_FULL: i32 = status::ERROR_DISK_FULL as i32;
/// A C `long` has 32 bits, where the judge's has 64.
pub const HAS_NARROW_LONG: bool = true;
/// GCC for Windows has no sanitizers.
pub const SANITIZER_FLAGS: Option<&[&str]> = None;

/// A job does not say whether its threads wait for a core, so it counts as awake for this long
/// after it last used one.
const AWAKE_FOR: Duration = Duration::from_secs(1);

/// How long to wait for killed processes to end, and so to let go of their files.
const KILL_PATIENCE: Duration = Duration::from_secs(10);

// The standard library does not give out the thread that `ResumeThread` would need.
windows_link::link!("ntdll.dll" "system" fn NtResumeProcess(process: status::HANDLE) -> i32);

/// A run's process, and all that it starts.
pub struct Tree {
    /// Closing it kills them, so they cannot outlive this process.
    job: OwnedHandle,
    root: OwnedHandle,
    /// The CPU time at the last sample, and when it last grew.
    progress: Mutex<(Duration, Instant)>,
}

impl Tree {
    /// Starts `command`. It cannot be confined to a folder here.
    pub fn spawn(
        mut command: Command,
        limits: &Limits,
        _confinement: Option<Confinement>,
    ) -> Result<Self, JudgeError> {
        if let Some(folder) = command.get_current_dir().map(Path::to_owned) {
            command.env("TMP", &folder).env("TEMP", &folder);
        }
        // SAFETY: it takes no pointer. Children inherit the mode, and so fail without a dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // This holds a fork bomb until the next sample finds it.
        let job = new_job(2 * limits.threads as u32)?;
        // Suspended, it cannot start a process before it is in the job.
        let child = command.creation_flags(CREATE_SUSPENDED).spawn();
        let mut child =
            child.map_err(|error| JudgeError::cannot_start(command.get_program(), &error))?;
        let process = child.as_raw_handle();
        // SAFETY: both handles are open.
        let started = check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), process) })
            .and_then(|()| match unsafe { NtResumeProcess(process) } {
                0.. => Ok(()),
                code => Err(io::Error::other(format!("cannot resume it ({code:#X})"))),
            });
        started.inspect_err(|_| drop(child.kill()))?;
        Ok(Self { job, root: child.into(), progress: Mutex::new((Duration::ZERO, Instant::now())) })
    }

    /// What the tree uses. After [`Self::wait`], what it used in all.
    pub fn sample(&self) -> Sample {
        let account = self.account();
        let cpu =
            Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64);
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        if cpu > progress.0 {
            *progress = (cpu, Instant::now());
        }
        // The job's own peak is of committed memory, which includes arrays that are never touched.
        let alive: u64 = self.processes().map(|one| peak_resident(&one)).sum();
        Sample {
            cpu,
            memory: alive.max(peak_resident(&self.root)),
            threads: account.ActiveProcesses as usize,
            is_awake: progress.1.elapsed() < AWAKE_FOR,
            unlinked_bytes: 0,
        }
    }

    /// Ends every process. It is called from another thread while [`Self::wait`] blocks.
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// Waits for the first process, and then ends the others.
    pub fn wait(&self) -> io::Result<Ending> {
        let mut code = 0;
        // SAFETY: the handle is open, and `code` is valid during the call.
        check(unsafe {
            WaitForSingleObject(self.root.as_raw_handle(), INFINITE);
            GetExitCodeProcess(self.root.as_raw_handle(), &mut code)
        })?;
        let started = Instant::now();
        while self.account().ActiveProcesses > 0 && started.elapsed() < KILL_PATIENCE {
            self.kill();
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(ending(code as i32))
    }

    fn account(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: that is the structure of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    /// The processes that are running, or as many of them as a [`ProcessList`] holds.
    fn processes(&self) -> impl Iterator<Item = OwnedHandle> {
        // SAFETY: that is the structure of this class.
        let list: ProcessList = unsafe { self.query(JobObjectBasicProcessIdList) };
        let ids = list.ids.into_iter().take(list.listed as usize);
        // SAFETY: it takes no pointer, and returns a new handle or null.
        ids.filter_map(|id| unsafe {
            own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)).ok()
        })
    }

    /// One class of the job's information. `T` must be its structure. What is not filled in is zero.
    unsafe fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut value = T::default();
        let job = self.job.as_raw_handle();
        let (buffer, size) = ((&raw mut value).cast(), size_of::<T>() as u32);
        // SAFETY: the call writes no more than `size` bytes.
        unsafe { QueryInformationJobObject(job, class, buffer, size, ptr::null_mut()) };
        value
    }
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[derive(Default)]
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

fn new_job(most_processes: u32) -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.ActiveProcessLimit = most_processes;
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (buffer, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
    // SAFETY: both arguments may be null, and it returns a new handle or null.
    let job = unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?;
    let class = JobObjectExtendedLimitInformation;
    // SAFETY: `limits` is the structure of this class.
    check(unsafe { SetInformationJobObject(job.as_raw_handle(), class, buffer, size) })?;
    Ok(job)
}

/// The most bytes that a process has had resident, which is still known after it ends.
fn peak_resident(process: &OwnedHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the call writes no more than `size` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

/// Takes over a new handle, which is null if the call that should have made it failed.
unsafe fn own(handle: status::HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: nothing else owns it.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

fn check(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// A crash leaves the code of its exception as the exit code.
fn ending(code: i32) -> Ending {
    let name = match code {
        0 => return Ending::Finished,
        status::STATUS_ACCESS_VIOLATION => "access-violation",
        status::STATUS_DLL_NOT_FOUND => "missing-dll",
        status::STATUS_HEAP_CORRUPTION => "heap-corruption",
        status::STATUS_ILLEGAL_INSTRUCTION => "illegal-instruction",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "division-by-zero",
        // Whatever its name says, `abort` ends with this one too.
        status::STATUS_STACK_BUFFER_OVERRUN => "aborted",
        status::STATUS_STACK_OVERFLOW => "stack-overflow",
        -0xFFFF.. => return Ending::ExitCode { code },
        _ => "",
    };
    Ending::Exception { code: format!("{code:#X}"), name: name.to_owned() }
}

pub fn confinement_gap() -> Option<ConfinementGap> {
    Some(ConfinementGap::Everything)
}

pub fn become_supervisor() -> io::Result<()> {
    Ok(())
}

pub fn can_execute_in(_folder: &Path) -> bool {
    true
}

pub fn can_reach_parent() -> bool {
    true
}

pub fn memory_cap() -> Option<u64> {
    None
}

pub fn low_ulimit(_limits: &Limits, _has_crashed: bool) -> Option<JudgeError> {
    None
}

pub fn survive_file_size_limit() {}

/// The bytes that this user may still write on the disk of `folder`.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let name: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: the name ends with a zero, and the last two pointers may be null.
    let has_worked =
        unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &mut free, ptr::null_mut(), ptr::null_mut()) };
    check(has_worked).ok().map(|()| free)
}

/// A tool finds its DLLs on the PATH, so the user's is kept.
pub fn system_path() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect()
}

/// A canonical path begins with `\\?\`, which many tools cannot read.
pub fn without_links(path: &Path) -> PathBuf {
    path.to_owned()
}

pub fn make_executable(_path: &Path) {}

pub fn open_to_owner(_path: &Path) -> bool {
    false
}

/// Keeps the console's Ctrl-C from a supervisor, which must live to end its run.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Waits for Ctrl-C or Ctrl-Break, and gives the exit code that Ctrl-C has on Unix.
pub async fn interrupted() -> io::Result<u8> {
    use tokio::signal::windows::{ctrl_break, ctrl_c};
    let mut ctrl_c = ctrl_c()?;
    let mut ctrl_break = ctrl_break()?;
    tokio::select! {
        _ = ctrl_c.recv() => {}
        _ = ctrl_break.recv() => {}
    }
    Ok(130)
}

/// The program that a user means by this name. As in `cmd`, `a.exe` may be in the current folder.
pub fn locate(name: OsString) -> OsString {
    let here = Path::new(".").join(&name);
    let is_program = here.extension().is_some_and(|own| own.eq_ignore_ascii_case("exe"));
    if is_program && here.is_file() { here.into() } else { name }
}

/// A command line, as the user's shell reads it. Only `cmd` sets `PROMPT`.
pub fn command_line(words: &[String]) -> String {
    match std::env::var_os("PROMPT") {
        Some(_) => Shell::Cmd.command_line(words),
        None => Shell::PowerShell.command_line(words),
    }
}
