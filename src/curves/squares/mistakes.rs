//! The known mistakes in solutions of the squares problem.

use std::sync::LazyLock;

use itertools::Itertools;

use super::board::LAST;
use super::border::Border;
use super::plane::{Direction, Point};
use super::solution::{Counting, Kept, Walker, Y_FLIPPED, stray_point};
use crate::curves::hint::Hint;
use crate::curves::mistake::{Mistake, Sighting, Sign};
use crate::curves::rule::Rule;
use crate::text::Numbers;

pub static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    let mistake = |hint, switch: fn(&mut Walker)| Mistake::new(hint, switch);
    let lost_curves = |hint, switch| mistake(hint, switch).in_part("curves").with_rarity(2.0);
    let mut mistakes = vec![
        mistake(Hint::YAxisFlipped, |it| it.pen.steps = Y_FLIPPED).in_part("steps"),
        mistake(Hint::XYSwapped, |it| it.swaps_start = true),
        mistake(Hint::TurnsTheWrongWay, |it| it.pen.turn = 3),
        mistake(Hint::CopyNotReversed, |it| it.pen.reverses_copy = false),
        mistake(Hint::OneGenerationShort, |it| it.extra_generations = -1).in_part("generations"),
        mistake(Hint::OneGenerationExtra, |it| it.extra_generations = 1).in_part("generations"),
        mistake(Hint::StateKeptBetweenCurves, |it| it.clears_directions = false),
        mistake(Hint::StartPointNotMarked, |it| it.pen.marks_start = false),
        mistake(Hint::LastPointNotMarked, |it| it.pen.marks_end = false),
        mistake(Hint::SidesNotCorners, |it| it.pen.rule = Rule::Sides),
    ];
    mistakes.extend(direction_tables());
    mistakes.push(lost_curves(Hint::LastCurveIgnored, |it| it.kept = Kept::AllButLast));
    mistakes.push(lost_curves(Hint::GridClearedBetweenCurves, |it| it.kept = Kept::OnlyLast));
    mistakes.extend(counting_mistakes().chain(edge_mistakes()));
    // Other stray points are inferred from the outputs. These are listed because they are common.
    mistakes.extend(Point::ORIGIN.corners().map(|unit| stray_point(unit * LAST).with_rarity(2.0)));
    mistakes
});

/// Every order of the four steps that has no narrower name.
fn direction_tables() -> impl Iterator<Item = Mistake> {
    use Direction::{Down, Left, Right, Up};
    // Transposing the picture turns the last of these into `x-y-swapped`, and keeps every count.
    let named = [Direction::ALL, Y_FLIPPED, [Down, Left, Up, Right]];
    let orders = Direction::ALL.into_iter().permutations(4).map(|s| [s[0], s[1], s[2], s[3]]);
    orders.filter(move |steps| !named.contains(steps)).map(|steps| {
        let order = steps.map(|step| ["right", "up", "left", "down"][step as usize]);
        let switch = move |walker: &mut Walker| walker.pen.steps = steps;
        Mistake::new(Hint::DirectionTable { order }, switch).in_part("steps").with_rarity(4.0)
    })
}

/// These replace the whole of the counting, its treatment of the edge included.
fn counting_mistakes() -> impl Iterator<Item = Mistake> {
    let shared =
        [false, true].map(|by_column| (Hint::RowsShared, Counting::SharesRows { by_column }, 1.0));
    let untested =
        [0, 1, 2, 3].map(|corner| (Hint::CornerNotTested, Counting::SkipsCorner(corner), 3.0));
    shared.into_iter().chain(untested).map(|(hint, counting, rarity)| {
        let switch = move |walker: &mut Walker| walker.counting = counting;
        Mistake::new(hint, switch).in_part("edge").with_rarity(rarity)
    })
}

/// A curve that reaches x = 99 and y = 99.
const BESIDE_THE_EDGE: Numbers = [LAST - 2, LAST - 1, 0, 3];
/// Crashes have many causes. They point to the edge only if the program is right one step from it.
static RIGHT_BESIDE_THE_EDGE: [Sign; 1] = [Sign {
    is_shown: |curve, sighting| curve == BESIDE_THE_EDGE && sighting == Sighting::Printed,
    probe: BESIDE_THE_EDGE,
}];

/// What a program does past the end of its array depends on its language and on which index comes
/// first, so each of these two mistakes has several forms.
fn edge_mistakes() -> impl Iterator<Item = Mistake> {
    let form = |hint, edge, rarity| {
        let switch = move |walker: &mut Walker| walker.border = edge;
        let crashes = matches!(edge, Border::CrashesPast(_) | Border::CrashesCounting { .. });
        let signs = if crashes { &RIGHT_BESIDE_THE_EDGE[..] } else { &[] };
        Mistake::new(hint, switch).in_part("edge").with_rarity(rarity).with_signs(signs)
    };
    let too_small = move |edge, rarity| form(Hint::LastRowOrColumnMissed, edge, rarity);
    let reads_past = move |edge| form(Hint::ReadsPastTheGrid, edge, 2.0);
    let smaller = [(LAST - 1, LAST - 1, 0.0), (LAST - 1, LAST, 1.0), (LAST, LAST - 1, 1.0)];
    let smaller = smaller.into_iter().flat_map(move |(x, y, rarity)| {
        [Border::LosesPast, Border::CrashesPast]
            .map(|edge| too_small(edge(Point::new(x, y)), rarity))
    });
    smaller.chain([false, true].into_iter().flat_map(move |by_column| {
        let wraps = |width, last| Border::Wraps { width, last, by_column };
        [
            too_small(wraps(LAST, LAST - 2), 3.0),
            too_small(wraps(LAST, LAST - 1), 3.0),
            reads_past(wraps(LAST + 1, LAST)),
            reads_past(Border::CrashesCounting { by_column }),
        ]
    }))
}
