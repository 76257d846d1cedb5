//! The copy of a program that is built. Its lines keep their numbers.

use std::path::{MAIN_SEPARATOR_STR, Path};
use std::{fs, io};

use super::java;
use super::project::Outline;
use super::source::{Source, SourceFile};
use super::syntax::Family;

/// The folder of the copy within the build folder, and the stem of its entry's name. No tool can
/// mistake them for a flag or for a module of its library, and no message has them by chance.
pub const ROOT: &str = "dragon_src";
const ENTRY: &str = "dragon_entry";

/// The files that every build folder has.
const SUPPORT: [(&str, &str); 5] = [
    ("support/bits/stdc++.h", include_str!("support/stdc++.h")),
    ("support/check.py", include_str!("support/check.py")),
    ("support/gnu.h", include_str!("support/gnu.h")),
    ("support/linux.cjs", include_str!("support/linux.cjs")),
    ("support/tmpfile.h", include_str!("support/tmpfile.h")),
];

pub struct Copy {
    /// In the order of the source's own, with paths relative to [`ROOT`].
    files: Vec<SourceFile>,
    /// The paths of those that the compiler is to be given. The entry is first.
    pub units: Vec<String>,
    /// For Java, the class to run.
    pub main_class: String,
}

impl Copy {
    pub fn of(source: &Source) -> Self {
        let (family, mut files) = (source.language.family, source.files.clone());
        let own_suffix = suffix(&files[0]).to_owned();
        let suffixes = &source.language.suffixes;
        let usual = suffixes
            .first()
            .map_or(if family == Family::Python { "py" } else { &own_suffix }, |it| it);
        let suffix = if matches!(&*own_suffix, "mjs" | "cjs") { &own_suffix } else { usual };
        let folder = files[0].path.strip_suffix(files[0].file_name()).unwrap_or_default();
        files[0].path = format!("{folder}{ENTRY}.{suffix}");
        let mut main_class = String::new();
        match family {
            Family::Java => {
                // The compiler insists on a file's name, and finds a class by its package's folders.
                let entry = java::names(&files[0].text);
                files[0].path = format!("{}.java", entry.stem);
                for file in &mut files {
                    file.path = java::names(&file.text).folders + file.file_name();
                }
                main_class = entry.main_class;
            }
            Family::Python => {
                files.iter_mut().for_each(|file| file.text = as_utf8_python(&file.text).into())
            }
            _ => {}
        }
        Self { units: units(&files, family), files, main_class }
    }

    /// Writes the copy, and the files that support it, into an empty folder.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        // Without our own package.json, one above the build folder would say what kind of module a `.js` is.
        let is_module = |line: &str| line.starts_with("import ") || line.starts_with("export ");
        let unmarked = self.files.iter().find(|file| suffix(file) == "js");
        let package = if unmarked.is_some_and(|file| file.text.lines().any(is_module)) {
            r#"{"type": "module"}"#
        } else {
            "{}"
        };
        let own = self.files.iter().map(|file| (folder.join(ROOT).join(&file.path), &*file.text));
        let support = SUPPORT
            .into_iter()
            .chain([("package.json", package)])
            .map(|(name, text)| (folder.join(name), text));
        for (path, text) in own.chain(support) {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// A tool's messages, with the user's own file names in place of those in `folder`.
    pub fn translate(&self, messages: &str, folder: &Path, source: &Source) -> String {
        let mut text = messages.replace(&format!("file://{}/", folder.display()), "");
        // Each name first becomes a character for private use, so that none is replaced twice.
        let mark = |index: usize| String::from_iter(char::from_u32(0xF_0000 + index as u32));
        for separator in ["/", MAIN_SEPARATOR_STR] {
            text = text.replace(&format!("{}{separator}", folder.display()), "");
            for (index, file) in self.files.iter().enumerate() {
                text = text.replace(
                    &format!("{ROOT}/{}", file.path).replace('/', separator),
                    &mark(index),
                );
            }
        }
        // Go names a file as seen from its folder, and a Java trace gives no folder at all.
        let entry = self.files[0].file_name();
        text = text.replace(&format!("./{entry}"), &mark(0)).replace(entry, &mark(0));
        for (index, file) in source.files.iter().enumerate() {
            text = text.replace(&mark(index), &source.name_of(file));
        }
        // A quoted first line may have the byte order mark that only the copy has.
        text.replace(&folder.display().to_string(), ".").replace('\u{feff}', "")
    }
}

fn suffix(file: &SourceFile) -> &str {
    file.file_name().rsplit_once('.').map_or("", |(_, suffix)| suffix)
}

/// The files that are compiled in their own right, and not by way of another that names them.
fn units(files: &[SourceFile], family: Family) -> Vec<String> {
    let outlines: Vec<_> =
        files.iter().map(|file| Outline::of(&file.path, &file.text, family)).collect();
    let is_included = |file: &SourceFile| {
        let mut names = outlines.iter().flat_map(|outline| &outline.imports).flatten();
        names.any(|name| name.rsplit('/').next() == Some(file.file_name()))
    };
    let is_unit = |(file, outline): &(&SourceFile, &Outline)| match (family, suffix(file)) {
        (Family::C, "c" | "cc" | "cpp" | "cxx" | "c++" | "C") => {
            !is_included(file) && !outline.has_entry_point
        }
        (Family::Java, "java") | (Family::Kotlin, "kt") => !outline.has_entry_point,
        (Family::Go, "go") => Path::new(&file.path).parent() == Path::new(&files[0].path).parent(),
        (Family::Python, "py") => true,
        _ => false,
    };
    let others = files.iter().zip(&outlines).skip(1).filter(is_unit).map(|(file, _)| file);
    files[..1].iter().chain(others).map(|file| file.path.clone()).collect()
}

/// Python takes `coding: NAME` in a comment on the first two lines as the encoding, and Python 2 takes
/// ASCII otherwise. The copy is always UTF-8, which a byte order mark tells both.
fn as_utf8_python(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    let kept = lines.map(|(index, line)| {
        let declares = index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if declares { "#\n" } else { line }
    });
    (!text.is_ascii()).then_some("\u{feff}").into_iter().chain(kept).collect()
}
