//! Investigations of programs that are functions, so that no process is started.

mod arbitrary_runs;
mod causes;
mod costs;
mod forms;
mod verdicts;

use itertools::Itertools;

use super::{Findings, Investigation, Plan, Step};
use crate::api::{Ending, Report, Run};
use crate::curves::{Input, Rng, Stream, naive};
use crate::explain::{Order, students};
use crate::report::{Words, messages};
use crate::text::{Numbers, Records};

fn plan(problem: usize) -> Plan {
    Plan { parallel: 2, ..Plan::new(naive::variants()[problem]) }
}

fn records(input: &str) -> Records {
    Input::validate(input.as_bytes(), Default::default()).unwrap().records().to_vec()
}

fn run((ending, output): (Ending, String)) -> Run {
    Run { ending: ending.into(), output: output.into(), ..Run::default() }
}

/// Makes the runs that are ordered, the oldest first or else the newest, until `program` gives none.
fn investigate(
    plan: Plan,
    newest_first: bool,
    mut program: impl FnMut(&Order) -> Option<Run>,
) -> Findings {
    let (mut investigation, mut orders) = (Investigation::new(plan), Vec::new());
    loop {
        match investigation.step() {
            Step::Busy => continue,
            Step::Waiting(new) => orders.extend(new),
            Step::Finished(findings) => return *findings,
        }
        assert!(orders.len() == 1 || orders.iter().all(|order| !order.alone));
        let order = orders.remove(if newest_first { orders.len() - 1 } else { 0 });
        match program(&order) {
            Some(run) => investigation.record(&Run { id: order.id, ..run }).unwrap(),
            None => investigation.close(),
        }
    }
}

fn drive(
    plan: Plan,
    newest_first: bool,
    mut program: impl FnMut(&Order, &[Numbers]) -> Run,
) -> Report {
    let findings =
        investigate(plan, newest_first, |order| Some(program(order, order.input.records())));
    messages::report(&findings, Words::english())
}

fn test(problem: usize, faults: &[&str]) -> Report {
    drive(plan(problem), false, |_, records| run(students::run(problem, faults, records)))
}

fn codes(report: &Report) -> Vec<&str> {
    report.hints.iter().map(|hint| &*hint.code).sorted().collect()
}
