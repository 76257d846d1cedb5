//! Follows a program from its entry point to the files that it uses.
//!
//! A project is the entry's folder, or the one above where that is called `src` or the like. Nothing
//! outside it is read, no link is followed, and no other program is taken for a helper. So a solution
//! cannot bring in the one that lies beside it.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::outline::Outline;
use crate::disk;
use crate::error::JudgeError;
use crate::source::files::{MAX_SOURCE_BYTES, Source, SourceFile, check_size};
use crate::source::java;
use crate::source::language::{Language, Languages};
use crate::source::lexer::Family;

/// Folders that hold part of a project, and not a whole one.
const INNER_FOLDERS: [&str; 2] = ["src", "source"];
/// Modules of Python's library that solutions import, and that solutions are named after.
const PYTHON_LIBRARY: &str = "array bisect collections copy functools heapq io itertools math operator os queue random re string sys time typing";

/// A file that has been read. Its path is absolute.
pub(super) struct OutlinedFile {
    pub path: PathBuf,
    pub text: Arc<str>,
    bytes: usize,
    pub outline: Outline,
}

/// For each name that the helpers in one folder define, the first of them that does.
type Definitions = HashMap<String, Rc<OutlinedFile>>;

/// Remembers what it has read, so that the programs of one folder are found in one pass over it.
pub struct Finder {
    pub(super) languages: Languages,
    /// The language that the user has chosen, in place of that of each suffix.
    chosen: Option<&'static Language>,
    files: HashMap<PathBuf, Result<Rc<OutlinedFile>, JudgeError>>,
    definitions: HashMap<(PathBuf, Family), Rc<Definitions>>,
}

/// A program as far as it has been found. Paths are absolute.
#[derive(Default)]
pub(super) struct Project {
    family: Family,
    root: PathBuf,
    /// The entry is first.
    pub files: Vec<Rc<OutlinedFile>>,
    /// It names a file that is another program, and so was not given it.
    pub wants_another_program: bool,
    /// The folders whose files may define a name for it. The entry's is first.
    folders: Vec<PathBuf>,
}

impl Finder {
    pub fn new(languages: Languages, chosen: Option<&'static Language>) -> Self {
        Self { languages, chosen, files: HashMap::new(), definitions: HashMap::new() }
    }

