//! Chooses how to read the names of an export, or refuses it.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use unicode_normalization::UnicodeNormalization;

use super::entry::{Entry, Kind, list_file};
use super::label::{Claim, Label};
use super::listing::{list, tidy};
use super::plain::{Level, Plain};
use super::roster::Roster;
use super::site_files::SITES_FILES;
use super::sites::{Reading, fits};
use super::student::{Student, students};
use crate::class::identity::{Identity, Site};
use crate::class::notice::{NAMED, Notice};
use crate::report::{Words, say};
use crate::text::some_of;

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
    /// What the teacher should check: who is new, and which entries are no student's.
    pub warnings: Vec<String>,
}

/// What is known of a class before an export is read.
pub struct Class<'a> {
    pub layout: Option<Layout>,
    pub students: Vec<&'a Identity>,
    /// Whether a folder holds marks or the problem, and so is no part of an export.
    pub is_left_out: &'a dyn Fn(&Path) -> bool,
}

impl Export {
    /// If `student` gives a name or an ID, the whole export is that student's work.
    pub fn read(path: &Path, student: Option<&str>, class: &Class, words: &Words) -> Result<Self> {
        let roster = Roster::new(&class.students);
        let listed = || list(path, class.is_left_out, words);
        let of_all = |entries| Self::of_all(entries, class.layout, &roster, words);
        let export = match student {
            None => of_all(listed()?),
            Some(_) if listed().and_then(of_all).is_ok_and(|it| it.is_of_several(&roster)) => {
                Err(anyhow!(say!(words, "export-of-several")))
            }
            Some(student) => {
                let entries = if path.is_dir() { listed()? } else { list_file(path) };
                Self::of_one(student, entries, class.layout, &roster, words)
            }
        };
        export.with_context(|| path.display().to_string())
    }

    /// Whether it surely has the work of several students. Plain names that are new may be those of one's files.
    fn is_of_several(&self, roster: &Roster) -> bool {
        self.students.iter().filter(|it| it.who.site().is_some() || roster.has(&it.who.key)).count()
            > 1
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
                    Some(Layout::Site(site)) => Identity::at(site, &given, ""),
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
            let found = some_of(
                entries.iter().filter(|it| !is_folder(it)).map(|it| it.path.join("/")),
                NAMED,
            );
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
        let files = some_of(strays.dedup().map(|path| path.join("/")), NAMED);
        if !files.is_empty() {
            warnings.push(say!(words, "export-strays", files = files));
        }
        let claimed = claims.into_iter().zip(entries).filter_map(|(claim, it)| Some((claim?, it)));
        let students = students(claimed, roster);
        let new =
            students.iter().map(|it| &it.who).filter(|who| !roster.has(&who.key)).collect_vec();
        if !new.is_empty() {
            let site =
                if let Layout::Site(site) = layout { site.to_string() } else { "none".to_owned() };
            let names = some_of(new.iter().map(|who| who.name_and_id()), NAMED);
            warnings.push(say!(
                words,
                "export-new-students",
                site = site,
                count = new.len(),
                students = names
            ));
        }
        Ok(Self { students, layout: Some(layout), warnings })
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
        // A plain class takes names like a site's only if it has had such names before.
        Some(reading) if !roster.all().any(|who| fits(reading.site, &who.name)) => None,
        _ => Level::find(entries, class, roster)
            .map(|it| (Layout::Plain(it.layout), it.layout.depth, it.claims)),
    }
}

fn is_folder(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Folder)
}
