use std::process::Command;
use std::sync::LazyLock;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::support::*;

static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    // Test runners that use a process per test each build their own.
    let path = format!("{}/solution-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/solution.rs");
    let flags = ["--edition=2024", "-O", "-Cstrip=symbols", source, "-o", &path];
    assert!(Command::new("rustc").args(flags).status().unwrap().success());
    shlex::try_quote(&path).unwrap().into_owned()
});

/// Runs `dragon test` with its defaults on the solution with this fault.
fn test(problem: &str, fault: &str) -> Value {
    let ran =
        dragon(&format!("test --problem {problem} --json -- {} {problem} {fault}", *SOLUTION), "");
    let report = ran.json().remove(0);
    assert_eq!(ran.code, i32::from(report["verdict"] != "VERDICT_ACCEPTED"));
    report
}

fn hints(report: &Value) -> Vec<&str> {
    report["hints"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|hint| hint["code"].as_str().unwrap())
        .collect()
}

#[test]
fn right_solutions_pass_with_no_hint() {
    for problem in ["substrings", "squares"] {
        let report = test(problem, "none");
        assert_eq!((&report["passed"], hints(&report)), (&36.into(), vec![]));
    }
}

/// Every input that has one record fewer, or one number nearer to its simplest value by 1.
/// That is the middle of the grid for a coordinate, and otherwise the lowest.
fn neighbours(input: &str) -> Vec<String> {
    let parse = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    let records: Vec<Vec<i64>> = input.lines().skip(1).map(parse).collect();
    let mut all = Vec::new();
    for row in 0..records.len() {
        all.push([&records[..row], &records[row + 1..]].concat());
        for column in 0..records[row].len() {
            let mut moved = records.clone();
            let value = records[row][column];
            let is_coordinate = records[row].len() == 4 && column < 2;
            moved[row][column] -= if is_coordinate { (value - 50).signum() } else { 1 };
            all.extend((moved != records).then_some(moved));
        }
    }
    let line =
        |record: &Vec<i64>| record.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    all.iter()
        .map(|records| {
            format!("{}\n{}", records.len(), records.iter().map(line).collect::<String>())
        })
        .collect()
}

#[test]
fn each_known_mistake_is_found_shrunk_and_named() {
    for (problem, code) in [
        ("substrings", "position-from-zero"),
        ("substrings", "turns-swapped"),
        ("substrings", "length-table-capped"),
        ("squares", "y-axis-flipped"),
        ("squares", "x-y-swapped"),
        ("squares", "sides-not-corners"),
        ("squares", "last-row-or-column-missed"),
        ("squares", "start-point-not-marked"),
    ] {
        let report = test(problem, code);
        assert_eq!(hints(&report), [code], "{report}");
        let is_wrong = |input: &str| {
            let ran = run(
                command("sh", &format!("-c \"{} {problem} {code} || true\"", *SOLUTION)),
                input,
            );
            !ran.out.is_empty() && ran.out != dragon("solve", input).out
        };
        let smallest = report["input"].as_str().unwrap();
        assert!(smallest.lines().count() <= 3 && is_wrong(smallest), "{report}");
        for smaller in neighbours(smallest) {
            assert!(
                dragon("validate", &*smaller).code == 1 || !is_wrong(&smaller),
                "{code}: {smaller}"
            );
        }
    }
}

#[test]
fn faults_with_no_code_are_found_and_shrunk() {
    let fifty = format!("50\n{}", "0 1 1\n".repeat(50));
    for (problem, fault, verdict, smallest) in [
        ("squares", "crash", "VERDICT_RUNTIME_ERROR", "1\n50 50 0 7\n"),
        ("substrings", "hang", "VERDICT_TIME_LIMIT", "1\n35 1 1\n"),
        ("substrings", "largest-size", "VERDICT_WRONG_ANSWER", &fifty),
    ] {
        let report = test(problem, fault);
        assert_eq!((&report["verdict"], &report["input"]), (&verdict.into(), &smallest.into()));
        assert_eq!((&report["minimal"], hints(&report)), (&true.into(), vec![]));
    }
}

#[test]
fn a_program_that_is_only_slow_still_loses_its_other_records() {
    let flags = "--problem substrings --time-limit 2 --shrink-time 5 --json";
    let report =
        dragon(&format!("test {flags} -- {} substrings slow", *SOLUTION), "").json().remove(0);
    assert_eq!(report["verdict"], "VERDICT_TIME_LIMIT");
    assert!(report["input"].as_str().unwrap().starts_with("1\n"), "{report}");
}

