//! Checks requests, and turns them into sources and settings, and back.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use prost::Message;
use tonic::{Code, Status};

use super::errors::worded;
use crate::api;
use crate::curves::{Case, DEFAULT_SEED, Options, Variant, check};
use crate::locale::Locale;
use crate::problem::{Folder, MAX_TESTS};
use crate::report::Words;
use crate::runner::MIB;
use crate::settings::{DEFAULT_SHRINK_SECONDS, MAX_PARALLEL, Settings, own_cases};
use crate::source::{Language, Languages, Source, SourceFile, check_size};
use crate::text::shorten;

/// The longest name of a file, and of one part of it. Every usual file system takes both.
const NAME_BYTES: usize = 512;
const PART_BYTES: usize = 200;
/// A call keeps its own inputs to its end, and tiny ones take many times their size once read.
const SETTINGS_BYTES: usize = 256 << 10;
/// Orders beyond this many would only keep other programs' runs waiting.
const MOST_ORDERED: i64 = 16;
/// A run that is repeated alone holds up every other program, so each must be short.
const MOST_RUN_SECONDS: f64 = 60.0;
/// A call's own time ends long before.
const MOST_SHRINK_SECONDS: f64 = 1e7;

/// One of the values that the server adds to every request.
pub fn extension<T: Clone + Send + Sync + 'static>(request: &tonic::Request<impl Sized>) -> T {
    request.extensions().get().cloned().expect("the server adds it to every request")
}

/// Among a request's extensions, this says that the practice page has made it.
#[derive(Clone)]
pub struct FromPage;

/// The words for a request's `locale`, in the wording that suits its caller.
pub fn words_for(request: &tonic::Request<impl Sized>, locale: &str) -> &'static Words {
    let is_from_page = request.extensions().get::<FromPage>().is_some();
    if is_from_page { Words::for_page(Locale::nearest(locale)) } else { Words::nearest(locale) }
}

/// A program's source, and its language if the caller has chosen that.
pub fn source(
    program: Option<api::Program>,
    languages: Languages,
    words: &Words,
) -> Result<(Source, Option<&'static Language>), Status> {
    let api::Program { files, language, folder } = program.unwrap_or_default();
    let refuse = |cause: String| Status::invalid_argument(cause);
    let entry = files.first().ok_or_else(|| refuse("program.files must have a file".into()))?;
    let bytes = files.iter().map(|file| file.content.len()).sum();
    check_size(files.len(), bytes).map_err(|error| worded(Code::InvalidArgument, &error, words))?;
    check("the length of program.folder", folder.len() as i64, 0..=4096)?;
    for (index, file) in files.iter().enumerate() {
        if let Some(fault) = name_fault(&file.name, &files[..index]) {
            return Err(refuse(format!(
                "files[{index}]: the name {:?} {fault}",
                shorten(&file.name, 60)
            )));
        }
    }
    let names = || languages.all().map(|language| &language.name).join(", ");
    let chosen = languages.named(&language);
    let by_suffix = languages.of(entry.name.as_ref()).first().copied();
    let unknown = || {
        refuse(format!(
            "program.language, or the first file's suffix, must stand for one of: {}",
            names()
        ))
    };
    let language = if language.is_empty() { by_suffix } else { chosen }.ok_or_else(unknown)?;
    let files = files.into_iter().map(|file| SourceFile::new(file.name, &file.content)).collect();
    Ok((Source { language, folder, files }, chosen))
}

fn name_fault(name: &str, earlier: &[api::SourceFile]) -> Option<&'static str> {
    let is_folder_of = |outer: &str, inner: &str| {
        inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
    };
    if name.split('/').any(|part| matches!(part, "" | "." | "..")) || name.contains(['\\', '\0']) {
        Some(
            "must be a relative path with `/` between its parts, none of which is empty, `.` or `..`",
        )
    } else if name.len() > NAME_BYTES || name.split('/').any(|part| part.len() > PART_BYTES) {
        Some("is too long")
    } else if earlier
        .iter()
        .any(|it| it.name == name || is_folder_of(&it.name, name) || is_folder_of(name, &it.name))
    {
        Some("is repeated")
    } else {
        None
    }
}

