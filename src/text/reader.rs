//! Reads the items of a judge's file as users really save and type them.

use std::io::Read;

use super::fault::{Fault, Flaw};
use super::layout::{Group, Item, Layout, Numbers};
use super::scanner::{Scanner, Token};

/// This many records stay in the first-level cache until they have been used.
const GROUP_RECORDS: u64 = 256;

/// A line that is not blank. It is read no further than a fifth number.
#[derive(Clone, Copy)]
struct Line {
    number: u64,
    values: [i64; 5],
    len: usize,
}

impl Line {
    fn starting(number: u64, first: i64) -> Self {
        Self { number, values: [first, 0, 0, 0, 0], len: 1 }
    }

    fn push(&mut self, value: i64) {
        self.values[self.len] = value;
        self.len += 1;
    }
}

/// A number of inputs or records, and how many of them have been read.
#[derive(Clone, Copy)]
struct Count {
    line: u64,
    total: u64,
    read: u64,
}

impl Count {
    fn new(line: u64, total: i64) -> Result<Self, Fault> {
        if total < 1 {
            return Err(Flaw::CountBelowOne { count: total }.on_line(line));
        }
        Ok(Self { line, total: total as u64, read: 0 })
    }

    fn is_met(&self) -> bool {
        self.read == self.total
    }

    fn unmet(&self, noun: &'static str) -> Fault {
        Flaw::UnmetCount { count: self.total as i64, found: self.read, noun }.on_line(self.line)
    }
}

/// Streams the items of a file that holds one input or several.
pub struct Reader<R> {
    scanner: Scanner<R>,
    layout: &'static Layout,
    rows_first: bool,
    /// Whether line ends mean nothing.
    free_layout: bool,
    /// What was read ahead to learn the layout: the first record, or its first number.
    ahead: Option<Line>,
    /// The number of inputs, if the file states it.
    inputs: Option<Count>,
    /// The number of records in the current input.
    count: Count,
    /// The records of the current group, and their lines.
    records: Vec<Numbers>,
    lines: Vec<u64>,
}

impl<R: Read> Reader<R> {
    /// Reads as far as the first record, whose width chooses among `layouts`. If there is only one
    /// layout, the numbers of a single input may be spread over the lines in any way.
    pub fn open(source: R, layouts: &[&'static Layout], rows_first: bool) -> Result<Self, Fault> {
        let mut scanner = Scanner::new(source);
        let (line, first) = next_number(&mut scanner)?.ok_or_else(|| Flaw::NoInput.on_line(1))?;
        let second = scanner.token()?;
        let free_layout = matches!(second, Token::Number(_));
        if free_layout && layouts.len() > 1 {
            return Err(Flaw::SeveralOnFirstLine.on_line(line));
        }

        let mut inputs = None;
        let mut count = Count::new(line, first)?;
        let mut line_after =
            |count: Count| next_line(&mut scanner)?.ok_or_else(|| count.unmet("record"));
        let mut ahead = match second {
            Token::Number(second) => Line::starting(line, second),
            _ => line_after(count)?,
        };
        if free_layout {
            inputs = Some(Count { total: 1, read: 1, line });
        } else if ahead.len == 1 {
            inputs = Some(Count { read: 1, ..count });
            count = Count::new(ahead.number, ahead.values[0])?;
            ahead = line_after(count)?;
        }
        let layout = Layout::choose(layouts, ahead.len, rows_first)
            .map_err(|flaw| flaw.on_line(ahead.number))?;
        Ok(Self {
            scanner,
            layout,
            rows_first,
            free_layout,
            ahead: Some(ahead),
            inputs,
            count,
            records: Vec::new(),
            lines: Vec::new(),
        })
    }

    pub fn layout(&self) -> &'static Layout {
        self.layout
    }

    /// Whether the last item was the last of its input.
    pub fn is_between_inputs(&self) -> bool {
        self.count.is_met()
    }

