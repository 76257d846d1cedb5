//! What a run may use, what it has used, and which limit that breaks.

use std::num::NonZero;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ending::Ending;
use crate::source::Language;

pub const MIB: u64 = 1 << 20;

/// The longest right output of a built-in problem is under 3 KiB.
pub const OUTPUT_BYTES: u64 = MIB;

/// The problem that the table of languages gives its limits for.
const TABLE_SECONDS: f64 = 1.0;
const TABLE_BYTES: u64 = 512 * MIB;

/// A run of a source may start this many processes and threads, and leave this much in its folder.
const THREADS: usize = 256;
const FILE_MIB: u64 = 64;
const FILE_COUNT: usize = 1000;

/// Which time a time limit counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clock {
    /// The CPU time of all the run's processes, which other work on the machine does not add to.
    Cpu,
    /// The time from the run's start to its end.
    Wall,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub clock: Clock,
    pub time: Duration,
    /// Resident bytes, over all the run's processes.
    pub memory: Option<u64>,
    /// The stack of each thread. Otherwise it may be as large as the memory limit.
    pub stack: Option<u64>,
    /// Threads, over all the run's processes.
    pub threads: usize,
    /// The files and folders in the run's folder, and the bytes in them.
    pub files: Option<(usize, u64)>,
    /// The bytes on stdout.
    pub output: u64,
}

/// What a problem allows a program in C++.
#[derive(Clone, Copy, Debug)]
pub struct ProblemLimits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

/// What a run has used so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// The wall time in which none of its threads was running or waiting for a core.
    pub asleep: Duration,
    /// The most resident bytes at one time.
    pub memory: u64,
    /// The most threads at one time.
    pub threads: usize,
    /// Bytes printed on stdout.
    pub output: u64,
    /// Bytes in its own folder.
    pub file_bytes: u64,
    /// Files and folders in its own folder.
    pub file_count: usize,
}

/// One look at a run's processes. What a platform cannot tell is left at its default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// The CPU time so far, that of ended processes included.
    pub cpu: Duration,
    /// Resident bytes, now or at their peak.
    pub memory: u64,
    pub threads: usize,
    /// Whether a thread is running or waiting for a core.
    pub is_awake: bool,
    /// The bytes in files that have no name any more, but are still open or mapped.
    pub unlinked_bytes: u64,
}

impl Usage {
    /// Adds a sample that was taken `wall` after the run's start.
    pub fn record(&mut self, sample: Sample, wall: Duration) {
        if !sample.is_awake {
            self.asleep += wall.saturating_sub(self.wall);
        }
        self.wall = wall;
        self.cpu = self.cpu.max(sample.cpu);
        self.memory = self.memory.max(sample.memory);
        self.threads = self.threads.max(sample.threads);
    }

    pub fn time(&self, clock: Clock) -> Duration {
        match clock {
            Clock::Cpu => self.cpu,
            Clock::Wall => self.wall,
        }
    }
}

impl Language {
    /// The judge's limits for one run.
    pub fn limits(&self) -> Limits {
        let bytes = |mib: NonZero<u16>| u64::from(mib.get()) * MIB;
        Limits {
            clock: Clock::Cpu,
            time: self.cpu_seconds,
            memory: self.memory_mib.map(bytes),
            stack: self.stack_mib.map(bytes),
            threads: THREADS,
            files: Some((FILE_COUNT, FILE_MIB * MIB)),
            output: OUTPUT_BYTES,
        }
    }

    /// The same for a problem that has limits of its own, on top of which the language gets its extras.
    pub fn limits_for(&self, problem: ProblemLimits) -> Limits {
        let usual = self.limits();
        let factor = |factor: Option<NonZero<u8>>| factor.map_or(1, NonZero::get);
        let more_seconds = problem.time.as_secs_f64() - TABLE_SECONDS;
        let seconds = usual.time.as_secs_f64() + f64::from(factor(self.time_factor)) * more_seconds;
        let more_bytes = problem.memory as i64 - TABLE_BYTES as i64;
        let more_bytes = i64::from(factor(self.memory_factor)) * more_bytes;
        Limits {
            time: problem.time.max(Duration::from_millis((1000.0 * seconds).round() as u64)),
            memory: usual.memory.map(|it| it.saturating_add_signed(more_bytes).max(problem.memory)),
            output: problem.output,
            ..usual
        }
    }
}

