//! The seccomp filter of a confined run. It allows what compilers and runtimes need, and nothing else.
//!
//! Left out are, among others: every socket but a connected pair; changing a file's owner or attributes;
//! `truncate` by name; leaving the process group; and memory that no process has resident (`memfd_create`,
//! System V, `io_uring`). A call that is left out fails with `ENOSYS`, for which the C library and the
//! runtimes have a way round. A second filter sends a few calls to the `broker`.
//!
//! The kernel takes longer to compile a filter than a small program takes to run. So where there is a broker, both
//! filters are installed once, on the thread that starts the runs, and are inherited.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::sync::LazyLock;

use nix::libc::{self, *};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// The calls that are allowed with any arguments.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files that are open, or that Landlock has a rule for.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_close, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_sendfile, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_symlinkat, SYS_linkat,
    // The connected pairs through which Node talks to its children.
    SYS_recvfrom, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Waiting.
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_restart_syscall,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_mincore, SYS_msync, SYS_membarrier,
    // Its own processes, threads and signals.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_rt_sigpending, SYS_sigaltstack, SYS_setitimer, SYS_getitimer,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    SYS_getresuid, SYS_getresgid, SYS_getrusage, SYS_times, SYS_capget, SYS_getcpu,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getrandom, SYS_uname, SYS_sysinfo,
];

/// The older forms of some of those. On ARM, the C library uses the newer ones.
#[rustfmt::skip]
const OLDER: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_creat, SYS_mkdir,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_symlink, SYS_link, SYS_poll, SYS_select, SYS_epoll_wait,
        SYS_epoll_create, SYS_pause, SYS_alarm, SYS_time, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getrlimit,
        SYS_setrlimit, SYS_getpgrp, SYS_mknod,
    ],
    // ARM's C library renames with `renameat`, which has this number there.
    _ => &[38],
};

/// It stands in a [`Filter`] for the id of the run's first process, which is not known until that exists.
const OWN_ID: u32 = 0x7D2A_604E;
const NAMESPACES: c_int = CLONE_NEWNS
    | CLONE_NEWCGROUP
    | CLONE_NEWUTS
    | CLONE_NEWIPC
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET;

/// The index of an argument, and how it compares with a value.
type Condition = (u8, SeccompCmpOp, u64);

/// A call, and the ways in which its arguments can match. With no way listed, any arguments do.
type Match = (c_long, Vec<Vec<Condition>>);

fn one_of(index: u8, values: &[c_int]) -> Vec<Vec<Condition>> {
    values.iter().map(|&value| vec![(index, Eq, value as u32 as u64)]).collect()
}

fn bits(index: u8, mask: c_int, value: c_int) -> Vec<Condition> {
    vec![(index, MaskedEq(mask as u64), value as u64)]
}

/// The calls that are allowed only with some arguments.
fn conditional() -> Vec<Match> {
    // Before Linux 6.2, Landlock lets a file that is opened only to be read be emptied.
    let opens = |index| {
        vec![
            bits(index, O_TRUNC, 0),
            bits(index, O_ACCMODE, O_WRONLY),
            bits(index, O_ACCMODE, O_RDWR),
        ]
    };
    let own_settings =
        [PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_GET_NO_NEW_PRIVS, PR_SET_NO_NEW_PRIVS];
    let dies_with_parent = vec![(0, Eq, PR_SET_PDEATHSIG as u64), (1, Eq, SIGKILL as u64)];
    let terminal =
        [TCGETS, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|it| it as c_int);
    let connected = [SOCK_STREAM, SOCK_SEQPACKET]
        .map(|kind| [bits(0, 0xFFFF, AF_UNIX), bits(1, 0xF, kind)].concat());
    vec![
        (SYS_openat, opens(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opens(1)),
        (SYS_mmap, vec![bits(3, MAP_SHARED, 0), bits(3, MAP_ANONYMOUS, 0)]),
        // A thread shares its descriptors, so that a sample finds them all in one place.
        (
            SYS_clone,
            vec![
                bits(0, NAMESPACES | CLONE_THREAD, 0),
                bits(0, NAMESPACES | CLONE_FILES, CLONE_FILES),
            ],
        ),
        (SYS_close_range, vec![bits(2, CLOSE_RANGE_UNSHARE as c_int, 0)]),
        (
            SYS_fcntl,
            one_of(
                1,
                &[
                    F_GETFD,
                    F_SETFD,
                    F_GETFL,
                    F_SETFL,
                    F_DUPFD,
                    F_DUPFD_CLOEXEC,
                    F_GETLK,
                    F_SETLK,
                    F_SETLKW,
                ],
            ),
        ),
        // Go's linker needs it. In this mode the file grows, so the limit on its size holds.
        (SYS_fallocate, one_of(1, &[0])),
        (SYS_ioctl, one_of(1, &terminal)),
        (SYS_prctl, [one_of(0, &own_settings), vec![dies_with_parent]].concat()),
        // A run's first process confines itself with these. They can only take rights away.
        (SYS_landlock_add_rule, Vec::new()),
        (SYS_landlock_restrict_self, one_of(1, &[0])),
        (SYS_prlimit64, one_of(0, &[0])),
        // This is how ARM does `getpgrp`.
        (SYS_getpgid, one_of(0, &[0])),
        (SYS_socketpair, connected.to_vec()),
    ]
}

/// The calls that the broker answers whatever their arguments.
const BROKERED: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    SYS_listxattr,
    SYS_llistxattr,
    SYS_flistxattr,
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_setpgid,
];

