//! Unpacks one hand-in, within the limits for a student.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::document::{Code, Document};
use crate::class::export::{
    Content, Entry, HandIn, Kind, Quota, decompressed, has_second_suffix, is_archive, list_archive,
};
use crate::class::identity::safe_name;
use crate::class::notice::{NAMED, Notice};
use crate::runner::{MIB, Scratch};
use crate::source::{HEADER_SUFFIXES, Languages, MAX_SOURCE_BYTES, is_left_by_a_tool};

// What tools leave, such as `node_modules`, is listed but not unpacked.
const MOST_LISTED: usize = 100_000;
const MOST_UNPACKED: usize = 2_000;
const MOST_DEPTH: usize = 3;
/// Archives and documents are not kept in memory, but the other files may all be.
const CONTAINERS_MIB: u64 = 256;
const OTHERS_MIB: u64 = 32;
/// A file that is larger than this, and no source or header, is none that a program includes.
const LARGEST_INCLUDED: u64 = MIB / 4;

/// A hand-in in a folder that has nothing else.
pub struct Unpacked {
    pub scratch: Scratch,
    /// Each file of the hand-in, by its path there.
    pub files: BTreeMap<PathBuf, Origin>,
    /// The first source that was taken for a tool's, such as one in `build`.
    pub left_by_a_tool: Option<String>,
    pub notices: Vec<Notice>,
}

pub struct Origin {
    /// The name that the student knows the file by.
    pub name: String,
    /// How it became a source, if it was not handed in as one.
    pub notice: Option<Notice>,
}

/// Why unpacking was given up.
pub enum Stop {
    /// The work is past a limit.
    Refused(Notice),
    /// This machine cannot write its temporary files.
    Failed(io::Error),
}

/// Why one file was not unpacked.
enum Miss {
    /// It is left out, and the others go on.
    Skipped(Notice),
    Stopped(Stop),
}

/// An error in writing is this machine's.
impl From<io::Error> for Miss {
    fn from(error: io::Error) -> Self {
        Self::Stopped(Stop::Failed(error))
    }
}

pub fn unpack(hand_in: &HandIn, languages: Languages) -> Result<Unpacked, Stop> {
    let scratch = Scratch::for_build().map_err(Stop::Failed)?;
    let root = scratch.path();
    let mut unpacker = Unpacker {
        done: Unpacked {
            scratch,
            files: BTreeMap::new(),
            left_by_a_tool: None,
            notices: Vec::new(),
        },
        languages,
        listed: Quota::new(MOST_LISTED),
        unpacked: Quota::new(MOST_UNPACKED),
        containers: ByteQuota { mib: CONTAINERS_MIB, used: 0 },
        others: ByteQuota { mib: OTHERS_MIB, used: 0 },
    };
    for (shown, entry) in &hand_in.entries {
        unpacker.unpack(shown, entry, &root, 0)?;
    }
    unpacker.drop_second_suffixes().map_err(Stop::Failed)?;
    Ok(unpacker.done)
}

/// How much of one kind of file may be unpacked, and how many bytes have been.
struct ByteQuota {
    mib: u64,
    used: u64,
}

impl ByteQuota {
    fn copy(
        &mut self,
        shown: &str,
        source: io::Result<impl Read>,
        target: &mut impl Write,
    ) -> Result<(), Miss> {
        let unreadable = |error| Miss::Skipped(Notice::unreadable(shown, error));
        let mut source = source.map_err(unreadable)?;
        let mut bytes = vec![0; 64 << 10];
        while let count @ 1.. = source.read(&mut bytes).map_err(unreadable)? {
            self.used += count as u64;
            if self.used > self.mib * MIB {
                return Err(Miss::Stopped(Stop::Refused(Notice::TooLarge { mib: self.mib })));
            }
            target.write_all(&bytes[..count])?;
        }
        Ok(())
    }
}

struct Unpacker {
    done: Unpacked,
    languages: Languages,
    listed: Quota,
    unpacked: Quota,
    containers: ByteQuota,
    others: ByteQuota,
}

impl Unpacker {
    /// `depth` is how many of the student's own archives the entry is in.
    fn unpack(
        &mut self,
        shown: &str,
        entry: &Entry,
        folder: &Path,
        depth: usize,
    ) -> Result<(), Stop> {
        match self.unpack_or_miss(shown, entry, folder, depth) {
            Err(Miss::Stopped(stop)) => return Err(stop),
            Err(Miss::Skipped(notice)) if self.done.notices.len() < NAMED => {
                self.done.notices.push(notice)
            }
            _ => {}
        }
        Ok(())
    }

    fn unpack_or_miss(
        &mut self,
        shown: &str,
        Entry { path, kind }: &Entry,
        folder: &Path,
        depth: usize,
    ) -> Result<(), Miss> {
        let file = shown.to_owned();
        let name = &path[path.len() - 1];
        let is_from_a_tool = path
            .iter()
            .enumerate()
            .any(|(index, name)| is_left_by_a_tool(name, index + 1 < path.len()));
        let (content, size) = match kind {
            Kind::Escaping => return Err(Miss::Skipped(Notice::LeavesItsFolder { file })),
            Kind::Folder => return Ok(()),
            _ if is_from_a_tool => {
                if !name.starts_with('.') && self.languages.is_source(name.as_ref()) {
                    self.done.left_by_a_tool.get_or_insert(file);
                }
                return Ok(());
            }
            Kind::Link => return Err(Miss::Skipped(Notice::Link { file })),
            Kind::Encrypted => return Err(Miss::Skipped(Notice::Encrypted { file })),
            Kind::Unreadable(cause) => {
                return Err(Miss::Skipped(Notice::Unreadable { file, cause: cause.clone() }));
            }
            Kind::File(content, size) => (content, *size),
        };
        self.unpacked.take(path).map_err(|notice| Miss::Stopped(Stop::Refused(notice)))?;
        let target =
            path.iter().fold(folder.to_owned(), |folder, name| folder.join(safe_name(name)));
        if let Some(document) = Document::named(name) {
            self.unpack_document(shown, content, document, target)
        } else if !is_archive(&target) {
            self.unpack_file(shown, content, size, target)
        } else if depth < MOST_DEPTH {
            self.unpack_archive(shown, content, &target, depth + 1)
        } else {
            Err(Miss::Skipped(Notice::TooDeep { file, most: MOST_DEPTH }))
        }
    }

