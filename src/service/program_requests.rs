//! Checks the requests of `ProgramService`, before they take a place in the queue.

use std::time::Duration;

use itertools::Itertools;
use prost::Message;
use tonic::Status;

use crate::api;
use crate::assess::Settings;
use crate::curves::{DEFAULT_SEED, Options, check};
use crate::explain::{DEFAULT_SHRINK_SECONDS, MAX_PARALLEL, own_cases};
use crate::locale::Locale;
use crate::report::Words;
use crate::runner::MIB;
use crate::source::{Language, Languages, Source, SourceFile, check_size};
use crate::text::shorten;

/// The longest name of a file, and of one part of it. Every usual file system takes both.
const NAME_BYTES: usize = 512;
const PART_BYTES: usize = 200;
/// A call keeps its own inputs to its end, and tiny ones take many times their size once read.
const SETTINGS_BYTES: usize = 256 << 10;
/// Orders beyond this many would only keep other programs' runs waiting.
const MOST_ORDERED: i64 = 16;
/// Runs that are under way when a call's time ends may finish, so each must be short.
const MOST_RUN_SECONDS: f64 = 60.0;
/// A call's own time ends long before.
const MOST_SHRINK_SECONDS: f64 = 1e7;

pub fn words(locale: &str) -> Result<&'static Words, Status> {
    let known = Locale::with_code(locale).or(locale.is_empty().then_some(Locale::En));
    known.map(Words::new).ok_or_else(|| {
        Status::invalid_argument(format!(
            "locale is {:?}, but must be en or ko",
            shorten(locale, 20)
        ))
    })
}

/// A program's source, and its language if the caller has chosen that.
pub fn source(
    program: Option<api::Program>,
    languages: Languages,
) -> Result<(Source, Option<&'static Language>), Status> {
    let api::Program { files, language, folder } = program.unwrap_or_default();
    let refuse = |cause: String| Status::invalid_argument(cause);
    let entry = files.first().ok_or_else(|| refuse("program.files must have a file".into()))?;
    let bytes = files.iter().map(|file| file.content.len()).sum();
    check_size(files.len(), bytes).map_err(|error| refuse(Words::english().of(&error)))?;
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
    let by_suffix =
        || languages.of(entry.name.as_ref()).first().copied().filter(|_| language.is_empty());
    let unknown = || {
        refuse(format!(
            "program.language, or the first file's suffix, must stand for one of: {}",
            names()
        ))
    };
    let language = chosen.or_else(by_suffix).ok_or_else(unknown)?;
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

/// Everything of a request but its program and its locale.
pub fn settings(
    request: &api::JudgeProgramRequest,
    languages: Languages,
) -> Result<Settings, Status> {
    let options = Options::try_from(request.variant.unwrap_or_default())?;
    let own = request.settings.clone().unwrap_or_default();
    let most_mib =
        languages.all().filter_map(|language| language.limits().memory).max().unwrap_or(0) / MIB;
    check("the size of settings", own.encoded_len() as i64, 0..=SETTINGS_BYTES as i64)?;
    check("settings.runs", own.runs.unwrap_or(0), 0..=i64::MAX)?;
    check("settings.jobs", own.jobs, 0..=MAX_PARALLEL)?;
    check("settings.memory_limit_mib", own.memory_limit_mib, 0..=most_mib as i64)?;
    let seconds = |name, value: f64, most| match (0.0..=most).contains(&value) {
        true => Ok(value),
        false => Err(Status::invalid_argument(format!(
            "settings.{name} is {value}, but must be 0 to {most}"
        ))),
    };
    let time_limit = Duration::from_secs_f64(seconds(
        "time_limit_seconds",
        own.time_limit_seconds,
        MOST_RUN_SECONDS,
    )?);
    Ok(Settings {
        options,
        likely_problem: Options::from_numbers(request.likely_problem, 0, false)?.problem,
        language: None,
        seed: request.seed.unwrap_or(DEFAULT_SEED),
        generated: own.runs.map(|runs| runs as u64),
        own: own_cases(&own.inputs, &own.input_names, options)?,
        scores_own: own.score_inputs,
        time_limit: Some(time_limit).filter(|time| !time.is_zero()),
        memory_limit: Some(own.memory_limit_mib as u64 * MIB).filter(|&bytes| bytes > 0),
        shrink_seconds: seconds(
            "shrink_seconds",
            own.shrink_seconds.unwrap_or(DEFAULT_SHRINK_SECONDS),
            MOST_SHRINK_SECONDS,
        )?,
        parallel: Some(own.jobs.min(MOST_ORDERED) as usize).filter(|&runs| runs > 0),
        sanitizes: !own.no_sanitize,
    })
}