    /// The language in which a file is read. A chosen one holds for a file of its own family, and for
    /// one whose suffix says nothing.
    pub fn language_of(&self, path: &Path) -> Option<&'static Language> {
        let usual = self.languages.of(path).first().copied();
        self.chosen.filter(|chosen| usual.is_none_or(|it| it.family == chosen.family)).or(usual)
    }

    /// The program whose entry point is in the file at `path`, which may be a link.
    pub fn source(&mut self, path: &Path) -> Result<Source, JudgeError> {
        let unknown = || self.languages.not_set_up(path).unwrap_or(JudgeError::UnknownLanguage);
        let language = self.chosen.or(self.language_of(path)).ok_or_else(unknown)?;
        Ok(self.project(path, language.family)?.into_source(path, language))
    }

    pub(super) fn project(&mut self, path: &Path, family: Family) -> Result<Project, JudgeError> {
        let absolute = std::path::absolute(path)?;
        let folder = absolute.parent().unwrap_or(&absolute).canonicalize()?;
        let entry = self.read(&folder.join(path.file_name().unwrap_or_default()), family)?;
        let root = root(&folder, &entry.text, family);
        let mut folders = vec![folder];
        if family == Family::C {
            folders.extend(INNER_FOLDERS.map(|name| root.join(name)));
        }
        let mut project =
            Project { family, root, files: vec![entry], folders, ..Project::default() };
        let mut used = HashSet::new();
        let mut followed = 0;
        while let Some(file) = project.files.get(followed).cloned() {
            self.follow_imports(&mut project, &file)?;
            used.extend(file.outline.uses.iter().cloned());
            followed += 1;
            if followed == project.files.len() {
                self.add_definitions(&mut project, &mut used)?;
            }
        }
        Ok(project)
    }

    fn follow_imports(
        &mut self,
        project: &mut Project,
        file: &OutlinedFile,
    ) -> Result<(), JudgeError> {
        let entry_folder = project.folders[0].clone();
        let root = project.root.clone();
        let bases =
            [file.path.parent().unwrap_or(&root), &entry_folder, &root.join("include"), &root];
        let bases = bases.into_iter().unique().filter(|base| base.is_dir()).collect_vec();
        for forms in &file.outline.imports {
            let wants_folder = forms.iter().all(|form| form.ends_with('/'));
            let is_wanted = |path: &PathBuf| {
                let exists = if wants_folder { Path::is_dir } else { Path::is_file };
                path.starts_with(&root) && exists(path) && has_no_link(path)
            };
            let paths = bases.iter().cartesian_product(forms).map(|(base, form)| base.join(form));
            let Some(found) = paths.map(|path| normalized(&path)).find(is_wanted) else { continue };
            if wants_folder {
                project.folders.push(found);
                continue;
            }
            project.add(self.read(&found, project.family)?)?;
            if project.family == Family::C {
                // A header's functions are usually in the source of the same name.
                let twins =
                    [found.clone(), entry_folder.join(found.file_name().unwrap_or_default())];
                for (path, suffix) in twins.iter().cartesian_product(["c", "cc", "cpp", "cxx"]) {
                    let twin = path.with_extension(suffix);
                    if twin.symlink_metadata().is_ok_and(|it| it.is_file()) {
                        project.add(self.read(&twin, Family::C)?)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds a file for each of the `used` names that the project lacks and one of its folders defines.
    /// A name that has been settled is taken out of `used`.
    fn add_definitions(
        &mut self,
        project: &mut Project,
        used: &mut HashSet<String>,
    ) -> Result<(), JudgeError> {
        let folders = project.folders.iter().unique();
        let folders = folders.map(|it| self.definitions_in(it, project.family)).collect_vec();
        let offered = folders.iter().flat_map(|definitions| definitions.iter());
        for (name, file) in
            offered.filter(|(name, _)| used.contains(*name)).sorted_by_key(|it| it.0)
        {
            if !project.files.iter().any(|file| file.outline.defines.contains(name)) {
                project.add(file.clone())?;
            }
            used.remove(name);
        }
        Ok(())
    }

    fn definitions_in(&mut self, folder: &Path, family: Family) -> Rc<Definitions> {
        let key = (folder.to_owned(), family);
        if let Some(definitions) = self.definitions.get(&key) {
            return definitions.clone();
        } else if !has_no_link(folder) {
            return Rc::default();
        }
        let mut definitions = Definitions::new();
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_file()));
        for path in files.map(|entry| entry.path()).sorted() {
            if self.languages.of(&path).first().is_some_and(|it| it.family == family)
                && !path.to_string_lossy().ends_with("_test.go")
                && let Ok(file) = self.read(&path, family)
            {
                for name in &file.outline.defines {
                    // A class of Java may have a `main` to test itself. It is then found by its file's name.
                    let is_own_class = family == Family::Java && has_stem(&path, name);
                    if !file.outline.has_entry_point || is_own_class {
                        definitions.entry(name.clone()).or_insert_with(|| file.clone());
                    }
                }
            }
        }
        self.definitions.entry(key).or_insert(definitions.into()).clone()
    }

    fn read(&mut self, path: &Path, family: Family) -> Result<Rc<OutlinedFile>, JudgeError> {
        let read = || {
            // Opening a named pipe would wait for ever.
            if !path.metadata()?.is_file() {
                return Err(JudgeError::NotRegularFile);
            }
            let mut bytes = Vec::new();
            disk::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            check_size(1, bytes.len())?;
            let name = path.file_name().unwrap_or_default().display().to_string();
            let file = SourceFile::new(name, &bytes);
            let outline = Outline::of(&file, family);
            Ok(Rc::new(OutlinedFile {
                path: path.into(),
                text: file.text,
                bytes: bytes.len(),
                outline,
            }))
        };
        self.files.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

impl Project {
    /// Adds a file, unless it is really another program.
    fn add(&mut self, file: Rc<OutlinedFile>) -> Result<(), JudgeError> {
        if self.files.iter().any(|added| Rc::ptr_eq(added, &file)) {
            return Ok(());
        }
        let outline = &file.outline;
        let entry = &self.files[0].outline;
        let hides_library = PYTHON_LIBRARY.split(' ').any(|name| has_stem(&file.path, name));
        let is_another_program = match self.family {
            Family::Python if outline.has_entry_point && hides_library => true,
            // A helper may do some work as it is imported, for an entry that then prints.
            Family::Python | Family::JavaScript => {
                outline.is_only_a_program && (outline.reads_input || !entry.prints)
            }
            // A class may have a `main` to test itself, but not to stand in for the entry's.
            Family::Java => outline.has_entry_point && (entry.calls_main || !entry.has_entry_point),
            _ => outline.is_only_a_program,
        };
        if is_another_program {
            self.wants_another_program = true;
        } else {
            self.files.push(file);
        }
        check_size(self.files.len(), self.files.iter().map(|file| file.bytes).sum())
    }

    /// `named` is the path of the entry as the user gave it.
    pub fn into_source(self, named: &Path, language: &'static Language) -> Source {
        // The source's paths begin at the deepest folder that has all the files.
        let has_all = |folder: &&Path| self.files.iter().all(|file| file.path.starts_with(folder));
        let top = self.folders[0].ancestors().find(has_all).unwrap_or(&self.root);
        let relative = |file: &Rc<OutlinedFile>| {
            let parts = file.path.iter().skip(top.iter().count());
            SourceFile { path: parts.map(|it| it.display()).join("/"), text: file.text.clone() }
        };
        let files = self.files.iter().map(relative).collect_vec();
        let named = named.display().to_string();
        let folder = match named.replace('\\', "/").strip_suffix(&files[0].path) {
            Some(folder) => named[..folder.len()].to_owned(),
            None => {
                let own = named.trim_end_matches(|c| !std::path::is_separator(c));
                own.to_owned() + &"../".repeat(files[0].path.matches('/').count())
            }
        };
        Source { language, folder, files }
    }
}

/// The project's folder, for an entry in `folder` that has this text.
fn root(folder: &Path, text: &str, family: Family) -> PathBuf {
    let package = match family {
        Family::Java | Family::Kotlin => java::package(text, family),
        _ => Vec::new(),
    };
    let levels = if !package.is_empty() && folder.ends_with(package.join("/")) {
        package.len()
    } else {
        usize::from(INNER_FOLDERS.iter().any(|name| folder.ends_with(name)))
    };
    folder.ancestors().nth(levels).unwrap_or(folder).to_owned()
}

fn has_stem(path: &Path, stem: &str) -> bool {
    path.file_stem() == Some(stem.as_ref())
}

/// A path that is its own canonical form has no link in it.
fn has_no_link(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real == path)
}

/// `path` with each `..` taken away together with the part before it.
fn normalized(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            _ => path.push(part),
        }
        path
    })
}
