//! Compares an output with the right answers, token by token, as the output is read.

use std::io::{self, BufRead, ErrorKind};

use encoding_rs::{Decoder, UTF_8};

use super::words::{escape, is_space};
use crate::api::Difference;

/// The characters in an excerpt. An answer of official length is shown whole.
const EXCERPT: usize = 60;
/// In a longer one, the characters shown before the difference.
const LEAD: usize = 20;
/// The bytes that are decoded at a time.
const PIECE_BYTES: usize = 16 << 10;
/// A token is read this far before its answer is known.
const FIRST_BYTES: usize = 4 << 10;

/// Reads the tokens of an output in UTF-8, or in UTF-16 with a byte order mark.
///
/// No token is read much further than the answer that it should be, so memory does not depend on
/// the output.
pub struct Comparison<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    error: Option<io::Error>,
    /// The text that was decoded last, and how many of its bytes have been used.
    piece: String,
    used: usize,
    /// As much of the current token as has been read.
    token: String,
}

impl<R: BufRead> Comparison<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: Some(UTF_8.new_decoder()),
            error: None,
            piece: String::new(),
            used: 0,
            token: String::new(),
        }
    }

    /// Moves to the next token, and says how many characters of its answer are worth building.
    pub fn next_token(&mut self) -> usize {
        while self.has_text() {
            // The first trim adds only speed, for floods of blank lines.
            let rest = self.piece[self.used..].trim_ascii_start();
            let rest = rest.trim_start_matches(is_space);
            self.used = self.piece.len() - rest.len();
            if !rest.is_empty() {
                break;
            }
        }
        self.token.clear();
        self.read_token(FIRST_BYTES);
        match self.token.len() {
            whole @ ..FIRST_BYTES => whole + EXCERPT,
            _ => usize::MAX,
        }
    }

    /// How the token differs from `expected`, which is empty where the output should end. Positions
    /// count bytes. The caller fills in which answer it is. After a difference, no more tokens can be read.
    pub fn difference(&mut self, expected: &str) -> Option<Difference> {
        self.read_token(expected.len() + EXCERPT * char::MAX.len_utf8());
        if self.token == expected {
            return None;
        }
        let pairs = expected.bytes().zip(self.token.bytes());
        let shared = expected.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count());
        let start =
            if shared < EXCERPT - 5 { 0 } else { expected.floor_char_boundary(shared - LEAD) };
        let excerpt = |text: &str| escape(&text[start..].chars().take(EXCERPT).collect::<String>());
        Some(Difference {
            expected: excerpt(expected),
            actual: excerpt(&self.token),
            character: shared as i64 + 1,
            excerpt_start: start as i64 + 1,
            ..Difference::default()
        })
    }

    /// Fails if the source did. The output seemed to end there, so the results mean nothing.
    pub fn finish(self) -> io::Result<()> {
        self.error.map_or(Ok(()), Err)
    }

    /// Reads on until the token ends, or has at least `bytes`.
    fn read_token(&mut self, bytes: usize) {
        while self.token.len() < bytes && self.has_text() {
            let rest = &self.piece[self.used..];
            let end = rest.find(is_space).unwrap_or(rest.len());
            self.token.push_str(&rest[..end]);
            self.used += end;
            if end < rest.len() {
                break;
            }
        }
    }

    /// Decodes more if the piece is used up, and says whether any text is left.
    fn has_text(&mut self) -> bool {
        while self.used == self.piece.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = match self.source.fill_buf() {
                Ok(bytes) => &bytes[..bytes.len().min(PIECE_BYTES)],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => {
                    self.error = Some(error);
                    &[]
                }
            };
            let room = decoder.max_utf8_buffer_length(bytes.len());
            self.piece.clear();
            self.piece.reserve(room.expect("a piece is small"));
            self.used = 0;
            let has_ended = bytes.is_empty();
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.piece, has_ended);
            self.source.consume(read);
            if has_ended {
                self.decoder = None;
            }
        }
        self.used < self.piece.len()
    }
}
