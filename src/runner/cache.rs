//! What is kept between builds: what a toolchain compiles of its own library, and a problem's own programs.
//!
//! A toolchain's cache is filled once, by building a trivial program. Every other build gets a copy, so that no
//! submission can write to it or leave anything in it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::toolchain::Toolchain;

/// The cache within a build folder.
pub const FOLDER: &str = "cache";

/// Where a toolchain's cache is kept, if the user has a place for caches. `recipe` is how it is filled.
pub fn path(toolchain: &Toolchain, recipe: impl Hash) -> Option<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (&toolchain.command, &toolchain.version, recipe, env!("CARGO_PKG_VERSION")).hash(&mut hasher);
    Some(dirs::cache_dir()?.join("dragon-judge").join(format!("{:016x}", hasher.finish())))
}

/// Makes `to` a copy of `from`, whole or not at all, and returns it if it is then there. Another process
/// may have been quicker, and a cache that cannot be kept only costs time, so neither is an error.
pub fn keep(from: &Path, to: PathBuf) -> Option<PathBuf> {
    let parent = to.parent()?;
    fs::create_dir_all(parent).ok()?;
    let partial = tempfile::tempdir_in(parent).ok()?;
    let _ = copy(from, partial.path()).and_then(|()| fs::rename(partial.path(), &to));
    to.is_dir().then_some(to)
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    copy_without(from, to, |_| false)
}

/// `is_left_out` is given paths that are relative to `from`.
pub fn copy_without(from: &Path, to: &Path, is_left_out: impl Fn(&Path) -> bool) -> io::Result<()> {
    let relative = |entry: &DirEntry| entry.path().strip_prefix(from).unwrap_or(from).to_owned();
    for entry in WalkDir::new(from).into_iter().filter_entry(|it| !is_left_out(&relative(it))) {
        let entry = entry?;
        let target = to.join(relative(&entry));
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
