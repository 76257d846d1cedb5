//! What an edit is, and how it is applied.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use crate::source::files::Source;

/// Some bytes of a file, and the text to put in their place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub span: Range<usize>,
    pub text: String,
}

/// One correction, which may be made in several like places of one file.
#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: EditKind,
    pub rarity: Rarity,
    /// The index of its file in the source.
    pub file: usize,
    /// They are in order, and none overlaps another.
    pub changes: Vec<Change>,
    /// The lines whose behavior it changes. For the head of a loop, those are the whole loop.
    pub reach: Vec<RangeInclusive<usize>>,
}

/// What an edit changes. Between edits that are as likely, the earlier kind makes the plainer fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EditKind {
    /// It is what a compiler suggests, or otherwise answers one of its messages.
    Repair,
    /// An import that nothing uses is dropped, since the judge may lack its module.
    Import,
    OpenedFile,
    CountOfTests,
    StrayOutput,
    LineBreak,
    /// A variable that has no value is given one.
    Initial,
    Comparison,
    Table,
    /// A number that a loop or a comparison has.
    Bound,
    Operator,
    Statement,
    Type,
    Name,
    Number,
    /// A number near a power of ten is raised by more than one.
    Cap,
    /// An array is made larger. That may only hide an index that is out of place.
    ArraySize,
}

/// How seldom a faulty program needs an edit of this sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    Common,
    Occasional,
    Rare,
}

impl EditKind {
    /// Whether it mends what a program expects of its machine, where it takes its input from, or what else it prints.
    pub fn is_of_form(self) -> bool {
        matches!(self, Self::Import | Self::OpenedFile | Self::CountOfTests | Self::StrayOutput)
    }
}

impl Change {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insertion(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.span == other.span
            || self.span.start < other.span.end && other.span.start < self.span.end
    }

    fn position(&self) -> (usize, usize) {
        (self.span.start, self.span.end)
    }
}

impl Edit {
    /// `None` if there is no change, or if two overlap.
    pub(super) fn new(
        kind: EditKind,
        rarity: Rarity,
        file: usize,
        mut changes: Vec<Change>,
    ) -> Option<Self> {
        changes.sort_by_key(Change::position);
        let are_apart = changes.iter().tuple_windows().all(|(one, next)| !one.overlaps(next));
        (are_apart && !changes.is_empty()).then_some(Self {
            kind,
            rarity,
            file,
            changes,
            reach: Vec::new(),
        })
    }

    /// Whether the two change the same text, so that only one can be made.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let mut pairs = self.changes.iter().cartesian_product(&other.changes);
        self.file == other.file && pairs.any(|(own, other)| own.overlaps(other))
    }

    /// The changes that some edits make in one file, in order.
    pub fn changes_in<'a>(edits: &[&'a Self], file: usize) -> Vec<&'a Change> {
        let changes = edits.iter().filter(|edit| edit.file == file).flat_map(|edit| &edit.changes);
        changes.sorted_by_key(|change| change.position()).collect()
    }
}

impl Source {
    /// The same program after some edits, no two of which may conflict.
    pub fn edited(&self, edits: &[&Edit]) -> Self {
        let files = self.files.iter().enumerate().map(|(index, file)| {
            let changes = Edit::changes_in(edits, index).into_iter();
            file.splicing(changes.map(|change| (change.span.clone(), &change.text)))
        });
        Self { language: self.language, folder: self.folder.clone(), files: files.collect() }
    }
}
