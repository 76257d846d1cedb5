//! Puts a program's edits in order, by what is known of its failure.

use itertools::{Itertools, chain};

use crate::assess::assessment::Assessment;
use crate::curves::Hint;
use crate::source::{Edit, EditKind, Source, edits, repairs};

/// An edit, with what points to it.
pub struct Candidate {
    pub edit: Edit,
    /// A hint names a mistake that its kind undoes, the compiler suggests it, or it drops an import that crashes.
    is_hinted: bool,
    /// It bears on the line of a crash, a sanitizer's error or a warning.
    is_at_a_lead: bool,
}

impl Candidate {
    /// Whether runs have shown the mistake of form that it is meant for.
    pub fn is_called_for(&self) -> bool {
        self.is_hinted && self.edit.kind.is_of_form()
    }

    pub fn is_pointed_to(&self) -> bool {
        self.is_hinted || self.is_at_a_lead
    }

    /// How soon it is tried. A hint counts for more than a step of rarity, and a line for less.
    pub fn rank(&self) -> i8 {
        2 * self.edit.rarity as i8 - 3 * i8::from(self.is_hinted) - i8::from(self.is_at_a_lead)
    }
}

/// The edits of `source`, which `assessment` is of, the likeliest first.
pub fn candidates(source: &Source, assessment: &Assessment) -> Vec<Candidate> {
    let hinted = assessment.hints().into_iter().flat_map(kinds_for).collect_vec();
    let stops = assessment.examples().filter_map(|judged| assessment.stop(&judged.run)?.exception);
    let places =
        chain!(stops, assessment.undefined_behavior().cloned(), assessment.warnings.clone())
            .collect_vec();
    let candidate = |edit: Edit| {
        let file = source.name_of(&source.files[edit.file]);
        let reaches = |line| edit.reach.iter().any(|lines| lines.contains(line));
        let is_at_a_lead = places.iter().any(|place| place.file == file && reaches(&place.line));
        let is_hinted = match edit.kind {
            EditKind::Repair => true,
            EditKind::Import => is_at_a_lead,
            kind => hinted.contains(&&kind),
        };
        Candidate { edit, is_hinted, is_at_a_lead }
    };
    let all = chain!(repairs(source, None, &assessment.fix_its), edits(source)).map(candidate);
    all.sorted_by_key(|it| (!it.is_called_for(), it.rank(), it.edit.kind, it.edit.changes.len()))
        .collect()
}

/// The kinds of edit that most often undo a mistake.
fn kinds_for(hint: Hint) -> &'static [EditKind] {
    use EditKind::*;
    use Hint::*;
    match hint {
        InputNotRead { .. } | PrintsNothing { writes_file: true } => &[OpenedFile],
        ReadsATestCount => &[CountOfTests],
        ExtraOutput => &[StrayOutput],
        LengthTableCapped => &[Cap],
        LengthOverflow => &[Type, Cap],
        YAxisFlipped | DirectionTable { .. } => &[Table],
        XYSwapped => &[Table, Name],
        TurnsTheWrongWay => &[Table, Operator],
        TurnsSwapped => &[Comparison, Name],
        ExitCodeNotZero => &[Number, Type],
        PositionFromZero => &[Number],
        OneGenerationShort | OneGenerationExtra | LastCurveIgnored | ReadsPastTheGrid => {
            &[Comparison, Bound]
        }
        LastRowOrColumnMissed => &[Comparison, Bound, ArraySize],
        CornerNotTested => &[Operator, Number],
        StateKeptBetweenCurves
        | GridClearedBetweenCurves
        | StartPointNotMarked
        | LastPointNotMarked
        | RowsShared
        | StrayPoint { .. } => &[Initial, Statement],
        PrintsNothing { .. }
        | SameOutputAlways
        | NotDeterministic
        | BuildsTheWholeString
        | CopyNotReversed
        | SidesNotCorners => &[],
    }
}
