//! Has a server judge the outputs, in batches.

use std::collections::VecDeque;

use anyhow::{Result, anyhow};

use super::pairs::{Pair, Skipped};
use super::print::{Judged, Printer};
use crate::api::{Rpc, SubmissionResult, wire};
use crate::cli::files;
use crate::cli::judging::Printed;
use crate::cli::locale::words;
use crate::cli::remote::Outlet;
use crate::client::{BatchBuilder, ClientError, Closed, Receiver};
use crate::report::say;

/// The outputs of one batch, with the files that were skipped between them.
type Sent = Vec<Result<(Pair, Printed), Skipped>>;

pub fn send(
    pairs: impl Iterator<Item = Result<Pair, Skipped>>,
    mut outlet: Outlet<Sent>,
) -> Result<(), Closed> {
    let mut batch = BatchBuilder::new(Rpc::JUDGE_SUBMISSIONS);
    let mut sent = Vec::new();
    for pair in pairs {
        sent.push(pair.and_then(|pair| {
            let output = pair.open_output()?;
            let printed = output.printed();
            let bytes = output.into_bytes().map_err(Skipped::Failed)?;
            wire::put_item(batch.add(), &pair.input.submission(bytes));
            Ok((pair, printed))
        }));
        if batch.is_full() {
            outlet.send(batch.take(), std::mem::take(&mut sent))?;
        }
    }
    outlet.send(batch, sent)
}

pub async fn receive(mut receiver: Receiver<Sent>, printer: &mut Printer) -> Result<()> {
    let mut results = VecDeque::<SubmissionResult>::new();
    while let Some(sent) = receiver.next_batch().await? {
        for entry in sent {
            let result = match entry {
                Ok((pair, printed)) => {
                    while results.is_empty() {
                        let more = receiver.next_results().await;
                        let more = more.map_err(|error| stopped(&error, &pair, printer))?;
                        results = more.ok_or_else(ClientError::empty_result)?.into();
                    }
                    let outcome = results.pop_front().and_then(|result| result.outcome);
                    let outcome = outcome.ok_or_else(ClientError::empty_result)?;
                    Ok(Judged { outcome, pair, printed })
                }
                Err(skipped) => Err(skipped),
            };
            printer.print(result)?;
        }
    }
    Ok(())
}

fn stopped(error: &ClientError, pair: &Pair, printer: &Printer) -> anyhow::Error {
    let cause = error.to_string();
    let place = files::name(&pair.output);
    anyhow!(say!(words(), "judge-stopped", cause = cause, place = place, count = printer.count()))
}
