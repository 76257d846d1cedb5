"""A beginner's usual first drafts, and failures that are the machine's and not the program's."""

import os
import shutil

import pytest
from conftest import PROGRAMS, QUICK, RIGHT, run

RIGHT_PYTHON = (PROGRAMS / "hinted/squares.rows-shared.multiplied-list.py").read_text()
RIGHT_PYTHON = RIGHT_PYTHON.replace("[[0] * 101] * 101", "[[0] * 101 for _ in range(101)]")


def in_main(code, source=RIGHT):
    """The code is on line 6."""
    return source.replace("int main(void) {\n", f"int main(void) {{\n{code}\n")


def codes(report):
    return [hint["code"] for hint in report["hints"]]


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.c", in_main('freopen("input.txt", "r", stdin);'), ["input-not-read"]),
        ("a.c", in_main(r'freopen("C:\\문제\\1.txt", "r", stdin);'), ["input-not-read"]),
        ("a.c", in_main('freopen("out.txt", "w", stdout);'), ["prints-nothing"]),
        ("a.c", in_main('printf("N: ");'), ["extra-output"]),
        ("a.c", RIGHT.replace("return 0", "return total"), ["exit-code-not-zero"]),
        (
            "a.py",
            f"import sys\npath = '../in/sample.txt'\nsys.stdin = open(path)\ninput()\nprint('#1')\n{RIGHT_PYTHON}",
            ["input-not-read", "reads-a-test-count", "extra-output"],
        ),
    ],
)
def test_mistakes_of_form_are_made_up_for(judge, name, source, expected):
    report = judge(name, source, "--runs", "0")
    assert (codes(report), report["problem"], report["problemAssumed"]) == (
        expected,
        "squares",
        False,
    )
    assert report["testsPassed"] < report["testsPassedOnceMended"] == report["tests"]


def test_the_report_goes_on_behind_a_mistake_of_form(judge, tmp_path):
    right = in_main('freopen("input.txt", "r", stdin);')
    (tmp_path / "a.c").write_text(right)
    text = run("dragon", "test", "a.c", cwd=tmp_path).stdout
    assert "\nRemove line 6, and it passes every test.\n" in text and "comes about" not in text

    report = judge("a.c", right.replace("{0, -1, 0, 1}", "{0, 1, 0, -1}"), "--no-sanitize")
    assert codes(report) == ["input-not-read", "y-axis-flipped"]
    assert 0 < report["testsPassedOnceMended"] < report["tests"]
    assert report["onceMended"]["input"].startswith("2\n")


def test_an_empty_file_prints_nothing_and_opens_none(judge):
    report = judge("15685.py", "", *QUICK)
    assert (codes(report), report["problemAssumed"]) == (["prints-nothing"], False)
    assert "file" not in report["hints"][0]["explanation"]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.py", "def f():\n    return [][1]\nf()", "line 2: IndexError: list index out of range"),
        ("a.js", "\nnull.x", "line 2: TypeError: Cannot read properties of null"),
        ("a.rs", "\nfn main() { None::<u8>.unwrap(); }", "line 2: called `Option::unwrap()`"),
        (
            "a.java",
            "class A {\npublic static void main(String[] a) { a[1] = null; } }",
            "line 2: java.lang.ArrayIndexOutOfBoundsException",
        ),
        (
            "a.py",
            "import sys; sys.exit('java.lang.UnsupportedClassVersionError')",
            "java.lang.Unsup",
        ),
    ],
)
def test_the_cause_of_a_crash_is_its_exception(judge, name, source, cause):
    report = judge(name, source, *QUICK)
    assert report["verdict"] == "RUNTIME_ERROR" and report["cause"].startswith(cause), report[
        "cause"
    ]


def test_a_missing_return_is_the_cause_of_whatever_follows(judge):
    report = judge("a.cpp", "\nint f() {}\nint main() { f(); }", "--memory-limit", "16", *QUICK)
    assert report["cause"].startswith("line 2: no return statement")


def test_a_missing_ampersand_is_the_cause_and_not_what_follows_from_it(judge):
    report = judge("a.c", RIGHT.replace("&n", "n"), *QUICK)
    assert "expects argument of type ‘int *’" in report["cause"], report["cause"]


def test_a_crash_is_shown_beside_a_wrong_answer(judge):
    source = RIGHT_PYTHON.replace("range(101)]", "range(100)]").replace(
        "range(100))", "range(99)) + 7"
    )
    report = judge("a.py", source, *QUICK)
    assert report["verdict"] == "WRONG_ANSWER"
    assert report["exception"]["message"].startswith("IndexError") and report["exception"]["line"]


def test_at_most_three_warnings_that_bear_on_a_failure_are_shown(judge):
    noise = "int unused; if (way[0] && way[1] || way[2]) way[3] = 0;\n" + "dx[0] == 2;\n" * 5
    assert "warnings" not in judge("a.c", in_main(noise), "--no-sanitize", *QUICK)
    report = judge("a.c", in_main(noise).replace("total = 0", "total = 1"), "--no-sanitize", *QUICK)
    assert [warning["line"] for warning in report["warnings"]] == [7, 8, 9]


def test_a_launcher_that_cannot_start_when_confined_is_not_blamed_on_the_source(tmp_path):
    (tmp_path / "a.js").write_text((PROGRAMS / "right/substrings.paper-folding.js").read_text())

    def with_launcher(script):
        (tmp_path / "node").write_text(f'#!/bin/sh\n{script}\nexec {shutil.which("node")} "$@"')
        (tmp_path / "node").chmod(0o755)
        path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        return run("dragon", "test", "a.js", *QUICK, cwd=tmp_path, env=path)

    logs = f'[ "$1" = --check ] || touch {tmp_path}/log || exit 1'
    assert with_launcher(logs).returncode == 0
    ran = with_launcher(f'[ "$1" != -p ] || exec echo "$0"\n{logs}')
    assert (ran.returncode, ran.stdout) == (2, "") and "does not work" in ran.stderr


@pytest.mark.parametrize("size", ["4k", "24k", "64k", "1m"])
def test_a_nearly_full_disk_is_not_blamed_on_the_source(tmp_path, size):
    (tmp_path / "a.c").write_text(f"char table[2 << 20] = {{1}};\n{RIGHT}")
    (tmp_path / "small").mkdir()
    script = f"mount -t tmpfs -o size={size} none small && TMPDIR=$PWD/small dragon test a.c"
    ran = run("unshare", "--map-root-user", "--mount", "sh", "-c", script, cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "") and "No space left" in ran.stderr, ran.stderr
