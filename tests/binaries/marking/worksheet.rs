//! What goes back into a course site.

use rawzip::ZipArchive;

use super::*;

fn feedback_names(folder: &Folder) -> Vec<String> {
    let zip = ZipArchive::from_slice(fs::read(folder.path("out/feedback.zip")).unwrap()).unwrap();
    let names = zip.entries().map(|it| it.unwrap().file_path().as_bytes().to_vec());
    let mut names = Vec::from_iter(names.map(|name| String::from_utf8(name).unwrap()));
    names.sort();
    names
}

/// A class that has handed in these papers, to which the teacher has given 85, 50 and so on.
fn class(papers: &[&str]) -> Folder {
    let folder = Folder::new();
    mark(&folder, &Vec::from_iter(papers.iter().map(|&name| (name, ""))), "");
    let sheet = ["85", "50", "33.3"].iter().fold(folder.read("out/marks.csv"), |sheet, mark| {
        sheet.replacen("NOT_JUDGED,,", &format!("NOT_JUDGED,{mark},"), 1)
    });
    folder.write("out/marks.csv", sheet);
    folder
}

/// Requires the `{GRADE}` cells of a worksheet to be filled in, and nothing else to change.
#[track_caller]
fn assert_fills(folder: &Folder, filled: &str, flags: &str) -> Ran {
    let parts = filled.split(['{', '}']);
    folder.write("sheet.csv", parts.clone().step_by(2).collect::<String>());
    let ran =
        folder.dragon(&format!("mark export.zip --out out --worksheet sheet.csv {flags}"), "");
    assert_eq!(folder.read("out/worksheet.csv"), parts.collect::<String>(), "{ran:?}");
    ran
}

#[test]
fn moodles_worksheet_is_filled_in_any_language() {
    let papers = [
        moodle(".A_B", 501, "/a.pdf"),
        moodle("B", 502, "/a.pdf"),
        moodle(&"가".repeat(90), 503, "/a.pdf"),
    ];
    let folder = class(&papers.each_ref().map(String::as_str));
    let ran = assert_fills(
        &folder,
        "\u{feff}Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
         Participant 502,B,Submitted,{10.00},20.00,-,\"=a, b\nc\"\n\
         Participant 501,A B,Submitted,{17.00},20.00,-,\n\
         Participant 509,Absent,No submission,3.00,20.00,-,\n",
        "",
    );
    assert_says(&ran, "not in the class, and so left as they were: Absent (Participant 509)");
    assert_says(&ran, "가 (503)");
    assert_fills(
        &folder,
        "\u{feff}식별자;이름;학번;상태;성적;최대 성적;변경 가능\n참여자 501;A B;2026;제출;{8,50};10,00;예\n",
        "",
    );
    // Moodle splits a name at `_`, takes the second part for the participant, and passes over hidden files.
    let names = feedback_names(&folder);
    assert_eq!(names[0], "A B_501_assignsubmission_file_feedback.html");
    assert!(names[2].ends_with("가_503_assignsubmission_file_feedback.html"), "{names:?}");
}

#[test]
fn a_groups_mark_goes_to_its_members_and_not_to_the_participant_with_its_number() {
    assert_fills(
        &class(&[&moodle("C", 1, "/a.pdf"), &moodle("C++", 2, "/a.pdf")]),
        "Identifier,Full name,Status,Group,Grade,Maximum Grade\n\
         Participant 1,A,,Red,,100.00\nParticipant 2,B,,C,{85.00},100.00\nParticipant 3,D,,C,{85.00},100.00\n\
         Participant 4,E,,C++,{50.00},100.00\n",
        "",
    );
}

#[test]
fn canvass_gradebook_is_filled_in_the_column_that_is_named() {
    let folder = class(&["a_LATE_101_9001_link.pdf", "b_102_9002_a.pdf", "team_1_103_9003_a.pdf"]);
    let gradebook = "Student,ID,SIS User ID,Section,Quiz (7),\"Dragon, 1 (8)\",Final Score\n\
        ,,,,,Manual Posting,\n    Points Possible,,,,5.00,30.00,(read only)\n\
        \"A, A\",101,103,One,4.00,{25.50},80\nB,102,,One,,EX,\nC,103,,One,,{9.99},\n";
    folder.write("sheet.csv", gradebook);
    assert_refused(&folder, "sheet.csv:1: give --assignment", || {
        folder.dragon("mark export.zip --out out --worksheet sheet.csv", "")
    });
    assert_fills(&folder, gradebook, "--assignment 8");
    assert_refused(&folder, "neither Moodle's", || {
        folder.dragon("mark export.zip --out out --worksheet out/marks.csv", "")
    });
    // Canvas takes the first two parts that are numbers, unless the last begins with `link`.
    assert_eq!(
        feedback_names(&folder),
        [
            "a_LATE_101_9001_link_feedback.txt",
            "b_102_9002_a_feedback.txt",
            "team-1_103_9003_a_feedback.txt"
        ]
    );
}

#[test]
fn a_student_from_no_site_is_found_by_a_cell_that_only_one_line_has() {
    let ran = assert_fills(
        &class(&["101.pdf", "2026001.pdf", "Twin.pdf"]),
        "Student,ID,SIS User ID,Section,Task (8)\nPoints Possible,,,,100.00\n\
         A,101,2026001,One,{50.00}\nTwin,102,,One,\nTwin,103,,One,\n",
        "",
    );
    assert_says(&ran, "not in the worksheet: 101; Twin");
}
