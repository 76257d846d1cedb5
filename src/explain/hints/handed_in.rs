//! Hints from outputs that were handed in, where no further input can be tried.

use itertools::Itertools;

use super::chance;
use super::evidence::{Evidence, cheapest_first};
use super::output::Output;
use super::patterns::{best_picker, constant_output};
use crate::curves::{ALL, Budget, Exhausted, Hint, Variant};
use crate::explain::picker::Picker;
use crate::explain::task::{Task, Unjudged};

/// The work that the hints for one output may take: about half a second.
pub const HINT_STEPS: u64 = 60_000_000;
/// A longer output gets no hint.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// An answer is built this far beyond what the output could hold, which covers any official one.
const SPARE_CHARS: usize = 64;
/// The steps charged for keeping one record, which bounds the memory that the inputs take.
const STEPS_PER_RECORD: usize = 256;
/// The steps charged for each byte of an output that has other text, which every picker reads.
const STEPS_PER_PICKED_BYTE: usize = 16;

/// The known mistakes that predict all of the outputs, on evidence that chance does not explain.
/// Each output comes with its input, and right ones should be among them.
pub fn hints(handed_in: &[(Task, &str)], budget: &mut Budget) -> Result<Vec<Hint>, Exhausted> {
    let mut variants = Vec::new();
    let mut outputs = Vec::new();
    for &(task, printed) in handed_in {
        match read(task, printed, budget) {
            Ok((variant, output)) if printed.len() <= MAX_OUTPUT_BYTES => {
                budget.spend(STEPS_PER_PICKED_BYTE * output.printed.len())?;
                variants.extend(variant);
                outputs.push(output);
            }
            Err(Unjudged::Exhausted(_, cause)) => return Err(cause),
            _ => return Ok(Vec::new()),
        }
    }
    let Ok(&variant) = variants.iter().all_equal_value() else {
        return Ok(Vec::new());
    };
    if let Some(hint) = constant_output(&outputs) {
        return Ok(vec![hint]);
    }
    match extra_output(&outputs, variant, budget)? {
        Some(picker) => {
            let behind = mistakes(variant, picked(&outputs, picker, variant), budget)?;
            Ok([vec![Hint::ExtraOutput], behind].concat())
        }
        None => mistakes(variant, outputs, budget),
    }
}

/// The way to pick the answers out of other text, if the outputs are shown to have both. What it picks
/// must be right answers, or those of a known mistake.
pub fn extra_output(
    outputs: &[Output],
    variant: Variant,
    budget: &mut Budget,
) -> Result<Option<Picker>, Exhausted> {
    let Some((picker, finds_right_answers)) = best_picker(outputs, variant) else {
        return Ok(None);
    };
    let is_shown = finds_right_answers
        || !mistakes(variant, picked(outputs, picker, variant), budget)?.is_empty();
    Ok(is_shown.then_some(picker))
}

fn picked(outputs: &[Output], picker: Picker, variant: Variant) -> Vec<Output> {
    let letters = variant.problem.facts().answer_letters;
    let finished = outputs.iter().filter(|output| output.has_finished());
    finished.map(|it| it.with_printed(&picker.pick(&it.printed, &it.expected, letters))).collect()
}

/// A tiny input can ask for gigabytes, so no more is built of an answer than the output could hold.
fn read(
    task: Task,
    printed: &str,
    budget: &mut Budget,
) -> Result<(Option<Variant>, Output), Unjudged> {
    let mut read_as = None;
    let mut items = Vec::new();
    let mut expected = String::new();
    task.each_item(|variant, item| {
        let wanted = printed.len().saturating_sub(expected.len()) + SPARE_CHARS;
        expected += &(variant.problem.answer(item.records, variant.rule, wanted, budget)? + "\n");
        read_as = Some(variant);
        items.push(item.records.to_vec());
        budget.spend(STEPS_PER_RECORD * item.records.len())
    })?;
    Ok((read_as, Output::new(items, expected, printed)))
}

fn mistakes(
    variant: Variant,
    outputs: Vec<Output>,
    budget: &mut Budget,
) -> Result<Vec<Hint>, Exhausted> {
    let mut evidence = Evidence::new(variant, ceiling(&outputs), false);
    for output in cheapest_first(outputs) {
        evidence.add(output, budget)?;
    }
    Ok(evidence.hints())
}

/// The most evidence that the wrong answers could give a mistake.
fn ceiling(outputs: &[Output]) -> f64 {
    let answers = outputs.iter().filter(|it| !it.passed()).flat_map(|it| {
        it.expected.lines().zip(it.answers().into_iter().chain(std::iter::repeat("")))
    });
    let wrong = answers.filter(|(right, printed)| right != printed).collect_vec();
    let bits = wrong.iter().map(|(right, printed)| chance::of_match(printed, right)).sum();
    match wrong[..] {
        // One wrong count or character can name only a common mistake. Of the many rare ones, some
        // would match it by chance, and trying them all takes most of the time.
        [(right, _)] if right.len() == 1 || right.parse::<u64>().is_ok() => {
            chance::ENOUGH.min(bits)
        }
        _ => bits,
    }
}

/// One hint of each code that can be given.
pub fn all_hints() -> Vec<Hint> {
    let general = [
        Hint::InputNotRead { opens_file: true },
        Hint::ReadsATestCount,
        Hint::ExtraOutput,
        Hint::ExitCodeNotZero,
        Hint::PrintsNothing { writes_file: false },
        Hint::SameOutputAlways,
        Hint::NotDeterministic,
    ];
    let mistakes = ALL.into_iter().flat_map(|problem| problem.diagnosis().mistakes());
    let all = general.into_iter().chain(mistakes.map(|mistake| mistake.hint));
    all.unique_by(|hint| hint.code()).collect()
}
