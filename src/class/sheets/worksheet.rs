//! Fills in Moodle's grading worksheet, or Canvas's gradebook.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use itertools::Itertools;

use super::owners::{Columns, folded, owners};
use super::table::{Line, SheetFault, SheetFlaw, Table, number};
use crate::class::identity::Site;
use crate::class::merit::FULL_MARK;
use crate::class::row::Row;
use crate::disk;
use crate::report::Words;

/// The row of a gradebook that has each maximum. Canvas's importer knows it by these words in any language.
const POINTS_ROW: &str = "Points Possible";
/// What Canvas has in place of a grade for a student who is excused.
const EXCUSED: &str = "EX";

pub struct Worksheet {
    table: Table,
    has_byte_order_mark: bool,
    columns: Columns,
    /// The grade for a full mark, as the sheet writes it.
    maximum: String,
}

pub struct Filled {
    pub csv: Vec<u8>,
    /// The heading of the column that was filled, and how many of its cells were.
    pub column: String,
    pub grades: usize,
    pub only_in_worksheet: Vec<String>,
    pub only_in_class: Vec<String>,
}

impl Worksheet {
    /// `assignment` is the title or the number of the column to fill, in a gradebook that has several.
    pub fn read(path: &Path, assignment: Option<&str>, words: &Words) -> Result<Self> {
        let bytes = disk::read(path).context(path.display().to_string())?;
        Self::parse(&bytes, assignment).map_err(|fault| fault.in_file(path, words))
    }

    fn parse(bytes: &[u8], assignment: Option<&str>) -> Result<Self, SheetFault> {
        let is_header = |line: &Line| line.cells.iter().filter(|it| !it.is_empty()).count() > 3;
        let table = Table::read(bytes, is_header, SheetFlaw::NoWorksheet)?;
        let found = match table.header.cell(0) {
            "Student" | "LastName" => canvas(&table, assignment),
            _ => moodle(&table),
        };
        let (columns, maximum) = found.map_err(|flaw| SheetFault(table.header.number, flaw))?;
        // What was in another encoding is written as UTF-8, which both sites read, and Excel must be told.
        let has_byte_order_mark =
            Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_err();
        Ok(Self { table, has_byte_order_mark, columns, maximum })
    }

    pub fn fill(mut self, class: &[Row]) -> Result<Filled> {
        let owners = owners(&self.table.rows, &self.columns, class);
        let Columns { name, id, grade, .. } = self.columns;
        let mut grades = 0;
        let mut only_in_worksheet = Vec::new();
        for (line, owner) in self.table.rows.iter_mut().zip(&owners) {
            if owner.is_none() && !line.cell(id).is_empty() {
                let names = [line.cell(name), &format!("({})", line.cell(id))].join(" ");
                only_in_worksheet.push(names);
            }
            if let Some(mark) = owner.and_then(Row::mark)
                && !line.cell(grade).eq_ignore_ascii_case(EXCUSED)
            {
                line.cells.resize(line.cells.len().max(grade + 1), String::new());
                line.cells[grade] = scaled(mark, &self.maximum);
                grades += 1;
            }
        }
        let found: HashSet<_> = owners.iter().flatten().map(|row| &row.key).collect();
        let missing = class.iter().filter(|row| !found.contains(&row.key));
        Ok(Filled {
            csv: self.csv()?,
            column: self.table.header.cell(grade).to_owned(),
            grades,
            only_in_worksheet,
            only_in_class: missing.map(|row| row.who.name_and_id()).collect(),
        })
    }

    fn csv(&self) -> Result<Vec<u8>> {
        let Table { delimiter, above, header, rows } = &self.table;
        let start = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(*delimiter)
            .flexible(true)
            .from_writer(Vec::from(start));
        for line in above.iter().chain([header]).chain(rows) {
            writer.write_record(&line.cells)?;
        }
        Ok(writer.into_inner()?)
    }
}

