//! Answers the system calls that are harmless within a run, but that neither Landlock nor a filter can
//! keep within it: changing a file's mode or times, signalling a process, and sharing memory.
//!
//! The kernel stops such a call and notifies the supervisor (see seccomp_unotify(2)). The broker never
//! lets a call go on that names a file or another process, since the name could change meanwhile. It takes
//! hold of what is named, checks that, and acts on it itself.

// Neither the standard library nor nix wraps these calls.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr};
use std::fs::{self, File, Permissions};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{io, mem, ptr, thread};

use nix::libc::{self, *};
use nix::unistd::{Pid, SysconfVar, getpgid, getpgrp, sysconf};

use super::{capabilities, files, system_calls};

/// A command, and where the id of its process is to go.
type Start = (Command, Sender<io::Result<u32>>);

pub struct Broker {
    /// To the thread that has the filters, which every process that it starts inherits.
    starts: Sender<Start>,
}

/// What the broker knows of the supervisor's one run.
#[derive(Default)]
struct Run {
    /// With no link in its path.
    folder: PathBuf,
    /// How much more anonymous memory it may share. Such memory can be held without being resident in any
    /// process, so it has the same bound as the run's files.
    shareable_bytes: u64,
    has_sent_sigkill: bool,
}

static RUN: LazyLock<Mutex<Run>> = LazyLock::new(Mutex::default);

fn run() -> MutexGuard<'static, Run> {
    RUN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Broker {
    /// `None` where the kernel cannot notify, as in a container whose own runtime already listens. The
    /// run's filter then refuses these calls.
    pub fn get() -> Option<&'static Self> {
        static BROKER: LazyLock<Option<Broker>> = LazyLock::new(Broker::listen);
        BROKER.as_ref()
    }

    fn listen() -> Option<Self> {
        // A kernel that has Landlock is new enough for all that the broker asks of it.
        if !files::is_supported() {
            return None;
        }
        let (starts, to_start) = mpsc::channel::<Start>();
        let (installed, listener) = mpsc::channel();
        let starter = move || {
            let listener =
                capabilities::drop_all().and_then(|()| system_calls::confine_with_broker());
            let _ = installed.send(listener);
            for (mut command, id) in to_start {
                let started = command.spawn().map(|child| child.id());
                // It holds the run's ends of the pipes.
                drop(command);
                let _ = id.send(started);
            }
        };
        thread::Builder::new().spawn(starter).ok()?;
        let listener = listener.recv().ok()?.ok()?;
        let serve = move || {
            loop {
                // It fails if a signal has interrupted the caller, who then calls again.
                let _ = answer_next(&listener);
            }
        };
        thread::Builder::new().spawn(serve).ok()?;
        Some(Self { starts })
    }

    /// Starts a run that works in `folder`, and returns the id of its first process.
    pub fn start(&self, command: Command, folder: &Path, shareable_bytes: u64) -> io::Result<u32> {
        *run() = Run { folder: folder.canonicalize()?, shareable_bytes, has_sent_sigkill: false };
        let (sender, id) = mpsc::channel();
        self.starts.send((command, sender)).map_err(io::Error::other)?;
        id.recv().map_err(io::Error::other)?
    }

    /// Whether the run has sent a SIGKILL to any of its processes.
    pub fn saw_sigkill(&self) -> bool {
        run().has_sent_sigkill
    }
}

enum Answer {
    /// The kernel is to make the call as it stands.
    Proceed,
    /// The broker has done what the call asks.
    Done,
    /// The call succeeds, and then this process gets this signal. The other way round, the signal could
    /// interrupt the caller, who would then send it twice.
    Signal(OwnedFd, c_int),
    Error(c_int),
}

fn answer_next(listener: &OwnedFd) -> io::Result<()> {
    // SAFETY: the structure holds only integers, and is the one that this request fills.
    let call = unsafe {
        let mut call: seccomp_notif = mem::zeroed();
        check(ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_RECV, &mut call).into())?;
        call
    };
    // Whatever has gone wrong, the caller learns no more than that it may not do this.
    let answer = decide(&call).unwrap_or(Answer::Error(EACCES));
    let mut response = seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
    match answer {
        Answer::Proceed => response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        Answer::Error(number) => response.error = -number,
        Answer::Done | Answer::Signal(..) => {}
    }
    // SAFETY: the structure is the one that this request reads.
    check(unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &mut response) }.into())?;
    if let Answer::Signal(process, signal) = answer {
        let no_details = ptr::null::<siginfo_t>();
        // SAFETY: the descriptor is open, and the pointer may be null.
        check(unsafe {
            syscall(SYS_pidfd_send_signal, process.as_raw_fd(), signal, no_details, 0)
        })?;
    }
    Ok(())
}

