//! How a failing input of the substrings problem is shrunk, and what its fault may depend on.

use super::mistakes::MISTAKES;
use super::solution::Slicer;
use super::string::{Substring, official};
use crate::curves::diagnosis::{Column, Diagnosis};
use crate::curves::measure::Scale::{Flag, Labels, Ordered, Upwards};
use crate::curves::measure::{Measure, Property};
use crate::curves::mistake::{Mistake, Solution};
use crate::curves::rng::Rng;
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

    fn measures(&self, example: &[Numbers], _: Rule) -> Vec<Measure> {
        use Property::*;
        let end = |[_, position, length, _]: Numbers| position + length - 1;
        let covers = move |query: Numbers, character| (query[1]..=end(query)).contains(&character);
        let character = example[example.len() - 1][1];
        vec![
            Measure::of_record(QueryGeneration, Ordered, |query| query[0]),
            Measure::of_record(QueryLength, Ordered, |query| query[2]),
            Measure::of_input(QueryCount, Ordered, |queries| queries.len() as i64),
            Measure::of_record(QueryEnd, Upwards, end),
            Measure::of_record(QueryPosition, Labels, |query| query[1]),
            Measure::of_record(EndsItsGeneration, Flag, move |query| {
                end(query) == Substring::characters_in(query[0])
            }),
            Measure::of_record(CoversCharacter { character }, Flag, move |query| {
                covers(query, character)
            }),
            Measure::of_record(CoversFold, Flag, move |query| {
                (0..30).any(|k| covers(query, 3 << k))
            }),
            Measure::of_history(ShorterThanEarlierQuery, |earlier, own| {
                earlier.iter().any(|query| query[2] > own[2])
            }),
            Measure::of_history(LowerThanQueryBefore, |earlier, own| {
                earlier.last().is_some_and(|query| query[0] > own[0])
            }),
            Measure::of_history(HigherThanQueryBefore, |earlier, own| {
                earlier.last().is_some_and(|query| query[0] < own[0])
            }),
            Measure::of_history(RepeatsQueryGeneration, |earlier, own| {
                earlier.iter().any(|query| query[0] == own[0])
            }),
            Measure::of_history(RepeatsQueryPosition, |earlier, own| {
                earlier.iter().any(|query| query[1] == own[1])
            }),
        ]
    }

    /// Single queries near the start of small generations.
    fn plain_inputs(&self, rng: &mut Rng) -> Vec<Vec<Records>> {
        vec![(0..8).map(|_| Slicer::default().probe(rng)).collect()]
    }
}
