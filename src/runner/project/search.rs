//! Follows a program from its entry point to the files that it uses.
//!
//! A project is the entry's folder, or the one above where that is called `src` or the like. Nothing
//! outside it is read, no link is followed, and no other program is taken for a helper. So a solution
//! cannot bring in the one that lies beside it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::outline::Outline;
use crate::runner::error::JudgeError;
use crate::runner::java;
use crate::runner::language::{Language, Languages};
use crate::runner::source::{MAX_BYTES, Source, SourceFile, check_size};
use crate::runner::syntax::Family;

/// Folders that hold part of a project, and not a whole one.
const INNER_FOLDERS: [&str; 2] = ["src", "source"];
/// Modules of Python's library that solutions import, and that solutions are named after.
const PYTHON_LIBRARY: &str = "array bisect collections copy functools heapq io itertools math operator os queue random re string sys time typing";

/// A file that has been read.
pub(super) struct Known {
    text: Arc<str>,
    bytes: usize,
    pub outline: Outline,
}

impl Known {
    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Remembers what it has read, so that the programs of one folder are found in one pass over it.
pub struct Finder {
    pub(super) languages: Languages,
    /// The language that the user has chosen, in place of that of each suffix.
    chosen: Option<&'static Language>,
    files: HashMap<PathBuf, Result<Rc<Known>, JudgeError>>,
    /// For each folder, the sources in it that define each name.
    definitions: HashMap<(PathBuf, Family), HashMap<String, Vec<PathBuf>>>,
}

/// A program as far as it has been found. Paths are absolute.
pub(super) struct Project {
    family: Family,
    root: PathBuf,
    pub files: Vec<(PathBuf, Rc<Known>)>,
    /// It names a file that is another program, and so was not given it.
    pub wants_another_program: bool,
    /// The folders whose files may define a name for it.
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
        let language =
            self.chosen.or_else(|| self.language_of(path)).ok_or(JudgeError::UnknownLanguage)?;
        let project = self.project(path, language.family)?;
        Ok(project.into_source(path, language))
    }

    pub(super) fn project(&mut self, path: &Path, family: Family) -> Result<Project, JudgeError> {
        let folder = std::path::absolute(path)?
            .parent()
            .map(Path::canonicalize)
            .transpose()?
            .unwrap_or_default();
        let entry = folder.join(path.file_name().unwrap_or_default());
        let known = self.read(&entry, family)?;
        let root = root(&folder, &known.text, family);
        let mut project = Project {
            family,
            root,
            files: vec![(entry, known)],
            wants_another_program: false,
            folders: vec![folder],
        };
        if family == Family::C {
            project.folders.extend(INNER_FOLDERS.map(|name| project.root.join(name)));
        }
        let mut followed = 0;
        while followed < project.files.len() {
            self.follow_imports(&mut project, followed)?;
            followed += 1;
            if followed == project.files.len() {
                self.add_definitions(&mut project)?;
            }
        }
        Ok(project)
    }

