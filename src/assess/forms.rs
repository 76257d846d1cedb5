//! Finds another form of the problem that a program is right for, such as Codetree's order of coordinates.

use itertools::iproduct;

use crate::curves::{Input, Rule, Variant};
use crate::explain::{Subject, compute};
use crate::grade::{Grade, JudgedRun, Verdict, grade};
use crate::text::tokens;

/// The form in which a program that has failed passes every test, if there is one. Most forms are ruled
/// out by the runs that `graded` already has.
pub async fn passed_form(graded: &Grade, subject: Subject<'_>) -> Option<Variant> {
    let own = subject.variant?;
    let forms = iproduct!([Rule::Corners, Rule::Sides], [false, true])
        .map(|(rule, rows_first)| Variant { rule, rows_first, ..own });
    for form in forms.filter(|&form| form != own) {
        if graded.log.counted().any(|(_, run)| is_wrong_for(form, run)) {
            continue;
        }
        let settings = subject.settings.clone();
        let problem = compute(move || settings.problem(form)).await;
        if grade(subject.executor, &problem).await.log.verdict() == Some(Verdict::Accepted) {
            return Some(form);
        }
    }
    None
}

/// Whether the run's input is also an official one of `form`, for which it did not print the answers.
fn is_wrong_for(form: Variant, run: &JudgedRun) -> bool {
    Input::validate(run.test().input.as_bytes(), form.into()).is_ok_and(|input| {
        !run.has_finished() || tokens(&run.printed()).ne(tokens(&input.answers()))
    })
}
