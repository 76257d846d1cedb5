//! What the teacher types into `marks.csv`.

use super::*;

type Table = Vec<Vec<String>>;

fn table(folder: &Folder) -> Table {
    let sheet =
        csv::ReaderBuilder::new().has_headers(false).from_path(folder.path("out/marks.csv"));
    sheet.unwrap().into_deserialize().map(Result::unwrap).collect()
}

fn saved(table: &Table, delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer(Vec::new());
    table.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn set(table: &mut Table, student: &str, column: &str, text: &str) {
    let column = table[0].iter().position(|it| it == column).unwrap();
    table.iter_mut().find(|row| row.iter().any(|it| it == student)).unwrap()[column] =
        text.to_owned();
}

fn edit(folder: &Folder, student: &str, column: &str, text: &str) {
    let mut table = table(folder);
    set(&mut table, student, column, text);
    folder.write("out/marks.csv", saved(&table, b','));
}

fn marked() -> Folder {
    let folder = sample("format-1");
    mark_again(&folder, "");
    folder
}

#[test]
fn corrections_are_kept_however_the_sheet_is_saved() {
    let ways: [fn(Table) -> Vec<u8>; 5] = [
        |table| saved(&table, b',').into(),
        |table| cp949(&saved(&table, b';').replace("72.5", "72,5").replace(['‘', '’'], "?")),
        |table| {
            format!("\u{feff}{}", saved(&table, b'\t'))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |mut table| {
            table[1..].reverse();
            table.iter_mut().for_each(|row| row.reverse());
            format!("sep=;\n{};;;\n", saved(&table, b';')).into()
        },
        |mut table| {
            table.iter_mut().for_each(|row| _ = row.drain(11..13));
            saved(&table, b',').into()
        },
    ];
    for save in ways {
        let folder = marked();
        let mut table = table(&folder);
        table.iter_mut().for_each(|row| row.push(String::new()));
        table[0][14] = "감점".to_owned();
        set(&mut table, "slip", "mark", "72.5");
        set(&mut table, "slip", "comment", "- 잘했어요; <b>\"끝\"\n보세요");
        set(&mut table, "paper", "감점", "-5");
        folder.write("out/marks.csv", save(table));
        for _ in 0..2 {
            assert_eq!(mark_again(&folder, "").code, 1);
            assert_eq!(column(&folder, "mark"), ["100", "100", "72.5", "0", ""]);
            assert_eq!(column(&folder, "automatic_mark"), ["100", "100", "10", "0", ""]);
            assert_eq!(column(&folder, "comment")[2], "'- 잘했어요; <b>\"끝\"\n보세요");
            assert_eq!(column(&folder, "감점"), ["", "", "", "", "-5"]);
        }
        let page = page(&folder, "slip");
        assert!(
            page.contains("Mark: 72.5 of 100") && page.contains(">- 잘했어요; &lt;b&gt;"),
            "{page}"
        );
    }
}

#[test]
fn a_teachers_mark_stands_until_it_is_emptied_and_a_stale_sheet_makes_none() {
    let folder = marked();
    edit(&folder, "slip", "mark", "50");
    let stale = folder.read("out/marks.csv");
    let later = [("slip_103_6001_hw.c", RIGHT), ("broken_104_6002_hw.c", RIGHT)];
    assert_says(
        &mark(&folder, &later, ""),
        "slip: the new work gets 100, and your mark of 50 stands",
    );
    mark_again(folder.write("out/marks.csv", stale), "");
    assert_eq!(column(&folder, "mark")[2..4], ["50", "100"]);
    edit(&folder, "right", "automatic_mark", "");
    assert!(mark_again(&folder, "").out.contains("1 mark is yours"));
    fs::remove_file(folder.path("out/marks.csv")).unwrap();
    mark_again(&folder, "");
    assert_eq!(column(&folder, "mark")[2], "50");
    edit(&folder, "slip", "mark", "");
    mark_again(&folder, "");
    assert_eq!(column(&folder, "mark")[2], "100");
}

#[test]
fn a_row_is_known_again_after_a_spreadsheet_has_changed_its_name() {
    let folder = Folder::new();
    let names = ["007", "202612345678901", "3-1", "José", "team_1"];
    let changed = ["7", "2.02612E+14", "03월 01일", "Jos?", "team"];
    let files = names.map(|name| format!("{name}.pdf"));
    let files = files.each_ref().map(|name| (name.as_str(), ""));
    mark(&folder, &files, "");
    for (index, name) in names.iter().enumerate() {
        edit(&folder, name, "mark", &index.to_string());
        edit(&folder, name, "student", changed[index]);
    }
    // The manual has a student's file removed, for the work to be judged again.
    let first = &file_names(&folder.path("out/kept/students"))[0];
    fs::remove_file(folder.path(&format!("out/kept/students/{first}"))).unwrap();
    mark(&folder, &files, "");
    assert_eq!(column(&folder, "student"), names);
    assert_eq!(column(&folder, "mark"), ["0", "1", "2", "3", "4"]);
}

#[test]
fn a_sheet_that_does_not_match_the_class_stops_the_run_at_its_line() {
    let folder = marked();
    let sheet = folder.read("out/marks.csv");
    let last = sheet.lines().last().unwrap();
    for (text, words) in [
        (format!("{sheet}\r\nnobody,999,,,,,50\r\n"), "marks.csv:8: \"nobody 999\" is no student"),
        (format!("{sheet}{last}"), "marks.csv:7: \"slip 103\" has the same key or name as line 6"),
        (sheet.replace("paper,105", "other,106"), "marks.csv:4: this row names \"other 106\""),
        (sheet.replace("_ANSWER,10,", "_ANSWER,A+,"), "marks.csv:6: the mark is \"A+\""),
        (sheet.replace("_ANSWER,10,", "_ANSWER,101,"), "marks.csv:6: the mark is \"101\""),
        (sheet.replacen(",\r\n", ",\"see me\r\n", 1), "marks.csv:2: a quote"),
        (sheet.replacen("late", "Mark", 1), "marks.csv:1: the column mark comes twice"),
        ("name,score\r\n".to_owned(), "marks.csv:1: this is not the sheet"),
    ] {
        assert_refused(folder.write("out/marks.csv", text), words, || {
            mark(&folder, &[("new_107_1_a.c", RIGHT)], "")
        });
    }
}

#[test]
fn a_correction_that_is_saved_during_a_run_is_kept() {
    let folder = marked();
    let sleeps = "#include <unistd.h>\nint main() { sleep(100); }";
    folder.write("slow.zip", zipped(&[("a_107_1_a.pdf", ""), ("b_108_2_b.c", sleeps)]));
    let mut slow = Process::piped(folder.command(DRAGON, "mark slow.zip --out out"));
    eventually("the first result is kept", || column(&folder, "id").len() == 6);
    edit(&folder, "slip", "mark", "50");
    slow.signal(nix::sys::signal::Signal::SIGINT);
    slow.exit_code();
    assert_eq!(column(&folder, "mark")[2], "50");
    assert!(page(&folder, "slip").contains("Mark: 50 of 100"));
}
