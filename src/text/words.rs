//! Decoding bytes, splitting text into tokens, and making text safe to show.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

/// A stream of text as UTF-8, which it may be already. UTF-16 is known by its byte order mark.
pub fn decode_stream(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)
}

/// The same for a whole text. Bytes that are not text become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Text that people wrote, such as a source or a file's name. Most of our users' machines save UTF-8 or
/// CP949. A byte order mark overrides the guess.
pub fn decode_written(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of_written(bytes).decode(bytes).0
}

pub fn encoding_of_written(bytes: &[u8]) -> &'static Encoding {
    encoding_of_start(bytes, true)
}

/// Unless it `is_whole`, the start of a text may end within a character.
pub(super) fn encoding_of_start(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    Encoding::for_bom(bytes)
        .map_or(detector.guess(Some(b"kr"), Utf8Detection::Allow), |(marked, _)| marked)
}

/// A link of any other kind could run a script, or open a file.
pub fn is_web_address(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// White space, and the byte order marks that joined files leave in their middle.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The words of an output, which are compared one by one with the answers.
pub fn tokens(output: &str) -> impl Iterator<Item = &str> {
    output.split(is_space).filter(|token| !token.is_empty())
}

/// `text` with each control or invisible character spelled out, so that it is safe to show. Spaces
/// of any width, and the accents on a letter, stay as they are.
pub fn escape(text: &str) -> String {
    let is_line_break = |c| matches!(c, '\u{2028}' | '\u{2029}');
    let stays = |c: char| {
        matches!(c, '"' | '\'' | '\\') || c.is_whitespace() && !c.is_control() && !is_line_break(c)
    };
    let escaped = text.split(stays).map(|part| part.escape_debug().to_string());
    escaped.interleave(text.matches(stays).map(str::to_owned)).collect()
}

/// `line`, with `...` in place of what follows its first `most_chars` characters.
pub fn shorten(line: &str, most_chars: usize) -> String {
    match line.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

/// The first `most` of some names, with `...` for any others.
pub fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    let names = Vec::from_iter(names.into_iter().take(most + 1));
    let more = (names.len() > most).then_some("...");
    Vec::from_iter(names.iter().take(most).map(AsRef::as_ref).chain(more)).join(", ")
}
