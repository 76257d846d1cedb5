//! Builds a copy of a source in a temporary folder, with whichever of its language's tools works.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path};
use std::time::Duration;

use itertools::Itertools;
use tempfile::TempDir;

use super::diagnostic::{self, Diagnostic};
use super::ending::Ending;
use super::language::Language;
use super::limits::{Clock, Limits, MIB};
use super::pool::Pool;
use super::process::{Folder, Launch};
use super::program::{BuildFolder, Program};
use super::source::Source;
use super::trouble::{Trouble, check_room};
use super::{platform, sanitizer};
use crate::text::decode;

/// Far more than a real solution needs, and little enough to stop an endless `#include`.
const COMPILER_LIMITS: Limits = Limits {
    clock: Clock::Cpu,
    time: Duration::from_secs(30),
    memory: Some(2048 * MIB),
    threads: 1024,
    files: Some(1024 * MIB),
};

/// Later errors mostly follow from the first ones.
const MESSAGE_LINES: usize = 20;
const MESSAGE_LINE_CHARS: usize = 300;

/// A compiler's refusal of a source.
#[derive(Clone, Debug)]
pub struct CompileError {
    /// How the compiler ended, which may be at a limit.
    pub ending: Ending,
    /// Its first messages, with the user's own file name.
    pub messages: String,
    pub first_error: Option<Diagnostic>,
}

pub type Built = Result<Program, CompileError>;

/// Builds a program that runs under `limits`. A source is blamed only if the same tool then builds a
/// trivial program, on a disk that has room.
pub async fn build(pool: &Pool, source: &Source, limits: Limits) -> Result<Built, Trouble> {
    let language = source.language;
    let mut broken = None;
    let tools = tools(language);
    for tool in &tools {
        match attempt(pool, tool, source, limits, &[]).await {
            Ok(Err(error)) => {
                check_room()?;
                match attempt(pool, tool, &trivial(language), limits, &[]).await? {
                    Ok(_) => return Ok(Err(error)),
                    Err(why) => {
                        broken = broken.or(Some(broken_tool(language, tool, &why.messages)))
                    }
                }
            }
            Err(Trouble::CannotStart { .. }) => {}
            built => return built,
        }
    }
    Err(broken.unwrap_or_else(|| Trouble::MissingTool {
        tool: tools[0].join(" "),
        install: language.install.to_owned(),
        variable: language.variable.unwrap_or("none").to_owned(),
    }))
}

/// Checks that a trivial program in `language` can be built, and runs as it should.
pub async fn check_toolchain(pool: &Pool, language: &'static Language) -> Result<(), Trouble> {
    let built = build(pool, &trivial(language), language.limits()).await?;
    let program = built.map_err(|why| broken_tool(language, &tools(language)[0], &why.messages))?;
    let run = program.run(pool, "", false).await?;
    if run.ending == Ending::Finished && run.stdout.trim_ascii() == b"1" {
        return Ok(());
    }
    let mut tool = program.launch.executable.display().to_string();
    if language.run.starts_with("{binary}") {
        tool = tools(language)[0].join(" ");
    }
    Err(broken_tool(
        language,
        &[tool],
        &(run.stderr + &decode(&run.stdout)),
    ))
}

fn trivial(language: &'static Language) -> Source {
    Source::new("test".into(), language, language.trivial.as_bytes())
}

fn broken_tool(language: &Language, tool: &[String], messages: &str) -> Trouble {
    Trouble::BrokenTool {
        tool: tool.join(" "),
        install: language.install.to_owned(),
        cause: messages.lines().take(3).join(" "),
    }
}

/// Builds a C or C++ program with sanitizers, and with room for them.
pub async fn build_sanitized(
    pool: &Pool,
    source: &Source,
    limits: Limits,
) -> Result<Program, Trouble> {
    let platform_flags = platform::SANITIZER_FLAGS.ok_or(Trouble::NoSanitizers)?;
    let mut flags: Vec<_> = sanitizer::FLAGS.split_whitespace().collect();
    flags.extend(platform_flags);
    for tool in tools(source.language) {
        match attempt(pool, &tool, source, sanitizer::relaxed(limits), &flags).await {
            Ok(Ok(mut program)) => {
                program
                    .launch
                    .environment
                    .extend(owned(&sanitizer::ENVIRONMENT));
                return Ok(program);
            }
            Ok(Err(why)) => {
                let cause = why.messages.lines().next().unwrap_or_default().to_owned();
                return Err(Trouble::System { cause });
            }
            Err(Trouble::CannotStart { .. }) => {}
            Err(trouble) => return Err(trouble),
        }
    }
    Err(Trouble::NoSanitizers)
}

