//! Reading and writing the user's files. None that this process reads is written over, and none is ever
//! seen half written, whatever becomes of the process or the power.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;
use tempfile::NamedTempFile;

/// How the name of a file that is still being written begins.
const PARTIAL: &str = ".dragon-partial-";

/// The files that this process reads, by a hash of what they are whichever link leads to them. Each has its
/// path, since a new file may take the identity of one that has been removed. Standard input has none.
static INPUTS: Mutex<BTreeMap<u64, Option<PathBuf>>> = Mutex::new(BTreeMap::new());

/// A file that was to be written is one that this process reads.
#[derive(Debug, thiserror::Error)]
#[error("it is one of the inputs")]
pub struct IsAnInput;

/// Opens a file to be read, and protects it.
pub fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    // On Windows, a device has no identity.
    let handle = file.try_clone().and_then(Handle::from_file);
    inputs().extend(handle.map(|handle| (identity(&handle), Some(path.to_owned()))));
    Ok(file)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Standard input. If it comes from a file, that is protected.
pub fn stdin() -> io::Stdin {
    inputs().extend(Handle::stdin().map(|handle| (identity(&handle), None)));
    io::stdin()
}

/// Protects a file that is to be read later, or by another program.
pub fn protect(path: &Path) {
    // Opening a named pipe would wait for ever.
    if path.is_file() {
        let _ = open(path);
    }
}

/// The only place that decides whether a file is an input. A device, such as a terminal, never is.
fn check_is_no_input(path: &Path) -> io::Result<()> {
    let Some(own) = path.is_file().then(|| Handle::from_path(path).ok()).flatten() else {
        return Ok(());
    };
    let is_input = match inputs().get(&identity(&own)) {
        Some(Some(input)) => input.is_file() && Handle::from_path(input).is_ok_and(|it| it == own),
        Some(None) => true,
        None => false,
    };
    if is_input { Err(io::Error::other(IsAnInput)) } else { Ok(()) }
}

fn inputs() -> MutexGuard<'static, BTreeMap<u64, Option<PathBuf>>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn identity(handle: &Handle) -> u64 {
    let mut hasher = DefaultHasher::new();
    handle.hash(&mut hasher);
    hasher.finish()
}

/// Writes a new file beside `path`, and renames it, so that a power cut leaves the old file or the new. A
/// link is followed, and a device or a pipe is written as it is.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let Some((mut file, target)) = begin(path)? else {
        return fs::write(path, content);
    };
    file.as_file_mut().write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(&target)?;
    // Windows cannot open a folder, and some disks cannot sync one. The file is in its place all the same.
    let _ = File::open(target.parent().unwrap_or(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The same for one of thousands of files that can be made again. If there is no old one to lose, it does
/// not wait for the disk.
pub fn add_or_replace(path: &Path, content: &[u8]) -> io::Result<()> {
    match path.exists() {
        false if let Some((mut file, target)) = begin(path)? => {
            file.as_file_mut().write_all(content)?;
            Ok(file.persist(target).map(drop)?)
        }
        _ => replace(path, content),
    }
}

/// Writes into the file itself, for a place where no other may be made beside it.
pub fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    check_is_no_input(path)?;
    fs::write(path, content)
}

/// Checks that [`replace`] would be allowed, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    begin(path)?.map_or(Ok(()), |(mut file, _)| file.as_file_mut().write_all(b"\n"))
}

/// Removes the partial files that a killed process has left in a folder.
pub fn remove_partial(folder: &Path) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.flatten();
    let mut partial =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PARTIAL));
    partial.try_for_each(|entry| fs::remove_file(entry.path()))
}

/// An empty file and the path that it is to replace, or `None` if that is no ordinary file.
fn begin(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    check_is_no_input(path)?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|it| !it.is_file())
        || path.starts_with("/dev/fd")
        || path.parent() == Some("/dev".as_ref())
    {
        return Ok(None);
    }
    let target = if old.is_some() { path.canonicalize()? } else { path::absolute(path)? };
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new()
        .prefix(PARTIAL)
        .make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(old) = old {
        // A file that may not be written may not be replaced either.
        File::options().append(true).open(&target)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((file, target)))
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_keeps_its_mode_and_its_link() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    replace(&file, b"old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let reader = File::open(&file).unwrap();
    check_writable(&link).unwrap();
    replace(&link, b"new").unwrap();
    assert_eq!(
        [io::read_to_string(reader).unwrap(), fs::read_to_string(&file).unwrap()],
        ["old", "new"]
    );
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink() && folder.path().read_dir().unwrap().count() == 2);
}
