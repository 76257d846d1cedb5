//! Splits a source into tokens, for every family of languages.
//!
//! It takes any text, in linear time. A comment or a string that is not closed runs to the end of its
//! line or of the text, so nothing is scanned twice.

use std::ops::Range;

/// Languages whose sources are read alike: their tokens, their entry point and the files that they use.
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
use Family::{C, Go, Java, JavaScript, Kotlin, Other, Python, Rust};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Name,
    Number,
    /// A string or a character, with its prefix, its quotes and any code that is interpolated in it.
    String,
    /// An operator or a mark of punctuation.
    Operator,
    Comment,
    /// The `#` that starts a preprocessor line. The rest of that line is ordinary tokens.
    Directive,
    /// The `<stdio.h>` of an `#include`.
    Header,
    /// A lifetime or a label of Rust.
    Lifetime,
    /// A regular expression of JavaScript.
    Regex,
    /// A character that belongs to no token, such as a no-break space.
    Stray,
}

/// Positions have 32 bits, which is ample for a source and keeps millions of tokens affordable.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    start: u32,
    /// The line on which it starts, counted from 1.
    pub line: u32,
    /// Its first byte within that line, counted from 1.
    pub column: u32,
    /// No code comes before it on its logical line. Such a line goes on after a backslash in C and
    /// Python, and within brackets in Python.
    pub starts_line: bool,
}

impl<'a> Token<'a> {
    /// The bytes of the source that it covers.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.text.len()
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::Comment | Kind::Stray)
    }

    /// Its text, if it is a name.
    pub fn name(&self) -> Option<&'a str> {
        (self.kind == Kind::Name).then_some(self.text)
    }

    /// What is written between its quotes, if it is a string that is closed.
    pub fn contents(&self) -> Option<&'a str> {
        let mut quoted = self.text.trim_start_matches(is_in_name).chars();
        let is_closed = self.kind == Kind::String && quoted.next()? == quoted.next_back()?;
        is_closed.then_some(quoted.as_str())
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The tokens of `text`. Only white space, and backslashes that join lines, lie between them.
pub fn tokens(text: &str, family: Family) -> impl Iterator<Item = Token<'_>> {
    let own = match family {
        C | Other => "<=> ->* ... ++ -- && || -> :: .* ##",
        Rust => "..= ... && || -> => :: ..",
        Java => ">>>= >>> ... ++ -- && || -> ::",
        Kotlin => "=== !== ..< ++ -- && || -> :: .. ?. ?: !!",
        Go => "&^= ... ++ -- && || &^ <- :=",
        Python => "**= //= ... ** // -> := @=",
        JavaScript => ">>>= >>> === !== **= &&= ||= ??= ... ++ -- && || ** => ?? ?.",
    };
    let shared = "<<= >>= << >> <= >= == != += -= *= /= %= &= |= ^=";
    // An operator is listed before any other that it begins with.
    let operators = own.split(' ').chain(shared.split(' ')).collect();
    Lexer { text, family, operators, line: 1, starts_line: true, ..Lexer::default() }
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    family: Family,
    /// The operators of several characters.
    operators: Vec<&'static str>,
    at: usize,
    line: u32,
    line_start: usize,
    starts_line: bool,
    is_in_directive: bool,
    /// How many brackets are open. Only Python's are counted.
    brackets: usize,
    /// The last token that was code.
    previous: Option<Token<'a>>,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_space();
        let rest = &self.text[self.at..];
        let (kind, length) = self.classify(rest, rest.chars().next()?);
        let token = Token {
            kind,
            text: &rest[..length],
            start: self.at as u32,
            line: self.line,
            column: (self.at - self.line_start + 1) as u32,
            starts_line: self.starts_line,
        };
        self.advance(length);
        if token.is_code() {
            if std::mem::take(&mut self.starts_line) {
                self.is_in_directive = kind == Kind::Directive;
            }
            match (self.family, token.text) {
                (Python, "(" | "[" | "{") => self.brackets += 1,
                (Python, ")" | "]" | "}") => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            self.previous = Some(token);
        }
        Some(token)
    }
}

