//! What a source has in it that bears on how it is built, why it is refused, or what it reads.

use std::collections::HashSet;

use itertools::Itertools;

use super::code::{after, code, has, has_name_starting, lines};
use super::files::{Source, SourceFile};
use super::lexer::{Family, Kind, Token};

const ONLY_CPP: [&str; 6] =
    ["<iostream>", "<bits/stdc++.h>", "<vector>", "<cstdio>", "using namespace", "std ::"];
/// Spaces and marks that pages and chat programs put into text that is copied from them.
const INVISIBLE: &str = "\u{a0}\u{200b}\u{200c}\u{200d}\u{2060}\u{3000}\u{feff}";
/// What reads one number, in the languages that read them one at a time.
const READS_ONE: [&str; 5] =
    ["nextInt (", "nextLong (", "nextToken (", ". next ( )", "nextDouble ("];
/// How the names begin that show that an assignment unpacks a line of input.
const UNPACKS: [&str; 5] = ["split", "input", "raw_input", "map", "readline"];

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

    /// Whether the entry includes this header, such as `<vector>`, before anything else.
    pub fn begins_by_including(&self, header: &str) -> bool {
        let code = self.tokens_of(self.entry()).filter(Token::is_code);
        code.take(3).map(|token| token.text).eq(["#", "include", header])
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
