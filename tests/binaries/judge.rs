use serde_json::json;

use crate::support::*;

const INPUT: &str = "2\n1 1 4\n2 6 5\n";
const RIGHT: &str = "FX+Y\n+FX-Y\n";

#[test]
fn a_wrong_answer_is_shown_with_its_query_and_a_hint() {
    let folder = Folder::new();
    let ran =
        folder.write("in", INPUT).write("right", RIGHT).dragon("judge in right -", "FX-Y -FX+Y");
    let expected = "right: accepted
-: wrong answer
  answer 1, for the query \"1 1 4\" on line 2
  expected: FX+Y
  actual:   FX-Y
              ^ character 3
  hint: consistent with turns-swapped. + and - are exchanged. X becomes X+YF, and Y becomes FX-Y.
1 accepted, 1 wrong
";
    assert_eq!((ran.code, &*ran.out), (1, expected));
}

#[test]
fn any_bytes_get_a_verdict_and_stay_text() {
    let utf16: Vec<u8> =
        format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let folder = Folder::new();
    folder.write("in", [b"\xbf\xb9\xc1\xa6\r\n", INPUT.as_bytes()].concat());
    assert_eq!(folder.dragon("judge in", utf16).out, "-: accepted\n");
    for output in [&b""[..], b"\0", b"FX+Y\xff +FX-Y", b"\x1b[2J\x07", b"\xff\xfeF"] {
        let ran = folder.dragon("judge in -", output);
        assert_eq!(ran.code, 1);
        assert!(ran.out.starts_with("-: wrong answer\n"));
        assert!(!ran.out.contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_folder_is_judged_through_its_subfolders_on_one_stream() {
    let folder = Folder::new();
    let server = Server::start("");
    folder.write("d/a.in", INPUT).write("d/a.out", RIGHT).write("d/notes.txt", "");
    folder.write("d/sub/b.1.IN", "1\n7 7 3 3\n").write("d/sub/b.1.out", "3 3");
    folder.write("d/lone.in", INPUT).write("d/sub/lone.out", RIGHT);
    std::os::unix::fs::symlink("nowhere", folder.path("d/README")).unwrap();
    let ran = folder.dragon(&format!("judge d --json --server {}", server.address), "");
    let difference =
        json!({"answerNumber": "2", "actual": "3", "character": "1", "excerptStart": "1"});
    assert_eq!(
        ran.json(),
        [
            json!({"file": "d/a.out", "judgement": {"verdict": "VERDICT_ACCEPTED"}}),
            json!({"file": "d/sub/b.1.out", "judgement": {"verdict": "VERDICT_WRONG_ANSWER", "firstDifference": difference}}),
        ]
    );
    assert_eq!(ran.code, 1);
    assert!(
        ran.err.contains("d/lone.in: has no partner")
            && ran.err.contains("d/sub/lone.out: has no partner")
    );
    assert!(ran.err.ends_with("1 accepted, 1 wrong, 2 with no partner\n"));
    eventually("one stream carried both", || server.log().iter().any(|line| line["items"] == 2));
}

#[test]
fn a_bad_input_is_named_with_its_line() {
    for (input, code, message) in [
        ("2\n0 1 2\n0 x 1\n", 2, "in:3: \"x\" is not a whole number"),
        ("1\n5 5 4 0\n", 1, "in:2: direction is 4, but must be 0 to 3"),
    ] {
        let ran = Folder::new().write("in", input).dragon("judge in", "0");
        assert_eq!((ran.code, &*ran.out), (code, "-: not judged\n"));
        assert!(ran.err.starts_with(message), "{ran:?}");
    }
}

#[test]
fn large_jobs_are_judged_under_either_rule() {
    let folder = Folder::new();
    folder.write("in", "1\n0 0 0 40\n");
    assert_eq!(folder.dragon("judge in --rule sides", "548411453947").code, 0);
    assert!(folder.dragon("judge in", "548411453947").out.contains("sides-not-corners"));
}

#[test]
fn an_input_that_asks_for_terabytes_costs_only_its_output() {
    let input = format!("1000000\n{}", "61 1 1048576\n".repeat(1_000_000));
    let ran = Folder::new().write("in", input).dragon("judge in", "FX+YF");
    assert!(ran.out.contains("^ character 6"), "{ran:?}");
}

#[test]
fn outputs_of_up_to_64_mib_work_embedded() {
    let answer = dragon_judge::substring(30, 1, (1 << 20) - 1).unwrap() + "\n";
    let folder = Folder::new();
    folder.write("in", format!("64\n{}", "30 1 1048575\n".repeat(64)));
    folder.write("limit", answer.repeat(64)).write("over", answer.repeat(64) + "\n");
    let ran = folder.dragon("judge in over limit", "");
    assert_eq!((ran.code, &*ran.out), (2, "limit: accepted\n1 accepted, 0 wrong, 1 not judged\n"));
    assert_eq!(ran.err, "over: the file is over the limit of 64 MiB\n");
}

#[test]
fn only_the_submission_past_a_servers_limit_is_refused() {
    let folder = Folder::new();
    folder
        .write("in", INPUT)
        .write("small", RIGHT)
        .write("big", RIGHT.to_owned() + &" ".repeat(5 << 20));
    for (flags, limit) in [("", 4 << 20), ("--max-message-bytes 100", 100)] {
        let server = Server::start(flags);
        let files = "small small small big small big big small small small";
        let ran = folder.dragon(&format!("judge in {files} --server {}", server.address), "");
        assert!(ran.out.ends_with("7 accepted, 0 wrong, 3 not judged\n"), "{ran:?}");
        let refusal = format!(
            "big: the message is over the limit of {limit} bytes (dragon-server --max-message-bytes)\n"
        );
        assert_eq!((ran.code, ran.err), (1, refusal.repeat(3)));
    }
}

#[test]
fn an_output_with_other_text_is_quoted_from_its_start() {
    let folder = Folder::new();
    folder.write("in", INPUT);
    let debug = format!("n = 1, p = 1\x07\r\n{}\n{RIGHT}\ndone\n", "용".repeat(80));
    let quoted = format!(
        "and begins:\n    | n = 1, p = 1\\u{{7}}\n    | {}...\n    | FX+Y\n    | +FX-Y\n    | \n    ...\n",
        "용".repeat(72)
    );
    let ran = folder.dragon("judge in", debug);
    assert!(ran.out.contains(&quoted), "{ran:?}");
    assert!(!folder.dragon("judge in", "FX+Y F").out.contains("begins"));
}

/// The least `--max-job-steps`, to within a factor of two, with which `solve` answers `job`.
fn steps_for(job: &str) -> u64 {
    let answers = |steps: &u64| dragon(&format!("solve --max-job-steps {steps}"), job).code == 0;
    (10..30).map(|power| 1 << power).find(answers).unwrap()
}

#[test]
fn what_solve_answers_judge_and_checker_judge() {
    let folder = Folder::new();
    let job = "1\n0 0 0 40\n";
    let flag = format!("--max-job-steps {}", steps_for(job));
    folder.write("in", job.repeat(20));
    folder.write("out", folder.dragon(&format!("solve in {flag}"), "").out);
    assert_eq!(folder.read("out"), "549514489148\n".repeat(20));
    for command in ["judge in out", "checker testlib in out out"] {
        let ran = folder.dragon(&format!("{command} {flag}"), "");
        assert_eq!(ran.code, 0, "{ran:?}");
    }
}

#[test]
fn a_refusal_names_the_users_flag_and_is_no_wrong_answer() {
    let folder = Folder::new();
    let server = Server::start("--max-job-steps 10");
    folder.write("in", "\n1\n0 0 0 40\n");
    let remote = format!("judge in --server {}", server.address);
    for (command, code, out, limit) in [
        ("solve in --max-job-steps 10", 1, "\n", "10 steps (dragon solve --max-job-steps)"),
        (
            "judge in --max-job-steps 10",
            2,
            "-: not judged\n",
            "10 steps (dragon judge --max-job-steps)",
        ),
        (&remote, 2, "-: not judged\n", "10 steps (dragon-server --max-job-steps)"),
    ] {
        let ran = folder.dragon(command, "549514489148");
        assert_eq!((ran.code, &*ran.out), (code, out));
        assert!(ran.err.starts_with("in:2: the ") && ran.err.contains(limit), "{ran:?}");
    }
    let ran = folder.dragon(&format!("{remote} --max-job-steps 999999999"), "");
    assert!(ran.code == 2 && ran.err.contains("keeps its own limits"), "{ran:?}");
}