impl Lexer<'_> {
    fn advance(&mut self, length: usize) {
        for &byte in &self.text.as_bytes()[self.at..self.at + length] {
            self.at += 1;
            if byte == b'\n' {
                self.line += 1;
                self.line_start = self.at;
            }
        }
    }

    fn skip_space(&mut self) {
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'\\', b'\n', ..] if matches!(self.family, C | Python) => self.advance(2),
                [byte @ (b' ' | b'\t'..=b'\r'), ..] => {
                    self.starts_line |= byte == b'\n' && self.brackets == 0;
                    self.advance(1);
                }
                _ => return,
            }
        }
    }

    /// The kind and the length of the token that `rest` begins with.
    fn classify(&self, rest: &str, first: char) -> (Kind, usize) {
        let family = self.family;
        match (first, rest.as_bytes().get(1)) {
            ('#', _) if family == Python => (Kind::Comment, line_comment_length(rest, family)),
            ('/', Some(b'/')) if family != Python => {
                (Kind::Comment, line_comment_length(rest, family))
            }
            ('/', Some(b'*')) if family != Python => {
                (Kind::Comment, block_comment_length(rest, family))
            }
            ('/', _) if family == JavaScript && !self.follows_value() => {
                (Kind::Regex, regex_length(rest))
            }
            ('#', _) if family == C && self.starts_line => (Kind::Directive, 1),
            ('<', _) if self.follows_include() => (Kind::Header, length_in_line(rest, '>')),
            ('`', _) if family == Kotlin => (Kind::Name, length_in_line(rest, '`')),
            ('\'', _) if family == Rust && is_lifetime(rest) => {
                (Kind::Lifetime, 1 + name_length(&rest[1..]))
            }
            ('0'..='9', _) => (Kind::Number, number_length(rest, family)),
            ('.', Some(b'0'..=b'9')) if family != Rust => {
                (Kind::Number, number_length(rest, family))
            }
            _ => {
                let (name, after) = rest.split_at(name_length(rest));
                if let Some(length) = string_length(name, after, family) {
                    (Kind::String, name.len() + length)
                } else if !name.is_empty() {
                    (Kind::Name, name.len())
                } else if first.is_ascii_punctuation() {
                    (Kind::Operator, self.operator_length(rest))
                } else {
                    (Kind::Stray, first.len_utf8())
                }
            }
        }
    }

    fn operator_length(&self, rest: &str) -> usize {
        match rest.as_bytes() {
            // In `a?.5:1` the point belongs to the number.
            [b'?', b'.', b'0'..=b'9', ..] | [b',' | b';' | b'(' | b')' | b'{' | b'}', ..] => 1,
            [first, second, ..] if second.is_ascii_punctuation() => {
                let mut alike = self.operators.iter().filter(|it| it.as_bytes()[0] == *first);
                alike.find(|it| rest.starts_with(**it)).map_or(1, |it| it.len())
            }
            _ => 1,
        }
    }

    fn follows_include(&self) -> bool {
        self.is_in_directive && self.previous.is_some_and(|token| token.text == "include")
    }

    /// After a value a slash divides. Anywhere else it starts a regular expression.
    fn follows_value(&self) -> bool {
        self.previous.is_some_and(|token| match token.kind {
            Kind::Operator => matches!(token.text, ")" | "]" | "}" | "++" | "--"),
            _ => !matches!(token.text, "return" | "typeof" | "case" | "else" | "yield" | "await"),
        })
    }
}

fn name_length(text: &str) -> usize {
    text.find(|c| !is_in_name(c)).unwrap_or(text.len())
}

/// `'a` is a lifetime, and `'a'` is a character.
fn is_lifetime(text: &str) -> bool {
    let length = name_length(&text[1..]);
    length > 0 && !text[1 + length..].starts_with('\'')
}

/// The length from the first character of `text` through `closer`, or else to the end of the line.
fn length_in_line(text: &str, closer: char) -> usize {
    let end = text[1..].find([closer, '\n']).map_or(text.len(), |at| 1 + at);
    end + usize::from(text[end..].starts_with(closer))
}

/// In C, a backslash at the end of the line continues the comment.
fn line_comment_length(text: &str, family: Family) -> usize {
    let mut ends = text.match_indices('\n').map(|(at, _)| at);
    ends.find(|&at| family != C || !text[..at].ends_with('\\')).unwrap_or(text.len())
}

fn block_comment_length(text: &str, family: Family) -> usize {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < text.len() {
        let change = match text.as_bytes()[at..] {
            [b'*', b'/', ..] => -1,
            [b'/', b'*', ..] if matches!(family, Rust | Kotlin) => 1,
            _ => 0,
        };
        depth += change;
        at += if change == 0 { 1 } else { 2 };
    }
    at
}

fn regex_length(text: &str) -> usize {
    let mut is_in_class = false;
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\n' => return at,
            b'/' if !is_in_class => return at + 1 + name_length(&text[at + 1..]),
            b'[' | b']' => is_in_class = byte == b'[',
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    text.len()
}

