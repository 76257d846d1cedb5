//! The time that the builds and runs of one call may take between them.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::limits::Usage;
use super::process::Run;
use crate::error::JudgeError;

/// How often the runs that are under way are charged.
const TICK: Duration = Duration::from_millis(50);

pub struct Allotment {
    micros_left: AtomicI64,
}

impl Allotment {
    pub fn new(time: Duration) -> Self {
        Self { micros_left: i64::try_from(time.as_micros()).unwrap_or(i64::MAX).into() }
    }

    pub fn left(&self) -> Duration {
        Duration::from_micros(self.micros_left.load(Relaxed).max(0) as u64)
    }

    /// Awaits a run, or drops it once no time is left. What it has used is known only when it ends, so until then
    /// it is charged by the clock. Runs that are under way together thus cannot each spend the same time.
    pub async fn spend_on(
        &self,
        run: impl Future<Output = Result<Run, JudgeError>>,
    ) -> Result<Run, JudgeError> {
        let started = Instant::now();
        let mut charged = 0;
        let mut charge_in_all = |time: Duration| {
            let micros = time.as_micros() as i64;
            self.micros_left.fetch_sub(micros - std::mem::replace(&mut charged, micros), Relaxed);
        };
        let runs_out = async {
            while !self.left().is_zero() {
                tokio::time::sleep(TICK).await;
                charge_in_all(started.elapsed());
            }
        };
        let run = tokio::select! {
            biased;
            run = run => run?,
            () = runs_out => return Err(JudgeError::OutOfTime),
        };
        // Waiting for a core is free, so that a busy machine takes no time from a program.
        let Usage { cpu, asleep, wall, .. } = run.usage;
        charge_in_all(cpu.max(wall.min(cpu + asleep)));
        Ok(run)
    }
}