/// The commands to try, each as its words. A variable may hold several, as in `CXX="ccache g++"`.
fn tools(language: &Language) -> Vec<Vec<String>> {
    let chosen = language.variable.and_then(|name| std::env::var(name).ok());
    let Some(chosen) = chosen.filter(|value| !value.trim().is_empty()) else {
        return language
            .tools
            .iter()
            .map(|&tool| vec![tool.into()])
            .collect();
    };
    let mut words: Vec<_> = chosen.split_whitespace().map(str::to_owned).collect();
    if Path::new(&chosen).is_file() {
        words = vec![chosen];
    }
    // The compiler runs in the build folder, from where a relative path leads nowhere.
    if words[0].contains(std::path::is_separator)
        && let Ok(path) = std::path::absolute(&words[0])
    {
        words[0] = path.display().to_string();
    }
    vec![words]
}

async fn attempt(
    pool: &Pool,
    tool: &[String],
    source: &Source,
    limits: Limits,
    flags: &[&str],
) -> Result<Built, Trouble> {
    let (language, copy) = (source.language, source.copy());
    let files = [(&*copy.file_name, &*copy.text)];
    let folder = folder_with(files.iter().chain(language.support));
    let folder = folder.map_err(|error| check_room().err().unwrap_or(error.into()))?;
    let path = folder.path().to_owned();
    let build_folder = BuildFolder {
        folder,
        copy_name: copy.file_name.clone(),
        source: source.clone(),
    };

    let heap = (2 * limits.memory.unwrap_or_default() / MIB).clamp(16, 1 << 20);
    let fill = |command: &str, tool: &str| -> Vec<OsString> {
        let values = [
            ("{binary}", format!("{{folder}}/program{EXE_SUFFIX}")),
            ("/", MAIN_SEPARATOR_STR.to_owned()),
            ("{heap}", heap.to_string()),
            ("{source}", copy.file_name.clone()),
            ("{class}", copy.main_class.clone()),
            ("{tool}", tool.to_owned()),
            ("{folder}", path.display().to_string()),
        ];
        let fill_word = |word: &str| {
            let replace = |word: String, (key, value): &(&str, String)| word.replace(key, value);
            values.iter().fold(word.to_owned(), replace).into()
        };
        command.split_whitespace().map(fill_word).collect()
    };

    let mut arguments: Vec<_> = tool[1..].iter().map(OsString::from).collect();
    arguments.extend(fill(language.build, &tool[0]));
    arguments.extend(
        language
            .platform_flags
            .iter()
            .chain(flags)
            .map(OsString::from),
    );
    let compiler = Launch {
        executable: tool[0].clone().into(),
        arguments,
        environment: owned(language.environment),
        folder: Folder::Given(path.clone()),
        limits: COMPILER_LIMITS,
        uses_files: false,
    };
    let run = pool.run(&compiler, "", false).await?;
    let messages = build_folder.translate(&run.stderr);
    if run.ending != Ending::Finished {
        return Ok(Err(CompileError {
            ending: run.ending,
            first_error: diagnostic::first_error(&messages, source),
            messages: first_messages(&messages),
        }));
    }
    // An interpreter's check may print the path that starts it soonest.
    let printed = decode(&run.stdout);
    let interpreter = Some(printed.trim()).filter(|path| Path::new(path).is_file());
    let mut words = fill(language.run, interpreter.unwrap_or(&tool[0]));
    Ok(Ok(Program {
        launch: Launch {
            executable: words.remove(0),
            arguments: words,
            folder: Folder::Own,
            limits,
            ..compiler
        },
        build_folder: Some(build_folder.into()),
        warnings: diagnostic::warnings(&messages, source),
    }))
}

fn folder_with<'a>(
    files: impl Iterator<Item = &'a (&'a str, &'a str)>,
) -> std::io::Result<TempDir> {
    let folder = TempDir::with_prefix("dragon-build-")?;
    for (name, text) in files {
        let path = folder.path().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    Ok(folder)
}

/// What a compiler that failed said first, from its first error on if warnings come before that.
fn first_messages(messages: &str) -> String {
    let lines = messages.lines().collect_vec();
    let first = |words| lines.iter().position(|line| line.contains(words));
    let error =
        first(": error: ").filter(|&error| first(": warning: ").is_some_and(|at| at < error));
    let shown = lines[error.unwrap_or(0)..].iter().take(MESSAGE_LINES);
    shown
        .map(|line| String::from_iter(line.chars().take(MESSAGE_LINE_CHARS)))
        .join("\n")
}

fn owned(variables: &[(&str, Option<&str>)]) -> Vec<(String, Option<String>)> {
    let own = |&(name, value): &(&str, Option<&str>)| (name.into(), value.map(Into::into));
    variables.iter().map(own).collect()
}
