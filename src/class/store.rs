//! The folder of results: what is kept there, and the sheets and pages that are made from it.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::export::{Class, Export};
use super::identity::Identity;
use super::kept::{Attempt, Kept, KeptFolder, Notes, Record, Request, Rules, write_if_changed};
use super::pages::{Feedback, FeedbackZip, index};
use super::row::Row;
use super::sheets::{corrections, marks};
use crate::disk;
use crate::report::{Words, say};

pub const SHEET: &str = "marks.csv";
pub const INDEX: &str = "index.html";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const WORKSHEET: &str = "worksheet.csv";
const FEEDBACK: &str = "feedback";

pub struct Store {
    folder: PathBuf,
    /// The words of the pages and of errors, and those of the sheet.
    pub(super) words: &'static Words,
    sheet_words: &'static Words,
    kept: Kept,
    pub(super) rules: Rules,
    /// Where this run's problem is, if it is not built in.
    pub(super) folder_place: Option<PathBuf>,
    /// Abridged, by their keys.
    records: BTreeMap<String, Record>,
    /// The names of their pages in small letters, since many systems take names that differ only in capitals for one.
    pages: HashSet<String>,
    notes: Notes,
    /// The sheet as it was when this run last read or wrote it.
    sheet: Vec<u8>,
    has_begun: bool,
}

impl Store {
    /// Reads a folder of results, if there is one, and keeps every other run out of it. Nothing is changed before
    /// [`Self::begin`].
    pub fn open(
        folder: &Path,
        request: &Request,
        words: &'static Words,
        sheet_words: &'static Words,
    ) -> Result<Self> {
        let name = folder.display().to_string();
        let mut kept = Kept::new(folder, words);
        let (rules, records) = match kept.load()? {
            Some(class) => class,
            None => {
                let ours = [SHEET, INDEX, FEEDBACK_ZIP, WORKSHEET, FEEDBACK, "kept/class.json"];
                let file = ours.iter().find(|it| has_content(&folder.join(it)));
                ensure!(
                    file.is_none(),
                    say!(words, "mark-foreign-folder", folder = name, file = file)
                );
                (Rules::new(request)?, Vec::new())
            }
        };
        let flags = rules.conflicts(request).join(", ");
        ensure!(flags.is_empty(), say!(words, "mark-other-settings", folder = name, flags = flags));
        let pages = records.iter().map(|it| it.who.page.to_lowercase()).collect();
        let records = records.into_iter().map(|it| (it.who.key.clone(), it)).collect();
        let notes = kept.notes()?;
        let mut store = Self {
            folder: folder.to_owned(),
            words,
            sheet_words,
            kept,
            folder_place: request
                .folder
                .clone()
                .or(rules.folder.as_ref().map(|it| it.place.clone())),
            rules,
            records,
            pages,
            notes,
            sheet: Vec::new(),
            has_begun: false,
        };
        // The sheet is read before the cost changes, or our own marks could look like corrections.
        store.read_corrections()?;
        store.rules.slip_cost = request.slip_cost.unwrap_or(store.rules.slip_cost);
        store.rules.hides_fixes = request.hides_fixes.unwrap_or(store.rules.hides_fixes);
        Ok(store)
    }

    /// Reads an export as this class's have been read. If `student` is given, it is all that student's work.
    pub fn read_export(&mut self, path: &Path, student: Option<&str>) -> Result<Export> {
        let words = self.words;
        let export = path.canonicalize().context(path.display().to_string())?;
        let folder = self.folder.canonicalize().ok();
        if let Some(folder) = &folder {
            let is_ours = export == *folder
                || [FEEDBACK, "kept"].iter().any(|it| export.starts_with(folder.join(it)));
            let is_a_students =
                folder.starts_with(&export) && !Kept::is_in(folder) && has_content(folder);
            ensure!(
                !is_ours && !is_a_students,
                say!(words, "mark-out-is-export", folder = self.folder.display().to_string())
            );
        }
        let problem = self.folder_place.as_ref().and_then(|it| it.canonicalize().ok());
        let is_left_out = |path: &Path| {
            Kept::is_in(path)
                || path.canonicalize().is_ok_and(|it| [&folder, &problem].contains(&&Some(it)))
        };
        let students = self.records.values().map(|it| &it.who).collect();
        let class = Class { layout: self.rules.layout, students, is_left_out: &is_left_out };
        let export = Export::read(path, student, &class, words)?;
        self.rules.layout = self.rules.layout.or(export.layout);
        Ok(export)
    }

    /// Checks that the results can be written, before any work is done for them.
    pub fn check_writable(&self, names: &[&str]) -> Result<()> {
        let mut existing =
            names.iter().map(|name| self.folder.join(name)).filter(|path| path.exists());
        existing
            .try_for_each(|path| disk::check_writable(&path).context(path.display().to_string()))
    }

    pub(super) fn choose_folder(&mut self, problem: KeptFolder) -> Result<()> {
        let name = self.folder.display().to_string();
        let is_chosen = self.rules.choose_folder(problem);
        ensure!(
            is_chosen,
            say!(self.words, "mark-other-settings", folder = name, flags = "--problem")
        );
        Ok(())
    }

