//! Writing a file so that it is never seen half written, whatever becomes of the process or the disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, path};

use tempfile::NamedTempFile;

/// How the name of a file that is still being written begins.
const PARTIAL: &str = ".dragon-partial-";

/// Writes a new file beside `path`, and renames it. A link is followed, and a device or a pipe is
/// written as it is.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    match begin(path)? {
        Some((mut file, target)) => {
            file.as_file_mut().write_all(content)?;
            file.persist(target).map(drop).map_err(|it| it.error)
        }
        None => fs::write(path, content),
    }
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
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|it| !it.is_file())
        || path.starts_with("/dev/fd")
        || path.parent() == Some("/dev".as_ref())
    {
        return Ok(None);
    }
    let target = if old.is_some() { path.canonicalize()? } else { path::absolute(path)? };
    let create = |path: &Path| fs::File::create_new(path);
    let file = tempfile::Builder::new()
        .prefix(PARTIAL)
        .make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(old) = old {
        // A file that may not be written may not be replaced either.
        fs::File::options().append(true).open(&target)?;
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
    let reader = fs::File::open(&file).unwrap();
    check_writable(&link).unwrap();
    replace(&link, b"new").unwrap();
    assert_eq!(
        [io::read_to_string(reader).unwrap(), fs::read_to_string(&file).unwrap()],
        ["old", "new"]
    );
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink() && folder.path().read_dir().unwrap().count() == 2);
}