pub fn options(variant: Option<api::Variant>) -> Result<Options, Status> {
    Ok(Options::try_from(&variant.unwrap_or_default())?)
}

/// The same, for a method that cannot recognise the problem.
pub fn variant(variant: Option<api::Variant>) -> Result<Variant, Status> {
    let options = options(variant)?;
    Ok(options.of(options
        .problem
        .ok_or_else(|| Status::invalid_argument("variant.problem must be set"))?))
}

/// Everything of a request but its program and its locale. `folder` is the problem that it has named.
pub fn settings(
    request: &api::JudgeProgramRequest,
    folder: Option<Arc<Folder>>,
    languages: Languages,
) -> Result<Settings, Status> {
    let options = options(request.variant.clone())?;
    let own = request.settings.clone().unwrap_or_default();
    let most_bytes =
        languages.all().filter_map(|language| language.limits().memory).max().unwrap_or(0);
    check("the size of settings", own.encoded_len() as i64, 0..=SETTINGS_BYTES as i64)?;
    let most_runs = if folder.is_some() { MAX_TESTS as i64 } else { i64::MAX };
    check("settings.runs", own.runs.unwrap_or(0), 0..=most_runs)?;
    if folder.is_some() && !own.inputs.is_empty() {
        return Err(Status::invalid_argument("settings.inputs are only for a built-in problem"));
    }
    check("settings.jobs", own.jobs, 0..=MAX_PARALLEL)?;
    check("settings.memory_limit_mib", own.memory_limit_mib, 0..=(most_bytes / MIB) as i64)?;
    let time_limit =
        check_seconds("settings.time_limit_seconds", own.time_limit_seconds, MOST_RUN_SECONDS)?;
    let shrink_seconds = own.shrink_seconds.unwrap_or(DEFAULT_SHRINK_SECONDS);
    Ok(Settings {
        options,
        folder,
        problem_limits: None,
        hides_secrets: true,
        likely_problem: Options::from_numbers(request.likely_problem, 0, false)?.problem,
        language: None,
        seed: request.seed.unwrap_or(DEFAULT_SEED),
        generated: own.runs.map(|runs| runs as u64),
        own: own_inputs(&own.inputs, &own.input_names, options)?,
        scores_own: own.score_inputs,
        time_limit: Some(Duration::from_secs_f64(time_limit)).filter(|time| !time.is_zero()),
        memory_limit: Some(own.memory_limit_mib as u64 * MIB).filter(|&bytes| bytes > 0),
        shrink_seconds: check_seconds(
            "settings.shrink_seconds",
            shrink_seconds,
            MOST_SHRINK_SECONDS,
        )?,
        parallel: Some(own.jobs.min(MOST_ORDERED) as usize).filter(|&runs| runs > 0),
        sanitizes: !own.no_sanitize,
        fixes: !own.no_fix,
    })
}

/// The variant that stands for a folder.
pub fn named(folder: &Folder) -> api::Variant {
    api::Variant { problem_name: folder.name.clone(), ..api::Variant::default() }
}