    /// The next item, as soon as its last line is complete.
    pub fn next_item(&mut self) -> Result<Option<Item<'_>>, Fault> {
        Ok(self.read(1)?.and_then(|group| group.items().next()))
    }

    /// The same, with as many of the items after it as can be read without a wait or a fault.
    pub fn next_group(&mut self) -> Result<Option<Group<'_>>, Fault> {
        self.read(GROUP_RECORDS)
    }

    /// Reads a whole job, or else from 1 to `most` records.
    fn read(&mut self, most: u64) -> Result<Option<Group<'_>>, Fault> {
        if self.count.is_met() && !self.start_input()? {
            return Ok(None);
        }
        self.records.clear();
        self.lines.clear();
        let limit = self.layout.job_limit;
        match limit {
            None => self.add_records(most)?,
            Some(limit) => {
                while !self.count.is_met() {
                    self.add_records(u64::MAX)?;
                    self.records.truncate(limit);
                    self.lines.truncate(limit);
                }
            }
        }
        if self.rows_first {
            let reorder = |record: &mut _| *record = self.layout.reorder(*record, true);
            self.records.iter_mut().for_each(reorder);
        }
        Ok(Some(Group {
            job: limit.map(|_| (self.count.line, self.count.total)),
            records: &self.records,
            lines: &self.lines,
        }))
    }

    /// Reads the next input's count, if there is one.
    fn start_input(&mut self) -> Result<bool, Fault> {
        self.scanner.allows_labels = true;
        let Some(line) = next_line(&mut self.scanner)? else {
            return match self.inputs {
                Some(inputs) if !inputs.is_met() => Err(inputs.unmet("input")),
                _ => Ok(false),
            };
        };
        if let Some(inputs) = &mut self.inputs {
            if inputs.is_met() {
                let flaw = Flaw::AfterLastInput { inputs: inputs.total, line: inputs.line };
                return Err(flaw.on_line(line.number));
            }
            inputs.read += 1;
        }
        if line.len != 1 {
            let flaw = Flaw::AfterLastRecord { count: self.count.total, line: self.count.line };
            return Err(flaw.on_line(line.number));
        }
        self.count = Count::new(line.number, line.values[0])?;
        Ok(true)
    }

    /// Adds up to `most` plain records of the current input or, if none comes next, one other.
    fn add_records(&mut self, most: u64) -> Result<(), Fault> {
        let most = most.min(self.count.total - self.count.read);
        let keep = |record| self.records.push(record);
        let mut lines = match self.layout.columns.len() {
            _ if self.ahead.is_some() => 0..0,
            3 => self.scanner.plain_lines::<3>(most, keep),
            4 => self.scanner.plain_lines::<4>(most, keep),
            _ => 0..0,
        };
        if lines.is_empty() {
            let (line, record) = self.irregular_record()?;
            self.records.push(record);
            lines = line..line + 1;
        }
        self.count.read += lines.end - lines.start;
        self.lines.extend(lines);
        Ok(())
    }

    #[cold]
    fn irregular_record(&mut self) -> Result<(u64, Numbers), Fault> {
        let line = match self.ahead.take() {
            ahead if self.free_layout => self.gather(ahead, self.layout.columns.len())?,
            None => next_line(&mut self.scanner)?,
            ahead => ahead,
        };
        let line = line.ok_or_else(|| self.count.unmet(self.layout.noun))?;
        let count_line = if line.len == 1 { self.count.line } else { 0 };
        let record = self.layout.record(&line.values[..line.len], self.rows_first, count_line);
        Ok((line.number, record.map_err(|flaw| flaw.on_line(line.number))?))
    }

    /// The next `len` numbers as if they were one line, wherever they stand.
    fn gather(&mut self, mut begun: Option<Line>, len: usize) -> Result<Option<Line>, Fault> {
        while begun.is_none_or(|line| line.len < len) {
            let Some((number, value)) = next_number(&mut self.scanner)? else {
                return Ok(None);
            };
            match &mut begun {
                Some(line) => line.push(value),
                None => begun = Some(Line::starting(number, value)),
            }
        }
        Ok(begun)
    }
}

/// The next number and its line.
fn next_number(scanner: &mut Scanner<impl Read>) -> Result<Option<(u64, i64)>, Fault> {
    loop {
        match scanner.token()? {
            Token::Number(value) => return Ok(Some((scanner.line(), value))),
            Token::EndOfLine => {}
            Token::EndOfText => return Ok(None),
        }
    }
}

fn next_line(scanner: &mut Scanner<impl Read>) -> Result<Option<Line>, Fault> {
    let mut count = 0;
    let mut plain = scanner.plain_lines::<1>(1, |[first, ..]| count = first);
    if let Some(number) = plain.next() {
        return Ok(Some(Line::starting(number, count)));
    }
    let Some((number, first)) = next_number(scanner)? else {
        return Ok(None);
    };
    let mut line = Line::starting(number, first);
    while line.len < line.values.len()
        && let Token::Number(value) = scanner.token()?
    {
        line.push(value);
    }
    Ok(Some(line))
}
