//! Makes edits of slips: one of each slip alone, and one of each set that a programmer would make together.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::edit::{Change, Edit, EditKind, Rarity};
use crate::source::syntax::Syntax;

/// Places that are at most this many lines apart are neighbours, as the heads of nested loops are.
const NEAR_LINES: u32 = 2;

/// A possible fault at one place, and the changes that would undo it.
pub struct Slip {
    kind: EditKind,
    rarity: Rarity,
    /// The token that it is at.
    at: usize,
    changes: Vec<Change>,
    /// What is changed into what, and what stands beside that. Slips that share both are alike. Those that
    /// share only the first may be.
    likeness: Option<(String, String)>,
}

impl Slip {
    pub fn new(kind: EditKind, rarity: Rarity, at: usize, changes: impl Into<Vec<Change>>) -> Self {
        Self { kind, rarity, at, changes: changes.into(), likeness: None }
    }

    /// One token is replaced. It is like the others that have the same replacement.
    pub fn replacing(
        syntax: &Syntax,
        kind: EditKind,
        rarity: Rarity,
        at: usize,
        new: &str,
    ) -> Self {
        Self::new(kind, rarity, at, [Change::new(syntax.code[at].span(), new)])
            .like(format!("{} {new}", syntax.word(at)))
    }

    pub fn like(self, change: String) -> Self {
        Self { likeness: Some((change, String::new())), ..self }
    }

    pub fn beside(self, context: &str) -> Self {
        Self { likeness: self.likeness.map(|(change, _)| (change, context.to_owned())), ..self }
    }
}

pub fn edits(slips: &[Slip], syntax: &Syntax, file: usize) -> Vec<Edit> {
    let line = |slip: &Slip| syntax.code[slip.at].line;
    let is_in_code = |slip: &&Slip| {
        let first = || syntax.owner(slip.at).tokens.start;
        !slip.changes.is_empty()
            && (syntax.word(first()) != "#" || syntax.after(first()) == "define")
    };
    let slips = slips.iter().filter(is_in_code).collect_vec();
    let mut classes: BTreeMap<_, Vec<&Slip>> = BTreeMap::new();
    for slip in slips.iter().sorted_by_key(|slip| slip.at) {
        if let Some((change, context)) = &slip.likeness {
            classes.entry((change, Some(context))).or_default().push(slip);
            classes.entry((change, None)).or_default().push(slip);
        }
    }
    let join = |group: &[&Slip], least: Rarity| {
        let kind = group.iter().map(|slip| slip.kind).max()?;
        let rarity = group.iter().map(|slip| slip.rarity).min()?.max(least);
        let changes = group.iter().flat_map(|slip| slip.changes.clone()).collect();
        let reach = group.iter().map(|slip| {
            let tokens = syntax.tokens_of(syntax.owner(slip.at));
            tokens[0].line as usize..=tokens[tokens.len() - 1].line as usize
        });
        Edit::new(kind, rarity, file, changes).map(|edit| Edit { reach: reach.collect(), ..edit })
    };
    let mut edits = slips.iter().filter_map(|slip| join(&[slip], Rarity::Common)).collect_vec();
    for ((_, context), class) in &classes {
        let on_one_line = class.chunk_by(|one, next| line(one) == line(next));
        let neighbours = class.chunk_by(|one, next| line(next) - line(one) <= NEAR_LINES);
        let groups = on_one_line.chain(neighbours).chain([&class[..]]);
        let least = if context.is_some() { Rarity::Common } else { Rarity::Occasional };
        edits.extend(groups.filter(|group| group.len() > 1).filter_map(|group| join(group, least)));
    }
    edits
}
