//! Explanations of programs that are functions, so that no process is started.

mod causes;
mod comparing;
mod examples;
mod forms;
pub mod students;

use itertools::Itertools;

use super::{Failure, Findings, Shrinking, Subject, explain};
use crate::curves::{Input, naive};
use crate::grade::tests::{Function, TWO_AT_ONCE, lasting, prints, run};
use crate::grade::{Executor, Order, Setup, Verdict, grade};
use crate::report::Words;
use crate::runner::Run;
use crate::settings::Settings;
use crate::text::{Numbers, Records};

const SUBSTRINGS: usize = 0;
const SQUARES: usize = 1;

fn records(input: &str) -> Records {
    Input::validate(input.as_bytes(), Default::default()).unwrap().records().to_vec()
}

/// Grades and explains a program. `is_local` lets it be given a count of tests.
fn findings_of(
    problem: usize,
    executor: &dyn Executor,
    with_files: Option<&dyn Executor>,
    is_local: bool,
) -> Findings {
    let variant = naive::variants()[problem];
    let settings = &Settings::default();
    let problem = &settings.problem(variant);
    let opens_file = with_files.is_some();
    let subject = Subject {
        executor,
        problem,
        variant: Some(variant),
        settings,
        opens_file,
        with_files,
        takes_any_input: is_local,
    };
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(async { explain(&grade(executor, problem).await, subject).await })
}

fn drive(
    problem: usize,
    setup: Setup,
    mut program: impl FnMut(&Order, &[Numbers]) -> Run + Send,
) -> Findings {
    let executor =
        Function::new(setup, |order: &Order| Some(program(order, &records(&order.test.input))));
    findings_of(problem, &executor, None, false)
}

fn student(problem: usize, faults: &[&str], records: &[Numbers]) -> Run {
    students::output(problem, faults, records).map_or_else(|verdict| run(verdict, ""), prints)
}

fn test(problem: usize, faults: &[&str]) -> Findings {
    drive(problem, TWO_AT_ONCE, |_, records| student(problem, faults, records))
}

fn codes(findings: &Findings) -> Vec<&'static str> {
    findings.hints().iter().map(|hint| hint.code()).sorted().collect()
}

fn failure(findings: &Findings) -> &Failure {
    findings.failure.as_ref().unwrap()
}

fn input(findings: &Findings) -> &str {
    &failure(findings).example.test().input
}

fn is_minimal(findings: &Findings) -> bool {
    failure(findings).shrinking == Shrinking::Finished
}

fn conditions(findings: &Findings) -> String {
    failure(findings).conditions.iter().map(|it| Words::english().of(it)).join("\n")
}
