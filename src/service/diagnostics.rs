//! The lines of a source that a report points to, as the proto's `Diagnostic`s.

use itertools::{Itertools, chain};

use crate::api::{self, diagnostic::Kind};
use crate::assess::{Assessment, Outcome};
use crate::runner::CompileError;
use crate::source::Diagnostic;
use crate::text::shorten;

/// A table of answers can make one line longer than a whole response may be.
const TEXT_CHARS: usize = 1000;

pub fn message(
    kind: Kind,
    Diagnostic { message, file, line, code }: Diagnostic,
) -> api::Diagnostic {
    let [code, message] = [code, message].map(|text| shorten(&text, TEXT_CHARS));
    api::Diagnostic { kind: kind.into(), file, line: line as i64, code, message }
}

pub fn of_compile_error(error: &CompileError) -> Vec<api::Diagnostic> {
    let is_error =
        |it: &&Diagnostic| it.message.starts_with("error") || it.message.starts_with("fatal error");
    let places = error.first_error.iter().chain(error.places.iter().filter(is_error));
    let places = places.unique_by(|&it| (&it.file, it.line));
    places.map(|it| message(Kind::CompileError, it.clone())).collect()
}

pub fn of_assessment(assessment: &Assessment) -> Vec<api::Diagnostic> {
    if let Outcome::CompileError(error) = &assessment.outcome {
        return of_compile_error(error);
    }
    let exceptions = assessment.examples().filter_map(|it| assessment.stop(&it.run)?.exception);
    // What a sanitized build has stopped at is no exception of the program's, and warnings only explain a failure.
    let has_failed = assessment.own_failure().is_some();
    let warnings = assessment.warnings.iter().filter(|_| has_failed);
    let all = chain!(
        exceptions.filter(|_| has_failed).map(|it| message(Kind::Exception, it)),
        assessment.undefined_behavior().map(|it| message(Kind::UndefinedBehavior, it.clone())),
        assessment.harmful_openings().iter().map(|it| message(Kind::OpensFile, it.place.clone())),
        warnings.map(|it| message(Kind::Warning, it.clone())),
    );
    all.unique().collect()
}
