//! The files of a folder or of an archive, listed alike. Nothing is unpacked until it is asked for.

use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use deflate64::Deflate64Decoder;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, RangeReader, ZipArchive, ZipArchiveEntryWayfinder};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::class::notice::Notice;
use crate::disk;
use crate::source::Languages;
use crate::text::decode_written;

/// An entry counts as one more file for each this many bytes of its name, which bounds a list's memory.
const BYTES_PER_FILE: usize = 256;
/// How many folders may be around the students of an export, as after it has been unpacked and packed again.
pub const MOST_WRAPPERS: usize = 8;
/// What editors, browsers and mail programs put after a source's own suffix.
const SECOND_SUFFIXES: [&str; 6] = ["txt", "text", "bak", "orig", "tmp", "download"];
const ARCHIVE_SUFFIXES: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];

#[derive(Clone)]
pub struct Entry {
    /// The names of its folders, and then its own. There is at least one. Hangul letters are joined into syllables.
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
    InTar(Arc<FileReader>, Range<u64>),
}

impl Entry {
    /// Whether the name at this depth of its path is a file's.
    pub fn is_file_at(&self, depth: usize) -> bool {
        self.path.len() == depth + 1 && !matches!(self.kind, Kind::Folder)
    }

    /// Whether the name at this depth is one that a program could be in, unlike that of a PDF.
    pub fn may_hold_program_at(&self, depth: usize) -> bool {
        let name = Path::new(&self.path[depth]);
        let is_source = |name: &Path| Languages::built_in().is_source(name);
        !self.is_file_at(depth)
            || is_archive(name)
            || is_source(name)
            || is_source(&name.with_extension(""))
            || name.extension() == Some("ipynb".as_ref())
    }
}

pub fn is_archive(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    ARCHIVE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

pub fn has_second_suffix(path: &Path) -> bool {
    SECOND_SUFFIXES
        .iter()
        .any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)))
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

    /// Counts an entry whose path has these names.
    pub fn take(&mut self, path: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<(), Notice> {
        let sizes = path.into_iter().map(|name| size_of::<String>() + name.as_ref().len());
        self.left = self
            .left
            .checked_sub(1 + sizes.sum::<usize>() / BYTES_PER_FILE)
            .ok_or(Notice::TooManyFiles { most: self.most })?;
        Ok(())
    }
}

/// Everything under a folder, but for the folders that `is_skipped` picks. No link is followed.
pub fn list_folder(
    folder: &Path,
    is_skipped: impl Fn(&Path) -> bool,
    quota: &mut Quota,
) -> Result<Vec<Entry>, Notice> {
    let names = |path: &Path| -> Vec<String> {
        let inner = path.strip_prefix(folder).unwrap_or(path).iter();
        inner.map(|name| decode_written(name.as_encoded_bytes()).nfc().collect()).collect()
    };
    let all = WalkDir::new(folder).min_depth(1).into_iter();
    let mut entries = Vec::new();
    for found in all.filter_entry(|it| !(it.file_type().is_dir() && is_skipped(it.path()))) {
        let (path, kind) = match found {
            Ok(it) if it.file_type().is_dir() => (names(it.path()), Kind::Folder),
            Ok(it) if it.file_type().is_file() => {
                let size = it.metadata().map_or(0, |it| it.len());
                (names(it.path()), Kind::File(Content::OnDisk(it.into_path()), size))
            }
            Ok(it) => (names(it.path()), Kind::Link),
            Err(error) if error.depth() == 0 => {
                return Err(Notice::unreadable(&folder.to_string_lossy(), error));
            }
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

/// A file that is given by itself.
pub fn list_file(path: &Path) -> Vec<Entry> {
    let name = decode_written(path.file_name().unwrap_or_default().as_encoded_bytes());
    let size = path.metadata().map_or(0, |it| it.len());
    let kind = Kind::File(Content::OnDisk(path.to_owned()), size);
    vec![Entry { path: vec![name.nfc().collect()], kind }]
}

impl Content {
    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let (entry, method) = match self {
            Self::OnDisk(path) => return Ok(Box::new(disk::open(path)?)),
            Self::InTar(tar, range) => {
                return Ok(Box::new(RangeReader::new(&**tar, range.clone())));
            }
            Self::InZip(zip, place, method) => {
                (zip.get_entry(*place).map_err(io::Error::other)?, *method)
            }
        };
        let inflated: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::new(entry.reader())),
            _ => return Err(io::Error::other(method.to_string())),
        };
        Ok(Box::new(entry.verifying_reader(inflated)))
    }
}
