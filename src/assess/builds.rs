//! The forms in which one program is run.

use std::ffi::OsString;
use std::time::Duration;

use crate::error::JudgeError;
use crate::runner::{Builder, CompileError, Limits, Program};
use crate::settings::Settings;
use crate::source::Source;

/// The wall time for a command, for each second of its problem's limit. It leaves room for Python and Java on a busy machine.
const COMMAND_TIME: Duration = Duration::from_secs(5);

/// Why there is nothing to run.
pub enum Unbuilt {
    Refused(Box<CompileError>),
    Failed(JudgeError),
}

impl From<JudgeError> for Unbuilt {
    fn from(error: JudgeError) -> Self {
        Self::Failed(error)
    }
}

#[derive(Clone)]
pub struct Builds {
    pub plain: Program,
    /// The same with sanitizers, or why they cannot be had. `None` if they are not wanted.
    pub sanitized: Option<Result<Program, JudgeError>>,
}

impl Builds {
    pub fn of_command(executable: OsString, arguments: Vec<OsString>, settings: &Settings) -> Self {
        let loose = Limits::loose(COMMAND_TIME);
        let limits = settings.limits(settings.problem_limits.map_or(loose, |problem| Limits {
            time: COMMAND_TIME.mul_f64(problem.time.as_secs_f64().max(1.0)),
            output: problem.output,
            ..loose
        }));
        Self { plain: Program::command(executable, arguments, limits), sanitized: None }
    }

    /// Builds a source in the first language of its suffix that takes it, which becomes its own.
    pub async fn of_source(
        source: &mut Source,
        settings: &Settings,
        builder: &Builder,
    ) -> Result<Self, Unbuilt> {
        let built = Self::in_its_language(source, settings, builder).await;
        let by_suffix = builder.languages.of(source.entry().path.as_ref());
        let is_refused = matches!(&built, Err(Unbuilt::Refused(it)) if it.ending.is_crash());
        if !is_refused || settings.language.is_some() {
            return built;
        }
        for &language in by_suffix.iter().skip(1) {
            let other = Source { language, ..source.clone() };
            if let Ok(builds) = Self::in_its_language(&other, settings, builder).await {
                *source = other;
                return Ok(builds);
            }
        }
        built
    }

    /// Builds with and without sanitizers, side by side.
    async fn in_its_language(
        source: &Source,
        settings: &Settings,
        builder: &Builder,
    ) -> Result<Self, Unbuilt> {
        let limits = settings.limits_of(source.language);
        let plain = async {
            let built = builder.build(source, limits).await?;
            built.map_err(|error| Unbuilt::Refused(error.into()))
        };
        let sanitized = async {
            let is_wanted = source.language.sanitizers && settings.sanitizes;
            Ok(if is_wanted { Some(builder.build_sanitized(source, limits).await) } else { None })
        };
        // A compiler's messages could quote a test, so what every program may read is checked before it runs.
        settings.folder.iter().try_for_each(|folder| folder.check_closed_to(None))?;
        let (plain, sanitized) = tokio::try_join!(biased; plain, sanitized)?;
        settings.folder.iter().try_for_each(|folder| folder.check_closed_to(Some(&plain)))?;
        Ok(Self { plain, sanitized })
    }

    /// The builds that find their input in the file that `source` opens, if it opens one.
    pub async fn using_files(
        &self,
        source: &Source,
        settings: &Settings,
        builder: &Builder,
    ) -> Option<Self> {
        source.openings().first()?;
        let renamed = source.with_usual_file_names();
        let Self { plain, sanitized } = if renamed.files == source.files {
            self.clone()
        } else {
            Self::in_its_language(&renamed, settings, builder).await.ok()?
        };
        Some(Self {
            plain: plain.using_files(),
            sanitized: sanitized.map(|it| it.map(Program::using_files)),
        })
    }
}
