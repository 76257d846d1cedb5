//! Runs, progress and assessments as the proto's messages, and back.

use std::time::Duration;

use tonic::Status;

use super::diagnostics;
use super::mask::Mask;
use super::requests::{check_seconds, named};
use crate::api;
use crate::assess::{Assessment, Outcome};
use crate::curves::{Options, Variant};
use crate::explain::{Failure, Findings, Shrinking, has_chosen_exit_code};
use crate::grade::{Progress, Stage, Verdict};
use crate::locale::{Locale, kind_of};
use crate::problem::Objection;
use crate::report::{
    Allowances, Report, Testing, Words, compiler_messages, failure, messages, terminal,
};
use crate::runner::{Ending, Run, Usage, stderr_excerpt};
use crate::settings::Settings;
use crate::text::{decode, shorten};

/// The most that is kept of a caller's stderr, and of its words for how a run ended.
const STDERR_BYTES: usize = 4 << 10;
const DETAIL_CHARS: usize = 200;
/// An assessment can have two failing runs' outputs in each language, and gRPC clients take 4 MiB in all.
const OUTPUT_BYTES: usize = 256 << 10;

/// A run that a caller of `TestProgram` has made. The caller does not say which limit or signal it met.
pub fn run_of(message: api::Run) -> Result<Run, Status> {
    let id = message.id;
    let ending = match (message.ending(), message.exit_code) {
        (api::Ending::Unspecified, _) => {
            let cause = format!("run {id}: ending is {}, but must be 1 to 5", message.ending);
            return Err(Status::invalid_argument(cause));
        }
        (api::Ending::Finished, _) => Ending::Finished,
        (api::Ending::Crashed, Some(code)) => Ending::ExitCode { code },
        (api::Ending::Crashed, None) => {
            Ending::Signal { number: 0, name: shorten(&message.signal, DETAIL_CHARS) }
        }
        (api::Ending::TimeLimit, _) => Ending::WallTime { limit: Duration::ZERO },
        (api::Ending::MemoryLimit, _) => Ending::OutOfMemory,
        (api::Ending::OutputLimit, _) => Ending::Output { mib: 0 },
    };
    let seconds = check_seconds(&format!("run {id}: seconds"), message.seconds, f64::INFINITY)?;
    let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let stderr = &message.error_output[message.error_output.len().saturating_sub(STDERR_BYTES)..];
    Ok(Run {
        ending,
        usage: Usage { cpu: time, wall: time, ..Usage::default() },
        stderr: decode(stderr).into_owned(),
        stdout: message.output,
        has_read_stdin: message.read_input,
        hindrance: None,
        repeats_killed_run: false,
        folder: String::new(),
        remote: Some((id, shorten(&message.detail, DETAIL_CHARS))),
    })
}

pub fn run(run: &Run, seconds: f64, words: &Words) -> api::Run {
    let ending = match Verdict::of_failure(&run.ending) {
        Verdict::RuntimeError => api::Ending::Crashed,
        Verdict::TimeLimit => api::Ending::TimeLimit,
        Verdict::MemoryLimit => api::Ending::MemoryLimit,
        Verdict::OutputLimit => api::Ending::OutputLimit,
        _ => api::Ending::Finished,
    };
    let (id, detail) = match &run.remote {
        Some(callers_own) => callers_own.clone(),
        None if run.ending == Ending::Finished => (0, String::new()),
        None => (0, words.of(&run.ending)),
    };
    api::Run {
        id,
        ending: ending.into(),
        output: run.stdout.clone(),
        seconds,
        error_output: run.stderr.clone().into(),
        detail,
        exit_code: match run.ending {
            Ending::ExitCode { code } if has_chosen_exit_code(run) => Some(code),
            _ => None,
        },
        read_input: run.has_read_stdin,
        reason: if run.remote.is_none() { kind_of(&run.ending) } else { String::new() },
        signal: if let Ending::Signal { name, .. } = &run.ending {
            name.clone()
        } else {
            String::new()
        },
    }
}

