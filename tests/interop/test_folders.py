"""Problems that are folders, in `dragon test`, `run` and `problem`."""

import json
import shutil

import pytest
from conftest import EXAMPLE_PROBLEMS, run, write_files

LONGEST_RUN, PAIR_SUM = EXAMPLE_PROBLEMS / "longest-run", EXAMPLE_PROBLEMS / "pair-sum"
SUM = "print(sum(map(int, input().split())))\n"
SUMS = {
    f"{n}.{end}": text
    for n in range(1, 12)
    for end, text in [("in", f"{n} {n}\n"), ("out", f"{2 * n}\n")]
}
RUNS = """\
n = int(input())
a = list(map(int, input().split()))
best = run = 1
for i in range(1, n):
    run = run + 1 if a[i] == a[i - 1] else 1
    best = max(best, run)
print(best)
"""
UNSEEDED = '#include <stdio.h>\n#include <unistd.h>\nint main() { printf("%d", getpid()); }'
KATTIS = {
    "problem.yaml": "name: Halves\nlimits:\n  time_limit: 1\n",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "Half 0.5\n",
    "data/secret/group/2.in": "3\n",
    "data/secret/group/2.ans": "Half 1.5\n",
}


@pytest.fixture
def problem(tmp_path):
    return lambda files: write_files(tmp_path / "problem", files)


def test_tests_are_found_and_read_however_they_were_saved(problem, judge):
    folder = problem(
        {
            "9.in": "1 2\r\n",
            "9.OUT": "3",
            "10.IN": "\ufeff3 4",
            "10.ans": "7 \r\n\r\n",
            "덧셈.in": "5 6\n".encode("utf-16"),
            "덧셈.out": "11\n".encode("utf-16"),
            "input1.txt": "7 8\r",
            "output1.txt": "15\n",
            "input/a.txt": "10 10\n",
            "output/a.txt": "20\n",
            "tests/large/1.in": "100 100",
            "tests/large/1.out": "200",
            "notes.txt": "This is no test.",
        }
    )
    report = judge("a.py", SUM, "--problem", folder)
    assert (report["verdict"], report["tests"], report["problem"]) == ("ACCEPTED", 6, "problem")
    wrong = judge(
        "b.py", SUM.replace("sum(", "min(6, sum(").replace("))))", ")))))"), "--problem", folder
    )
    assert (wrong["testsPassed"], wrong["input"], wrong["secretTest"]) == (1, "3 4\n", 2)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"1.in": "", "1.out": "", "2.in": ""}, "2.in: this input has no answer"),
        ({"1.in": "", "1.out": "", "3.out": ""}, "3.out: this answer has no input"),
        ({"1.in": "", "1.out": "", "1.ans": ""}, "1.out: 1.ans is an answer for the same input"),
        (
            SUMS | {"hard/1.in": "", "hard/1.out": ""},
            "hard/1.in: tests are not read from this folder",
        ),
        (
            SUMS | {"generator.py": "print(0)", "correct.py": SUM, "validator.py": "inptu()"},
            "NameError",
        ),
        ({"notes.txt": ""}, "problem: this folder has no tests"),
        ({"generator.py": ""}, "generator.py: nothing gives the answers"),
        (SUMS | {"metadata.yaml": "timeLimit: 1"}, "metadata.yaml: unknown field `timeLimit`"),
        (SUMS | {"metadata.yaml": "timeLimitMs: -1"}, "timeLimitMs must be a number from 10 to"),
        ({f"{n}.in": "" for n in range(1001)}, "at most 1000 tests"),
        ({"1.in": "", "correct.py": "1 / 0"}, "correct.py: it ended with code 1 on 1.in"),
        (SUMS | {"checker.py": "1 / 0"}, "ZeroDivisionError"),
        (SUMS | {"checker.c": "int main( {"}, "checker.c: it does not build"),
        (SUMS | {"checker.cpp": '#include "testlib.h"'}, "checker.cpp: it includes testlib.h"),
        (KATTIS | {"problem.yaml": "type: interactive"}, "this is an interactive problem"),
        (KATTIS | {"problem.yaml": "validation: custom interactive"}, "an interactive problem"),
        (KATTIS | {"problem.yaml": "type: [pass-fail, multi-pass]"}, "a multi-pass problem"),
        (KATTIS | {"problem.yaml": "validator_flags: close"}, "the checker's flag close"),
    ],
)
def test_a_fault_of_the_problem_is_named_and_gives_no_verdict(problem, tmp_path, files, message):
    (tmp_path / "a.py").write_text(SUM)
    ran = run("dragon", "test", tmp_path / "a.py", "--problem", problem(files))
    assert (ran.returncode, ran.stdout) == (2, "")
    assert message in ran.stderr


