//! How each course site names its students' files.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::entry::{Entry, Kind, MOST_WRAPPERS};
use super::label::{Claim, Label};
use super::plain::stem;
use super::site_files::{SAKAI_FILES, read_receipts, read_sakais_files};
use crate::class::identity::{Identity, Site, safe_name};
use crate::curves::ALL;

/// Each pattern is for one name of a path, with `/` after that of a folder. Where a site has several, an
/// export is read by the one that fits the most names, and between equals by the first.
const PATTERNS: [(Site, &str); 8] = [
    // Full Name_501_assignsubmission_file, as a folder or before a file's name. The default group has no number.
    (Site::Moodle, r"(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*?))?/?"),
    // Task_user_attempt_2026-10-01-09-30-00_main.c, and its receipt. The word `attempt` may be translated.
    (
        Site::Blackboard,
        r"(?<name>.+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>[^/]+)|\.txt)",
    ),
    // 4101-77 - Full Name - Oct 1, 2026 930 AM, as a folder or before a file's name.
    (
        Site::Brightspace,
        r"(?<id>\d+)-\d+ - (?<name>.+?) - (?<attempt>[^-]*\d{4}.*?)(?:/| - (?<file>[^/]+))",
    ),
    // Family, Given(user)
    (Site::Sakai, r"(?<name>.+?) ?\((?<id>[^()]+)\)/"),
    // LATE_anon_Ab3xZ_9001_main.c
    (Site::Canvas, r"(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]{5}))_{file}"),
    // name_LATE_101_9001_main.c. A group's name may end in a number, and a file's may begin with one.
    (Site::Canvas, r"(?<name>.+?)_(?<late>(?i:LATE)_)?(?<id>\d{3,})_{file}"),
    (Site::Canvas, r"(?<name>.+?)_(?<late>(?i:LATE)_)?(?<id>\d+)_{file}"),
    (Site::Canvas, r"(?<name>.+?(?:_\d+)?)_(?<late>(?i:LATE)_)?(?<id>\d+)_{file}"),
];
/// `{file}` in those patterns. What was typed into Canvas, and not uploaded, has no number.
const CANVAS_FILE: &str = r"(?:(?<file_id>\d{1,19})_(?<file>[^/]+)|(?<typed>(?:text|link)\.html))";

/// Fewer files than this may well be one student's, even if there is nobody else.
const FEWEST_SUSPICIOUS: usize = 5;
/// A new student who seems to own more than this share of a class's files is really several.
const SUSPICIOUS_PERCENT: usize = 70;

static REGEXES: LazyLock<[(Site, Regex); PATTERNS.len()]> = LazyLock::new(|| {
    PATTERNS.map(|(site, pattern)| {
        let whole = format!("^(?s:{})$", pattern.replace("{file}", CANVAS_FILE));
        (site, Regex::new(&whole).expect("the patterns are valid"))
    })
});

/// An export as one pattern reads it.
pub struct Reading {
    pub site: Site,
    /// One for each entry.
    pub claims: Vec<Option<Claim>>,
    /// One for each name that fits.
    labels: Vec<Rc<Label>>,
}

/// Whether a student's name is a whole name of this site's, as it is in a class that was read as no site's.
pub fn fits(site: Site, name: &str) -> bool {
    let mut own = REGEXES.iter().filter(|(own, _)| *own == site);
    own.any(|(_, regex)| regex.is_match(name) || regex.is_match(&format!("{name}/")))
}

impl Reading {
    /// `None` if no name is one of the site's.
    pub fn of(site: Site, entries: &[Entry]) -> Option<Self> {
        let own = REGEXES.iter().filter(|(own, _)| *own == site);
        let readings = own.map(|(_, regex)| Self::by(site, regex, entries));
        let fitting = readings.filter(|reading| !reading.labels.is_empty());
        fitting.rev().max_by_key(|reading| (reading.has_unique_files(), reading.labels.len()))
    }

    fn by(site: Site, regex: &Regex, entries: &[Entry]) -> Self {
        // A task's name may end in brackets too, but only a student's folder has Sakai's own files.
        let pairs = entries
            .iter()
            .filter(|_| site == Site::Sakai)
            .flat_map(|it| it.path.iter().tuple_windows());
        let of_sakai: HashSet<_> = pairs
            .filter(|(_, inner)| SAKAI_FILES.contains(&inner.as_str()))
            .map(|(folder, _)| folder)
            .collect();
        let mut labels = HashMap::new();
        let mut claim = |entry: &Entry| {
            (0..entry.path.len().min(MOST_WRAPPERS + 1)).find_map(|depth| {
                if site == Site::Sakai && !of_sakai.contains(&entry.path[depth]) {
                    return None;
                }
                let name =
                    entry.path[depth].clone() + if entry.is_file_at(depth) { "" } else { "/" };
                let label = labels.entry(name).or_insert_with_key(|name| {
                    regex.captures(name).map(|parts| Rc::new(label(site, &parts)))
                });
                Some((label.clone()?, depth + 1))
            })
        };
        let claims = entries.iter().map(&mut claim).collect();
        Self { site, claims, labels: labels.into_values().flatten().collect() }
    }

