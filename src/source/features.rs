//! What a source has in it that bears on how it is built, why it is refused, or what it reads.

use std::collections::HashSet;

use itertools::Itertools;

use super::code::{after, code, has, has_name_starting, lines};
use super::files::{Source, SourceFile};
use super::java;
use super::language::PYTHON_2;
use super::lexer::{Family, Kind, Token};

const ONLY_CPP: [&str; 6] =
    ["<iostream>", "<bits/stdc++.h>", "<vector>", "<cstdio>", "using namespace", "std ::"];
/// Spaces and marks that pages and chat programs put into text that is copied from them.
pub const INVISIBLE: &str = "\u{a0}\u{200b}\u{200c}\u{200d}\u{2060}\u{3000}\u{feff}";
/// What reads one number, in the languages that read them one at a time.
const READS_ONE: [&str; 5] =
    ["nextInt (", "nextLong (", "nextToken (", ". next ( )", "nextDouble ("];
/// How the names begin that show that an assignment unpacks a line of input.
const UNPACKS: [&str; 5] = ["split", "input", "raw_input", "map", "readline"];
/// Names that Python 2 has and Python 3 does not.
const ONLY_PYTHON_2: &str = "raw_input xrange unicode unichr long basestring has_key iteritems iterkeys itervalues izip imap";
/// With one of these, a source is written to run under both.
const EITHER_PYTHON: [&str; 3] = ["NameError", "version_info", "six"];

impl Source {
    /// Whether its code has `word`, from the start of a token or in the name of a header.
    pub fn has_word(&self, word: &str) -> bool {
        self.files.iter().filter(|file| file.text.contains(word)).any(|file| {
            self.tokens_of(file).any(|token| match token.kind {
                Kind::Comment | Kind::String => false,
                Kind::Header => token.text.contains(word),
                _ => file.text[token.span().start..].starts_with(word),
            })
        })
    }

    /// Whether its code has one of these phrases, each of which is tokens with a space between each two.
    pub fn has_phrase(&self, phrases: &[&str]) -> bool {
        self.files.iter().any(|file| has(&code(&file.text, self.language.family), phrases))
    }

    /// Whether the entry includes this header, such as `<vector>`, before anything else.
    pub fn begins_by_including(&self, header: &str) -> bool {
        let code = self.tokens_of(self.entry()).filter(Token::is_code);
        code.take(3).map(|token| token.text).eq(["#", "include", header])
    }

    /// The headers that the judge's compiler would bring in with those that it includes, and newer ones do not.
    pub fn implied_headers(&self) -> Vec<&'static str> {
        if self.language.implied_headers.is_empty() {
            return Vec::new();
        }
        let tokens = self.files.iter().flat_map(|file| self.tokens_of(file));
        let included = tokens.tuple_windows().filter(|(word, _)| word.text == "include");
        let names = included.map(|(_, header)| header.text.trim_matches(['<', '>', '"']));
        let implied = names.filter_map(|name| self.language.implied_headers.get(name));
        implied.flat_map(|headers| &headers.0).map(String::as_str).unique().collect()
    }

    /// The first line that only Python 2 can run, in the first file that has one, if it is taken for Python 3.
    pub fn python_2_line(&self) -> Option<usize> {
        if self.language.family != Family::Python || self.language.name == PYTHON_2 {
            return None;
        }
        self.files.iter().find_map(|file| python_2_line(&code(&file.text, Family::Python)))
    }

    /// Whether it is Java that has `main` outside any class, as Java 25 allows.
    pub fn has_main_outside_a_class(&self) -> bool {
        self.language.family == Family::Java && java::names(&self.entry().text).is_implicit
    }

    pub fn has_fewer_tokens_than(&self, count: usize) -> bool {
        let tokens = self.files.iter().flat_map(|file| self.tokens_of(file));
        tokens.filter(Token::is_code).take(count).count() < count
    }

    /// What is between the quotes of each of its strings and characters.
    pub fn strings(&self) -> Vec<&str> {
        let tokens = self.files.iter().flat_map(|file| self.tokens_of(file));
        tokens.filter_map(|token| token.contents()).collect()
    }

    /// Whether the entry has something that C++ has and C does not.
    pub fn looks_like_cpp(&self) -> bool {
        has(&code(&self.entry().text, Family::C), &ONLY_CPP)
    }

    /// UTF-16 with no byte order mark is read as text in which every other character is NUL.
    pub fn looks_like_utf16(&self) -> bool {
        let text = &self.entry().text;
        text.matches('\0').count() > text.len() / 4
    }

    /// The first invisible character in its code, with its file and its line. JavaScript takes most of
    /// them for spaces.
    pub fn invisible_character(&self) -> Option<(char, &SourceFile, usize)> {
        let is_space = |c: char| self.language.family == Family::JavaScript && c.is_whitespace();
        self.files.iter().find_map(|file| {
            self.tokens_of(file).filter(|token| token.kind == Kind::Stray).find_map(|token| {
                let found = token.text.chars().find(|&c| INVISIBLE.contains(c) && !is_space(c))?;
                Some((found, file, token.line as usize))
            })
        })
    }

    /// The line and the column of each number that ends an item of a list, and of its sign.
    pub fn listed_numbers(&self, file: &SourceFile) -> HashSet<(usize, usize)> {
        let mut places = HashSet::new();
        for (before, number, next) in self.tokens_of(file).filter(Token::is_code).tuple_windows() {
            if number.kind == Kind::Number && matches!(next.text, "," | "}") {
                let first = if matches!(before.text, "+" | "-") { before } else { number };
                places.insert((first.line as usize, first.column as usize));
            }
        }
        places
    }

    /// How many numbers it reads together, at each place where it reads some.
    pub fn record_widths(&self) -> HashSet<usize> {
        let mut widths = HashSet::new();
        for file in &self.files {
            let code = code(&file.text, self.language.family);
            let reads = lines(&code).map(|line| after(line, &READS_ONE).count());
            let one_by_one = reads.chunk_by(|&count| count > 0);
            widths.extend(one_by_one.into_iter().map(|(_, counts)| counts.sum::<usize>()));
            let statements = lines(&code).flat_map(|line| line.split(|token| token.text == ";"));
            widths.extend(statements.filter_map(numbers_read_at_once));
        }
        widths
    }
}