def test_an_answer_in_cp949_that_is_also_utf_8_is_read_either_way(problem, judge):
    folder = problem({"1.in": "1", "1.out": "홀".encode("cp949"), "2.in": "2", "2.out": "é"})
    assert judge("a.py", "print('홀é'[int(input()) - 1])", "--problem", folder)["testsPassed"] == 2
    assert judge("a.py", "print('짝è'[int(input()) - 1])", "--problem", folder)["testsPassed"] == 0


def test_a_long_output_adds_nothing_to_the_memory_of_later_runs(problem, judge):
    tests = {f"{n}.{end}": "1\n" * (8 << 20) for n in range(4) for end in ["in", "out"]}
    copy = "#include <unistd.h>\nint main() { char a[4096]; for (int n; (n = read(0, a, 4096)) > 0;) write(1, a, n); }"
    report = judge("a.c", copy, "--problem", problem(tests), "--no-sanitize", "--jobs", "1")
    assert report["verdict"] == "ACCEPTED" and report["peakMib"] < 12


def test_a_long_test_is_streamed_and_one_over_the_limit_is_refused(problem, judge):
    folder = problem({"1.in": "1\r\n" * 1_000_000, "1.out": "2000000"})
    counter = "import sys\nprint(len(sys.stdin.buffer.read()))"
    assert judge("a.py", counter, "--problem", folder)["verdict"] == "ACCEPTED"
    with (folder / "1.in").open("r+") as file:
        file.truncate((64 << 20) + 1)
    assert "1.in: it is over the limit of 64 MiB" in run("dragon", "problem", folder).stderr


def test_a_built_in_name_wins_and_an_unknown_one_is_refused(tmp_path):
    write_files(tmp_path, {"squares/1.in": "1 2", "squares/1.out": "3", "a.py": SUM})
    codes = [
        run("dragon", "test", "a.py", "--problem", *flags.split(), cwd=tmp_path).returncode
        for flags in ["./squares", "squares", "cubes", "./squares --rows-first"]
    ]
    assert codes == [0, 1, 2, 2]


def test_a_checker_takes_any_right_output_and_explains_a_wrong_one(judge):
    last_pair = (
        (PAIR_SUM / "correct.py")
        .read_text()
        .replace("places[total - number], place", "place, places[total - number]")
    )
    flags = ["--problem", PAIR_SUM, "--runs", "12"]
    assert judge("a.py", last_pair, *flags)["verdict"] == "ACCEPTED"
    wrong = judge("b.py", (PAIR_SUM / "rejected_same_place.py").read_text(), *flags)
    assert (wrong["input"], wrong["checkerMessage"]) == (
        "2 2\n1 1\n",
        "the two places are the same",
    )


def test_a_checker_gets_no_trailing_white_space(problem, judge):
    checker = "import sys\nsys.exit(any(open(it).read() != '1\\n2' for it in sys.argv[2:]))"
    folder = problem({"1.in": "", "1.out": "1\n2 \n", "checker.py": checker})
    assert judge("a.py", "print('1 \\n2\\n')", "--problem", folder)["verdict"] == "ACCEPTED"


def test_the_smallest_generated_input_that_fails_is_shown(problem, judge):
    generator = "import sys\nprint(*[1] * (30 - int(sys.argv[1])))"
    folder = problem({"generator.py": generator, "correct.py": SUM})
    wrong = judge(
        "a.py", "print(min(14, len(input().split())))", "--problem", folder, "--runs", "20"
    )
    assert wrong["input"].split() == ["1"] * 15


