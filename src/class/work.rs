//! Unpacks one student's files into a folder that has nothing else, and finds the programs in them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::entry::{Content, Entry, Kind, Quota, list_zip};
use super::notice::Notice;
use super::students::{Student, safe_name};
use crate::assess::{Submission, problem_by_clues};
use crate::curves::BuiltIn;
use crate::error::JudgeError;
use crate::runner::{MIB, Scratch};
use crate::source::{
    Finder, HEADER_SUFFIXES, Languages, MAX_SOURCE_BYTES, Source, is_left_by_a_tool,
};

// The limits for one student. What tools leave, such as `node_modules`, is listed but not unpacked.
const MOST_LISTED: usize = 100_000;
const MOST_UNPACKED: usize = 2_000;
const MOST_DEPTH: usize = 3;
/// The zips are only on the disk, but the other files may all be read into memory.
const ZIPS_MIB: u64 = 256;
const OTHERS_MIB: u64 = 32;
/// A file that is larger than this, and no source or header, is none that a program includes.
const LARGEST_INCLUDED: u64 = MIB / 4;
/// What editors, browsers and mail programs put after a source's own suffix.
const SECOND_SUFFIXES: [&str; 6] = ["txt", "text", "bak", "orig", "tmp", "download"];
/// How many files, and how many refusals, are named.
const NAMED: usize = 5;

pub struct Work {
    pub programs: Vec<Program>,
    pub notices: Vec<Notice>,
}

pub struct Program {
    /// Its entry file, as the student handed it in.
    pub file: String,
    pub source: Result<Source, JudgeError>,
}

impl Program {
    pub fn submission(&self) -> Submission {
        Submission::File(self.file.clone().into(), self.source.clone())
    }

    /// The problem that its text and its name point to.
    pub fn likely_problem(&self) -> Option<&'static dyn BuiltIn> {
        problem_by_clues(self.source.as_ref().ok()?, self.file.as_ref())
    }
}

/// Why unpacking was given up.
enum Stop {
    /// The work is past a limit.
    Refused(Notice),
    /// This machine cannot write its temporary files.
    Failed(io::Error),
}

