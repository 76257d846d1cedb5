//! `dragon mark`, on exports as course sites make them. Most of the programs are in C.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use nix::sys::signal::Signal;
use rawzip::path::EntryPath;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::support::*;

const RIGHT: &str = include_str!("../programs/right/squares.list-of-directions.c");
const SLIP: &str = include_str!("../programs/hinted/squares.last-curve-ignored.loop-from-1.c");
const EDGE: &str =
    include_str!("../programs/hinted/squares.last-row-or-column-missed.loop-to-99.c");
const OTHER_PROBLEM: &str = include_str!("../programs/right/substrings.lowest-bit.c");
const BROKEN: &str = "int main() { 15685 }";

/// A zip archive that is being written.
struct Zip(ZipArchiveWriter<Vec<u8>>);

impl Zip {
    fn new() -> Self {
        Self(ZipArchiveWriter::new(Vec::new()))
    }

    fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.entry(EntryPath::conformant(name), 0o100644, content.as_ref())
    }

    /// A file whose name is stored as these very bytes, and is not marked as UTF-8.
    fn file_with_raw_name(self, name: &[u8], content: impl AsRef<[u8]>) -> Self {
        self.entry(EntryPath::verbatim(name), 0o100644, content.as_ref())
    }

    fn link(self, name: &str, target: &Path) -> Self {
        self.entry(EntryPath::conformant(name), 0o120777, target.as_os_str().as_encoded_bytes())
    }

    fn folder(mut self, name: &str) -> Self {
        self.0.new_dir(name).create().unwrap();
        self
    }

    fn entry(mut self, name: EntryPath, mode: u32, content: &[u8]) -> Self {
        let file = self.0.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.unix_permissions(mode).start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(content).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
        self
    }

    fn finish(self) -> Vec<u8> {
        self.0.finish().unwrap()
    }
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    files.iter().fold(Zip::new(), |zip, (name, content)| zip.file(name, content)).finish()
}

/// A name as Korean Windows writes it.
fn cp949(name: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(name).0.into_owned()
}

/// Moodle's name for what a student handed in, followed by `rest`.
fn moodle(student: &str, id: u32, rest: &str) -> String {
    format!("{student}_{id}_assignsubmission_file{rest}")
}

/// Marks an export of these files into the folder `out`.
fn mark(folder: &Folder, files: &[(&str, &str)], flags: &str) -> Ran {
    let command = format!("mark export.zip --out out {flags}");
    folder.write("export.zip", zipped(files)).dragon(&command, "")
}

type Row = BTreeMap<String, String>;

