//! Slips of an operator: the wrong one of two that are alike, a wrong sign, or a sum that lacks its brackets.

use std::collections::HashSet;

use super::edit::Change;
use super::edit::EditKind::{Comparison, Operator};
use super::edit::Rarity::{self, Common, Occasional, Rare};
use super::like_places::Slip;
use crate::source::lexer::{Family, Kind};
use crate::source::syntax::{Syntax, is_among, is_keyword};

pub const COMPARISONS: &str = "< <= > >= == != === !== .. ..= ..< until";

/// Words that are written in place of each other.
const CONFUSED: [(&str, &str, Rarity); 23] = [
    ("<", "<=", Common),
    (">", ">=", Common),
    ("==", ">=", Common),
    ("==", "!=", Occasional),
    ("===", "!==", Occasional),
    ("+", "-", Occasional),
    ("+=", "-=", Occasional),
    ("&&", "||", Occasional),
    ("and", "or", Occasional),
    ("true", "false", Occasional),
    ("True", "False", Occasional),
    ("break", "continue", Occasional),
    ("min", "max", Occasional),
    ("<", ">", Rare),
    ("<=", ">=", Rare),
    ("==", "<=", Rare),
    ("++", "--", Rare),
    ("=", "+=", Rare),
    ("/", "%", Rare),
    ("//", "%", Rare),
    ("*", "+", Rare),
    ("&", "|", Rare),
    ("<<", ">>", Rare),
];

/// The most tokens between the angle brackets of a type, such as `vector<pair<int, int>>`.
const LONGEST_TYPE: usize = 32;

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let in_types = angle_brackets(syntax);
    let mut slips = Vec::new();
    for at in (0..syntax.code.len()).filter(|at| !in_types.contains(at)) {
        let word = syntax.word(at);
        let kind = if is_among(word, COMPARISONS) { Comparison } else { Operator };
        for (new, rarity) in replacements(syntax, at) {
            slips.push(Slip::replacing(syntax, kind, rarity, at, new).beside(syntax.after(at)));
        }
        if word == "!" && !syntax.follows_value(at) {
            slips.push(Slip::replacing(syntax, Operator, Rare, at, ""));
        }
        slips.extend(negated(syntax, at));
        slips.extend(bracketed_sum(syntax, at));
        slips.extend(signs_exchanged(syntax, at));
    }
    slips
}

fn replacements(syntax: &Syntax, at: usize) -> Vec<(&'static str, Rarity)> {
    let word = syntax.word(at);
    let owner = syntax.owner(at);
    let is_outermost = || syntax.outermost(owner.tokens.clone()).any(|it| it == at);
    let is_condition = is_among(syntax.first_word(owner), "if while");
    let own = match (syntax.family, word) {
        (Family::Rust, "..") => Some(("..=", Common)),
        (Family::Rust, "..=") | (Family::Kotlin, "..<" | "until") => Some(("..", Common)),
        (Family::Kotlin, "..") => Some((" until ", Common)),
        (Family::Python, "/") => Some(("//", Common)),
        (_, "===") => Some((">=", Common)),
        (_, "=") if is_condition => Some(("==", Common)),
        (_, "==")
            if owner.is_simple() && syntax.is_identifier(owner.tokens.start) && is_outermost() =>
        {
            Some(("=", Common))
        }
        _ => None,
    };
    let confused = CONFUSED.iter().filter_map(|&(one, other, rarity)| match word {
        // Few programs that have `>=` mean `==`.
        ">=" if one == "==" => Some((one, Occasional)),
        _ if word == one => Some((other, rarity)),
        _ if word == other && (one != "//" || syntax.family == Family::Python) => {
            Some((one, rarity))
        }
        _ => None,
    });
    own.into_iter().chain(confused.filter(|_| has_usual_meaning(syntax, at))).collect()
}

/// Whether an operator works on numbers here, and is no sign, pointer, stream or part of a declaration.
fn has_usual_meaning(syntax: &Syntax, at: usize) -> bool {
    let owner = syntax.owner(at);
    let is_text = |at: usize| syntax.word(at).starts_with('"');
    match syntax.word(at) {
        "+" | "-" | "*" | "&" | "+=" => {
            syntax.follows_value(at)
                && !is_text(at - 1)
                && !is_text(at + 1)
                && !syntax.is(at + 1, Kind::Header)
        }
        "<<" | ">>" => {
            syntax.is(at + 1, Kind::Number) || syntax.is(at.wrapping_sub(1), Kind::Number)
        }
        "=" => owner.is_simple() && !syntax.is_declaration(owner),
        "min" | "max" => syntax.after(at) == "(",
        _ => !syntax.is_whole_condition(at),
    }
}

