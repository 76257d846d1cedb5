//! The known mistakes in solutions of the substrings problem.

use std::sync::LazyLock;

use super::solution::{CAP, LAST_THAT_FITS, Slicer, TOO_LARGE_TO_BUILD};
use crate::curves::hint::Hint;
use crate::curves::mistake::{Mistake, Sighting, Sign};

pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    let mistake = |hint, switch: fn(&mut Slicer)| Mistake::new(hint, switch);
    let of_lengths = |hint, switch| mistake(hint, switch).in_part("lengths");
    vec![
        mistake(Hint::PositionFromZero, |it| it.counts_from_zero = true),
        mistake(Hint::TurnsSwapped, |it| it.swaps_turns = true),
        of_lengths(Hint::LengthTableCapped, |it| it.caps_lengths = true).with_only_signs(&CAPPED),
        of_lengths(Hint::LengthOverflow, |it| it.overflows = true).with_only_signs(&OVERFLOW),
        mistake(Hint::BuildsTheWholeString, |it| it.builds_the_string = true)
            .with_only_signs(&WHOLE_STRING),
    ]
});

static CAPPED: [Sign; 2] = [
    // The text is right shortly before the cap.
    Sign {
        is_shown: |[_, position, length, _], sighting| match sighting {
            Sighting::Printed => position >= CAP - CAP / 10 && length >= 3,
            Sighting::Strayed(right) => position >= CAP - 50 && right >= 3,
            _ => false,
        },
        probe: [50, CAP - 100, 50, 0],
    },
    // It goes wrong at the cap.
    Sign {
        is_shown: |[_, position, length, _], sighting| match sighting {
            Sighting::Strayed(right) => {
                let is_at_the_cap = (CAP - 10..=CAP + 44).contains(&(position + right as i64));
                is_at_the_cap && right as i64 + 3 <= length
            }
            Sighting::Crashed => position + length > CAP,
            _ => false,
        },
        probe: [50, CAP - 4, 50, 0],
    },
];

static OVERFLOW: [Sign; 3] = [
    // The last generations that fit are right, far into the string.
    Sign {
        is_shown: |[generation, position, ..], sighting| {
            let is_large = (LAST_THAT_FITS - 2..=LAST_THAT_FITS + 1).contains(&generation);
            is_large && position > 1 << 25 && sighting == Sighting::Printed
        },
        probe: [LAST_THAT_FITS, 765_432_101, 40, 0],
    },
    // The first ones that do not fit are wrong, well before any cap.
    Sign {
        is_shown: |[generation, position, ..], sighting| {
            generation <= 33 && position < CAP - 100 && is_wrong(sighting)
        },
        probe: [33, 765_432_101, 40, 0],
    },
    // So are the largest.
    Sign {
        is_shown: |[generation, ..], sighting| generation >= 40 && is_wrong(sighting),
        probe: [50, 765_432_101, 40, 0],
    },
];

static WHOLE_STRING: [Sign; 2] = [
    Sign {
        is_shown: |[generation, ..], sighting| generation >= 4 && sighting == Sighting::Printed,
        probe: [8, 100, 20, 0],
    },
    Sign {
        is_shown: |[generation, position, ..], sighting| {
            generation >= TOO_LARGE_TO_BUILD && position < 100 && sighting == Sighting::Exhausted
        },
        probe: [50, 1, 1, 0],
    },
];

/// A wrong length sends the search to another part of the string, so the text is wrong at once.
fn is_wrong(sighting: Sighting) -> bool {
    matches!(sighting, Sighting::Strayed(..=6) | Sighting::Crashed)
}