fn number_length(text: &str, family: Family) -> usize {
    let bytes = text.as_bytes();
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let mut has_point = bytes[0] == b'.';
    let mut goes_on = |at: usize| match bytes[at..] {
        // These are a range and a call: `1..n` and `1.max(n)`.
        [b'.', b'.' | b'_' | b'a'..=b'z', ..] if matches!(family, Rust | Kotlin) => false,
        [b'.', ..] => !std::mem::replace(&mut has_point, true),
        [b'\'', next, ..] => family == C && next.is_ascii_alphanumeric(),
        // The `e` of `1usize+1` is no exponent.
        [b'+' | b'-', ..] => {
            bytes[at - 1].to_ascii_lowercase() == exponent && bytes[at - 2] != b'z'
        }
        _ => bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_',
    };
    (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}

/// The length of the string that `text` begins with, if it does, and if `prefix` can be part of it.
fn string_length(prefix: &str, text: &str, family: Family) -> Option<usize> {
    // Nearly every token ends here, before its prefix has been compared with anything.
    if !text.starts_with(['"', '\'', '`', '#']) {
        return None;
    }
    let length_through = |start: usize, closer: String| {
        text[start..].find(&closer).map_or(text.len(), |at| start + at + closer.len())
    };
    match (family, prefix) {
        (Rust, "r" | "br" | "cr") => {
            let hashes = &text[..text.find(|c| c != '#')?];
            text[hashes.len()..].strip_prefix('"')?;
            return Some(length_through(hashes.len() + 1, format!("\"{hashes}")));
        }
        (C, "R" | "LR" | "uR" | "UR" | "u8R") => {
            // The delimiter has at most 16 characters.
            let length = text.strip_prefix('"')?.bytes().take(17).position(|byte| byte == b'(')?;
            return Some(length_through(length + 2, format!("){}\"", &text[1..=length])));
        }
        (Go, "") if text.starts_with('`') => return Some(length_through(1, "`".to_owned())),
        (_, "") | (Rust, "b" | "c") | (C, "L" | "u" | "U" | "u8") => {}
        (Python, _) if prefix.len() <= 2 && prefix.chars().all(|c| "bfrtuBFRTU".contains(c)) => {}
        _ => return None,
    }
    let quote: &[u8] = match (family, text.as_bytes()) {
        (Python | Java | Kotlin | Other, [b'"', b'"', b'"', ..]) => b"\"\"\"",
        (Python, [b'\'', b'\'', b'\'', ..]) => b"'''",
        (JavaScript, [b'`', ..]) | (_, [b'"' | b'\'', ..]) => &text.as_bytes()[..1],
        _ => return None,
    };
    let interpolation: Option<&[u8]> = match (family, quote) {
        (JavaScript, b"`") | (Kotlin, [b'"', ..]) => Some(b"${"),
        (Python, _) if prefix.contains(['f', 'F', 't', 'T']) => Some(b"{"),
        _ => None,
    };
    Some(quoted_length(text.as_bytes(), quote, interpolation, family))
}

/// The length of a string that `quote` opens and closes. `interpolation` opens code within it, which
/// may have braces and strings of its own.
fn quoted_length(text: &[u8], quote: &[u8], interpolation: Option<&[u8]>, family: Family) -> usize {
    let spans_lines = quote.len() == 3 || quote == b"`" || (family == Rust && quote == b"\"");
    let is_raw = family == Kotlin && quote.len() == 3;
    let mut closers = vec![quote];
    let mut at = quote.len();
    while let Some(&closer) = closers.last() {
        let rest = &text[at..];
        let interpolation = interpolation.filter(|opener| rest.starts_with(opener));
        at += match rest {
            [] => break,
            [b'\n', ..] if !spans_lines => break,
            [b'\\', b'{', ..] => 1,
            [b'\\', _, ..] if !is_raw => 2,
            // A raw string of Kotlin ends with the last three of its quotes.
            [b'"', b'"', b'"', b'"', ..] if is_raw => 1,
            _ if rest.starts_with(closer) => closers.pop().map_or(0, <[u8]>::len),
            [first @ (b'{' | b'"' | b'\'' | b'`'), ..] if closer == b"}" => {
                closers.push(if *first == b'{' { b"}" } else { &rest[..1] });
                1
            }
            [b'{', b'{', ..] => 2,
            _ if let Some(opener) = interpolation
                && closer == quote =>
            {
                closers.push(b"}");
                opener.len()
            }
            _ => 1,
        };
    }
    at
}
