//! `generate`, `validate` and `draw`.

use crate::support::*;

#[test]
fn generated_files_are_valid_and_rightly_answered() {
    for (problem, rule) in [("substrings", "corners"), ("squares", "corners"), ("squares", "sides")]
    {
        let folder = Folder::new();
        assert_eq!(
            folder
                .dragon(
                    &format!("generate --problem {problem} --rule {rule} --count 100 --out a/b"),
                    ""
                )
                .code,
            0
        );
        let inputs: String = (1..=100).map(|n| format!("a/b/{n:03}.in ")).collect();
        let answers: String = (1..=100).map(|n| folder.read(&format!("a/b/{n:03}.ans"))).collect();
        assert_eq!(folder.dragon(&format!("validate --problem {problem} {inputs}"), "").code, 0);
        assert_eq!(folder.dragon(&format!("solve --rule {rule} {inputs}"), "").out, answers);
    }
}

#[test]
fn one_generated_input_depends_on_the_seed_alone() {
    let generate = |seed| dragon(&format!("generate --problem squares --seed {seed}"), "").out;
    assert_eq!(generate(5), generate(5));
    assert_ne!(generate(5), generate(6));
}

#[test]
fn validate_has_its_own_and_kattis_exit_codes() {
    for (input, plain, kattis) in [("1\n0 1 2\n", 0, 42), ("1\n0 1 2", 1, 43)] {
        assert_eq!(
            [dragon("validate", input).code, dragon("validate --kattis", input).code],
            [plain, kattis]
        );
    }
    assert_eq!(
        dragon("validate", "1\n0  1 2\n").out,
        "-:2: numbers must be separated by single spaces\n"
    );
    assert_eq!(dragon("validate --kattis missing", "").code, 2);
}

#[test]
fn a_picture_has_each_curve_its_start_and_each_counted_square() {
    let job = "3\n3 3 0 10\n2 7 3 9\n-40 5 1 0\n";
    for rule in ["corners", "sides"] {
        let folder = Folder::new();
        assert_eq!(folder.dragon(&format!("draw --rule {rule} --out a.svg"), job).code, 0);
        let picture = folder.read("a.svg");
        let count = dragon(&format!("solve --rule {rule}"), job).out;
        assert!(picture.contains(&format!(">{} squares by the {rule} rule<", count.trim())));
        assert_eq!(picture.matches("h1v1h-1z").count().to_string(), count.trim());
        assert_eq!(
            ["class=\"curve\"", "class=\"start\""].map(|class| picture.matches(class).count()),
            [3, 3]
        );
    }
}

#[test]
fn draw_refuses_what_it_cannot_show_and_writes_nothing() {
    for (flags, input, code, cause) in [
        (
            "",
            "1\n0 0 0 19\n",
            2,
            "-:1: the job has 524288 segments, but a picture may have at most 262144",
        ),
        ("", "1\n0 1 2\n", 2, "-:2: a curve is 4 numbers"),
        ("", "1\n0 0 4 1\n", 1, "-:2: direction is 4"),
        ("--job 2", "1\n0 0 0 1\n", 2, "-:1: --job is 2"),
    ] {
        let folder = Folder::new();
        let ran = folder.dragon(&format!("draw {flags} --out a.svg"), input);
        assert!(ran.code == code && ran.err.starts_with(cause), "{ran:?}");
        assert!(!folder.path("a.svg").exists());
    }
}
