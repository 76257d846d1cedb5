//! Small things that every form of a report says alike: hints, progress, and what a run used.

use super::words::{Words, say};
use crate::api;
use crate::curves::Hint;
use crate::grade::Progress;
use crate::runner::{MIB, Usage};

pub fn hints(hints: &[Hint], words: &Words) -> Vec<api::Hint> {
    let message =
        |hint: &Hint| api::Hint { code: hint.code().to_owned(), explanation: words.of(hint) };
    hints.iter().map(message).collect()
}

/// What is being done with a program, in one line.
pub fn progress(Progress { stage, done, total, has_failed }: Progress, words: &Words) -> String {
    let progress = match total {
        0 => words.of(&stage),
        _ => say!(words, "progress-counted", stage = words.of(&stage), done = done, total = total),
    };
    if has_failed { say!(words, "progress-failed", progress = progress) } else { progress }
}

/// To the millisecond.
pub fn cpu_seconds(usage: Usage) -> f64 {
    usage.cpu.as_millis() as f64 / 1000.0
}

/// To a tenth.
pub fn mib(usage: Usage) -> f64 {
    (10.0 * usage.memory as f64 / MIB as f64).round() / 10.0
}
