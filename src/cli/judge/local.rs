//! Judges outputs in this process, one on each core, as they are read.

use anyhow::Result;
use futures_util::{StreamExt, stream};

use super::pairs::{Pair, Skipped};
use super::print::{Judged, Printer};
use crate::batch::cores;
use crate::curves::method::JobLimits;

/// How many outputs each core may be ahead of the one that is printed next.
const AHEAD: usize = 4;

pub fn judge(
    pairs: impl Iterator<Item = Result<Pair, Skipped>>,
    limits: JobLimits,
    printer: &mut Printer,
) -> Result<()> {
    let cores = cores() as usize;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(cores).build()?;
    let judge = move |pair: Pair| {
        let output = pair.open_output()?;
        let (outcome, printed) = output.judge(&pair.input, limits).map_err(Skipped::Failed)?;
        Ok(Judged { pair, printed, outcome })
    };
    let mut results = stream::iter(pairs)
        .map(|pair| runtime.spawn_blocking(move || pair.and_then(judge)))
        .buffered(AHEAD * cores);
    let ending = runtime.block_on(async move {
        while let Some(result) = results.next().await {
            printer.print(result?)?;
        }
        Ok(())
    });
    // If printing stopped early, a thread may still be counting, or waiting for a person to type.
    runtime.shutdown_background();
    ending
}
