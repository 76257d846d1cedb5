//! The forms in which work is handed in.

use flate2::write::GzEncoder;
use unicode_normalization::UnicodeNormalization;

use super::*;

const PYTHON: &str = include_str!("../../programs/right/squares.set-of-points.py");

fn tarred(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, *content).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_program_is_found_however_it_is_handed_in() {
    let project = Zip::new()
        .file_with_raw_name(&cp949("과제/풀이.c"), RIGHT)
        .file("__MACOSX/._a.c", "x")
        .file("과제/other.c", OTHER_PROBLEM);
    let as_macos_writes_it: String = moodle("학생 가", 2, "_/hw.c.txt").nfd().collect();
    let renamed = format!("// mine\n{}", RIGHT.replace("  ", " ").replace("total", "count"));
    let escaped = RIGHT.replace('&', "&amp;").replace('<', "&lt;").replace("  ", "&nbsp; ");
    let typed: String = escaped.lines().map(|line| format!("<p>{line}</p>\r\n")).collect();
    let notebook = serde_json::json!({ "cells": [
        { "cell_type": "markdown", "source": ["# My answer"] },
        { "cell_type": "code", "source": ["!pip install x\n", "%load_ext y"], "outputs": [] },
        { "cell_type": "code", "source": format!("%%time\n{PYTHON}") },
    ] });
    let long = format!("{}.c", "긴".repeat(100));
    let export = Zip::new()
        .file_with_raw_name(&cp949(&moodle("학생 가", 1, "/과제.zip")), project.finish())
        .file(&as_macos_writes_it, renamed)
        .file("Typist_3_assignsubmission_onlinetext/onlinetext.html", typed)
        .file(&moodle("Notebook", 4, "_hw.ipynb"), notebook.to_string())
        .file(
            &moodle("Tar", 5, "/hw.tar.gz"),
            gzipped(&tarred(&[(&format!("hw/{long}"), RIGHT.as_bytes())])),
        )
        .file(
            &moodle("Borrower", 6, "/main.c"),
            format!("#include \"../{}\"", moodle("학생 가", 2, "_/hw.c")),
        );
    let folder = Folder::new();
    let ran = folder.write("export.zip", export.finish()).dragon("mark export.zip --out out", "");
    assert_eq!(column(&folder, "mark"), ["100", "100", "100", "100", "100", "0"], "{ran:?}");
    let in_tar = format!("hw.tar.gz/hw/{long}");
    assert_eq!(
        column(&folder, "file"),
        ["과제.zip/과제/풀이.c", "hw.c.txt", "onlinetext.html", "hw.ipynb", &in_tar, "main.c"]
    );
    assert_eq!(column(&folder, "same_as")[0], "Tar (5); Typist (3); 학생 가 (2)");

    let own = page(&folder, "학생 가_2_");
    assert!(own.contains("second suffix") && !own.contains("(1)") && !own.contains("Tar"));
    assert_says(&folder.dragon("mark export.zip --out out", ""), "judged 0, and kept 6");
}