#[test]
fn a_failure_is_saved_and_its_command_repeats_it() {
    let folder = Folder::new();
    let ran = folder.dragon(
        &format!("test --problem squares --save 'my input' -- {} squares crash", *SOLUTION),
        "",
    );
    assert!(
        ran.out.starts_with("runtime error: passed ")
            && ran.out.contains("\n  signal 6 (SIGABRT)\n"),
        "{ran:?}"
    );
    assert!(ran.out.contains("end of stderr:\n  the list of directions is full\n"));
    assert_eq!(folder.dragon("validate 'my input'", "").code, 0);
    let mut again = folder.command("sh", "-c");
    again.arg(ran.out.lines().last().unwrap());
    assert_eq!(run(again, "").out, ran.out);
}

#[test]
fn shrinking_says_when_it_ran_out_of_time() {
    let ran = dragon("test --problem squares --shrink-time 0 -- sh -c 'sleep 0.1; exit 7'", "");
    assert!(ran.out.contains("exit code 7\nfailing input (shrinking ran out of time"), "{ran:?}");
}

#[test]
fn own_inputs_are_run_clean_and_must_be_official() {
    let folder = Folder::new();
    folder.write("mine/deep/a.in", "Title\r\n1\r\n0 1 1\r\n1\r\n4 17 6\r\n");
    let test =
        format!("test --problem substrings --runs 0 --inputs mine -- {} substrings", *SOLUTION);
    assert!(
        folder
            .dragon(&format!("{test} none"), "")
            .out
            .starts_with("accepted: passed all 60 tests for substrings, and 2 further inputs")
    );
    let script = format!(
        "input=$(cat); case $input in *'4 17 6') ;; *) echo \"$input\" | {} substrings none;; esac",
        *SOLUTION
    );
    let ran = folder
        .write("script", script)
        .dragon("test --problem substrings --runs 0 --inputs mine -- sh script", "");
    assert!(ran.out.contains("The first input that failed was mine/deep/a.in."), "{ran:?}");
    let ran = folder.write("mine/b.in", "1\n51 1 1\n").dragon(&format!("{test} none"), "");
    assert_eq!(ran.code, 2);
    assert!(ran.err.contains("mine/b.in:2: generation is 51"));
}

#[test]
fn a_command_that_cannot_start_gets_no_verdict() {
    let ran = dragon("test --problem squares -- ./missing", "");
    assert_eq!((ran.code, &*ran.out), (2, ""));
    assert!(ran.err.contains("cannot start ./missing"));
}

#[test]
fn floods_end_in_a_verdict() {
    for (script, verdict) in [
        ("yes", "output limit"),
        ("yes >&2", "time limit"),
        ("exec <&- >&-; sleep 99", "time limit"),
    ] {
        let limit = if verdict == "time limit" { 0.3 } else { 30.0 };
        let ran = dragon(
            &format!(
                "test --problem squares --time-limit {limit} --shrink-time 0.2 -- sh -c '{script}'"
            ),
            "",
        );
        assert!(ran.out.starts_with(verdict) && ran.out.len() < 4_000, "{ran:?}");
    }
}

/// Leaves one child in its process group and, on Linux, one outside it. All write down their ids.
const FORKS: &str = "
sleep 99 & echo $! >> ids
if [ -d /proc/self/task ]; then setsid sleep 99 & echo $! >> ids; fi
echo $$ >> ids
sleep $1";

fn assert_none_is_left(folder: &Folder) {
    let ids = folder.read("ids");
    assert!(ids.lines().count() >= 2);
    eventually("all are gone", || {
        ids.lines().all(|id| kill(Pid::from_raw(id.parse().unwrap()), None).is_err())
    });
}

#[test]
fn nothing_outlives_a_run() {
    let folder = Folder::new();
    let ran = folder
        .write("forks", FORKS)
        .dragon("test --problem squares --time-limit 50 --shrink-time 0 -- sh forks 0.1", "");
    assert!(ran.out.starts_with("wrong answer"), "{ran:?}");
    assert_none_is_left(&folder);
}

#[test]
fn nothing_outlives_a_signal() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = Folder::new();
        folder.write("forks", FORKS).write("ids", "");
        let mut test = Process::piped(
            folder.command(DRAGON, "test --problem squares --time-limit 99 -- sh forks 99"),
        );
        eventually("the program has forked", || folder.read("ids").lines().count() >= 2);
        test.signal(signal);
        assert_eq!(test.exit_code(), Some(128 + signal as i32));
        assert_none_is_left(&folder);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_program_dies_even_if_the_tool_is_killed() {
    let folder = Folder::new();
    folder.write("hang", "echo $$ >> ids; exec sleep 99").write("ids", "");
    let test = Process::piped(
        folder.command(DRAGON, "test --problem squares --runs 1 --time-limit 99 -- sh hang"),
    );
    eventually("the program runs", || folder.read("ids").ends_with('\n'));
    test.signal(Signal::SIGKILL);
    // A process that is dead, reaped or not, has no command line.
    let path = format!("/proc/{}/cmdline", folder.read("ids").trim());
    eventually("it is dead", || std::fs::read(&path).unwrap_or_default().is_empty());
}
