//! The files of a folder or of a zip, listed alike. Nothing is unpacked until it is asked for.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use walkdir::WalkDir;

use super::notice::Notice;
use crate::disk;
use crate::text::decode_written;

/// An entry counts as one more file for each this many bytes of its name, which bounds a list's memory.
const BYTES_PER_FILE: usize = 256;

#[derive(Clone)]
pub struct Entry {
    /// The names of its folders, and then its own. There is at least one.
    pub path: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Folder,
    /// With the size that it claims to have.
    File(Content, u64),
    Link,
    /// Its name goes on with `..`, or is absolute.
    Escaping,
    Encrypted,
    Unreadable(String),
}

#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    InZip(Arc<ZipArchive<FileReader>>, ZipArchiveEntryWayfinder, CompressionMethod),
}

impl Entry {
    /// Whether it is in no folder, and is none itself.
    pub fn is_top_file(&self) -> bool {
        self.path.len() == 1 && !matches!(self.kind, Kind::Folder)
    }
}

/// How many more entries may be listed.
pub struct Quota {
    most: usize,
    left: usize,
}

impl Quota {
    pub fn new(most: usize) -> Self {
        Self { most, left: most }
    }

    pub fn take(&mut self, path: &[String]) -> Result<(), Notice> {
        let bytes: usize = path.iter().map(|name| size_of_val(name) + name.len()).sum();
        self.left = self
            .left
            .checked_sub(1 + bytes / BYTES_PER_FILE)
            .ok_or(Notice::TooManyFiles { most: self.most })?;
        Ok(())
    }
}

/// Everything under a folder but `skipped`, which must be canonical. No link is followed.
pub fn list_folder(folder: &Path, skipped: &Path, quota: &mut Quota) -> Result<Vec<Entry>, Notice> {
    let folder = folder
        .canonicalize()
        .map_err(|error| Notice::unreadable(&folder.to_string_lossy(), error))?;
    let names = |path: &Path| -> Vec<_> {
        let inner = path.strip_prefix(&folder).unwrap_or(path).iter();
        inner.map(|name| decode_written(name.as_encoded_bytes()).into_owned()).collect()
    };
    let mut entries = Vec::new();
    for found in
        WalkDir::new(&folder).min_depth(1).into_iter().filter_entry(|it| it.path() != skipped)
    {
        let (path, kind) = match found {
            Ok(it) if it.file_type().is_dir() => (names(it.path()), Kind::Folder),
            Ok(it) if it.file_type().is_file() => {
                let size = it.metadata().map_or(0, |it| it.len());
                (names(it.path()), Kind::File(Content::OnDisk(it.into_path()), size))
            }
            Ok(it) => (names(it.path()), Kind::Link),
            Err(error) => {
                let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                (error.path().map(names).unwrap_or_default(), Kind::Unreadable(cause))
            }
        };
        quota.take(&path)?;
        entries.extend((!path.is_empty()).then_some(Entry { path, kind }));
    }
    Ok(entries)
}

/// Everything in the zip at `path`, which the user knows as `name`.
pub fn list_zip(path: &Path, name: &str, quota: &mut Quota) -> Result<Vec<Entry>, Notice> {
    let broken = |error| Notice::unreadable(name, io::Error::other(error));
    let file = disk::open(path).map_err(|error| Notice::unreadable(name, error))?;
    let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let zip = Arc::new(ZipArchive::from_file(file, &mut buffer).map_err(broken)?);
    let mut records = zip.entries(&mut buffer);
    let mut entries = Vec::new();
    while let Some(record) = records.next_entry().map_err(broken)? {
        // Old versions of PowerShell write backslashes. No character of CP949 has that byte.
        let whole = record.file_path().as_bytes();
        let is_separator = |byte: &u8| matches!(byte, b'/' | b'\\');
        let parts = whole.split(is_separator).filter(|part| !matches!(*part, b"" | b"."));
        let path: Vec<_> = parts.map(|part| decode_written(part).into_owned()).collect();
        let is_absolute =
            whole.first().is_some_and(is_separator) || matches!(whole, [_, b':', b'/' | b'\\', ..]);
        let kind = if is_absolute || path.iter().any(|name| name == "..") {
            Kind::Escaping
        } else if record.mode().is_symlink() {
            Kind::Link
        } else if whole.last().is_some_and(is_separator) {
            Kind::Folder
        } else if record.flags().is_encrypted() {
            Kind::Encrypted
        } else {
            let content =
                Content::InZip(Arc::clone(&zip), record.wayfinder(), record.compression_method());
            Kind::File(content, record.uncompressed_size_hint())
        };
        quota.take(&path)?;
        // An absolute name is in nobody's folder.
        let path = if is_absolute { vec!["..".to_owned(), path.join("/")] } else { path };
        entries.extend((!path.is_empty()).then_some(Entry { path, kind }));
    }
    Ok(entries)
}

impl Content {
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let (entry, method) = match self {
            Self::OnDisk(path) => return Ok(Box::new(disk::open(path)?)),
            Self::InZip(zip, place, method) => {
                (zip.get_entry(*place).map_err(io::Error::other)?, *method)
            }
        };
        Ok(match method {
            CompressionMethod::STORE => Box::new(entry.verifying_reader(entry.reader())),
            CompressionMethod::DEFLATE => {
                Box::new(entry.verifying_reader(flate2::read::DeflateDecoder::new(entry.reader())))
            }
            _ => return Err(io::Error::other(format!("{method:?}"))),
        })
    }
}
