//! Carries out orders on this machine.

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::error::JudgeError;
use crate::grade::{Executor, Order, Progress, Setup};
use crate::runner::{Limits, Pool, Program, Run};

/// Is told how far an assessment has come.
pub type Watcher<'a> = &'a (dyn Fn(Progress) + Sync);

#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub program: &'a Program,
    pub pool: &'a Pool,
    pub parallel: usize,
    pub shares_folder: bool,
    pub watcher: Watcher<'a>,
}

impl Executor for Local<'_> {
    fn setup(&self) -> Setup {
        let Limits { time, clock, .. } = self.program.limits();
        let Self { parallel, shares_folder, .. } = *self;
        Setup { parallel, shares_folder, time_limit: Some(time.as_secs_f64()), clock }
    }

    fn run(&self, order: Order) -> BoxFuture<'_, Result<Run, JudgeError>> {
        (self.watcher)(order.progress);
        let full = self.program.limits();
        let time = order.short_limit.map_or(full.time, Duration::from_secs_f64);
        let program = self.program.clone().under(Limits { time, ..full });
        async move { program.run(self.pool, &order.test.input, order.needs_idle_machine).await }
            .boxed()
    }
}
