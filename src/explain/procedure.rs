//! The explaining of a grade from start to end.

use super::example::{self, Example};
use super::experiments::{Experiments, Step};
use super::findings::{Failure, Findings};
use super::form;
use super::hints::{Determinism, Inquiry, Output, constant_output};
use super::mends::{Mended, Mends};
use super::nearest::nearest_pass;
use super::subject::Subject;
use super::symptoms::symptom;
use crate::curves::{Hint, Input, Variant};
use crate::grade::{Grade, Stage, Verdict, grade};

/// The most time for the runs that look for known mistakes, and again for those near the example.
const EXPLAINING_SECONDS: f64 = 10.0;

/// Shrinks the failure of a grade, if it has one, and looks for its cause.
pub async fn explain(graded: &Grade, subject: Subject<'_>) -> Findings {
    let mut findings = Findings::of(graded);
    let Some(failure) = &mut findings.failure else {
        return findings;
    };
    let experiments = &mut Experiments::after(graded, subject);
    let form = form::examine(experiments).await;
    if form.hints.is_empty() {
        find_cause(experiments, failure).await;
        if failure.hints.contains(&Hint::NotDeterministic) {
            // Chance, and not the other runs, is why a run ended otherwise when it was alone.
            findings.ran_alone = false;
        }
        return findings;
    }
    shrink(experiments, failure, Vec::new()).await;
    failure.hints = form.hints;
    if form.mends != Mends::default() {
        findings.once_mended = Some(regrade_with_mends(subject, form.mends).await.into());
    }
    findings
}

/// Shrinks the failure of a grade, if it has one, and looks for no cause.
pub async fn shrink_only(graded: &Grade, subject: Subject<'_>) -> Findings {
    let mut findings = Findings::of(graded);
    if let Some(failure) = &mut findings.failure {
        shrink(&mut Experiments::after(graded, subject), failure, Vec::new()).await;
    }
    findings
}

/// A mistake of form hides every other. So the program is graded again under mends, in a second log that
/// has no say in its verdict.
async fn regrade_with_mends(subject: Subject<'_>, mends: Mends) -> Findings {
    let mended = Mended::new(subject, mends);
    let graded = grade(&mended, subject.problem).await;
    let mut findings = Findings { mends, ..Findings::of(&graded) };
    if graded.error.is_some() {
        // The score is only a lower bound, and a failure may not have had its chance of an excuse.
        return Findings { verdict: None, failure: None, ..findings };
    }
    if let Some(failure) = &mut findings.failure {
        find_cause(&mut Experiments::after(&graded, mended.subject()), failure).await;
    }
    findings
}

/// Replaces the example of `failure` with the simplest that can be found. `candidates` are small inputs that may fail too.
async fn shrink(
    experiments: &mut Experiments<'_>,
    failure: &mut Failure,
    candidates: Vec<Input>,
) -> Example {
    let example = match experiments.subject.variant {
        Some(variant) => {
            example::find(experiments, variant, failure.example.clone(), candidates).await
        }
        None => {
            let chosen = example::choose(experiments, failure.example.clone()).await;
            failure.first = chosen.run.clone();
            chosen
        }
    };
    failure.example = example.run.clone();
    failure.shrinking = example.shrinking;
    example
}

/// Shrinks a failure, and gives it the best explanation that the runs support.
async fn find_cause(experiments: &mut Experiments<'_>, failure: &mut Failure) {
    if let Some(hint) = constant_output(&Output::of_all(experiments)) {
        shrink(experiments, failure, Vec::new()).await;
        failure.hints = vec![hint];
        return;
    }
    if let Some(variant) = experiments.subject.variant {
        find_known_mistakes(experiments, variant, failure).await;
    } else if let Some(variation) = shrink(experiments, failure, Vec::new()).await.variation {
        failure.hints = vec![Hint::NotDeterministic];
        failure.conditions.push(variation);
    }
    if failure.example.verdict != Verdict::RuntimeError {
        let settings = experiments.subject.settings;
        let crashes = experiments.evidence().filter(|run| run.verdict == Verdict::RuntimeError);
        let shown = crashes.filter(|run| settings.may_show(run.test()));
        failure.crash = shown.min_by_key(|run| run.test().complexity).cloned();
    }
}

/// Shrinks the failure of a built-in problem, and names its mistakes or else what its runs have in common.
async fn find_known_mistakes(
    experiments: &mut Experiments<'_>,
    variant: Variant,
    failure: &mut Failure,
) {
    let mut inquiry = Inquiry::begin(experiments, variant, Determinism::Deterministic).await;
    let example = shrink(experiments, failure, inquiry.predicted_failures().await).await;

    // No known mistake makes a program run out of time or memory on every input.
    let always_hits_a_limit = experiments.evidence().all(|run| run.verdict.hits_a_limit());
    if !example.is_erratic() && !always_hits_a_limit {
        inquiry.probe(experiments, &mut Step::new(Stage::Explaining, EXPLAINING_SECONDS)).await;
        (failure.hints, failure.solution) = inquiry.conclusion();
    }
    if failure.hints.is_empty() {
        if let Some(variation) = example.variation {
            (failure.hints, failure.solution) =
                Inquiry::begin(experiments, variant, Determinism::Random).await.conclusion();
            failure.hints.insert(0, Hint::NotDeterministic);
            failure.conditions.push(variation);
        } else {
            let nearest =
                nearest_pass(experiments, variant, &example.run, EXPLAINING_SECONDS).await;
            failure.conditions.extend(nearest);
            failure.conditions.extend(symptom(&Output::of_all(experiments)));
        }
    }
}
