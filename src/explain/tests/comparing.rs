//! Outputs that are compared with the answers to a task.

use crate::api::Difference;
use crate::curves::{Budget, Options, naive};
use crate::explain::{Task, Unjudged, first_difference};

fn task(input: &str) -> Task<'_> {
    Task { input, options: Options::default() }
}

fn compare(input: &str, output: &str) -> Result<Option<Difference>, Unjudged> {
    first_difference(task(input), output, &mut { Budget::UNLIMITED })
}

const QUERIES: &str = "2\n1 1 4\n\n2 6 5\n";

#[test]
fn white_space_does_not_matter() {
    for output in ["FX+Y\n+FX-Y\n", "\u{feff} FX+Y\t+FX-Y", "\r\nFX+Y\u{a0}\r\n\r\n+FX-Y\r\n"] {
        assert_eq!(compare(QUERIES, output), Ok(None));
    }
}

#[test]
fn a_difference_says_where_and_what() {
    for (input, output, expected) in [
        (QUERIES, "FX+Y +FX+Y", (2, 4, 4, "+FX-Y", "+FX+Y")),
        (QUERIES, "fx+y +FX-Y", (1, 2, 1, "FX+Y", "fx+y")),
        (QUERIES, "FX+Y", (2, 4, 1, "+FX-Y", "")),
        (QUERIES, "FX+Y +FX-Y 0", (3, 0, 1, "", "0")),
        (QUERIES, "FX+Y\0 +FX-Y", (1, 2, 5, "FX+Y", "FX+Y\\0")),
        (QUERIES, "FX용\u{1b}[0m\u{202e}", (1, 2, 3, "FX+Y", "FX용\\u{1b}[0m\\u{202e}")),
        ("1\n7 7 3 3\n", "03", (1, 1, 1, "3", "03")),
    ] {
        let d = compare(input, output).unwrap().unwrap();
        assert_eq!(
            (d.answer_number, d.input_line, d.character, &*d.expected, &*d.actual),
            expected
        );
    }
}

#[test]
fn long_answers_are_cut_around_the_difference() {
    let right = naive::substring([20, 1, 1000]);
    let d =
        compare("1\n20 1 1000\n", &(right[..500].to_owned() + &"é".repeat(500))).unwrap().unwrap();
    assert_eq!((d.character, d.excerpt_start), (501, 481));
    assert_eq!(d.expected, right[480..540]);
    assert_eq!(d.actual, right[480..500].to_owned() + &"é".repeat(40));
}

#[test]
fn jobs_after_the_first_difference_are_checked_but_not_counted() {
    let mut no_work = Budget::UNLIMITED.at_most(0);
    let input = task("1\n0 0 0 0\n1\n0 0 0 50\n1\n0 0 4 0\n");
    let Err(Unjudged::Rejected(rejection)) = first_difference(input, "1", &mut no_work) else {
        panic!("the last job is not valid");
    };
    assert_eq!(
        (rejection.line, &*rejection.cause.to_string()),
        (6, "direction is 4, but must be 0 to 3")
    );
}
