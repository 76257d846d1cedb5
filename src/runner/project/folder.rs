//! Tells the programs under a folder from their helpers, and from what tools have left there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::search::Finder;
use crate::runner::error::JudgeError;
use crate::runner::source::Source;

/// Folders of packages and of build results. A name that ends in `*` is the start of one.
const TOOLS_FOLDERS: &str = "venv node_modules site-packages __MACOSX __pycache__ CMakeFiles cmake-build-* build out target dist obj x64 Debug Release gradle";
/// Sources that are for a tool, and never a solution or a helper worth a remark.
const TOOLS_FILES: &str = "build.rs setup.py conftest.py __init__.py package-info.java module-info.java pch.cpp stdafx.cpp";
/// Files that IDEs keep beside the sources.
const PROJECT_SUFFIXES: &str =
    "h hh hpp class iml sln vcxproj filters user gradle kts mod toml lock";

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
        let (mut listing, mut projects) = (Listing::default(), Vec::new());
        for entry in
            WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|it| !is_a_tools(it))
        {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => continue,
                Ok(entry) => entry,
                Err(error) => {
                    listing.errors.push(error);
                    continue;
                }
            };
            let language =
                self.language_of(entry.path()).filter(|_| self.languages.is_source(entry.path()));
            match language {
                Some(language) if entry.path_is_symlink() => {
                    projects.push((entry.into_path(), language, Err(JudgeError::Link)))
                }
                Some(language) => projects.push((
                    entry.path().to_owned(),
                    language,
                    self.project(entry.path(), language.family),
                )),
                None => listing.unknown.push(entry.into_path()),
            }
        }

        let found = projects.iter().flat_map(|(.., project)| project);
        let programs = found.filter(|project| project.files[0].1.outline.has_entry_point);
        let used: HashSet<_> = programs
            .flat_map(|project| &project.files[1..])
            .map(|(path, _)| path.clone())
            .collect();
        for (path, language, project) in projects {
            let (is_used, is_program) = project.as_ref().map_or((false, true), |project| {
                let (path, known) = &project.files[0];
                let (outline, is_used) = (&known.outline, used.contains(path));
                // A helper may have a `main` to try itself with, and a first draft may lack its own.
                (
                    is_used,
                    if is_used {
                        outline.is_a_solution
                    } else {
                        outline.has_entry_point
                            || outline.reads_input
                            || known.is_empty()
                            || path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("main"))
                            || project.wants_another_program
                    },
                )
            });
            if is_program {
                listing.programs.push((
                    path.clone(),
                    project.map(|project| project.into_source(&path, language)),
                ));
            } else if !is_used {
                listing.unused.push(path);
            }
        }
        let is_remarkable = |path: &PathBuf| {
            !PROJECT_SUFFIXES.split(' ').any(|suffix| path.extension() == Some(suffix.as_ref()))
                && !path.canonicalize().is_ok_and(|real| used.contains(&real))
        };
        listing.unknown.retain(is_remarkable);
        listing
    }
}

fn is_a_tools(entry: &DirEntry) -> bool {
    let is_folder = entry.file_type().is_dir();
    let is_environment = is_folder && entry.path().join("pyvenv.cfg").exists();
    entry.depth() > 0
        && (is_environment || is_left_by_a_tool(&entry.file_name().to_string_lossy(), is_folder))
}

/// Whether a name is hidden, as `.git` and macOS's `._name.cpp` are, or belongs to a tool.
pub fn is_left_by_a_tool(name: &str, is_folder: bool) -> bool {
    let is_named =
        |own: &str| own.strip_suffix('*').map_or(name == own, |start| name.starts_with(start));
    let is_listed = match is_folder {
        true => TOOLS_FOLDERS.split(' ').any(is_named),
        false => TOOLS_FILES.split(' ').any(is_named) || name.contains(".config."),
    };
    name.starts_with('.') || is_listed
}
