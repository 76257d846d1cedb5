//! What one source file offers to others, and what it takes from them.

use std::collections::HashSet;

use itertools::Itertools;

use crate::runner::syntax::{Family, Token, code_only, has_word, is_in_name, tokens};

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
        let tokens = tokens(&code);
        let has = |words: &[&str]| {
            tokens
                .windows(words.len())
                .any(|it| it.iter().map(|token| token.text).eq(words.iter().copied()))
        };
        let lines = || code.lines().zip(text.lines());
        let mut outline = Self {
            reads_input: READERS.split(' ').any(|word| has_word(&code, word))
                || text.contains("/dev/stdin"),
            prints: ["print", "stdout", "console.log"]
                .iter()
                .any(|word| has_word(&code, word)),
            ..Self::default()
        };
        match family {
            Family::C => {
                outline.imports = lines()
                    .filter_map(|(code, line)| quoted_after(code, line, "include"))
                    .map(|it| vec![it])
                    .collect();
                outline.defines = c_functions(&tokens);
                // A function from another file is declared first: in a header, or outside any function.
                let is_header = path
                    .rsplit('.')
                    .next()
                    .is_some_and(|suffix| suffix.starts_with(['h', 'H']));
                outline.uses = names(tokens.iter().filter(|token| is_header || token.depth == 0));
                outline.has_entry_point = has(&["main", "("]) || has(&["_tmain", "("]);
            }
            Family::Rust => {
                outline.imports = rust_modules(path, &tokens);
                outline.has_entry_point = has(&["fn", "main", "("]);
            }
            Family::Java | Family::Kotlin | Family::Go => {
                outline.defines = declared(&tokens, family);
                outline.uses = names(tokens.iter());
                outline.has_entry_point = ["void", "fun", "func"]
                    .iter()
                    .any(|word| has(&[word, "main", "("]));
                outline.imports = package_folders(&code, text, family);
            }
            Family::Python => {
                outline.imports = code
                    .replace("\\\n", " ")
                    .split([';', '\n'])
                    .flat_map(python_modules)
                    .collect();
                let actions = code
                    .lines()
                    .filter(|line| is_python_action(line))
                    .collect_vec();
                outline.has_entry_point = !actions.is_empty();
                outline.is_only_a_program =
                    outline.prints && actions.iter().any(|line| !line.contains("__name__"));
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
                outline.imports = specifiers
                    .flatten()
                    .filter(|name| name.starts_with('.'))
                    .map(forms)
                    .collect();
                outline.has_entry_point =
                    !has_word(&code, "export") || outline.reads_input && outline.prints;
                outline.is_only_a_program = outline.prints && !has_word(&code, "export");
            }
            Family::Other => outline.has_entry_point = true,
        }
        if !matches!(family, Family::Python | Family::JavaScript) {
            outline.is_only_a_program = outline.has_entry_point;
        }
        if has(&[".", "main", "("]) {
            // It hands its whole work to another program, which a class's folder must not supply.
            outline.uses.retain(|name| !has(&[name, ".", "main", "("]));
        }
        outline
    }
}

fn names<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> HashSet<String> {
    tokens
        .map(|token| token.text)
        .filter(|text| text.starts_with(is_in_name))
        .unique()
        .map(str::to_owned)
        .collect()
}

/// The string that follows `word` on a line. `code` is the line without comments and strings.
fn quoted_after(code: &str, line: &str, word: &str) -> Option<String> {
    let rest = line
        .get(code.find(word)? + word.len()..)?
        .trim_start_matches([' ', '\t', '(']);
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    Some(rest.split(quote).nth(1)?.replace('\\', "/"))
}

/// The functions that have a body.
fn c_functions(tokens: &[Token]) -> HashSet<String> {
    let outer = tokens
        .iter()
        .filter(|token| token.depth == 0)
        .map(|token| token.text)
        .collect_vec();
    let heads = outer
        .split(|&text| text == ";" || text == "}")
        .filter(|head| head.last() == Some(&"{"));
    let name = |head: &[&str]| {
        Some(head[head.iter().position(|&text| text == "(")?.checked_sub(1)?].to_owned())
    };
    heads.filter_map(name).collect()
}

/// The types, functions and variables that are declared outside any other.
fn declared(tokens: &[Token], family: Family) -> HashSet<String> {
    let keywords = match family {
        Family::Java => "class interface enum record",
        Family::Kotlin => "class interface object fun val var typealias",
        _ => "func type var const",
    };
    let mut names = HashSet::new();
    for (at, token) in tokens
        .iter()
        .enumerate()
        .filter(|(_, it)| it.depth == 0 && keywords.split(' ').contains(&it.text))
    {
        let mut after = tokens[at + 1..].iter().peekable();
        if token.text != "func" && after.next_if(|it| it.text == "(").is_some() {
            // Go declares several in one pair of parentheses.
            names.extend(self::names(
                after
                    .take_while(|it| it.depth > 0)
                    .filter(|it| it.depth == 1),
            ));
            continue;
        }
        // The name may come after a receiver: `(b *Board)` in Go, and `Board.` in Kotlin.
        let mut outer = after
            .filter(|it| it.depth == 0)
            .map(|it| it.text)
            .skip_while(|it| !it.starts_with(is_in_name));
        let [first, second, third] = std::array::from_fn(|_| outer.next());
        names.extend(if second == Some(".") { third } else { first }.map(str::to_owned));
    }
    names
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
            path.match_indices('/')
                .map(|(at, _)| format!("{}/", &path[at + 1..]))
                .collect()
        };
        return paths
            .map(tails)
            .chain([vec!["go.mod".to_owned()]])
            .collect();
    }
    // A class may be named in full where it is used, with no import.
    let names = code
        .split(|c| !is_in_name(c) && c != '.')
        .filter(|name| name.contains('.') && name.starts_with(is_in_name));
    let paths = names.unique().map(|name| name.replace('.', "/"));
    paths
        .map(|path| {
            path.rmatch_indices('/')
                .map(|(at, _)| path[..=at].to_owned())
                .collect()
        })
        .collect()
}

/// `mod name;` is a file beside a crate's root or a `mod.rs`, and otherwise in a folder named after its parent.
fn rust_modules(path: &str, tokens: &[Token]) -> Vec<Vec<String>> {
    let stem = path
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default()
        .trim_end_matches(".rs");
    let declarations = tokens
        .windows(3)
        .filter(|it| it[0].text == "mod" && it[2].text == ";");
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
    let package = from.strip_prefix("from ").map_or(String::new(), |name| {
        format!("{}.", name.trim().trim_start_matches('.'))
    });
    let names = names.split(',').map(|name| {
        name.split_whitespace()
            .next()
            .unwrap_or_default()
            .trim_matches(['(', ')'])
    });
    let modules = names.map(|name| {
        format!("{package}{name}/")
            .trim_start_matches('.')
            .replace('.', "/")
    });
    let with_parents = modules.flat_map(|path| {
        path.match_indices('/')
            .map(|(at, _)| path[..at].to_owned())
            .collect_vec()
    });
    with_parents
        .map(|path| vec![format!("{path}.py"), format!("{path}/__init__.py")])
        .collect()
}

/// Whether a line is a statement at the top level that does more than define or assign.
fn is_python_action(line: &str) -> bool {
    let is_assignment = line
        .split('(')
        .next()
        .is_some_and(|start| start.contains('=') && !start.contains("=="));
    line.starts_with(is_in_name)
        && !is_assignment
        && !PYTHON_DEFINITIONS
            .iter()
            .any(|start| line.starts_with(start))
}
