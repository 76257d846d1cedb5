//! Temporary folders that do not outlive their use, even if their owner is killed.
//!
//! Each has a file that its owner keeps locked. One whose lock is free has been left behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::limits::MIB;
use super::platform;
use crate::error::JudgeError;

const PREFIXES: [&str; 2] = ["dragon-build-", "dragon-run-"];
const LOCK: &str = "lock";
/// A folder has no lock while it is being made, or where locks do not work. It is stale after this long.
const UNLOCKED_LIFE: Duration = Duration::from_secs(3600);
/// A compiler may need this much of the temporary disk for a small source.
const ROOM_MIB: u64 = 16;

pub struct Scratch {
    /// It holds the lock, and is closed to a confined process.
    outer: PathBuf,
    lock: Option<File>,
}

impl Scratch {
    pub fn for_build() -> io::Result<Self> {
        Self::new(PREFIXES[0])
    }

    pub fn for_run() -> io::Result<Self> {
        Self::new(PREFIXES[1])
    }

    fn new(prefix: &str) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut scratch = Self { outer: builder.prefix(prefix).tempdir()?.keep(), lock: None };
        // The lock gets its name only once it is held. Where locks do not work, the folder's age decides.
        let lock = File::create(scratch.beside("new"))?;
        if lock.try_lock().is_ok() {
            fs::rename(scratch.beside("new"), scratch.beside(LOCK))?;
        }
        scratch.lock = Some(lock);
        fs::create_dir(scratch.path())?;
        Ok(scratch)
    }

    /// The empty folder to work in.
    pub fn path(&self) -> PathBuf {
        self.beside("work")
    }

    /// Where a run's input is kept.
    pub(super) fn input(&self) -> PathBuf {
        self.beside("input")
    }

    /// The same folder with nothing left of a run, unless that has left files of its own.
    pub(super) fn emptied(self) -> Option<Self> {
        fs::remove_file(self.input()).ok()?;
        fs::remove_dir(self.path()).ok()?;
        let has_only_its_lock = fs::read_dir(&self.outer).ok()?.count() == 1;
        (has_only_its_lock && fs::create_dir(self.path()).is_ok()).then_some(self)
    }

    /// A path that is removed with the folder, but is not inside it.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.outer.join(name)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Windows cannot remove a file that is open.
        self.lock = None;
        remove(&self.outer);
    }
}

/// Checks that the temporary folder's disk says that it has room for a build. That is quick enough for
/// every look at a run.
pub fn check_free_space() -> Result<(), JudgeError> {
    match platform::free_bytes(&std::env::temp_dir()) {
        Some(bytes) if bytes < ROOM_MIB * MIB => {
            Err(no_room(&io::Error::from_raw_os_error(platform::DISK_FULL)))
        }
        _ => Ok(()),
    }
}

/// Checks the same by using that room for a moment, which also finds a quota.
pub fn check_room() -> Result<(), JudgeError> {
    let block = vec![0; MIB as usize];
    let fill = |mut file: File| (0..ROOM_MIB).try_for_each(|_| file.write_all(&block));
    tempfile::tempfile().and_then(fill).map_err(|error| no_room(&error))
}

fn no_room(error: &io::Error) -> JudgeError {
    let folder = std::env::temp_dir().display().to_string();
    JudgeError::NoRoom { folder, mib: ROOM_MIB, cause: error.to_string() }
}

/// Removes the folders that a killed process has left.
pub fn remove_stale() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let is_ours =
            PREFIXES.iter().any(|prefix| entry.file_name().to_string_lossy().starts_with(prefix));
        if is_ours && entry.file_type().is_ok_and(|it| it.is_dir()) && is_stale(&entry.path()) {
            remove(&entry.path());
        }
    }
}

fn is_stale(folder: &Path) -> bool {
    let lock = folder.join(LOCK);
    if let Ok(found) = lock.symlink_metadata() {
        return found.is_file() && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok());
    }
    let modified = folder.symlink_metadata().and_then(|it| it.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > UNLOCKED_LIFE))
}

/// Removes a folder, and follows none of its links. A program may have made folders that not even
/// their owner can list.
fn remove(folder: &Path) {
    let mut has_opened_one = true;
    while fs::remove_dir_all(folder).is_err() && std::mem::take(&mut has_opened_one) {
        for entry in WalkDir::new(folder).follow_root_links(false).into_iter().flatten() {
            has_opened_one |= entry.file_type().is_dir() && platform::open_to_owner(entry.path());
        }
    }
}
