//! The names that a source file defines for other files.

use std::collections::HashSet;

use itertools::Itertools;

use crate::runner::syntax::{Family, Token, is_in_name};

/// How a statement of C or C++ begins that defines no variable for another file.
const NO_VARIABLE: &str =
    "# extern static using typedef struct class enum template const constexpr";

pub fn names<'a>(tokens: impl Iterator<Item = &'a Token<'a>>) -> HashSet<String> {
    tokens
        .map(|token| token.text)
        .filter(|text| text.starts_with(is_in_name))
        .unique()
        .map(str::to_owned)
        .collect()
}

/// The tokens of C or C++ that are outside every function and type. A namespace and an `extern "C"`
/// hide nothing, so their braces become the ends of statements.
pub fn c_outer<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut outer, mut scopes, mut opens_scope) = (Vec::new(), 0, false);
    for &token in tokens {
        let is_scope =
            token.depth < scopes || token.depth == scopes && token.text == "{" && opens_scope;
        if is_scope {
            scopes = token.depth + usize::from(token.text == "{");
            outer.push(Token { text: ";", ..token });
        } else if token.depth == scopes {
            outer.push(token);
        }
        opens_scope = matches!(token.text, "namespace" | "extern")
            || opens_scope && !matches!(token.text, ";" | "(" | "=" | "{");
    }
    outer
}

/// The functions that have a body, and the variables, among the `outer` tokens.
pub fn c_definitions(outer: &[Token]) -> HashSet<String> {
    let mut defined = Vec::new();
    for head in outer.split(|token| matches!(token.text, ";" | "}")) {
        let mark = head.iter().position(|token| matches!(token.text, "(" | "="));
        match mark.filter(|&at| head[at].text == "(") {
            Some(at) if head.last().is_some_and(|last| last.text == "{") => {
                defined.extend(head[..at].last())
            }
            None if head
                .first()
                .is_some_and(|first| !NO_VARIABLE.split(' ').contains(first.text)) =>
            {
                let declarators = head.rsplit(|token| token.text == ">").next().unwrap_or_default();
                for declarator in declarators.split(|token| token.text == ",") {
                    defined.extend(
                        declarator
                            .iter()
                            .take_while(|token| !matches!(token.text, "[" | "="))
                            .last(),
                    );
                }
            }
            _ => {}
        }
    }
    names(defined.into_iter())
}

/// The types, functions and variables that are declared outside any other.
pub fn declared(tokens: &[Token], family: Family) -> HashSet<String> {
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
                after.take_while(|it| it.depth > 0).filter(|it| it.depth == 1),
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
