//! Whose each name of an export is.

use itertools::Itertools;

use super::roster::Roster;
use super::{Entry, Export, Kind, Student};
use crate::class::identity::{Identity, Site};
use crate::report::Words;

/// Reads paths, which have `|` between them, as a later export of the class that `first` was.
fn read(paths: &str, first: Option<&Export>) -> Option<Export> {
    let entry = |path: &str| Entry { path: path.split('/').map_into().collect(), kind: Kind::Link };
    let known = first.iter().flat_map(|it| &it.students).map(|it| &it.who).collect_vec();
    let entries = paths.split('|').map(entry).collect();
    Export::of_all(entries, first.and_then(|it| it.layout), &Roster::new(&known), Words::english())
        .ok()
}

/// Each student as `name (id): files`, with `/` between their attempts.
fn work(paths: &str) -> Vec<String> {
    let show = |Student { who, hand_ins }: &Student| {
        let mut attempts = hand_ins.iter().map(|it| {
            let files = it.entries.iter().map(|(_, entry)| entry.path.join("/"));
            files.chain(it.is_late.then(|| "late".to_owned())).join(" ")
        });
        format!("{}: {}", who.name_and_id(), attempts.join(" / "))
    };
    read(paths, None).unwrap().students.iter().map(show).collect()
}

/// The students of the last of several exports, or `refused`.
fn names(exports: &[&str]) -> String {
    let first = exports[..exports.len() - 1].first().map(|paths| read(paths, None).unwrap());
    let last = read(exports[exports.len() - 1], first.as_ref());
    last.map_or("refused".to_owned(), |it| it.students.iter().map(|it| &it.who.name).join(" "))
}

#[test]
fn each_site_is_read_by_its_pattern() {
    assert_eq!(
        work(
            "A_B_7_assignsubmission_file_/src/a.c|C_8_assignsubmission_file_my_a.c|\
              C_8_assignsubmission_onlinetext/onlinetext.html|Default group_assignsubmission_file/a.c"
        ),
        ["A_B (7): src/a.c", "C (8): my_a.c onlinetext.html", "Default group: a.c"]
    );
    assert_eq!(
        work(
            "HW_1_a_시도_2026-10-01-09-30-00_x_1.c|HW_1_a_시도_2026-10-01-09-30-00.txt|\
              HW_1_a_시도_2026-10-02-09-30-00_y.c|HW_1_b_attempt_2026-10-01-09-30-00.txt"
        ),
        ["a (a): x_1.c / y.c", "b (b): "]
    );
    assert_eq!(
        work(
            "41-7 - A-B C - Oct 1, 2026 930 AM/a.c|41-7 - A-B C - Oct 2, 2026 930 AM/b.c|\
              42-7 - D - 2026년 10월 1일 930 - my - d.c|index.html"
        ),
        ["A-B C (41): a.c / b.c", "D (42): my - d.c"]
    );
    assert_eq!(
        work(
            "T (1)/A, B(u1)/Submission attachment(s)/a.c|T (1)/A, B(u1)/timestamp.txt|T (1)/grades.csv|\
              T (1)/A, B(u1)/Feedback Attachment(s)/solution.c|T (1)/C, D(u2)/comments.txt"
        ),
        ["A, B (u1): a.c", "C, D (u2): "]
    );
}

#[test]
fn canvas_has_students_groups_and_codes() {
    assert_eq!(
        work("a_LATE_11_100_Main-1.java|b_12_5_15685_2.py|c_13_text.html"),
        ["a (11): Main.java late", "b (12): 15685_2.py", "c (13): text.html"]
    );
    assert_eq!(
        work("team_1_101_9001_a.c|team_2_LATE_102_9002_a.c|blue_103_9003_20261234_a.c"),
        ["blue (103): 20261234_a.c", "team_1 (101): a.c", "team_2 (102): a.c late"]
    );
    assert_eq!(work("team_1_11_91_a.c|team_1_11_92_b.c"), ["team_1 (11): b.c a.c"]);
    assert_eq!(
        work("anon_12345_9001_a.c|LATE_anon_Ab3xZ_9002_a.c"),
        ["anon_12345 (12345): a.c", "anon_Ab3xZ (Ab3xZ): a.c late"]
    );
}

#[test]
fn canvas_loses_no_file_to_the_numbers_that_it_adds() {
    assert_eq!(work("a_101_1_hw-1.c|a_101_2_hw-2.c"), ["a (101): hw.c hw-1.c"]);
    assert_eq!(
        work("a_101_1_grid-3.h|a_101_2_hw-0f8fad5b-d9cb-469f-a165-70867728950e.tar.gz"),
        ["a (101): hw.tar.gz grid.h grid-3.h"]
    );
}

