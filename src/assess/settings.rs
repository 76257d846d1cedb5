//! What a caller may choose about an assessment, and what it is told while one goes on.

use std::time::Duration;

use serde::Serialize;

use crate::judge::DEFAULT_SHRINK_SECONDS;
use crate::problem::{Case, DEFAULT_SEED, Options};
use crate::runner::{Language, Limits};

#[derive(Clone)]
pub struct Settings {
    /// If these name no problem, each program's own is found.
    pub options: Options,
    /// The language that the user has chosen, in place of those of a suffix.
    pub language: Option<&'static Language>,
    pub seed: u64,
    /// How many generated inputs follow the complete set, in place of the usual packed ones.
    pub generated: Option<u64>,
    /// Further inputs. A program is run on those of its problem.
    pub own: Vec<Case>,
    /// These replace the limits of the program's language. Memory is in bytes.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub shrink_seconds: f64,
    pub sanitizes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            language: None,
            seed: DEFAULT_SEED,
            generated: None,
            own: Vec::new(),
            time_limit: None,
            memory_limit: None,
            shrink_seconds: DEFAULT_SHRINK_SECONDS,
            sanitizes: true,
        }
    }
}

impl Settings {
    /// `usual`, with what these settings change.
    pub(super) fn limits(&self, usual: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.or(usual.memory),
            ..usual
        }
    }
}

/// What is being done with a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Activity {
    Building,
    CompleteSet,
    FurtherInputs,
    Shrinking,
    Explaining,
    Sanitizing,
}

/// Is told of each activity as it begins, and perhaps again while it lasts.
pub type Watcher<'a> = &'a (dyn Fn(Activity) + Sync);
