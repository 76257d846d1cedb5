//! The names of the verdicts.

use crate::runner::Ending;

/// The verdict on a program.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::Display, strum::EnumIter,
)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "VERDICT_")]
#[non_exhaustive]
pub enum Verdict {
    /// It passed every test.
    Accepted,
    /// It printed something else.
    WrongAnswer,
    /// It used too much time.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed or wrote too much.
    OutputLimit,
    /// It ended with a signal, or a code other than 0.
    RuntimeError,
    /// Its compiler refused it.
    CompileError,
    /// It printed every answer, but a sanitizer found an error.
    UndefinedBehavior,
}

impl Verdict {
    /// The verdict on a failed run that ended in this way.
    pub(crate) fn of_failure(ending: &Ending) -> Self {
        use Ending::*;
        match ending {
            Finished => Self::WrongAnswer,
            ExitCode { .. } | Signal { .. } | Killed | Exception { .. } | TooManyThreads { .. } => {
                Self::RuntimeError
            }
            CpuTime { .. } | WallTime { .. } | Sleep { .. } => Self::TimeLimit,
            Memory { .. } | OutOfMemory => Self::MemoryLimit,
            Output { .. } | FileBytes { .. } | FileCount { .. } => Self::OutputLimit,
        }
    }

    /// The verdict that is written so in JSON and in the proto, such as `VERDICT_ACCEPTED`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        <Self as strum::IntoEnumIterator>::iter().find(|verdict| verdict.to_string() == name)
    }

    /// Whether the program ran out of time or memory. Near a limit, that differs from run to run.
    pub(crate) fn hits_a_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}
