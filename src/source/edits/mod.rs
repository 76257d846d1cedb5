//! Small edits of a source, each of which undoes a slip that programmers make in any problem.
//!
//! Each of `operators`, `numbers`, `tables`, `names`, `statements`, `reading` and `printing` finds one family
//! of slips, and `like_places` joins those that are alike. `repairs` are for a source that does not build.

mod edit;
mod layout;
mod like_places;
mod names;
mod numbers;
mod operators;
mod printing;
mod reading;
mod repairs;
mod statements;
mod tables;

use itertools::Itertools;

pub use self::edit::{Change, Edit, EditKind, Rarity};
pub use self::repairs::repairs;
use super::files::Source;
use super::syntax::Syntax;

/// Every edit that is worth trying on a source that builds. No two are the same.
pub fn edits(source: &Source) -> Vec<Edit> {
    let finders = [
        operators::slips,
        numbers::slips,
        tables::slips,
        names::slips,
        statements::slips,
        reading::slips,
        printing::slips,
    ];
    let mut edits = Vec::new();
    for (index, file) in source.files.iter().enumerate() {
        let syntax = Syntax::of(&file.text, source.language.family);
        let slips = finders.iter().flat_map(|find| find(&syntax)).collect_vec();
        edits.extend(like_places::edits(&slips, &syntax, index));
    }
    // Where two families have the same edit, the one with the more to say of it is kept.
    edits.sort_by_key(|edit| (!edit.kind.is_of_form(), edit.rarity));
    edits.into_iter().unique_by(|edit| (edit.file, edit.changes.clone())).collect()
}

#[cfg(test)]
mod tests;
