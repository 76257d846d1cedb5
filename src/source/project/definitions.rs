//! The names that a source file defines for other files.

use std::collections::HashSet;

use itertools::Itertools;

use crate::source::code::{lines, with_depth};
use crate::source::lexer::{Family, Kind, Token};

/// How a statement of C or C++ begins that defines no variable for another file.
const NO_VARIABLE: [&str; 10] = [
    "extern",
    "static",
    "using",
    "typedef",
    "struct",
    "class",
    "enum",
    "template",
    "const",
    "constexpr",
];

pub fn names<'t, 'a: 't>(tokens: impl IntoIterator<Item = &'t Token<'a>>) -> HashSet<String> {
    tokens.into_iter().filter_map(Token::name).unique().map(str::to_owned).collect()
}

/// The tokens of C or C++ that are outside every function, type and preprocessor line. A namespace and
/// an `extern "C"` hide nothing, so what is within their braces is kept.
pub fn c_outer<'t, 'a>(code: &'t [Token<'a>]) -> Vec<&'t Token<'a>> {
    let mut outer = Vec::new();
    let mut scopes = 0;
    let mut opens_scope = false;
    let statements = lines(code).filter(|line| line[0].kind != Kind::Directive);
    for (depth, token) in with_depth(statements.flatten()) {
        if depth <= scopes {
            scopes = depth + usize::from(token.text == "{" && opens_scope);
            outer.push(token);
        }
        opens_scope = matches!(token.text, "namespace" | "extern")
            || opens_scope && !matches!(token.text, ";" | "(" | "=" | "{");
    }
    outer
}

/// The functions that have a body, and the variables, among the `outer` tokens.
pub fn c_definitions(outer: &[&Token]) -> HashSet<String> {
    let mut defined = Vec::new();
    for statement in outer.split_inclusive(|token| matches!(token.text, ";" | "{" | "}")) {
        let Some((end, head)) = statement.split_last() else { continue };
        let mark = head.iter().position(|token| matches!(token.text, "(" | "="));
        if let Some(at) = mark.filter(|&at| head[at].text == "(") {
            if end.text == "{" {
                defined.extend(head[..at].last());
            }
        } else if !NO_VARIABLE.contains(&statement[0].text) && statement[0].text != "namespace" {
            // The commas of a template's arguments separate no variables.
            let list = head.rsplit(|it| matches!(it.text, ">" | ">>")).next().unwrap_or_default();
            for declarator in list.split(|token| token.text == ",") {
                defined.extend(
                    declarator.iter().take_while(|it| !matches!(it.text, "[" | "=")).last(),
                );
            }
        }
    }
    names(defined.into_iter().copied())
}

/// The types, functions and variables of Java, Kotlin or Go that are declared outside any other.
pub fn declared(code: &[Token], family: Family) -> HashSet<String> {
    let keywords: &[_] = match family {
        Family::Java => &["class", "interface", "enum", "record"],
        Family::Kotlin => &["class", "interface", "object", "fun", "val", "var", "typealias"],
        _ => &["func", "type", "var", "const"],
    };
    let mut outer: Vec<&Token> = Vec::new();
    let mut declared = Vec::new();
    for (depth, token) in with_depth(code) {
        if depth == 0 {
            outer.push(token);
        } else if let (1, [.., keyword, open]) = (depth, &outer[..])
            && matches!((keyword.text, open.text), ("type" | "var" | "const", "("))
        {
            // Go declares several in one pair of parentheses.
            declared.push(token);
        }
    }
    for at in outer.iter().positions(|token| keywords.contains(&token.text)) {
        // The name may come after a receiver: `(b *Board)` in Go, and `Board.` in Kotlin.
        match outer[at..] {
            [keyword, _, close, name, ..] if keyword.text == "func" && close.text == ")" => {
                declared.push(name)
            }
            [_, _, dot, name, ..] if dot.text == "." => declared.push(name),
            [_, name, ..] => declared.push(name),
            _ => {}
        }
    }
    names(declared)
}
