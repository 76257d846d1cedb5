//! Searches the tokens of a file.
//!
//! A *phrase* is the texts of several tokens with a space between each two, such as `fn main (`. It
//! cannot match within a comment or a string, and the source's own spacing does not matter.

use std::collections::HashSet;

use itertools::Itertools;

use super::lexer::{Family, Kind, Token, tokens};

/// A dotted name is read up to this many parts, each of which must fit in a file's name.
pub const MOST_PARTS: usize = 32;
const LONGEST_PART: usize = 200;

/// The tokens of `text`, without its comments.
pub fn code(text: &str, family: Family) -> Vec<Token<'_>> {
    tokens(text, family).filter(Token::is_code).collect()
}

/// The logical lines of `code`. None is empty.
pub fn lines<'t, 'a>(code: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    code.chunk_by(|_, next| !next.starts_line)
}

/// What follows `phrase`, if `code` begins with it.
pub fn strip<'t, 'a>(code: &'t [Token<'a>], phrase: &str) -> Option<&'t [Token<'a>]> {
    // Nearly every search ends at the first byte, which is much cheaper than splitting the phrase.
    if code.first()?.text.bytes().next() != phrase.bytes().next() {
        return None;
    }
    phrase.split(' ').try_fold(code, |rest, word| (rest.first()?.text == word).then(|| &rest[1..]))
}

/// What follows each occurrence of one of the phrases.
pub fn after<'t, 'a>(
    code: &'t [Token<'a>],
    phrases: &[&str],
) -> impl Iterator<Item = &'t [Token<'a>]> {
    (0..code.len()).filter_map(move |at| phrases.iter().find_map(|it| strip(&code[at..], it)))
}

pub fn has(code: &[Token], phrases: &[&str]) -> bool {
    after(code, phrases).next().is_some()
}

/// Whether a name begins with one of these, as `println` begins with `print`.
pub fn has_name_starting(code: &[Token], starts: &[&str]) -> bool {
    code.iter().filter_map(Token::name).any(|name| starts.iter().any(|it| name.starts_with(it)))
}

/// Whether one of the strings is the path of standard input.
pub fn has_stdin_path(code: &[Token]) -> bool {
    code.iter().any(|token| token.contents() == Some("/dev/stdin"))
}

/// The parts of the name that `code` begins with, such as `java.util.List`. Each is safe as a file's name.
pub fn dotted_name<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let pairs = code.chunks(2).take_while_inclusive(|pair| pair[pair.len() - 1].text == ".");
    let names = pairs.map_while(|pair| pair[0].name());
    let is_safe = |name: &&str| name.len() <= LONGEST_PART && !name.starts_with('`');
    names.take_while(is_safe).take(MOST_PARTS).collect()
}

/// Each token with the number of brackets that are open around it.
pub fn with_depth<'t, 'a: 't>(
    code: impl IntoIterator<Item = &'t Token<'a>>,
) -> impl Iterator<Item = (usize, &'t Token<'a>)> {
    code.into_iter().scan(0usize, |open, token| {
        let depth = open.saturating_sub(usize::from(matches!(token.text, ")" | "]" | "}")));
        *open = depth + usize::from(matches!(token.text, "(" | "[" | "{"));
        Some((depth, token))
    })
}

/// What the preprocessor does with the current branch of an `#if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Kept,
    /// The condition is more than one macro's name, so this branch and the later ones are all kept.
    Unknown,
    /// It is dropped, and a later branch may be kept.
    Dropped,
    /// It is dropped with all the later branches.
    Over,
}

/// `code` without the lines that C's preprocessor drops under the judge's macros.
pub fn preprocessed(mut code: Vec<Token>) -> Vec<Token> {
    let mut macros = HashSet::from(["ONLINE_JUDGE", "BOJ"]);
    let mut branches = Vec::new();
    let mut is_kept = Vec::new();
    for line in lines(&code) {
        let is_live = matches!(branches.last(), None | Some(Branch::Kept | Branch::Unknown));
        is_kept.extend(line.iter().map(|_| is_live));
        if line[0].kind != Kind::Directive {
            continue;
        }
        let words = line[1..].iter().map(|token| token.text).filter(|it| !matches!(*it, "(" | ")"));
        let kept_if = |holds| if holds { Branch::Kept } else { Branch::Dropped };
        let branch = match words.take(5).collect_vec()[..] {
            ["if" | "ifdef" | "ifndef", ..] if !is_live => Branch::Over,
            ["if", "0"] => Branch::Dropped,
            ["ifdef", name] | ["if", "defined", name] => kept_if(macros.contains(name)),
            ["ifndef", name] | ["if", "!", "defined", name] => kept_if(!macros.contains(name)),
            ["if" | "ifdef" | "ifndef", ..] => Branch::Unknown,
            [word @ ("else" | "elif"), ..] => match branches.pop() {
                Some(Branch::Kept | Branch::Over) => Branch::Over,
                Some(Branch::Dropped) if word == "else" => Branch::Kept,
                _ => Branch::Unknown,
            },
            ["endif", ..] => {
                branches.pop();
                continue;
            }
            ["define", name, ..] if is_live => {
                macros.insert(name);
                continue;
            }
            _ => continue,
        };
        branches.push(branch);
    }
    let mut is_kept = is_kept.into_iter();
    code.retain(|_| is_kept.next() == Some(true));
    code
}
