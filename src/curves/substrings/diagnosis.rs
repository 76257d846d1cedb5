//! How a failing input of the substrings problem is shrunk.

use super::mistakes::MISTAKES;
use super::solution::Slicer;
use super::string::{Substring, official};
use crate::curves::diagnosis::{Column, Diagnosis};
use crate::curves::mistake::{Mistake, Solution};
use crate::curves::rule::Rule;
use crate::text::{Numbers, Records};

pub struct SubstringsDiagnosis;

impl Diagnosis for SubstringsDiagnosis {
    fn solution(&self, _: Rule) -> Box<dyn Solution> {
        Box::new(Slicer::default())
    }

    fn mistakes(&self) -> &'static [Mistake] {
        &MISTAKES
    }

    fn columns(&self) -> &'static [Column] {
        &[
            Column { index: 2, limits: [1, official::LENGTH], simplest: 1 },
            Column { index: 1, limits: [1, official::POSITION], simplest: 1 },
            Column { index: 0, limits: [0, official::GENERATION], simplest: 0 },
        ]
    }

    fn complexity(&self, records: &[Numbers]) -> u64 {
        let of_query = |&[generation, position, length, _]: &Numbers| {
            (200 + generation + length) as u64 + u64::from(position.ilog2())
        };
        records.iter().map(of_query).sum()
    }

    fn shortcuts(&self, [generation, position, length, _]: Numbers) -> Records {
        // Lowering the length keeps the start of the text. These keep its end.
        let skips = [length - 1, length / 2, 1].into_iter();
        let ends = skips.map(|skip| [generation, position + skip, length - skip, 0]);
        // A fault may depend on the distance from the end of the generation.
        let from_the_end = Substring::characters_in(generation) - position;
        let lower = [0, 1, 2, 4, generation / 2, generation - 1].into_iter();
        let lower = lower.filter(|lower| (0..generation).contains(lower));
        let lower = lower.map(|n| [n, Substring::characters_in(n) - from_the_end, length, 0]);
        // The string nearly repeats every 3·2^k characters, so a fault may show in an earlier period.
        let periods = (1..).map(|k| 3 << k).take_while(|&period| period < position);
        let periods = periods.filter(|&period| period <= 24 || 4 * period >= position);
        let earlier = periods.map(|period| [generation, (position - 1) % period + 1, length, 0]);
        // A turn has the same sign as the turn at half its position.
        let halved = [8, 1].map(|times| [generation, position >> times, length, 0]);
        ends.chain(lower).chain(earlier).chain(halved).collect()
    }
}
