//! Records, which are lines of numbers, and items, which are the records that get one answer.

use itertools::Itertools;

use super::fault::Flaw;

/// The numbers of one record. A record that has fewer is filled up with zeros.
pub type Numbers = [i64; 4];

/// The records of one input.
pub type Records = Vec<Numbers>;

/// How a problem's records are written, and what messages call them.
#[derive(Debug)]
pub struct Layout {
    /// What messages call one record.
    pub noun: &'static str,
    /// The name of each number in a record.
    pub columns: &'static [&'static str],
    /// With `Some(n)`, a whole input is one item of at most n records. With `None`, each record is
    /// an item.
    pub job_limit: Option<usize>,
    /// The first two numbers are x and y, which the rows-first form writes the other way round.
    pub starts_with_point: bool,
}

impl Layout {
    /// The one of `layouts` whose records have `width` numbers. If there is only one, it is taken.
    pub fn choose(
        layouts: &[&'static Self],
        width: usize,
        rows_first: bool,
    ) -> Result<&'static Self, Flaw> {
        let fits = |layout: &&Self| layouts.len() == 1 || layout.columns.len() == width;
        layouts.iter().copied().find(fits).ok_or(wrong_width("record", width, rows_first, 0))
    }

    /// The record that a line's `numbers` are, still in the file's order. Unless `count_line` is 0,
    /// a flaw suggests that the count on that line is too high.
    pub fn record(
        &self,
        numbers: &[i64],
        rows_first: bool,
        count_line: u64,
    ) -> Result<Numbers, Flaw> {
        if numbers.len() != self.columns.len() {
            return Err(wrong_width(self.noun, numbers.len(), rows_first, count_line));
        }
        Ok(std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0)))
    }

    /// Converts a record from the order in a file to the usual order, or back.
    #[inline]
    pub fn reorder(&self, mut record: Numbers, rows_first: bool) -> Numbers {
        if rows_first && self.starts_with_point {
            record.swap(0, 1);
        }
        record
    }

    /// A record as a line of a file, without the line end.
    pub fn write(&self, record: Numbers, rows_first: bool) -> String {
        let numbers = self.reorder(record, rows_first);
        numbers[..self.columns.len()].iter().join(" ")
    }
}

fn wrong_width(noun: &'static str, width: usize, rows_first: bool, count_line: u64) -> Flaw {
    Flaw::Width { noun, rows_first, has: (width <= 4).then_some(width), count_line }
}

/// The records that get one answer. Their numbers have not been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item<'a> {
    /// Where the item begins: the line of a job's count, or of the only record.
    pub line: u64,
    /// How many records it has. Those past the layout's limit were read but not kept.
    pub count: u64,
    pub records: &'a [Numbers],
    /// The line of each record.
    pub lines: &'a [u64],
}

/// Items that were read together: one job, or records that are each an item.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    /// If the records are a job, the line of its count and the count.
    pub job: Option<(u64, u64)>,
    pub records: &'a [Numbers],
    /// The line of each record.
    pub lines: &'a [u64],
}

impl<'a> Group<'a> {
    pub fn items(self) -> impl Iterator<Item = Item<'a>> {
        let size = self.job.map_or(1, |_| self.records.len());
        let parts = self.records.chunks(size).zip(self.lines.chunks(size));
        parts.map(move |(records, lines)| {
            let (line, count) = self.job.unwrap_or((lines[0], 1));
            Item { line, count, records, lines }
        })
    }

    /// The line where each item begins.
    pub fn item_lines(&self) -> &[u64] {
        let of_job = self.job.as_ref().map(|(line, _)| std::slice::from_ref(line));
        of_job.unwrap_or(self.lines)
    }

    /// Whether records past the layout's limit were read but not kept.
    pub fn is_cut_short(&self) -> bool {
        self.job.is_some_and(|(_, count)| count > self.records.len() as u64)
    }
}
