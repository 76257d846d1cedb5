//! Fills in Moodle's grading worksheet, or Canvas's gradebook.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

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

/// Where a site has what.
struct Columns {
    site: Site,
    name: usize,
    id: usize,
    /// Those before this one tell who a student is, as an email address or a student number does.
    identity_end: usize,
    grade: usize,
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
        let owners = self.owners(class);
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

    /// For each line, the student whose mark goes there.
    fn owners<'a>(&self, class: &'a [Row<'a>]) -> Vec<Option<&'a Row<'a>>> {
        let Columns { site, id, identity_end, .. } = self.columns;
        let lines = &self.table.rows;
        let (of_site, others): (Vec<_>, Vec<_>) =
            class.iter().partition(|row| row.who.site() == Some(site) && !row.who.is_anonymous());
        if let Some((column, groups)) = self.groups(&of_site) {
            return lines
                .iter()
                .map(|line| groups.get(&folded(line.cell(column))).copied())
                .collect();
        }
        let by_id: HashMap<_, _> = of_site.iter().map(|&row| (&*row.who.id, row)).collect();
        let mut owners = lines
            .iter()
            .map(|line| {
                let digits = line.cell(id).rsplit(|c: char| !c.is_ascii_digit()).next();
                by_id.get(digits.filter(|it| !it.is_empty())?).copied()
            })
            .collect_vec();
        // A student from elsewhere is found by a name, a login or a number that only one line has.
        let cells = lines.iter().enumerate().flat_map(|(index, line)| {
            let own = (0..identity_end).filter(|&column| column != id);
            own.map(|column| folded(line.cell(column))).unique().map(move |cell| (cell, index))
        });
        let by_cell = cells.filter(|(cell, _)| !cell.is_empty()).into_group_map();
        let by_name = others.into_iter().into_group_map_by(|row| folded(&row.who.name));
        for (name, namesakes) in by_name.iter().sorted_by_key(|it| it.0) {
            if let ([row], Some([index])) = (&namesakes[..], by_cell.get(name).map(Vec::as_slice)) {
                owners[*index].get_or_insert(row);
            }
        }
        owners
    }

    /// Moodle's export of group work has the names and numbers of the groups, but its worksheet has a line for
    /// each member. This is the column that names their groups, if there is one, with the groups by their names.
    fn groups<'a>(&self, class: &[&'a Row<'a>]) -> Option<(usize, HashMap<String, &'a Row<'a>>)> {
        let Columns { site, name, grade, .. } = self.columns;
        let by_name: HashMap<_, _> =
            class.iter().map(|&row| (folded(&row.who.name), row)).collect();
        let has_names = |&column: &usize| {
            self.table.rows.iter().any(|line| by_name.contains_key(&folded(line.cell(column))))
        };
        let column = (name..grade)
            .find(has_names)
            .filter(|&column| site == Site::Moodle && column != name)?;
        Some((column, by_name))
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

/// Sites drop some punctuation from the names in an export.
fn folded(name: &str) -> String {
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