    /// An archive becomes a folder of the same name.
    fn unpack_archive(
        &mut self,
        shown: &str,
        content: &Content,
        target: &Path,
        depth: usize,
    ) -> Result<(), Miss> {
        let mut copy = tempfile::tempfile()?;
        self.containers.copy(shown, content.open().and_then(decompressed), &mut copy)?;
        let entries =
            list_archive(copy, shown, &mut self.listed).map_err(|notice| match notice {
                Notice::TooManyFiles { .. } => Miss::Stopped(Stop::Refused(notice)),
                _ => Miss::Skipped(notice),
            })?;
        for entry in entries {
            let shown = format!("{shown}/{}", entry.path.join("/"));
            self.unpack(&shown, &entry, target, depth).map_err(Miss::Stopped)?;
        }
        Ok(())
    }

    /// A document's code becomes a source, whose name is the document's with one more suffix.
    fn unpack_document(
        &mut self,
        shown: &str,
        content: &Content,
        document: Document,
        target: PathBuf,
    ) -> Result<(), Miss> {
        let most = OTHERS_MIB * MIB;
        let mut bytes = Vec::new();
        self.containers.copy(shown, content.open().map(|it| it.take(most + 1)), &mut bytes)?;
        let unreadable = |error: io::Error| Miss::Skipped(Notice::unreadable(shown, error));
        if bytes.len() as u64 > most {
            return Err(unreadable(ErrorKind::FileTooLarge.into()));
        }
        let Some(Code { text, suffix }) =
            document.code(&bytes).map_err(|it| unreadable(it.into()))?
        else {
            self.done.files.insert(target, Origin { name: shown.to_owned(), notice: None });
            return Ok(());
        };
        let name = format!("{}.{suffix}", target.file_name().unwrap_or_default().display());
        let origin = Origin { name: shown.to_owned(), notice: Some(document.notice(shown)) };
        self.write(Ok(text.as_bytes()), &target.with_file_name(safe_name(&name)), origin)
    }

    fn unpack_file(
        &mut self,
        shown: &str,
        content: &Content,
        size: u64,
        target: PathBuf,
    ) -> Result<(), Miss> {
        let origin = Origin { name: shown.to_owned(), notice: None };
        if size <= LARGEST_INCLUDED
            || self.is_code(&target)
            || self.is_code(&target.with_extension(""))
        {
            return self.write(content.open(), &target, origin);
        }
        self.done.files.insert(target, origin);
        Ok(())
    }

    /// Writes a file, under a numbered name if its own is taken. One that cannot be read leaves nothing.
    fn write(
        &mut self,
        source: io::Result<impl Read>,
        target: &Path,
        origin: Origin,
    ) -> Result<(), Miss> {
        let (path, mut file) =
            create(target, self.done.files.len()).map_err(|error| match error.kind() {
                ErrorKind::InvalidFilename
                | ErrorKind::NotADirectory
                | ErrorKind::AlreadyExists => {
                    Miss::Skipped(Notice::unreadable(&origin.name, error))
                }
                _ => error.into(),
            })?;
        // One byte more than a source may have is enough for it to be refused.
        let source = source.map(|it| it.take(MAX_SOURCE_BYTES as u64 + 1));
        self.others
            .copy(&origin.name, source, &mut file)
            .inspect_err(|_| _ = fs::remove_file(&path))?;
        self.done.files.insert(path, origin);
        Ok(())
    }

    fn is_code(&self, path: &Path) -> bool {
        self.languages.is_source(path)
            || HEADER_SUFFIXES.iter().any(|it| path.extension() == Some(it.as_ref()))
    }

    /// Renames files such as `hw.py.txt`.
    fn drop_second_suffixes(&mut self) -> io::Result<()> {
        for (mut path, mut origin) in std::mem::take(&mut self.done.files) {
            let inner = path.with_extension("");
            if has_second_suffix(&path) && self.is_code(&inner) && path.is_file() && !inner.exists()
            {
                fs::rename(&path, &inner)?;
                origin.notice = Some(Notice::SecondSuffix { file: origin.name.clone() });
                path = inner;
            }
            self.done.files.insert(path, origin);
        }
        Ok(())
    }
}

/// Creates a file at `target` or, if that is taken, with a number from `first_number` on.
fn create(target: &Path, first_number: usize) -> io::Result<(PathBuf, File)> {
    target.parent().map(fs::create_dir_all).transpose()?;
    let stem = target.file_stem().unwrap_or_default().display();
    let suffix = target.extension().unwrap_or_default();
    let numbered =
        |number| target.with_file_name(format!("{stem} ({number})")).with_added_extension(suffix);
    let mut paths = [target.to_owned()].into_iter().chain((first_number + 1..).map(numbered));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    File::create_new(&path).map(|file| (path, file))
}
