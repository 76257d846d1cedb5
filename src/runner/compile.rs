//! Builds a copy of a source in a temporary folder.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::advice::{self, Advice};
use super::build_folder::{BuildFolder, ROOT};
use super::ending::Ending;
use super::limits::{Clock, Limits, MIB, OUTPUT_BYTES};
use super::messages::{
    compiler_excerpt, first_error, fix_its, narrowed_constant, places, warnings, was_killed,
};
use super::pool::Pool;
use super::process::{Folder, Launch};
use super::program::Program;
use super::toolchain::Toolchain;
use super::{cache, platform, sanitizer};
use crate::error::JudgeError;
use crate::source::{Diagnostic, Family, FixIt, Source, StagedSource};
use crate::text::{Text, decode};

/// Far more than a real solution needs, and little enough to stop an endless `#include`. Each of a
/// compiler's threads reserves a whole stack, so the stack has only the usual size.
const COMPILER_LIMITS: Limits = Limits {
    clock: Clock::Cpu,
    time: Duration::from_secs(30),
    memory: Some(2048 * MIB),
    stack: Some(8 * MIB),
    threads: 1024,
    files: Some((10_000, 1024 * MIB)),
    output: OUTPUT_BYTES,
};
/// The stack of each of Java's threads on Baekjoon.
const JAVA_STACK_MIB: u64 = 512;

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
    /// The lines of the source that `messages` name.
    pub places: Vec<Diagnostic>,
    pub advice: Option<Advice>,
    /// What it suggests for its errors.
    pub fix_its: Vec<FixIt>,
    pub(super) all_messages: String,
}

pub type Built = Result<Program, CompileError>;
/// What each placeholder of a command stands for: one word or several.
type Placeholders = HashMap<&'static str, Vec<String>>;

/// One attempt to build a source.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub toolchain: &'a Arc<Toolchain>,
    pub source: &'a Source,
    /// The limits that the program will run under.
    pub limits: Limits,
    pub is_sanitized: bool,
    pub is_bundle: bool,
    /// The files that fill the build's cache before it starts.
    pub cache: Option<&'a Path>,
    pub header: Header<'a>,
    pub optimization: Optimization,
    /// What an earlier build of the same source has left. The compiler is then not run.
    pub kept: Option<&'a Path>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Optimization {
    Usual,
    /// For a program in C or C++ that takes far longer to build than to run.
    Off,
}

/// What a build has to do with headers that the source does not name.
#[derive(Clone, Copy)]
pub enum Header<'a> {
    Unused,
    /// It uses the precompiled one in this folder.
    In(&'a Path),
    /// The source is the header, which is to be precompiled.
    BeingMade,
    /// It includes the source's [implied headers](Source::implied_headers).
    Implied,
}

