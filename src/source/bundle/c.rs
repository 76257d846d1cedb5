//! What the copies of a C or C++ program need in order to be one translation unit, and to be built quickly.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use crate::source::code::{after, code, lines, preprocessed, with_depth};
use crate::source::files::{Source, SourceFile};
use crate::source::headers::header_of;
use crate::source::lexer::{Family, Kind, Token};
use crate::source::syntax::{Syntax, is_among, is_keyword};

pub const ALL_HEADERS: &str = "<bits/stdc++.h>";

/// Under the sanitizers, a copy starts on a stack that is full of ones. They do not see a variable
/// that is read before it is set, and with no optimisation it often happens to hold 0.
pub const SOIL_THE_STACK: &str = "static void dragon_soil(void) {
#ifdef __SANITIZE_ADDRESS__
volatile int stack[1 << 15];
for (int at = 0; at < 1 << 15; at++) stack[at] = 1;
#endif
}\n";

/// How the copies of a C++ program are put together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// They share their structs. In place of the header that has everything, they get those that their names
    /// call for, which are read in a third of the time. Some programs do not build like this.
    Quick,
    Faithful,
}

/// The structs that copies have in common. If each copy had its own `Point`, the compiler would make a
/// `vector<Point>` for each, which takes far longer than the rest of a copy does.
pub struct SharedTypes {
    /// The name and the text of each.
    structs: Vec<(String, String)>,
}

impl SharedTypes {
    /// The structs of `file` that need none of its other names.
    pub fn of(file: &SourceFile) -> Self {
        let syntax = Syntax::of(&file.text, Family::C);
        let mut unshared: HashSet<_> =
            chain!(globals(&syntax.code), macros(&syntax.code)).collect();
        let mut structs = Vec::new();
        for statement in syntax.statements.iter().filter(|it| syntax.parent(it).is_none()) {
            let start = statement.tokens.start;
            let Some(opener) = statement.tokens.clone().find(|&at| syntax.word(at) == "{") else {
                continue;
            };
            let closer = syntax.partner(opener);
            let (name, end) = match (syntax.word(start), syntax.after(start)) {
                ("struct" | "class", name) => (name, closer + 1),
                ("typedef", "struct") => (syntax.after(closer), closer + 2),
                _ => continue,
            };
            let own =
                (start..end).filter(|&at| syntax.is_declared_at(at)).map(|at| syntax.word(at));
            let own: HashSet<_> = own.chain([name]).collect();
            let needs_another = |word| unshared.contains(word) && !own.contains(word);
            if syntax.word(end) == ";" && !(start..end).map(|at| syntax.word(at)).any(needs_another)
            {
                unshared.remove(name);
                structs.push((name.to_owned(), syntax.text_of(&(start..end + 1)).to_owned()));
            }
        }
        Self { structs }
    }

    pub fn definitions(&self) -> String {
        let texts = self.structs.iter().map(|(_, text)| text).join("\n");
        format!(
            "namespace std {{}}\nnamespace dragon_shared {{ using namespace std;\n{texts}\n}}\n"
        )
    }

    /// Has a copy's file use them, up to the first that it has edited, since a later one may hold that one.
    pub fn put_in(&self, file: &mut SourceFile) {
        for (name, text) in &self.structs {
            let Some((before, rest)) = file.text.split_once(text) else {
                break;
            };
            file.text = format!("{before}using dragon_shared::{name};{rest}").into();
        }
    }
}

pub fn macros<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    after(code, &["# define"]).filter_map(|rest| Some(rest.first()?.text)).collect()
}

/// The lines that include each header of the library that a source does.
pub fn includes(source: &Source, manner: Manner) -> String {
    let code = source
        .files
        .iter()
        .flat_map(|file| preprocessed(code(&file.text, Family::C)))
        .collect_vec();
    let is_own = |name: &str| source.files.iter().any(|file| name.ends_with(file.file_name()));
    let included = after(&code, &["# include"]).filter_map(|rest| rest.first());
    let mut headers = included
        .map(|it| it.text.trim_matches(['<', '>', '"']))
        .filter(|it| !is_own(it))
        .collect_vec();
    if manner == Manner::Faithful {
        headers.extend(source.implied_headers());
    } else if code.iter().any(|token| token.text == ALL_HEADERS) {
        headers.retain(|name| !ALL_HEADERS.contains(name));
        headers.extend(code.iter().filter_map(|token| header_of(token.name()?)));
    }
    headers
        .into_iter()
        .chain(["stddef.h"])
        .unique()
        .map(|name| format!("#include <{name}>\n"))
        .collect()
}

/// Only a program's real `main` may end with no `return`, or have no type.
pub fn with_return_from_main(file: &SourceFile) -> SourceFile {
    let syntax = Syntax::of(&file.text, Family::C);
    let is_main =
        |&at: &usize| syntax.word(at) == "main" && syntax.after(syntax.partner(at + 1)) == "{";
    let Some(name) = (0..syntax.code.len()).find(is_main).filter(|&at| syntax.before(at) != "void")
    else {
        return file.clone();
    };
    let lacks_type = syntax.owner(name).tokens.start == name;
    let closer = syntax.partner(syntax.partner(name + 1) + 1);
    let changes = [(name, if lacks_type { "int main" } else { "main" }), (closer, "return 0; }")];
    file.replacing(changes.into_iter().map(|(at, text)| (syntax.code[at], text.to_owned())))
}

/// The names that a file of C declares outside its functions.
pub fn globals<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut is_in_value = false;
    let mut is_in_enum = false;
    let code = lines(code).filter(|line| line[0].kind != Kind::Directive).flatten();
    for ((depth, token), (_, next)) in with_depth(code).tuple_windows() {
        match token.text {
            "=" if depth == 0 => is_in_value = true,
            "," | ";" if depth == 0 => (is_in_value, is_in_enum) = (false, false),
            "enum" if depth == 0 => is_in_enum = true,
            word if token.kind != Kind::Name || is_keyword(word) || is_in_value => {}
            word if (depth == 0 || is_in_enum) && is_among(next.text, "( [ = , ; { }") => {
                names.push(word)
            }
            _ => {}
        }
    }
    names
}
