//! The steps that each kind of work takes from the budget, in proportion to its time.
//!
//! `benches/shapes/` prints the time of a step for jobs that stress each of these.

/// To sort a curve, and to look for its neighbours or its tilings.
pub const SORTED_CURVE: usize = 16;
/// To work out a tiling's reach, and to open and close its list in the census.
pub const TILING: usize = 24;

/// To quarter a cell whose position matters.
pub const PLACED_CELL: usize = 32;
/// To hand a view down to such a cell.
pub const PLACED_VIEW: usize = 3;
/// To turn a curve into a view of one cell.
pub const FIRST_VIEW: usize = 8;
/// To stamp a curve or a piece on a leaf whose position matters.
pub const STAMP: usize = 2;

/// To quarter a kind of cell and count its quarters in the census, apart from its views.
pub const KIND: usize = 8;
/// The same, for each view.
pub const VIEW: usize = 2;
/// To move a cell to or from the list where it waits.
pub const WAITING_CELL: usize = 2;

/// To count the squares of a kind of leaf, once it is drawn.
pub const LEAF: usize = 2;
/// To draw one of its views.
pub const DRAWN_VIEW: usize = 3;
