//! The terms in which the conditions of a fault are stated.

use serde::Serialize;

use crate::text::Numbers;

/// Something that an input, or one of its records, has more or less of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Property {
    #[default]
    QueryGeneration,
    QueryLength,
    QueryCount,
    QueryPosition,
    /// The position of the last character that a query asks for.
    QueryEnd,
    EndsItsGeneration,
    CoversCharacter {
        character: i64,
    },
    CoversFold,
    ShorterThanEarlierQuery,
    LowerThanQueryBefore,
    HigherThanQueryBefore,
    RepeatsQueryGeneration,
    RepeatsQueryPosition,

    CurveGeneration,
    CurveDirection,
    CurveCount,
    TouchesX,
    TouchesY,
    TouchesXOrY,
    TouchesEdge,
    RightAnswer,
    RepeatsCurve,
    RepeatsStart,
    StartsOnEarlierCurve,
    MeetsEarlierCurve,
    RevisitsPoint,
    LowerThanEarlierCurve,
    HigherThanEarlierCurve,
    MarkedPoints,
    /// The square with this top left corner has all its corners marked.
    HasSquare {
        x: i64,
        y: i64,
    },
    HasPoint {
        x: i64,
        y: i64,
    },
}

/// Which comparisons make sense for a measure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// A fault may show above a value, below one, or at one.
    Ordered,
    /// A fault may show from a value upwards.
    Upwards,
    /// A fault may show from a value downwards.
    Downwards,
    /// The values are only labels, as directions are.
    Labels,
    /// The value is 1 where the property holds, and otherwise 0.
    Flag,
}

/// What a measure's value depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Record,
    /// A record, and those that come before it.
    History,
    Input,
}

/// A property, and the way to put a number on it.
pub struct Measure {
    pub property: Property,
    pub scale: Scale,
    pub scope: Scope,
    values: Values,
}

type Values = Box<dyn Fn(&[Numbers]) -> Vec<i64> + Send + Sync>;

impl Measure {
    pub fn of_record<T: Into<i64>>(
        property: Property,
        scale: Scale,
        value: impl Fn(Numbers) -> T + Send + Sync + 'static,
    ) -> Self {
        let values =
            move |records: &[Numbers]| records.iter().map(|&it| value(it).into()).collect();
        Self { property, scale, scope: Scope::Record, values: Box::new(values) }
    }

    /// A flag for each record, from the records before it and itself.
    pub fn of_history(property: Property, holds: fn(&[Numbers], Numbers) -> bool) -> Self {
        let values = move |records: &[Numbers]| {
            let value = |row| holds(&records[..row], records[row]).into();
            (0..records.len()).map(value).collect()
        };
        Self { property, scale: Scale::Flag, scope: Scope::History, values: Box::new(values) }
    }

    pub fn of_input<T: Into<i64>>(
        property: Property,
        scale: Scale,
        value: impl Fn(&[Numbers]) -> T + Send + Sync + 'static,
    ) -> Self {
        let values = move |records: &[Numbers]| vec![value(records).into(); records.len()];
        Self { property, scale, scope: Scope::Input, values: Box::new(values) }
    }

    /// The value that holds for each of the records of an official input.
    pub fn values(&self, records: &[Numbers]) -> Vec<i64> {
        (self.values)(records)
    }
}
