//! What a caller may choose about an assessment, and what it is told while one goes on.

use std::time::Duration;

use serde::Serialize;

use crate::api::{self, Stage};
use crate::curves::{BuiltIn, Case, DEFAULT_SEED, Options};
use crate::explain::DEFAULT_SHRINK_SECONDS;
use crate::runner::Limits;
use crate::source::Language;

#[derive(Clone)]
pub struct Settings {
    /// If these name no problem, each program's own is found.
    pub options: Options,
    /// The problem to take if a program's runs show none, before its text is looked at.
    pub likely_problem: Option<&'static dyn BuiltIn>,
    /// The language that the user has chosen, in place of those of a suffix.
    pub language: Option<&'static Language>,
    pub seed: u64,
    /// How many generated inputs follow the complete set, in place of the usual packed ones.
    pub generated: Option<u64>,
    /// Further inputs. A program is run on those of its problem.
    pub own: Vec<Case>,
    /// All of those are run even after a failure, and those that pass are counted.
    pub scores_own: bool,
    /// These replace the limits of the program's language. Memory is in bytes.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub shrink_seconds: f64,
    /// How many runs are ordered at once, if not as many as can be made.
    pub parallel: Option<usize>,
    pub sanitizes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            likely_problem: None,
            parallel: None,
            language: None,
            seed: DEFAULT_SEED,
            generated: None,
            own: Vec::new(),
            scores_own: false,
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

/// How far an assessment has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub activity: Activity,
    /// How many of the activity's runs are done, and how many it has, or 0 if that is not known.
    pub done: u64,
    pub total: u64,
    /// A failure has been confirmed, so the program will not be accepted.
    pub has_failed: bool,
}

impl Progress {
    pub const START: Self =
        Self { activity: Activity::Building, done: 0, total: 0, has_failed: false };
}

impl From<Progress> for api::Progress {
    fn from(Progress { activity, done, total, has_failed }: Progress) -> Self {
        let stage = match activity {
            Activity::Building => Stage::Unspecified,
            Activity::CompleteSet => Stage::CompleteSet,
            Activity::Sanitizing if !has_failed => Stage::FurtherInputs,
            Activity::FurtherInputs => Stage::FurtherInputs,
            Activity::Shrinking => Stage::Shrinking,
            Activity::Explaining | Activity::Sanitizing => Stage::Explaining,
        };
        Self {
            queue_position: 0,
            stage: stage.into(),
            done: done as i64,
            total: total as i64,
            has_failed,
        }
    }
}

impl From<api::Progress> for Progress {
    fn from(message: api::Progress) -> Self {
        let activity = match message.stage() {
            Stage::Unspecified => Activity::Building,
            Stage::CompleteSet => Activity::CompleteSet,
            Stage::FurtherInputs => Activity::FurtherInputs,
            Stage::Shrinking => Activity::Shrinking,
            Stage::Explaining => Activity::Explaining,
        };
        Self {
            activity,
            done: message.done as u64,
            total: message.total as u64,
            has_failed: message.has_failed,
        }
    }
}

pub type Watcher<'a> = &'a (dyn Fn(Progress) + Sync);
