//! The folder of results: what it may be, and what earlier releases have left in it.

use super::*;

#[test]
fn a_folder_that_has_other_files_of_our_names_is_refused() {
    let folder = Folder::new();
    folder
        .write("class/a/a.pdf", "")
        .write("out/marks.csv", "mine")
        .write("out/kept/notes.txt", "");
    assert_refused(&folder, "did not write its marks.csv", || {
        folder.dragon("mark class --out out", "")
    });
    for out in ["class", "class/a/..", "class/a"] {
        assert_refused(&folder, "a folder of its own", || {
            folder.dragon(&format!("mark class --out {out}"), "")
        });
    }
    for out in ["class/first", "class/second", "class/second"] {
        assert!(
            folder.dragon(&format!("mark class --out {out}"), "").out.starts_with("1 student:")
        );
    }
}

#[test]
fn what_is_kept_is_checked_when_it_is_read() {
    let folder = sample("format-1");
    let name = &file_names(&folder.path("out/kept/students"))[0];
    let path = format!("out/kept/students/{name}");
    let record: serde_json::Value = serde_json::from_str(&folder.read(&path)).unwrap();
    folder.write("mine.html", "mine");
    for (field, value) in [("page", "../../mine"), ("page", "..\\..\\mine"), ("key", "another")] {
        let mut edited = record.clone();
        edited[field] = value.into();
        assert_refused(folder.write(&path, edited.to_string()), name, || mark_again(&folder, ""));
    }
    folder.write("out/kept/class.json", r#"{"format": 1000}"#);
    assert_refused(&folder, "format 1000", || mark_again(&folder, ""));
    fs::remove_file(folder.path("out/kept/class.json")).unwrap();
    assert_refused(&folder, "class.json: it is missing", || mark_again(&folder, ""));
}

#[test]
fn what_each_release_has_kept_opens_whole() {
    for format in file_names(SAMPLES.as_ref()).iter().filter(|name| name.starts_with("format-")) {
        let folder = sample(format);
        let before = rows(&folder.path("out"));
        fs::remove_file(folder.path("out/marks.csv")).unwrap();
        let new = format!("{RIGHT}int unlike_the_others;");
        folder.write("new.c", new).dragon("mark new.c --out out --student new", "");
        // The second run finds the first one's files beside those that it has not needed to write.
        assert_says(&mark_again(&folder, ""), "judged 0");
        let mut found = rows(&folder.path("out"));
        assert_eq!(file_names(&folder.path("out/feedback")).len(), found.len());
        assert_eq!(found.remove("new").unwrap()["mark"], "100");
        for (id, row) in &mut found {
            row.retain(|column, _| before[id].contains_key(column));
        }
        assert_eq!(found, before);
    }
}

#[test]
fn a_migration_that_is_killed_after_any_of_its_writes_loses_nothing() {
    let corrected = || {
        let folder = sample("format-1");
        folder.write(
            "out/marks.csv",
            folder.read("out/marks.csv").replace("_ERROR,0,", "_ERROR,20,"),
        );
        folder
    };
    let whole = corrected();
    mark_again(&whole, "");
    let records = file_names(&whole.path("out/kept/students"));
    let first = ["kept/class.json", "kept/teacher.json", "marks.csv"].map(str::to_owned);
    let writes = Vec::from_iter(
        first.into_iter().chain(records.iter().map(|it| format!("kept/students/{it}"))),
    );
    for done in 1..writes.len() {
        let killed = corrected();
        for path in writes[..done].iter().map(|name| format!("out/{name}")) {
            killed.write(&path, whole.read(&path));
        }
        assert_says(&mark_again(&killed, ""), "judged 0");
        assert_eq!(killed.read("out/marks.csv"), whole.read("out/marks.csv"));
    }
}

#[test]
fn a_mark_of_format_1_stands_until_the_teacher_asks_for_todays_rule() {
    let folder = sample("format-1");
    folder.write("out/marks.csv", folder.read("out/marks.csv").replace("_ERROR,0,", "_ERROR,20,"));
    assert_says(&mark_again(&folder, ""), "2 marks are from an earlier version");
    assert_eq!(column(&folder, "mark"), ["100", "100", "10", "20", ""]);
    assert_says(&mark_again(&folder, "--slip-cost 15"), "judged 2");
    assert_eq!(column(&folder, "mark"), ["100", "100", "85", "20", ""]);
}

#[test]
fn a_file_that_cannot_be_written_whole_is_left_as_it_was() {
    let folder = Folder::new();
    folder.write("old.svg", "old");
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" draw --out old.svg"#;
    let mut command = folder.command("sh", "-c");
    command.args([script, DRAGON]);
    let ran = run(command, include_str!("../../../examples/squares.txt"));
    assert!(ran.code == 2 && ran.err.contains("old.svg"), "{ran:?}");
    assert_eq!(file_names(folder.0.path()), ["old.svg"]);
    assert_eq!(folder.read("old.svg"), "old");
}

#[test]
fn testing_an_archive_says_to_mark_it() {
    assert_says(&Folder::new().write("a.zip", "").dragon("test a.zip", ""), "dragon mark a.zip");
}
