//! What another judge needs in order to host the problem.

use crate::curves::materials::{Materials, Slip};
use crate::curves::rule::Rule;

const BY_CORNERS: &str = "count += has_four_corners";
const BY_SIDES: &str = "count += has_four_sides";

pub fn materials(rule: Rule) -> Materials {
    let (uuid, [right_rule, wrong_rule]) = match rule {
        Rule::Corners => ("6d0c1f0e-5a3b-4c59-9d6e-2b7f41a8c315", [BY_CORNERS, BY_SIDES]),
        Rule::Sides => ("b3f6a7d2-84c1-4e0b-a95d-71c20e6f8b44", [BY_SIDES, BY_CORNERS]),
    };
    let slip = |name, right, wrong| Slip { name, right, wrong };
    let mut slips = vec![
        slip("other_rule", right_rule, wrong_rule),
        slip("y_axis_flipped", "{0, -1, 0, 1}", "{0, 1, 0, -1}"),
        slip("turns_the_wrong_way", "directions[i] + 1", "directions[i] + 3"),
        slip("last_row_missed", "y < LAST", "y < LAST - 1"),
        slip("last_column_missed", "x < LAST", "x < LAST - 1"),
    ];
    if rule == Rule::Corners {
        slips.push(slip("stray_point", "> drawn;", "> drawn = {{0, 0}};"));
    }
    Materials {
        source: "After Baekjoon 15685",
        uuid,
        samples: vec![
            vec![[5, 5, 0, 2], [5, 4, 3, 0]],
            vec![[8, 6, 1, 4], [4, 9, 0, 3], [7, 8, 2, 1]],
        ],
        validator: include_str!("validate.cpp"),
        solution: include_str!("solution.cpp").replace(BY_CORNERS, right_rule),
        slips,
    }
}
