//! Lists a whole export, within its limits.

use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use regex_lite::Regex;

use super::archive::{decompressed, is_compressed, list_archive};
use super::entry::{Entry, Kind, Quota, is_archive, list_folder};
use super::sites::fits;
use crate::class::identity::Site;
use crate::class::notice::Notice;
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

/// The entries of a folder or an archive, without the folders that `is_left_out` picks.
pub fn list(path: &Path, is_left_out: &dyn Fn(&Path) -> bool, words: &Words) -> Result<Vec<Entry>> {
    let quota = &mut Quota::new(MOST_ENTRIES);
    let refusal = |notice: Notice| anyhow!(notice.text(words));
    if path.is_dir() {
        return list_folder(path, is_left_out, quota).map_err(refusal);
    }
    let name = path.display().to_string();
    let mut file = disk::open(path).context(name.clone())?;
    if is_compressed(&file) {
        let most = INFLATED_MIB << 20;
        let mut inflated = tempfile::tempfile().context(name.clone())?;
        let size =
            decompressed(file).and_then(|it| io::copy(&mut it.take(most + 1), &mut inflated));
        ensure!(
            size.context(name.clone())? <= most,
            refusal(Notice::TooLarge { mib: INFLATED_MIB })
        );
        file = inflated;
    }
    let listed = list_archive(file, &name, quota);
    ensure!(listed.is_ok() || is_archive(path), say!(words, "export-one-file", file = name));
    listed.map_err(refusal)
}

/// Drops the litter, and puts the rest in an order that does not depend on who packed it.
pub fn tidy(entries: &mut Vec<Entry>) {
    let is_litter = |name: &String| LITTER.is_match(name) && !fits(Site::Moodle, name);
    entries.retain(|it| matches!(it.kind, Kind::Escaping) || !it.path.iter().any(is_litter));
    entries.sort_by(|a, b| a.path.cmp(&b.path));
}
