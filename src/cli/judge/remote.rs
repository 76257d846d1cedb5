//! Has a server judge the outputs, in batches.

use std::collections::VecDeque;

use anyhow::{Result, anyhow};

use super::entry::{Entry, JudgedEntry};
use crate::api::{Rpc, SubmissionResult, submission_result::Outcome, wire};
use crate::cli::judging::Printed;
use crate::cli::locale::words;
use crate::cli::remote::{ClientRuntime, Outlet};
use crate::client::{BatchBuilder, ClientError, Closed, Receiver};
use crate::report::say;

/// The entries of one batch, which has an item for each of their outputs.
type Sent = Vec<Entry<Printed>>;

/// Calls `print` with each entry, in order.
pub fn judge(
    session: &ClientRuntime,
    entries: impl Iterator<Item = Entry<()>> + Send + 'static,
    print: impl FnMut(JudgedEntry) -> Result<()>,
) -> Result<()> {
    session
        .pipe(move |outlet| send(entries, outlet), async |receiver| receive(receiver, print).await)
}

fn send(entries: impl Iterator<Item = Entry<()>>, mut outlet: Outlet<Sent>) -> Result<(), Closed> {
    let (mut batch, mut sent) = (BatchBuilder::new(Rpc::JUDGE_SUBMISSIONS), Vec::new());
    for entry in entries {
        sent.push(entry.advance(|pair, ()| {
            let output = pair.open_output()?;
            let printed = output.printed();
            let submission = pair.input.submission(output.into_bytes()?);
            wire::put_item(batch.add(), &submission);
            Ok(printed)
        }));
        if batch.is_full() {
            outlet.send(batch.take(), std::mem::take(&mut sent))?;
        }
    }
    outlet.send(batch, sent)
}

async fn receive(
    mut receiver: Receiver<Sent>,
    mut print: impl FnMut(JudgedEntry) -> Result<()>,
) -> Result<()> {
    let (mut results, mut done) = (VecDeque::new(), 0);
    while let Some(sent) = receiver.next_batch().await? {
        for entry in sent {
            print(match entry {
                Entry::Output(pair, printed) => {
                    let outcome = next_outcome(&mut receiver, &mut results).await;
                    let outcome = outcome.map_err(|error| {
                        anyhow!(say!(
                            words(),
                            "judge-stopped",
                            cause = error.to_string(),
                            place = pair.output.display().to_string(),
                            count = done
                        ))
                    })?;
                    let outcome = pair.input.receive(outcome, &printed);
                    Entry::Output(pair, (outcome, printed))
                }
                Entry::Unpaired(file, missing) => Entry::Unpaired(file, missing),
                Entry::Failed(error) => Entry::Failed(error),
            })?;
            done += 1;
        }
    }
    Ok(())
}

async fn next_outcome(
    receiver: &mut Receiver<Sent>,
    results: &mut VecDeque<SubmissionResult>,
) -> Result<Outcome, ClientError> {
    loop {
        if let Some(result) = results.pop_front() {
            return result.outcome.ok_or_else(ClientError::empty_result);
        }
        let more = receiver.next_results().await?;
        *results = more.ok_or_else(ClientError::empty_result)?.into();
    }
}
