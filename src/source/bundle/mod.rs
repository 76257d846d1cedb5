//! Puts many versions of one program side by side, so that a compiler builds them all at once.
//!
//! Each *copy* keeps its files, under a folder and with names of its own. In a compiled language, a `main`
//! is added that starts the copy which its argument names. Python, JavaScript and Java have a host instead.

mod c;

use std::collections::HashSet;

use itertools::Itertools;

pub use self::c::Manner;
use self::c::{ALL_HEADERS, SOIL_THE_STACK, SharedTypes};
use super::code::{after, code, with_depth};
use super::files::{Source, SourceFile};
use super::java;
use super::lexer::{Family, Token};
use super::staging::StagedSource;
use super::syntax::is_among;

/// How the name of each copy begins. A compiler's message that has this is about that copy.
pub const COPY: &str = "dragon_copy_";

/// One copy.
struct Copy {
    /// [`COPY`] and its number.
    name: String,
    staged: StagedSource,
    /// How the added `main` starts it, and what must come before that.
    start: String,
    preamble: String,
}

/// The files of a bundle of these numbered sources, and for each what names it to the bundle's entry. That
/// is `host`, if the language has one.
pub fn bundle(
    sources: &[(usize, Source)],
    host: Option<SourceFile>,
    manner: Manner,
) -> (StagedSource, Vec<String>) {
    let first = &sources[0].1;
    let family = first.language.family;
    let shared = (family == Family::C && is_cpp(first) && manner == Manner::Quick)
        .then(|| SharedTypes::of(first.entry()));
    let mut copies =
        sources.iter().map(|(number, source)| Copy::of(source, *number, manner)).collect_vec();
    if let Some(shared) = shared {
        copies.iter_mut().for_each(|copy| shared.put_in(&mut copy.staged.files[0]));
        copies[0].preamble.insert_str(0, &shared.definitions());
    }
    let handles = copies.iter().map(|copy| match family {
        Family::Java => format!("{}.{}", copy.name, copy.staged.main_class),
        Family::Python | Family::JavaScript => copy.staged.files[0].path.clone(),
        _ => copy.name.clone(),
    });
    let handles = handles.collect();
    let entry = host.unwrap_or_else(|| selector(first, &copies, manner));
    let main_class = entry.path.trim_end_matches(".java").to_owned();
    let mut staged = StagedSource {
        units: vec![entry.path.clone()],
        files: vec![entry],
        main_class,
        is_es_module: false,
    };
    for copy in copies {
        staged.files.extend(copy.staged.files);
        if matches!(family, Family::Java | Family::Kotlin | Family::Go) {
            staged.units.extend(copy.staged.units);
        }
    }
    (staged, handles)
}

impl Copy {
    fn of(source: &Source, number: usize, manner: Manner) -> Self {
        let family = source.language.family;
        let name = format!("{COPY}{number}");
        let mut staged = StagedSource::of(source);
        // Go builds only files that are in one folder.
        let separator = if family == Family::Go { '_' } else { '/' };
        let paths = staged.files.iter_mut().map(|file| &mut file.path).chain(&mut staged.units);
        paths.for_each(|path| {
            *path = format!("{name}{separator}{}", path.replace('/', &separator.to_string()))
        });
        let mut copy = Self { name, staged, start: String::new(), preamble: String::new() };
        match family {
            Family::C => copy.set_apart_c(is_cpp(source), manner),
            Family::Go => {
                copy.rename(family, go_globals);
                copy.start = format!("{}_main()", copy.name);
            }
            Family::Rust => copy.set_apart_rust(),
            Family::Java | Family::Kotlin => copy.put_in_package(family),
            _ => {}
        }
        copy
    }

    /// Has `new` give the text to put in place of any token of any file.
    fn rewrite(&mut self, family: Family, new: impl Fn(&[Token], usize) -> Option<String>) {
        for file in &mut self.staged.files {
            let code = code(&file.text, family);
            *file =
                file.replacing((0..code.len()).filter_map(|at| Some((code[at], new(&code, at)?))));
        }
    }

