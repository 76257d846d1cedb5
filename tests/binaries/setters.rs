//! `generate`, `validate`, `checker` and `draw`.

use crate::support::*;

#[test]
fn generated_files_are_valid_and_rightly_answered() {
    for (problem, rule) in [
        ("substrings", "corners"),
        ("squares", "corners"),
        ("squares", "sides"),
    ] {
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
        let answers: String = (1..=100)
            .map(|n| folder.read(&format!("a/b/{n:03}.ans")))
            .collect();
        assert_eq!(
            folder
                .dragon(&format!("validate --problem {problem} {inputs}"), "")
                .code,
            0
        );
        assert_eq!(
            folder
                .dragon(&format!("solve --rule {rule} {inputs}"), "")
                .out,
            answers
        );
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
            [
                dragon("validate", input).code,
                dragon("validate --kattis", input).code
            ],
            [plain, kattis]
        );
    }
    assert_eq!(
        dragon("validate", "1\n0  1 2\n").out,
        "-:2: numbers must be separated by single spaces\n"
    );
    assert_eq!(dragon("validate --kattis missing", "").code, 2);
}

fn checker_files() -> Folder {
    let folder = Folder::new();
    folder
        .write("in", "1\n7 7 3 3\n")
        .write("right", "3\n")
        .write("wrong", "<4&\x01>\n");
    folder
        .write("empty", "\n")
        .write("bad", "1\n7 7\n")
        .write("feedback/keep", "");
    folder
}

#[test]
fn checker_speaks_testlib() {
    let folder = checker_files();
    for (arguments, code, start) in [
        ("in right right", 0, "ok"),
        ("--testset tests in right empty --group 2", 0, "ok"),
        ("in wrong right", 1, "wrong answer"),
        ("in empty right", 1, "wrong answer"),
        ("in right wrong", 3, "FAIL the jury's answer is wrong"),
        ("bad right empty", 3, "FAIL"),
        ("in missing right", 3, "FAIL"),
        ("in right", 3, "FAIL"),
        ("in right right report -other", 3, "FAIL"),
        ("--rule neither in right right", 3, "FAIL"),
        ("in right right no/such/report", 3, "FAIL"),
    ] {
        let ran = folder.dragon(&format!("checker testlib {arguments}"), "");
        assert!(
            ran.code == code && ran.err.starts_with(start),
            "{arguments}: {ran:?}"
        );
    }
    assert_eq!(
        folder
            .dragon("checker testlib in right right report", "")
            .err,
        ""
    );
    assert!(folder.read("report").starts_with("ok"));
    assert_eq!(
        folder
            .dragon("checker testlib in wrong right report -appes", "")
            .code,
        1
    );
    let report = folder.read("report");
    assert!(
        report.starts_with("<result outcome = \"wrong-answer\">")
            && report.ends_with("</result>\n")
    );
    assert!(report.contains("&lt;4&amp;\\u{1}&gt;"), "{report}");
}

#[test]
fn checker_speaks_kattis() {
    let folder = checker_files();
    for (answer, output, code, start) in [
        ("right", "3", 42, "ok"),
        ("right", "4", 43, "wrong"),
        ("wrong", "3", 2, "FAIL"),
    ] {
        let ran = folder.dragon(
            &format!("checker kattis in {answer} feedback/ case_sensitive --other"),
            output,
        );
        assert_eq!(ran.code, code);
        assert!(folder.read("feedback/judgemessage.txt").starts_with(start));
    }
}

#[test]
fn checker_speaks_oj() {
    let folder = checker_files();
    for (arguments, code, start) in [
        ("oj in right", 0, "ok"),
        ("oj in right right", 0, "ok"),
        ("--rule sides oj in right", 1, "wrong answer"),
        ("oj in right wrong", 2, "FAIL the jury"),
    ] {
        let ran = folder.dragon(&format!("checker {arguments}"), "");
        assert!(
            ran.code == code && ran.out.starts_with(start),
            "{arguments}: {ran:?}"
        );
    }
}

#[test]
fn a_picture_has_each_curve_its_start_and_each_counted_square() {
    let job = "3\n3 3 0 10\n2 7 3 9\n-40 5 1 0\n";
    for rule in ["corners", "sides"] {
        let folder = Folder::new();
        assert_eq!(
            folder
                .dragon(&format!("draw --rule {rule} --out a.svg"), job)
                .code,
            0
        );
        let (picture, count) = (
            folder.read("a.svg"),
            dragon(&format!("solve --rule {rule}"), job).out,
        );
        assert!(picture.contains(&format!(">{} squares by the {rule} rule<", count.trim())));
        assert_eq!(
            picture.matches("h1v1h-1z").count().to_string(),
            count.trim()
        );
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
        assert!(!folder.0.path().join("a.svg").exists());
    }
}

#[test]
fn a_flood_past_the_servers_limit_is_the_contestants_fault() {
    let (folder, server) = (checker_files(), Server::start("--max-message-bytes 1000"));
    folder.write("flood", "3\n".repeat(1_000));
    let ran = folder.dragon(
        &format!("checker --server {} testlib in flood right", server.address),
        "",
    );
    assert_eq!(ran.code, 1, "{ran:?}");
}
