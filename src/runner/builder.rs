//! Builds sources with the machine's toolchains, and tells a toolchain's failures from a source's.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::Mutex;

use super::compile::{Build, Built, CompileError, Header, Optimization};
use super::ending::Ending;
use super::limits::Limits;
use super::pool::Pool;
use super::precompiled::Precompiled;
use super::program::Program;
use super::toolchain::{Stamp, Toolchain, broken_tool};
use super::{cache, platform, scratch};
use crate::error::JudgeError;
use crate::source::{Language, Languages, Source, StagedSource};
use crate::text::{Text, decode};

/// Its clones share the toolchains that have been found.
#[derive(Clone)]
pub struct Builder {
    pub pool: Pool,
    pub languages: Languages,
    /// By language. Each is looked for when it is first needed, again for as long as that fails, and again
    /// when it has changed.
    installed: Arc<HashMap<&'static str, Mutex<Option<Arc<Installed>>>>>,
}

struct Installed {
    toolchain: Arc<Toolchain>,
    cache: Option<PathBuf>,
    /// Without sanitizers, and with them.
    headers: [Precompiled; 2],
}

impl Builder {
    pub fn new(pool: Pool, languages: Languages) -> Self {
        scratch::remove_stale();
        let installed =
            languages.all().map(|language| (&*language.name, Mutex::default())).collect();
        Self { pool, languages, installed: Arc::new(installed) }
    }

    /// The same builder, whose builds and runs are charged to no caller's time.
    pub fn unlimited(&self) -> Self {
        Self { pool: self.pool.with_budget(None), ..self.clone() }
    }

    /// Builds a program that runs under `limits`. A source is blamed only if its toolchain then builds
    /// a trivial program, on a disk that has room.
    pub async fn build(&self, source: &Source, limits: Limits) -> Result<Built, JudgeError> {
        let (installed, built) = self.build_with_current_tools(source, limits, false).await?;
        if !matches!(built, Ok(Ok(_)) | Err(JudgeError::LowUlimit { .. })) {
            scratch::check_room()?;
            self.build_trivial(&installed).await?;
        }
        if matches!(built, Ok(Err(_))) && source.has_main_outside_a_class() {
            let shortest = Source::new("Main.java", source.language, b"void main() {}");
            let built =
                installed.build(&shortest, limits).run(&self.pool.with_budget(None)).await?;
            built.map_err(|_| JudgeError::NeedsJava25)?;
        }
        built
    }

    /// Builds one of a problem's own programs. What the compiler makes is kept in the user's cache, and so is
    /// made only once.
    pub async fn build_once(
        &self,
        source: &Source,
        limits: Limits,
        optimization: Optimization,
    ) -> Result<Built, JudgeError> {
        let installed = self.installed(source.language).await?;
        let files: Vec<_> = source.files.iter().map(|file| (&file.path, &file.text)).collect();
        let path =
            cache::path(&installed.toolchain, (&source.language.build.0, optimization, files));
        let build = Build { optimization, ..installed.build(source, limits) };
        if let Some(kept) = path.as_deref().filter(|path| path.is_dir()) {
            return Build { kept: Some(kept), cache: None, ..build }.run(&self.pool).await;
        }
        let built = installed.run(build, &self.pool).await?;
        match &built {
            Ok(program) => {
                let folder = program.build_folder.as_ref().zip(path);
                folder.and_then(|(folder, path)| folder.keep_results(path));
            }
            Err(_) => {
                scratch::check_room()?;
                self.build_trivial(&installed).await?;
            }
        }
        Ok(built)
    }

    /// Builds a C or C++ program with sanitizers, and with room for them.
    pub async fn build_sanitized(
        &self,
        source: &Source,
        limits: Limits,
    ) -> Result<Program, JudgeError> {
        platform::SANITIZER_FLAGS.ok_or(JudgeError::no_sanitizers(None))?;
        let (_, built) = self.build_with_current_tools(source, limits, true).await?;
        built?.or_else(|why| {
            scratch::check_room()?;
            Err(JudgeError::no_sanitizers(why.messages.lines().next()))
        })
    }

    /// Builds the files of a bundle, with the language's flags for that.
    pub(super) async fn build_bundle(
        &self,
        language: &'static Language,
        staged: &StagedSource,
        limits: Limits,
        is_sanitized: bool,
    ) -> Result<Built, JudgeError> {
        let installed = self.installed(language).await?;
        let source = Source { language, folder: String::new(), files: staged.files.clone() };
        let build = Build { is_sanitized, is_bundle: true, ..installed.build(&source, limits) };
        build.attempt(&self.pool, staged).await
    }

    /// A build that fails while its toolchain or its cache is being replaced is made once more.
    async fn build_with_current_tools(
        &self,
        source: &Source,
        limits: Limits,
        is_sanitized: bool,
    ) -> Result<(Arc<Installed>, Result<Built, JudgeError>), JudgeError> {
        let mut is_repeat = false;
        loop {
            let installed = self.installed(source.language).await?;
            let build = Build { is_sanitized, ..installed.build(source, limits) };
            let built = installed.run(build, &self.pool).await;
            if matches!(built, Ok(Ok(_))) || is_repeat || !installed.has_changed() {
                return Ok((installed, built));
            }
            is_repeat = true;
        }
    }

    /// Checks that a trivial program in `language` can be built, and runs as it should.
    pub async fn check_toolchain(&self, language: &'static Language) -> Result<(), JudgeError> {
        self.run_trivial(&*self.installed(language).await?).await.map(drop)
    }

