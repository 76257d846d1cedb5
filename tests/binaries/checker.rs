//! `dragon checker`.

use crate::support::*;

fn checker_files() -> Folder {
    let folder = Folder::new();
    folder.write("in", "1\n7 7 3 3\n").write("right", "3\n").write("wrong", "<4&\x01>\n");
    folder.write("empty", "\n").write("bad", "1\n7 7\n").write("feedback/keep", "");
    folder
}

#[test]
fn checker_speaks_testlib() {
    let folder = checker_files();
    for (arguments, code, start) in [
        ("in right right", 0, "ok"),
        ("--testset tests in right empty --group 2", 0, "ok"),
        ("in wrong right", 1, "wrong answer"),
        ("in empty right", 1, "wrong answer"),
        ("in right wrong", 3, "FAIL the jury's answer is wrong"),
        ("bad right empty", 3, "FAIL"),
        ("in missing right", 1, "wrong answer there is no output"),
        ("in feedback right", 1, "wrong answer there is no output"),
        ("bad missing empty", 3, "FAIL"),
        ("in missing wrong", 3, "FAIL the jury's answer is wrong"),
        ("in right missing", 3, "FAIL"),
        ("missing right right", 3, "FAIL"),
        ("in right", 3, "FAIL"),
        ("in right right report -other", 3, "FAIL"),
        ("--rule neither in right right", 3, "FAIL"),
        ("in right right no/such/report", 3, "FAIL"),
    ] {
        let ran = folder.dragon(&format!("checker testlib {arguments}"), "");
        assert!(ran.code == code && ran.err.starts_with(start), "{arguments}: {ran:?}");
    }
    assert_eq!(folder.dragon("checker testlib in right right report", "").err, "");
    assert!(folder.read("report").starts_with("ok"));
    assert_eq!(folder.dragon("checker testlib in wrong right report -appes", "").code, 1);
    let report = folder.read("report");
    assert!(
        report.starts_with("<result outcome = \"wrong-answer\">")
            && report.ends_with("</result>\n")
    );
    assert!(report.contains("&lt;4&amp;\\u{1}&gt;"), "{report}");
}

#[test]
fn checker_speaks_kattis() {
    let folder = checker_files();
    for (answer, output, code, start) in
        [("right", "3", 42, "ok"), ("right", "4", 43, "wrong"), ("wrong", "3", 2, "FAIL")]
    {
        let ran = folder.dragon(
            &format!("checker kattis in {answer} feedback/ case_sensitive --other"),
            output,
        );
        assert_eq!(ran.code, code);
        assert!(folder.read("feedback/judgemessage.txt").starts_with(start));
    }
}

#[test]
fn checker_speaks_oj() {
    let folder = checker_files();
    for (arguments, code, start) in [
        ("oj in right", 0, "ok"),
        ("oj in right right", 0, "ok"),
        ("--rule sides oj in right", 1, "wrong answer"),
        ("oj in right wrong", 2, "FAIL the jury"),
    ] {
        let ran = folder.dragon(&format!("checker {arguments}"), "");
        assert!(ran.code == code && ran.out.starts_with(start), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_flood_past_the_servers_limit_is_the_contestants_fault() {
    let folder = checker_files();
    let server = Server::start("--max-message-bytes 1000");
    folder.write("flood", "3\n".repeat(1_000));
    let ran =
        folder.dragon(&format!("checker --server {} testlib in flood right", server.address), "");
    assert_eq!(ran.code, 1, "{ran:?}");
}

#[test]
fn a_long_output_gets_the_verdict_of_its_tokens() {
    let folder = checker_files();
    let server = Server::start("");
    let blank = " \n".repeat(1 << 20);
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (output, code) in [
        (format!("{blank}3{blank}").into_bytes(), 0),
        (format!("3{blank}3").into_bytes(), 1),
        ("3".repeat(2 << 20).into_bytes(), 1),
        (utf16(format!("\u{feff}{blank}3")), 0),
    ] {
        folder.write("long", output).write("blank", &blank);
        for flags in [String::new(), format!("--server {}", server.address)] {
            let ran = folder.dragon(&format!("checker {flags} testlib in long blank"), "");
            assert!(ran.code == code && ran.err.len() < 400, "{ran:?}");
        }
    }
}

#[test]
fn a_job_past_the_budget_is_not_the_contestants_fault() {
    let folder = Folder::new();
    folder.write("in", "1\n0 0 0 40\n").write("out", "549514489148\n");
    assert_eq!(folder.dragon("checker testlib in out out", "").code, 0);
    for arguments in
        ["--max-job-steps 10 testlib in out out", "testlib in out out --max-job-steps 10"]
    {
        let ran = folder.dragon(&format!("checker {arguments}"), "");
        let refusal = "FAIL cannot judge with the input in: line 1: the job needs more than the \
                       limit of 10 steps (dragon checker --max-job-steps)\n";
        assert_eq!((ran.code, &*ran.err), (3, refusal));
    }
}
