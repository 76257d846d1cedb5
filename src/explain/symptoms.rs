//! Finds what all of a program's wrong answers have in common.

use itertools::Itertools;

use super::findings::Condition;
use super::hints::Output;
use crate::grade::Verdict;
use crate::text::tokens;

/// With fewer different wrong answers than this, what they share may well be chance.
const FEWEST: usize = 3;

/// What was printed for an item, and its right answer.
type WrongAnswer<'a> = (&'a str, &'a str);

pub fn symptom(outputs: &[Output]) -> Option<Condition> {
    let wrong = outputs.iter().filter(|it| it.verdict == Verdict::WrongAnswer).collect_vec();
    let joined = |text| tokens(text).collect::<String>();
    if wrong.len() >= FEWEST && wrong.iter().all(|it| joined(&it.printed) == joined(&it.expected)) {
        return Some(Condition::AnswersNotOnePerLine);
    }
    let wrong: Vec<_> = wrong.into_iter().map(wrong_answers).collect::<Option<_>>()?;
    let wrong = wrong.into_iter().flatten().unique().collect_vec();
    if wrong.len() < FEWEST {
        None
    } else if wrong.iter().all(|(printed, _)| printed.is_empty()) {
        Some(Condition::AnswersMissing)
    } else if wrong.iter().all(|(_, right)| right.parse::<u64>().is_ok()) {
        of_counts(&wrong)
    } else {
        of_texts(&wrong)
    }
}

/// `None` if it is not known which answer was printed for which item.
fn wrong_answers(output: &Output) -> Option<Vec<WrongAnswer<'_>>> {
    let printed = output.answers();
    let count = output.items.len();
    let answers = printed.iter().copied().chain(std::iter::repeat("")).zip(output.expected.lines());
    let wrong = answers.filter(|(printed, right)| printed != right).collect_vec();
    let only_stops_early =
        printed.len() < count && wrong.iter().all(|(printed, _)| printed.is_empty());
    (printed.len() == count || only_stops_early).then_some(wrong)
}

fn of_counts(wrong: &[WrongAnswer]) -> Option<Condition> {
    let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
    if wrong.iter().all(|(printed, _)| printed.parse::<i128>().is_err()) {
        return Some(Condition::AnswersNotNumbers);
    }
    let pairs: Vec<_> = wrong
        .iter()
        .map(|(printed, right)| number(printed).zip(number(right)))
        .collect::<Option<_>>()?;
    let all = |holds: &dyn Fn(i64, i64) -> bool| {
        pairs.iter().all(|&(printed, right)| holds(printed, right))
    };
    let by =
        pairs.iter().map(|(printed, right)| (printed - right).abs()).all_equal_value().unwrap_or(0);
    if all(&|printed, right| printed == right) {
        Some(Condition::AnswersPadded)
    } else if all(&|printed, _| printed == pairs[0].0) {
        Some(Condition::AnswersConstant { value: pairs[0].0 })
    } else if all(&|printed, right| (right - printed) % 256 == 0 && (-128..256).contains(&printed))
    {
        Some(Condition::AnswersModuloByte)
    } else if let Some(factor) =
        (2..=4).find(|factor| all(&|printed, right| printed == factor * right))
    {
        Some(Condition::AnswersMultiplied { factor })
    } else if all(&|printed, right| printed > right) {
        Some(Condition::AnswersTooHigh { by })
    } else {
        all(&|printed, right| printed < right).then_some(Condition::AnswersTooLow { by })
    }
}

fn of_texts(wrong: &[WrongAnswer]) -> Option<Condition> {
    let all = |holds: &dyn Fn(&[u8], &[u8]) -> bool| {
        wrong.iter().all(|(printed, right)| holds(printed.as_bytes(), right.as_bytes()))
    };
    // Whether the lengths are right, and every wrong character is of a kind, by its place and its right value.
    let only_slips = |is_slip: &dyn Fn(usize, &[u8]) -> bool| {
        all(&|printed, right| {
            printed.len() == right.len()
                && (0..right.len()).all(|at| printed[at] == right[at] || is_slip(at, right))
        })
    };
    if all(&|printed, right| right.starts_with(printed)) {
        let kept = wrong.iter().map(|(printed, _)| printed.len()).all_equal_value();
        Some(kept.map_or(Condition::AnswersCutShort, |characters| Condition::AnswersCutAfter {
            characters,
        }))
    } else if all(&|printed, right| printed.starts_with(right)) {
        Some(Condition::AnswersTooLong)
    } else if only_slips(&|at, right| !right[at].is_ascii_alphabetic()) {
        Some(Condition::AnswersWrongTurns)
    } else if only_slips(&|at, _| at == 0) {
        Some(Condition::AnswersWrongFirst)
    } else {
        only_slips(&|at, right| at + 1 == right.len()).then_some(Condition::AnswersWrongLast)
    }
}
