//! What a run is confined to, and what a system cannot forbid it.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
pub struct Confinement<'a> {
    /// The only place where it may write.
    pub folder: &'a Path,
    /// What it may read and run, beside that folder and the system's own files.
    pub readable: &'a [PathBuf],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum ConfinementGap {
    /// Nothing confines a run.
    Everything,
    /// Its system calls are confined, but not its files.
    #[cfg(target_os = "linux")]
    Files,
    /// Its files are confined, but not its system calls.
    #[cfg(target_os = "linux")]
    SystemCalls,
}
