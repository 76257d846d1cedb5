//! What another judge needs in order to host the problem.

use crate::curves::materials::{Materials, Slip};

pub fn materials() -> Materials {
    let slip = |name, right, wrong| Slip { name, right, wrong };
    let length = "(3LL << rewritings) - 2";
    Materials {
        source: "After Algospot DRAGON",
        uuid: "1e9a4c57-03bd-4f68-8c21-d5e7a0b6f932",
        samples: vec![
            vec![[0, 2, 1, 0], [2, 1, 11, 0], [2, 4, 5, 0]],
            vec![[3, 10, 6, 0], [35, 123_456_789, 20, 0]],
        ],
        validator: include_str!("validate.cpp"),
        solution: include_str!("solution.cpp").to_owned(),
        slips: vec![
            slip("position_from_zero", "p - 1 + i", "p + i"),
            slip("turns_swapped", r#""X+YF" : "FX-Y""#, r#""X-YF" : "FX+Y""#),
            slip("length_overflow", length, "static_cast<int>((3LL << rewritings) - 2)"),
            slip(
                "length_table_capped",
                length,
                "rewritings > 28 ? 1000000001 : (3LL << rewritings) - 2",
            ),
        ],
    }
}