    /// Puts the copy's name before each name that `globals` finds.
    fn rename(&mut self, family: Family, globals: for<'a> fn(&[Token<'a>]) -> Vec<&'a str>) {
        let files = self.staged.files.clone();
        let names: HashSet<_> =
            files.iter().flat_map(|file| globals(&code(&file.text, family))).collect();
        let copy = self.name.clone();
        self.rewrite(family, |code, at| {
            let word = code[at].text;
            // A Go file begins with `package main`, which is not the function.
            let names_package = family == Family::Go && at == 1;
            (names.contains(word) && !names_package).then(|| format!("{copy}_{word}"))
        });
    }

    /// C++ gets a namespace, and C new names. The library's headers have been included before, so their
    /// guards keep them out of it.
    fn set_apart_c(&mut self, is_cpp: bool, manner: Manner) {
        self.staged.files[0] = c::with_return_from_main(&self.staged.files[0]);
        self.rewrite(Family::C, |code, at| match code[at].text {
            ALL_HEADERS if manner == Manner::Quick => Some("<stddef.h>".to_owned()),
            // The copies of a file must not be taken for one, nor be optimised. An unknown pragma does nothing.
            "pragma" => Some("pragma ignored".to_owned()),
            _ => None,
        });
        if !is_cpp {
            self.rename(Family::C, c::globals);
        }
        let name = &self.name;
        let includes =
            self.staged.units.iter().map(|unit| format!("#include \"{unit}\"\n")).join("");
        self.preamble =
            if is_cpp { format!("namespace {name} {{\n{includes}}}\n") } else { includes };
        for file in &self.staged.files {
            let macros = c::macros(&code(&file.text, Family::C));
            self.preamble.extend(macros.iter().map(|name| format!("#undef {name}\n")));
        }
        self.start = format!(
            "((int (*)(int, char **)){name}{}main)(1, argv)",
            if is_cpp { "::" } else { "_" }
        );
    }

    fn set_apart_rust(&mut self) {
        let name = self.name.clone();
        self.rewrite(Family::Rust, |code, at| {
            let is_root =
                code[at].text == "crate" && code.get(at + 1).is_some_and(|it| it.text == "::");
            is_root.then(|| format!("crate::{name}"))
        });
        let entry = &mut self.staged.files[0];
        let start = "pub fn dragon_start() -> std::process::ExitCode { std::process::Termination::report(main()) }";
        entry.text = format!("{}\n{start}", entry.text).into();
        self.preamble = format!("#[path = {:?}] mod {name};\n", entry.path);
        self.start = format!("{name}::dragon_start()");
    }

    /// The program's own packages, the unnamed one included, are put within the copy's.
    fn put_in_package(&mut self, family: Family) {
        let name = self.name.clone();
        let files = self.staged.files.clone();
        let packages = files.iter().map(|file| java::package(&file.text, family)).collect_vec();
        self.rewrite(family, |code, at| {
            let word = code[at].text;
            match code[at.checked_sub(1)?].text {
                "package" | "import" | "static"
                    if packages.iter().any(|it| it.first() == Some(&word)) =>
                {
                    Some(format!("{name}.{word}"))
                }
                // A jar gets its entry only if Kotlin finds just one `main`.
                "fun" if word == "main" => Some("dragonMain".to_owned()),
                _ => None,
            }
        });
        for (file, _) in self.staged.files.iter_mut().zip(&packages).filter(|(_, it)| it.is_empty())
        {
            file.text = format!("package {name}; {}", file.text).into();
        }
        let takes_nothing = after(&code(&files[0].text, family), &["main ( )"]).next().is_some();
        let package = [&*name].into_iter().chain(packages[0].clone()).join(".");
        self.start =
            format!("{package}.dragonMain({})", if takes_nothing { "" } else { "arrayOf()" });
    }
}

fn is_cpp(source: &Source) -> bool {
    !source.language.suffixes.iter().any(|suffix| suffix == "c")
}

/// The file whose `main` starts the copy that its argument names.
fn selector(source: &Source, copies: &[Copy], manner: Manner) -> SourceFile {
    let preambles = copies.iter().map(|copy| &copy.preamble).join("");
    let cases = |case: fn(&str, &str) -> String| {
        copies.iter().map(|it| case(&it.name, &it.start)).join("\n")
    };
    let text = match source.language.family {
        Family::C => {
            let cases = cases(|name, start| {
                format!("if (!__builtin_strcmp(argv[1], {name:?})) return {start};")
            });
            format!(
                "{}{preambles}{SOIL_THE_STACK}int main(int argc, char **argv) {{ dragon_soil();\n{cases}\n}}",
                c::includes(source, manner)
            )
        }
        Family::Go => {
            let cases = cases(|name, start| format!("case {name:?}: {start}"));
            format!(
                "package main\nimport \"os\"\nfunc main() {{ switch os.Args[1] {{\n{cases}\n}} }}"
            )
        }
        Family::Rust => {
            let cases = cases(|name, start| format!("{name:?} => {start},"));
            let head =
                "fn main() -> std::process::ExitCode { match &*std::env::args().nth(1).unwrap()";
            format!("{preambles}{head} {{\n{cases}\n_ => unreachable!() }} }}")
        }
        _ => {
            let cases = cases(|name, start| format!("{name:?} -> {start}"));
            format!("fun main(args: Array<String>) {{ when (args[0]) {{\n{cases}\n}} }}")
        }
    };
    SourceFile {
        path: format!("dragon_bundle.{}", copies[0].staged.files[0].suffix()),
        text: text.into(),
    }
}

/// The names that a file of Go declares outside its functions. Each declaration begins a line, by itself or in a group in brackets.
fn go_globals<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut is_in_group = false;
    for (at, (depth, token)) in with_depth(code).enumerate().filter(|(_, (_, it))| it.starts_line) {
        let declared = match depth {
            0 => {
                let declares = is_among(token.text, "var const type");
                is_in_group = declares && code.get(at + 1).is_some_and(|next| next.text == "(");
                if declares || token.text == "func" { &code[at + 1..] } else { &[] }
            }
            1 if is_in_group => &code[at..],
            _ => &[],
        };
        let pairs =
            declared.chunks(2).take_while_inclusive(|pair| pair[pair.len() - 1].text == ",");
        names.extend(
            pairs.map_while(|pair| pair[0].name()).filter(|name| !is_among(name, "_ init")),
        );
    }
    names
}
