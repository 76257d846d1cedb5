//! One run of a program on its author's own input, for `RunProgram` and for `dragon run`.

use super::messages;
use super::problem_service::solve;
use crate::api::{self, Judgement, RunProgramResponse};
use crate::assess::{Trial, Unbuilt};
use crate::batch::{Engine, judgement};
use crate::curves::method::{Allowance, NoAnswer};
use crate::curves::{Input, Options};
use crate::error::JudgeError;
use crate::explain::Task;
use crate::grade::Verdict;
use crate::report::{self, Words, compiler_messages, section, trial};
use crate::runner::Ending;
use crate::text::{Fault, decode};

/// What is known of an input's answer.
struct Reference {
    /// The right output, and how the run's compares with it.
    answer: Option<(String, Judgement)>,
    /// Why there is no answer or, if there is one, which official limit the input breaks.
    fault: Option<Fault>,
}

/// Compares a run with the right answer for its input, if that has one.
pub async fn run_program(
    ran: Result<Trial, Unbuilt>,
    input: String,
    options: Options,
    engine: &Engine,
    words: &'static Words,
) -> tonic::Result<Result<RunProgramResponse, JudgeError>> {
    let ran = match ran {
        Ok(ran) => ran,
        Err(Unbuilt::Failed(error)) => return Ok(Err(error)),
        Err(Unbuilt::Refused(error)) => {
            return Ok(Ok(RunProgramResponse {
                compile_error: compiler_messages(&error, words),
                headline: words.of(&Verdict::CompileError),
                sections: section::of_compile_error(&error, words),
                ..RunProgramResponse::default()
            }));
        }
    };
    let output = decode(&ran.run.stdout).into_owned();
    let find = move |allowance: &mut Allowance| {
        reference(Task { input: &input, options }, &output, allowance, words)
    };
    let Reference { answer, fault } = engine.run(find).await??;
    let note = fault.map(|fault| trial::note(&fault, answer.is_some(), words));
    let (expected, judgement) = answer.unzip();
    let judgement = if ran.run.ending == Ending::Finished { judgement } else { None };
    Ok(Ok(RunProgramResponse {
        compile_error: String::new(),
        run: Some(messages::run(&ran.run, ran.run.usage.cpu.as_secs_f64(), words)),
        expected: expected.unwrap_or_default(),
        input_note: note.as_ref().map(|note| note.body.clone()).unwrap_or_default(),
        peak_mib: report::messages::mib(ran.run.usage),
        headline: trial::headline(&ran, judgement.as_ref(), words),
        sections: note
            .into_iter()
            .chain(trial::sections(&ran, judgement.as_ref(), words))
            .collect(),
        judgement,
    }))
}

/// Whether the program finished, and printed the right output.
pub fn is_right(response: &RunProgramResponse) -> bool {
    response.judgement.as_ref().is_some_and(|it| it.verdict() == api::Verdict::Accepted)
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
