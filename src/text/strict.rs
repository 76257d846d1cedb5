//! The exact layout that judges demand of a test: plain ASCII, single spaces and LF line ends.

use super::fault::{Fault, Flaw};
use super::scanner::parse_number;

/// The number and the values of each line of `text`, or the rule of layout that the line breaks.
pub fn strict_lines(text: &[u8]) -> impl Iterator<Item = Result<(u64, Vec<i64>), Fault>> {
    let lines = (1..).zip(text.split_inclusive(|&byte| byte == b'\n'));
    lines.map(|(line, bytes)| {
        if line == 1 && encoding_rs::Encoding::for_bom(bytes).is_some() {
            return Err(Flaw::ByteOrderMark.on_line(1));
        }
        Ok((line, numbers(bytes).map_err(|flaw| flaw.on_line(line))?))
    })
}

fn numbers(line: &[u8]) -> Result<Vec<i64>, Flaw> {
    let line = String::from_utf8_lossy(line);
    let words = line.trim_end_matches('\n');
    let rules = [
        (line.contains('\r'), Flaw::CarriageReturn),
        (words.is_empty(), Flaw::BlankLine),
        (words.starts_with(' '), Flaw::LeadingSpace),
        (words.ends_with(' '), Flaw::TrailingSpace),
        (words.contains("  "), Flaw::DoubleSpace),
        (words.contains('\t'), Flaw::Tab),
    ];
    if let Some((_, flaw)) = rules.into_iter().find(|(is_broken, _)| *is_broken) {
        return Err(flaw);
    }
    let numbers = words.split(' ').map(number).collect::<Result<_, _>>()?;
    if line.ends_with('\n') { Ok(numbers) } else { Err(Flaw::NoFinalNewline) }
}

fn number(word: &str) -> Result<i64, Flaw> {
    match parse_number(word.as_bytes())? {
        number if number.to_string() == word => Ok(number),
        _ if word.starts_with('0') => Err(Flaw::LeadingZero { word: word.to_owned() }),
        _ => Err(Flaw::Sign { word: word.to_owned() }),
    }
}
