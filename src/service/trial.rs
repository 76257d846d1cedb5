//! One run of a program on its author's own input, for `RunProgram` and for `dragon run`.

use std::sync::Arc;

use itertools::chain;

use super::diagnostics;
use super::messages;
use super::problem_service::solve;
use crate::api::diagnostic::Kind;
use crate::api::{self, Judgement, RunProgramResponse, Section};
use crate::assess::{Assessor, Stop, Trial, Unbuilt};
use crate::batch::{Engine, judgement};
use crate::curves::method::{Allowance, NoAnswer};
use crate::curves::{Input, Options};
use crate::error::JudgeError;
use crate::explain::Task;
use crate::grade::Verdict;
use crate::problem::{Answered, Folder, Objection};
use crate::report::{self, Words, compiler_messages, section, trial};
use crate::runner::Ending;
use crate::settings::Settings;
use crate::source::Source;
use crate::text::{Text, decode};

/// The most that a server sends of an output, and of the right one.
const OUTPUT_BYTES: usize = 1 << 20;

/// What is known of an input's answer.
#[derive(Default)]
struct Reference {
    /// The right output, and how the run's compares with it.
    answer: Option<(String, Judgement)>,
    /// Why there is no answer or, if there is one, which official limit the input breaks.
    note: Option<Section>,
    /// The line of the input that the note is about, or 0.
    line: u64,
    /// What a checker has found wrong, where that is no difference from the right output.
    objection: Option<Section>,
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
        Err(unbuilt) => return Ok(not_run(unbuilt, words)),
    };
    let output = decode(&ran.run.stdout).into_owned();
    let find = move |allowance: &mut Allowance| {
        reference(Task { input: &input, options }, &output, allowance, words)
    };
    Ok(Ok(response(&ran, engine.run(find).await??, words)))
}

/// Runs a program, and checks its output as a folder's problem does.
pub async fn run_on_folder(
    source: Source,
    input: Text,
    folder: Arc<Folder>,
    settings: Settings,
    assessor: &Assessor,
    words: &Words,
) -> Result<RunProgramResponse, JudgeError> {
    let settings = Settings { folder: Some(Arc::clone(&folder)), ..settings };
    let ran = match assessor.run_once(source, &settings, &input).await {
        Ok(ran) => ran,
        Err(unbuilt) => return not_run(unbuilt, words),
    };
    let Answered { test, refusal, checker } =
        folder.answer(input, !settings.hides_secrets, &assessor.builder).await?;
    let mut known = Reference::default();
    if let Some(test) = test {
        let objection = match ran.run.ending {
            Ending::Finished => checker.check(&test, &decode(&ran.run.stdout)).await?,
            _ => None,
        };
        let verdict =
            if objection.is_some() { api::Verdict::WrongAnswer } else { api::Verdict::Accepted };
        let mut judgement = Judgement { verdict: verdict.into(), ..Judgement::default() };
        match objection {
            Some(Objection::Differs(difference)) => judgement.first_difference = Some(difference),
            other => known.objection = other.and_then(|it| section::of_objection(&it, words)),
        }
        known.answer = Some((test.answer.whole()?.into_owned(), judgement));
    } else {
        known.note = Some(trial::unanswered(refusal.as_ref(), words));
    }
    let mut response = response(&ran, known, words);
    if settings.hides_secrets {
        response.expected.truncate(response.expected.floor_char_boundary(OUTPUT_BYTES));
        response.run.iter_mut().for_each(|run| run.output.truncate(OUTPUT_BYTES));
    }
    Ok(response)
}

fn not_run(unbuilt: Unbuilt, words: &Words) -> Result<RunProgramResponse, JudgeError> {
    match unbuilt {
        Unbuilt::Failed(error) => Err(error),
        Unbuilt::Refused(error) => Ok(RunProgramResponse {
            compile_error: compiler_messages(&error, words),
            headline: words.of(&Verdict::CompileError),
            sections: section::of_compile_error(&error, words),
            diagnostics: diagnostics::of_compile_error(&error),
            ..RunProgramResponse::default()
        }),
    }
}

fn response(ran: &Trial, reference: Reference, words: &Words) -> RunProgramResponse {
    let Reference { answer, note, line, objection } = reference;
    let (expected, judgement) = answer.unzip();
    let judgement = if ran.run.ending == Ending::Finished { judgement } else { None };
    let exception = Stop::of(&ran.run, Some(&ran.source)).and_then(|stop| stop.exception);
    RunProgramResponse {
        compile_error: String::new(),
        diagnostics: Vec::from_iter(exception.map(|it| diagnostics::message(Kind::Exception, it))),
        run: Some(messages::run(&ran.run, ran.run.usage.cpu.as_secs_f64(), words)),
        expected: expected.unwrap_or_default(),
        input_note: note.as_ref().map(|note| note.body.clone()).unwrap_or_default(),
        input_line: line as i64,
        peak_mib: report::messages::mib(ran.run.usage),
        headline: trial::headline(ran, judgement.as_ref(), words),
        sections: chain!(note, objection, trial::sections(ran, judgement.as_ref(), words))
            .collect(),
        judgement,
    }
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
        Ok(expected) => {
            let fault = Input::read_all(task.input.as_bytes(), task.options).err();
            Ok(Reference {
                answer: Some((expected, judgement(task, output, allowance, words)?)),
                line: fault.as_ref().map_or(0, |it| it.line),
                note: fault.map(|it| trial::note(&it, true, words)),
                objection: None,
            })
        }
        Err(NoAnswer::Rejected(rejection)) => {
            let fault = task.fault(&rejection);
            let note = Some(trial::note(&fault, false, words));
            Ok(Reference { note, line: fault.line, ..Reference::default() })
        }
        Err(postponed) => Err(postponed),
    }
}