pub fn progress(Progress { stage, done, total, has_failed }: Progress) -> api::Progress {
    let is_fixing = stage == Stage::Fixing;
    let stage = match stage {
        Stage::Building => api::Stage::Unspecified,
        Stage::CompleteSet => api::Stage::CompleteSet,
        Stage::Sanitizing if !has_failed => api::Stage::FurtherInputs,
        Stage::FurtherInputs => api::Stage::FurtherInputs,
        Stage::Shrinking => api::Stage::Shrinking,
        Stage::Explaining | Stage::Sanitizing | Stage::Fixing => api::Stage::Explaining,
    };
    api::Progress {
        queue_position: 0,
        stage: stage.into(),
        done: done as i64,
        total: total as i64,
        has_failed,
        is_fixing,
    }
}

pub fn progress_of(message: api::Progress) -> Progress {
    let stage = match message.stage() {
        api::Stage::Unspecified => Stage::Building,
        api::Stage::CompleteSet => Stage::CompleteSet,
        api::Stage::FurtherInputs => Stage::FurtherInputs,
        api::Stage::Shrinking => Stage::Shrinking,
        api::Stage::Explaining if message.is_fixing => Stage::Fixing,
        api::Stage::Explaining => Stage::Explaining,
    };
    let is_counted = matches!(stage, Stage::CompleteSet | Stage::FurtherInputs);
    let (done, total) = if is_counted { (message.done, message.total) } else { (0, 0) };
    Progress { stage, done: done as u64, total: total as u64, has_failed: message.has_failed }
}

/// The proto's `Report`. `failure` is that of the findings or, if they have none, of a sanitized build.
pub fn findings(
    findings: &Findings,
    failure: Option<&Failure>,
    variant: Option<Variant>,
    settings: &Settings,
    words: &Words,
) -> api::Report {
    let score = findings.score;
    let report = api::Report {
        accepted: findings.verdict == Some(Verdict::Accepted) && failure.is_none(),
        tests: score.tests as i64,
        tests_passed: score.tests_passed as i64,
        further_passed: score.further_passed as i64,
        tests_passed_once_mended: findings
            .once_mended
            .as_ref()
            .map(|it| it.score.tests_passed as i64),
        hints: messages::hints(&findings.hints(), words),
        ran_alone: findings.ran_alone,
        excused_runs: findings.excuses.values().sum::<u64>() as i64,
        ..api::Report::default()
    };
    let Some(failure) = failure else {
        return report;
    };
    let secret_test = failure.secret.map_or(0, |(number, _)| number as i64);
    let example = &failure.example;
    if example.is_withheld {
        return api::Report { secret_test, ..report };
    }
    api::Report {
        secret_test,
        input: settings.text_to_hand_on(&example.test().input),
        expected: settings.text_to_hand_on(&example.test().answer),
        // What a sanitized build printed is not the program's.
        run: findings.failure.is_some().then(|| run(&example.run, example.seconds, words)),
        first_difference: failure::difference(failure, variant),
        conditions: failure.conditions.iter().map(|it| words.of(it)).collect(),
        test_name: failure.first.test().name.clone(),
        in_complete_set: failure.first_number < score.tests,
        minimal: failure.shrinking == Shrinking::Finished,
        shrinking_timed_out: failure.shrinking == Shrinking::OutOfTime,
        working: failure::working(failure, variant, words),
        svg: failure::svg(failure, variant, words),
        checker_message: match &example.objection {
            Some(Objection::Said(said)) => said.clone(),
            _ => String::new(),
        },
        ..report
    }
}

/// The parts of an assessment that a caller wants, and how they are worded.
pub struct Wanted {
    pub words: &'static Words,
    pub translations: bool,
    pub mask: Mask,
}

impl Wanted {
    pub fn of(&self, assessment: &Assessment) -> api::Assessment {
        let in_words = |words| self.mask.apply(whole(assessment, words));
        let others =
            Locale::ALL.into_iter().filter(|&it| self.translations && it != self.words.locale);
        let translation = |it: Locale| (it.code().to_owned(), in_words(self.words.translated(it)));
        api::Assessment { translations: others.map(translation).collect(), ..in_words(self.words) }
    }
}

