//! What differs between operating systems. Each platform's file provides the same items.

mod gap;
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

pub use gap::ConfinementGap;
pub use system::{
    C_FLAGS, RUST_FLAGS, SANITIZER_FLAGS, Tree, command_line, confinement_gap, detach, interrupted,
    locate,
};
