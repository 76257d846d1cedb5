//! Later exports, and runs that are stopped.

use nix::sys::signal::Signal;

use super::*;

#[test]
fn the_best_attempt_counts_in_whatever_order_the_exports_come() {
    let exports: [&[(&str, &str)]; 4] = [
        &[("a_101_5001_hw.c", BROKEN), ("b_102_5002_hw.c", RIGHT)],
        &[("a_LATE_101_5003_hw-1.c", RIGHT), ("b_LATE_102_5004_hw-1.c", RIGHT)],
        &[("a_LATE_101_5005_report.pdf", ""), ("b_LATE_102_5006_hw.zip", "PK")],
        &[("a_LATE_101_5007_hw-2.c", BROKEN)],
    ];
    let [forwards, backwards] = [Folder::new(), Folder::new()];
    let flags = "--problem squares --seed 1";
    let said = exports.map(|export| mark(&forwards, export, flags));
    assert_says(&said[1], "a: the mark was 0, and the new work gets 100");
    assert_says(&said[3], "a: the new work gets 0, so the earlier mark of 100 stands");
    let found = rows(&forwards.path("out"));
    let cells = |id: &str| ["late", "file", "mark"].map(|it| &found[id][it]);
    assert_eq!([cells("101"), cells("102")], [["yes", "hw-1.c", "100"], ["", "hw.c", "100"]]);
    assert_eq!(found["101"]["cause"], "in another attempt, no program was found, only report.pdf");
    assert!(found["102"]["cause"].contains("could not read hw.zip"));
    let pages = file_names(&forwards.path("out/feedback"));
    assert_eq!(pages, ["a_LATE_101_5007_hw-2.html", "b_LATE_102_5006_hw.html"]);

    exports.iter().rev().for_each(|export| _ = mark(&backwards, export, flags));
    assert_eq!(rows(&backwards.path("out")), found);
    assert_eq!(file_names(&backwards.path("out/feedback")), pages);
    assert_says(&mark(&forwards, exports[0], ""), "judged 0, and kept 2");
    assert_eq!(rows(&forwards.path("out")), found);
}

#[test]
fn one_students_work_is_added_by_name_or_by_id() {
    let folder = Folder::new();
    let papers = [("가", 1), ("가", 2), ("Other", 3)].map(|(name, id)| moodle(name, id, "/a.pdf"));
    mark(&folder, &papers.each_ref().map(|name| (name.as_str(), "")), "");
    let own = [("src/main.c", RIGHT), ("README.md", "")];
    assert_refused(&folder, "--student", || mark(&folder, &own, ""));
    assert_refused(&folder, "가 (1); 가 (2)", || mark(&folder, &own, "--student 가"));
    assert_refused(&folder, "several students", || {
        mark(&folder, &papers.each_ref().map(|name| (name.as_str(), "")), "--student 1")
    });
    assert_eq!(mark(&folder, &own, "--student 2").code, 0);
    folder.write("mailed.c", BROKEN).dragon("mark mailed.c --out out --student other", "");
    assert_says(&mark(&folder, &[("a.pdf", "")], "--student 4"), "a new student");
    mark(&folder, &[(&moodle("Found", 4, "/b.pdf"), "")], "");
    assert_eq!(column(&folder, "student"), ["가", "가", "Other", "Found"]);
    assert_eq!(column(&folder, "mark"), ["", "100", "0", ""]);
}

#[test]
fn a_stopped_run_keeps_its_results_and_two_runs_do_not_mix() {
    let sleeps = "#include <unistd.h>\nint main() { sleep(100); }";
    for stop in [Signal::SIGINT, Signal::SIGKILL] {
        let folder = Folder::new();
        folder.write("slow.zip", zipped(&[("a.pdf", ""), ("b.c", sleeps)]));
        let mut slow =
            Process::piped(folder.command(DRAGON, "mark slow.zip --out out --problem squares"));
        eventually("the first result is kept", || folder.path("out/marks.csv").exists());
        assert_says(&mark(&folder, &[("a.pdf", "")], ""), "another `dragon mark`");
        slow.signal(stop);
        slow.exit_code();
        assert_eq!(Vec::from_iter(rows(&folder.path("out")).keys()), ["a"]);
        assert_says(&mark(&folder, &[("a.pdf", "")], ""), "judged 0, and kept 1");
    }
}
