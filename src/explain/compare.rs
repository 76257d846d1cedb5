//! Finds the first place where an output differs from the reference answers.

use std::io::{self, BufRead};

use super::task::{Task, Unjudged};
use crate::api::Difference;
use crate::curves::{Budget, Variant};
use crate::text::Comparison;

/// `None` if `output` is right. All the items of the input share `budget`.
///
/// A tiny input can ask for gigabytes, so little more of an answer is built than was printed for
/// it, and none after the first difference. The rest of the input is still checked.
pub fn first_difference(
    task: Task,
    output: &str,
    budget: &mut Budget,
) -> Result<Option<Difference>, Unjudged> {
    compare(task, &mut Comparison::new(output.as_bytes()), budget, None)
}

/// The same for an output that is still to be read and decoded, which is read no further than the
/// difference. Each item has the whole of `budget`, as it has when it is solved.
pub fn first_difference_in_stream(
    task: Task,
    output: impl BufRead,
    budget: Budget,
) -> io::Result<Result<Option<Difference>, Unjudged>> {
    let mut comparison = Comparison::new(output);
    let found = compare(task, &mut comparison, &mut { budget }, Some(budget));
    comparison.finish().map(|()| found)
}

fn compare<'a>(
    task: Task,
    output: &mut Comparison<impl BufRead>,
    budget: &mut Budget<'a>,
    budget_per_item: Option<Budget<'a>>,
) -> Result<Option<Difference>, Unjudged> {
    let mut answer_number = 0;
    let mut found = None;
    task.each_item(|Variant { problem, rule, .. }, item| {
        if found.is_none() {
            *budget = budget_per_item.unwrap_or(*budget);
            let expected = problem.answer(item.records, rule, output.next_token(), budget)?;
            answer_number += 1;
            found = output.difference(&expected).map(|difference| Difference {
                answer_number,
                input_line: item.line as i64,
                ..difference
            });
        }
        Ok(())
    })?;
    Ok(found.or_else(|| {
        output.next_token();
        output.difference("").map(|extra| Difference { answer_number: answer_number + 1, ..extra })
    }))
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::curves::{Exhausted, Options, naive};
    use crate::fuzzing::Trickle;
    use crate::text::{decode, escape, tokens};

    fn task(input: &str) -> Task<'_> {
        let options = Options::default();
        Task { input, options }
    }

    fn streamed(input: &str, output: impl Read) -> io::Result<Option<Difference>> {
        first_difference_in_stream(task(input), BufReader::new(output), Budget::UNLIMITED)
            .map(Result::unwrap)
    }

    /// Compares whole lists of tokens, for an input with one query on each line after the first.
    fn naive_difference(answers: &[String], output: &[u8]) -> Option<Difference> {
        let output = decode(output);
        let printed: Vec<Vec<char>> = tokens(&output).map(|t| t.chars().collect()).collect();
        let answers: Vec<Vec<char>> = answers.iter().map(|a| a.chars().collect()).collect();
        let index = (0..=answers.len()).find(|&i| answers.get(i) != printed.get(i))?;
        let [expected, actual] =
            [&answers, &printed].map(|list| list.get(index).cloned().unwrap_or_default());
        let shared = (0..).find(|&i| expected.get(i) != actual.get(i))?;
        let start = if shared < 55 { 0 } else { shared - 20 };
        let excerpt = |token: &[char]| escape(&String::from_iter(token[start..].iter().take(60)));
        Some(Difference {
            answer_number: index as i64 + 1,
            expected: excerpt(&expected),
            actual: excerpt(&actual),
            character: shared as i64 + 1,
            excerpt_start: start as i64 + 1,
            input_line: answers.get(index).map_or(0, |_| index as i64 + 2),
        })
    }

    proptest! {
        #![proptest_config(naive::seeded(400))]

        #[test]
        fn a_stream_compares_as_whole_lists_of_tokens_do(
            lengths in prop::collection::vec(prop_oneof![1..80i64, 4_090..4_100i64, Just(20_000)], 1..4),
            space in select(&["\n", "\r\n", " \t", "\u{a0}", "\u{feff}\u{3000}", "\u{b}"]),
            edit in prop::option::of((
                prop_oneof![any::<Index>().prop_map(Some), Just(None)],
                select(&[0, 1, 70, usize::MAX]),
                select(&["", " ", "F", "\0", "용", "\u{1f409}", "\u{2028}"]),
                select(&[1, 100, 5_000]),
            )),
            encoding in 0..4,
            stray_byte in prop::option::weighted(0.3, (any::<Index>(), select(&[0xc2u8, 0xd8, 0xff]))),
            bytes_per_read in select(&[1, 2, 3, 7, 4_096, usize::MAX]),
        ) {
            let whole = naive::substring([13, 1, 20_000]);
            let answers: Vec<_> = lengths.iter().map(|&l| whole[..l as usize].to_owned()).collect();
            let queries: String = lengths.iter().map(|l| format!("13 1 {l}\n")).collect();
            let input = format!("{}\n{queries}", lengths.len());

            let mut text: Vec<char> = answers.join(space).chars().collect();
            if let Some((at, removed, inserted, times)) = edit {
                let at = at.map_or(text.len(), |at| at.index(text.len()));
                let end = at.saturating_add(removed).min(text.len());
                text.splice(at..end, inserted.repeat(times).chars());
            }
            let text = String::from_iter(text);
            let marked = format!("\u{feff}{text}");
            let mut output: Vec<u8> = match encoding {
                0 => text.into(),
                1 => marked.into(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            if let Some((at, byte)) = stray_byte {
                output.insert(at.index(output.len() + 1), byte);
            }

            let expected = naive_difference(&answers, &output);
            prop_assert_eq!(&streamed(&input, Trickle(&output, bytes_per_read))?, &expected);
            let at_once = first_difference(task(&input), &decode(&output), &mut { Budget::UNLIMITED });
            prop_assert_eq!(at_once, Ok(expected));
        }
    }

    #[test]
    fn an_endless_token_is_read_only_as_far_as_its_difference() {
        for (start, answer_number, character) in [("", 1, 2), ("FX", 1, 3), ("FX ", 2, 1)] {
            let endless = start.as_bytes().chain(io::repeat(b'F'));
            let found = streamed("1\n0 1 2\n", endless).unwrap().unwrap();
            assert_eq!((found.answer_number, found.character), (answer_number, character));
        }
    }

    #[test]
    fn an_output_that_cannot_be_read_to_its_end_is_not_accepted() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("the disk is gone"))
            }
        }
        let error = streamed("1\n0 1 2\n", b"FX\n".chain(Broken)).unwrap_err();
        assert_eq!(error.to_string(), "the disk is gone");
    }

    #[test]
    fn only_a_stream_gives_each_job_a_budget_of_its_own() {
        let job = "1\n0 0 0 40\n";
        let answer = "549514489148\n";
        let mut left = Budget::UNLIMITED;
        assert_eq!(first_difference(task(job), answer, &mut left), Ok(None));
        let for_one = Budget::UNLIMITED.at_most(u64::MAX - left.steps);

        let [input, output] = [job, answer].map(|text| text.repeat(3));
        assert_eq!(
            first_difference(task(&input), &output, &mut { for_one }),
            Err(Unjudged::Exhausted(3, Exhausted::Steps))
        );
        let own = first_difference_in_stream(task(&input), output.as_bytes(), for_one);
        assert_eq!(own.unwrap(), Ok(None));
    }
}
