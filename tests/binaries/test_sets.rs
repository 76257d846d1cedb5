//! `generate --complete`, `validate` on folders, `package`, and where `draw` puts its picture.

use itertools::Itertools;

use crate::support::*;

/// The names in a subfolder that end with `suffix`, without it, in order.
fn stems(folder: &Folder, subfolder: &str, suffix: &str) -> Vec<String> {
    let entries = folder.path(subfolder).read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter_map(|name| Some(name.strip_suffix(suffix)?.to_owned())).sorted().collect()
}

#[test]
fn the_complete_set_is_numbered_valid_and_rightly_answered() {
    for (problem, rule, order) in
        [("DRAGON", "", ""), ("squares", "", ""), ("squares", "--rule sides", "--rows-first")]
    {
        let folder = Folder::new();
        let ran = folder.dragon(
            &format!("generate --problem {problem} {rule} {order} --complete --out set"),
            "",
        );
        let names = stems(&folder, "set", ".in");
        assert_eq!(ran.err, format!("wrote {} inputs with answers to set\n", names.len()));
        assert!((50..=60).contains(&names.len()));
        for (number, name) in (1..).zip(&names) {
            assert!(name.starts_with(&format!("{number:02}-")), "{name}");
            assert!(
                name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
                "{name}"
            );
        }
        let validated = folder.dragon(&format!("validate {order} set"), "");
        assert_eq!(validated.err, format!("{} valid, 0 invalid\n", names.len()));

        let inputs = names.iter().map(|name| format!("set/{name}.in")).join(" ");
        let answers = names.iter().map(|name| folder.read(&format!("set/{name}.ans"))).join("");
        assert_eq!(folder.dragon(&format!("solve {rule} {order} {inputs}"), "").out, answers);
    }
}

#[test]
fn generate_points_to_the_complete_set_and_tells_what_was_there_before() {
    let folder = Folder::new();
    folder.write("set/notes.txt", "");
    let generate =
        |flags| folder.dragon(&format!("generate --problem squares {flags} --out set"), "").err;
    let first = generate("--count 3");
    assert!(
        first.contains("--complete") && !first.contains("overwrote") && !first.contains("older")
    );
    let second = generate("--count 2");
    assert!(
        second.contains("overwrote 4 files") && second.contains("left 2 older files"),
        "{second}"
    );
    assert!(second.contains("003.in") && !second.contains("notes.txt"), "{second}");
}

#[test]
fn generate_needs_one_kind_of_set_and_a_folder_for_it() {
    for flags in ["--complete", "--count 2", "--out set", "--complete --count 2 --out set"] {
        assert_eq!(dragon(&format!("generate --problem squares {flags}"), "").code, 2, "{flags}");
    }
}

#[test]
fn validate_checks_every_input_under_a_folder() {
    let folder = Folder::new();
    folder.write("set/a.in", "1\n0 1 3\n").write("set/deep/b.IN", "1\n0 1 2\n");
    folder.write("set/a.ans", "FX\n").write("other/notes.txt", "");
    let ran = folder.dragon("validate --testset tests set --group ''", "");
    assert_eq!((ran.code, ran.err.as_str()), (1, "1 valid, 1 invalid\n"));
    assert!(ran.out.contains("a.in:2: ") && ran.out.contains("b.IN: valid substrings input"));

    let ran = folder.dragon("validate other", "");
    assert_eq!((ran.code, ran.err.as_str()), (2, "other: the folder has no NAME.in files\n"));
}

#[test]
fn validate_reads_rows_first() {
    let codes =
        ["validate", "validate --rows-first"].map(|command| dragon(command, "1\n100 5 0 0\n").code);
    assert_eq!(codes, [1, 0]);
}

#[test]
fn a_package_holds_the_complete_set() {
    let folder = Folder::new();
    folder.dragon("generate --problem squares --rule sides --complete --out set", "");
    for format in ["kattis", "dmoj"] {
        let ran = folder.dragon(
            &format!("package --problem squares --rule sides --format {format} --out {format}"),
            "",
        );
        assert!(ran.code == 0 && !ran.err.contains("note"), "{ran:?}");
        let names = stems(&folder, &format!("{format}/data/secret"), "");
        assert_eq!(names, stems(&folder, "set", ""));
        for name in names {
            assert_eq!(
                folder.read(&format!("{format}/data/secret/{name}")),
                folder.read(&format!("set/{name}"))
            );
        }
    }
    assert!(
        folder.read("kattis/problem_statement/problem.en.tex").contains("four sides are all drawn")
    );
}

#[test]
fn package_writes_into_a_used_folder_only_by_force() {
    let folder = Folder::new();
    folder.write("My-Dragon/problem.yaml", "mine").write("My-Dragon/data/secret/old.in", "");
    let command = "package --problem substrings --format kattis --out My-Dragon";
    let refused = folder.dragon(command, "");
    assert!(refused.code == 2 && refused.err.contains("--force"), "{refused:?}");
    assert_eq!(folder.read("My-Dragon/problem.yaml"), "mine");

    let forced = folder.dragon(&format!("{command} --force"), "");
    assert_eq!(forced.code, 0);
    for note in ["overwrote 1 file\n", "old.in", "only a-z and 0-9"] {
        assert!(forced.err.contains(note), "{forced:?}");
    }
    assert!(folder.read("My-Dragon/problem.yaml").contains("case_sensitive"));
}

#[test]
fn draw_prints_text_unless_svg_is_asked_for() {
    let job = "1\n5 5 0 2\n";
    let text = dragon("draw", job).out;
    assert!(text.starts_with("1 square by the corners rule\n") && text.contains("@->-o"), "{text}");
    assert!(dragon("draw --out -", job).out.starts_with("<svg"));
}

#[test]
fn draw_refuses_a_name_that_promises_another_format() {
    let folder = Folder::new();
    for name in ["a.png", "a.JPG", "a.pdf", "a.svgz"] {
        let ran = folder.dragon(&format!("draw --out {name}"), "");
        assert!(ran.code == 2 && ran.err.contains("use --out a.svg"), "{ran:?}");
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
}
