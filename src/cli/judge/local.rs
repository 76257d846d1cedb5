//! Judges outputs in this process, one on each core, as they are read.

use anyhow::Result;
use futures_util::{StreamExt, stream};

use super::entry::{Entry, JudgedEntry};
use crate::batch::cores;
use crate::curves::method::JobLimits;

/// How many outputs each core may be ahead of the one that is printed next.
const AHEAD: usize = 4;

/// Calls `print` with each entry, in order.
pub fn judge(
    entries: impl Iterator<Item = Entry<()>>,
    limits: JobLimits,
    mut print: impl FnMut(JudgedEntry) -> Result<()>,
) -> Result<()> {
    let cores = cores() as usize;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(cores).build()?;
    let judge = move |entry: Entry<()>| {
        entry.advance(|pair, ()| pair.open_output()?.judge(&pair.input, limits))
    };
    let mut judged = stream::iter(entries)
        .map(|entry| runtime.spawn_blocking(move || judge(entry)))
        .buffered(AHEAD * cores);
    let ending = runtime.block_on(async move {
        while let Some(entry) = judged.next().await {
            print(entry?)?;
        }
        Ok(())
    });
    // If printing stopped early, a thread may still be counting, or waiting for a person to type.
    runtime.shutdown_background();
    ending
}
