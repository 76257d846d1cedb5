//! The mistakes that can be named.

use serde::Serialize;

/// A hint's code is its name in lowercase words joined by hyphens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Hint {
    // Mistakes of form, which can be made up for.
    InputNotRead {
        opens_file: bool,
    },
    ReadsATestCount,
    ExtraOutput,
    ExitCodeNotZero,

    // Mistakes in a solution of either problem.
    PrintsNothing {
        writes_file: bool,
    },
    SameOutputAlways,
    NotDeterministic,

    // Mistakes in a solution of substrings.
    PositionFromZero,
    TurnsSwapped,
    LengthTableCapped,
    LengthOverflow,
    BuildsTheWholeString,

    // Mistakes in a solution of squares.
    YAxisFlipped,
    /// The steps that directions 0 to 3 take: `right`, `up`, `left` and `down` in some order.
    DirectionTable {
        order: [&'static str; 4],
    },
    #[strum(serialize = "x-y-swapped")]
    XYSwapped,
    TurnsTheWrongWay,
    CopyNotReversed,
    OneGenerationShort,
    OneGenerationExtra,
    StateKeptBetweenCurves,
    GridClearedBetweenCurves,
    LastCurveIgnored,
    StartPointNotMarked,
    LastPointNotMarked,
    RowsShared,
    StrayPoint {
        x: i64,
        y: i64,
    },
    SidesNotCorners,
    CornerNotTested,
    LastRowOrColumnMissed,
    ReadsPastTheGrid,
}

impl Hint {
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Whether only a solution of one of these problems could make this mistake.
    pub fn is_about_the_curve(self) -> bool {
        use Hint::*;
        let is_about_form =
            matches!(self, InputNotRead { .. } | ReadsATestCount | ExtraOutput | ExitCodeNotZero);
        !is_about_form
            && !matches!(self, PrintsNothing { .. } | SameOutputAlways | NotDeterministic)
    }
}
