//! Splits text into numbers and line ends, in constant memory.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::Range;

use super::fault::{Fault, Flaw};
use super::layout::Numbers;
use super::plain::plain_line;
use super::words::{escape, is_space, shorten};

/// `dragon solve` sends a batch for each buffer, and this size keeps a batch's answers in cache.
const BUFFER_BYTES: usize = 64 << 10;
/// No number is this long, so a word is given up here even if it never ends.
const MAX_WORD: usize = 64;
/// The characters of a bad word that a message quotes.
const QUOTED: usize = 24;
/// Pages and chat programs put this invisible character into text that is copied from them.
const ZERO_WIDTH_SPACE: &[u8] = "\u{200b}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Number(i64),
    EndOfLine,
    EndOfText,
}

/// Reads tokens from a stream. It never reads past the end of a line before it has to, because a
/// person may be typing.
pub struct Scanner<R> {
    source: BufReader<R>,
    line: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
    /// While this is set, a line that does not start like a number is a label, and is skipped.
    /// The next number clears it.
    pub allows_labels: bool,
    /// The end of the text has been seen. It is remembered because a terminal reports it only once.
    ended: bool,
    word: Vec<u8>,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, source),
            line: 1,
            after_return: false,
            allows_labels: true,
            ended: false,
            word: vec![],
        }
    }

    /// The line that the next token is on.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Reads up to `most` lines, for as long as they are in the buffer and are just `N` short
    /// unsigned numbers with single spaces between them. Nearly every line is. The first line that
    /// is not is left for [`Scanner::token`]. Returns the numbers of the lines that were read.
    #[inline]
    pub fn plain_lines<const N: usize>(
        &mut self,
        most: u64,
        mut take: impl FnMut(Numbers),
    ) -> Range<u64> {
        let buffer = self.source.buffer();
        let mut rest = buffer;
        let mut lines = 0;
        let mut after_return = self.after_return;
        while lines < most {
            let text = match rest {
                [b'\n', text @ ..] if after_return => text,
                text => text,
            };
            let Some((numbers, end)) = plain_line::<N>(text) else {
                break;
            };
            take(numbers);
            rest = &text[end + 1..];
            after_return = text[end] == b'\r';
            lines += 1;
        }
        self.source.consume(buffer.len() - rest.len());
        self.after_return = after_return;
        self.allows_labels &= lines == 0;
        self.line += lines;
        self.line - lines..self.line
    }

    pub fn token(&mut self) -> Result<Token, Fault> {
        self.word.clear();
        while let Some(byte) = self.peek()? {
            let is_line_end = matches!(byte, b'\n' | b'\r');
            if is_line_end && !self.word.is_empty() {
                break;
            }
            self.source.consume(1);
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            if byte == b'\n' && after_return {
                continue;
            }
            if is_line_end {
                self.line += 1;
                return Ok(Token::EndOfLine);
            }
            self.word.push(byte);
            if let Some(visible) = self.word.strip_suffix(ZERO_WIDTH_SPACE) {
                self.word.truncate(visible.len());
                continue;
            }
            // A word that is too long is cut only between characters, or it would seem not to be text.
            let is_in_character = self.word.len() > MAX_WORD
                && self.word.len() < MAX_WORD + char::MAX_LEN_UTF8
                && str::from_utf8(&self.word).is_err_and(|error| error.error_len().is_none());
            let is_whole =
                self.drop_final_space() || self.word.len() > MAX_WORD && !is_in_character;
            if is_whole && !self.word.is_empty() {
                break;
            }
        }
        let starts_like_a_number = match self.word[..] {
            [] => return Ok(Token::EndOfText),
            [b'+' | b'-', next, ..] | [next, ..] => next.is_ascii_digit(),
        };
        if self.allows_labels && !starts_like_a_number {
            return self.skip_label();
        }
        self.allows_labels = false;
        parse_number(&self.word).map(Token::Number).map_err(|flaw| flaw.on_line(self.line))
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, Fault> {
        while !self.ended {
            match self.source.fill_buf() {
                Ok([]) => self.ended = true,
                Ok([byte, ..]) => return Ok(Some(*byte)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Flaw::from(&error).on_line(self.line)),
            }
        }
        Ok(None)
    }

    /// Takes a space of any kind off the end of the word, and says whether there was one.
    fn drop_final_space(&mut self) -> bool {
        let start = self.word.iter().rposition(|byte| byte & 0xC0 != 0x80).unwrap_or(0);
        let found =
            str::from_utf8(&self.word[start..]).is_ok_and(|last| last.chars().all(is_space));
        if found {
            self.word.truncate(start);
        }
        found
    }

    /// Skips to the end of the line, which then counts as blank.
    fn skip_label(&mut self) -> Result<Token, Fault> {
        if self.word.contains(&0) {
            return Err(Flaw::NotText.on_line(self.line));
        }
        loop {
            match self.peek()? {
                None | Some(b'\n' | b'\r') => return self.token(),
                Some(0) => return Err(Flaw::NotText.on_line(self.line)),
                Some(_) => self.source.consume(1),
            }
        }
    }
}

pub fn parse_number(bytes: &[u8]) -> Result<i64, Flaw> {
    let text = String::from_utf8_lossy(bytes);
    let word = || escape(&shorten(&text, QUOTED));
    Err(match text.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(number) if bytes.len() <= MAX_WORD => return Ok(number),
        Ok(_) => Flaw::NumberTooLong { word: word() },
        Err(PosOverflow | NegOverflow) => Flaw::NumberTooLarge { word: word() },
        Err(_) if text.contains('\0') => Flaw::NotText,
        Err(_) if text.contains('\u{fffd}') => Flaw::NotUtf8 { word: word() },
        Err(_) => Flaw::NotANumber { word: word() },
    })
}
