//! The rule that gives a mark.

use super::*;

/// A program that knows the answers of the public tests, and no others.
fn lookup_table() -> String {
    let tests = Folder::new();
    tests.dragon("generate --problem squares --complete --out .", "");
    let mut cases = String::new();
    for test in file_names(tests.0.path()).iter().filter_map(|name| name.strip_suffix(".in")) {
        let input = tests.read(&format!("{test}.in"));
        let answer = tests.read(&format!("{test}.ans"));
        cases += &format!("if (!strcmp(s, {input:?})) return !puts({answer:?});\n");
    }
    format!(
        "#include <stdio.h>\n#include <string.h>\nchar s[999];\n\
         int main() {{ fread(s, 1, 998, stdin); {cases} puts(\"?\"); }}"
    )
}

#[test]
fn a_slip_costs_the_same_whatever_it_does_to_the_tests() {
    let with_prompt = |program: &str| program.replacen("scanf(", "printf(\"n? \");\nscanf(", 1);
    let programs = [
        ("a-slip.c", SLIP.to_owned(), "85"),
        ("b-prompt.c", with_prompt(RIGHT), "85"),
        ("c-both.c", with_prompt(SLIP), "70"),
        (
            "d-file.c",
            include_str!("../../programs/hinted/squares.input-not-read.freopen.c").to_owned(),
            "85",
        ),
        (
            "e-exit.c",
            format!("#define main work\n{RIGHT}#undef main\nint main() {{ work(); return 1; }}"),
            "85",
        ),
        ("f-zero.c", "#include <stdio.h>\nint main() { puts(\"0\"); }".to_owned(), "0"),
        (
            "g-dressed.c",
            "#include <stdio.h>\nint main() { getchar(); puts(\"answer: 0\"); }".to_owned(),
            "0",
        ),
        ("h-table.c", lookup_table(), "0"),
    ];
    let files = programs.each_ref().map(|(name, text, _)| (*name, text.as_str()));
    let folder = Folder::new();
    mark(&folder, &files, "--problem squares --seed 1");
    assert_eq!(column(&folder, "mark"), programs.each_ref().map(|it| it.2));
    assert_eq!(rows(&folder.path("out"))["h-table"]["tests_passed"], "60");
    assert!(page(&folder, "a-").contains("With one small edit the program passes every test, and that edit costs 15, so the mark is 85."));
    assert!(page(&folder, "f-").contains("printed the same for every test"));

    // The tests' environment has DRAGON_NO_FIX, which the class keeps.
    let mut unasked = folder.command(DRAGON, "mark export.zip --out out");
    unasked.env_remove("DRAGON_NO_FIX");
    run(unasked, "");
    assert!(!page(&folder, "a-").contains("<ins>"));
    assert_says(&mark(&folder, &files, "--show-fix --slip-cost 5"), "judged 0");
    assert!(page(&folder, "a-").contains("<ins>"));
    mark(&folder, &files[..1], "");
    assert_eq!(column(&folder, "mark"), ["90", "90", "90", "90", "90", "0", "0", "0"]);
}

#[test]
fn a_server_gives_the_same_marks_or_says_that_it_has_not_searched() {
    // It runs programs only in a sandbox.
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    let prompt = RIGHT.replacen("scanf(", "printf(\"n? \");\nscanf(", 1);
    let files = [
        ("a.c", SLIP),
        ("b.c", &prompt),
        ("c.c", "#include <stdio.h>\nint main() { puts(\"0\"); }"),
    ];
    let upload = |server: Server| {
        mark(&folder, &files, &format!("--problem squares --upload --server {}", server.address))
    };
    let unsearched = upload(Server::start("--run-programs"));
    assert!(
        unsearched.code == 2 && unsearched.err.contains("the mark may be too low"),
        "{unsearched:?}"
    );
    assert_eq!(column(&folder, "mark")[1..], ["85", "0"]);
    let mut searching = command(SERVER, "--run-programs");
    searching.env_remove("DRAGON_NO_FIX");
    assert_eq!(upload(Server::start_with(searching, "127.0.0.1:0")).code, 1);
    assert_eq!(column(&folder, "mark"), ["85", "85", "0"]);
}

#[test]
fn the_limits_are_kept_with_the_class() {
    let folder = Folder::new();
    mark(&folder, &[("a.pdf", "")], "--memory-limit 16 --time-limit 3");
    let greedy =
        "#include <string.h>\nchar all[40 << 20];\nint main() { memset(all, 1, sizeof all); }";
    mark(&folder, &[("b.c", greedy)], "");
    assert_eq!(column(&folder, "verdict"), ["NOT_JUDGED", "VERDICT_MEMORY_LIMIT"]);
    for flag in [
        "--time-limit 2",
        "--memory-limit 17",
        "--problem DRAGON",
        "--rule sides",
        "--rows-first",
        "--seed 1",
    ] {
        assert_refused(&folder, flag.split(' ').next().unwrap(), || {
            mark(&folder, &[("a.pdf", "")], flag)
        });
    }
}

#[test]
fn the_class_has_the_problem_that_its_runs_show_and_our_failure_is_tried_again() {
    let unclear = OTHER_PROBLEM
        .replace("scanf", "READ")
        .replace("#include <stdio.h>", "#include <stdio.h>\n#define READ scanf");
    let folder = Folder::new();
    // A class with no program has no problem yet.
    folder.write("class/week/a/plan.pdf", "").dragon("mark class --out class/out", "");
    folder.write("class/week/a/main.c", &unclear).write("class/week/b.c", &unclear);
    let arguments = "mark class --out class/out";
    assert_eq!(folder.dragon(arguments, "").code, 0);

    let mut no_compiler = folder.write("class/week/c.c", OTHER_PROBLEM).command(DRAGON, arguments);
    no_compiler.env("CC", "absent-cc");
    assert_eq!(run(no_compiler, "").code, 2);
    let rows = rows(&folder.path("class/out"));
    assert_eq!(Vec::from_iter(rows.values().map(|row| &row["mark"])), ["100", "100", ""]);
    assert_says(&folder.dragon(arguments, ""), "judged 1");
}
