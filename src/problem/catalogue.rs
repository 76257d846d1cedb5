//! The problems under one folder, as a server offers them.
//!
//! A name is only ever looked up among those that a walk of the folder has found, so it cannot lead out.

use std::collections::VecDeque;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::files::{name_of, name_within};
use super::folder::Folder;
use super::{flat, kattis};
use crate::error::{JudgeError, ProblemFault};
use crate::source::Languages;
use crate::text::Digest;

/// The folder is walked again, for problems that have come or gone, no more often than this.
const WALK_PAUSE: Duration = Duration::from_secs(2);
/// This many problems keep their tests and their programs between calls.
const MOST_OPEN: usize = 32;

/// Each problem's name and path, in the order of [`order`].
type Listing = Arc<Vec<(String, PathBuf)>>;

pub struct Catalogue {
    root: PathBuf,
    languages: Languages,
    listing: Mutex<(Listing, Instant)>,
    /// The last that was used is first.
    open: Mutex<VecDeque<Offered>>,
}

#[derive(Clone)]
pub struct Offered {
    pub folder: Arc<Folder>,
    /// It changes whenever a file of the folder does. It tells nothing of what the files have.
    pub revision: String,
}

impl Catalogue {
    /// Finds the problems, and reads none of them.
    pub fn new(folder: &Path, languages: Languages) -> Result<Self, JudgeError> {
        let root = folder.read_dir().and_then(|_| folder.canonicalize());
        let root = root.map_err(|error| ProblemFault::unreadable(folder, error))?;
        let listing = walk(&root);
        if listing.is_empty() && is_problem(&root) {
            return Err(ProblemFault::IsOneProblem.at(folder));
        }
        let listing = Mutex::new((listing, Instant::now()));
        Ok(Self { root, languages, listing, open: Mutex::default() })
    }

    fn listing(&self, wants_fresh: bool) -> Listing {
        let mut known = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
        if wants_fresh && known.1.elapsed() >= WALK_PAUSE {
            *known = (walk(&self.root), Instant::now());
        }
        Arc::clone(&known.0)
    }

    /// At most `count` of the problems whose names come after `last`, whether more follow, and how many there
    /// are in all.
    pub fn page(&self, last: &str, count: usize) -> (Vec<Folder>, bool, usize) {
        let listing = self.listing(last.is_empty());
        let rest = &listing[listing.partition_point(|(name, _)| order(name, last).is_le())..];
        let folder = |(name, path): &(String, PathBuf)| {
            Folder::new(name.clone(), path.clone(), self.languages)
        };
        (rest.iter().take(count).map(folder).collect(), rest.len() > count, listing.len())
    }

    /// The problem that has this name, as its files are now. `None` if there is none.
    pub fn open(&self, name: &str) -> Result<Option<Offered>, JudgeError> {
        let find = |listing: Listing| {
            let index = listing.binary_search_by(|(own, _)| order(own, name)).ok()?;
            Some(listing[index].1.clone()).filter(|path| path.is_dir())
        };
        let Some(path) = find(self.listing(false)).or_else(|| find(self.listing(true))) else {
            return Ok(None);
        };
        let revision = self.revision(&path)?;
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            open.iter().position(|it| it.folder.name == name).and_then(|it| open.remove(it));
        let offered = known.filter(|it| it.revision == revision).unwrap_or_else(|| Offered {
            folder: Folder::new(name.to_owned(), path, self.languages).into(),
            revision,
        });
        open.push_front(offered.clone());
        open.truncate(MOST_OPEN);
        Ok(Some(offered))
    }

    /// It is made of the files' sizes and times, since a digest of short secret tests could be searched for
    /// their contents. It is an error if a link leads out of the catalogue's folder.
    fn revision(&self, folder: &Path) -> Result<String, JudgeError> {
        let mut digest = Digest::default();
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|it| !name_of(it.path()).starts_with('.')) {
            let entry = entry.map_err(|error| ProblemFault::unreadable(folder, error))?;
            if entry.path_is_symlink() && !entry.path().canonicalize()?.starts_with(&self.root) {
                return Err(ProblemFault::LinkLeadsOut.at(entry.path()));
            }
            let metadata = entry.path().metadata()?;
            if metadata.is_file() {
                let name = name_within(folder, entry.path());
                writeln!(digest, "{name} {} {:?}", metadata.len(), metadata.modified()?)?;
            }
        }
        Ok(digest.finish())
    }
}

/// `9` comes before `10`. Only equal names are equal.
fn order(one: &str, other: &str) -> std::cmp::Ordering {
    natord::compare(one, other).then(one.cmp(other))
}

/// No link is followed, and nothing within a problem is another. A folder that cannot be read is left out.
fn walk(root: &Path) -> Listing {
    let mut found = Vec::new();
    let mut entries = WalkDir::new(root).min_depth(1).into_iter();
    while let Some(entry) = entries.next() {
        let Some(entry) = entry.ok().filter(|it| it.file_type().is_dir()) else { continue };
        if name_of(entry.path()).starts_with('.') {
            entries.skip_current_dir();
        } else if is_problem(entry.path()) {
            entries.skip_current_dir();
            found.push((name_within(root, entry.path()), entry.into_path()));
        }
    }
    found.sort_by(|one, other| order(&one.0, &other.0));
    found.into()
}

fn is_problem(folder: &Path) -> bool {
    folder.read_dir().into_iter().flatten().flatten().any(|entry| {
        let name = name_of(&entry.path());
        let is_folder = entry.file_type().is_ok_and(|it| it.is_dir());
        name == kattis::METADATA
            || !name.starts_with('.') && flat::is_sign(&entry.path(), is_folder)
    })
}
