//! Says when and how a program fails, where no known mistake explains it.

use std::sync::Arc;

use itertools::Itertools;

use super::clauses::{Measured, Table, parts};
use super::findings::Condition;
use super::refutation::aimed_outside;
use super::session::Session;
use super::symptoms::symptom;
use crate::curves::{Input, Rng, Scope, Stream};
use crate::explain::run::Run;
use crate::text::Records;

/// The most times that refuted clauses are replaced by new ones. A threshold takes a few.
const ROUNDS: usize = 24;
/// A clause that could not be tried on this many inputs outside it is not stated.
const FEWEST_OUTSIDE: usize = 10;

/// What the runs on the inputs that were aimed outside a clause made of it.
enum Outcome {
    Survived,
    Refuted,
    /// Too few of the runs could be made, or be made to their end.
    Undecided,
}

pub async fn conditions(session: &mut Session<'_>, example: &Arc<Run>) -> Vec<Condition> {
    let mut conditions = Vec::new();
    if session.evidence().iter().any(|run| run.passed()) {
        let changes = passing_changes(session, example.input()).await;
        let (table, clauses) = only_when(session, example).await;
        conditions = stated(session, &table, &clauses);
        // That a change of one number passes is no news if it leaves a clause.
        let is_news = |(condition, inputs): &(Condition, Vec<Input>)| {
            !matches!(condition, Condition::PassesWith { .. })
                || meets(&inputs[0], &table, &clauses)
        };
        conditions.extend(changes.into_iter().filter(is_news).map(|(it, _)| it));
    }
    conditions.extend(symptom(session.evidence()));
    conditions
}

/// The clauses that every failure meets and that no further input refutes, or else nothing.
async fn only_when(session: &mut Session<'_>, example: &Arc<Run>) -> (Table, Vec<Measured>) {
    let (variant, records) = (session.plan.variant, example.input().records());
    let mut measures = variant.problem.diagnosis().measures(records, variant.rule);
    if records.len() > 1 && example.output.hit_a_limit() {
        // The time or memory of many records adds up, whatever else they have in common.
        return (Table::new(measures), Vec::new());
    } else if example.output.items.len() > 1 {
        // Queries that fail only together do so because of each other, not because of their numbers.
        measures.retain(|measure| measure.scope != Scope::Record);
    }
    let (mut table, mut tabled) = (Table::new(measures), 0);
    let mut rng = Rng::new(session.plan.seed, Stream::Refutation);
    'rounds: for _ in 0..ROUNDS {
        for (index, run) in session.evidence().iter().enumerate().skip(tabled) {
            if session.evidence()[..index].iter().all(|it| it.input() != run.input()) {
                table.add(run);
                session.pause().await;
            }
        }
        tabled = session.evidence().len();
        let mut survivors = Vec::new();
        for clause in table.clauses() {
            match attack(session, &table, clause, example, &mut rng).await {
                Outcome::Survived => survivors.push(clause),
                Outcome::Refuted => continue 'rounds,
                Outcome::Undecided => break,
            }
        }
        return (table, survivors);
    }
    (table, Vec::new())
}

fn meets(input: &Input, table: &Table, clauses: &[Measured]) -> bool {
    clauses.iter().all(|(measure, clause)| {
        let values = table.measures[*measure].values(input.records());
        values.into_iter().any(|value| clause.allows(value))
    })
}

/// Runs the program on inputs that are aimed at refuting a clause.
async fn attack(
    session: &mut Session<'_>,
    table: &Table,
    (measure, clause): Measured,
    example: &Arc<Run>,
    rng: &mut Rng,
) -> Outcome {
    let failing_parts = |run: &Arc<Run>| {
        let failed = parts(run).into_iter().filter(|(_, passed)| !passed);
        failed.map(|(rows, _)| run.input().records()[rows].to_vec()).collect_vec()
    };
    let mut failures = vec![example.input().records().to_vec()];
    failures.extend(session.evidence().iter().flat_map(failing_parts));
    let inputs =
        aimed_outside(session.plan.variant, (&table.measures[measure], clause), &failures, rng);
    session.pause().await;
    session.run_new_while(inputs.clone(), |run| run.passed()).await;
    let runs = inputs.iter().filter_map(|input| session.known(input)).collect_vec();
    if runs.iter().any(|run| !run.passed() && !run.was_cut_short()) {
        Outcome::Refuted
    } else if runs.len() == inputs.len()
        && runs.len() >= FEWEST_OUTSIDE
        && runs.iter().all(|run| run.passed())
    {
        Outcome::Survived
    } else {
        Outcome::Undecided
    }
}

/// The clauses, followed by the numbers of inputs that support them.
fn stated(session: &Session, table: &Table, clauses: &[Measured]) -> Vec<Condition> {
    let runs = session.evidence().iter().unique_by(|run| run.input().records());
    let (passed, failed): (Vec<_>, Vec<_>) = runs.partition(|run| run.passed());
    let outside = passed.iter().filter(|run| !meets(run.input(), table, clauses)).count();
    let support =
        (!clauses.is_empty()).then_some(Condition::Support { failed: failed.len(), outside });
    clauses.iter().map(|&(_, clause)| Condition::OnlyWhen(clause)).chain(support).collect()
}

/// Tries the example with one number a step simpler, elsewhere, in another order, and in pieces. Gives
/// the changes that pass, each with its inputs.
async fn passing_changes(
    session: &mut Session<'_>,
    example: &Input,
) -> Vec<(Condition, Vec<Input>)> {
    let (variant, records) = (example.variant(), example.records());
    let diagnosis = variant.problem.diagnosis();
    let mut changes: Vec<(Condition, Vec<Records>)> = Vec::new();
    if let &[record] = records {
        for column in diagnosis.columns() {
            let (mut changed, own) = (record, record[column.index]);
            let value = own - (own - column.simplest).signum();
            changed[column.index] = value;
            let (column, rows_first) = (variant.layout().columns[column.index], variant.rows_first);
            changes.push((
                Condition::PassesWith { column, value, own, rows_first },
                vec![vec![changed]],
            ));
        }
    } else if records.len() <= 3 {
        changes.push((Condition::PassesReversed, vec![records.iter().rev().copied().collect()]));
        if variant.layout().job_limit.is_none() {
            changes.push((Condition::EachPassesAlone, records.chunks(1).map(Vec::from).collect()));
        }
    }
    changes.extend(diagnosis.centred(records).map(|moved| (Condition::PassesCentred, vec![moved])));

    let mut passing = Vec::new();
    for (condition, inputs) in changes {
        let count = inputs.len();
        let inputs: Vec<_> =
            inputs.into_iter().filter_map(|records| Input::new(variant, records)).collect();
        let runs = session.run_new(&inputs).await;
        passing.extend(
            (runs.len() == count && runs.iter().all(|run| run.passed()))
                .then_some((condition, inputs)),
        );
    }
    passing
}
