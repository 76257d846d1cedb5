//! Finds, shrinks and explains a program's fault, without ever seeing the program.
//!
//! An [`Investigation`] hands out orders and takes back runs. It has no process, clock or socket in
//! it, so the same code serves `dragon test` and the `TestProgram` method.
//!
//! Start reading at `procedure`, which has the steps in order: `survey`, `form`, `example` with
//! `shrink`, `inquiry`, and `conditions`. Each has the program run through the `session`,
//! within the `costs` that it may run up.

mod clauses;
mod conditions;
mod costs;
mod example;
mod findings;
mod form;
mod inquiry;
mod mailbox;
mod plan;
mod procedure;
mod refutation;
mod session;
mod shrink;
mod survey;
mod symptoms;
#[cfg(test)]
mod tests;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::run::Order;
use crate::api::{self, Rejection};
pub use costs::COSTLY_FAILURES;
#[cfg(test)]
pub use findings::Clause;
pub use findings::{Condition, Failure, Findings, Shrinking};
use mailbox::Mailbox;
pub use plan::{DEFAULT_SHRINK_SECONDS, MAX_PARALLEL, Plan, own_cases};

/// The same plan and the same runs give the same orders and the same findings, in whatever order
/// the runs arrive.
pub struct Investigation {
    mailbox: Mailbox,
    procedure: BoxFuture<'static, Findings>,
}

/// Where an investigation stands after a step.
pub enum Step {
    /// It has more to compute before it needs a run.
    Busy,
    /// It needs the runs for these new orders, or for earlier ones.
    Waiting(Vec<Order>),
    Finished(Box<Findings>),
}

impl Investigation {
    pub fn new(plan: Plan) -> Self {
        let mailbox = Mailbox::default();
        Self { procedure: procedure::investigate(mailbox.clone(), plan).boxed(), mailbox }
    }

    /// Takes in the run for an order, unless there is no such order or it has its run already.
    pub fn record(&mut self, run: &api::Run) -> Result<(), Rejection> {
        self.mailbox.deliver(run)
    }

    /// Says that no more runs will come. The next steps lead to the findings for what is known.
    pub fn close(&mut self) {
        self.mailbox.close();
    }

    /// Computes for some hundredths of a second at most. No step may follow [`Step::Finished`].
    pub fn step(&mut self) -> Step {
        match (&mut self.procedure).now_or_never() {
            Some(findings) => Step::Finished(findings.into()),
            None if self.mailbox.is_paused() => Step::Busy,
            None => Step::Waiting(self.mailbox.take_orders()),
        }
    }
}
