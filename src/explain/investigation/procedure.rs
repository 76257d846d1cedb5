//! An investigation from start to end: reach the verdict, shrink a failure, and look for its cause.

use std::sync::Arc;

use super::conditions::conditions;
use super::example::{self, Example};
use super::findings::{Explanation, Failure, Findings, Shrinking};
use super::form;
use super::inquiry::{Inquiry, on_plain_inputs};
use super::mailbox::Mailbox;
use super::plan::{Plan, Tests};
use super::session::Session;
use super::survey::{score, survey};
use crate::api::{Ending, Stage};
use crate::curves::{Case, Hint, Input};
use crate::explain::hints::{Evidence, constant_output};
use crate::explain::run::{Mends, Run};
use crate::explain::verdict::{deciding_failure, failures, verdict};

/// The most time that the search for known mistakes takes, and again the search for conditions.
const EXPLAINING_SECONDS: f64 = 10.0;

pub async fn investigate(mailbox: Mailbox, plan: Plan) -> Findings {
    let tests = Tests::of(&plan);
    let session = &mut Session::new(mailbox, &plan, &tests);
    let mut findings = reach_verdict(session).await;
    let Some(failure) = &mut findings.failure else {
        return findings;
    };
    if !plan.explains {
        shrink(session, failure, Vec::new()).await;
        return findings;
    }
    session.stage = Stage::Explaining;
    let form = form::examine(session).await;
    if form.hints.is_empty() {
        explain(session, failure).await;
        // Chance, and not the other runs, is then why a run ended otherwise when it was alone.
        findings.were_runs_disturbed &=
            !failure.explanation.hints.contains(&Hint::NotDeterministic);
        return findings;
    }

    // The verdict stands. The program is then judged again, to see what lies behind its form.
    shrink(session, failure, Vec::new()).await;
    failure.explanation.hints = form.hints;
    if form.mends != Mends::default() {
        let session = &mut session.mended(form.mends);
        let mut behind = reach_verdict(session).await;
        if let Some(failure) = &mut behind.failure {
            explain(session, failure).await;
        }
        findings.once_mended = Some(behind.into());
    }
    findings
}

/// Runs the planned tests. All the runs after them only explain what they have decided.
async fn reach_verdict(session: &mut Session<'_>) -> Findings {
    survey(session).await;
    let (plan, log) = (session.plan, &session.log);
    let complete_set = &session.tests.complete_set;
    let tests = complete_set.len() as u64;
    let failure = deciding_failure(log).map(|deciding| {
        let alike = failures(log).filter(|run| run.failure() == deciding.failure());
        let first = alike.filter_map(|run| run.order.test).min().unwrap_or(0);
        let mut cases = complete_set.iter().cloned().chain(session.tests.further());
        let case = cases.nth(first as usize);
        let is_first = |own: &Case| {
            case.as_ref().is_some_and(|it| it.name == own.name && it.input == own.input)
        };
        Failure {
            is_own_input: plan.own.iter().any(is_first),
            test_name: case.map(|case| case.name).unwrap_or_default(),
            in_complete_set: first < tests,
            example: Arc::clone(deciding),
            shrinking: Shrinking::OutOfTime,
            crash: None,
            explanation: Explanation::default(),
        }
    });
    Findings {
        verdict: verdict(log),
        score: score(log, tests, session.tests.scored().len() as u64),
        failure,
        once_mended: None,
        were_runs_disturbed: session.is_serial(),
    }
}

/// Replaces the example of `failure` with the simplest that can be found.
async fn shrink(session: &mut Session<'_>, failure: &mut Failure, guesses: Vec<Input>) -> Example {
    session.stage = Stage::Shrinking;
    let example = example::find(session, Arc::clone(&failure.example), guesses).await;
    (failure.example, failure.shrinking) = (Arc::clone(&example.run), example.shrinking);
    session.stage = Stage::Explaining;
    example
}

/// Shrinks a failure, and gives it the best explanation that the runs support.
async fn explain(session: &mut Session<'_>, failure: &mut Failure) {
    let variant = session.plan.variant;
    if let Some(hint) = constant_output(&session.outputs()) {
        shrink(session, failure, Vec::new()).await;
        failure.explanation.hints = vec![hint];
        return;
    }
    let mut inquiry = Inquiry::new(session, Evidence::of_runs(variant)).await;
    let guesses = inquiry.guesses(session);
    let example = shrink(session, failure, guesses).await;

    session.seconds_left = Some(EXPLAINING_SECONDS);
    // No known mistake makes a program run away on every input.
    let always_runs_away = session.evidence().iter().all(|run| run.output.hit_a_limit());
    let mut found = if example.is_erratic() || always_runs_away {
        None
    } else {
        inquiry.conclude(session).await
    };
    if let (None, Some(unsteadiness)) = (&found, example.unsteadiness) {
        let inquiry = Inquiry::new(session, Evidence::of_unsteady_runs(variant)).await;
        let mut explanation = inquiry.explanation(session).unwrap_or_default();
        explanation.hints.insert(0, Hint::NotDeterministic);
        explanation.conditions.push(unsteadiness);
        found = Some(explanation);
    }
    if found.is_none() && example.run.failure() == Some(Ending::Finished) {
        found = several_mistakes(session, failure).await;
    }
    failure.explanation = match found {
        Some(explanation) => explanation,
        None => {
            session.seconds_left = Some(EXPLAINING_SECONDS);
            session.limit_runs(&example.run, usize::MAX);
            Explanation {
                conditions: conditions(session, &example.run).await,
                ..Explanation::default()
            }
        }
    };
    failure.crash =
        simplest_crash(session).filter(|_| failure.example.failure() != Some(Ending::Crashed));
}

/// Tries to explain every run by three mistakes or four, and failing that, the plainest runs by any.
async fn several_mistakes(session: &mut Session<'_>, failure: &mut Failure) -> Option<Explanation> {
    let inquiry = Inquiry::new(session, Evidence::of_many_mistakes(session.plan.variant)).await;
    if let Some(explanation) = inquiry.conclude(session).await {
        return Some(explanation);
    }
    let (explanation, run) = on_plain_inputs(session).await?;
    // The example so far may show the fault that has no name, and not the one that is named.
    if run.failure() == failure.example.failure() && run.input().records().len() == 1 {
        failure.example = run;
    }
    Some(explanation)
}

fn simplest_crash(session: &Session) -> Option<Arc<Run>> {
    let crashes = session.evidence().iter().filter(|run| run.failure() == Some(Ending::Crashed));
    crashes.min_by_key(|run| run.input().complexity()).cloned()
}