/// The tokens from the `<` to the `>` of each type that has arguments.
fn angle_brackets(syntax: &Syntax) -> HashSet<usize> {
    let closer = |start: usize| {
        let mut open = 0;
        for at in start..start + LONGEST_TYPE {
            match syntax.word(at) {
                "<" => open += 1,
                word @ (">" | ">>" | ">>>") if open <= word.len() => return Some(at),
                word @ (">" | ">>") => open -= word.len(),
                "," | "::" | "*" | "[" | "]" | "?" | "." => {}
                "(" | ")" if syntax.family == Family::Rust => {}
                _ if syntax.is(at, Kind::Name) || syntax.is(at, Kind::Number) => {}
                _ => return None,
            }
        }
        None
    };
    let has_generics = !matches!(syntax.family, Family::Python | Family::JavaScript | Family::Go);
    let openers = (0..syntax.code.len()).filter(|&at| has_generics && syntax.word(at) == "<");
    openers.filter_map(|start| Some(start..=closer(start)?)).flatten().collect()
}

/// A `+` changes places with the next `-` that has as many brackets around it, or the other way round.
fn signs_exchanged(syntax: &Syntax, one: usize) -> Option<Slip> {
    let is_sign =
        |at: usize| is_among(syntax.word(at), "+ - += -=") && has_usual_meaning(syntax, at);
    let is_near = |&at: &usize| syntax.code[at].line <= syntax.code[one].line + 1;
    is_sign(one).then_some(())?;
    let mut later = syntax.outermost(one + 1..syntax.code.len()).take_while(is_near);
    let other =
        later.find(|&at| is_sign(at) && !syntax.word(at).starts_with(&syntax.word(one)[..1]))?;
    let changes = [(one, other), (other, one)]
        .map(|(at, from)| Change::new(syntax.code[at].span(), syntax.word(from)));
    (syntax.word(one).len() == syntax.word(other).len())
        .then(|| Slip::new(Operator, Rare, one, changes))
}

/// A variable loses its minus sign, or gains one where it is all that is assigned, as in `x, y = y, x`.
fn negated(syntax: &Syntax, at: usize) -> Option<Slip> {
    let owner = syntax.owner(at);
    let is_assigned = || {
        let mut from_equals =
            syntax.outermost(owner.tokens.clone()).skip_while(|&it| syntax.word(it) != "=");
        is_among(syntax.before(at), "= ,")
            && (is_among(syntax.after(at), ", ;") || at + 1 == owner.tokens.end)
            && from_equals.any(|it| it == at)
    };
    if syntax.word(at) == "-" && !syntax.follows_value(at) && syntax.is_identifier(at + 1) {
        Some(Slip::replacing(syntax, Operator, Occasional, at, ""))
    } else {
        (syntax.is_plain_variable(at) && !syntax.is_declared_at(at) && is_assigned()).then(|| {
            Slip::new(Operator, Rare, at, [Change::insertion(syntax.code[at].span().start, "-")])
        })
    }
}

/// Turns `a + b % c` into `(a + b) % c`.
fn bracketed_sum(syntax: &Syntax, operator: usize) -> Option<Slip> {
    let rarity = match syntax.word(operator) {
        "%" => Common,
        "/" | "//" | "*" => Rare,
        _ => return None,
    };
    let mut start = operator;
    let mut has_sum = false;
    while start > syntax.owner(operator).tokens.start {
        match syntax.before(start) {
            "+" | "-" => has_sum = true,
            ")" | "]" => start = syntax.partner(start - 1) + 1,
            "*" | "." | "->" | "::" => {}
            word if syntax.follows_value(start) && !is_keyword(word) => {}
            _ => break,
        }
        start -= 1;
    }
    has_sum.then(|| {
        let sum = syntax.span(&(start..operator));
        let brackets = [Change::insertion(sum.start, "("), Change::insertion(sum.end, ")")];
        Slip::new(Operator, rarity, operator, brackets)
            .like(format!("() {}", syntax.word(operator)))
    })
}
