//! Inputs as the judges give them: within the official limits, and in their exact layout.

use std::fmt;
use std::io::Read;

use super::budget::Budget;
use super::variant::{Options, Variant};
use crate::text::{Fault, Flaw, Layout, Numbers, Records, strict_lines};

/// More of a file than this need not be validated: a valid one is under 1 KiB, so a longer one has
/// broken a rule by then.
pub const MAX_VALIDATED_BYTES: u64 = 64 << 10;

/// A path within a folder, with `/` between its parts, and the text that belongs there.
pub type File = (String, String);

/// One input that keeps to the official limits. It is displayed as a judge would write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    variant: Variant,
    records: Records,
}

impl Input {
    /// `None` if the records break a limit.
    pub fn new(variant: Variant, records: Records) -> Option<Self> {
        check_count(variant, records.len() as i64).ok()?;
        let is_official = |&record: &Numbers| variant.problem.check_official(record).is_ok();
        records.iter().all(is_official).then_some(Self { variant, records })
    }

    /// Every input of a file, in whatever layout the reader takes.
    pub fn read_all(source: impl Read, options: Options) -> Result<Vec<Self>, Fault> {
        let (variant, mut reader) = options.open(source)?;
        let mut inputs = Vec::new();
        let mut records = Vec::new();
        while let Some(item) = reader.next_item()? {
            for (&record, &line) in item.records.iter().zip(item.lines) {
                records.push(record);
                (variant.problem.check_official(record))
                    .and(check_count(variant, records.len() as i64))
                    .map_err(|flaw| variant.reword(flaw.on_line(line)))?;
            }
            if reader.is_between_inputs() {
                inputs.push(Self { variant, records: std::mem::take(&mut records) });
            }
        }
        Ok(inputs)
    }

    /// The input that `text` is, in the judges' exact layout, or the first rule that it breaks.
    /// The reader cannot tell which that is, since it takes in a whole job before any of it is checked.
    pub fn validate(text: &[u8], options: Options) -> Result<Self, Fault> {
        let mut lines = strict_lines(text).peekable();
        let (_, first) = lines.next().ok_or_else(|| Flaw::EmptyFile.on_line(1))??;
        let [count] = first[..] else {
            return Err(Flaw::CountNotAlone.on_line(1));
        };
        let too_few = |found| Flaw::UnmetCount { count, found, noun: "record" }.on_line(1);
        let width = lines.peek().cloned().ok_or_else(|| too_few(0))??.1.len();
        let layout = Layout::choose(&options.layouts(), width, options.rows_first);
        let variant = options.with_layout(layout.map_err(|flaw| flaw.on_line(2))?);
        check_count(variant, count).map_err(|flaw| flaw.on_line(1))?;

        let mut records = Vec::new();
        for found in 0..count as u64 {
            let (line, numbers) = lines.next().ok_or_else(|| too_few(found))??;
            let fault = |flaw: Flaw| variant.reword(flaw.on_line(line));
            let record = variant.layout().record(&numbers, variant.rows_first, 0).map_err(fault)?;
            let record = variant.layout().reorder(record, variant.rows_first);
            variant.problem.check_official(record).map_err(fault)?;
            records.push(record);
        }
        if lines.next().is_some() {
            return Err(Flaw::AfterOnlyInput.on_line(count as u64 + 2));
        }
        Ok(Self { variant, records })
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn records(&self) -> &[Numbers] {
        &self.records
    }

    /// The records of each item: all of them for a job, and otherwise one at a time.
    pub fn items(&self) -> impl Iterator<Item = &[Numbers]> {
        self.records.chunks(self.variant.layout().job_limit.unwrap_or(1))
    }

    /// How hard it is to follow by hand.
    pub fn complexity(&self) -> u64 {
        self.variant.problem.diagnosis().complexity(&self.records)
    }

    /// The input and its answers, as `NAME.in` and `NAME.ans`.
    pub fn files(&self, name: &str) -> [File; 2] {
        [(format!("{name}.in"), self.to_string()), (format!("{name}.ans"), self.answers())]
    }

    /// What a right program prints.
    pub fn answers(&self) -> String {
        let Variant { problem, rule, .. } = self.variant;
        let answer = |item| problem.answer(item, rule, usize::MAX, &mut { Budget::UNLIMITED });
        let line = |item| answer(item).expect("the budget is unlimited") + "\n";
        self.items().map(line).collect()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.records.len())?;
        let line = |&record| self.variant.layout().write(record, self.variant.rows_first);
        self.records.iter().try_for_each(|record| writeln!(f, "{}", line(record)))
    }
}

fn check_count(variant: Variant, value: i64) -> Result<(), Flaw> {
    let most = variant.problem.facts().most_records;
    if (1..=most).contains(&value) {
        return Ok(());
    }
    Err(Flaw::CountOutOfLimits { noun: variant.layout().noun, value, most })
}
