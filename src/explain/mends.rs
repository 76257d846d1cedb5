//! Runs a program in a way that makes up for its mistakes of form.

use std::future::ready;
use std::io;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::picker::Picker;
use super::subject::Subject;
use crate::error::JudgeError;
use crate::grade::{Executor, Order, Progress, Setup, Stage, Verdict};
use crate::problem::Test;
use crate::runner::{self, Ending, Run};
use crate::text::{Text, decode};

/// What is done to each run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mends {
    /// The input is also put in the file that the program opens, and what it writes to a file in
    /// place of stdout counts as printed.
    pub uses_files: bool,
    /// If this is not 0, stdin has this number, and then the input as many times.
    pub test_count: usize,
    /// Only the words that this picks out of the output are judged.
    pub picker: Option<Picker>,
    pub ignores_exit_code: bool,
}

impl Mends {
    /// How many mistakes of form these make up for.
    pub fn count(self) -> usize {
        let all =
            [self.uses_files, self.test_count > 0, self.picker.is_some(), self.ignores_exit_code];
        all.into_iter().filter(|&is_used| is_used).count()
    }

    /// What the program is given in place of `input`.
    pub fn stdin(self, input: &Text) -> io::Result<Text> {
        Ok(match self.test_count {
            0 => input.clone(),
            count => format!("{count}\n{}", input.whole()?.repeat(count)).into(),
        })
    }
}

/// An executor of a program under mends.
pub struct Mended<'a> {
    subject: Subject<'a>,
    mends: Mends,
}

impl<'a> Mended<'a> {
    pub fn new(subject: Subject<'a>, mends: Mends) -> Self {
        Self { subject, mends }
    }

    /// The program as it is under the mends.
    pub fn subject(&self) -> Subject<'_> {
        Subject { executor: self, ..self.subject }
    }
}

impl Executor for Mended<'_> {
    fn setup(&self) -> Setup {
        self.subject.executor.setup()
    }

    fn run(&self, order: Order) -> BoxFuture<'_, Result<Run, JudgeError>> {
        let Self { subject, mends } = self;
        let executor = match subject.with_files {
            Some(with_files) if mends.uses_files => with_files,
            _ => subject.executor,
        };
        let original = order.test.clone();
        let test = match mends.stdin(&original.input) {
            Ok(input) => Test { input, ..Test::clone(&original) }.into(),
            Err(error) => return ready(Err(error.into())).boxed(),
        };
        let progress = Progress::at(Stage::Explaining, true);
        let run = executor.run(Order { test, progress, ..order });
        let mend = move |mut run: Run| {
            if mends.ignores_exit_code && has_chosen_exit_code(&run) {
                run.ending = Ending::Finished;
            }
            if let Some(picker) = mends.picker {
                // The other text may be what filled the output, so nothing is known of the answers.
                if Verdict::of_failure(&run.ending) == Verdict::OutputLimit {
                    return Err(JudgeError::NoMoreRuns);
                }
                let letters = &subject.problem.answer_letters;
                let picked = picker.pick(&decode(&run.stdout), &original.answer.whole()?, letters);
                run.stdout = (picked + "\n").into();
            }
            Ok(run)
        };
        run.map(move |run| mend(run?)).boxed()
    }
}

/// Whether the program itself chose to end with a code other than 0, as it does not with an uncaught exception.
pub fn has_chosen_exit_code(run: &Run) -> bool {
    matches!(run.ending, Ending::ExitCode { .. }) && runner::exception(&run.stderr, None).is_none()
}
