//! Edits that may answer a compiler's error.

use itertools::Itertools;

use super::edit::{Change, Edit, EditKind, Rarity};
use super::layout::removal;
use crate::source::code::has;
use crate::source::features::INVISIBLE;
use crate::source::files::{Diagnostic, FixIt, Source};
use crate::source::headers::header_of;
use crate::source::lexer::{Family, Kind, is_in_name, tokens};
use crate::source::syntax::{Syntax, is_among};

/// The edits to try for the first `error` of a source, the likeliest first. With no error, they are only
/// the compiler's own.
pub fn repairs(source: &Source, error: Option<&Diagnostic>, fix_its: &[FixIt]) -> Vec<Edit> {
    // One that is suggested in several places is one edit.
    let suggested = fix_its.iter().unique_by(|it| (it.file, &it.text)).map(|first| {
        let alike = fix_its.iter().filter(|it| it.file == first.file && it.text == first.text);
        (first.file, alike.map(|it| Change::new(it.span.clone(), &it.text)).unique().collect())
    });
    let mut all = suggested.collect_vec();
    if let Some(error) = error {
        let index =
            source.files.iter().position(|it| source.name_of(it) == error.file).unwrap_or(0);
        let syntax = &Syntax::of(&source.files[index].text, source.language.family);
        let certain = [
            plain_spaces(syntax),
            standard_functions(syntax),
            main_returns_int(syntax),
            parted_loop_heads(syntax),
        ];
        let first =
            certain.into_iter().chain(declarations(syntax, error).into_iter().map(|it| vec![it]));
        all.splice(0..0, first.map(|changes| (index, changes)));
        let last =
            [closing_marks(syntax, error), closed_head(syntax, error), dropped_line(syntax, error)]
                .concat();
        all.extend(last.into_iter().map(|change| (index, vec![change])));
    }
    let edit = |(file, changes)| Edit::new(EditKind::Repair, Rarity::Common, file, changes);
    all.into_iter().unique().filter_map(edit).collect()
}

fn plain_spaces(syntax: &Syntax) -> Vec<Change> {
    let strays = tokens(syntax.text, syntax.family).filter(|token| token.kind == Kind::Stray);
    let invisible = strays.filter(|token| INVISIBLE.contains(token.text));
    invisible
        .map(|it| Change::new(it.span(), if it.text.trim().is_empty() { " " } else { "" }))
        .collect()
}

/// Visual Studio's `scanf_s` and its kin become the standard functions.
fn standard_functions(syntax: &Syntax) -> Vec<Change> {
    let own =
        syntax.code.iter().filter(|it| is_among(it.text, "scanf_s printf_s fscanf_s sscanf_s"));
    own.map(|it| Change::new(it.span(), it.text.trim_end_matches("_s"))).collect()
}

pub fn main_returns_int(syntax: &Syntax) -> Vec<Change> {
    let is_void_main = |&at: &usize| syntax.word(at) == "void" && syntax.after(at) == "main";
    let Some(void) =
        (0..syntax.code.len()).find(is_void_main).filter(|_| syntax.family == Family::C)
    else {
        return Vec::new();
    };
    let returns = syntax
        .owner(void)
        .tokens
        .clone()
        .filter(|&at| syntax.word(at) == "return" && syntax.after(at) == ";");
    let zeros = returns.map(|at| Change::insertion(syntax.code[at].span().end, " 0"));
    zeros.chain([Change::new(syntax.code[void].span(), "int")]).collect()
}

/// Turns `for (i = 0, i < n; i++)` into `for (i = 0; i < n; i++)`.
fn parted_loop_heads(syntax: &Syntax) -> Vec<Change> {
    let parted = |opener: usize| {
        let all = |mark| {
            syntax
                .outermost(opener + 1..syntax.partner(opener))
                .filter(move |&at| syntax.word(at) == mark)
        };
        all(";").exactly_one().ok()?;
        Some(Change::new(syntax.code[all(",").exactly_one().ok()?].span(), ";"))
    };
    (0..syntax.code.len()).filter(|&at| syntax.before(at) == "for").filter_map(parted).collect()
}