#[test]
fn names_that_a_teacher_asked_for_are_no_sites() {
    for paths in [
        "hw_1_2_a.py|hw_1_2_b.py",
        "cs_101_20261_hw.py|cs_101_20262_hw.py",
        "cs_01_1_a.py|cs_01_2_b.py",
        "a.go.zip|a.zip",
        "a_2026_1_hw.py|b_2026_2_hw.py",
        "boj_15685_1_a.c|boj_15685_2_b.c",
        "a/hw_1_2_x.c|b/hw_1_3_y.c",
        "a(1)/x.c|b(1)/x.c",
    ] {
        let export = read(paths, None).unwrap();
        assert!(export.students.len() == 2 && export.students[0].who.site().is_none(), "{paths}");
    }
}

#[test]
fn the_students_of_a_first_export_are_found_under_any_folders() {
    for (paths, students) in [
        ("a/x.c|b.py.txt|b.pdf|.c/x.c|.d.py|e.tar.gz|.git/x|.gitignore|._b.py", ".c .d a b e"),
        ("course/2026/a/src/x.c|course/2026/b/x.c|notes.pdf", "a b"),
        ("hw1/a/x.c|hw1/b/x.c|solution.c", "a b"),
        ("a/x.c|b/x.c|README.md|roster.xlsx|src/x.c", "a b"),
        ("a/src/x.c|a/src/y.c", "a"),
        ("a/solution.py", "a"),
        ("one/A_1_assignsubmission_file/x.c|two/B_2_assignsubmission_file/x.c|notes.pdf", "A B"),
        ("src/x.c|src/y.c|README.md", "refused"),
        ("1반/a/x.c|Section B/b/x.c", "refused"),
        ("hw1/a/x.c|hw2/a/x.c", "refused"),
    ] {
        assert_eq!(names(&[paths]), students, "{paths}");
    }
}

#[test]
fn a_later_export_is_read_as_the_first_was_or_is_refused() {
    let [folders, files, moodle] = ["x/a/x.c|x/b/x.c", "a.c|b.c", "A_1_assignsubmission_file/x.c"];
    for (first, later, students) in [
        (folders, "late/c/x.c", "c"),
        (folders, "c/a.c", "c"),
        (folders, "a/one/x.c|a/two/x.c", "a"),
        (folders, "hw1/c.zip", "c"),
        (folders, "solution.c", "refused"),
        (folders, moodle, "refused"),
        (files, "late/a.py", "a"),
        (files, "a/solution.c", "a"),
        (files, "c/solution.c", "refused"),
        ("a/x.c|b/x.c", "late/c/x.c|late/d/x.c", "refused"),
        (files, "src/main.c", "refused"),
        (moodle, "hw1/B_2_assignsubmission_file/x.c|hw1/src/x.c", "B"),
        (moodle, "c/x.c", "refused"),
        ("cs_101_1_hw.py|cs_101_2_hw.py", "cs_101_3_hw.py", "cs_101_3_hw"),
    ] {
        assert_eq!(names(&[first, later]), students, "{later} after {first}");
    }
}

#[test]
fn a_student_is_the_same_under_a_new_name_or_with_another_kind_of_file() {
    for (first, later) in [("a_101_1_x.c", "b_101_2_x.c"), ("a.c|b.c", "a.zip")] {
        let first = read(first, None).unwrap();
        assert_eq!(
            read(later, Some(&first)).unwrap().students[0].who.key,
            first.students[0].who.key
        );
    }
}

#[test]
fn a_known_student_is_found_by_the_key_of_format_1_and_never_for_two() {
    let keys = |known: Identity, paths: &str| {
        let first = Export {
            students: vec![Student { who: known, hand_ins: Vec::new() }],
            layout: None,
            warnings: Vec::new(),
        };
        read(paths, Some(&first)).unwrap().students.into_iter().map(|it| it.who.key).join(" ")
    };
    let default_group = "Default group_assignsubmission_file";
    assert_eq!(
        keys(Identity::named(default_group), &format!("{default_group}/a.c")),
        default_group
    );
    assert_eq!(
        keys(Identity::at(Site::Canvas, "team", "1"), "team_1_101_9001_a.c"),
        "canvas/team/1"
    );

    let added = Identity::at(Site::Moodle, "A", "");
    assert_eq!(keys(added.clone(), "A_1_assignsubmission_file/a.c"), "moodle/A");
    assert_eq!(
        keys(added, "A_1_assignsubmission_file/a.c|A_2_assignsubmission_file/a.c"),
        "moodle/1 moodle/2"
    );
}