    /// Whether any work was judged against other tests than the problem has now.
    pub(super) fn has_outdated_work(&self) -> bool {
        self.records
            .values()
            .flat_map(|it| &it.attempts)
            .any(|it| it.is_outdated(self.rules.digest()))
    }

    /// The students whose work can be judged again without their export, and is outdated or unfinished.
    pub(super) fn unsettled(&self) -> Vec<Identity> {
        let is_unsettled = |it: &Attempt| {
            it.is_outdated(self.rules.digest()) || it.is_unfinished && self.rules.folder.is_some()
        };
        let records =
            self.records.values().filter(|record| record.attempts.iter().any(is_unsettled));
        records.map(|it| it.who.clone()).collect()
    }

    /// Makes the folder if it is new, and keeps the rules.
    pub(super) fn begin(&mut self) -> Result<()> {
        self.kept.begin(&self.rules)?;
        for folder in [self.folder.clone(), self.folder.join(FEEDBACK)] {
            fs::create_dir_all(&folder)
                .and_then(|()| disk::remove_partial(&folder))
                .context(folder.display().to_string())?;
        }
        self.has_begun = true;
        // A sheet of format 1 gets its column of our marks before any of them changes.
        self.write_tables()
    }

    /// Every student, in order of name.
    pub fn rows(&self) -> Vec<Row<'_>> {
        self.records.values().sorted_by_key(|it| &it.who.name).map(|it| self.row(it)).collect()
    }

    pub(super) fn row<'a>(&'a self, record: &'a Record) -> Row<'a> {
        Row::of(record, &self.notes, self.rules.slip_cost)
    }

    /// The whole record of a student, which has no attempts if they are new.
    pub(super) fn record_of(&self, who: &Identity) -> Result<Record> {
        if !self.records.contains_key(&who.key) {
            return Ok(Record { who: who.clone(), attempts: Vec::new() });
        }
        let kept = self.kept.record(&who.key)?;
        Ok(if kept.who.file_id > who.file_id { kept } else { Record { who: who.clone(), ..kept } })
    }

    /// Keeps a record in place of the student's last, and writes the student's page.
    pub(super) fn keep(&mut self, mut record: Record) -> Result<Row<'_>> {
        let key = record.who.key.clone();
        let old_page = self.records.get(&key).map(|old| old.who.page.clone());
        old_page.iter().for_each(|page| _ = self.pages.remove(&page.to_lowercase()));
        let wanted = &record.who.page;
        let mut pages =
            [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted} ({number})")));
        let page = pages.find(|page| self.pages.insert(page.to_lowercase()));
        record.who.page = page.unwrap_or_default();
        if let Some(old) = old_page.filter(|old| *old != record.who.page) {
            _ = fs::remove_file(self.page_path(&old));
        }
        self.kept.write_record(&record)?;
        self.write_page(&self.row(&record))?;
        record.abridge();
        self.records.insert(key.clone(), record);
        Ok(self.row(&self.records[&key]))
    }

    /// Writes the teacher's sheet and page, after taking in whatever has been typed into the sheet meanwhile.
    pub(super) fn write_tables(&mut self) -> Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        self.read_corrections()?;
        self.kept.write_notes(&self.notes)?;
        let rows = self.rows();
        let sheet = marks(&rows, &self.notes, self.sheet_words).into_bytes();
        let class = self.folder.canonicalize().unwrap_or_default();
        let class = class.file_name().unwrap_or_default().to_string_lossy();
        self.write(INDEX, index(&class, &rows, &self.rules, self.words).as_bytes())?;
        self.write(SHEET, &sheet)?;
        self.sheet = sheet;
        Ok(())
    }

    /// Writes the tables, every page, and the zip of feedback. It is false if the run has no results.
    pub fn finish(&mut self) -> Result<bool> {
        if !self.has_begun || self.records.is_empty() {
            return Ok(false);
        }
        self.write_tables()?;
        let mut zip = FeedbackZip::new();
        for key in self.records.keys() {
            let record = self.kept.record(key)?;
            zip.add(&self.write_page(&self.row(&record))?)?;
        }
        self.write(FEEDBACK_ZIP, &zip.finish()?).map(|()| true)
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        write_if_changed(&self.folder.join(name), content)
    }

    fn read_corrections(&mut self) -> Result<()> {
        let path = self.folder.join(SHEET);
        let sheet = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            read => read.context(path.display().to_string())?,
        };
        if !sheet.is_empty() && sheet != self.sheet {
            let notes = corrections(&sheet, &self.rows(), &self.notes);
            self.notes = notes.map_err(|fault| fault.in_file(&path, self.words))?;
            self.sheet = sheet;
        }
        Ok(())
    }

    fn write_page<'a>(&self, row: &'a Row<'a>) -> Result<Feedback<'a>> {
        let feedback = Feedback::new(row, !self.rules.hides_fixes, self.words);
        write_if_changed(&self.page_path(&row.who.page), feedback.page().as_bytes())?;
        Ok(feedback)
    }

    fn page_path(&self, page: &str) -> PathBuf {
        self.folder.join(FEEDBACK).join(format!("{page}.html"))
    }
}

/// Whether it is a file, or a folder that is not empty.
fn has_content(path: &Path) -> bool {
    fs::read_dir(path).map_or(path.exists(), |mut entries| entries.next().is_some())
}
