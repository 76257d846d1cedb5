//! Reads CSV as spreadsheets save it.

use itertools::Itertools;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::report::Words;
use crate::text::decode_written;

const DELIMITERS: [u8; 3] = *b",;\t";

pub struct Table {
    pub delimiter: u8,
    /// What comes before the header, such as a title.
    pub above: Vec<Line>,
    pub header: Line,
    pub rows: Vec<Line>,
}

/// A row that is not blank.
pub struct Line {
    /// Where it begins in the file, counted from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// It has a quote that is not closed, and so has swallowed the rows after it.
    is_open: bool,
}

/// Why a sheet cannot be used.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum SheetFlaw {
    OpenQuote,
    NoHeader,
    ColumnTwice { column: String },
    Nameless,
    Nobody { student: String },
    Namesakes { student: String },
    Misplaced { student: String, owner: String },
    RowTwice { student: String, other_line: usize },
    NoMark { value: String },
    NoWorksheet,
    NoMaximum,
    WhichAssignment { assignments: String },
}

/// A flaw, and its line.
#[derive(Debug)]
pub struct SheetFault(pub usize, pub SheetFlaw);

impl SheetFault {
    pub fn in_file(&self, file: &std::path::Path, words: &Words) -> anyhow::Error {
        anyhow::anyhow!(
            "{}:{}: {}",
            file.display(),
            self.0,
            words.locale.about("sheet", None, &self.1)
        )
    }
}

impl Table {
    /// The delimiter is the one under which a header comes soonest, and is widest. `missing` is the flaw of a
    /// file that has none.
    pub fn read(
        bytes: &[u8],
        is_header: fn(&Line) -> bool,
        missing: SheetFlaw,
    ) -> Result<Self, SheetFault> {
        let text = decode_written(bytes);
        let split = |delimiter| {
            let mut lines = lines(&text, delimiter);
            let mut above =
                lines.by_ref().take_while_inclusive(|line| !is_header(line)).collect_vec();
            let header = above.pop().filter(is_header)?;
            // Excel takes a first line such as `sep=;` for the delimiter.
            above.retain(|line| !line.cells[0].starts_with("sep="));
            Some(Self { delimiter, above, header, rows: lines.collect() })
        };
        let tables = DELIMITERS.into_iter().filter_map(split);
        let table = tables.min_by_key(|it| (it.header.number, usize::MAX - it.header.cells.len()));
        let table = table.ok_or(SheetFault(1, missing))?;
        match table.rows.iter().find(|line| line.is_open) {
            Some(line) => Err(SheetFault(line.number, SheetFlaw::OpenQuote)),
            None => Ok(table),
        }
    }
}

impl Line {
    /// The cell in a column, without the spaces around it. It is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = Line> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut ended = 0;
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&has_read| has_read)?;
        let whole = text.get(start..reader.position().byte() as usize)?;
        let own = whole.trim_start_matches(['\r', '\n']);
        let number = 1 + ended + whole[..whole.len() - own.len()].matches(line_end).count();
        ended += whole.matches(line_end).count();
        let cells = record.iter().map(str::to_owned).collect_vec();
        // A cell of several lines that was written properly is found again as it was written.
        let is_open = cells
            .iter()
            .filter(|cell| cell.contains(line_end))
            .any(|cell| !own.contains(&format!("\"{}\"", cell.replace('"', "\"\""))));
        Some(Line { number, cells, is_open })
    });
    all.filter(|line| line.cells.iter().any(|cell| !cell.trim().is_empty()))
}

/// A number with a point or a comma before its decimals. Its digits may be the wide ones of a Korean keyboard.
pub fn number(cell: &str) -> Option<f64> {
    let cell = cell.nfkc().collect::<String>();
    let is_plain = cell.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b','));
    is_plain.then(|| cell.replace(',', ".").parse().ok()).flatten()
}

#[test]
fn every_flaw_has_a_message_of_its_own_in_each_language() {
    use strum::IntoEnumIterator;
    for locale in crate::locale::Locale::ALL {
        assert!(SheetFlaw::iter().map(|flaw| locale.about("sheet", None, &flaw)).all_unique());
    }
}
