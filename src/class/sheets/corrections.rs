//! Reads back what the teacher has typed into the sheet of marks.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::marks::{Column, Own};
use super::table::{Line, SheetFault, SheetFlaw, Table, number};
use crate::class::kept::{Note, Notes, is_row_key};
use crate::class::merit::FULL_MARK;
use crate::class::row::Row;
use crate::report::sheet::text_of;
use crate::text::escape;

/// The `kept` notes, as a sheet with these bytes changes them. A row or one of our columns that the sheet lacks
/// changes nothing.
pub fn corrections(bytes: &[u8], rows: &[Row], kept: &Notes) -> Result<Notes, SheetFault> {
    let table = Table::read(bytes, is_header, SheetFlaw::NoHeader)?;
    let header = header(&table);
    let columns = Column::all_of(&header);
    if let Some(Column::Own(own)) = columns.iter().duplicates().next() {
        return Err(SheetFault(
            table.header.number,
            SheetFlaw::ColumnTwice { column: own.to_string() },
        ));
    }
    let sheet = Sheet {
        columns,
        by_key: rows.iter().map(|row| (&*row.key, row)).collect(),
        by_id: rows.iter().into_group_map_by(|row| folded(&row.who.id)),
        by_name: rows.iter().into_group_map_by(|row| folded(&row.who.name)),
    };
    let above = table.above.iter().map(|line| line.cells.iter().map(|it| text_of(it)).collect());
    let mut notes = Notes { above: above.collect(), columns: header, rows: kept.rows.clone() };
    let mut seen = HashMap::new();
    for line in &table.rows {
        let mut correct = || {
            let (key, row) = sheet.owner(line)?;
            if let Some(other_line) = seen.insert(key, line.number) {
                return Err(SheetFlaw::RowTwice { student: sheet.student(line), other_line });
            }
            sheet.correct(notes.rows.entry(key.to_owned()).or_default(), line, row)
        };
        correct().map_err(|flaw| SheetFault(line.number, flaw))?;
    }
    notes.rows.retain(|_, note| *note != Note::default());
    Ok(notes)
}

fn is_header(line: &Line) -> bool {
    let columns = Column::all_of(&line.cells);
    let has = |own| columns.contains(&Column::Own(own));
    has(Own::Mark) && (has(Own::Key) || has(Own::Student) && has(Own::Id))
}

/// The names of the columns, up to the last that has anything in it.
fn header(Table { header, rows, .. }: &Table) -> Vec<String> {
    let width =
        |line: &Line| line.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |it| it + 1);
    let width = rows.iter().chain([header]).map(width).max().unwrap_or(0);
    (0..width).map(|column| text_of(header.cell(column))).collect()
}

struct Sheet<'a> {
    columns: Vec<Column>,
    by_key: HashMap<&'a str, &'a Row<'a>>,
    by_id: HashMap<String, Vec<&'a Row<'a>>>,
    by_name: HashMap<String, Vec<&'a Row<'a>>>,
}

impl<'a> Sheet<'a> {
    /// `None` if the sheet has no such column.
    fn cell<'l>(&self, line: &'l Line, own: Own) -> Option<&'l str> {
        self.columns.iter().position(|it| *it == Column::Own(own)).map(|column| line.cell(column))
    }

    fn student(&self, line: &Line) -> String {
        let cells = [Own::Student, Own::Id].map(|own| self.cell(line, own).unwrap_or_default());
        format!("\"{}\"", cells.join(" ").trim())
    }

    /// The key of a line's student, and their row. They have none if their file was removed from `kept`, to have
    /// the work judged again.
    fn owner(&self, line: &'a Line) -> Result<(&'a str, Option<&'a Row<'a>>), SheetFlaw> {
        let cell = |own| self.cell(line, own).unwrap_or_default();
        let [name, id] = [Own::Student, Own::Id].map(|own| folded(cell(own)));
        let key = cell(Own::Key);
        if let Some(row) = self.by_key.get(key) {
            // A spreadsheet makes `?` of what its encoding lacks, and a number or a date of what has no letters.
            // A site may have added to a name since, or taken from it.
            let own = folded(&row.who.name);
            let may_be_theirs = !name.is_empty()
                && (name.starts_with(&own) || own.starts_with(&name))
                || !id.is_empty() && id == folded(&row.who.id)
                || name.contains('?')
                || !row.who.name.contains(char::is_alphabetic)
                || self.cell(line, Own::Student).is_none();
            let misplaced =
                SheetFlaw::Misplaced { student: self.student(line), owner: row.who.name_and_id() };
            return if may_be_theirs { Ok((key, Some(row))) } else { Err(misplaced) };
        } else if is_row_key(key) {
            return Ok((key, None));
        }
        let found = if id.is_empty() { self.by_name.get(&name) } else { self.by_id.get(&id) };
        let mut found = found.cloned().unwrap_or_default();
        if found.len() > 1 {
            found.retain(|row| folded(&row.who.name) == name && folded(&row.who.id) == id);
        }
        if found.len() > 1 {
            found.retain(|row| folded(row.file()) == folded(cell(Own::File)));
        }
        match found[..] {
            [row] => Ok((&row.key, Some(row))),
            [] if name.is_empty() && id.is_empty() => Err(SheetFlaw::Nameless),
            [] => Err(SheetFlaw::Nobody { student: self.student(line) }),
            _ => Err(SheetFlaw::Namesakes { student: self.student(line) }),
        }
    }

    fn correct(&self, note: &mut Note, line: &Line, row: Option<&Row>) -> Result<(), SheetFlaw> {
        let typed = mark(self.cell(line, Own::Mark).unwrap_or_default())?;
        // The sheet may have been open while a later run changed our mark, so its own column is what counts.
        let ours = self.cell(line, Own::AutomaticMark).and_then(number);
        let ours = ours.or(row.and_then(Row::automatic_mark).map(|mark| mark as f64));
        if note.mark.is_some() || typed != ours {
            note.mark = typed;
        }
        note.cells.clear();
        for (column, cell) in self
            .columns
            .iter()
            .zip(line.cells.iter().map(String::as_str).pad_using(self.columns.len(), |_| ""))
        {
            match column {
                Column::Own(Own::Comment) => note.comment = text_of(cell.trim()),
                Column::Added(name) if !cell.trim().is_empty() => {
                    _ = note.cells.insert(name.clone(), text_of(cell))
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn mark(cell: &str) -> Result<Option<f64>, SheetFlaw> {
    match number(cell) {
        _ if cell.is_empty() => Ok(None),
        Some(mark) if mark <= FULL_MARK as f64 => Ok(Some(mark)),
        _ => Err(SheetFlaw::NoMark { value: cell.to_owned() }),
    }
}

/// A name or an ID, or the cell that has it, without what a spreadsheet or a keyboard may change.
fn folded(text: &str) -> String {
    let text = escape(text_of(text).trim()).nfc().collect::<String>().to_lowercase();
    text.trim_start_matches('0').to_owned()
}