    fn follow_imports(&mut self, project: &mut Project, index: usize) -> Result<(), JudgeError> {
        let (path, known) = project.files[index].clone();
        let (root, own_folder) = (project.root.clone(), path.parent().unwrap_or(&path).to_owned());
        let bases = [own_folder, project.folders[0].clone(), root.join("include"), root];
        for forms in &known.outline.imports {
            let mut candidates = bases
                .iter()
                .cartesian_product(forms)
                .map(|(base, form)| normalized(&base.join(form)));
            // A path that is its own canonical form has no link in it.
            let is_inside = |path: &PathBuf| {
                path.starts_with(&project.root)
                    && path.canonicalize().is_ok_and(|real| real == *path)
            };
            let wants_folder = forms.iter().all(|form| form.ends_with('/'));
            match candidates.find(|path| is_inside(path) && path.is_dir() == wants_folder) {
                Some(folder) if wants_folder => project.folders.push(folder),
                Some(file) => {
                    self.add(project, &file)?;
                    // A header's functions are usually in the source of the same name.
                    let stem = file
                        .file_stem()
                        .filter(|_| project.family == Family::C)
                        .unwrap_or_default();
                    let folders =
                        [file.parent().unwrap_or(&file), &project.folders[0]].map(Path::to_owned);
                    for (folder, suffix) in
                        folders.iter().cartesian_product(["c", "cc", "cpp", "cxx"])
                    {
                        let twin = folder.join(stem).with_added_extension(suffix);
                        if !stem.is_empty() && twin.symlink_metadata().is_ok_and(|it| it.is_file())
                        {
                            self.add(project, &twin)?;
                        }
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Adds, for each name that the project uses and lacks, a file that defines it.
    fn add_definitions(&mut self, project: &mut Project) -> Result<(), JudgeError> {
        let outlines = project.files.iter().map(|(_, known)| Rc::clone(known)).collect_vec();
        let names = outlines.iter().flat_map(|known| &known.outline.uses).sorted().dedup();
        let folders = project.folders.iter().unique().cloned().collect_vec();
        for (name, folder) in names.cartesian_product(&folders) {
            if project.files.iter().all(|(_, known)| !known.outline.defines.contains(name)) {
                let definers = self.definitions_in(folder, project.family).get(name);
                if let Some(path) = definers.and_then(|paths| paths.first()).cloned() {
                    self.add(project, &path)?;
                }
            }
        }
        Ok(())
    }

    fn definitions_in(&mut self, folder: &Path, family: Family) -> &HashMap<String, Vec<PathBuf>> {
        let key = (folder.to_owned(), family);
        if !self.definitions.contains_key(&key) {
            let mut definitions = HashMap::<_, Vec<_>>::new();
            let is_real = folder.canonicalize().is_ok_and(|real| real == folder);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(|_| is_real);
            let files = entries
                .filter(|entry| entry.file_type().is_ok_and(|it| it.is_file()))
                .map(|entry| entry.path());
            let languages = self.languages;
            let sources = files
                .filter(|path| languages.of(path).first().is_some_and(|it| it.family == family));
            for path in
                sources.filter(|path| !path.to_string_lossy().ends_with("_test.go")).sorted()
            {
                let Ok(known) = self.read(&path, family) else {
                    continue;
                };
                // A class of Java may keep a `main` to try itself with. It is then found by its file's name.
                let is_own_class = |name: &String| {
                    family == Family::Java && path.file_stem().is_some_and(|stem| *stem == **name)
                };
                for name in known
                    .outline
                    .defines
                    .iter()
                    .filter(|name| !known.outline.has_entry_point || is_own_class(name))
                {
                    definitions.entry(name.clone()).or_default().push(path.clone());
                }
            }
            self.definitions.insert(key.clone(), definitions);
        }
        &self.definitions[&key]
    }

    /// Adds a file, unless it is really another program.
    fn add(&mut self, project: &mut Project, path: &Path) -> Result<(), JudgeError> {
        if project.files.iter().any(|(known, _)| known == path) {
            return Ok(());
        }
        let known = self.read(path, project.family)?;
        let (outline, entry) = (&known.outline, &project.files[0].1.outline);
        let is_another_program = match project.family {
            Family::Python
                if outline.has_entry_point
                    && PYTHON_LIBRARY
                        .split(' ')
                        .any(|it| path.file_stem() == Some(it.as_ref())) =>
            {
                true
            }
            // A helper may do some work as it is imported, for an entry that then prints.
            Family::Python | Family::JavaScript => {
                outline.is_only_a_program && (outline.reads_input || !entry.prints)
            }
            // A class may have a `main` to try itself with, but not to stand in for the entry's.
            Family::Java => outline.has_entry_point && (entry.calls_main || !entry.has_entry_point),
            _ => outline.is_only_a_program,
        };
        if is_another_program {
            project.wants_another_program = true;
        } else {
            project.files.push((path.to_owned(), known));
        }
        check_size(project.files.len(), project.files.iter().map(|(_, known)| known.bytes).sum())
    }

    fn read(&mut self, path: &Path, family: Family) -> Result<Rc<Known>, JudgeError> {
        let read = || {
            // Opening a named pipe would wait for ever.
            if !path.metadata()?.is_file() {
                return Err(JudgeError::NotRegularFile);
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            check_size(1, bytes.len())?;
            let SourceFile { path, text } = SourceFile::new(path.display().to_string(), &bytes);
            Ok(Rc::new(Known {
                outline: Outline::of(&path, &text, family),
                text,
                bytes: bytes.len(),
            }))
        };
        self.files.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

impl Project {
    /// `named` is the path of the entry as the user gave it.
    pub fn into_source(self, named: &Path, language: &'static Language) -> Source {
        // The copy begins at the deepest folder that has all the files.
        let has_all = |folder: &&Path| self.files.iter().all(|(path, _)| path.starts_with(folder));
        let top = self.folders[0].ancestors().find(has_all).unwrap_or(&self.root);
        let file = |(path, known): &(PathBuf, Rc<Known>)| SourceFile {
            path: path
                .strip_prefix(top)
                .unwrap_or(path)
                .iter()
                .map(|part| part.to_string_lossy())
                .join("/"),
            text: known.text.clone(),
        };
        let files = self.files.iter().map(file).collect_vec();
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
    let package = matches!(family, Family::Java | Family::Kotlin)
        .then(|| java::names(&text.replace('\n', ";\n")).folders);
    let package = package.filter(|package| !package.is_empty() && folder.ends_with(package));
    let is_inner = INNER_FOLDERS.iter().any(|name| folder.ends_with(name));
    let levels = package.map_or(usize::from(is_inner), |package| package.matches('/').count());
    folder.ancestors().nth(levels).unwrap_or(folder).to_owned()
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
