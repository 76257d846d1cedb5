//! Random numbers that a seed fixes.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// ChaCha's output is fixed by its definition, and the arithmetic on it is here, so a seed gives
/// the same inputs on every platform.
pub struct Rng(ChaCha8Rng);

/// What a seed's numbers are for. Each use has its own, so that none changes another's.
#[derive(Clone, Copy)]
pub enum Stream {
    Sequence = 0,
    OneInput = 1,
    Probes = 2,
    Samples = 3,
    Packed = 5,
    Private = 6,
}

impl Rng {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream as u64);
        Self(rng)
    }

    pub fn uniform(&mut self, range: RangeInclusive<i64>) -> i64 {
        let sides = (range.end() - range.start() + 1) as u128;
        range.start() + ((u128::from(self.0.next_u64()) * sides) >> 64) as i64
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.uniform(0..=count as i64 - 1) as usize
    }

    /// Like `uniform`, but every order of magnitude above the start comes up as often.
    pub fn log_uniform(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = range.into_inner();
        let bits = self.uniform(0..=(most - least + 1).ilog2() as i64 + 1);
        self.uniform(least..=most.min(least + (1 << bits) - 1))
    }

    /// Like `uniform`, but each end comes up an extra one time in eight.
    pub fn favouring_ends(&mut self, range: RangeInclusive<i64>) -> i64 {
        match self.uniform(0..=7) {
            0 => *range.start(),
            1 => *range.end(),
            _ => self.uniform(range),
        }
    }
}
