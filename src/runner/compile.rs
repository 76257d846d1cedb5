//! Builds a copy of a source in a temporary folder.

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::advice::{self, Advice};
use super::copy::{Copy, ROOT};
use super::diagnostic::{self, Diagnostic};
use super::ending::Ending;
use super::error::JudgeError;
use super::limits::{Clock, Limits, MIB};
use super::pool::Pool;
use super::process::{Folder, Launch};
use super::program::{BuildFolder, Program};
use super::scratch::Scratch;
use super::source::Source;
use super::syntax::{Family, has_word};
use super::toolchain::Toolchain;
use super::{cache, platform, sanitizer};

/// Far more than a real solution needs, and little enough to stop an endless `#include`. Each of a
/// compiler's threads reserves a whole stack, so that is the usual one.
const COMPILER_LIMITS: Limits = Limits {
    clock: Clock::Cpu,
    time: Duration::from_secs(30),
    memory: Some(2048 * MIB),
    stack: Some(8 * MIB),
    threads: 1024,
    files: Some((10_000, 1024 * MIB)),
};
/// The stack of each of Java's threads on Baekjoon.
const JAVA_STACK_MIB: u64 = 512;
/// Later errors mostly follow from the first ones.
const MESSAGE_LINES: usize = 20;
const MESSAGE_LINE_CHARS: usize = 300;

/// The precompiled header. GCC takes `NAME.gch` in place of a header that is included before all else.
pub const HEADER: &str = "usual.h";

/// A compiler's refusal of a source.
#[derive(Clone, Debug)]
pub struct CompileError {
    /// How the compiler ended, which may be at a limit.
    pub ending: Ending,
    /// Its first messages, with the user's own file names.
    pub messages: String,
    pub first_error: Option<Diagnostic>,
    pub advice: Option<Advice>,
}

pub type Built = Result<Program, CompileError>;

/// One attempt to build a source.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub toolchain: &'a Toolchain,
    pub source: &'a Source,
    /// The limits that the program will run under.
    pub limits: Limits,
    pub is_sanitized: bool,
    /// The files that fill the build's cache before it starts.
    pub cache: Option<&'a Path>,
    /// The folder of a precompiled header to use.
    pub header: Option<&'a Path>,
    /// The source is itself a header, to be precompiled.
    pub is_header: bool,
}

