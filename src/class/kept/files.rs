//! The folder `kept`. Whatever is read from it is checked, since anyone may have edited it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::format_1::{self, FirstRecord};
use super::notes::Notes;
use super::record::Record;
use super::rules::Rules;
use crate::disk;
use crate::report::{Words, say};
use crate::source::Languages;
use crate::text::digest;

/// The version of what is kept. A change that an older release would misread needs the next number.
const FORMAT: u64 = 2;
const KEPT: &str = "kept";
const RULES: &str = "class.json";
const NOTES: &str = "teacher.json";
const RECORDS: &str = "students";

#[derive(Serialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    rest: T,
}

#[derive(Deserialize)]
struct Version {
    /// A student's file of format 1 has none.
    format: Option<u64>,
}

pub struct Kept {
    results: PathBuf,
    words: &'static Words,
    /// The system frees it however this process ends.
    lock: Option<File>,
}

impl Kept {
    /// What is kept in this folder of results. Nothing is read or made yet.
    pub fn new(results: &Path, words: &'static Words) -> Self {
        Self { results: results.to_owned(), words, lock: None }
    }

    /// Whether a run has begun to keep a class in this folder of results.
    pub fn is_in(results: &Path) -> bool {
        let rules = fs::read(results.join(KEPT).join(RULES)).unwrap_or_default();
        let has_rules = serde_json::from_slice(&rules).is_ok_and(|it: Version| it.format.is_some());
        has_rules || record_files(results).next().is_some()
    }

    /// Keeps every other run out, and reads the rules and the abridged records. `None` if there is no class yet.
    pub fn load(&mut self) -> Result<Option<(Rules, Vec<Record>)>> {
        if !Self::is_in(&self.results) {
            return Ok(None);
        }
        self.lock()?;
        let (format, rules) = self.read_rules()?;
        let abridged = |path: PathBuf| {
            let mut record = self.read_record(&path)?;
            record.abridge();
            Ok(record)
        };
        let records: Vec<_> = record_files(&self.results).map(abridged).collect::<Result<_>>()?;
        let layout = match format {
            1 => format_1::layout(records.iter().map(|it| &it.who)),
            _ => rules.layout,
        };
        Ok(Some((Rules { layout, ..rules }, records)))
    }

    /// Makes the folder if it is new, and writes the rules. From then on, no older release opens it.
    pub fn begin(&mut self, rules: &Rules) -> Result<()> {
        for folder in [self.path(""), self.path(RECORDS)] {
            fs::create_dir_all(&folder).context(name(&folder))?;
        }
        if self.lock.is_none() {
            self.lock()?;
            ensure!(!Self::is_in(&self.results), self.in_use());
        }
        for folder in [self.path(""), self.path(RECORDS)] {
            disk::remove_partial(&folder).context(name(&folder))?;
        }
        write_json(&self.path(RULES), rules)
    }

    /// The whole record of the student who has this key.
    pub fn record(&self, key: &str) -> Result<Record> {
        self.read_record(&self.record_path(key))
    }

    pub fn write_record(&self, record: &Record) -> Result<()> {
        write_json(&self.record_path(&record.who.key), record)
    }

    pub fn notes(&self) -> Result<Notes> {
        let path = self.path(NOTES);
        if self.lock.is_some() && path.exists() {
            self.parse(&path, &read(&path)?)
        } else {
            Ok(Notes::default())
        }
    }

    pub fn write_notes(&self, notes: &Notes) -> Result<()> {
        write_json(&self.path(NOTES), notes)
    }

    fn lock(&mut self) -> Result<()> {
        let path = self.path("lock");
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(&path)
            .context(name(&path))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(self.in_use()),
            locked => locked.context(name(&path))?,
        }
        self.lock = Some(lock);
        Ok(())
    }

    fn in_use(&self) -> String {
        say!(self.words, "mark-in-use", folder = name(&self.results))
    }

    /// No mark can be trusted, or added to, without the rules that it was made by.
    fn read_rules(&self) -> Result<(u64, Rules)> {
        let path = self.path(RULES);
        let damaged = || say!(self.words, "mark-damaged-rules", file = name(&path));
        let bytes = fs::read(&path).with_context(damaged)?;
        let Version { format } = serde_json::from_slice(&bytes).with_context(damaged)?;
        let format = format.with_context(damaged)?;
        ensure!(
            (1..=FORMAT).contains(&format),
            say!(
                self.words,
                "mark-other-format",
                folder = name(&self.results),
                format = format,
                known = FORMAT
            )
        );
        let rules: Rules = serde_json::from_slice(&bytes).with_context(damaged)?;
        ensure!(rules.settings(Languages::built_in()).is_some(), damaged());
        Ok((format, rules))
    }

    fn read_record(&self, path: &Path) -> Result<Record> {
        let bytes = read(path)?;
        let record: Record = match self.parse(path, &bytes)? {
            Version { format: None } => self.parse::<FirstRecord>(path, &bytes)?.into(),
            _ => self.parse(path, &bytes)?,
        };
        let is_sound = record.who.has_safe_page() && self.record_path(&record.who.key) == path;
        ensure!(is_sound, self.damaged(path));
        Ok(record)
    }

    fn parse<T: DeserializeOwned>(&self, path: &Path, bytes: &[u8]) -> Result<T> {
        serde_json::from_slice(bytes).with_context(|| self.damaged(path))
    }

    fn damaged(&self, path: &Path) -> String {
        say!(self.words, "mark-damaged", file = name(path))
    }

    fn record_path(&self, key: &str) -> PathBuf {
        self.path(RECORDS).join(digest(key) + ".json")
    }

    fn path(&self, inner: &str) -> PathBuf {
        self.results.join(KEPT).join(inner)
    }
}

fn record_files(results: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(results.join(KEPT).join(RECORDS)).into_iter().flatten().flatten();
    let is_record = |path: &PathBuf| {
        path.extension() == Some("json".as_ref())
            && path.file_stem().is_some_and(|stem| stem.len() == digest("").len())
    };
    entries.map(|entry| entry.path()).filter(is_record)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).context(name(path))
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_if_changed(path, &serde_json::to_vec_pretty(&Versioned { format: FORMAT, rest: value })?)
}

/// A file that is as it should be is left alone. A link in its place is not followed out of the folder.
pub fn write_if_changed(path: &Path, content: &[u8]) -> Result<()> {
    if path.is_symlink() {
        fs::remove_file(path).context(name(path))?;
    } else if fs::read(path).is_ok_and(|old| old == content) {
        return Ok(());
    }
    disk::replace(path, content).context(name(path))
}

fn name(path: &Path) -> String {
    path.display().to_string()
}