def test_a_slow_reference_gets_fewer_generated_tests(problem):
    slow = "import time\nwhile time.process_time() < 1.1: pass\nprint(input())"
    folder = problem(
        {
            "generator.py": "import sys\nprint(sys.argv[1])",
            "correct.py": slow,
            "a.py": "print(input())",
        }
    )
    assert (
        "passed all 10 tests" in run("dragon", "test", folder / "a.py", "--problem", folder).stdout
    )


def test_a_fix_needs_ten_tests(problem, judge, monkeypatch):
    monkeypatch.delenv("DRAGON_NO_FIX")
    slip = RUNS.replace("range(1, n)", "range(1, n - 1)")
    [edit] = judge("a.py", slip, "--problem", LONGEST_RUN)["fix"]["edits"]
    mended = slip.replace(edit["before"], edit["after"])
    assert judge("b.py", mended, "--problem", LONGEST_RUN)["verdict"] == "ACCEPTED"
    few = problem({it.name: it.read_text() for it in LONGEST_RUN.glob("[1-9].*")})
    assert "fix" not in judge("a.py", slip, "--problem", few)


def test_mistakes_of_form_and_undefined_behavior_are_found(problem, judge):
    flags = ["--problem", problem(SUMS)]
    for source, code in [
        (SUM.replace("input()", 'input("Numbers: ")'), "extra-output"),
        ('import sys\nsys.stdin = open("input.txt")\n' + SUM, "input-not-read"),
        ("for _ in range(int(input())):\n    " + SUM, "reads-a-test-count"),
    ]:
        report = judge("a.py", source, *flags)
        assert [hint["code"] for hint in report["hints"]] == [code]
        assert report["testsPassedOnceMended"] == 11
    overflow = """#include <stdio.h>
        int main() { int a, b; scanf("%d %d", &a, &b); volatile int c = 2147483647; c += a; printf("%d", a + b); }"""
    assert judge("a.c", overflow, *flags)["verdict"] == "UNDEFINED_BEHAVIOR"


@pytest.mark.parametrize(
    ("answer", "source"),
    [
        (lambda n: ["NO", "YES"][n % 2], "print(input(), 'YES NO')"),
        (lambda n: " ".join(map(str, range(n))), "input(); print(*range(100))"),
    ],
)
def test_printing_every_possible_answer_is_no_mistake_of_form(problem, judge, answer, source):
    tests = {f"{n}.in": str(n) for n in range(1, 9)} | {f"{n}.out": answer(n) for n in range(1, 9)}
    assert "testsPassedOnceMended" not in judge("a.py", source, "--problem", problem(tests))


def test_other_languages_get_more_than_the_problems_limits():
    shown = run("dragon", "problem", LONGEST_RUN).stdout
    assert "1 s, 256 MiB: c, c++" in shown and "5 s, 544 MiB: python" in shown
    assert "1 2 2 2 3 3" in shown and "0 0 0 0 0 0" not in shown


def test_a_program_cannot_read_the_folder(problem, judge):
    folder = problem({"1.in": "", "1.out": "password"})
    for spy in [
        f"print(open('{folder}/1.out').read())",
        f"import os\nprint(os.listdir('{folder}'))",
    ]:
        assert "PermissionError" in judge("a.py", spy, "--problem", folder)["cause"]


def test_one_run_is_compared_with_a_test_or_with_the_reference(tmp_path):
    def trial(source, folder, text):
        ran = run("dragon", "run", "--json", source, "--problem", folder, stdin=text)
        return ran.returncode, json.loads(ran.stdout).get("expected")

    (tmp_path / "a.py").write_text(RUNS)
    assert trial(tmp_path / "a.py", LONGEST_RUN, "2\r\n4 4") == (0, "2\n")
    assert trial(tmp_path / "a.py", LONGEST_RUN, "2\n8 8\n") == (1, None)
    assert trial(PAIR_SUM / "rejected_same_place.py", PAIR_SUM, "2 6\n3 3\n") == (1, "1 2\n")


