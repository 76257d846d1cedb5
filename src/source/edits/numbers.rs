//! Slips of a number: one too many or too few, or a cap or an array that is too small.

use itertools::chain;

use super::edit::Change;
use super::edit::EditKind::{ArraySize, Bound, Cap, Number, Operator};
use super::edit::Rarity::{Common, Occasional, Rare};
use super::like_places::Slip;
use super::operators::COMPARISONS;
use crate::source::lexer::Family;
use crate::source::syntax::{Syntax, is_among};

/// What is added to a power of ten to leave room beyond it. It is small, so that twice the cap fits the same type.
const MARGIN: i64 = 100;
/// A number in square brackets that is smaller than this is taken for an index.
const LEAST_SIZE: i64 = 4;

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let of_token = |at| match integer(syntax.word(at)) {
        Some(value) => chain!(
            off_by_one(syntax, at, value),
            raised(syntax, at, value),
            other_way_round(syntax, at, value)
        )
        .collect(),
        None => missing_term(syntax, at),
    };
    (0..syntax.code.len()).flat_map(of_token).collect()
}

/// The value of a whole number in decimal, such as `1_000LL` or `1e9`.
pub fn integer(word: &str) -> Option<i64> {
    let digits = word.strip_suffix(suffix(word))?.replace(['_', '\''], "");
    let (digits, exponent) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let value =
        digits.parse::<i64>().ok()?.checked_mul(10i64.checked_pow(exponent.parse().ok()?)?)?;
    // Ten times the value must fit too.
    (word.starts_with(|c: char| c.is_ascii_digit()) && value <= i64::MAX / 100).then_some(value)
}

/// The `9` of `1e9`.
fn exponent(word: &str) -> Option<&str> {
    Some(word.strip_suffix(suffix(word))?.split_once(['e', 'E'])?.1)
}

/// The letters that give a number its type.
fn suffix(word: &str) -> &str {
    word.trim_start_matches(|c: char| c.is_ascii_digit() || "_'eE".contains(c))
}

fn is_size(syntax: &Syntax, at: usize, value: i64) -> bool {
    let is_in_brackets = is_among(syntax.before(at), "[ ;") && syntax.after(at) == "]";
    let repeats_a_list = syntax.before(at) == "*" && syntax.before(at - 1) == "]";
    value >= LEAST_SIZE && (is_in_brackets || repeats_a_list)
}

/// Whether a number is the value of a constant that the size of an array is written with.
fn names_a_size(syntax: &Syntax, at: usize) -> bool {
    let name = syntax.word(at.wrapping_sub(if syntax.before(at) == "=" { 2 } else { 1 }));
    let is_defined = syntax.before(at) == "=" || syntax.word(at.wrapping_sub(2)) == "define";
    is_defined
        && (0..syntax.code.len()).any(|it| syntax.word(it) == name && is_in_a_size(syntax, it))
}

/// Whether a name stands where the size of an array does, as in `int a[N]`, `new int[N]` or `[0] * N`.
fn is_in_a_size(syntax: &Syntax, at: usize) -> bool {
    let owner = syntax.owner(at);
    let has_before = |word| (owner.tokens.start..at).any(|it| syntax.word(it) == word);
    match syntax.before(at) {
        "[" => {
            has_before("new")
                || owner.is_simple() && syntax.is_declaration(owner) && !has_before("=")
        }
        before => before == "*" && syntax.before(at - 1) == "]" && syntax.family == Family::Python,
    }
}

fn off_by_one(syntax: &Syntax, at: usize, value: i64) -> Vec<Slip> {
    let word = syntax.word(at);
    let has_operator = is_among(syntax.before(at), "+ -");
    let is_term = has_operator && syntax.follows_value(at - 1);
    let is_negative = !is_term && syntax.before(at) == "-";
    let is_listed = is_among(syntax.before(at - usize::from(is_negative)), ", { [")
        && is_among(syntax.after(at), ", } ]");
    let is_compared =
        is_among(syntax.before(at), COMPARISONS) || is_among(syntax.after(at), COMPARISONS);
    let (kind, rarity) = match value {
        _ if exponent(word).is_some() || syntax.after(at) == "**" => return Vec::new(),
        _ if syntax.is_whole_condition(at) => return Vec::new(),
        _ if names_a_size(syntax, at) => (ArraySize, Common),
        _ if syntax.before(at) == "**" && syntax.before(at - 1) == "10" => (Cap, Common),
        _ if is_size(syntax, at, value) => (ArraySize, Common),
        _ if syntax.is_loop(syntax.owner(at)) || is_compared => (Bound, Common),
        // Most such numbers are limits that have been given a name.
        10.. => (Number, Common),
        _ if is_listed => (Number, Rare),
        _ => (Number, Occasional),
    };
    let slip = |step: i64| {
        let new = if is_negative { -value } else { value } + step;
        let text = format!("{new}{}", suffix(word));
        let change = match new {
            0 if is_term => {
                Change::new(syntax.code[at - 2].span().end..syntax.code[at].span().end, "")
            }
            // A test for a value that never comes is better dropped.
            ..0 if is_term || is_among(syntax.before(at), "== != === !==") => return None,
            _ if is_size(syntax, at, value) && step < 0 => return None,
            _ => Change::new(syntax.span(&(at - usize::from(is_negative)..at + 1)), text),
        };
        Some(
            Slip::new(kind, rarity, at, [change])
                .like(format!("{word} {new}"))
                .beside(syntax.before(at)),
        )
    };
    [1, -1].into_iter().filter_map(slip).collect()
}

