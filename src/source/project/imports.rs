//! The files and folders that a source file names.

use itertools::Itertools;

use crate::source::code::{MOST_PARTS, after, dotted_name, lines};
use crate::source::files::SourceFile;
use crate::source::lexer::{Family, Token};

/// Only this many of a file's imports are looked for, since each costs several looks at the disk.
const MOST_IMPORTS: usize = 1024;

/// The relative paths that one imported file may have, the likeliest first. A folder's end in a slash.
pub type Import = Vec<String>;

pub fn imports(file: &SourceFile, code: &[Token], family: Family) -> Vec<Import> {
    let strings_after = |phrases| after(code, phrases).filter_map(|rest| rest.first()?.contents());
    let imports: &mut dyn Iterator<Item = Import> = match family {
        Family::C => &mut strings_after(&["# include"]).map(|path| vec![path.replace('\\', "/")]),
        Family::Rust => &mut rust_modules(file.file_name().trim_end_matches(".rs"), code),
        Family::Java | Family::Kotlin => &mut java_packages(code),
        Family::Go => &mut go_packages(code).chain([vec!["go.mod".to_owned()]]),
        Family::Python => &mut lines(code)
            .flat_map(|line| line.split(|it| it.text == ";"))
            .flat_map(python_modules),
        Family::JavaScript => &mut strings_after(&["require (", "import (", "import", "from"])
            .filter(|path| path.starts_with('.'))
            .map(|path| with_endings(path, &["", ".js", ".cjs", ".mjs", ".json", "/index.js"])),
        Family::Other => return Vec::new(),
    };
    imports.take(MOST_IMPORTS).collect()
}

fn with_endings(path: &str, endings: &[&str]) -> Import {
    endings.iter().map(|ending| path.replace('\\', "/") + ending).collect()
}

/// `mod name;` is a file beside a crate's root or a `mod.rs`, and otherwise in a folder named after its parent.
fn rust_modules(parent: &str, code: &[Token]) -> impl Iterator<Item = Import> {
    let declarations = code.windows(3).filter(|it| it[0].text == "mod" && it[2].text == ";");
    declarations.map(move |it| {
        let paths = [format!("{parent}/{}", it[1].text), it[1].text.to_owned()];
        paths.iter().flat_map(|path| with_endings(path, &[".rs", "/mod.rs"])).collect()
    })
}

/// A class may be named in full where it is used, so any dotted name may begin with a package.
fn java_packages(code: &[Token]) -> impl Iterator<Item = Import> {
    let chains = code.chunk_by(|token, next| token.text == "." || next.text == ".");
    let names = chains.filter(|chain| chain.len() > 1).map(dotted_name).unique();
    names.map(|parts| (1..=parts.len()).rev().map(|end| parts[..end].join("/") + "/").collect())
}

/// A package of the project's own is named by its module's name, and then its folder.
fn go_packages(code: &[Token]) -> impl Iterator<Item = Import> {
    let head = code.iter().take_while(|it| !matches!(it.text, "func" | "type" | "var" | "const"));
    head.filter_map(Token::contents).map(|path| {
        let slashes = path.match_indices('/').take(MOST_PARTS);
        slashes.map(|(at, _)| format!("{}/", &path[at + 1..])).collect()
    })
}

/// The modules that a statement imports, and the packages above them.
fn python_modules(statement: &[Token]) -> impl Iterator<Item = Import> {
    let names = after(statement, &["import (", "import"]).next().unwrap_or_default();
    let from = after(&statement[..statement.len() - names.len()], &["from"]).next();
    let from = from.unwrap_or_default();
    let dots = from.iter().take_while(|token| token.text.starts_with('.')).count();
    let mut package = dotted_name(&from[dots..]);
    // `from . import a` names no package, and `yield from a` imports nothing.
    if names.is_empty() || package == ["import"] {
        package.clear();
    }
    let module = |parts: &[&str]| with_endings(&parts.join("/"), &[".py", "/__init__.py"]);
    let packages = (1..=package.len()).map(|end| module(&package[..end])).collect_vec();
    packages.into_iter().chain(names.split(|token| token.text == ",").flat_map(move |name| {
        let parts = [package.clone(), dotted_name(name)].concat();
        (package.len() + 1..=parts.len()).map(move |end| module(&parts[..end]))
    }))
}