impl Build<'_> {
    /// The other files were found by the names that they define, which may be a coincidence. So if they
    /// do not build together, the entry is tried alone.
    pub async fn run(self, pool: &Pool) -> Result<Built, JudgeError> {
        let built = self.attempt(pool, Copy::of(self.source)).await?;
        let mut alone = Copy::of(self.source);
        if built.is_ok() || alone.units.len() == 1 || self.source.language.family == Family::Python
        {
            return Ok(built);
        }
        alone.units.truncate(1);
        Ok(self.attempt(pool, alone).await?.or(built))
    }

    async fn attempt(self, pool: &Pool, copy: Copy) -> Result<Built, JudgeError> {
        let Self { toolchain, source, .. } = self;
        let (language, scratch) = (source.language, Scratch::for_build()?);
        let folder = scratch.path();
        copy.write(&folder)?;
        self.cache.map(|from| cache::copy(from, &folder.join(cache::FOLDER))).transpose()?;
        let values = self.placeholders(&copy, &folder);
        let build_folder =
            BuildFolder { scratch, copy, source: source.clone(), prefixes: toolchain.prefixes() };

        let mut environment = toolchain.environment();
        environment.values_mut().for_each(|value| *value = fill(value, &values).concat());
        let launch = |words: Vec<&String>, limits, folder| {
            let mut words =
                words.into_iter().flat_map(|word| fill(word, &values)).map(OsString::from);
            let executable = words.next().unwrap_or_default();
            Launch {
                executable,
                arguments: words.collect(),
                environment: environment.clone(),
                folder,
                readable: toolchain.readable(),
                limits,
                uses_files: false,
            }
        };

        let mut messages = String::new();
        if !language.build.0.is_empty() {
            let (flags, seconds) = (
                self.flags(),
                language.build_seconds.map(|it| Duration::from_secs(it.get().into())),
            );
            let limits =
                Limits { time: seconds.unwrap_or(COMPILER_LIMITS.time), ..COMPILER_LIMITS };
            let mut compiler = launch(
                language.build.0.iter().chain(&flags).collect(),
                limits,
                Folder::Given(folder.clone()),
            );
            // These come straight after the tool's own words.
            let first: Vec<OsString> = match self.header {
                Some(header) => vec!["-include".into(), header.join(HEADER).into()],
                None if self.is_header => vec!["-x".into(), "c++-header".into()],
                None => Vec::new(),
            };
            let at = (toolchain.command.len() - 1).min(compiler.arguments.len());
            compiler.arguments.splice(at..at, first);
            compiler.readable.extend(self.header.map(Path::to_owned));
            let run = pool.run(&compiler, "", false).await?;
            messages = build_folder.translate(&(run.stderr + &crate::text::decode(&run.stdout)));
            let narrowing = diagnostic::narrowed_constant(&messages, source);
            if run.ending != Ending::Finished || narrowing.is_some() {
                return Ok(Err(CompileError {
                    ending: if run.ending == Ending::Finished {
                        Ending::ExitCode { code: 1 }
                    } else {
                        run.ending
                    },
                    first_error: diagnostic::first_error(&messages, source).or(narrowing),
                    advice: advice::on_building(&messages, source),
                    messages: first_messages(&messages),
                }));
            }
            // The sandbox keeps a linker from making its output executable.
            platform::make_executable(&folder.join(format!("program{EXE_SUFFIX}")));
        }
        let mut launch = launch(language.run.0.iter().collect(), self.limits, Folder::Own);
        launch.readable.push(folder);
        if self.is_sanitized {
            launch.limits = sanitizer::relaxed(self.limits);
            launch
                .environment
                .extend(sanitizer::ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
        }
        Ok(Ok(Program {
            launch,
            build_folder: Some(build_folder.into()),
            warnings: diagnostic::warnings(&messages, source),
        }))
    }

    /// The flags that follow the language's own.
    fn flags(self) -> Vec<String> {
        let language = self.source.language;
        let by_version = language
            .flags_for_version
            .iter()
            .filter(|(words, _)| self.toolchain.version.contains(*words));
        let is_used = |word: &str| self.source.files.iter().any(|file| has_word(&file.text, word));
        let by_word = language.flags_for_word.iter().filter(|(word, _)| is_used(word));
        let listed = by_version
            .chain(by_word)
            .map(|(_, flags)| &flags.0)
            .unique()
            .flatten()
            .map(String::as_str);
        let of_platform = match language.family {
            Family::C => platform::C_FLAGS,
            Family::Rust => platform::RUST_FLAGS,
            _ => &[],
        };
        let sanitizing = sanitizer::FLAGS
            .split(' ')
            .chain(platform::SANITIZER_FLAGS.unwrap_or_default().iter().copied());
        listed
            .chain(of_platform.iter().copied())
            .chain(sanitizing.filter(|_| self.is_sanitized))
            .map(str::to_owned)
            .collect()
    }

    /// What each placeholder stands for: one word or several.
    fn placeholders(self, copy: &Copy, folder: &Path) -> HashMap<&'static str, Vec<String>> {
        let (toolchain, show) = (self.toolchain, |path: &Path| vec![path.display().to_string()]);
        let sources = copy.units.iter().map(|unit| format!("{ROOT}/{unit}")).collect_vec();
        let includes = ["", "/include", "/src"]
            .iter()
            .flat_map(|inner| ["-iquote".to_owned(), format!("{ROOT}{inner}")]);
        // Java reserves its heap, and a stack for each of a dozen threads, before it runs anything.
        let room = platform::memory_cap().map_or(u64::MAX, |bytes| bytes / MIB);
        let heap =
            (2 * self.limits.memory.unwrap_or_default() / MIB).min(room / 4).clamp(16, 1 << 20);
        HashMap::from([
            ("{tool}", toolchain.command.clone()),
            ("{bin}", show(toolchain.bin())),
            ("{needed}", show(toolchain.needed.as_deref().unwrap_or(toolchain).bin())),
            ("{folder}", show(folder)),
            ("{root}", vec![ROOT.to_owned()]),
            ("{source}", sources[..1].to_vec()),
            ("{sources}", sources),
            ("{names}", copy.units.iter().map(|unit| format!("./{unit}")).collect()),
            ("{includes}", includes.collect()),
            ("{binary}", show(&folder.join(format!("program{EXE_SUFFIX}")))),
            ("{class}", vec![copy.main_class.clone()]),
            ("{heap}", vec![heap.to_string()]),
            ("{stack}", vec![JAVA_STACK_MIB.min(room / 32).max(1).to_string()]),
        ])
    }
}

/// A word of a template with its placeholders filled in. What they hold is never read as one.
fn fill(word: &str, values: &HashMap<&str, Vec<String>>) -> Vec<String> {
    values.get(word).cloned().unwrap_or_else(|| {
        let fill_end = |piece: &str| {
            let value = piece.rfind('{').and_then(|at| Some((at, values.get(&piece[at..])?)));
            value.map_or(piece.to_owned(), |(at, value)| piece[..at].to_owned() + &value.join(" "))
        };
        vec![word.split_inclusive('}').map(fill_end).collect()]
    })
}

/// What a compiler that failed said first, from its first error on if warnings come before that.
fn first_messages(messages: &str) -> String {
    // Older GCC remarks on a flag that is there for newer GCC.
    let lines = messages.lines().filter(|line| !line.starts_with("cc1: warning")).collect_vec();
    let first = |words| lines.iter().position(|line| line.contains(words));
    let error = first(": error: ")
        .into_iter()
        .chain(first("undefined reference"))
        .min()
        .filter(|&error| first(": warning: ").is_some_and(|at| at < error));
    let shown = lines[error.unwrap_or(0)..].iter().take(MESSAGE_LINES);
    shown.map(|line| String::from_iter(line.chars().take(MESSAGE_LINE_CHARS))).join("\n")
}
