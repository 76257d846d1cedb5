//! The `JudgeSubmissions` method.

use bytes::Bytes;
use prost::Message;

use crate::api::submission::Printed;
use crate::api::{self, Judgement, Rpc, Verdict, wire};
use crate::curves::Options;
use crate::curves::method::{Allowance, ItemMethod, NoAnswer, Outcome};
use crate::explain::{HINT_STEPS, Task, Unjudged, first_difference, hints};
use crate::report::{Words, messages};
use crate::text;

/// An encoded judgement with two excerpts and every hint is no longer than this.
const JUDGEMENT_BYTES: usize = 2 << 10;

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

        let judgement = judgement(task, &output, allowance, Words::english())?;
        let outcome =
            judgement.first_difference.as_ref().map_or(Outcome::Accepted, |_| Outcome::WrongAnswer);
        let result = api::submission_result::Outcome::Judgement(judgement);
        wire::put_result(response, &api::SubmissionResult { outcome: Some(result) });
        Ok(outcome)
    }
}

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
            Unjudged::Rejected(fault) => fault.into(),
            Unjudged::Exhausted(line, cause) => match allowance.give_up("the input", cause) {
                NoAnswer::Rejected(rejection) => rejection.on_line(line).into(),
                postponed => postponed,
            },
        })?;
    let (verdict, hints) = match first_difference
        .as_ref()
        .map(|_| hints(&[(task, output)], &mut hint_budget))
    {
        None => (Verdict::Accepted, Vec::new()),
        Some(Err(_)) if !allowance.is_last => return Err(NoAnswer::Postponed),
        Some(hints) => (Verdict::WrongAnswer, messages::hints(&hints.unwrap_or_default(), words)),
    };
    // The engine lets other streams in by the steps that have been spent.
    allowance.budget.steps = allowance.budget.steps.saturating_sub(hint_steps - hint_budget.steps);
    Ok(Judgement { verdict: verdict.into(), first_difference, hints })
}
