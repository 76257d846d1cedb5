//! `dragon test` on source files and folders. The sources are Rust, which needs no other compiler.

use serde_json::Value;

use crate::support::*;

const Y_UP: &str = "let steps = steps.map(|(x, y)| (x, -y));";

/// A solution of the squares problem that first does `fault`.
fn squares(fault: &str) -> String {
    include_str!("../solutions/squares.rs").replace("// Fault.", fault)
}

/// The result for such a solution, on the complete set alone.
fn judged(fault: &str, flags: &str) -> Value {
    let command = format!("test a.rs --problem squares --runs 0 --shrink-time 0 --json {flags}");
    let ran = Folder::new().write("a.rs", squares(fault)).dragon(&command, "");
    let result = ran.json().remove(0);
    assert_eq!(ran.code, i32::from(result["verdict"] != "VERDICT_ACCEPTED"));
    result
}

#[test]
fn a_right_source_needs_no_flag_and_nothing_is_written_beside_it() {
    let folder = Folder::new();
    let in_cp949 = [b"// \xb5\xe5\xb7\xa1\xb0\xef\r\n", squares("").as_bytes()].concat();
    let ran = folder.write("내 풀이 1.RS", in_cp949).dragon("test '내 풀이 1.RS' --json", "");
    let result = ran.json().remove(0);
    assert_eq!((ran.code, &result["verdict"]), (0, &"VERDICT_ACCEPTED".into()));
    assert_eq!([&result["file"], &result["language"]], ["내 풀이 1.RS", "rust"]);
    assert_eq!((&result["problem"], &result["passed"]), (&"squares".into(), &36.into()));
    assert_eq!(result["testsPassed"], result["tests"]);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_wrong_source_is_explained_and_its_command_repeats_it() {
    let folder = Folder::new();
    let ran = folder.write("a b.rs", squares(Y_UP)).dragon("test 'a b.rs' --runs 20", "");
    assert!(ran.code == 1 && ran.out.starts_with("wrong answer: passed "), "{ran:?}");
    assert!(ran.out.contains("hint: consistent with y-axis-flipped"), "{ran:?}");
    assert!(ran.out.ends_with(" test 'a b.rs' --runs 20 --seed 1\n"), "{ran:?}");
}

#[test]
fn a_debug_print_is_shown_from_its_start() {
    let folder = Folder::new();
    folder.write("a.rs", squares(r#"println!("read {} curves \x1b[2J", numbers[0]);"#));
    let ran = folder.dragon("test a.rs --runs 0", "");
    assert!(ran.out.contains("actual:\n  read 1 curves \\u{1b}[2J\n"), "{ran:?}");
    assert!(ran.out.contains("extra-output"), "{ran:?}");
}

#[test]
fn the_line_that_opens_a_file_is_quoted() {
    let line = r#"std::fs::File::open("input.txt").unwrap();"#;
    let folder = Folder::new();
    folder.write("input.txt", "1\n0 0 0 0\n").write("a.rs", squares(line));
    let ran = folder.dragon("test a.rs --problem squares --runs 0", "");
    assert!(ran.out.contains(&format!("a.rs:9 opens a file:\n  {line}\n")), "{ran:?}");
    assert!(ran.out.contains("in place of files, and it passes every test."), "{ran:?}");
}

#[test]
fn a_compile_error_is_a_verdict_with_the_users_file_name() {
    let folder = Folder::new();
    let ran = folder.write("x/내 것.rs", squares("oops();")).dragon("test 'x/내 것.rs'", "");
    assert!(ran.code == 1 && ran.out.starts_with("compile error\n"), "{ran:?}");
    assert!(ran.out.contains("--> x/내 것.rs:9:5") && !ran.out.contains("solution.rs"));
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let folder = Folder::new();
    let mut command = folder.write("a.cpp", "int main() {}").command(DRAGON, "test a.cpp");
    command.env("PATH", folder.0.path()).env_remove("CXX");
    let ran = run(command, "");
    assert_eq!((ran.code, &*ran.out), (2, ""));
    assert!(ran.err.contains("install G++ or Clang"), "{ran:?}");
}

#[test]
fn a_program_that_answers_neither_problem_is_judged_by_its_name_its_neighbours_or_as_squares() {
    let folder = Folder::new();
    let hello = r#"fn main() { println!("hello") }"#;
    folder.write("a.rs", hello).write("DRAGON/b.rs", hello);
    let problems = |files| {
        let ran = folder.dragon(&format!("test {files} --json"), "");
        assert_eq!(ran.code, 1, "{ran:?}");
        let row =
            |it: &Value| format!("{} {} {}", it["verdict"], it["problem"], it["problemAssumed"]);
        ran.json().iter().map(row).collect::<Vec<_>>()
    };
    assert_eq!(problems("a.rs"), [r#""VERDICT_WRONG_ANSWER" "squares" true"#]);
    assert_eq!(problems("a.rs DRAGON/b.rs"), [r#""VERDICT_WRONG_ANSWER" "substrings" false"#; 2]);
    let ran = folder.dragon("test a.rs", "");
    assert!(
        ran.out.contains("judged as squares; --problem") && ran.out.contains("hello\n"),
        "{ran:?}"
    );
}

#[test]
fn a_sleep_past_the_limit_is_a_time_limit_alone_and_in_a_folder() {
    let nap = "if numbers[1..] == [44, 55, 3, 0] { std::thread::sleep(std::time::Duration::from_millis(3600)); }";
    let folder = Folder::new();
    folder.write("class/a.rs", squares(nap));
    for path in ["class/a.rs", "class"] {
        let ran =
            folder.dragon(&format!("test {path} --time-limit 0.2 --shrink-time 0 --json"), "");
        assert_eq!(ran.json()[0]["verdict"], "VERDICT_TIME_LIMIT", "{ran:?}");
    }
}

#[tokio::test]
async fn the_library_judges_a_file_given_the_path_of_dragon() {
    use dragon_judge::{Assessor, Verdict};
    let folder = Folder::new();
    let path = folder.write("a.rs", squares(Y_UP)).path("a.rs");
    let assess = async |dragon, path| Assessor::new(dragon).assess_file(path).await;
    let assessment = tokio::spawn(assess(DRAGON, path.clone())).await.unwrap();
    assert_eq!(
        (assessment.verdict(), assessment.hint_codes()),
        (Some(Verdict::WrongAnswer), vec!["y-axis-flipped"])
    );
    assert!(assessment.report().starts_with("wrong answer: passed "));

    let assessment = assess("false", path).await;
    assert_eq!(assessment.verdict(), None);
    assert!(assessment.cause().contains("false is not this version of dragon"));
}

#[test]
fn mistaken_arguments_say_what_to_type() {
    let folder = Folder::new();
    folder.write("a.rs", "").write("a.out", "").write("empty/notes.txt", "");
    for (arguments, advice) in [
        ("--problem squares -- a.rs", "`dragon test a.rs`"),
        ("-- ./a.rs", "`dragon test ./a.rs`"),
        ("-- ./a.out", "needs --problem"),
        ("a.out", "-- COMMAND"),
        ("empty", "has no source file"),
        (". --save failed.in", "--save takes one program"),
        ("a.rs --csv missing/a.csv", "its folder does not exist"),
    ] {
        let ran = folder.dragon(&format!("test {arguments}"), "");
        assert!(ran.code == 2 && ran.err.contains(advice), "{ran:?}");
    }
}

#[test]
fn rows_first_takes_codetrees_form() {
    let swap = "let mut numbers = numbers; numbers[1..].chunks_mut(4).for_each(|c| c.swap(0, 1));";
    assert_eq!(judged(swap, "--rows-first")["verdict"], "VERDICT_ACCEPTED");
}

#[test]
fn a_large_stack_and_a_nap_are_within_the_limits() {
    let deep = "#[inline(never)] fn deep() { std::hint::black_box(&mut [1_u8; 32 << 20]); }
        if numbers[0] == 1 && numbers[4] == 0 {
            deep();
            std::thread::sleep(std::time::Duration::from_millis(1100));
        }";
    let result = judged(deep, "");
    assert_eq!(result["verdict"], "VERDICT_ACCEPTED", "{result}");
    assert!(result["peakMib"].as_f64() > Some(32.0), "{result}");
    assert!(result["slowestSeconds"].as_f64() > Some(1.1), "{result}");
}

#[test]
fn each_limit_has_its_verdict() {
    let sleep = "std::thread::sleep(std::time::Duration::MAX)";
    let threads = format!("for _ in 0..300 {{ std::thread::spawn(|| {sleep}); }} {sleep};");
    for (fault, flags, verdict, detail) in [
        ("loop {}", "--time-limit 0.1", "TIME_LIMIT", "100ms of CPU time"),
        (
            "std::hint::black_box(vec![1_u8; 24 << 20]);",
            "--memory-limit 16",
            "MEMORY_LIMIT",
            "more than 16 MiB",
        ),
        ("std::hint::black_box(vec![1_u8; 1 << 50]);", "", "MEMORY_LIMIT", "out of memory"),
        (r#"loop { println!("{:999}", 0) }"#, "", "OUTPUT_LIMIT", "printed"),
        (
            r#"std::fs::File::create("f").unwrap().set_len((64 << 20) + 1).unwrap();"#,
            "",
            "OUTPUT_LIMIT",
            "64 MiB to files",
        ),
        (&threads, "", "RUNTIME_ERROR", "256 processes or threads"),
        ("std::process::exit(3);", "", "RUNTIME_ERROR", "exit code 3"),
    ] {
        let result = judged(&format!("if numbers[0] == 1 {{ {fault} }}"), flags);
        assert_eq!(result["verdict"], format!("VERDICT_{verdict}"), "{result}");
        assert!(result["detail"].as_str().unwrap().contains(detail), "{result}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_has_a_file_for_stdin_and_an_empty_folder_and_reaches_nothing_else() {
    let outside = Folder::new();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let kept = outside.write("kept", "as it was").path("kept");
    let address = listener.local_addr().unwrap();
    let checks = format!(
        r#"assert!(std::fs::metadata("/dev/stdin").unwrap().is_file());
        assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
        std::fs::write("scratch", "mine").unwrap();
        std::fs::write("/dev/null", "gone").unwrap();
        assert!(std::fs::write({kept:?}, "changed").is_err());
        assert!(std::fs::remove_file({kept:?}).is_err());
        assert!(std::fs::write("../beside", "new").is_err());
        assert!(std::net::TcpStream::connect("{address}").is_err());"#
    );
    let folder = Folder::new();
    let ran =
        folder.write("a.rs", squares(&checks)).dragon("test a.rs --runs 0 --problem squares", "");
    // Where the kernel cannot confine a run, the command must say so.
    assert_eq!(ran.code != 0, ran.err.contains("Landlock"), "{ran:?}");
}

#[test]
fn a_folder_ends_with_a_table_and_one_bad_program_stops_no_other() {
    let folder = Folder::new();
    folder
        .write("반/a/가.rs", squares(""))
        .write("반/b.rs", squares(Y_UP))
        .write("반/c.rs", "fn main() { oops }")
        .write("반/d.rs", "fn main() {}")
        .write("반/e.rs", vec![b' '; 9 << 20])
        .write("반/._b.rs", "not a source")
        .write("반/notes.txt", "nor this");
    let ran = folder.dragon("test 반 --runs 0 --csv marks.csv --html page.html", "");
    assert!(ran.code == 2 && ran.err.contains("반/e.rs: the source is over"), "{ran:?}");
    assert!(ran.err.contains("left out 1 file in no known language: 반/notes.txt\n"));
    let table = ran.out.split_once("1 of 5 programs accepted\n").unwrap().1;
    let rows: Vec<_> = table.lines().collect();
    let starts = [
        "file        verdict",
        "반/a/가.rs  accepted",
        "반/b.rs     wrong answer",
        "반/c.rs     compile error",
        "반/d.rs     wrong answer",
        "반/e.rs     not judged",
    ];
    assert_eq!(rows.len(), starts.len(), "{table}");
    assert!(rows.iter().zip(starts).all(|(row, start)| row.starts_with(start)), "{table}");
    assert!(rows[2].ends_with("y-axis-flipped"), "{table}");
    assert!(ran.out.contains(" --problem squares --seed 1 --runs 0 --no-fix\n"), "{ran:?}");
    assert!(folder.read("marks.csv").contains("\r\n반/a/가.rs,rust,VERDICT_ACCEPTED,"));
    assert_eq!(folder.read("page.html").matches("<section").count(), 4);
}

#[test]
fn a_slip_with_a_source_file_is_explained_and_does_it_no_harm() {
    let folder = Folder::new();
    folder.write("a.rs", "fn main() {}");
    for (command, advice) in [
        ("a.rs", "`dragon test a.rs`"),
        ("solve a.rs", "`dragon test a.rs`"),
        ("judge a.rs", "`dragon test a.rs`"),
        ("test a.rs --problem dragon --save a.rs", "must not replace"),
    ] {
        let ran = folder.dragon(command, "");
        assert!(ran.code == 2 && ran.err.contains(advice), "{ran:?}");
    }
    assert_eq!(folder.read("a.rs"), "fn main() {}");
}

/// Runs a right solution, built as `right`, under a shell script.
#[cfg(unix)]
fn scripted(script: &str) -> Value {
    let folder = Folder::new();
    folder.write("right.rs", squares("")).write("script", script);
    assert_eq!(run(folder.command("rustc", "--edition 2021 right.rs"), "").code, 0);
    let command = "test --problem squares --runs 20 --jobs 4 --json -- sh script";
    folder.dragon(command, "").json().remove(0)
}

#[test]
#[cfg(unix)]
fn a_command_with_a_scratch_file_is_not_accused() {
    let result = scripted("cat > scratch; sleep 0.01; ./right < scratch");
    assert_eq!(result["verdict"], "VERDICT_ACCEPTED", "{result}");
}

#[test]
#[cfg(target_os = "linux")]
fn one_runs_end_spares_anothers_orphan() {
    // A failure would be repeated alone and pass, so the orphans also note whether they survived.
    let script = "exec 3<&0
        [ -e lost ] && exit 1
        answer=$( (setsid sh -c 'sleep 0.02; exec ./right' <&3 &) | cat)
        [ -n \"$answer\" ] || touch lost
        echo $answer";
    assert_eq!(scripted(script)["verdict"], "VERDICT_ACCEPTED");
}

#[test]
#[cfg(unix)]
fn a_command_that_fails_only_sometimes_is_called_that() {
    let result = scripted("echo >> runs; [ $(($(wc -l < runs) % 3)) = 0 ] && echo -1 || ./right");
    assert_eq!(result["hints"][0]["code"], "not-deterministic", "{result}");
    assert_ne!(result["minimal"], true);
}
