//! Inputs whose records are related in pairs.
//!
//! Random records have nothing to do with each other, so they never show how a program treats two
//! that it takes for the same: one that it has "seen", or whose answer it remembers.

use itertools::{Itertools, iproduct};

use super::budget::Budget;
use super::definition::BuiltIn;
use super::diagnosis::Column;
use super::rng::Rng;
use super::rule::Rule;
use crate::text::{Numbers, Records};

/// How often a pair is drawn, in search of one that is official and in which both records matter.
const DRAWS: usize = 2_000;
/// The search ends when it has this many pairs. One of them may fit into an input that has room left.
const CHOICES: usize = 12;

/// How the two records of a pair are alike. The numbers are indexes into the problem's columns.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    /// They are equal but for one number, which is a little higher in the second, or a little lower.
    Differ(usize, i64),
    /// A key of mixed radix whose radix for `low` is one too small gives both the same value.
    Carry {
        high: usize,
        low: usize,
    },
    /// Two numbers are exchanged, which a key made by adding or by exclusive or does not notice.
    Exchange(usize, usize),
    /// Written without spaces, they have the same digits, split otherwise at this column.
    SameDigits(usize),
    Repeat,
    /// Every number of the first is its least, like that of an entry which was never filled.
    Least,
    /// The second is a part of the first.
    Inside,
}

/// Records of one relation, and those of them whose loss changes the answers.
struct Group {
    records: Records,
    needed: Records,
}

/// A few inputs that between them have a pair of each relation that the limits allow.
pub fn inputs(problem: &dyn BuiltIn, rule: Rule, rng: &mut Rng) -> Vec<Records> {
    let maker = PairMaker { problem, rule, columns: problem.diagnosis().columns() };
    // Where each record has an answer of its own, there is room for several pairs of each relation.
    let rounds = if problem.facts().layout.job_limit.is_some() { 1 } else { 3 };
    let mut inputs: Vec<Group> = Vec::new();
    for (_, relation) in iproduct!(0..rounds, relations(maker.columns.len())) {
        let groups = (0..DRAWS).filter_map(|_| maker.group(relation, rng));
        // A record that lies inside the other can never matter, so one needed record may have to do.
        let mut groups = groups.take(CHOICES).max_set_by_key(|group| group.needed.len());
        let fitted = iproduct!(0..inputs.len(), &groups)
            .find_map(|(at, group)| Some((at, maker.joined(&inputs[at], group)?)));
        match fitted {
            Some((at, joined)) => inputs[at] = joined,
            None => inputs.extend(groups.pop()),
        }
    }
    inputs.into_iter().map(|group| group.records).collect()
}

fn relations(columns: usize) -> Vec<Relation> {
    use Relation::*;
    let differing = iproduct!(0..columns, [1, -1]).map(|(column, sign)| Differ(column, sign));
    let pairs = (0..columns).array_combinations();
    let carries =
        pairs.clone().flat_map(|[a, b]| [Carry { high: a, low: b }, Carry { high: b, low: a }]);
    let others = [Repeat, Least, Inside];
    let all = differing.chain(others).chain((1..columns).map(SameDigits)).chain(carries);
    all.chain(pairs.map(|[a, b]| Exchange(a, b))).collect()
}

struct PairMaker<'a> {
    problem: &'a dyn BuiltIn,
    rule: Rule,
    columns: &'a [Column],
}

impl PairMaker<'_> {
    /// A random pair with its companions, if it is official and a record of it matters.
    fn group(&self, relation: Relation, rng: &mut Rng) -> Option<Group> {
        let pair = self.pair(relation, rng)?;
        let is_official = |record: &Numbers| self.problem.check_official(*record).is_ok();
        let is_chance_repeat = pair[0] == pair[1] && relation != Relation::Repeat;
        if is_chance_repeat || !pair.iter().all(is_official) {
            return None;
        }
        let mut records = pair.to_vec();
        for record in pair {
            if !self.matters(record, &records) {
                let companions = self.problem.companions(record, rng);
                records.extend(companions.into_iter().filter(is_official));
            }
        }
        let needed =
            pair.into_iter().dedup().filter(|&record| self.matters(record, &records)).collect_vec();
        // A program may keep the first of two records or the last. So a record that does not matter
        // is put both before and after the one that does.
        match needed[..] {
            [] => return None,
            [only] if only == pair[1] => records.push(pair[0]),
            [_] => records.insert(0, pair[1]),
            _ => {}
        }
        Some(Group { records, needed })
    }

    fn pair(&self, relation: Relation, rng: &mut Rng) -> Option<[Numbers; 2]> {
        let mut first = Numbers::default();
        for &Column { index, limits: [least, most], .. } in self.columns {
            let is_small = rng.uniform(0..=1) == 0;
            first[index] =
                if is_small { rng.log_uniform(least..=most) } else { rng.uniform(least..=most) };
        }
        let mut second = first;
        let index = |column: usize| self.columns[column].index;
        match relation {
            Relation::Differ(column, sign) => {
                second[index(column)] += sign * rng.log_uniform(1..=3)
            }
            Relation::Carry { high, low } => {
                [second[index(low)], first[index(low)]] = self.columns[low].limits;
                second[index(high)] += 1;
            }
            Relation::Exchange(a, b) => second.swap(index(a), index(b)),
            Relation::SameDigits(column) => second = self.split_otherwise(first, column, rng)?,
            Relation::Repeat => {}
            Relation::Least => {
                self.columns.iter().for_each(|column| first[column.index] = column.limits[0])
            }
            Relation::Inside => {
                self.problem.check_official(first).ok()?;
                let parts = self.problem.diagnosis().shortcuts(first);
                second = *parts.get(rng.index(parts.len().max(1)))?;
            }
        }
        Some([first, second])
    }

    /// The record with the same digits, in which the number at `index` and some after it begin a
    /// digit later.
    fn split_otherwise(&self, record: Numbers, index: usize, rng: &mut Rng) -> Option<Numbers> {
        let mut texts = record.map(|number| number.to_string());
        for at in index..=index + rng.index(self.columns.len() - index) {
            let digit = texts[at].remove(0);
            texts[at - 1].push(digit);
        }
        let number =
            |text: &String| text.parse().ok().filter(|number: &i64| number.to_string() == *text);
        texts.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Both groups in one input, if there is room and every needed record still matters.
    fn joined(&self, input: &Group, group: &Group) -> Option<Group> {
        let records = [&input.records[..], &group.records].concat();
        let needed = [&input.needed[..], &group.needed].concat();
        let has_room = records.len() as i64 <= self.problem.facts().most_records;
        let is_job = self.problem.facts().layout.job_limit.is_some();
        let still_matter = || needed.iter().all(|&record| self.matters(record, &records));
        (has_room && (!is_job || still_matter())).then_some(Group { records, needed })
    }

    /// Whether it shows if a program takes `record` for another of `records`. In a job, the answer
    /// changes without it. Otherwise no other record has its answer.
    fn matters(&self, record: Numbers, records: &[Numbers]) -> bool {
        let answer = |item: &[Numbers]| {
            self.problem.answer(item, self.rule, usize::MAX, &mut { Budget::UNLIMITED })
        };
        let others = records.iter().copied().filter(|&other| other != record).collect_vec();
        match self.problem.facts().layout.job_limit {
            Some(_) => answer(&others) != answer(records),
            None => others.chunks(1).all(|other| answer(other) != answer(&[record])),
        }
    }
}
