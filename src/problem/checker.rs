//! Decides whether an output is right.

use itertools::Itertools;

use super::contents::Format;
use super::objection::Objection;
use super::program::BuiltProgram;
use super::test::Test;
use super::tolerant::Tolerance;
use crate::api::Difference;
use crate::error::JudgeError;
use crate::runner::{Ending, Pool};
use crate::text::{Comparison, Text, tokens};

/// testlib's exit codes for a wrong answer, a presentation error, text after the answer, and an early end.
const TESTLIB_WRONG: [i32; 4] = [1, 2, 4, 8];
/// The exit codes of a Kattis validator.
pub(super) const KATTIS_RIGHT: i32 = 42;
const KATTIS_WRONG: i32 = 43;

#[derive(Clone)]
pub enum Checker {
    /// The output must have the answer's tokens, whatever white space is between them.
    SameTokens,
    /// The default of the Kattis format, whose flags are the test's arguments.
    Tolerant,
    /// Each of the problem's own checkers must take the output.
    Programs { programs: Vec<BuiltProgram>, format: Format, pool: Pool },
    /// For runs of which only the ending matters.
    AnyOutput,
}

impl Checker {
    /// Whether every right output has the tokens of the answer.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::SameTokens | Self::AnyOutput)
    }

    /// `None` if the output is right.
    pub async fn check(&self, test: &Test, output: &str) -> Result<Option<Objection>, JudgeError> {
        match self {
            Self::SameTokens => {
                let answer = test.answer.whole()?;
                let difference = first_difference(&answer, output);
                Ok(if difference.is_some() && is_right_in_cp949(&answer, output) {
                    None
                } else {
                    difference
                })
            }
            Self::Tolerant => {
                let tolerance = Tolerance::of(&test.checker_arguments);
                Ok(tolerance.expect("they were checked").check(&test.answer.whole()?, output))
            }
            Self::Programs { programs, format, pool } => {
                for program in programs {
                    if let Some(said) = objection_of(program, *format, test, output, pool).await? {
                        return Ok(Some(Objection::Said(said)));
                    }
                }
                Ok(None)
            }
            Self::AnyOutput => Ok(None),
        }
    }
}

fn first_difference(answer: &str, output: &str) -> Option<Objection> {
    let mut output = Comparison::new(output.as_bytes());
    // The empty token at the end finds whatever was printed after the answer.
    let mut expected = (1..).zip(tokens(answer).chain([""]));
    expected.find_map(|(answer_number, token)| {
        output.next_token();
        Some(Objection::Differs(Difference { answer_number, ..output.difference(token)? }))
    })
}

/// A few Korean words, such as `홀` and `짝`, have bytes in CP949 that are also UTF-8. Nothing can tell which such a
/// file is in, so either reading is right.
fn is_right_in_cp949(answer: &str, output: &str) -> bool {
    !answer.is_ascii()
        && encoding_rs::EUC_KR
            .decode_without_bom_handling_and_without_replacement(answer.as_bytes())
            .is_some_and(|answer| tokens(&answer).eq(tokens(output)))
}

/// testcase.ac gives a checker no white space at the end of a line or of a text, and some take none.
fn trimmed(text: &str) -> Text {
    text.trim_ascii_end().lines().map(str::trim_ascii_end).join("\n").into()
}

/// Runs a checker as its format says. Any ending but those that it knows is a fault of the problem's.
async fn objection_of(
    checker: &BuiltProgram,
    format: Format,
    test: &Test,
    output: &str,
    pool: &Pool,
) -> Result<Option<String>, JudgeError> {
    let program = checker.program.clone().with_file("input", test.input.clone());
    let answer = test.answer.clone();
    let (program, stdin) = match format {
        Format::Flat => (
            program
                .with_file("output", trimmed(output))
                .with_file("answer", trimmed(&answer.whole()?)),
            Text::default(),
        ),
        Format::Kattis => {
            let program = program.with_file("answer", answer).with_arguments(&["./"]);
            let program = program.with_arguments(&test.checker_arguments);
            (program.printing_to("judgemessage.txt"), output.into())
        }
    };
    let run = program.run(pool, &stdin, false).await?;
    let said = BuiltProgram::last_words(&run);
    match (format, &run.ending) {
        (Format::Flat, Ending::Finished) => Ok(None),
        (Format::Kattis, Ending::ExitCode { code: KATTIS_RIGHT }) => Ok(None),
        (Format::Kattis, Ending::ExitCode { code: KATTIS_WRONG }) => Ok(Some(said)),
        // An uncaught exception ends a script with 1 too.
        (Format::Flat, Ending::ExitCode { code })
            if TESTLIB_WRONG.contains(code) && !checker.has_thrown(&run) =>
        {
            Ok(Some(said))
        }
        _ => Err(checker.failure(run, &test.name)),
    }
}