    fn has_unique_files(&self) -> bool {
        self.labels.iter().map(|it| it.who.file_id).filter(|&it| it > 0).all_unique()
    }

    fn claimed<'a>(&self, entries: &'a [Entry]) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.claims
            .iter()
            .zip(entries)
            .filter_map(|(claim, entry)| Some((claim.as_ref()?.1, entry)))
    }

    /// How many folders the students are in.
    pub fn depth(&self) -> usize {
        self.claims.iter().flatten().map(|(_, depth)| depth - 1).min().unwrap_or(0)
    }

    /// Whether the export is this site's. A student may choose a name that looks like a site's, but hardly
    /// half of a class.
    pub fn is_likely(&self, entries: &[Entry]) -> bool {
        let depth = self.depth();
        let others = self
            .claims
            .iter()
            .zip(entries)
            .filter(|(claim, it)| claim.is_none() && !matches!(it.kind, Kind::Folder));
        let others = others.filter_map(|(_, entry)| {
            let depth = depth.min(entry.path.len() - 1);
            entry.may_hold_program_at(depth).then(|| &entry.path[..=depth])
        });
        let others = others.unique().count();
        match self.site {
            Site::Canvas => self.labels.len() > others && self.could_be_from_canvas(entries),
            Site::Sakai => self.claimed(entries).any(|(depth, entry)| {
                entry.path.get(depth).is_some_and(|name| SAKAI_FILES[..2].contains(&&**name))
            }),
            _ => self.labels.len() >= others,
        }
    }

    /// A teacher may ask for names that look like Canvas's, such as `cs_101_20261234_hw.py`.
    fn could_be_from_canvas(&self, entries: &[Entry]) -> bool {
        let owners = self.labels.iter().into_group_map_by(|it| &it.who.id);
        let is_one_student = |(id, files): (&&String, &Vec<&Rc<Label>>)| {
            let has_most = 100 * files.len() > SUSPICIOUS_PERCENT * self.labels.len();
            let has_too_many =
                files.len() >= FEWEST_SUSPICIOUS || !files.iter().map(|it| &it.file).all_unique();
            files.iter().map(|it| &it.who.name).all_equal()
                && !(has_most && has_too_many)
                && (files[0].who.is_anonymous() || !id.starts_with('0'))
                && ALL.iter().all(|problem| problem.facts().alias != **id)
        };
        self.has_unique_files()
            && self.claimed(entries).map(|(depth, entry)| &entry.path[..depth - 1]).all_equal()
            && owners.iter().all(is_one_student)
    }

    /// Takes in what the site's own files tell, and leaves them out of the students' work.
    pub fn complete(mut self, entries: &[Entry]) -> Vec<Option<Claim>> {
        match self.site {
            Site::Blackboard => read_receipts(&mut self.claims, entries),
            Site::Sakai => read_sakais_files(&mut self.claims, entries),
            _ => {}
        }
        self.claims
    }
}

fn label(site: Site, parts: &Captures) -> Label {
    let part = |name| parts.name(name).map_or("", |it| it.as_str());
    let is_late = !part("late").is_empty();
    let file = [part("file"), part("typed")].concat();
    let mut who = Identity::at(site, part("name"), part("id"));
    match site {
        Site::Blackboard => {
            let user = part("name").rsplit('_').next().unwrap_or_default();
            who = Identity { key: who.key, ..Identity::at(site, user, user) };
        }
        // The page has the name of the student's latest file, and so the numbers that Canvas wants back.
        Site::Canvas => {
            let (person, id) = who.page.rsplit_once('_').unwrap_or_default();
            let person = match (is_late, person) {
                (false, _) => person.to_owned(),
                (true, "anon") => format!("LATE_{person}"),
                (true, _) => format!("{person}_LATE"),
            };
            let names = [&*person, id, part("file_id"), stem(&file)];
            who.page = safe_name(&names.iter().filter(|it| !it.is_empty()).join("_"));
            who.file_id = part("file_id").parse().unwrap_or(0);
        }
        _ => {}
    }
    let whole = parts[0].trim_end_matches('/').to_owned();
    Label { who, whole, attempt: part("attempt").to_owned(), is_late, file }
}
