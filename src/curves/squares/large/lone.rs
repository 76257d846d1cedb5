//! Finds the curves that are near no other. Their count depends on their generation alone.

use super::steps;
use crate::curves::budget::{Budget, Exhausted};
use crate::curves::squares::curve::Curve;

/// The lone curves, by generation, and the others.
///
/// A sweep from left to right compares each curve with those that begin before it ends. Where
/// these are too many to be worth it, all of them are taken to have company, which is always safe.
pub fn partition(
    curves: &[Curve],
    budget: &mut Budget,
) -> Result<(Vec<Curve>, Vec<Curve>), Exhausted> {
    budget.spend(steps::SORTED_CURVE * curves.len())?;
    let mut curves = curves.to_vec();
    curves.sort_unstable_by_key(|&curve| (curve.bounds().min.x, curve));
    curves.dedup();
    let bounds: Vec<_> = curves.iter().map(|curve| curve.bounds()).collect();

    // The larger the curves, the more a lone one saves, and the further it pays to look.
    let largest = curves.iter().map(|curve| curve.generation).max().unwrap_or(0);
    let most_compared = 1 << (largest / 4).min(10);

    let mut has_company = vec![false; curves.len()];
    let mut crowded_until = 0;
    for (index, own) in bounds.iter().enumerate() {
        // Curves with a gap of 1 between them can share a square.
        let reach = own.grown(1);
        let end = bounds.partition_point(|other| other.min.x <= reach.max.x);
        if end - index > most_compared {
            crowded_until = crowded_until.max(end);
        } else {
            budget.spend((end - index) / 4)?;
            for other in (index + 1..end).filter(|&other| reach.touches(bounds[other])) {
                has_company[index] = true;
                has_company[other] = true;
            }
        }
        has_company[index] |= index < crowded_until;
    }

    let mut lone = Vec::new();
    let mut others = Vec::new();
    for (curve, has_company) in curves.into_iter().zip(has_company) {
        if has_company { others.push(curve) } else { lone.push(curve) }
    }
    lone.sort_unstable_by_key(|&curve| (curve.generation, curve));
    Ok((lone, others))
}