fn whole(assessment: &Assessment, words: &Words) -> api::Assessment {
    let report = Report::of(assessment, words);
    let assessment = &*assessment.shown();
    let Allowances { is_constant, once_mended, fix_edits, is_fix_settled } = report.allowances;
    let message = |own: &Findings, failure| {
        let mut tested = findings(own, failure, assessment.variant, &assessment.settings, words);
        if let Some(run) = &mut tested.run {
            run.output.truncate(OUTPUT_BYTES);
            run.error_output = stderr_excerpt(&decode(&run.error_output)).into();
        }
        tested
    };
    let untested = api::Report { tests: report.testing.tests as i64, ..api::Report::default() };
    let tested = assessment.findings().map_or(untested, |it| message(it, assessment.failure()));
    let behind = assessment.findings().and_then(|it| it.once_mended.as_deref());
    let verdict =
        report.verdict.and_then(|it| api::assessment::Verdict::from_str_name(&it.to_string()));
    api::Assessment {
        verdict: verdict.unwrap_or_default().into(),
        variant: assessment
            .settings
            .folder
            .as_deref()
            .map(named)
            .or(assessment.variant.map(Variant::message)),
        report: Some(tested),
        text: terminal::plain_text(&report),
        fix: report.fix().zip(fix_edits).map(|(section, count)| api::Fix {
            edits: section.edits.clone(),
            edit_count: count as i64,
        }),
        is_fix_settled,
        is_constant,
        once_mended,
        problem_assumed: report.problem_assumed,
        passed_variant: assessment.passed_form.map(Variant::message),
        seems_for_another_problem: report.seems_for_another_problem,
        language: report.language,
        cpu_seconds: report.cpu_seconds,
        peak_mib: report.peak_mib,
        cause: report.cause,
        headline: report.headline,
        sections: report.sections,
        json: serde_json::Value::Object(report.json).to_string(),
        inputs_passed: report.private_passed as i64,
        generated_tests: report.generated_tests as i64,
        unsanitized: report.unsanitized,
        diagnostics: diagnostics::of_assessment(assessment),
        compile_error: match &assessment.outcome {
            Outcome::CompileError(error) => compiler_messages(error, words),
            _ => String::new(),
        },
        report_once_mended: behind.map(|it| message(it, it.failure.as_ref())),
        translations: Default::default(),
    }
}

/// What a server has said of the program called `name`.
pub fn report_of(name: &str, message: api::Assessment) -> Report {
    let verdict = Verdict::named(message.verdict().as_str_name());
    let tested = message.report.unwrap_or_default();
    let translations = message.translations.into_iter();
    Report {
        name: name.to_owned(),
        verdict,
        problem: Options::try_from(&message.variant.unwrap_or_default())
            .unwrap_or_default()
            .problem,
        problem_assumed: message.problem_assumed,
        seems_for_another_problem: message.seems_for_another_problem,
        language: message.language,
        testing: Testing {
            tests: tested.tests as u64,
            tests_passed: tested.tests_passed as u64,
            input: tested.input,
            hints: tested.hints,
            ran_alone: tested.ran_alone,
        },
        private_passed: message.inputs_passed as u64,
        generated_tests: message.generated_tests as u64,
        allowances: Allowances {
            is_constant: message.is_constant,
            once_mended: message.once_mended,
            fix_edits: message.fix.map(|fix| fix.edit_count as u64),
            is_fix_settled: message.is_fix_settled,
        },
        cpu_seconds: message.cpu_seconds,
        peak_mib: message.peak_mib,
        headline: message.headline,
        cause: message.cause,
        sections: message.sections,
        unsanitized: message.unsanitized,
        json: serde_json::from_str(&message.json).unwrap_or_default(),
        translations: translations.map(|(code, it)| (code, report_of(name, it))).collect(),
    }
}
