//! What `dragon judge DIR` says of a folder's outputs taken together.

use serde_json::json;

use crate::support::*;

type Program = fn(i64, i64) -> String;

const RIGHT: Program = |position, length| dragon_judge::substring(20, position, length).unwrap();
const SWAPS_TURNS: Program = |position, length| {
    let right = RIGHT(position, length);
    right.replace('+', "#").replace('-', "+").replace('#', "-")
};
const COUNTS_FROM_ZERO: Program = |position, length| RIGHT(position + 1, length);

/// Writes three inputs whose names begin with `prefix`, and what `program` prints for them.
fn write_runs(folder: &Folder, prefix: &str, program: Program) {
    for position in [1, 100, 1000] {
        folder
            .write(&format!("{prefix}{position}.in"), format!("1\n20 {position} 30\n"))
            .write(&format!("{prefix}{position}.out"), program(position, 30));
    }
}

/// The codes of the hints of each folder that is explained.
fn explained(folder: &Folder) -> Vec<String> {
    let lines = folder.dragon("judge d --json", "").json();
    let describe = |line: &serde_json::Value| {
        let codes = line["hints"].as_array()?.iter().map(|hint| hint["code"].as_str());
        let codes = codes.collect::<Option<Vec<_>>>()?.join(" ");
        Some(format!("{} {codes}", line["folder"].as_str()?.replace('\\', "/")))
    };
    lines.iter().filter_map(describe).collect()
}

#[test]
fn a_mistake_that_explains_every_output_is_named_once() {
    let folder = Folder::new();
    let server = Server::start("");
    write_runs(&folder, "d/", SWAPS_TURNS);
    write_runs(&folder, "d/more/", SWAPS_TURNS);
    folder.write("d/no-turn.in", "1\n0 1 2\n").write("d/no-turn.out", "FX");
    for flags in [String::new(), format!("--server {}", server.address)] {
        let ran = folder.dragon(&format!("judge d {flags}"), "");
        let (verdicts, ending) = ran.out.split_once("\nd: ").unwrap();
        assert_eq!(verdicts.matches(": wrong answer\n").count(), 6);
        assert!(!verdicts.contains("hint"), "{verdicts}");
        let start = "all 7 substrings outputs taken together (6 wrong)\n  \
                     hint: consistent with turns-swapped. ";
        assert!(
            ending.starts_with(start) && ending.ends_with("\n1 accepted, 6 wrong\n"),
            "{ending}"
        );
        assert_eq!(ran.code, 1);
    }

    let lines = folder.dragon("judge d --json", "").json();
    let hints = &lines[0]["judgement"]["hints"];
    assert_eq!(hints[0]["code"], "turns-swapped");
    let problem = "PROBLEM_SUBSTRINGS";
    let pooled =
        json!({"folder": "d", "problem": problem, "outputs": 7, "wrong": 6, "hints": hints});
    assert_eq!(lines[7..], [pooled]);
}

#[test]
fn several_programs_in_one_folder_keep_their_own_hints() {
    for (other, hints) in [(RIGHT, 3), (COUNTS_FROM_ZERO, 6)] {
        let folder = Folder::new();
        write_runs(&folder, "d/first-", SWAPS_TURNS);
        write_runs(&folder, "d/second-", other);
        assert_eq!(explained(&folder), [""; 0]);
        let text = folder.dragon("judge d", "").out;
        assert_eq!(text.matches("  hint: ").count(), hints, "{text}");
    }
}

#[test]
fn each_subfolder_and_each_problem_is_weighed_by_itself() {
    let folder = Folder::new();
    write_runs(&folder, "d/a/", SWAPS_TURNS);
    write_runs(&folder, "d/a-b/", RIGHT);
    write_runs(&folder, "d/c/first/", COUNTS_FROM_ZERO);
    write_runs(&folder, "d/c/second/", COUNTS_FROM_ZERO);
    folder.write("d/a/10.in", "1\n7 7 3 3\n").write("d/a/10.out", "3");
    assert_eq!(explained(&folder), ["d/a turns-swapped", "d/c position-from-zero"]);
}

#[test]
fn nothing_is_said_of_a_folder_with_an_output_too_long_to_keep() {
    let folder = Folder::new();
    write_runs(&folder, "d/", SWAPS_TURNS);
    folder
        .write("d/long.in", "1\n20 1 30\n")
        .write("d/long.out", " ".repeat(2 << 20) + &RIGHT(1, 30));
    assert_eq!(explained(&folder), [""; 0]);
}

#[test]
fn the_dense_jobs_of_the_complete_set_are_weighed_together() {
    let folder = Folder::new();
    folder.dragon("generate --problem squares --rule sides --complete --out d", "");
    for entry in std::fs::read_dir(folder.path("d")).unwrap().collect::<Vec<_>>() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "ans") {
            std::fs::rename(&path, path.with_extension("out")).unwrap();
        }
    }
    assert_eq!(explained(&folder), ["d sides-not-corners"]);
}
