//! Just enough of the languages' syntax to tell code from comments and strings.

use std::collections::HashSet;
use std::ops::Range;

/// How a language's sources are read: their comments, their entry point, and the files that they use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    C,
    Rust,
    Java,
    Kotlin,
    Go,
    Python,
    JavaScript,
    /// Each file is a program by itself, with the comments of C.
    #[default]
    Other,
}

/// Where the comments and the strings of `text` are, with their delimiters, in order.
pub fn comments_and_strings(text: &str, family: Family) -> Vec<Range<usize>> {
    let pairs: &[_] = match family {
        Family::Python => &[("#", "\n"), ("'''", "'''")],
        Family::Go | Family::JavaScript => &[("//", "\n"), ("/*", "*/"), ("`", "`")],
        _ => &[("//", "\n"), ("/*", "*/")],
    };
    let quotes = [("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let (start, mut all) = (at, pairs.iter().chain(&quotes));
        if let Some((open, close)) = all.find(|(open, _)| text[at..].starts_with(open)) {
            at += open.len() + length_through(&text[at + open.len()..], close);
            spans.push(start..at);
        } else {
            at += next.len_utf8();
        }
    }
    spans
}

/// `text` with a space for each byte of a comment or a string. Lines keep their numbers.
pub fn code_only(text: &str, family: Family) -> String {
    let mut code = text.as_bytes().to_vec();
    for span in comments_and_strings(text, family) {
        code[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8(code).expect("only whole characters are replaced")
}

/// The bytes of `text` up to and including `close`. A lone quote ends with its line, so that one
/// which starts no string, as in a Rust lifetime, hides little.
fn length_through(text: &str, close: &str) -> usize {
    let is_string = close.starts_with(['"', '\'']);
    let mut characters = text.char_indices();
    while let Some((at, c)) = characters.next() {
        if text[at..].starts_with(close) || (c == '\n' && close.len() == 1 && is_string) {
            return at + close.len();
        } else if c == '\\' && is_string {
            characters.next();
        }
    }
    text.len()
}

/// The lines of C or C++ code, each with whether the preprocessor keeps it under the judge's macros.
/// A condition that is more than one macro's name is taken to keep both of its branches.
pub fn preprocessed(code: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut branches: Vec<Option<bool>> = Vec::new();
    let definitions =
        code.split("#define ").skip(1).filter_map(|rest| rest.split(|c| !is_in_name(c)).next());
    let macros: HashSet<_> = definitions.chain(["ONLINE_JUDGE", "BOJ"]).collect();
    code.lines().map(move |line| {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
        let spaced = directive.replace(['(', ')'], " ").replace('!', " ! ");
        let is_set = |name| macros.contains(name);
        match spaced.split_whitespace().collect::<Vec<_>>()[..] {
            ["if", "0"] => branches.push(Some(false)),
            ["ifdef", name] | ["if", "defined", name] => branches.push(Some(is_set(name))),
            ["ifndef", name] | ["if", "!", "defined", name] => branches.push(Some(!is_set(name))),
            ["if", ..] => branches.push(None),
            ["else" | "elif", ..] => {
                let last = branches.pop().flatten();
                branches.push(last.map(|is_kept| !is_kept));
            }
            ["endif", ..] => drop(branches.pop()),
            _ => {}
        }
        (line, !branches.contains(&Some(false)))
    })
}

/// A name or a single mark of code, and how many braces and parentheses are open around it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub depth: usize,
}

/// The tokens of code that has no comments or strings left.
pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut depth, mut rest) = (Vec::new(), 0usize, code.trim_start());
    while let Some(first) = rest.chars().next() {
        let name_length = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
        let (text, after) = rest.split_at(name_length.max(first.len_utf8()));
        depth = depth.saturating_sub(usize::from(matches!(first, '}' | ')')));
        tokens.push(Token { text, depth });
        depth += usize::from(matches!(first, '{' | '('));
        rest = after.trim_start();
    }
    tokens
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Whether `word` is in `code`, other than as the end of a longer name.
pub fn has_word(code: &str, word: &str) -> bool {
    code.match_indices(word).any(|(at, _)| !code[..at].ends_with(is_in_name))
}
