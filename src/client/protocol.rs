//! Checks every response before it is used, so that a faulty server cannot pass a wrong output.

use anyhow::{Result, bail, ensure};
use prost::Message;

use crate::api::{self, Rpc, Verdict, submission_result::Outcome, wire};

/// Counts the results of a response, which must be whole and begin at item number `expected`.
pub fn check_response(rpc: Rpc, response: &[u8], expected: usize) -> Result<usize> {
    let has_verdicts = rpc == Rpc::JUDGE_SUBMISSIONS;
    let mut results = 0;
    let first = wire::read_response(response, |result| {
        results += 1;
        ensure!(wire::has_outcome(result), "a result has no valid outcome");
        if has_verdicts { check_verdict(result) } else { Ok(()) }
    })?;
    let is_next = first == expected as i64;
    ensure!(is_next, "first_index is {first}, but must be {expected}");
    Ok(results)
}

fn check_verdict(result: &[u8]) -> Result<()> {
    let Some(Outcome::Judgement(judgement)) = api::SubmissionResult::decode(result)?.outcome else {
        return Ok(());
    };
    let number = judgement.verdict;
    match (Verdict::try_from(number), judgement.first_difference) {
        (Ok(Verdict::Accepted), None) | (Ok(Verdict::WrongAnswer), Some(_)) => Ok(()),
        (Ok(Verdict::Accepted), _) => bail!("an accepted output has a first_difference"),
        (Ok(Verdict::WrongAnswer), _) => bail!("a wrong answer has no first_difference"),
        _ => bail!("the verdict is {number}, which is unset or unknown"),
    }
}