/// Turns `(d + 3) % 4` into `(d + 1) % 4`, which goes round the other way.
fn other_way_round(syntax: &Syntax, at: usize, value: i64) -> Option<Slip> {
    let is_step = syntax.before(at) == "+" && syntax.after(at) == ")" && syntax.word(at + 2) == "%";
    let modulus =
        integer(syntax.word(at + 3)).filter(|&it| is_step && it > value && it != 2 * value)?;
    Some(Slip::replacing(syntax, Operator, Occasional, at, &(modulus - value).to_string()))
}

/// A number near a power of ten is raised a little, doubled, or given another digit.
fn raised(syntax: &Syntax, at: usize, value: i64) -> Vec<Slip> {
    let word = syntax.word(at);
    let power = 10i64.pow((value + value / 9).max(1).ilog10());
    let is_size = is_size(syntax, at, value);
    let values = match power {
        1000.. if value < power + MARGIN => {
            vec![(power + MARGIN, Common), (2 * power, Occasional), (10 * power, Rare)]
        }
        _ if is_size => vec![(2 * value, Occasional)],
        _ => Vec::new(),
    };
    let slip = |(new, rarity): (i64, _)| {
        let text = match exponent(word) {
            Some(exponent) if new % power == 0 && word.starts_with("1e") => {
                format!("{}e{exponent}", new / power)
            }
            // The two arguments of C++'s `min` must have the same type.
            Some(_) if syntax.before(at) == "," || syntax.after(at) == "," => format!("{new}.0"),
            _ => format!("{new}{}", suffix(word)),
        };
        Slip::replacing(syntax, if is_size { ArraySize } else { Cap }, rarity, at, &text)
    };
    values.into_iter().map(slip).collect()
}

/// Adds `+ 1` or `- 1` to an argument, an index or a bound that ends with this token.
fn missing_term(syntax: &Syntax, at: usize) -> Vec<Slip> {
    let owner = syntax.owner(at);
    let is_length = match syntax.word(at) {
        ")" => is_among(syntax.before(syntax.partner(at)), "len size length strlen"),
        word => is_among(word, "size length") && syntax.before(at) == ".",
    };
    let is_variable =
        is_among(syntax.before(at), "( [ , = + - < <= .. until") && syntax.is_plain_variable(at);
    let ends_value =
        is_among(syntax.after(at), ") ] , ; { && || downTo") || at + 1 == owner.tokens.end;
    let is_definition = !owner.is_simple() && syntax.is_declaration(owner);
    if !(is_length || is_variable) || !ends_value || is_definition || syntax.is_declared_at(at) {
        return Vec::new();
    }
    let is_assigned = (at..owner.tokens.end).any(|later| syntax.word(later) == "=");
    let both = &[" - 1", " + 1"][..];
    let (kind, rarity, terms) = match syntax.before(at) {
        _ if is_in_a_size(syntax, at) => (ArraySize, Common, &both[1..]),
        // The other term would do what a change of the comparison does.
        "<" | ".." | "until" => (Bound, Common, &both[..1]),
        "<=" => (Bound, Occasional, &both[1..]),
        _ if syntax.is_loop(owner) && (is_length || syntax.word(at.wrapping_sub(2)) == "range") => {
            (Bound, Common, both)
        }
        _ if syntax.is_loop(owner) => (Bound, Occasional, both),
        _ if syntax.after(at) == "]" || is_assigned => (Number, Rare, both),
        _ => (Number, Occasional, both),
    };
    let slip = |term: &&str| {
        let change = Change::insertion(syntax.code[at].span().end, *term);
        Slip::new(kind, rarity, at, [change])
            .like(format!("{}{term}", syntax.word(at)))
            .beside(syntax.before(at))
    };
    terms.iter().map(slip).collect()
}
