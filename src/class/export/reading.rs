//! Lists an export, and chooses how to read its names.

use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use unicode_normalization::UnicodeNormalization;

use super::archive::{decompressed, is_compressed, list_archive};
use super::entry::{Entry, Kind, Quota, is_archive, list_file, list_folder};
use super::plain::{Level, Plain};
use super::roster::Roster;
use super::sites::{Reading, SITES_FILES, fits};
use super::student::{Claim, Label, Student, students};
use crate::class::identity::{Identity, Site};
use crate::class::notice::{Notice, some_of};
use crate::disk;
use crate::report::{Words, say};

/// The most files and folders in an export, not counting those in the archives that it holds.
const MOST_ENTRIES: usize = 200_000;
/// The most that a compressed tar may come to. It is inflated into a temporary file.
const INFLATED_MIB: u64 = 2 << 10;

/// What operating systems, editors and version control leave in folders. Any other name that begins with a
/// dot may be a student's.
static LITTER: LazyLock<Regex> = LazyLock::new(|| {
    let files = r"Thumbs\.db|desktop\.ini|\.DS_Store|\.localized|\.directory|\.git[a-z]+|\.editorconfig|\.classpath|\.project|\._.*|\.~.*|~\$.*|\..*\.sw.";
    let folders = r"__MACOSX|\.(git|svn|hg|idea|vs|vscode|venv|settings|metadata|fseventsd|ipynb_checkpoints|.*cache|Trash.*|Spotlight.*)";
    Regex::new(&format!("^(?:{files}|{folders})$")).expect("the pattern is valid")
});

/// How the exports of a class name its students.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Site(Site),
    Plain(Plain),
}

pub struct Export {
    pub students: Vec<Student>,
    /// `None` if it was taken whole as one student's work.
    pub layout: Option<Layout>,
    /// What there is to say about the entries that are no student's.
    pub warnings: Vec<String>,
}

/// What is known of a class before an export is read.
pub struct Class<'a> {
    pub layout: Option<Layout>,
    pub students: Vec<&'a Identity>,
    /// Whether a folder holds marks, and so is no part of an export.
    pub is_results: &'a dyn Fn(&Path) -> bool,
}

impl Export {
    /// If `student` gives a name or an ID, the whole export is that student's work.
    pub fn read(path: &Path, student: Option<&str>, class: &Class, words: &Words) -> Result<Self> {
        let is_one_file = student.is_some() && path.is_file();
        let listed =
            if is_one_file { Ok(list_file(path)) } else { list(path, class.is_results, words)? };
        let entries = listed.map_err(|notice| anyhow!(notice.text(words)))?;
        let roster = Roster::new(&class.students);
        let export = match student {
            Some(student) => Self::of_one(student, entries, class.layout, &roster, words),
            None => Self::of_all(entries, class.layout, &roster, words),
        };
        export.with_context(|| path.display().to_string())
    }

    fn of_one(
        name_or_id: &str,
        mut entries: Vec<Entry>,
        layout: Option<Layout>,
        roster: &Roster,
        words: &Words,
    ) -> Result<Self> {
        let given = name_or_id.trim().nfc().collect::<String>();
        let mut warnings = Vec::new();
        let who = match roster.called(&given)[..] {
            [known] => known.clone(),
            [] => {
                warnings.push(say!(words, "export-new-student", student = given));
                match layout {
                    Some(Layout::Site(site)) if given.parse::<u64>().is_ok() => {
                        Identity::at(site, &given, &given)
                    }
                    _ => Identity::named(&given),
                }
            }
            ref several => {
                let students = several.iter().map(|who| who.name_and_id()).join("; ");
                bail!(say!(words, "export-namesakes", students = students));
            }
        };
        tidy(&mut entries);
        ensure!(!entries.is_empty(), say!(words, "export-empty"));
        let label = Rc::new(Label { who, ..Label::default() });
        let claimed = entries.into_iter().map(|entry| ((Rc::clone(&label), 0), entry));
        Ok(Self { students: students(claimed, roster), layout: None, warnings })
    }

