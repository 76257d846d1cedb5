use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

fn cases(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(format!("{}/tests/cases/{folder}", env!("CARGO_MANIFEST_DIR")));
    let paths = entries.unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    assert!(inputs.len() >= 5);
    inputs
}

#[test]
fn cases_are_answered_embedded_and_by_a_server() {
    let server = Server::start("");
    for flags in [String::new(), format!("--server {} --streams 3", server.address)] {
        for (folder, rule, answer) in [
            ("answered", "corners", "ans"),
            ("large", "corners", "ans"),
            ("large", "sides", "sides"),
        ] {
            for case in cases(folder) {
                let ran =
                    dragon(&format!("solve {flags} --rule {rule}"), std::fs::read(&case).unwrap());
                let expected = std::fs::read_to_string(case.with_extension(answer)).unwrap();
                assert_eq!((ran.code, ran.out), (0, expected), "{case:?}");
                assert_eq!(ran.err.matches("note: ").count(), usize::from(folder == "large"));
            }
        }
    }
}

#[test]
fn refused_cases_name_their_line_and_keep_earlier_answers() {
    for case in cases("refused") {
        let (line, answers) = match case.file_stem().unwrap().to_str().unwrap() {
            "answers-pasted-after" => (8, "21\n28\n"),
            "count-of-zero" => (3, "0\n"),
            "short-record" => (3, ""),
            "too-few-curves" => (1, ""),
            _ => (2, ""),
        };
        let ran =
            Folder::new().write("a.in", std::fs::read(&case).unwrap()).dragon("solve a.in", "");
        assert_eq!((ran.code, &*ran.out), (2, answers), "{case:?}");
        assert!(ran.err.starts_with(&format!("a.in:{line}: ")), "{ran:?}");
    }
}

#[test]
fn an_item_with_no_answer_leaves_an_empty_line() {
    let ran = dragon("solve", "1\n7 7 3 3\n2\n5 5 0 0\n5 5 4 0\n1\n7 7 3 3\n");
    assert_eq!((ran.code, &*ran.out), (1, "3\n\n3\n"));
    assert_eq!(ran.err, "-:5: curve 2: direction is 4, but must be 0 to 3\n");
}

#[test]
fn a_job_of_too_many_curves_is_rejected_in_its_place() {
    let ran =
        dragon("solve", format!("1\n7 7 3 3\n100001\n{}1\n7 7 3 3\n", "1 1 0 0\n".repeat(100_001)));
    assert_eq!((ran.code, &*ran.out), (1, "3\n\n3\n"));
    assert_eq!(ran.err, "-:3: the job has 100001 curves, but may have at most 100000\n");
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let folder = Folder::new();
    folder.write("a", "1\n0 1 2\n").write("b", "1\n7 7 3 3\n");
    let ran = folder.dragon("solve a 'no\x1b[2Jfile' . - b", "2\n0 1 1\n");
    assert_eq!((ran.code, &*ran.out), (2, "FX\nF\n3\n"));
    assert_eq!(ran.err.lines().count(), 3);
    assert!(ran.err.starts_with("no\\u{1b}[2Jfile: No such file"), "{ran:?}");
}

#[test]
fn json_is_the_protos_form_with_the_place() {
    let folder = Folder::new();
    let ran = folder
        .write("a", "2\n0 1 2\n62 1 1\n")
        .write("b", "\n1\n5 5 0 0\n")
        .dragon("solve --json a b", "");
    let rejection = json!({
        "reason": "REJECTION_REASON_INVALID_ARGUMENT",
        "message": "generation is 62, but must be 0 to 61",
    });
    assert_eq!(
        ran.json(),
        [
            json!({"file": "a", "line": 2, "text": "FX"}),
            json!({"file": "a", "line": 3, "rejection": rejection}),
            json!({"file": "b", "line": 2, "count": "0"}),
        ]
    );
}

#[test]
fn an_input_is_answered_before_the_next_is_typed() {
    let mut solve = Process::piped(command(DRAGON, "solve"));
    let mut keys = solve.0.stdin.take().unwrap();
    let mut screen = BufReader::new(solve.0.stdout.take().unwrap()).lines();
    for (typed, answer) in [("1\n7 7 3 3\n", "3"), ("1\r\n50 50 0 10\r\n", "480")] {
        keys.write_all(typed.as_bytes()).unwrap();
        assert_eq!(screen.next().unwrap().unwrap(), answer);
    }
    drop(keys);
    assert_eq!(solve.exit_code(), Some(0));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::new();
    let mut command = folder.write("a", many_queries(100_000).0).command(DRAGON, "solve a");
    command.stderr(Stdio::piped());
    let mut solve = Process::piped(command);
    solve.0.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(solve.exit_code(), Some(0));
    assert_eq!(std::io::read_to_string(solve.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
fn many_batches_stay_in_order_on_any_number_of_streams() {
    let server = Server::start("");
    let (input, answers) = many_queries(100_000);
    let remote = |streams| format!("--server http://{} --streams {streams}", server.address);
    for flags in [String::new(), remote(1), remote(7)] {
        assert!(dragon(&format!("solve {flags}"), &*input).out == answers);
    }
    eventually("each stream is logged as OK", || {
        server.log().iter().filter(|line| line["status"] == "Ok").count() == 8
    });
}

#[test]
fn an_unreachable_server_gets_one_line_of_advice() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let stopped = Server::start("").address;
    for address in [stopped, silent.local_addr().unwrap().to_string()] {
        let ran = dragon(&format!("solve --server {address}"), "1\n0 1 2\n");
        assert_eq!((ran.code, ran.err.lines().count()), (2, 1));
        assert!(ran.err.contains("start one with `dragon-server`"), "{ran:?}");
    }
}

#[test]
fn help_version_and_completions_work() {
    for command in ["", "solve", "judge", "test", "generate", "validate", "draw", "checker"] {
        assert!(dragon(&format!("{command} --help"), "").out.contains("Examples:\n"));
    }
    assert_eq!(dragon("--version", "").out, concat!("dragon ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(dragon("completions bash", "").out.contains("--time-limit"));
    assert!(run(command(SERVER, "--completions zsh"), "").out.contains("--drain-timeout"));
}

#[test]
fn a_closed_pipe_does_not_hide_a_finding() {
    let folder = Folder::new();
    folder.write("in", "1\n0 1 2\n").write("bad", "1\n0 1 3\n");
    for arguments in [
        "solve bad",
        "judge in bad",
        "validate bad",
        "checker oj in bad",
        "test --problem squares -- false",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.command(DRAGON, arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(1), &[][..]), "{arguments}");
    }
}

#[test]
fn the_server_flags_come_last_in_help_and_only_where_they_are_used() {
    for command in ["solve", "judge", "test", "checker oj"] {
        let help = dragon(&format!("{command} --help"), "").out;
        let (before, after) = help.split_once("\nServer:\n").unwrap();
        assert!(before.contains("--help") && after.contains("--streams"));
    }
    for command in ["generate --problem squares", "validate", "draw --out a.svg"] {
        let help = dragon(&format!("{command} --help"), "").out;
        assert!(!help.contains("Server:") && !help.contains("--streams"));
        let ran = dragon(&format!("--streams 2 {command} --server 127.0.0.1:0"), "1\n0 0 0 0\n");
        assert_eq!(ran.code, 0, "{ran:?}");
    }
}