#[allow(non_upper_case_globals)]
fn decide(call: &seccomp_notif) -> io::Result<Answer> {
    let caller = Caller(call.pid);
    let [first, second, third, fourth, ..] = call.data.args;
    match call.data.nr.into() {
        #[cfg(target_arch = "x86_64")]
        SYS_chmod => set_mode(&caller.own_file(AT_FDCWD, first, 0)?, second),
        SYS_fchmod => set_mode(&caller.own_file(first as c_int, 0, 0)?, second),
        SYS_fchmodat => set_mode(&caller.own_file(first as c_int, second, 0)?, third),
        SYS_utimensat => {
            let file = caller.own_file(first as c_int, second, fourth as c_int)?;
            set_times(&file, (third != 0).then(|| caller.read(third)).transpose()?)
        }
        // Those who copy a file's attributes expect this of a disk that has none, and go on.
        SYS_listxattr | SYS_llistxattr | SYS_flistxattr => Ok(Answer::Error(ENOTSUP)),
        SYS_mmap => Ok(share_memory(second)),
        SYS_kill => caller.signal(first as pid_t, second as c_int),
        SYS_tkill if first as pid_t == caller.group()? => caller.signal(0, second as c_int),
        SYS_tgkill if first as pid_t == caller.group()? => caller.signal(0, third as c_int),
        // A run's first process leaves the supervisor's group before any of the program's own code has run.
        SYS_setpgid if caller.group()? == getpgrp().as_raw() => Ok(Answer::Proceed),
        _ => Ok(Answer::Error(ENOSYS)),
    }
}

/// The thread whose call has been stopped.
struct Caller(u32);

impl Caller {
    fn read(&self, address: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; PATH_MAX as usize];
        let length = File::open(format!("/proc/{}/mem", self.0))?.read_at(&mut bytes, address)?;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// The file that a descriptor and the address of a path name, if it is in the run's folder. Landlock
    /// lets no file be moved or linked into that folder, or out of it.
    fn own_file(&self, descriptor: c_int, address: u64, flags: c_int) -> io::Result<File> {
        let mut path = PathBuf::from(match descriptor {
            AT_FDCWD => format!("/proc/{}/cwd", self.0),
            _ => format!("/proc/{}/fd/{descriptor}", self.0),
        });
        if address != 0 {
            let bytes = self.read(address)?;
            let name = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
            path.push(OsStr::from_bytes(name.to_bytes()));
        }
        let links = if flags & AT_SYMLINK_NOFOLLOW == 0 { 0 } else { O_NOFOLLOW };
        let file = File::options().read(true).custom_flags(O_PATH | links).open(path)?;
        if !fs::read_link(path_of(&file))?.starts_with(&run().folder) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(file)
    }

    /// A run is one process group, which none of its processes can leave. It has the id of the first.
    fn group(&self) -> io::Result<pid_t> {
        Ok(getpgid(Some(Pid::from_raw(self.0 as pid_t)))?.as_raw())
    }

    fn signal(&self, target: pid_t, signal: c_int) -> io::Result<Answer> {
        let group = self.group()?;
        // The group's id cannot pass to another process while the group lasts.
        let answer = if target == 0 || target.unsigned_abs() == group as u32 {
            Answer::Proceed
        } else {
            // SAFETY: it takes no pointer.
            let Ok(descriptor) = check(unsafe { syscall(SYS_pidfd_open, target, 0) }) else {
                return Ok(Answer::Error(ESRCH));
            };
            // SAFETY: the descriptor is new, so nothing else owns it.
            let process = unsafe { OwnedFd::from_raw_fd(descriptor as c_int) };
            match getpgid(Some(Pid::from_raw(target))) {
                Ok(own) if own.as_raw() == group => Answer::Signal(process, signal),
                Ok(_) => return Ok(Answer::Error(EPERM)),
                Err(_) => return Ok(Answer::Error(ESRCH)),
            }
        };
        run().has_sent_sigkill |= signal == SIGKILL;
        Ok(answer)
    }
}

fn share_memory(bytes: u64) -> Answer {
    let mut run = run();
    let page = sysconf(SysconfVar::PAGE_SIZE).ok().flatten().map_or(4096, |bytes| bytes as u64);
    let charged = bytes.checked_next_multiple_of(page);
    match charged.and_then(|bytes| run.shareable_bytes.checked_sub(bytes)) {
        Some(left) => {
            run.shareable_bytes = left;
            Answer::Proceed
        }
        None => Answer::Error(EACCES),
    }
}

/// Only the permissions are set, so that no file can be made to run as its owner.
fn set_mode(file: &File, mode: u64) -> io::Result<Answer> {
    fs::set_permissions(path_of(file), Permissions::from_mode(mode as u32 & 0o777))?;
    Ok(Answer::Done)
}

/// `times` begin with the caller's two `timespec`s. Without them, both times are now.
fn set_times(file: &File, times: Option<Vec<u8>>) -> io::Result<Answer> {
    let path = CString::new(path_of(file))?;
    let times = match &times {
        Some(bytes) if bytes.len() < size_of::<[timespec; 2]>() => {
            return Ok(Answer::Error(EFAULT));
        }
        Some(bytes) => bytes.as_ptr(),
        None => ptr::null(),
    };
    // SAFETY: both pointers are valid during the call, and the kernel needs no alignment.
    check(unsafe { syscall(SYS_utimensat, AT_FDCWD, path.as_ptr(), times, 0) })?;
    Ok(Answer::Done)
}

/// A path that leads to this very file, whatever is renamed meanwhile.
fn path_of(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

fn check(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