    /// Checks the same of each language, until one works.
    pub async fn check_some_toolchain(&self) -> Result<(), JudgeError> {
        let mut first_fault = None;
        for language in self.languages.all() {
            match self.check_toolchain(language).await {
                Ok(()) => return Ok(()),
                Err(JudgeError::MissingTool { .. }) => {}
                Err(error) => first_fault = first_fault.or(Some(error)),
            }
        }
        Err(first_fault.unwrap_or(JudgeError::NoToolchain))
    }

    /// The first line that the language's tool prints about its version.
    pub async fn version(&self, language: &'static Language) -> Result<String, JudgeError> {
        let version = self.toolchain(language).await?.ask_version().await;
        Ok(version.lines().next().unwrap_or_default().to_owned())
    }

    /// What tells whether any language's tool has been upgraded, removed or installed.
    pub fn stamps(&self) -> Vec<Stamp> {
        self.languages.all().flat_map(Stamp::of_tools).collect()
    }

    async fn installed(&self, language: &'static Language) -> Result<Arc<Installed>, JudgeError> {
        let mut known = self.installed[&*language.name].lock().await;
        match known.as_ref().filter(|it| !it.has_changed()) {
            Some(installed) => Ok(Arc::clone(installed)),
            None => Ok(Arc::clone(known.insert(self.install(language).await?.into()))),
        }
    }

    async fn toolchain(&self, language: &'static Language) -> Result<Toolchain, JudgeError> {
        // A compiler may get by without the toolchain that it needs, but a run that names it cannot.
        let needed = match language.needs.as_ref().and_then(|name| self.languages.named(name)) {
            Some(needed) if language.run.0[0].contains("{needed}") => {
                Some(Toolchain::find(needed, None).await?)
            }
            Some(needed) => Toolchain::find(needed, None).await.ok(),
            None => None,
        };
        Toolchain::find(language, needed).await
    }

    async fn install(&self, language: &'static Language) -> Result<Installed, JudgeError> {
        if language.run.0[0] == "{binary}" && !platform::can_execute_in(&std::env::temp_dir()) {
            return Err(JudgeError::NoExec { folder: std::env::temp_dir().display().to_string() });
        }
        let toolchain = Arc::new(self.toolchain(language).await?);
        let kept =
            if language.has_cache { cache::path(&toolchain, &language.trivial) } else { None };
        let mut installed = Installed { toolchain, headers: Default::default(), cache: kept };
        if let Some(missing) = installed.cache.take_if(|path| !path.is_dir()) {
            let folder = self.run_trivial(&installed).await?.build_folder;
            installed.cache =
                folder.and_then(|it| cache::keep(&it.path().join(cache::FOLDER), missing));
        } else if platform::memory_cap().is_some() {
            // Under a cap on memory, a runtime may hang before it runs anything.
            self.run_trivial(&installed).await?;
        }
        Ok(installed)
    }

    /// The trivial program is our own, so its time is not charged to a caller.
    async fn build_trivial(&self, installed: &Installed) -> Result<Program, JudgeError> {
        let Toolchain { language, command, .. } = &*installed.toolchain;
        let name = format!("test.{}", language.suffixes.first().map_or("", |it| it));
        let source = Source::new(&name, language, language.trivial.as_bytes());
        let built =
            installed.build(&source, language.limits()).run(&self.pool.with_budget(None)).await?;
        built.map_err(|why| broken_tool(language, command, &why.messages))
    }

    async fn run_trivial(&self, installed: &Installed) -> Result<Program, JudgeError> {
        let Toolchain { language, command, .. } = &*installed.toolchain;
        let program = self.build_trivial(installed).await?;
        let run = program.run(&self.pool.with_budget(None), &Text::default(), false).await?;
        if run.ending == Ending::Finished && run.stdout.trim_ascii() == b"1" {
            return Ok(program);
        }
        Err(match run.hindrance {
            Some(hindrance) => hindrance,
            None => broken_tool(language, command, &(run.stderr + &decode(&run.stdout))),
        })
    }
}

impl Installed {
    fn has_changed(&self) -> bool {
        self.toolchain.has_changed() || self.cache.as_ref().is_some_and(|path| !path.is_dir())
    }

    fn build<'a>(&'a self, source: &'a Source, limits: Limits) -> Build<'a> {
        Build {
            toolchain: &self.toolchain,
            source,
            limits,
            is_sanitized: false,
            is_bundle: false,
            cache: self.cache.as_deref(),
            header: Header::Unused,
            optimization: Optimization::Usual,
            kept: None,
        }
    }

    /// A source that is refused with the precompiled header is built again without, unless it has used
    /// up its time. So the header never changes a verdict or a message. One that is still refused gets the
    /// headers that the judge's compiler would have brought in with those that it includes.
    async fn run(&self, build: Build<'_>, pool: &Pool) -> Result<Built, JudgeError> {
        if let Some(folder) =
            self.headers[usize::from(build.is_sanitized)].folder_for(build, pool).await
        {
            match (Build { header: Header::In(&folder), ..build }).run(pool).await? {
                Err(error) if !matches!(error.ending, Ending::CpuTime { .. }) => {}
                built => return Ok(built),
            }
        }
        let own = match build.run(pool).await? {
            Err(own) if own.ending.is_crash() && !build.source.implied_headers().is_empty() => own,
            built => return Ok(built),
        };
        // The build that got further has the error that is really the source's.
        let line = |error: &CompileError| error.first_error.as_ref().map(|it| it.line);
        let built = Build { header: Header::Implied, ..build }.run(pool).await?;
        Ok(built.map_err(|error| std::cmp::max_by_key(own, error, line)))
    }
}
