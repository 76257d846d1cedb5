//! The temporary folder in which a source is built, and from which its program runs.

use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use itertools::Itertools;

use super::cache;
use super::scratch::Scratch;
use super::toolchain::Toolchain;
use crate::source::{Source, StagedSource};

/// The folder of the source's files. No message has this name by chance.
pub const ROOT: &str = "dragon_src";

/// What a message has in place of the folder in which a toolchain is installed.
pub const INSTALLATION: &str = ".../";

/// The files that every build folder has.
const SUPPORT: [(&str, &str); 6] = [
    ("support/bits/stdc++.h", include_str!("support/stdc++.h")),
    ("support/check.py", include_str!("support/check.py")),
    ("support/gnu.h", include_str!("support/gnu.h")),
    ("support/linux.cjs", include_str!("support/linux.cjs")),
    ("support/python/multiprocessing.py", include_str!("support/python/multiprocessing.py")),
    ("support/tmpfile.h", include_str!("support/tmpfile.h")),
];

pub struct BuildFolder {
    scratch: Scratch,
    pub source: Source,
    pub toolchain: Arc<Toolchain>,
    /// Each path that a tool may print, with what the user is shown in its place. The longest are first.
    renames: Vec<(String, String)>,
}

impl BuildFolder {
    /// Makes a folder with the staged files of `source`, and the files that support them.
    pub fn new(
        source: &Source,
        staged: &StagedSource,
        toolchain: &Arc<Toolchain>,
    ) -> io::Result<Self> {
        let scratch = Scratch::for_build()?;
        let folder = scratch.path();
        // Without our own package.json, one above the build folder would say what kind of module a `.js` is.
        let package = if staged.is_es_module { r#"{"type": "module"}"# } else { "{}" };
        let support = SUPPORT.into_iter().chain([("package.json", package)]);
        let own = staged.files.iter().map(|file| (folder.join(ROOT).join(&file.path), &*file.text));
        for (path, text) in own.chain(support.map(|(name, text)| (folder.join(name), text))) {
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, text)?;
        }

        let folder = folder.display().to_string();
        let entry = staged.files[0].file_name();
        let mut renames = vec![
            (format!("file://{folder}/"), String::new()),
            (folder.clone(), ".".to_owned()),
            // Go names a file as seen from its folder, and a Java trace gives no folder at all.
            (format!("./{entry}"), source.name_of(source.entry())),
            (entry.to_owned(), source.name_of(source.entry())),
            // A quoted first line may have the byte order mark that only the staged file has.
            ("\u{feff}".to_owned(), String::new()),
        ];
        for separator in ["/", MAIN_SEPARATOR_STR] {
            renames.push((format!("{folder}{separator}"), String::new()));
            for (staged, own) in staged.files.iter().zip(&source.files) {
                let path = format!("{ROOT}/{}", staged.path).replace('/', separator);
                renames.push((path, source.name_of(own)));
            }
        }
        // Where the toolchain is installed is no business of a server's caller.
        let readable = toolchain.readable();
        for prefix in readable.iter().filter_map(|path| path.parent()).chain([Path::new("/usr")]) {
            if prefix.parent().is_some() {
                renames.push((prefix.join("").display().to_string(), INSTALLATION.to_owned()));
            }
        }
        renames.sort_by_key(|(path, _)| Reverse(path.len()));
        renames.dedup();
        Ok(Self { scratch, source: source.clone(), toolchain: Arc::clone(toolchain), renames })
    }

    pub fn path(&self) -> PathBuf {
        self.scratch.path()
    }

    /// Where a compiler puts the executable.
    pub fn binary(&self) -> PathBuf {
        self.path().join("program").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Keeps what the compiler has made at `path`.
    pub fn keep_results(&self, path: PathBuf) -> Option<PathBuf> {
        let results = self.scratch.beside("results");
        let is_given = |name: &Path| [ROOT, "support", cache::FOLDER].iter().any(|it| name == *it);
        cache::copy_without(&self.path(), &results, is_given).ok()?;
        cache::keep(&results, path)
    }

    /// `text` with the user's own file names, and without the folders of this machine. It is read in one
    /// pass, so a name that has been put in is never replaced again.
    pub fn with_users_names(&self, text: &str) -> String {
        let starts = self.renames.iter().filter_map(|(path, _)| path.chars().next());
        let starts = starts.unique().collect_vec();
        let mut renamed = String::new();
        let mut copied = 0;
        for (at, _) in text.match_indices(&starts[..]) {
            if at >= copied
                && let Some((path, name)) =
                    self.renames.iter().find(|it| text[at..].starts_with(&it.0))
            {
                renamed.extend([&text[copied..at], name]);
                copied = at + path.len();
            }
        }
        renamed + &text[copied..]
    }
}
