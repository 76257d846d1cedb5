//! What a report shows of a failure's example: where it goes wrong, and how the right answer comes about.

use super::words::Words;
use crate::api::{Difference, Figure};
use crate::curves::{Medium, Solution, Variant};
use crate::explain::Failure;
use crate::text::Numbers;

/// Where the example's output goes wrong, with the line of the input that the answer is for.
pub fn difference(failure: &Failure, variant: Option<Variant>) -> Option<Difference> {
    let difference = failure.example.difference()?.clone();
    let Some(variant) = variant else {
        return Some(difference);
    };
    // A job begins with its count on line 1, and each query has a line after the count.
    let lines_before = i64::from(variant.layout().job_limit.is_none());
    let is_after_the_end = difference.expected.is_empty();
    let input_line = if is_after_the_end { 0 } else { lines_before + difference.answer_number };
    Some(Difference { input_line, ..difference })
}

/// How the right answer for the example comes about, beside what the hinted mistakes do. It is empty
/// where that is too large to help.
pub fn working(failure: &Failure, variant: Option<Variant>, words: &Words) -> String {
    let working = variant.and_then(|variant| {
        worked_out(failure, variant, |solution, item| {
            solution.working(item, variant.rows_first, &|it| words.of(&it))
        })
    });
    working.unwrap_or_default()
}

/// The same as pictures.
pub fn figures(failure: &Failure, variant: Variant, words: &Words) -> Vec<Figure> {
    worked_out(failure, variant, |solution, item| {
        solution.figures(item, variant.rows_first, &|it| words.of(&it))
    })
}

/// Calls `show` with the solution that has the hinted mistakes, and the first item with a wrong answer.
fn worked_out<T>(
    failure: &Failure,
    variant: Variant,
    show: impl Fn(&dyn Solution, &[Numbers]) -> T,
) -> T {
    let input = variant.input_of(failure.example.test());
    let number = failure.example.difference().map_or(1, |it| it.answer_number as usize);
    let item = input.items().take(number).last().unwrap_or_default();
    let right = variant.problem.diagnosis().solution(variant.rule);
    show(failure.solution.as_deref().unwrap_or(&*right), item)
}

/// A large picture of the example, or nothing for a problem that has no pictures.
pub fn svg(failure: &Failure, variant: Option<Variant>, words: &Words) -> String {
    let Some(variant) = variant else {
        return String::new();
    };
    let input = variant.input_of(failure.example.test());
    let picture = variant.problem.painter().and_then(|paint| {
        paint(input.records(), variant.rule, variant.rows_first, Medium::Svg, &|it| words.of(&it))
            .ok()
    });
    picture.map(|picture| picture.text).unwrap_or_default()
}
