//! Judges an output against its input: for the `JudgeSubmissions` method, and for the commands.

use std::io::{self, BufRead};

use bytes::Bytes;
use prost::Message;

use crate::api::submission::Printed;
use crate::api::submission_result::Outcome as Judged;
use crate::api::{self, Difference, Judgement, Rpc, Verdict, wire};
use crate::curves::method::{Allowance, ItemMethod, JobLimits, NoAnswer, Outcome};
use crate::curves::{Budget, Hint, Options};
use crate::explain::{
    HINT_STEPS, Task, Unjudged, first_difference, first_difference_in_stream, hints,
};
use crate::report::{Words, messages};
use crate::text;

/// An encoded judgement with two excerpts and every hint is no longer than this.
const JUDGEMENT_BYTES: usize = 3 << 10;

pub struct JudgeSubmissions;

impl ItemMethod for JudgeSubmissions {
    const RPC: Rpc = Rpc::JUDGE_SUBMISSIONS;
    /// Any wrong output needs a search for hints.
    const IS_COSTLY: bool = true;
    type Item = Bytes;
    type Scratch = ();

    fn read(encoded: &[u8], batch: &Bytes) -> (Bytes, usize) {
        (batch.slice_ref(encoded), JUDGEMENT_BYTES)
    }

    fn answer(
        item: &Bytes,
        (): &mut (),
        allowance: &mut Allowance,
        response: &mut Vec<u8>,
    ) -> Result<Outcome, NoAnswer> {
        // Reading a byte takes about a step, so a long submission is heavy whatever it asks.
        if !allowance.is_last && item.len() as u64 > allowance.budget.steps {
            return Err(NoAnswer::Postponed);
        }
        let submission = api::Submission::decode(&item[..])?;
        let options =
            Options::from_numbers(submission.problem, submission.rule, submission.rows_first)?;
        let task = Task { input: &submission.input, options };
        let output = match &submission.printed {
            Some(Printed::Output(text)) => text.into(),
            Some(Printed::OutputBytes(bytes)) => text::decode(bytes),
            None => "".into(),
        };

        let judgement = judgement(task, &output, allowance, Words::nearest(&submission.locale))?;
        let outcome =
            judgement.first_difference.as_ref().map_or(Outcome::Accepted, |_| Outcome::WrongAnswer);
        let result = Judged::Judgement(judgement);
        wire::put_result(response, &api::SubmissionResult { outcome: Some(result) });
        Ok(outcome)
    }
}

/// Judges an output that is in memory. All the items of the input share `allowance`.
pub fn judgement(
    task: Task,
    output: &str,
    allowance: &mut Allowance,
    words: &Words,
) -> Result<Judgement, NoAnswer> {
    let mut hint_budget = allowance.budget.at_most(HINT_STEPS);
    let hint_steps = hint_budget.steps;
    let first_difference =
        first_difference(task, output, &mut allowance.budget).map_err(|cause| match cause {
            Unjudged::Rejected(fault) => words.rejection(fault).into(),
            Unjudged::Exhausted(line, cause) => match allowance.give_up("the input", cause) {
                NoAnswer::Rejected(rejection) => rejection.on_line(line).into(),
                postponed => postponed,
            },
        })?;
    let mut found = Vec::new();
    if first_difference.is_some() {
        match hints(&[(task, output)], &mut hint_budget) {
            Err(_) if !allowance.is_last => return Err(NoAnswer::Postponed),
            hints => found = hints.unwrap_or_default(),
        }
    }
    // The engine lets other streams in by the steps that have been spent.
    allowance.budget.steps = allowance.budget.steps.saturating_sub(hint_steps - hint_budget.steps);
    Ok(new_judgement(first_difference, &found, words))
}

/// Judges an output as it is read. Each job may use all that `limits` allow. Hints need the `whole`
/// text, which a long output does not have.
pub fn judge_stream(
    task: Task,
    output: impl BufRead,
    whole: Option<&str>,
    limits: JobLimits,
    words: &Words,
) -> io::Result<Judged> {
    Ok(match first_difference_in_stream(task, output, limits.allowance(None).budget)? {
        Ok(difference) => {
            let mut budget = Budget::UNLIMITED.at_most(HINT_STEPS);
            let wrong = whole.filter(|_| difference.is_some());
            let found = wrong.and_then(|output| hints(&[(task, output)], &mut budget).ok());
            Judged::Judgement(new_judgement(difference, &found.unwrap_or_default(), words))
        }
        Err(Unjudged::Rejected(fault)) => Judged::Rejection(words.rejection(fault)),
        Err(Unjudged::Exhausted(line, cause)) => {
            Judged::Rejection(limits.refusal("the job", cause).on_line(line))
        }
    })
}

fn new_judgement(first_difference: Option<Difference>, hints: &[Hint], words: &Words) -> Judgement {
    let verdict = if first_difference.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
    Judgement { verdict: verdict.into(), first_difference, hints: messages::hints(hints, words) }
}
