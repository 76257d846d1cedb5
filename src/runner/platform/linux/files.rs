//! The Landlock rules of a confined run: it reads what is listed, and writes only in its folder.
//!
//! Every Landlock, from Linux 5.13 on, also keeps it from tracing or inspecting a process outside.
//! What later versions added, for sockets, signals and `truncate`, the filters of system calls do on all.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, path_beneath_rules,
};

use crate::runner::platform::confinement::Confinement;

/// The system's programs and libraries. `/usr` is not listed whole, since `/usr/src` is a usual place
/// for a user's own files in a container.
pub const SYSTEM: &str = "/bin /lib /lib32 /lib64 /nix/store /snap /var/lib/snapd/snap \
    /usr/bin /usr/include /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share \
    /usr/local/bin /usr/local/include /usr/local/lib /usr/local/lib64 /usr/local/libexec \
    /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/localtime /etc/timezone \
    /etc/crypto-policies \
    /dev/zero /dev/random /dev/urandom /sys/devices/system/cpu";
/// How the names begin of the folders in `/etc` that hold a runtime's own settings.
const RUNTIME_SETTINGS: [&str; 4] = ["java", "python", "pypy", "clang"];

/// The rules are made anew for every run, so these are kept open. They are opened again when `/etc` has
/// changed, as it does when an upgrade replaces `ld.so.cache` or adds a runtime's settings.
struct SystemFiles {
    /// The flag says that it is a folder.
    files: Vec<(PathFd, bool)>,
    etc_changed: Option<SystemTime>,
}

static SYSTEM_FILES: Mutex<SystemFiles> =
    Mutex::new(SystemFiles { files: Vec::new(), etc_changed: None });

fn open_system_files() -> Vec<(PathFd, bool)> {
    let in_etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = in_etc.filter(|it| {
        RUNTIME_SETTINGS.iter().any(|start| it.file_name().to_string_lossy().starts_with(start))
    });
    let paths = SYSTEM.split(' ').map(PathBuf::from).chain(settings.map(|entry| entry.path()));
    paths.filter_map(|path| Some((PathFd::new(&path).ok()?, path.is_dir()))).collect()
}

pub struct Rules(RulesetCreated);

impl Rules {
    /// An older kernel enforces the part that it knows.
    pub fn new(Confinement { folder, readable }: Confinement) -> Result<Self, RulesetError> {
        let all = AccessFs::from_all(ABI::V3);
        let reads = AccessFs::from_read(ABI::V3);
        let mut system = SYSTEM_FILES.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = std::fs::metadata("/etc").and_then(|it| it.modified()).ok();
        if system.files.is_empty() || system.etc_changed != changed {
            *system = SystemFiles { files: open_system_files(), etc_changed: changed };
        }
        let system = system.files.iter().map(|(file, is_folder)| {
            let access = if *is_folder { reads } else { AccessFs::ReadFile.into() };
            Ok::<_, RulesetError>(PathBeneath::new(file, access))
        });
        // A program that ran a file which it cannot read would close its part of `/proc` to the samples.
        let own = all & !(AccessFs::Execute | AccessFs::MakeBlock | AccessFs::MakeChar);
        let rules = Ruleset::default()
            .handle_access(all)?
            .create()?
            .add_rules(system)?
            .add_rules(path_beneath_rules(readable, reads))?
            .add_rules(path_beneath_rules([folder], own))?
            .add_rules(path_beneath_rules(["/dev/null"], own))?;
        Ok(Self(rules))
    }

    /// Confines the calling process, which may also read its own folder of `/proc`.
    pub fn enforce(self) -> io::Result<()> {
        let own = PathFd::new("/proc/self").map_err(|_| io::Error::last_os_error())?;
        let rules = self.0.add_rule(PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir));
        rules
            .and_then(RulesetCreated::restrict_self)
            .map(drop)
            .map_err(|_| io::Error::last_os_error())
    }
}

pub fn is_supported() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::from_all(ABI::V1)).is_ok()
}
