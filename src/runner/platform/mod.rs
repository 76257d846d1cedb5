//! What differs between operating systems. Each platform's file provides the same items.

mod confinement;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
#[cfg(any(windows, test))]
mod windows_shell;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use confinement::{Confinement, ConfinementGap};
pub use system::{
    C_FLAGS, DISK_FULL, HAS_NARROW_LONG, RUST_FLAGS, SANITIZER_FLAGS, SYSTEM_VARIABLES, Tree,
    become_supervisor, can_execute_in, can_reach_parent, command_line, confinement_gap, detach,
    free_bytes, interrupted, locate, low_ulimit, make_executable, memory_cap, open_to_owner,
    survive_file_size_limit, system_path, without_links,
};

/// The system's own files, which every confined run may read.
pub fn open_to_all() -> impl Iterator<Item = &'static str> {
    #[cfg(target_os = "linux")]
    return linux::SYSTEM.split(' ');
    #[cfg(not(target_os = "linux"))]
    std::iter::empty()
}