impl Student {
    /// An error is this machine's, and says nothing about the student.
    pub fn work(&self, languages: Languages) -> io::Result<Work> {
        let scratch = Scratch::for_build()?;
        let mut unpacker = Unpacker {
            scratch: &scratch,
            languages,
            listed: Quota::new(MOST_LISTED),
            unpacked: Quota::new(MOST_UNPACKED),
            zips: ByteQuota { mib: ZIPS_MIB, used: 0 },
            others: ByteQuota { mib: OTHERS_MIB, used: 0 },
            files: BTreeMap::new(),
            left_by_a_tool: None,
            notices: Vec::new(),
        };
        match self
            .entries
            .iter()
            .try_for_each(|(shown, entry)| unpacker.unpack(shown, entry, &scratch.path(), 0))
        {
            Ok(()) => unpacker.into_work(),
            Err(Stop::Refused(notice)) => Ok(Work { programs: Vec::new(), notices: vec![notice] }),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

/// How much of one kind of file may be unpacked, and how many bytes have been.
struct ByteQuota {
    mib: u64,
    used: u64,
}

impl ByteQuota {
    /// Copies the first `most` bytes of a file. One that cannot be read leaves nothing.
    fn copy(
        &mut self,
        shown: &str,
        content: &Content,
        target: &Path,
        most: u64,
    ) -> Result<Option<Notice>, Stop> {
        let left = self.mib * MIB - self.used;
        let mut bytes = vec![0; 64 << 10];
        let mut copied = 0;
        let mut copy = || {
            let mut source = content.open()?.take(most.min(left + 1));
            target.parent().map(fs::create_dir_all).transpose()?;
            let mut file = File::create(target)?;
            while let count @ 1.. = source.read(&mut bytes)? {
                copied += count as u64;
                file.write_all(&bytes[..count])?;
            }
            io::Result::Ok(())
        };
        let ending = copy();
        if copied > left {
            return Err(Stop::Refused(Notice::TooLarge { mib: self.mib }));
        }
        self.used += copied;
        match ending {
            Ok(()) => Ok(None),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::StorageFull
                        | io::ErrorKind::QuotaExceeded
                        | io::ErrorKind::FileTooLarge
                ) =>
            {
                Err(Stop::Failed(error))
            }
            Err(error) => {
                let _ = fs::remove_file(target);
                Ok(Some(Notice::unreadable(shown, error)))
            }
        }
    }
}

struct Unpacker<'a> {
    scratch: &'a Scratch,
    languages: Languages,
    listed: Quota,
    unpacked: Quota,
    zips: ByteQuota,
    others: ByteQuota,
    /// The name that the student knows each file by.
    files: BTreeMap<PathBuf, String>,
    /// The first source that was taken for a tool's, such as one in `build`.
    left_by_a_tool: Option<String>,
    notices: Vec<Notice>,
}

impl Unpacker<'_> {
    /// `depth` is how many of the student's own zips the entry is in.
    fn unpack(
        &mut self,
        shown: &str,
        Entry { path, kind }: &Entry,
        folder: &Path,
        depth: usize,
    ) -> Result<(), Stop> {
        let file = shown.to_owned();
        let is_from_a_tool = path
            .iter()
            .enumerate()
            .any(|(index, name)| is_left_by_a_tool(name, index + 1 < path.len()));
        let refusal = match kind {
            Kind::Escaping => Some(Notice::LeavesItsFolder { file }),
            Kind::Folder => None,
            _ if is_from_a_tool => {
                let is_source = path.last().is_some_and(|name| {
                    !name.starts_with('.') && self.languages.is_source(name.as_ref())
                });
                self.left_by_a_tool = self.left_by_a_tool.take().or(is_source.then_some(file));
                None
            }
            Kind::Link => Some(Notice::Link { file }),
            Kind::Encrypted => Some(Notice::Encrypted { file }),
            Kind::Unreadable(cause) => Some(Notice::Unreadable { file, cause: cause.clone() }),
            Kind::File(content, size) => {
                self.unpacked.take(path).map_err(Stop::Refused)?;
                let target = path
                    .iter()
                    .fold(folder.to_owned(), |folder, name| folder.join(safe_name(name)));
                if !target.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("zip")) {
                    self.unpack_file(shown, content, *size, target)?
                } else if depth < MOST_DEPTH {
                    self.unpack_zip(shown, content, &target, depth + 1)?
                } else {
                    Some(Notice::TooDeep { file, most: MOST_DEPTH })
                }
            }
        };
        if self.notices.len() < NAMED {
            self.notices.extend(refusal);
        }
        Ok(())
    }

    /// A zip becomes a folder of the same name.
    fn unpack_zip(
        &mut self,
        shown: &str,
        content: &Content,
        target: &Path,
        depth: usize,
    ) -> Result<Option<Notice>, Stop> {
        let copy = self.scratch.beside(&format!("{depth}.zip"));
        if let refusal @ Some(_) = self.zips.copy(shown, content, &copy, u64::MAX)? {
            return Ok(refusal);
        }
        let entries = match list_zip(&copy, shown, &mut self.listed) {
            Ok(entries) => entries,
            Err(notice @ Notice::TooManyFiles { .. }) => return Err(Stop::Refused(notice)),
            Err(notice) => return Ok(Some(notice)),
        };
        for Entry { path, kind } in entries {
            let path = path.iter().map(|name| name.nfc().collect::<String>()).collect_vec();
            self.unpack(
                &format!("{shown}/{}", path.join("/")),
                &Entry { path, kind },
                target,
                depth,
            )?;
        }
        Ok(None)
    }

    fn unpack_file(
        &mut self,
        shown: &str,
        content: &Content,
        size: u64,
        target: PathBuf,
    ) -> Result<Option<Notice>, Stop> {
        let is_wanted = size <= LARGEST_INCLUDED
            || self.is_code(&target)
            || self.is_code(&target.with_extension(""));
        // One byte more than a source may have is enough for it to be refused.
        let refusal = if is_wanted {
            self.others.copy(shown, content, &target, MAX_SOURCE_BYTES as u64 + 1)?
        } else {
            None
        };
        if refusal.is_none() {
            self.files.insert(target, shown.to_owned());
        }
        Ok(refusal)
    }

    fn into_work(mut self) -> io::Result<Work> {
        let root = self.scratch.path();
        let renamed = self.drop_second_suffixes()?;
        let mut finder = Finder::new(self.languages, None);
        let mut listing = finder.list(&root);
        // A draft that has no entry point yet still gets a verdict.
        if listing.programs.is_empty() {
            listing.programs.extend(
                listing.unused.into_iter().map(|path| (path.clone(), finder.source(&path))),
            );
        }
        let mut programs = Vec::new();
        for (path, mut source) in listing.programs {
            let file = self.files.get(&path).cloned().unwrap_or_default();
            if let Ok(source) = &mut source {
                let inner = path
                    .strip_prefix(&root)
                    .unwrap_or(&path)
                    .iter()
                    .map(|name| name.to_string_lossy())
                    .join("/");
                source.folder =
                    inner.strip_suffix(&source.entry().path).unwrap_or_default().to_owned();
            }
            if renamed.contains(&path) {
                self.notices.push(Notice::SecondSuffix { file: file.clone() });
            }
            programs.push(Program { file, source });
        }
        if programs.is_empty() {
            self.notices.extend(self.left_by_a_tool.map(|file| Notice::LeftByATool { file }));
        }
        if programs.is_empty() && !self.files.is_empty() {
            let more = (self.files.len() > NAMED).then_some("...");
            let files = self.files.values().map(|name| &**name).take(NAMED).chain(more).join(", ");
            self.notices.insert(0, Notice::NoProgram { files });
            let not_set_up =
                self.files.values().find_map(|name| self.languages.not_set_up(name.as_ref()));
            if let Some(JudgeError::LanguageNotSetUp { language }) = not_set_up {
                self.notices.push(Notice::LanguageNotSetUp { language });
            }
        } else if programs.is_empty() && self.notices.is_empty() {
            self.notices.push(Notice::Nothing);
        }
        Ok(Work { programs, notices: self.notices })
    }

    fn is_code(&self, path: &Path) -> bool {
        self.languages.is_source(path)
            || HEADER_SUFFIXES.iter().any(|it| path.extension() == Some(it.as_ref()))
    }

    /// Renames files such as `hw.py.txt`, and returns their new paths.
    fn drop_second_suffixes(&mut self) -> io::Result<Vec<PathBuf>> {
        let mut renamed = Vec::new();
        for (path, shown) in self.files.clone() {
            let suffix = path.extension().unwrap_or_default();
            let inner = path.with_extension("");
            if SECOND_SUFFIXES.iter().any(|it| suffix.eq_ignore_ascii_case(it))
                && self.is_code(&inner)
                && path.is_file()
                && !inner.exists()
            {
                fs::rename(&path, &inner)?;
                self.files.remove(&path);
                self.files.insert(inner.clone(), shown);
                renamed.push(inner);
            }
        }
        Ok(renamed)
    }
}
