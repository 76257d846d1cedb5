//! Slips of a name: two in each other's place, one in place of its sibling, or a type that is too narrow.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::edit::Change;
use super::edit::EditKind::{Name, Type};
use super::edit::Rarity::{Common, Occasional, Rare};
use super::like_places::Slip;
use super::repairs::main_returns_int;
use crate::source::lexer::Family::{C, Go, Java, Kotlin, Rust};
use crate::source::lexer::Kind;
use crate::source::syntax::Syntax;

/// Two names may be exchanged if fewer than this many others are between them.
const NEIGHBOURS: usize = 3;
/// Only this many mentions of its siblings are looked at for one name.
const MOST_MENTIONS: usize = 32;
/// What stands between two items of one list, such as two arguments or two indexes.
const SEPARATORS: [&[&str]; 5] = [&[","], &["]", "["], &[">>"], &[",", "&"], &[":"]];

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let values = (0..syntax.code.len()).filter(|&at| role(syntax, at).is_some()).collect_vec();
    let mut slips = Vec::new();
    for (index, &at) in values.iter().enumerate() {
        let later = values[index + 1..].iter().take(NEIGHBOURS);
        slips.extend(later.filter_map(|&other| exchange(syntax, at, other)));
        slips.extend(
            siblings(syntax, at).into_iter().map(|it| Slip::replacing(syntax, Name, Rare, at, it)),
        );
    }
    slips.extend((0..syntax.code.len()).filter_map(|at| widened(syntax, at)));
    let main = syntax.code.iter().position(|token| token.text == "main");
    slips.extend(main.map(|at| Slip::new(Type, Common, at, main_returns_int(syntax))));
    slips
}

/// How a value is used. One can stand in for another only if both are used alike.
#[derive(PartialEq)]
enum Role {
    Variable,
    Member,
    Indexed,
    Text,
}

fn role(syntax: &Syntax, at: usize) -> Option<Role> {
    let owner = syntax.owner(at);
    let is_definition = !owner.is_simple() && syntax.is_declaration(owner);
    Some(match (syntax.before(at), syntax.after(at)) {
        _ if syntax.is(at, Kind::String) => Role::Text,
        _ if !syntax.is_identifier(at) || is_definition || syntax.is_declared_at(at) => {
            return None;
        }
        (_, "(" | ".") | ("::", _) => return None,
        (_, "[") => Role::Indexed,
        ("." | "->", _) => Role::Member,
        _ if syntax.is_plain_variable(at) => Role::Variable,
        _ => return None,
    })
}

fn exchange(syntax: &Syntax, one: usize, other: usize) -> Option<Slip> {
    let [first, second] = [one, other].map(|at| syntax.word(at));
    if first == second || role(syntax, one) != role(syntax, other) {
        return None;
    }
    let between = (one + 1..other).map(|at| syntax.word(at)).collect_vec();
    let is_near = syntax.code[other].line - syntax.code[one].line <= 2;
    let rarity = if SEPARATORS.contains(&&between[..]) {
        Occasional
    } else if is_near
        && (are_siblings(first, second)
            || syntax.is(one, Kind::String) && first.len() == second.len())
    {
        Rare
    } else {
        return None;
    };
    let changes = [
        Change::new(syntax.code[one].span(), second),
        Change::new(syntax.code[other].span(), first),
    ];
    let pair = [first, second].iter().sorted().join(" and ");
    Some(Slip::new(Name, rarity, one, changes).like(pair).beside(first))
}

/// Such as `i` and `j`, or `dx` and `dy`.
fn are_siblings(one: &str, other: &str) -> bool {
    let mut differences = one.bytes().zip(other.bytes()).filter(|(own, other)| own != other);
    let is_next_letter = |(own, other): (u8, u8)| own.abs_diff(other) == 1 || one.len() > 1;
    one.len() == other.len()
        && differences.next().is_some_and(is_next_letter)
        && differences.next().is_none()
        || matches!((one, other), ("first", "second") | ("second", "first"))
}

/// The siblings of a name that are in use where it stands.
fn siblings<'a>(syntax: &Syntax<'a>, at: usize) -> BTreeSet<&'a str> {
    let owner = syntax.owner(at);
    let around =
        syntax.parent(owner).map_or(0..syntax.code.len(), |it| it.tokens.start..owner.tokens.end);
    let alike = around.filter(|&it| are_siblings(syntax.word(at), syntax.word(it)));
    alike
        .filter(|&it| syntax.is_identifier(it))
        .map(|it| syntax.word(it))
        .take(MOST_MENTIONS)
        .collect()
}

fn widened(syntax: &Syntax, at: usize) -> Option<Slip> {
    let is_shifted = syntax.after(at) == "<<" && !syntax.is(at + 2, Kind::String);
    let wider = match (syntax.family, syntax.word(at)) {
        _ if syntax.after(at) == "main"
            || syntax.before(at) == "long"
            || syntax.is_loop(syntax.owner(at)) =>
        {
            return None;
        }
        (C, "int") => "long long",
        (C, "1") if is_shifted => "1LL",
        (Java, "int") => "long",
        (Java, "1") if is_shifted => "1L",
        (C | Java, "short" | "char" | "byte") => "int",
        (C | Java, "float") => "double",
        (Rust, "i32") => "i64",
        (Rust, "u32") => "u64",
        (Go, "int32") => "int64",
        (Kotlin, "Int") => "Long",
        (Kotlin, "IntArray") => "LongArray",
        _ => return None,
    };
    let rarity = if is_shifted { Common } else { Occasional };
    Some(Slip::replacing(syntax, Type, rarity, at, wider))
}
