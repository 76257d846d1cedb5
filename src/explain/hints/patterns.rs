//! What outputs show without any model of a solution: that they never change, or that they have
//! more in them than answers.

use std::cmp::Reverse;

use itertools::Itertools;

use super::chance;
use super::output::Output;
use crate::curves::{Hint, Variant};
use crate::explain::picker::{Picker, answer_words, words};
use crate::grade::Verdict;
use crate::text::tokens;

/// What outputs share shows nothing, unless they were for this many different answers.
const DIFFERENT_ANSWERS: usize = 5;

/// A picker that finds this many different right outputs has not done so by chance, however much other text there is.
const RIGHT_OUTPUTS: usize = 3;

/// The hint for a program that finishes with the same output, whatever the answer is.
pub fn constant_output(outputs: &[Output]) -> Option<Hint> {
    let answers = outputs.iter().unique_by(|output| &output.expected).count();
    if answers < DIFFERENT_ANSWERS || !outputs.iter().all(Output::has_finished) {
        return None;
    }
    match outputs.iter().map(|output| output.printed.trim()).all_equal_value().ok()? {
        "" => Some(Hint::PrintsNothing { writes_file: false }),
        _ => Some(Hint::SameOutputAlways),
    }
}

/// The picker that finds the most right answers, if the outputs have other text in them. It comes with
/// whether those answers are too many to be chance.
pub fn best_picker(outputs: &[Output], variant: Variant) -> Option<(Picker, bool)> {
    let letters = variant.problem.facts().answer_letters;
    let candidates = |output: &Output| answer_words(&output.printed, letters).count();
    let mixed = outputs.iter().filter(|output| has_other_text(output));
    let mixed = mixed.filter(|output| candidates(output) >= output.items.len()).collect_vec();
    if mixed.is_empty() {
        return None;
    }
    let pick = |picker: Picker| {
        mixed.iter().map(move |it| picker.pick(&it.printed, &it.expected, letters))
    };
    let picker = Picker::all(letters).min_by_key(|&picker| {
        let picked = pick(picker).collect_vec();
        let pairs =
            mixed.iter().zip(&picked).flat_map(|(it, own)| it.expected.lines().zip(own.lines()));
        let right = pairs.filter(|(right, own)| right == own).collect_vec();
        (Reverse((right.iter().unique().count(), right.len())), picked.iter().all_equal())
    })?;
    let picked = mixed.iter().zip(pick(picker)).collect_vec();
    let has_rivals = mixed.iter().any(|output| candidates(output) > output.items.len());
    if has_rivals && picked.iter().all(|(output, word)| is_in_input(word, output)) {
        return None;
    }
    let right = picked.into_iter().filter(|(it, picked)| it.expected.trim_end() == picked);
    let right = right.map(|(it, _)| it).unique_by(|it| &it.expected).collect_vec();
    let bits = right.iter().flat_map(|output| {
        let rivals = candidates(output) - output.items.len();
        output.expected.lines().map(move |answer| chance::of_finding(answer, rivals))
    });
    Some((picker, bits.sum::<f64>() >= chance::ENOUGH || right.len() >= RIGHT_OUTPUTS))
}

/// Whether a program could print `word` just by repeating its input, whose first number is a count.
fn is_in_input(word: &str, output: &Output) -> bool {
    let count = output.records().count() as i64;
    word.parse()
        .is_ok_and(|number: i64| number == count || output.records().flatten().contains(&number))
}

/// Whether a wrong output has more words than answers. Answers that are only broken up by spaces do not count.
pub fn has_other_text(output: &Output) -> bool {
    let has_more = words(&output.printed).count() > output.items.len()
        || output.printed.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
    let length = |text| tokens(text).map(str::len).sum::<usize>();
    output.verdict == Verdict::WrongAnswer
        && has_more
        && length(&output.printed) != length(&output.expected)
}