impl Limits {
    /// Limits that only stop a runaway, for a command whose needs are not known.
    pub fn loose(time: Duration) -> Self {
        Self {
            clock: Clock::Wall,
            time,
            memory: None,
            stack: None,
            threads: 4096,
            files: None,
            output: OUTPUT_BYTES,
        }
    }

    /// The stack may be as large as the memory limit. It is capped because each new thread reserves
    /// as much, which fails once that is more than the machine has.
    #[cfg(unix)]
    pub fn stack(&self) -> u64 {
        self.stack.or(self.memory).unwrap_or(512 * MIB).min(2048 * MIB)
    }

    /// The ending of a run that has used this much, if it is past a limit. A runaway breaks several,
    /// so causes come before their effects: forks take memory, and filling memory takes time.
    pub fn broken_by(&self, usage: &Usage) -> Option<Ending> {
        let sleep = 2 * self.time + Duration::from_secs(3);
        // This ends a run whose processes are too short-lived to be charged any CPU time. It is far
        // longer than a busy machine could make a run.
        let longest = 30 * self.time + Duration::from_secs(60);
        Some(if usage.threads > self.threads {
            Ending::TooManyThreads { most: self.threads }
        } else if let Some(most) = self.memory.filter(|&most| usage.memory > most) {
            Ending::Memory { mib: most / MIB }
        } else if usage.output > self.output {
            Ending::Output { mib: self.output / MIB }
        } else if let Some((_, most)) = self.files.filter(|&(_, most)| usage.file_bytes > most) {
            Ending::FileBytes { mib: most / MIB }
        } else if let Some((most, _)) = self.files.filter(|&(most, _)| usage.file_count > most) {
            Ending::FileCount { most }
        } else if usage.time(self.clock) > self.time {
            match self.clock {
                Clock::Cpu => Ending::CpuTime { limit: self.time },
                Clock::Wall => Ending::WallTime { limit: self.time },
            }
        } else if usage.asleep > sleep {
            Ending::Sleep { limit: sleep }
        } else if usage.wall > longest {
            Ending::WallTime { limit: longest }
        } else {
            return None;
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_a_minute(clock: Clock, is_awake: bool) -> Option<Ending> {
        let sample = Sample { cpu: Duration::from_millis(600), is_awake, ..Sample::default() };
        let mut usage = Usage::default();
        usage.record(sample, Duration::from_secs(60));
        let limits = Limits { clock, ..Limits::loose(Duration::from_secs(1)) };
        limits.broken_by(&usage)
    }

    #[test]
    fn waiting_for_a_core_counts_only_on_the_wall_clock() {
        assert_eq!(after_a_minute(Clock::Cpu, true), None);
        let ending = Ending::WallTime { limit: Duration::from_secs(1) };
        assert_eq!(after_a_minute(Clock::Wall, true), Some(ending));
    }

    #[test]
    fn each_language_gets_its_extras_on_top_of_a_problems_limits() {
        let problem =
            ProblemLimits { time: Duration::from_secs(2), memory: 128 * MIB, output: MIB };
        for (name, seconds, mib) in [
            ("c++", 2, 128),
            ("rust", 2, 144),
            ("java", 5, 272),
            ("kotlin", 5, 272),
            ("go", 4, 640),
            ("python", 8, 288),
            ("pypy", 8, 384),
            ("javascript", 8, 256),
        ] {
            let language = crate::source::Languages::built_in().named(name).unwrap();
            let Limits { time, memory, .. } = language.limits_for(problem);
            assert_eq!((time, memory), (Duration::from_secs(seconds), Some(mib * MIB)), "{name}");
        }
    }

    #[test]
    fn sleeping_has_a_limit_of_its_own() {
        let ending = Ending::Sleep { limit: Duration::from_secs(5) };
        assert_eq!(after_a_minute(Clock::Cpu, false), Some(ending));
    }
}
