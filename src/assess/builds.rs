//! The forms in which one program is run.

use std::ffi::OsString;
use std::time::Duration;

use super::assessment::Outcome;
use super::settings::Settings;
use crate::runner::{self, Limits, Pool, Program, Source, Trouble};

/// The wall time for a command. It leaves room for Python and Java on a busy machine.
const COMMAND_TIME: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Builds {
    pub plain: Program,
    /// The same with sanitizers, or why they cannot be had. `None` if they are not wanted.
    pub sanitized: Option<Result<Program, Trouble>>,
}

impl Builds {
    pub fn of_command(executable: OsString, arguments: Vec<OsString>, settings: &Settings) -> Self {
        let limits = settings.limits(Limits::loose(COMMAND_TIME));
        Self {
            plain: Program::command(executable, arguments, limits),
            sanitized: None,
        }
    }

    /// Builds a source with and without sanitizers, side by side. The error is the outcome that
    /// stands because there is nothing to run.
    pub async fn of_source(
        source: &Source,
        settings: &Settings,
        pool: &Pool,
    ) -> Result<Self, Outcome> {
        let limits = settings.limits(source.language.limits());
        let plain = async {
            let built = runner::build(pool, source, limits)
                .await
                .map_err(Outcome::NotJudged)?;
            built.map_err(Outcome::CompileError)
        };
        let sanitized = async {
            let is_wanted = source.language.has_sanitizers && settings.sanitizes;
            Ok(if is_wanted {
                Some(runner::build_sanitized(pool, source, limits).await)
            } else {
                None
            })
        };
        let (plain, sanitized) = tokio::try_join!(biased; plain, sanitized)?;
        Ok(Self { plain, sanitized })
    }

    /// The builds that find their input in the file that `source` opens, if it opens one.
    pub async fn using_files(
        &self,
        source: &Source,
        settings: &Settings,
        pool: &Pool,
    ) -> Option<Self> {
        source.openings().first()?;
        let renamed = source.with_usual_file_names();
        let Self { plain, sanitized } = match renamed.text == source.text {
            true => self.clone(),
            false => Self::of_source(&renamed, settings, pool).await.ok()?,
        };
        Some(Self {
            plain: plain.using_files(),
            sanitized: sanitized.map(|it| it.map(Program::using_files)),
        })
    }
}
