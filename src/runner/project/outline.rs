//! What one source file offers to others, and what it takes from them.

use std::collections::HashSet;

use itertools::Itertools;

use super::definitions::{c_definitions, c_outer, declared, names};
use crate::runner::syntax::{Family, Token, code_only, has_word, is_in_name, preprocessed, tokens};

/// What reads standard input, in any of the languages.
const READERS: &str =
    "scanf cin getchar System.in stdin Stdin input( raw_input( readln readLine Scan";
/// How a line of Python begins that only defines something.
const PYTHON_DEFINITIONS: [&str; 6] = ["def ", "class ", "import ", "from ", "@", "async "];

#[derive(Default)]
pub struct Outline {
    /// It has a `main` or, in a scripting language, does something when it is run.
    pub has_entry_point: bool,
    /// It has no use but as a program: importing it would run it.
    pub is_only_a_program: bool,
    /// It reads input when it is run, so it is judged even if another program uses it.
    pub is_a_solution: bool,
    /// It calls a `main`, and so hands its whole work to another program.
    pub calls_main: bool,
    pub reads_input: bool,
    pub prints: bool,
    /// The files that it names. Each comes as the relative paths that it may have.
    pub imports: Vec<Vec<String>>,
    /// The names that it defines for other files.
    pub defines: HashSet<String>,
    /// The names that another file may have to define for it.
    pub uses: HashSet<String>,
}

impl Outline {
    pub fn of(path: &str, text: &str, family: Family) -> Self {
        let code = code_only(text, family);
        let compiled = match family {
            Family::C => compiled_lines(&code),
            _ => code.clone(),
        };
        let tokens = tokens(&compiled);
        let has = |words: &[&str]| {
            tokens
                .windows(words.len())
                .any(|it| it.iter().map(|token| token.text).eq(words.iter().copied()))
        };
        let lines = || code.lines().zip(text.lines());
        let mut outline = Self {
            reads_input: READERS.split(' ').any(|word| has_word(&code, word))
                || text.contains("/dev/stdin"),
            prints: ["print", "stdout", "console.log"].iter().any(|word| has_word(&code, word)),
            calls_main: has(&[".", "main", "("]),
            ..Self::default()
        };
        match family {
            Family::C => {
                outline.imports = lines()
                    .flat_map(|(code, line)| quoted_after(code, line, "include"))
                    .map(|it| vec![it])
                    .collect();
                let outer = c_outer(&tokens);
                outline.defines = c_definitions(&outer);
                // A function from another file is declared first: in a header, or outside any function.
                let is_header =
                    path.rsplit('.').next().is_some_and(|suffix| suffix.starts_with(['h', 'H']));
                outline.uses = names(if is_header { &tokens } else { &outer }.iter());
                outline.has_entry_point = has(&["main", "("]) || has(&["_tmain", "("]);
            }
            Family::Rust => {
                outline.imports = rust_modules(path, &tokens);
                outline.has_entry_point = has(&["fn", "main", "("]);
            }
            Family::Java | Family::Kotlin | Family::Go => {
                outline.defines = declared(&tokens, family);
                outline.uses = names(tokens.iter());
                // A nested class hides any other of its name.
                for pair in
                    tokens.windows(2).filter(|it| ["class", "record", "enum"].contains(&it[0].text))
                {
                    outline.uses.remove(pair[1].text);
                }
                outline.has_entry_point =
                    ["void", "fun", "func"].iter().any(|word| has(&[word, "main", "("]));
                outline.imports = package_folders(&code, text, family);
            }
            Family::Python => {
                outline.imports =
                    code.replace("\\\n", " ").split([';', '\n']).flat_map(python_modules).collect();
                outline.has_entry_point = code.lines().any(is_python_action);
                let starts = python_starts(&code, &tokens);
                outline.is_only_a_program =
                    outline.prints && starts.iter().any(|line| !line.contains("__name__"));
                outline.is_a_solution = outline.reads_input && !starts.is_empty();
            }
            Family::JavaScript => {
                let specifiers = lines().flat_map(|(code, line)| {
                    ["require", "import", "from"].map(|word| quoted_after(code, line, word))
                });
                let forms = |name: String| {
                    ["", ".js", ".cjs", ".mjs", ".json", "/index.js"]
                        .map(|end| format!("{name}{end}"))
                        .to_vec()
                };
                outline.imports =
                    specifiers.flatten().filter(|name| name.starts_with('.')).map(forms).collect();
                outline.has_entry_point =
                    !has_word(&code, "export") || outline.reads_input && outline.prints;
                outline.is_only_a_program = outline.prints && !has_word(&code, "export");
                outline.is_a_solution = outline.reads_input
                    && (outline.is_only_a_program || has(&["require", ".", "main"]));
            }
            Family::Other => outline.has_entry_point = true,
        }
        if !matches!(family, Family::Python | Family::JavaScript) {
            outline.is_only_a_program = outline.has_entry_point;
            outline.is_a_solution = outline.has_entry_point && outline.reads_input;
        }
        outline
    }
}

