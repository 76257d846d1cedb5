//! Names and encodes a program's files as its compiler needs them. Their lines keep their numbers.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::files::{Source, SourceFile};
use super::java;
use super::lexer::{Family, Kind, Token, tokens};
use super::project::Outline;

/// The stem of the entry's name. No tool can mistake it for a flag or for a module of its library, and
/// no message has it by chance.
const ENTRY: &str = "dragon_entry";

/// The files to put in a build folder.
pub struct StagedSource {
    /// In the order of the source's own.
    pub files: Vec<SourceFile>,
    /// The paths of those that the compiler is to be given. The entry is first.
    pub units: Vec<String>,
    /// For Java, the class to run.
    pub main_class: String,
    /// For JavaScript, whether the files that end in `.js` are ES modules.
    pub is_es_module: bool,
}

impl StagedSource {
    pub fn of(source: &Source) -> Self {
        let family = source.language.family;
        let entry = source.entry();
        let suffix = match (entry.suffix(), source.language.suffixes.first()) {
            (own @ ("mjs" | "cjs"), _) => own,
            (_, Some(usual)) => usual,
            _ if family == Family::Python => "py",
            (own, None) => own,
        };
        let folder = entry.path.strip_suffix(entry.file_name()).unwrap_or_default();
        let mut files = source.files.clone();
        files[0].path = format!("{folder}{ENTRY}.{suffix}");
        let mut main_class = String::new();
        if family == Family::Java {
            // The compiler insists on a file's name, and finds a class by its package's folders.
            let names = java::names(&entry.text);
            files[0].path = format!("{}.java", names.stem);
            main_class = names.main_class;
            for file in &mut files {
                let mut parts = java::package(&file.text, family);
                parts.push(file.file_name());
                file.path = parts.join("/");
            }
        } else if family == Family::Python {
            files = files.iter().map(as_utf8_python).collect();
        }
        let is_es_module =
            files.iter().find(|file| file.suffix() == "js").is_some_and(is_es_module);
        Self { units: units(&files, family), files, main_class, is_es_module }
    }
}

/// The files that are compiled in their own right, and not by way of another that names them.
fn units(files: &[SourceFile], family: Family) -> Vec<String> {
    let mut units = vec![files[0].path.clone()];
    if files.len() == 1 {
        return units;
    }
    let outlines = files.iter().map(|file| Outline::of(file, family)).collect_vec();
    let imported = outlines.iter().flat_map(|outline| &outline.imports).flatten();
    let included: HashSet<_> = imported.filter_map(|path| path.rsplit('/').next()).collect();
    for (file, outline) in files.iter().zip(&outlines).skip(1) {
        let is_unit = match (family, file.suffix()) {
            (Family::C, "c" | "cc" | "cpp" | "cxx" | "c++" | "C") => {
                !included.contains(file.file_name()) && !outline.has_entry_point
            }
            (Family::Java, "java") | (Family::Kotlin, "kt") => !outline.has_entry_point,
            (Family::Go, "go") => Path::new(&file.path).parent() == Path::new(&units[0]).parent(),
            (Family::Python, "py") => true,
            _ => false,
        };
        if is_unit {
            units.push(file.path.clone());
        }
    }
    units
}

/// Whether a line begins with an `import` or `export` statement. `import(…)` is only a call.
fn is_es_module(file: &SourceFile) -> bool {
    let code = tokens(&file.text, Family::JavaScript).filter(Token::is_code);
    code.tuple_windows().any(|(first, next)| {
        first.starts_line
            && matches!(first.text, "import" | "export")
            && !matches!(next.text, "(" | ":")
    })
}

/// Python takes `coding: NAME` in a comment on the first two lines as the encoding, and Python 2 takes
/// ASCII otherwise. A staged file is always UTF-8, which a byte order mark tells both.
fn as_utf8_python(file: &SourceFile) -> SourceFile {
    let first = tokens(&file.text, Family::Python).take_while(|token| token.line <= 2);
    let declarations = first.filter(|it| it.kind == Kind::Comment && it.text.contains("coding"));
    let mut staged = file.replacing(declarations.map(|comment| (comment, "#".to_owned())));
    if !file.text.is_ascii() {
        staged.text = format!("\u{feff}{}", staged.text).into();
    }
    staged
}
