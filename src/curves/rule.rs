//! The `--rule` setting, which every command and method passes on to the problem.

use serde::{Deserialize, Serialize};

use super::limits::check;
use crate::api::SquareRule;
use crate::text::Flaw;

/// When a unit square counts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// All four corners lie on curves.
    #[default]
    Corners,
    /// All four sides are segments of curves.
    Sides,
}

impl Rule {
    /// Reads an enum field, whose generated getter would hide an unknown number.
    #[inline]
    pub fn from_number(number: i32) -> Result<Self, Flaw> {
        check("rule", number.into(), 0..=2)?;
        Ok([Self::Corners, Self::Corners, Self::Sides][number as usize])
    }

    /// Its value of `--rule`.
    pub fn name(self) -> &'static str {
        ["corners", "sides"][self as usize]
    }

    /// The rule as the number in a request.
    pub fn number(self) -> i32 {
        match self {
            Self::Corners => SquareRule::Corners.into(),
            Self::Sides => SquareRule::Sides.into(),
        }
    }
}
