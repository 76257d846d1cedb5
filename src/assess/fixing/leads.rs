//! Puts a program's edits in order, by what is known of its failure.

use itertools::{Itertools, chain};

use crate::assess::assessment::Assessment;
use crate::curves::Hint;
use crate::source::{Edit, EditKind, Source, edits, repairs};

/// An edit, and how soon it is tried. A lower rank is sooner.
pub struct Candidate {
    pub edit: Edit,
    pub rank: u8,
}

impl Candidate {
    /// Whether runs have shown the mistake of form that it is meant for.
    pub fn is_called_for(&self) -> bool {
        self.rank == 0
    }
}

/// The edits of `source`, which `assessment` is of, the likeliest first.
pub fn candidates(source: &Source, assessment: &Assessment) -> Vec<Candidate> {
    let hinted = assessment.hints().into_iter().flat_map(kinds_for).collect_vec();
    let stops = assessment.examples().filter_map(|judged| assessment.stop(&judged.run)?.exception);
    let places =
        chain!(stops, assessment.undefined_behavior().cloned(), assessment.warnings.clone())
            .collect_vec();
    let rank = |edit: &Edit| {
        let file = source.name_of(&source.files[edit.file]);
        let reaches = |line| edit.reach.iter().any(|lines| lines.contains(line));
        let is_at_a_lead = places.iter().any(|place| place.file == file && reaches(&place.line));
        match hinted.contains(&&edit.kind) {
            true if edit.kind.is_of_form() => 0,
            _ if edit.kind == EditKind::Repair => 1,
            is_hinted => {
                6 + 2 * edit.rarity as u8 - 3 * u8::from(is_hinted) - u8::from(is_at_a_lead)
            }
        }
    };
    let all = chain!(repairs(source, None, &assessment.fix_its), edits(source));
    let ranked = all.map(|edit| Candidate { rank: rank(&edit), edit });
    ranked.sorted_by_key(|it| (it.rank, it.edit.kind, it.edit.changes.len())).collect()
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
        | StrayPoint { .. } => &[Statement],
        PrintsNothing { .. }
        | SameOutputAlways
        | NotDeterministic
        | BuildsTheWholeString
        | CopyNotReversed
        | SidesNotCorners => &[],
    }
}
