"""Hints and conditions for the programs in tests/programs, through the real binary."""

import io
import json
import re
import runpy
import sys
from contextlib import redirect_stdout
from unittest import mock

import pytest
from clauses import further_inputs, meets
from conftest import PROGRAMS, run

SWITCHES = [
    (problem, macro)
    for problem in ["squares", "substrings"]
    for macro in sorted(
        set(re.findall(r"#ifn?def (\w+)", (PROGRAMS / f"{problem}.cpp").read_text()))
    )
]

# For each program in unhinted/, words that point at its fault.
CAUSES = {
    "buffer-too-short-for-generation-10": "only when a curve has generation 10",
    "count-held-in-a-byte": "modulo 256",
    "curve-key-collides": "has the same start as an earlier curve",
    "direction-not-wrapped": "passes with direction 1 in place of 2",
    "last-curve-wins": "has the same start as an earlier curve",
    "only-19-curves-kept": "only when the count of curves is 20",
    "points-visited-twice-lost": "only when some point is visited more than once",
    "points-with-x-0-dropped": "only when a curve touches x = 0",
    "repeated-starts-skipped": "has the same start as an earlier curve",
    "row-minus-1-wraps": "only when a curve touches y = 100",
    "skips-generation-0": "starts on an earlier curve",
    "buffer-kept-between-queries": "is shorter than an earlier query",
    "buffer-too-short-for-length-50": "only when a query has length 50",
    "deep-minus-turn": "wrong only at a + or a -",
    "fold-forgets-flip": "reaches character 589824 ",
    "memo-key-of-digits": "Each query of the failing input passes alone",
    "only-49-queries-answered": "only when the count of queries is 50",
    "position-read-as-float": "reaches character 16777217 ",
    "table-only-up-to-40": "has generation 41 or more",
    "wrong-for-generation-0": "only when a query has generation 0",
}


def report_on(path, seed=1):
    flags = ["--json", "--no-sanitize", "--seed", str(seed)]
    ran = run("dragon", "test", *flags, path)
    assert ran.returncode == 1, ran.stderr
    report = json.loads(ran.stdout)
    assert report["problem"] == path.name.split(".")[0] and report["cause"]
    # The complete set is the same for every seed. Whatever it misses, each seed must catch.
    if report["testsPassed"] == report["tests"] and seed < 20:
        report_on(path, seed + 1)
    return report | {"codes": [hint["code"] for hint in report["hints"]]}


@pytest.mark.parametrize(("problem", "macro"), SWITCHES)
def test_each_code_is_named_for_its_mistake_and_nothing_else_is(tmp_path, problem, macro):
    path = tmp_path / f"{problem}.cpp"
    path.write_text(f"#define {macro}\n" + (PROGRAMS / path.name).read_text())
    assert report_on(path)["codes"] == [macro.lower().replace("_", "-")]


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("hinted/*")), ids=lambda path: path.name)
def test_other_forms_of_a_mistake_get_the_same_code(path):
    assert report_on(path)["codes"] == [path.name.split(".")[1]]


def runner(path, binary):
    """A function from an input to what the program prints. Python is not started anew for each."""

    def in_this_process(text):
        with mock.patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()) as printed:
            runpy.run_path(str(path), run_name="__main__")
        return printed.getvalue()

    if path.suffix == ".py":
        return in_this_process
    compiler = {".c": "gcc", ".cpp": "g++"}[path.suffix]
    assert run(compiler, "-O2", path, "-o", binary).returncode == 0
    return lambda text: run(binary, stdin=text).stdout


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("unhinted/*")), ids=lambda path: path.name)
def test_a_fault_with_no_code_gets_true_conditions_and_no_hint(path, tmp_path):
    report = report_on(path)
    assert report["codes"] == []
    assert CAUSES[path.name.split(".")[1]] in " ".join(report["conditions"])

    program = runner(path, tmp_path / "program")
    for clause in report["onlyWhen"]:
        outside = [
            text for text in further_inputs(report["problem"], clause) if not meets(text, clause)
        ]
        printed = map(program, outside)
        assert (
            "".join(printed).split()
            == run("dragon", "solve", stdin="".join(outside)).stdout.split()
        )


def test_a_sample_of_mutants_has_no_wrong_survivor():
    ran = run(sys.executable, "tools/mutate.py", "--sample", "40", "--search", "500")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    counts = json.loads(ran.stdout)
    assert counts["solutions"] >= 8 and counts["rejected"] > counts["survived"] > 0