    pub(super) fn of_all(
        mut entries: Vec<Entry>,
        class: Option<Layout>,
        roster: &Roster,
        words: &Words,
    ) -> Result<Self> {
        let outside = entries.extract_if(.., |entry| entry.path[0] == "..").collect_vec();
        let leaves = |entry: &Entry| Notice::LeavesItsFolder { file: entry.path.join("/") };
        let mut warnings = outside.iter().map(|entry| leaves(entry).text(words)).collect_vec();
        tidy(&mut entries);
        ensure!(!entries.is_empty(), say!(words, "export-empty"));
        let Some((layout, depth, claims)) = claims(&entries, class, roster) else {
            let found =
                some_of(entries.iter().filter(|it| !is_folder(it)).map(|it| it.path.join("/")));
            bail!(match class {
                Some(Layout::Site(site)) =>
                    say!(words, "export-not-of-site", site = site.to_string(), found = found),
                Some(Layout::Plain(_)) => say!(words, "export-unlike", found = found),
                None => say!(words, "export-nobody", found = found),
            });
        };
        let unclaimed =
            claims.iter().zip(&entries).filter(|(claim, it)| claim.is_none() && !is_folder(it));
        let unclaimed = unclaimed.map(|(_, entry)| &entry.path[..entry.path.len().min(depth + 1)]);
        let strays = unclaimed.filter(|path| !SITES_FILES.contains(&&*path[path.len() - 1]));
        let files = some_of(strays.dedup().map(|path| path.join("/")));
        if !files.is_empty() {
            warnings.push(say!(words, "export-strays", files = files));
        }
        let claimed = claims.into_iter().zip(entries).filter_map(|(claim, it)| Some((claim?, it)));
        Ok(Self { students: students(claimed, roster), layout: Some(layout), warnings })
    }
}

/// How an export is laid out, how many folders its students are in, and the claim on each entry. `None` if
/// it does not fit the class.
fn claims(
    entries: &[Entry],
    class: Option<Layout>,
    roster: &Roster,
) -> Option<(Layout, usize, Vec<Option<Claim>>)> {
    let by_site =
        |reading: Reading| (Layout::Site(reading.site), reading.depth(), reading.complete(entries));
    let class = match class {
        Some(Layout::Site(site)) => return Reading::of(site, entries).map(by_site),
        Some(Layout::Plain(plain)) => Some(plain),
        None => None,
    };
    let mut readings = Site::iter().filter_map(|site| Reading::of(site, entries));
    let has_students_from = |site| roster.all().any(|who| who.site() == Some(site));
    match readings.find(|it| has_students_from(it.site) || it.is_likely(entries)) {
        Some(reading) if class.is_none() || has_students_from(reading.site) => {
            Some(by_site(reading))
        }
        Some(reading) if !roster.all().any(|who| fits(reading.site, &who.name)) => None,
        _ => Level::find(entries, class, roster)
            .map(|it| (Layout::Plain(it.layout), it.layout.depth, it.claims)),
    }
}

/// The outer error is this machine's.
fn list(
    path: &Path,
    is_results: &dyn Fn(&Path) -> bool,
    words: &Words,
) -> Result<Result<Vec<Entry>, Notice>> {
    let quota = &mut Quota::new(MOST_ENTRIES);
    if path.is_dir() {
        return Ok(list_folder(path, is_results, quota));
    }
    let name = path.display().to_string();
    let mut file = disk::open(path).context(name.clone())?;
    if is_compressed(&file) {
        let most = INFLATED_MIB << 20;
        let mut inflated = tempfile::tempfile().context(name.clone())?;
        let size =
            decompressed(file).and_then(|it| io::copy(&mut it.take(most + 1), &mut inflated));
        if size.context(name.clone())? > most {
            return Ok(Err(Notice::TooLarge { mib: INFLATED_MIB }));
        }
        file = inflated;
    }
    let listed = list_archive(file, &name, quota);
    ensure!(listed.is_ok() || is_archive(path), say!(words, "export-one-file", file = name));
    Ok(listed)
}

/// Drops the litter, and puts the rest in an order that does not depend on who packed it.
fn tidy(entries: &mut Vec<Entry>) {
    let is_litter = |name: &String| LITTER.is_match(name) && !fits(Site::Moodle, name);
    entries.retain(|it| matches!(it.kind, Kind::Escaping) || !it.path.iter().any(is_litter));
    entries.sort_by(|a, b| a.path.cmp(&b.path));
}

fn is_folder(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Folder)
}