impl Build<'_> {
    /// Where a `long` is narrower than the judge's, the source is widened. Only if that does not build,
    /// as with an overload for each of the two types, is it taken as it stands.
    pub async fn run(self, pool: &Pool) -> Result<Built, JudgeError> {
        if platform::HAS_NARROW_LONG
            && let Some(wide) = self.source.with_wide_long()
            && let Ok(program) = self.run_on(pool, StagedSource::of(&wide)).await?
        {
            return Ok(Ok(program));
        }
        self.run_on(pool, StagedSource::of(self.source)).await
    }

    /// The other files were found by the names that they define, which may be a coincidence. So if they
    /// do not build together, the entry is tried alone.
    async fn run_on(self, pool: &Pool, mut staged: StagedSource) -> Result<Built, JudgeError> {
        let built = self.attempt(pool, &staged).await?;
        if built.is_ok() || staged.units.len() == 1 || self.source.language.family == Family::Python
        {
            return Ok(built);
        }
        staged.units.truncate(1);
        Ok(self.attempt(pool, &staged).await?.or(built))
    }

    pub async fn attempt(self, pool: &Pool, staged: &StagedSource) -> Result<Built, JudgeError> {
        let Self { toolchain, source, .. } = self;
        let folder = BuildFolder::new(source, staged, toolchain)?;
        if let Some(kept) = self.cache {
            cache::copy(kept, &folder.path().join(cache::FOLDER))?;
        }
        let values = self.placeholders(staged, &folder);
        let mut messages = String::new();
        if let Some(kept) = self.kept {
            cache::copy(kept, &folder.path())?;
        } else if !source.language.build.0.is_empty() {
            let ending;
            (ending, messages) = compile(&self.compiler(&folder, &values), &folder, pool).await?;
            let narrowing = narrowed_constant(&messages, source);
            if ending != Ending::Finished || narrowing.is_some() {
                let excerpt = compiler_excerpt(&messages);
                let places = places(&excerpt, source);
                return Ok(Err(CompileError {
                    ending: match ending {
                        Ending::Finished => Ending::ExitCode { code: 1 },
                        other => other,
                    },
                    first_error: first_error(&messages, source).or(narrowing),
                    advice: advice::on_building(&messages, source),
                    places,
                    messages: excerpt,
                    fix_its: fix_its(&messages, source, "error: "),
                    all_messages: messages,
                }));
            }
            // A sandbox that has no broker keeps a linker from making its output executable.
            platform::make_executable(&folder.binary());
        }
        let mut launch = self.launch(&source.language.run.0, &values);
        launch.readable.push(folder.path());
        if self.is_sanitized {
            launch.limits = sanitizer::relaxed(self.limits);
            let variables = sanitizer::ENVIRONMENT.map(|(name, value)| (name.into(), value.into()));
            launch.environment.extend(variables);
        }
        let warnings = warnings(&messages, source);
        let fix_its = fix_its(&messages, source, "warning: ");
        Ok(Ok(Program { launch, build_folder: Some(folder.into()), warnings, fix_its }))
    }

    /// A confined run of the command that has these words.
    fn launch(self, words: &[String], values: &Placeholders) -> Launch {
        let mut words = words.iter().flat_map(|word| fill(word, values)).map(OsString::from);
        let command = Launch::new(words.next().unwrap_or_default(), words.collect(), self.limits);
        let mut environment = self.toolchain.environment();
        environment.values_mut().for_each(|value| *value = fill(value, values).concat());
        Launch { folder: Folder::Own, environment, readable: self.toolchain.readable(), ..command }
    }

    fn compiler(self, folder: &BuildFolder, values: &Placeholders) -> Launch {
        let language = self.source.language;
        let mut compiler = self.launch(&[&language.build.0[..], &self.flags()].concat(), values);
        compiler.folder = Folder::Given(folder.path());
        compiler.limits = COMPILER_LIMITS;
        if let Some(seconds) = language.build_seconds {
            compiler.limits.time = Duration::from_secs(seconds.get().into());
        }
        let first: Vec<OsString> = match self.header {
            Header::Unused => return compiler,
            Header::In(kept) => {
                compiler.readable.push(kept.to_owned());
                vec!["-include".into(), kept.join(HEADER).into()]
            }
            Header::BeingMade => vec!["-x".into(), "c++-header".into()],
            Header::Implied => {
                let headers = self.source.implied_headers().into_iter();
                headers.flat_map(|header| ["-include".into(), header.into()]).collect()
            }
        };
        // These come straight after the tool's own words.
        let at = (self.toolchain.command.len() - 1).min(compiler.arguments.len());
        compiler.arguments.splice(at..at, first);
        compiler
    }

    /// The flags that follow the language's own.
    fn flags(self) -> Vec<String> {
        let language = self.source.language;
        let version = &self.toolchain.version;
        let by_version = language.flags_for_version.iter().filter(|(it, _)| version.contains(*it));
        let by_word = language.flags_for_word.iter().filter(|(it, _)| self.source.has_word(it));
        let listed = by_version.chain(by_word).map(|(_, flags)| &flags.0).unique();
        let mut flags = listed.flatten().map(String::as_str).collect_vec();
        match language.family {
            Family::C => flags.extend(platform::C_FLAGS),
            Family::Rust => flags.extend(platform::RUST_FLAGS),
            _ => {}
        }
        if self.is_sanitized {
            flags.extend(sanitizer::FLAGS.split(' '));
            flags.extend(platform::SANITIZER_FLAGS.unwrap_or_default());
        }
        if self.optimization == Optimization::Off && language.family == Family::C {
            flags.push("-O0");
        }
        if self.is_bundle {
            flags.extend(language.search.flags.0.iter().map(String::as_str));
        }
        flags.into_iter().map(str::to_owned).collect()
    }

    fn placeholders(self, staged: &StagedSource, folder: &BuildFolder) -> Placeholders {
        let toolchain = self.toolchain;
        let show = |path: &Path| vec![path.display().to_string()];
        let sources = staged.units.iter().map(|unit| format!("{ROOT}/{unit}")).collect_vec();
        let includes = ["", "/include", "/src"].map(|it| ["-iquote".into(), format!("{ROOT}{it}")]);
        // Java reserves its heap, and a stack for each of a dozen threads, before it runs anything.
        let room = platform::memory_cap().map_or(u64::MAX, |bytes| bytes / MIB);
        let heap =
            (2 * self.limits.memory.unwrap_or_default() / MIB).min(room / 4).clamp(16, 1 << 20);
        HashMap::from([
            ("{tool}", toolchain.command.clone()),
            ("{bin}", show(toolchain.bin())),
            ("{needed}", show(toolchain.needed.as_deref().unwrap_or(toolchain).bin())),
            ("{folder}", show(&folder.path())),
            ("{root}", vec![ROOT.to_owned()]),
            ("{source}", sources[..1].to_vec()),
            ("{sources}", sources),
            ("{names}", staged.units.iter().map(|unit| format!("./{unit}")).collect()),
            ("{includes}", includes.concat()),
            ("{binary}", show(&folder.binary())),
            ("{class}", vec![staged.main_class.clone()]),
            ("{and}", vec![if cfg!(windows) { ";" } else { ":" }.to_owned()]),
            ("{heap}", vec![heap.to_string()]),
            ("{stack}", vec![JAVA_STACK_MIB.min(room / 32).max(1).to_string()]),
        ])
    }
}