fn always(calls: &[c_long]) -> impl Iterator<Item = Match> {
    calls.iter().map(|&call| (call, Vec::new()))
}

/// A later match for a call replaces an earlier one.
fn compile(
    matches: impl Iterator<Item = Match>,
    if_matched: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, seccompiler::BackendError> {
    let condition = |(index, comparison, value)| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)
    };
    let rule = |way: Vec<Condition>| {
        SeccompRule::new(way.into_iter().map(condition).collect::<Result<_, _>>()?)
    };
    let mut calls = BTreeMap::new();
    for (call, ways) in matches {
        calls.insert(call, ways.into_iter().map(rule).collect::<Result<_, _>>()?);
    }
    SeccompFilter::new(calls, otherwise, if_matched, std::env::consts::ARCH.try_into()?)?.try_into()
}

/// The filter that allows the usual calls, and `more`.
fn allowing(more: impl Iterator<Item = Match>) -> Result<BpfProgram, seccompiler::BackendError> {
    let matches = always(ALLOWED).chain(always(OLDER)).chain(conditional()).chain(more);
    compile(matches, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

/// The filter of a run that has no broker. It is `None` on a processor that the library does not know, or a
/// kernel that has no seccomp.
#[allow(unsafe_code)]
static WITHOUT_BROKER: LazyLock<Option<BpfProgram>> = LazyLock::new(|| {
    // SAFETY: the pointer is null. A kernel that has filters then fails for that reason, and sets none.
    unsafe { libc::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0, 0, 0) };
    if io::Error::last_os_error().raw_os_error() != Some(EFAULT) {
        return None;
    }
    let own = OWN_ID as c_int;
    let signals = [(SYS_kill, &[0, own][..]), (SYS_tkill, &[own]), (SYS_tgkill, &[own])];
    allowing(signals.into_iter().map(|(call, targets)| (call, one_of(0, targets)))).ok()
});

pub fn is_supported() -> bool {
    WITHOUT_BROKER.is_some()
}

/// Confines the calling thread and all that it starts, and makes them wait for an answer to the broker's calls.
/// Returns the descriptor on which those calls arrive.
#[allow(unsafe_code)]
pub fn confine_with_broker() -> io::Result<OwnedFd> {
    let shared = MAP_SHARED | MAP_ANONYMOUS;
    let matches = always(BROKERED).chain([(SYS_mmap, vec![bits(3, shared, shared)])]);
    // The library has no action that notifies, so another stands in for it.
    let compiled = compile(matches, SeccompAction::Trace(0), SeccompAction::Allow);
    let mut filter = compiled.map_err(io::Error::other)?;
    replace_constant(&mut filter, SECCOMP_RET_TRACE, SECCOMP_RET_USER_NOTIF);
    let program = sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr().cast() };
    nix::sys::prctl::set_no_new_privs()?;
    let flags = SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // SAFETY: the library's instructions have the kernel's layout, and the call returns a new descriptor.
    let listener = match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) } {
        listener @ 0.. => unsafe { OwnedFd::from_raw_fd(listener as c_int) },
        _ => return Err(io::Error::last_os_error()),
    };
    let allowed =
        allowing(always(BROKERED).chain(always(&[SYS_mmap]))).map_err(io::Error::other)?;
    seccompiler::apply_filter(&allowed).map_err(io::Error::other)?;
    Ok(listener)
}

fn replace_constant(filter: &mut BpfProgram, old: u32, new: u32) {
    filter.iter_mut().filter(|it| it.k == old).for_each(|instruction| instruction.k = new);
}

/// The filter that a run installs for itself, where there is no broker.
pub struct Filter(BpfProgram);

impl Filter {
    pub fn new() -> Option<Self> {
        WITHOUT_BROKER.clone().map(Self)
    }

    /// Confines the calling process, and all that it starts.
    pub fn enforce(&mut self) -> io::Result<()> {
        replace_constant(&mut self.0, OWN_ID, std::process::id());
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}