/// The rows of the sheet in `out`, by each student's id, or by their name if they have none.
fn rows(out: &Path) -> BTreeMap<String, Row> {
    let sheet = csv::Reader::from_path(out.join("marks.csv")).unwrap();
    let keyed = |row: Row| (row[if row["id"].is_empty() { "student" } else { "id" }].clone(), row);
    sheet.into_deserialize().map(|row| keyed(row.unwrap())).collect()
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().file_name().to_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_says(ran: &Ran, words: &str) {
    assert!(ran.err.contains(words), "{ran:?}");
}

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
fn each_program_in_a_moodle_export_gets_its_mark_and_its_own_feedback() {
    let project = Zip::new()
        .file_with_raw_name(&cp949("과제/풀이.c"), RIGHT)
        .file("__MACOSX/._a.c", "x")
        .file("과제/other.c", OTHER_PROBLEM);
    let as_macos_writes_it: String = moodle("학생 가", 2, "_/hw.c.txt").nfd().collect();
    let deep_file = format!("/{}main.c", "a-long-folder/".repeat(6));
    let borrowed = format!("#include \"../{}\"", moodle("Edge", 4, &deep_file));
    let export = Zip::new()
        .file_with_raw_name(&cp949(&moodle("학생 가", 1, "/과제.zip")), project.finish())
        .file(&as_macos_writes_it, format!("// mine\n{}", RIGHT.replace("  ", " ")))
        .file(&moodle("Slip", 3, "_main.c"), SLIP)
        .file(&moodle("Edge", 4, &deep_file), EDGE)
        .file(&moodle("Table", 5, "/main.c"), lookup_table())
        .file(&moodle("Borrower", 6, "/main.c"), borrowed)
        .file(&moodle("Paper", 7, "/report.pdf"), "%PDF");
    let folder = Folder::new();
    folder.write("export.zip", export.finish());
    let ran = folder.dragon("mark export.zip --out out --seed 1", "");
    let rows = rows(&folder.path("out"));
    assert_eq!((ran.code, rows.len()), (1, 7), "{ran:?}");

    let cells = |id: &str| ["student", "file", "mark", "same_as"].map(|it| rows[id][it].as_str());
    assert_eq!(cells("1"), ["학생 가", "과제.zip/과제/풀이.c", "100", "학생 가 (2)"]);
    assert_eq!(cells("2"), ["학생 가", "hw.c.txt", "100", "학생 가 (1)"]);
    for row in [&rows["3"], &rows["4"]] {
        let mark: u32 = row["mark"].parse().unwrap();
        let public_share = 100 * row["tests_passed"].parse::<u32>().unwrap() / 60;
        assert!(public_share / 2 < mark && mark <= public_share.min(90), "{row:?}");
        assert_eq!(row["same_as"], "");
    }
    assert_eq!([&rows["5"]["tests_passed"], &rows["5"]["mark"]], ["60", "0"]);
    assert_eq!(rows["6"]["mark"], "0");

    let own = folder.read(&format!("out/feedback/{}", moodle("학생 가", 2, "_feedback.html")));
    assert!(own.contains("second suffix") && !own.contains("(1)") && !own.contains("Slip"));
    assert_says(&folder.dragon("mark export.zip --out out", ""), "judged 0, and kept 7");
}

#[test]
fn work_that_cannot_be_judged_gets_a_row_that_says_why() {
    let outside = Folder::new();
    outside.write("right.c", RIGHT);
    let nested = |inner, name| Zip::new().file(name, inner).finish();
    let deep = ["c.zip", "b.zip", "a.zip"].into_iter().fold(zipped(&[("a.c", RIGHT)]), nested);
    let spaces = " ".repeat(7 << 20);
    let bomb = (0..6).fold(Zip::new(), |zip, number| zip.file(&format!("{number}.c"), &spaces));
    let export = Zip::new()
        .file(&moodle("=Paper;=1", 1, "/report.pdf"), "%PDF")
        .file(&moodle("Bad zip", 2, "/hw.zip"), "PK")
        .link(&moodle("Link", 3, "/main.c"), &outside.path("right.c"))
        .file_with_raw_name(moodle("Escape", 4, "/../../escaped.c").as_bytes(), RIGHT)
        .file(&moodle("Deep", 5, "/hw.zip"), deep)
        .file(&moodle("Bomb", 6, "/hw.zip"), bomb.finish())
        .folder(&moodle("Empty", 7, "/"));

    // Whatever left the export's folder would still be found in this one.
    let folder = Folder::new();
    folder.write("a/b/export.zip", export.finish());
    let mut command = folder.command(DRAGON, "mark export.zip --out out");
    command.current_dir(folder.path("a/b")).env("TMPDIR", folder.path("a/b"));
    let ran = run(command, "");
    assert!(!file_names(folder.0.path()).contains(&"escaped.c".into()));

    let rows = rows(&folder.path("a/b/out"));
    let causes =
        ["report.pdf", "could not read hw.zip", "link", "leaves", "deep", "32 MiB", "nothing"];
    assert_eq!((ran.code, rows.len()), (1, causes.len()), "{ran:?}");
    for (row, cause) in rows.values().zip(causes) {
        assert_eq!([&row["verdict"], &row["mark"]], ["NOT_JUDGED", ""], "{row:?}");
        assert!(row["cause"].contains(cause), "{row:?}");
    }
    assert_eq!(rows["1"]["student"], "'=Paper;'=1");
}

#[test]
fn a_later_export_is_merged_and_only_new_work_is_judged() {
    let folder = Folder::new();
    let out = folder.path("out");
    let first = [("a_101_5001_hw.c", BROKEN), ("b_102_5002_hw.c", SLIP)];
    // A server must give the marks that this process does. It runs programs only in a sandbox.
    if has_sandbox() {
        let server = Server::start("--run-programs");
        mark(&folder, &first, &format!("--upload --server {}", server.address));
    } else {
        mark(&folder, &first, "");
    }
    let rules = folder.read("out/kept/class.json");
    let before = rows(&out);

    let later = [first[0], ("a_LATE_101_5003_hw-1.c", RIGHT), ("c_103_5004_hw.c", SLIP)];
    let ran = mark(&folder, &later, "");
    assert_says(&ran, "judged 2");
    assert_says(&ran, "a: the mark was 0, and the new work gets 100");
    let after = rows(&out);
    assert_eq!(["late", "file", "mark"].map(|it| &after["101"][it]), ["yes", "hw-1.c", "100"]);
    assert_eq!([&after["102"]["mark"], &after["103"]["mark"]], [&before["102"]["mark"]; 2]);
    assert_eq!(folder.read("out/kept/class.json"), rules);
    assert_eq!(
        file_names(&out.join("feedback")),
        ["a_LATE_101_5003_hw-1.html", "b_102_5002_hw.html", "c_103_5004_hw.html"]
    );

    assert_says(&mark(&folder, &first, ""), "judged 0");
    assert_eq!(rows(&out), after);
    for (flag, value) in
        [("--problem", "DRAGON"), ("--rule", "sides"), ("--rows-first", ""), ("--seed", "1")]
    {
        let refused = mark(&folder, &later, &format!("{flag} {value}"));
        assert!(refused.code == 2 && refused.err.contains(flag), "{refused:?}");
    }
}

#[test]
fn a_wrapping_folder_is_told_from_a_students() {
    let folder = Folder::new();
    let paper = moodle("hw/.A", 1, "/a.pdf");
    let built = moodle("hw/B", 2, "/build/b.c");
    mark(&folder, &[(&paper, ""), (&built, RIGHT), ("notes.pdf", "")], "");
    let found = rows(&folder.path("out"));
    assert_eq!(Vec::from_iter(found.keys()), ["1", "2", "notes"]);
    assert!(found["2"]["cause"].contains("build/b.c"), "{found:?}");

    let folder = Folder::new();
    mark(&folder, &[("hw/a/a.pdf", ""), ("hw/b/b.pdf", "")], "");
    mark(&folder, &[("hw/late/c.pdf", "")], "");
    assert_eq!(Vec::from_iter(rows(&folder.path("out")).keys()), ["a", "b", "late"]);
    fs::remove_file(folder.path("out/kept/class.json")).unwrap();
    assert_says(&mark(&folder, &[("d.pdf", "")], ""), "class.json: it is missing");
}

#[test]
fn the_class_has_the_problem_that_its_runs_show_and_our_failure_is_tried_again() {
    let unclear = OTHER_PROBLEM
        .replace("scanf", "READ")
        .replace("#include <stdio.h>", "#include <stdio.h>\n#define READ scanf");
    let folder = Folder::new();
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

#[test]
fn a_stopped_run_keeps_its_results_and_two_runs_do_not_mix() {
    let sleeps = "#include <unistd.h>\nint main() { sleep(100); }";
    for stop in [Signal::SIGINT, Signal::SIGKILL] {
        let folder = Folder::new();
        folder.write("slow.zip", zipped(&[("a.c", BROKEN), ("b.c", sleeps)]));
        let mut slow =
            Process::piped(folder.command(DRAGON, "mark slow.zip --out out --problem squares"));
        eventually("the first result is kept", || folder.path("out/marks.csv").exists());
        assert_says(&mark(&folder, &[("a.c", BROKEN)], ""), "another `dragon mark`");
        slow.signal(stop);
        slow.exit_code();
        assert_eq!(Vec::from_iter(rows(&folder.path("out")).keys()), ["a"]);
        assert_says(&mark(&folder, &[("a.c", BROKEN)], ""), "judged 0, and kept 1");
    }
}

#[test]
fn a_file_that_cannot_be_written_whole_is_left_as_it_was() {
    let folder = Folder::new();
    folder.write("old.svg", "old");
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" draw --out old.svg"#;
    let mut command = folder.command("sh", "-c");
    command.args([script, DRAGON]);
    let ran = run(command, include_str!("../../examples/squares.txt"));
    assert!(ran.code == 2 && ran.err.contains("old.svg"), "{ran:?}");
    assert_eq!(file_names(folder.0.path()), ["old.svg"]);
    assert_eq!(folder.read("old.svg"), "old");
}

#[test]
fn testing_an_archive_says_to_mark_it() {
    assert_says(&Folder::new().write("a.zip", "").dragon("test a.zip", ""), "dragon mark a.zip");
}

#[test]
fn what_each_release_has_kept_opens_whole() {
    let samples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/marked")).unwrap();
    for sample in samples.map(|entry| entry.unwrap().path()) {
        let folder = Folder::new();
        let out = folder.path("out");
        fs::create_dir(&out).unwrap();
        let mut copy = command("cp", "-R");
        assert!(copy.arg(sample.join("kept")).arg(&out).status().unwrap().success());

        let new = format!("{RIGHT}int unlike_the_others;");
        assert_eq!(mark(&folder, &[("new.c", &new)], "").code, 0);
        let mut found = rows(&out);
        assert_eq!(file_names(&out.join("feedback")).len(), found.len());
        assert_eq!(found.remove("new").unwrap()["mark"], "100");
        assert_eq!(found, rows(&sample));

        let mut again = folder.command(DRAGON, "mark --out out");
        again.arg(sample.join("export"));
        assert_says(&run(again, ""), "judged 0");

        folder.write("out/kept/class.json", r#"{"format": 1000}"#);
        assert_says(&mark(&folder, &[("new.c", RIGHT)], ""), "format 1000");
    }
}
