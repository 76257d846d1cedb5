//! Decides whether an output is right.

use super::Test;
use super::contents::Format;
use super::program::BuiltProgram;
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

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    Differs(Difference),
    /// The white space is not the answer's, before the token that has this number or after the last.
    Spacing {
        token: usize,
    },
    /// What the problem's own checker has said, which may be nothing.
    Said(String),
}

impl Checker {
    /// Whether every right output has the tokens of the answer.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::SameTokens | Self::AnyOutput)
    }

    /// `None` if the output is right.
    pub async fn check(&self, test: &Test, output: &str) -> Result<Option<Objection>, JudgeError> {
        match self {
            Self::SameTokens => Ok(first_difference(&test.answer.whole()?, output)),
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
            program.with_file("output", output.into()).with_file("answer", answer),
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
