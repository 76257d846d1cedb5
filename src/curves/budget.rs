//! A bound on the work and memory of one count.

use std::sync::atomic::{AtomicBool, Ordering};

/// What a count may still use. It is reckoned from the job alone, never from a clock or the
/// allocator, so a job passes or fails the same way on every run.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub steps: u64,
    pub bytes: usize,
    /// Set from another thread when the count is no longer wanted.
    pub stop: Option<&'a AtomicBool>,
    /// Is told of the bytes that are about to be in use.
    pub observer: Option<&'a (dyn Fn(usize) + Sync)>,
}

/// Why a count was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Steps,
    Memory,
    Stopped,
}

impl Budget<'_> {
    pub const UNLIMITED: Self =
        Self { steps: u64::MAX, bytes: usize::MAX, stop: None, observer: None };

    #[inline]
    pub fn at_most(self, steps: u64) -> Self {
        Self { steps: self.steps.min(steps), ..self }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Err(Exhausted::Stopped);
        }
        self.steps = self.steps.checked_sub(steps as u64).ok_or(Exhausted::Steps)?;
        Ok(())
    }

    /// Checks that `bytes` may be in use at once.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes <= self.bytes {
            self.observer.inspect(|observer| observer(bytes));
            Ok(())
        } else {
            Err(Exhausted::Memory)
        }
    }
}