/// A `print` statement, a number such as `1L`, `sys.maxint`, or a call of a name that Python 3 lacks and the file does not define.
fn python_2_line(code: &[Token]) -> Option<usize> {
    if has(code, &EITHER_PYTHON) {
        return None;
    }
    let is_defined = |name: &str| {
        has(code, &[&format!("{name} ="), &format!("def {name}"), &format!("as {name}")])
    };
    let used = ONLY_PYTHON_2.split(' ').filter(|name| has(code, &[name]));
    let undefined = used.filter(|name| !is_defined(name)).collect_vec();
    let shows_it = |(token, next): &(&Token, &Token)| match token.text {
        "print" => {
            let is_value = matches!(next.kind, Kind::Name | Kind::Number | Kind::String);
            (is_value || next.text == ">>")
                && !next.starts_line
                && !matches!(next.text, "if" | "else" | "for")
        }
        "." => next.text == "maxint",
        number if token.kind == Kind::Number => number.ends_with('L'),
        name => undefined.contains(&name) && (next.text == "(" || name == "raw_input"),
    };
    code.iter().tuple_windows().find(shows_it).map(|(token, _)| token.line as usize)
}

fn numbers_read_at_once(statement: &[Token]) -> Option<usize> {
    let count = |code: &[Token], mark| code.iter().filter(|token| token.text == mark).count();
    let is_scanf = |token: &Token| token.name().is_some_and(|name| name.contains("scanf"));
    if let Some(at) = statement.iter().position(is_scanf) {
        Some(statement[at..].iter().find_map(Token::contents)?.matches('%').count())
    } else if has(statement, &["cin"]) {
        Some(count(statement, ">>"))
    } else {
        let (left, right) = statement.split_at(statement.iter().position(|it| it.text == "=")?);
        has_name_starting(right, &UNPACKS).then(|| count(left, ",") + 1)
    }
}

#[test]
fn python_2_is_told_by_its_code() {
    for (text, line) in [
        ("n = 1\nprint n", Some(2)),
        ("print 'a'", Some(1)),
        ("print >>sys.stdout, 1", Some(1)),
        ("best = sys.maxint", Some(1)),
        ("for _ in range(input()):\n  a = raw_input().split()", Some(2)),
        ("read = raw_input\nread()", Some(1)),
        ("a = 1L << 50\nb", Some(1)),
        ("print(1)  # print xrange(3)\nlong = 'raw_input()'", None),
        ("write = print\nwrite(1)", None),
        ("xrange = range\nxrange(3)", None),
        ("try: input = raw_input\nexcept NameError: pass", None),
    ] {
        assert_eq!(python_2_line(&code(text, Family::Python)), line, "{text}");
    }
}