def test_the_default_kattis_checker_takes_its_flags_from_the_package(problem, judge):
    source = "print('half', int(input()) / 2 + 0.001)"
    for extra, verdict in [
        ({}, "WRONG_ANSWER"),
        ({"data/testdata.yaml": "output_validator_flags: float_tolerance 0.01"}, "ACCEPTED"),
        (
            {
                "data/secret/group/testdata.yaml": "output_validator_flags: float_tolerance 1 case_sensitive"
            },
            "WRONG_ANSWER",
        ),
    ]:
        assert judge("a.py", source, "--problem", problem(KATTIS | extra))["verdict"] == verdict


def test_a_kattis_statement_shows_the_files_that_are_meant_for_it(problem):
    newer = {
        "problem.yaml": "problem_format_version: 2025-09\nlimits:\n  time_limit: 1",
        "data/sample/1.out": "Half .5",
    }
    shown = run("dragon", "problem", problem(KATTIS | newer)).stdout
    assert "Half .5" in shown and "0.5" not in shown


def test_a_validator_may_be_a_folder_whose_header_has_the_main(problem):
    validator = {
        "input_validators/own/own.c": '#include "frame.h"\nint run(void) { return 42; }',
        "input_validators/own/frame.h": "int run(void);\nint main(void) { return run(); }",
    }
    assert (
        "2 validated, 0 refused"
        in run("dragon", "problem", problem(KATTIS | validator), "--check").stdout
    )


def test_check_finds_a_bad_input_a_wrong_answer_file_and_weak_tests(problem):
    def check(files):
        shutil.rmtree(problem({}))
        ran = run("dragon", "problem", problem(SUMS | {"correct.py": SUM} | files), "--check")
        return ran.returncode, ran.stdout

    assert check({"rejected.py": "print(2)", "validator.py": "input()"})[0] == 0
    for files, message in [
        ({"validator.py": "assert len(input()) == 3"}, "validator.py refuses 10.in"),
        ({"7.out": "15"}, "correct.py: its name says that it is right, but"),
        (
            {"rejected.py": "print(2 * int(input().split()[0]))"},
            "rejected.py: its name says that it fails",
        ),
    ]:
        code, text = check(files)
        assert code == 1 and message in text, text


@pytest.mark.parametrize(
    ("files", "note"),
    [
        (SUMS | {"notes.txt": "", "answer.py": ""}, "no part of the problem: answer.py, notes.txt"),
        (SUMS, "every test is secret"),
        (SUMS | {"4.out": ""}, "the answer for 4.in is empty"),
        ({"1.in": "1", "2.in": "2", "correct.py": "print(input('수 입력: '))"}, 'with "수 입력:"'),
        (
            {"generator.c": UNSEEDED, "correct.c": "int main() {}"},
            "generator.c prints different inputs",
        ),
        (SUMS | {"checker.py": "print('WA')"}, "the checker takes an output that is nonsense"),
        (
            SUMS | {"checker.py": "import sys\nfloat(open(sys.argv[2]).read())"},
            "the checker itself fails",
        ),
    ],
)
def test_check_notes_what_may_be_a_slip(problem, files, note):
    assert note in " ".join(run("dragon", "problem", problem(files), "--check").stdout.split())


def test_a_flat_folder_may_give_a_tolerance(problem, judge):
    folder = problem({"1.in": "3", "1.out": "x 0.333333", "metadata.yaml": "tolerance: 1e-5"})
    verdicts = [
        judge("a.py", f"print({it})", "--problem", folder)["verdict"]
        for it in ["'x', 1 / 3", "'x', 0.333", "'X', 1 / 3"]
    ]
    assert verdicts == ["ACCEPTED", "WRONG_ANSWER", "WRONG_ANSWER"]


@pytest.mark.parametrize("name", ["squares", "substrings"])
def test_our_own_kattis_package_is_sound(tmp_path, name):
    run("dragon", "package", "--problem", name, "--format", "kattis", "--out", tmp_path / "dragon")
    ran = run("dragon", "problem", tmp_path / "dragon", "--check")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "0 refused" in ran.stdout and ran.stdout.count("wrong answer, as its name says") >= 4
