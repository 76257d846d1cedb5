//! Tells the programs under a folder from their helpers, and from what tools have left there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::search::{Finder, Project};
use crate::error::JudgeError;
use crate::source::files::{HEADER_SUFFIXES, Source};

/// Folders of packages and of build results. A name that ends in `*` is the start of one.
const TOOLS_FOLDERS: &str = "venv node_modules site-packages __MACOSX __pycache__ CMakeFiles cmake-build-* build out target dist obj x64 Debug Release gradle";
/// Sources that are for a tool, and never a solution or a helper worth a remark.
const TOOLS_FILES: &str = "build.rs setup.py conftest.py __init__.py package-info.java module-info.java pch.cpp stdafx.cpp";
/// Files that IDEs keep beside the sources.
const PROJECT_SUFFIXES: &str = "class iml sln vcxproj filters user gradle kts mod toml lock";

/// What is under a folder, in order of name.
#[derive(Default)]
pub struct Listing {
    /// Each program's entry file, with its source or why that cannot be read.
    pub programs: Vec<(PathBuf, Result<Source, JudgeError>)>,
    /// Files in no known language.
    pub unknown: Vec<PathBuf>,
    /// Sources that have no entry point, and that no program uses.
    pub unused: Vec<PathBuf>,
    /// Parts of the folder that could not be listed.
    pub errors: Vec<walkdir::Error>,
}

impl Finder {
    pub fn list(&mut self, folder: &Path) -> Listing {
        let mut listing = Listing::default();
        let mut projects = Vec::new();
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !belongs_to_a_tool(entry)) {
            match entry {
                Err(error) => listing.errors.push(error),
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => match self.language_of(entry.path()) {
                    Some(language) if self.languages.is_source(entry.path()) => {
                        let project = if entry.path_is_symlink() {
                            Err(JudgeError::Link)
                        } else {
                            self.project(entry.path(), language.family)
                        };
                        projects.push((entry.into_path(), language, project));
                    }
                    _ => listing.unknown.push(entry.into_path()),
                },
            }
        }

        let found = projects.iter().flat_map(|(.., project)| project);
        let programs = found.filter(|project| project.files[0].outline.has_entry_point);
        let helpers = programs.flat_map(|project| &project.files[1..]);
        let used: HashSet<_> = helpers.map(|file| file.path.clone()).collect();
        for (path, language, project) in projects {
            match project {
                // A helper may have a `main` to test itself.
                Ok(Project { ref files, .. })
                    if used.contains(&files[0].path) && !files[0].outline.is_a_solution => {}
                Ok(project) if !may_be_a_program(&project) => listing.unused.push(path),
                _ => {
                    let source = project.map(|project| project.into_source(&path, language));
                    listing.programs.push((path, source));
                }
            }
        }
        listing.unknown.retain(|path| {
            let mut suffixes = PROJECT_SUFFIXES.split(' ').chain(HEADER_SUFFIXES);
            !suffixes.any(|suffix| path.extension() == Some(suffix.as_ref()))
                && !path.canonicalize().is_ok_and(|real| used.contains(&real))
        });
        listing
    }
}

/// A first draft may lack its entry point.
fn may_be_a_program(project: &Project) -> bool {
    let entry = &project.files[0];
    entry.outline.has_entry_point
        || entry.outline.reads_input
        || entry.text.trim().is_empty()
        || entry.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
        || project.wants_another_program
}

fn belongs_to_a_tool(entry: &DirEntry) -> bool {
    let is_folder = entry.file_type().is_dir();
    let is_environment = is_folder && entry.path().join("pyvenv.cfg").exists();
    is_environment || is_left_by_a_tool(&entry.file_name().to_string_lossy(), is_folder)
}

/// Whether a name is hidden, as `.git` and macOS's `._name.cpp` are, or belongs to a tool.
pub fn is_left_by_a_tool(name: &str, is_folder: bool) -> bool {
    let is_named =
        |own: &str| own.strip_suffix('*').map_or(name == own, |start| name.starts_with(start));
    let listed = if is_folder { TOOLS_FOLDERS } else { TOOLS_FILES };
    name.starts_with('.')
        || listed.split(' ').any(is_named)
        || !is_folder && name.contains(".config.")
}
