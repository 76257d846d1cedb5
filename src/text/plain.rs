//! The scanner's fast path: a line of short unsigned numbers with single spaces between them.

use super::layout::Numbers;

/// No number of 18 digits overflows, and one more byte shows where the number ends.
const NUMBER_BYTES: usize = 19;
/// The longest plain line. Within a window of a fixed size, no byte needs a check of its index.
const WINDOW: usize = 4 * NUMBER_BYTES;

/// The `N` numbers of the line that `text` starts with, and the index of its CR or LF.
#[inline(always)]
pub fn plain_line<const N: usize>(text: &[u8]) -> Option<(Numbers, usize)> {
    match text.first_chunk() {
        Some(window) => numbers::<N>(window),
        None => numbers::<N>(&padded(text)),
    }
}

#[cold]
fn padded(text: &[u8]) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..text.len()].copy_from_slice(text);
    window
}

#[inline(always)]
fn numbers<const N: usize>(window: &[u8; WINDOW]) -> Option<(Numbers, usize)> {
    let mut numbers = Numbers::default();
    let mut start = 0;
    for (column, number) in numbers[..N].iter_mut().enumerate() {
        let (value, digits) = number_at(window[start..].first_chunk()?)?;
        match window[start + digits] {
            b' ' if column + 1 < N => {}
            b'\n' | b'\r' if column + 1 == N => {}
            _ => return None,
        }
        *number = value;
        start += digits + 1;
    }
    Some((numbers, start - 1))
}

/// The number that `bytes` starts with, and how many digits it has.
///
/// The compiler unrolls this loop, so that each digit of each column has a branch of its own,
/// which the processor learns to predict. That is quicker than decoding a word at a time.
#[inline(always)]
fn number_at(bytes: &[u8; NUMBER_BYTES]) -> Option<(i64, usize)> {
    let mut value = 0u64;
    for (digits, &byte) in bytes.iter().enumerate() {
        let digit = u64::from(byte).wrapping_sub(b'0'.into());
        if digit > 9 {
            return (digits > 0).then_some((value as i64, digits));
        }
        value = 10 * value + digit;
    }
    None
}
