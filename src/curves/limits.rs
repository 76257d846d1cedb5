//! Checking a number against its limits.

use std::ops::RangeInclusive;

use crate::text::Flaw;

/// Checks that `field` has an allowed value.
#[inline]
pub fn check(field: &'static str, value: i64, allowed: RangeInclusive<i64>) -> Result<(), Flaw> {
    let (least, most) = allowed.into_inner();
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Flaw::OutOfLimits { field, value, least, most })
}
