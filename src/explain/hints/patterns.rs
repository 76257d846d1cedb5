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
    let mixed =
        outputs.iter().filter(|it| it.verdict == Verdict::WrongAnswer && has_other_text(it));
    let mixed = mixed.filter(|output| candidates(output) >= output.items.len()).collect_vec();
    if mixed.is_empty() {
        return None;
    }
    let rated = Picker::all(letters).map(|picker| {
        let picked = mixed.iter().map(|it| picker.pick(&it.printed, &it.expected)).collect_vec();
        let right =
            mixed.iter().zip(&picked).filter(|(it, picked)| it.expected.trim_end() == *picked);
        let right = right.map(|(it, _)| *it).unique_by(|it| &it.expected).collect_vec();
        (picker, right, picked.iter().all_equal())
    });
    let (picker, mut right, _) =
        rated.min_by_key(|(_, right, is_constant)| (Reverse(right.len()), *is_constant))?;
    right.retain(|output| candidates(output) == output.items.len() || !has_answer_in_input(output));
    let bits = right.iter().flat_map(|output| {
        let rivals = candidates(output) - output.items.len();
        output.expected.lines().map(move |answer| chance::of_finding(answer, rivals))
    });
    Some((picker, bits.sum::<f64>() >= chance::ENOUGH || right.len() >= DIFFERENT_ANSWERS))
}

/// Whether a program could print the answer just by repeating its input, whose first number is a count.
fn has_answer_in_input(output: &Output) -> bool {
    let count = output.records().count() as i64;
    let answer = output.expected.trim_end().parse();
    answer.is_ok_and(|answer: i64| answer == count || output.records().flatten().contains(&answer))
}

/// Whether an output has more words than answers. Answers that are only broken up by spaces do not count.
fn has_other_text(output: &Output) -> bool {
    let has_more = words(&output.printed).count() > output.items.len()
        || output.printed.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
    let length = |text| tokens(text).map(str::len).sum::<usize>();
    has_more && length(&output.printed) != length(&output.expected)
}
