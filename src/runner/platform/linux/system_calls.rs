//! The seccomp filter of a confined run. It allows what compilers and runtimes need, and nothing else.
//!
//! Left out are, among others: every socket but a connected pair; changing a file's mode, owner, times
//! or attributes; `truncate` by name; signals to another process; leaving the process group; and memory
//! that no process has resident (`memfd_create`, System V, shared anonymous mappings, `io_uring`).
//! A call that is left out fails with `ENOSYS`, for which the C library and the runtimes have a way round.

use std::collections::BTreeMap;
use std::io;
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
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_symlinkat, SYS_linkat,
    // Waiting.
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_recvfrom, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_restart_syscall,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_mincore, SYS_msync, SYS_membarrier,
    // Its own processes, threads and signals.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_rt_sigpending, SYS_sigaltstack, SYS_setitimer, SYS_getitimer,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    SYS_getresuid, SYS_getresgid, SYS_getrusage, SYS_times, SYS_capget, SYS_sched_getaffinity, SYS_getcpu,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getrandom, SYS_uname, SYS_sysinfo,
];

/// The older forms of some of those, which only x86 has.
#[rustfmt::skip]
const OLDER: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_creat, SYS_mkdir,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_symlink, SYS_link, SYS_poll, SYS_select, SYS_epoll_wait,
        SYS_epoll_create, SYS_pause, SYS_alarm, SYS_time, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getrlimit,
        SYS_setrlimit, SYS_getpgrp,
    ],
    // ARM's C library renames with `renameat`, which has this number there.
    _ => &[38],
};

/// It stands in the filter for the id of the run's first process, which is not known until that exists.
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

/// The calls that are allowed only with some arguments. Each inner list is one way to be allowed.
fn conditional() -> Vec<(c_long, Vec<Vec<Condition>>)> {
    let one_of = |index, values: &[c_int]| {
        values.iter().map(|&value| vec![(index, Eq, value as u32 as u64)]).collect()
    };
    let bits =
        |index, mask: c_int, value: c_int| vec![(index, MaskedEq(mask as u64), value as u64)];
    // Before Linux 6.2, Landlock lets a file that is opened only to be read be emptied.
    let opens = |index| {
        vec![
            bits(index, O_TRUNC, 0),
            bits(index, O_ACCMODE, O_WRONLY),
            bits(index, O_ACCMODE, O_RDWR),
        ]
    };
    let own = OWN_ID as c_int;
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
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_GET_NO_NEW_PRIVS])),
        (SYS_prlimit64, one_of(0, &[0])),
        (SYS_socketpair, connected.to_vec()),
        (SYS_kill, one_of(0, &[0, own])),
        (SYS_tkill, one_of(0, &[own])),
        (SYS_tgkill, one_of(0, &[own])),
    ]
}

fn compile() -> Result<BpfProgram, seccompiler::BackendError> {
    let mut calls: BTreeMap<_, _> =
        ALLOWED.iter().chain(OLDER).map(|&call| (call, Vec::new())).collect();
    for (call, ways) in conditional() {
        let condition = |(index, comparison, value)| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)
        };
        let rule = |way: Vec<Condition>| {
            SeccompRule::new(way.into_iter().map(condition).collect::<Result<_, _>>()?)
        };
        calls.insert(call, ways.into_iter().map(rule).collect::<Result<_, _>>()?);
    }
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    SeccompFilter::new(calls, refusal, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?
        .try_into()
}

/// `None` on a processor that the library does not know, or a kernel that has no seccomp.
#[allow(unsafe_code)]
static COMPILED: LazyLock<Option<BpfProgram>> = LazyLock::new(|| {
    // SAFETY: the pointer is null. A kernel that has filters then fails for that reason, and sets none.
    unsafe { libc::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0, 0, 0) };
    let has_filters = io::Error::last_os_error().raw_os_error() == Some(EFAULT);
    if has_filters { compile().ok() } else { None }
});

pub fn is_supported() -> bool {
    COMPILED.is_some()
}

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new() -> Option<Self> {
        COMPILED.clone().map(Self)
    }

    /// Confines the calling process, and all that it starts.
    pub fn enforce(&mut self) -> io::Result<()> {
        let id = std::process::id();
        self.0
            .iter_mut()
            .filter(|instruction| instruction.k == OWN_ID)
            .for_each(|instruction| instruction.k = id);
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}
