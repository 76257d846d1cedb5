//! What outputs show without any model of a solution: that they never change, or that they have
//! more in them than answers.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::chance;
use crate::api::Ending;
use crate::curves::{Hint, Variant};
use crate::explain::output::Output;
use crate::explain::picker::{Picker, answer_words, words};
use crate::text::tokens;

/// What all outputs share shows nothing, unless they were for this many different answers.
const DIFFERENT_ANSWERS: usize = 5;
/// This many outputs with other text for each one without show a habit, and not an accident.
const MIXED_PER_PLAIN: usize = 4;

fn are_varied(outputs: &[Arc<Output>]) -> bool {
    outputs.iter().unique_by(|output| &output.expected).count() >= DIFFERENT_ANSWERS
}

/// The hint for a program that finishes with the same output, whatever the answer is.
pub fn constant_output(outputs: &[Arc<Output>]) -> Option<Hint> {
    let printed = |output| Output::printed(output).trim();
    let same = outputs.iter().map(|output| (output.ending, printed(output))).all_equal_value();
    match same.ok().filter(|_| are_varied(outputs))? {
        (Ending::Finished, "") => Some(Hint::PrintsNothing { writes_file: false }),
        (Ending::Finished, _) => Some(Hint::SameOutputAlways),
        _ => None,
    }
}

/// Whether all the answers are among the words of an output, in order. A lone 0 is too easily
/// printed to count.
pub fn loosely_right(output: &Output) -> bool {
    let mut printed = words(output.printed());
    output.expected != "0\n"
        && output.expected.lines().all(|right| printed.any(|word| word == right))
}

/// The picker that best finds the answers, if the outputs have other text in them. It comes with
/// whether that is beyond doubt: the picker finds right answers, or most outputs have other text.
pub fn find_picker(outputs: &[Arc<Output>], variant: Variant) -> Option<(Picker, bool)> {
    let letters = variant.problem.facts().answer_letters;
    let finished = outputs.iter().filter(|output| output.ending == Ending::Finished);
    let (mut mixed, plain): (Vec<_>, Vec<_>) =
        finished.cloned().partition(|it| !it.passed && has_other_text(it));
    let is_habit = mixed.len() >= MIXED_PER_PLAIN * plain.len();
    mixed.retain(|output| answer_words(output.printed(), letters).count() >= output.items.len());
    let rated = Picker::all(letters).take_while(|_| !mixed.is_empty()).map(|picker| {
        let picked = mixed.iter().map(|it| picker.pick(it.printed(), &it.expected)).collect_vec();
        let right =
            mixed.iter().zip(&picked).filter(|(it, picked)| it.expected.trim_end() == *picked);
        let right = right.map(|(it, _)| it).unique_by(|it| &it.expected).collect_vec();
        (picker, right, picked.iter().all_equal())
    });
    let (picker, right, _) =
        rated.min_by_key(|(_, right, is_constant)| (Reverse(right.len()), *is_constant))?;
    let bits = right.iter().flat_map(|output| {
        let rivals = answer_words(output.printed(), letters).count() - output.items.len();
        output.expected.lines().map(move |answer| chance::of_finding(answer, rivals))
    });
    Some((picker, bits.sum::<f64>() >= chance::ENOUGH || is_habit && are_varied(&mixed)))
}

/// Whether an output has more words than answers. Answers that are only broken up by spaces do not count.
fn has_other_text(output: &Output) -> bool {
    let (printed, wanted) = (output.printed(), output.items.len());
    let has_more = words(printed).count() > wanted
        || printed.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
    let length = |text| tokens(text).map(str::len).sum::<usize>();
    has_more && length(printed) != length(&output.expected)
}