/// The request that has a server judge `source` with these settings, in every language.
pub fn judge_request(source: &Source, settings: &Settings) -> api::JudgeProgramRequest {
    let files = source.files.iter().map(|file| api::SourceFile {
        name: file.path.clone(),
        content: file.text.to_string().into(),
    });
    api::JudgeProgramRequest {
        program: Some(api::Program {
            files: files.collect(),
            language: settings.language.map(|language| language.name.clone()).unwrap_or_default(),
            folder: source.folder.clone(),
        }),
        variant: Some(settings.folder.as_deref().map_or(settings.options.message(), named)),
        locale: String::new(),
        wants_translations: true,
        read_mask: None,
        seed: Some(settings.seed),
        likely_problem: settings.likely_problem.map_or(0, |problem| problem.facts().id.into()),
        settings: Some(api::TestSettings {
            runs: settings.generated.map(|runs| runs as i64),
            inputs: settings.own.iter().map(|case| case.input.to_string()).collect(),
            input_names: settings.own.iter().map(|case| case.name.clone()).collect(),
            jobs: settings.parallel.unwrap_or(0) as i64,
            time_limit_seconds: settings.time_limit.unwrap_or_default().as_secs_f64(),
            memory_limit_mib: (settings.memory_limit.unwrap_or(0) / MIB) as i64,
            shrink_seconds: Some(settings.shrink_seconds),
            no_sanitize: !settings.sanitizes,
            score_inputs: settings.scores_own,
            no_fix: !settings.fixes,
        }),
    }
}

/// The problem and the settings of a call of `TestProgram`.
pub fn settings_of_start(start: &api::Start) -> Result<(Variant, Settings), Status> {
    if start.encoded_len() > SETTINGS_BYTES {
        return Err(Status::resource_exhausted(format!(
            "the Start has {} bytes, but may have at most {SETTINGS_BYTES}; send fewer inputs",
            start.encoded_len()
        )));
    }
    let variant = variant(start.variant.clone())?;
    let shrink_seconds = start.shrink_seconds.unwrap_or(DEFAULT_SHRINK_SECONDS);
    check("runs", start.runs.unwrap_or(0), 0..=i64::MAX)?;
    check("jobs", start.jobs, 0..=MAX_PARALLEL)?;
    check_seconds("time_limit_seconds", start.time_limit_seconds, f64::INFINITY)?;
    let settings = Settings {
        seed: start.seed.unwrap_or(DEFAULT_SEED),
        generated: start.runs.map(|runs| runs as u64),
        shrink_seconds: check_seconds("shrink_seconds", shrink_seconds, f64::INFINITY)?,
        own: own_inputs(&start.inputs, &start.input_names, variant.into())?,
        parallel: Some(start.jobs as usize).filter(|&runs| runs > 0),
        ..Settings::default()
    };
    Ok((variant, settings))
}

fn own_inputs(texts: &[String], names: &[String], options: Options) -> Result<Vec<Case>, Status> {
    let read = |(index, text): (usize, &String)| {
        let field = format!("inputs[{index}]");
        let cases = own_cases(names.get(index).unwrap_or(&field), text, options);
        cases.map_err(|fault| Status::invalid_argument(format!("{field}: {fault}")))
    };
    texts.iter().enumerate().map(read).flatten_ok().collect()
}

/// Checks that the field called `name` is a length of time.
pub fn check_seconds(name: &str, value: f64, most: f64) -> Result<f64, Status> {
    if (0.0..=most).contains(&value) {
        return Ok(value);
    }
    let allowed = if most.is_finite() { format!("0 to {most}") } else { "0 or more".to_owned() };
    Err(Status::invalid_argument(format!("{name} is {value}, but must be {allowed}")))
}

#[test]
fn a_bad_start_is_refused_with_its_cause() {
    let variant = Some(api::Variant { problem: 1, ..Default::default() });
    let start = || api::Start { variant: variant.clone(), ..Default::default() };
    for (start, cause) in [
        (api::Start::default(), "variant.problem must be set"),
        (api::Start { jobs: 257, ..start() }, "jobs is 257"),
        (api::Start { shrink_seconds: Some(f64::NAN), ..start() }, "shrink_seconds is NaN"),
        (
            api::Start { inputs: vec!["1\n51 1 1\n".into()], ..start() },
            "inputs[0]: line 2: generation is 51",
        ),
    ] {
        assert!(settings_of_start(&start).err().unwrap().message().starts_with(cause));
    }
}