/// Runs a compiler, and returns how it ended and what it said. It is an error if it has failed through
/// what may be this machine's fault.
async fn compile(
    compiler: &Launch,
    folder: &BuildFolder,
    pool: &Pool,
) -> Result<(Ending, String), JudgeError> {
    for alone in [false, true] {
        let run = pool.run(compiler, &Text::default(), alone).await?;
        let messages = folder.with_users_names(&(run.stderr + &decode(&run.stdout)));
        if run.ending == Ending::Finished {
            return Ok((run.ending, messages));
        }
        if let Some(hindrance) = run.hindrance.or(platform::low_ulimit(&compiler.limits, false)) {
            return Err(hindrance);
        }
        if !was_killed(&run.ending, &messages, &folder.source) {
            return Ok((run.ending, messages));
        }
    }
    Err(JudgeError::Killed)
}

/// A word of a template with its placeholders filled in. What they hold is never read as one.
fn fill(word: &str, values: &Placeholders) -> Vec<String> {
    values.get(word).cloned().unwrap_or_else(|| {
        let fill_end = |piece: &str| {
            let value = piece.rfind('{').and_then(|at| Some((at, values.get(&piece[at..])?)));
            value.map_or(piece.to_owned(), |(at, value)| piece[..at].to_owned() + &value.join(" "))
        };
        vec![word.split_inclusive('}').map(fill_end).collect()]
    })
}
