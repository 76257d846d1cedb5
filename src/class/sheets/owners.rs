//! Finds each student's line in a course site's worksheet.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::table::Line;
use crate::class::identity::Site;
use crate::class::row::Row;

/// Where a site's worksheet has what.
pub struct Columns {
    pub site: Site,
    pub name: usize,
    pub id: usize,
    /// Those before this one tell who a student is, as an email address or a student number does.
    pub identity_end: usize,
    pub grade: usize,
}

/// For each line, the student whose mark goes there.
pub fn owners<'a>(
    lines: &[Line],
    columns: &Columns,
    class: &'a [Row<'a>],
) -> Vec<Option<&'a Row<'a>>> {
    let is_of_site = |row: &&Row| row.who.site() == Some(columns.site) && !row.who.is_anonymous();
    if let Some(members) = members_of_groups(lines, columns, class.iter().filter(is_of_site)) {
        return members;
    }
    let by_id: HashMap<_, _> =
        class.iter().filter(is_of_site).map(|row| (&*row.who.id, row)).collect();
    let by_id = |line: &Line| {
        // Moodle has a word before the number, and a script may have put `.0` after it.
        let id = line
            .cell(columns.id)
            .trim_end_matches(".0")
            .rsplit(|c: char| !c.is_ascii_digit())
            .next();
        by_id.get(id.filter(|it| !it.is_empty())?).copied()
    };
    let mut owners = lines.iter().map(by_id).collect_vec();

    // A student whom the site has not named is found by a name, a login or a number that only one line has.
    let placed: HashSet<_> = owners.iter().flatten().map(|row| &row.key).collect();
    let is_named_by_site =
        |row: &&Row| is_of_site(row) && !row.who.id.is_empty() && row.who.id != row.who.name;
    let others = class.iter().filter(|row| !placed.contains(&row.key) && !is_named_by_site(row));
    let others = unambiguous(others.map(|row| (&*row.who.name, row)));
    let cells = lines.iter().enumerate().flat_map(|(index, line)| {
        let own = (0..columns.identity_end).filter(|&column| column != columns.id);
        own.map(|column| line.cell(column))
            .unique_by(|cell| folded(cell))
            .map(move |cell| (cell, index))
    });
    let by_cell = unambiguous(cells);
    for (name, row) in others.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
        if let Some(&index) = by_cell.get(&name) {
            owners[index].get_or_insert(row);
        }
    }
    owners
}

/// Moodle's export of group work has the names and numbers of the groups, but its worksheet has a line for
/// each member. `None` unless the class's names are in a column of groups.
fn members_of_groups<'a>(
    lines: &[Line],
    &Columns { site, name, grade, .. }: &Columns,
    class: impl Iterator<Item = &'a Row<'a>> + Clone,
) -> Option<Vec<Option<&'a Row<'a>>>> {
    let names: HashSet<_> =
        class.clone().map(|row| folded(&row.who.name)).filter(|it| !it.is_empty()).collect();
    let has_names =
        |&column: &usize| lines.iter().any(|line| names.contains(&folded(line.cell(column))));
    let column =
        (name..grade).find(has_names).filter(|&column| site == Site::Moodle && column != name)?;
    let groups = unambiguous(class.map(|row| (&*row.who.name, row)));
    Some(lines.iter().map(|line| groups.get(&folded(line.cell(column))).copied()).collect())
}

/// Each value by its folded name, if no other has that name.
fn unambiguous<'a, T>(named: impl Iterator<Item = (&'a str, T)>) -> HashMap<String, T> {
    let named =
        named.map(|(name, value)| (folded(name), value)).filter(|(name, _)| !name.is_empty());
    let all = named.into_group_map().into_iter();
    all.filter_map(|(name, values)| Some((name, values.into_iter().exactly_one().ok()?))).collect()
}

/// A name without what a site drops from it, or changes, to make that of a file.
pub fn folded(name: &str) -> String {
    let is_kept = |c: &char| !c.is_whitespace() && !r#"_,&<>"`|':\/"#.contains(*c);
    name.nfc().filter(is_kept).flat_map(char::to_lowercase).collect()
}