/// Moodle's headings are in the teacher's language. In any, the identifier and the name come first, and the
/// grade is followed by its maximum, which is the same number on every line.
fn moodle(Table { header, rows, .. }: &Table) -> Result<(Columns, String), SheetFlaw> {
    let named =
        |name: &str| header.cells.iter().position(|it| it.trim().eq_ignore_ascii_case(name));
    let id = named("Identifier").unwrap_or(0);
    let is_participant = |line: &Line| {
        let cell = line.cell(id);
        cell.ends_with(|c: char| c.is_ascii_digit()) && cell.starts_with(char::is_alphabetic)
    };
    if rows.is_empty() || !rows.iter().all(is_participant) {
        return Err(SheetFlaw::NoWorksheet);
    }
    let cells = |column: usize| rows.iter().map(move |line| line.cell(column));
    let is_constant =
        |column| cells(column).all_equal_value().is_ok_and(|it| maximum(it).is_some());
    let is_maximum = |&column: &usize| {
        is_constant(column)
            && !is_constant(column + 1)
            && cells(column - 1).all(|cell| cell.is_empty() || number(cell).is_some())
    };
    // The first columns are the identifier, the status and the grade, at the least.
    let most = named("Maximum grade").or_else(|| (3..header.cells.len()).find(is_maximum));
    let most =
        most.filter(|&column| column > 0 && is_constant(column)).ok_or(SheetFlaw::NoMaximum)?;
    let grade = named("Grade").unwrap_or(most - 1);
    let name = named("Full name").unwrap_or(1);
    let columns = Columns { site: Site::Moodle, name, id, identity_end: grade, grade };
    Ok((columns, rows[0].cell(most).to_owned()))
}

/// Canvas has a column for each assignment, called `Title (number)`.
fn canvas(
    Table { header, rows, .. }: &Table,
    wanted: Option<&str>,
) -> Result<(Columns, String), SheetFlaw> {
    let named = |name: &str| header.cells.iter().position(|it| it.trim() == name);
    let (id, section) = named("ID").zip(named("Section")).ok_or(SheetFlaw::NoWorksheet)?;
    let assignments = (section..header.cells.len()).filter_map(|column| {
        let (title, number) = header.cell(column).strip_suffix(')')?.rsplit_once(" (")?;
        number.parse::<u64>().ok().map(|_| (column, [header.cell(column), title, number]))
    });
    let is_wanted = |names: &[&str]| {
        wanted.is_none_or(|it| names.iter().any(|name| folded(name) == folded(it)))
    };
    let Ok((grade, _)) = assignments.clone().filter(|(_, names)| is_wanted(names)).exactly_one()
    else {
        let assignments = assignments.map(|(_, [heading, ..])| heading).join("; ");
        return Err(if assignments.is_empty() {
            SheetFlaw::NoWorksheet
        } else {
            SheetFlaw::WhichAssignment { assignments }
        });
    };
    let points =
        rows.iter().find(|line| line.cell(0).contains(POINTS_ROW)).map(|line| line.cell(grade));
    let points = points.filter(|cell| maximum(cell).is_some()).ok_or(SheetFlaw::NoMaximum)?;
    Ok((
        Columns { site: Site::Canvas, name: 0, id, identity_end: section, grade },
        points.to_owned(),
    ))
}

/// Both sites write two decimals, and Canvas may set the thousands apart too.
fn maximum(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.split_at(cell.rfind(['.', ',']).unwrap_or(cell.len()));
    number(&(whole.replace(['.', ','], "") + decimals)).filter(|&it| it > 0.0)
}

/// A mark as a grade out of `most`, with the same sign before its decimals.
fn scaled(mark: f64, most: &str) -> String {
    let hundredths = (100.0 * mark * maximum(most).unwrap_or(0.0) / FULL_MARK as f64).round();
    let grade = format!("{:.2}", hundredths / 100.0);
    if most.rfind(',') > most.rfind('.') { grade.replace('.', ",") } else { grade }
}