#[test]
fn the_names_of_a_zip_are_read_in_their_own_encoding() {
    let students = |zip: Vec<u8>| {
        let folder = Folder::new();
        folder.write("export.zip", zip).dragon("mark export.zip --out out", "");
        column(&folder, "student")
    };
    let named = |names: &[&[u8]]| {
        names.iter().fold(Zip::new(), |zip, name| zip.file_with_raw_name(name, ""))
    };
    // Alone, the first is valid UTF-8, and the second is valid CP949.
    assert_eq!(
        students(named(&[&cp949("홍창호.pdf"), &cp949("학생.pdf")]).finish()),
        ["학생", "홍창호"]
    );
    assert_eq!(students(named(&[b"M\x81ller.pdf", b"Jos\x82.pdf"]).finish()), ["José", "Müller"]);

    let mut zip = Zip::new();
    for (ordinary, unicode, checked) in
        [("??.pdf", "학생.pdf", "??.pdf"), ("new.pdf", "old.pdf", "old.pdf")]
    {
        let field =
            [&[1], &rawzip::crc32(checked.as_bytes()).to_le_bytes()[..], unicode.as_bytes()]
                .concat();
        let id = rawzip::extra_fields::ExtraFieldId::new(0x7075);
        let file =
            zip.0.new_file(ordinary).extra_field(id, &field, rawzip::Header::default()).unwrap();
        let (mut entry, config) = file.start().unwrap();
        let (_, descriptor) = config.wrap(&mut entry).finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    assert_eq!(students(zip.finish()), ["new", "학생"]);
}

#[test]
fn a_zip_of_deflate64_is_read() {
    // 7-Zip made it, of a right program that repeats itself from further back than Deflate allows.
    let folder = Folder::new();
    folder.write("class/a.zip", include_bytes!("../../marked/deflate64.zip"));
    assert_eq!(folder.dragon("mark class --out out", "").code, 0);
}

#[test]
fn blackboards_receipts_and_sakais_grades_tell_who_and_when() {
    let folder = Folder::new();
    let attempt = |user: &str, rest: &str| format!("HW_1_{user}_attempt_2026-10-01-09-30-00{rest}");
    let files = [
        (attempt("a_x", ".txt"), "Name: A One (a_x)\r\nAssignment: HW_1\r\n"),
        (attempt("a_x", "_a.pdf"), ""),
        (attempt("b_x", ".txt"), "이름: 학생 나 (b_x)\n"),
    ];
    let files = files.each_ref().map(|(name, text)| (name.as_str(), text.as_bytes()));
    folder.write("export.tgz", gzipped(&tarred(&files))).dragon("mark export.tgz --out out", "");
    assert_eq!(
        [column(&folder, "student"), column(&folder, "id")],
        [["A One", "학생 나"], ["a_x", "b_x"]]
    );
    assert_eq!(
        column(&folder, "cause"),
        ["no program was found, only a.pdf", "nothing was handed in"]
    );

    let folder = Folder::new();
    let grades = "\"Task\",\"SCORE_GRADE_TYPE\"\n\"\"\n\
        \"Display ID\",\"ID\",\"Last Name\",\"First Name\",\"grade\",\"Submission date\",\"Late submission\"\n\
        a,a,A,One,,2026-10-01T00:00:00Z,On time\nb,b,B,Two,,2026-10-09T00:00:00Z,Late\n";
    let files = [
        ("Task/grades.csv", grades),
        ("Task/A, One(a)/Submission attachment(s)/a.pdf", ""),
        ("Task/B, Two(b)/Submission attachment(s)/b.pdf", ""),
    ];
    assert!(!mark(&folder, &files, "").err.contains("left out"));
    assert_eq!(column(&folder, "late"), ["", "yes"]);
}

#[test]
fn work_that_cannot_be_judged_gets_a_row_that_says_why() {
    let outside = Folder::new();
    outside.write("right.c", RIGHT);
    let nested = |inner, name| Zip::new().file(name, inner).finish();
    let deep = ["c.zip", "b.zip", "a.zip"].into_iter().fold(zipped(&[("a.c", RIGHT)]), nested);
    let deep_tar = (0..3).fold(tarred(&[("a.c", b"")]), |inner, _| tarred(&[("a.tar", &inner)]));
    let spaces = " ".repeat(7 << 20);
    let bomb = (0..6).fold(Zip::new(), |zip, number| zip.file(&format!("{number}.c"), &spaces));
    let export = Zip::new()
        .file(&moodle("=Paper;=1", 1, "/report.pdf"), "%PDF")
        .file(&moodle("Bad zip", 2, "/hw.zip"), "PK")
        .link(&moodle("Link", 3, "/main.c"), &outside.path("right.c"))
        .file_with_raw_name(moodle("Escape", 4, "/../../escaped.c").as_bytes(), RIGHT)
        .file(&moodle("Deep", 5, "/hw.zip"), deep)
        .file(&moodle("Bomb", 6, "/hw.zip"), bomb.finish())
        .folder(&moodle("Empty", 7, "/"))
        .file(&moodle("Tool", 8, "/build/b.c"), RIGHT)
        .file(&moodle("Notebook", 9, "/hw.ipynb"), "{")
        .file(&moodle("Deep tar", 91, "/hw.tgz"), gzipped(&deep_tar))
        .file(&moodle("Cut tar", 92, "/hw.tar"), &tarred(&[("a.c", RIGHT.as_bytes())])[..600])
        .file(&moodle("Long name", 93, "/hw.tar"), tarred(&[(&"a".repeat(70_000), b"")]))
        .file(&moodle("Crowd", 94, "/hw.tar"), tarred(&[("a.txt", &b""[..]); 2001]))
        .file(
            &moodle("Tar bomb", 95, "/hw.tgz"),
            gzipped(&tarred(&[("a.c", spaces.as_bytes()); 6])),
        );

    // Whatever left the export's folder would still be found in this one.
    let folder = Folder::new();
    folder.write("a/b/export.zip", export.finish());
    let mut command = folder.command(DRAGON, "mark export.zip --out out");
    command.current_dir(folder.path("a/b")).env("TMPDIR", folder.path("a/b"));
    let ran = run(command, "");
    assert!(!file_names(folder.0.path()).contains(&"escaped.c".into()));

    let rows = rows(&folder.path("a/b/out"));
    let causes = [
        "report.pdf",
        "could not read hw.zip",
        "link",
        "leaves",
        "deep",
        "32 MiB",
        "nothing",
        "build/b.c",
        "could not read hw.ipynb",
        "deep",
        "could not read hw.tar",
        "could not read hw.tar",
        "2000 files",
        "32 MiB",
    ];
    assert_eq!((ran.code, rows.len()), (1, causes.len()), "{ran:?}");
    for (row, cause) in rows.values().zip(causes) {
        assert_eq!([&row["verdict"], &row["mark"]], ["NOT_JUDGED", ""], "{row:?}");
        assert!(row["cause"].contains(cause), "{row:?}");
    }
    assert_eq!(rows["1"]["student"], "'=Paper;'=1");
}
