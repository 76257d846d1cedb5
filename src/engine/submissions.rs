//! The `JudgeSubmissions` method.

use bytes::Bytes;
use prost::Message;

use crate::api::submission::Printed;
use crate::api::{self, Judgement, Rpc, Verdict, wire};
use crate::judge::{HINT_STEPS, Task, Unjudged, first_difference, hints};
use crate::problem::Options;
use crate::problem::method::{Allowance, ItemMethod, NoAnswer, Outcome};
use crate::report::{Words, messages};
use crate::text;

/// An encoded judgement with two excerpts and every hint is no longer than this.
const JUDGEMENT_BYTES: usize = 2 << 10;

pub struct JudgeSubmissions;

impl ItemMethod for JudgeSubmissions {
    const RPC: Rpc = Rpc::JUDGE_SUBMISSIONS;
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
        let mut hint_budget = allowance.budget.at_most(HINT_STEPS);
        let submission = api::Submission::decode(&item[..])?;
        let options =
            Options::from_numbers(submission.problem, submission.rule, submission.rows_first)?;
        let task = Task {
            input: &submission.input,
            options,
        };
        let output = match &submission.printed {
            Some(Printed::Output(text)) => text.into(),
            Some(Printed::OutputBytes(bytes)) => text::decode(bytes),
            None => "".into(),
        };

        let first_difference = first_difference(task, &output, &mut allowance.budget).map_err(
            |cause| match cause {
                Unjudged::Rejected(rejection) => rejection.into(),
                Unjudged::Exhausted(line, cause) => match allowance.give_up("the input", cause) {
                    NoAnswer::Rejected(rejection) => rejection.on_line(line).into(),
                    postponed => postponed,
                },
            },
        )?;
        let (outcome, verdict, hints) = if first_difference.is_none() {
            (Outcome::Accepted, Verdict::Accepted, Vec::new())
        } else {
            let hints = match hints(&[(task, &output)], &mut hint_budget) {
                Ok(hints) => messages::hints(&hints, Words::english()),
                Err(_) if allowance.is_last => Vec::new(),
                Err(_) => return Err(NoAnswer::Postponed),
            };
            (Outcome::WrongAnswer, Verdict::WrongAnswer, hints)
        };

        let judgement = Judgement {
            verdict: verdict.into(),
            first_difference,
            hints,
        };
        let result = api::submission_result::Outcome::Judgement(judgement);
        wire::put_result(
            response,
            &api::SubmissionResult {
                outcome: Some(result),
            },
        );
        Ok(outcome)
    }
}
