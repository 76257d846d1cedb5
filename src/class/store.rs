//! The folder of results, and what a later run needs of it. `docs/teachers.md` describes the format.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::pages;
use super::record::{Record, digest};
use super::rules::{Request, Rules};
use super::students::{Identity, numbered};
use crate::disk;
use crate::report::{Words, say};
use crate::settings::Settings;

/// The version of what is kept. A change that an older release would misread needs the next number.
const FORMAT: u64 = 1;
const KEPT: &str = "kept";
const RULES: &str = "kept/class.json";
const RECORDS: &str = "kept/students";
const FEEDBACK: &str = "feedback";
const TABLES: [&str; 2] = ["marks.csv", "index.html"];

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    rest: T,
}

pub struct Store {
    folder: PathBuf,
    /// The words of the pages and of errors, and those of the CSV file.
    words: &'static Words,
    sheet_words: &'static Words,
    /// `None` until the first run has chosen them.
    pub rules: Option<Rules>,
    /// Abridged, by their keys.
    records: BTreeMap<String, Record>,
    /// The system frees it however this process ends.
    _lock: File,
}

impl Store {
    /// Opens a folder of results, or begins one, and keeps every other run out of it.
    pub fn open(folder: &Path, words: &'static Words, sheet_words: &'static Words) -> Result<Self> {
        let name = folder.display().to_string();
        let is_begun = folder.join(KEPT).is_dir();
        let has_tables = TABLES.iter().any(|table| folder.join(table).exists());
        ensure!(is_begun || !has_tables, say!(words, "mark-foreign-folder", folder = name));
        fs::create_dir_all(folder.join(KEPT)).context(name.clone())?;
        let lock = File::create(folder.join(KEPT).join("lock")).context(name.clone())?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(say!(words, "mark-in-use", folder = name)),
            locked => locked.context(name.clone())?,
        }
        let mut store = Self {
            folder: folder.to_owned(),
            words,
            sheet_words,
            rules: None,
            records: BTreeMap::new(),
            _lock: lock,
        };
        if folder.join(RULES).exists() {
            let Versioned::<serde_json::Value> { format, .. } = store.read(RULES.as_ref())?;
            ensure!(
                format == FORMAT,
                say!(words, "mark-other-format", folder = name, format = format, known = FORMAT)
            );
            store.rules = Some(store.read::<Versioned<_>>(RULES.as_ref())?.rest);
        }
        for inner in ["", KEPT, RECORDS, FEEDBACK].map(|inner| folder.join(inner)) {
            fs::create_dir_all(&inner)
                .and_then(|()| disk::remove_partial(&inner))
                .context(inner.display().to_string())?;
        }
        for table in TABLES.map(|table| folder.join(table)) {
            disk::check_writable(&table).context(table.display().to_string())?;
        }
        let kept = fs::read_dir(folder.join(RECORDS))?
            .flatten()
            .map(|entry| Path::new(RECORDS).join(entry.file_name()));
        for path in
            kept.filter(|path| path.file_stem().is_some_and(|stem| stem.len() == digest("").len()))
        {
            ensure!(store.rules.is_some(), store.damaged_rules());
            let record = store.read(&path)?;
            store.publish(record)?;
        }
        Ok(store)
    }

    /// No mark can be trusted, or added to, without the rules that it was made by.
    fn damaged_rules(&self) -> String {
        let [file, folder] = [RULES, KEPT].map(|it| self.folder.join(it).display().to_string());
        say!(self.words, "mark-damaged-rules", file = file, folder = folder)
    }

    /// Refuses a request that differs from the rules that the folder's marks were made by.
    pub fn check(&self, request: &Request) -> Result<()> {
        let flags = self.rules.iter().flat_map(|rules| rules.conflicts(request)).join(", ");
        let folder = self.folder.display().to_string();
        ensure!(
            flags.is_empty(),
            say!(self.words, "mark-other-settings", folder = folder, flags = flags)
        );
        Ok(())
    }

    /// Keeps the rules of a new class.
    pub fn begin(&mut self, rules: Rules) -> Result<()> {
        self.write(
            RULES,
            serde_json::to_string_pretty(&Versioned { format: FORMAT, rest: &rules })?,
        )?;
        self.rules = Some(rules);
        Ok(())
    }

    /// How the class's programs are judged.
    pub fn settings(&self) -> Result<Settings> {
        self.rules.as_ref().and_then(Rules::settings).with_context(|| self.damaged_rules())
    }

    pub fn mark_of(&self, who: &Identity) -> Option<u64> {
        self.records.get(&who.key)?.mark
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }

    /// The student's whole record, if it is for the work with this digest, or for later work.
    pub fn record_of(&self, who: &Identity, work_digest: &str) -> Result<Option<Record>> {
        let Some(kept) = self.records.get(&who.key) else {
            return Ok(None);
        };
        let whole = || self.read::<Record>(record_path(&who.key).as_ref());
        Ok(if kept.mark.is_some() && kept.who.file_id > who.file_id {
            Some(whole()?)
        } else if kept.work_digest == work_digest {
            Some(Record { who: who.clone(), ..whole()? })
        } else {
            None
        })
    }

    /// Keeps a result in place of the student's last, and writes the student's page.
    pub fn keep(&mut self, mut record: Record) -> Result<&Record> {
        let key = record.who.key.clone();
        // Many systems take names that differ only in capitals for one.
        let others = self
            .records()
            .filter(|other| other.who.key != key)
            .map(|other| other.who.page.to_lowercase())
            .collect_vec();
        let page = numbered(&record.who.page).find(|page| !others.contains(&page.to_lowercase()));
        record.who.page = page.unwrap_or_default();
        let is_same = |old: &Record| {
            old.who == record.who
                && old.work_digest == record.work_digest
                && !old.is_to_be_retried()
        };
        if !self.records.get(&key).is_some_and(is_same) {
            self.write(&record_path(&key), serde_json::to_string_pretty(&record)?)?;
        }
        if let Some(old) = self.records.get(&key).filter(|old| old.who.page != record.who.page) {
            let _ = fs::remove_file(self.folder.join(page_path(&old.who)));
        }
        self.publish(record)
    }

    /// Writes the teacher's two files.
    pub fn write_tables(&self) -> Result<()> {
        let records = self.records().sorted_by_key(|record| &record.who.name).collect_vec();
        self.write(TABLES[0], pages::marks(&records, self.sheet_words))?;
        self.write(TABLES[1], pages::index(&records, self.private_tests(), self.words))
    }

    /// Writes a record's page, and lists the record in the tables.
    fn publish(&mut self, mut record: Record) -> Result<&Record> {
        self.write(
            &page_path(&record.who),
            pages::feedback(&record, self.private_tests(), self.words),
        )?;
        record.abridge();
        Ok(self.records.entry(record.who.key.clone()).insert_entry(record).into_mut())
    }

    fn private_tests(&self) -> usize {
        self.rules.as_ref().map_or(0, |rules| rules.private_tests.len())
    }

    fn read<T: DeserializeOwned>(&self, inner: &Path) -> Result<T> {
        let path = self.folder.join(inner);
        let bytes = fs::read(&path).context(path.display().to_string())?;
        serde_json::from_slice(&bytes).with_context(|| {
            if inner == RULES {
                self.damaged_rules()
            } else {
                say!(self.words, "mark-damaged", file = path.display().to_string())
            }
        })
    }

    /// A file that is as it should be is left alone.
    fn write(&self, inner: &str, text: String) -> Result<()> {
        let path = self.folder.join(inner);
        if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        disk::replace(&path, text.as_bytes()).context(path.display().to_string())
    }
}

fn record_path(key: &str) -> String {
    format!("{RECORDS}/{}.json", digest(key))
}

fn page_path(who: &Identity) -> String {
    format!("{FEEDBACK}/{}.html", who.page)
}