/// The lines of C or C++ code that the preprocessor keeps, with each directive ended like a statement.
fn compiled_lines(code: &str) -> String {
    let lines = preprocessed(code).filter(|&(_, is_kept)| is_kept);
    let ended = lines.map(|(line, _)| {
        if line.trim_start().starts_with('#') { format!("{line};") } else { line.to_owned() }
    });
    ended.collect_vec().join("\n")
}

/// The string that follows each `word` on a line. `code` is the line without comments and strings.
fn quoted_after(code: &str, line: &str, word: &str) -> Vec<String> {
    let quoted = |(at, _): (usize, &str)| {
        let rest = line.get(at + word.len()..)?.trim_start_matches([' ', '\t', '(']);
        let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        Some(rest.split(quote).nth(1)?.replace('\\', "/"))
    };
    code.match_indices(word).filter_map(quoted).collect()
}

/// The folders of the packages that a file imports, each with a slash at its end.
fn package_folders(code: &str, text: &str, family: Family) -> Vec<Vec<String>> {
    if family == Family::Go {
        // A package of the project's own is named by its module's name, and then its folder.
        let paths = text
            .split('"')
            .skip(1)
            .step_by(2)
            .filter(|path| path.chars().all(|c| is_in_name(c) || "/.-".contains(c)));
        let tails = |path: &str| {
            path.match_indices('/').map(|(at, _)| format!("{}/", &path[at + 1..])).collect()
        };
        return paths.map(tails).chain([vec!["go.mod".to_owned()]]).collect();
    }
    // A class may be named in full where it is used, with no import.
    let names = code
        .split(|c| !is_in_name(c) && c != '.')
        .filter(|name| name.contains('.') && name.starts_with(is_in_name));
    let paths = names.unique().map(|name| name.replace('.', "/"));
    paths
        .map(|path| path.rmatch_indices('/').map(|(at, _)| path[..=at].to_owned()).collect())
        .collect()
}

/// `mod name;` is a file beside a crate's root or a `mod.rs`, and otherwise in a folder named after its parent.
fn rust_modules(path: &str, tokens: &[Token]) -> Vec<Vec<String>> {
    let stem = path.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".rs");
    let declarations = tokens.windows(3).filter(|it| it[0].text == "mod" && it[2].text == ";");
    let forms = |name: &str| {
        [format!("{stem}/{name}"), name.to_owned()]
            .into_iter()
            .flat_map(|it| [format!("{it}.rs"), format!("{it}/mod.rs")])
            .collect()
    };
    declarations.map(|it| forms(it[1].text)).collect()
}

/// The modules that a statement imports, and the packages above them.
fn python_modules(statement: &str) -> Vec<Vec<String>> {
    let Some((from, names)) = format!(" {statement}")
        .split_once(" import ")
        .map(|(a, b)| (a.trim().to_owned(), b.to_owned()))
    else {
        return Vec::new();
    };
    let package = from
        .strip_prefix("from ")
        .map_or(String::new(), |name| format!("{}.", name.trim().trim_start_matches('.')));
    let names = names
        .split(',')
        .map(|name| name.split_whitespace().next().unwrap_or_default().trim_matches(['(', ')']));
    let modules =
        names.map(|name| format!("{package}{name}/").trim_start_matches('.').replace('.', "/"));
    let with_parents = modules.flat_map(|path| {
        path.match_indices('/').map(|(at, _)| path[..at].to_owned()).collect_vec()
    });
    with_parents.map(|path| vec![format!("{path}.py"), format!("{path}/__init__.py")]).collect()
}

/// Whether a line is a statement at the top level that does more than define or assign.
fn is_python_action(line: &str) -> bool {
    let is_assignment =
        line.split('(').next().is_some_and(|start| start.contains('=') && !start.contains("=="));
    line.starts_with(is_in_name)
        && !is_assignment
        && !PYTHON_DEFINITIONS.iter().any(|start| line.starts_with(start))
}

/// The first lines of the top-level statements that print, or that call one of the file's own functions
/// for its effect.
fn python_starts<'a>(code: &'a str, tokens: &[Token]) -> Vec<&'a str> {
    let functions: HashSet<_> =
        tokens.windows(2).filter(|it| it[0].text == "def").map(|it| it[1].text).collect();
    let does_work = |line: &str| {
        let called = line.rsplit(": ").next().and_then(|it| it.trim().split_once('('));
        has_word(line, "print")
            || line.contains("stdout.write")
            || called.is_some_and(|(name, _)| functions.contains(name))
    };
    let mut first = "";
    let starts = code.lines().filter_map(|line| {
        first = if line.starts_with(is_in_name) { line } else { first };
        (is_python_action(first) && does_work(line)).then_some(first)
    });
    starts.collect()
}