/// What a library's name, an exception or an assignment needs to have been declared.
fn declarations(syntax: &Syntax, error: &Diagnostic) -> Vec<Change> {
    // What follows a semicolon in GCC's message is its own guess at a name.
    let complaint = error.message.split("; did you").next().unwrap_or_default();
    let words = complaint.split(|c| !is_in_name(c)).collect_vec();
    let find = |is_it: &dyn Fn(usize) -> bool| (0..syntax.code.len()).rfind(|&at| is_it(at));
    let after = |at: usize, text: &str| Change::insertion(syntax.code[at].span().end, text);
    match syntax.family {
        // An error of syntax quotes the next word, which may be a library's name that is declared.
        Family::C if !words.contains(&"expected") => {
            let last_header = find(&|at| syntax.is(at, Kind::Header));
            let add = |line: String| match last_header {
                Some(at) => after(at, &format!("\n{line}")),
                None => Change::insertion(0, line + "\n"),
            };
            let headers = words.iter().filter_map(|word| header_of(word)).collect_vec();
            let lacks_namespace =
                !headers.is_empty() && !has(&syntax.code, &["namespace std", "std ::"]);
            let namespace = lacks_namespace.then(|| "using namespace std;".to_owned());
            let includes = headers
                .iter()
                .map(|it| format!("#include <{it}>"))
                .filter(|it| !syntax.text.contains(it));
            includes.chain(namespace).map(add).collect()
        }
        Family::Java if words.contains(&"unreported") => {
            let is_method = |at: usize| {
                syntax.word(at) == ")"
                    && syntax.after(at) == "{"
                    && syntax.is_declaration(syntax.owner(at))
            };
            let method = find(&|at| is_method(at) && syntax.code[at].line as usize <= error.line);
            method.map(|at| after(at, " throws Exception")).into_iter().collect()
        }
        Family::Java if words.contains(&"symbol") => {
            let start =
                find(&|at| syntax.word(at) == "package").map(|at| syntax.owner(at).tokens.end - 1);
            let imports = ["import java.util.*;", "import java.io.*;"]
                .into_iter()
                .filter(|it| !syntax.text.contains(it));
            imports
                .map(|it| {
                    start.map_or(Change::insertion(0, format!("{it}\n")), |at| {
                        after(at, &format!("\n{it}"))
                    })
                })
                .collect()
        }
        Family::Rust => {
            let is_blamed =
                |at: usize| syntax.word(at) == "let" && words.contains(&syntax.after(at));
            let binding = find(&|at| is_blamed(at) && syntax.code[at].line as usize <= error.line);
            binding.map(|at| after(at, " mut")).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// A mark that the error names is put at the end of its line, or of the line before.
fn closing_marks(syntax: &Syntax, error: &Diagnostic) -> Vec<Change> {
    let said = error.message.rsplit(": ").next().unwrap_or_default();
    let mark = match syntax.family {
        Family::Python if said.contains("':'") => ":",
        Family::Python if said.contains("'('") => ")",
        Family::Python => return Vec::new(),
        _ if said.contains("expected") => ";",
        _ => return Vec::new(),
    };
    let last_before = |line: usize| syntax.code.iter().rfind(|it| (it.line as usize) < line);
    let ends = [error.line, error.line + 1].into_iter().filter_map(last_before);
    let lacks_it = ends.filter(|it| {
        !is_among(it.text, "; { :") && (mark == ";" || it.line as usize == error.line)
    });
    lacks_it.map(|it| Change::insertion(it.span().end, mark)).collect()
}

/// Python calls a bracket that is left open before a colon just invalid, as in `for _ in range(int(input()):`.
fn closed_head(syntax: &Syntax, error: &Diagnostic) -> Vec<Change> {
    let line = syntax.code.iter().filter(|it| it.line as usize == error.line).collect_vec();
    let count = |mark| line.iter().filter(|it| it.text == mark).count();
    match line.last() {
        Some(last) if last.text == ":" && count("(") > count(")") => {
            vec![Change::insertion(last.span().start, ")")]
        }
        _ => Vec::new(),
    }
}

/// The line goes, as a header that is not there must, or a name that Go finds unused.
fn dropped_line(syntax: &Syntax, error: &Diagnostic) -> Vec<Change> {
    let Some(at) = syntax.code.iter().position(|it| it.line as usize == error.line) else {
        return Vec::new();
    };
    let owner = syntax.owner(at);
    match syntax.first_word(owner) {
        "import" if syntax.is(at, Kind::String) => vec![Change::new(syntax.code[at].span(), "")],
        _ if owner.is_simple() => vec![removal(syntax, owner)],
        _ => Vec::new(),
    }
}
