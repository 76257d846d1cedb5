//! One run of a program on its author's own input, for `RunProgram` and for `dragon run`.

use tonic::Status;

use super::inputs::solve;
use crate::api::RunProgramResponse;
use crate::assess::Trial;
use crate::batch::Engine;
use crate::batch::judgement;
use crate::curves::method::{Allowance, NoAnswer};
use crate::curves::{Input, Options};
use crate::explain::Task;
use crate::report::Words;
use crate::report::trial::{self, Reference};
use crate::text::decode;

impl Engine {
    /// Compares a run with the right answer for its input, if that has one.
    pub async fn check_trial(
        &self,
        trial: Trial,
        input: String,
        options: Options,
        words: &'static Words,
    ) -> Result<RunProgramResponse, Status> {
        let output = decode(&trial.run.stdout).into_owned();
        let reference = self.run(move |allowance| {
            reference(Task { input: &input, options }, &output, allowance, words)
        });
        Ok(trial::ran(&trial, reference.await??, words))
    }
}

fn reference(
    task: Task,
    output: &str,
    allowance: &mut Allowance,
    words: &Words,
) -> Result<Reference, NoAnswer> {
    match solve(task.input, task.options, &mut { *allowance }) {
        Ok(expected) => Ok(Reference {
            answer: Some((expected, judgement(task, output, allowance, words)?)),
            fault: Input::read_all(task.input.as_bytes(), task.options).err(),
        }),
        Err(NoAnswer::Rejected(rejection)) => {
            Ok(Reference { answer: None, fault: Some(task.fault(&rejection)) })
        }
        Err(postponed) => Err(postponed),
    }
}
