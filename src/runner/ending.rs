//! How a run ended.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Ending {
    /// It ended by itself, with exit code 0.
    Finished,
    ExitCode {
        code: i32,
    },
    Signal {
        number: i32,
        name: String,
    },
    /// It got a SIGKILL that neither we nor the run itself sent. The pool repeats such a run, and never
    /// returns one.
    Killed,
    /// Windows ended it. The code is in hexadecimal, and the name is empty for a rare one.
    Exception {
        code: String,
        name: String,
    },
    TooManyThreads {
        most: usize,
    },
    CpuTime {
        limit: Duration,
    },
    WallTime {
        limit: Duration,
    },
    Sleep {
        limit: Duration,
    },
    Memory {
        mib: u64,
    },
    /// Its runtime was refused memory, or knew that it would be.
    OutOfMemory,
    Output {
        mib: u64,
    },
    FileBytes {
        mib: u64,
    },
    FileCount {
        most: usize,
    },
}

impl Ending {
    /// Whether it got a SIGKILL that we did not send, as from the kernel when memory runs out.
    pub fn is_sigkill(&self) -> bool {
        matches!(self, Self::Killed | Self::Signal { number: 9, .. })
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self, Self::CpuTime { .. } | Self::WallTime { .. } | Self::Sleep { .. })
    }

    /// Whether the program ended by itself, but not well.
    pub fn is_crash(&self) -> bool {
        matches!(self, Self::ExitCode { .. } | Self::Signal { .. } | Self::Exception { .. })
    }
}
