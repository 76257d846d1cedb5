"""Right programs that lean on another version, another installation or another form of the problem."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from conftest import PROGRAMS, QUICK, RIGHT, ROOT, run

# `.ci/run` installs conda-forge's newest GCC, Node and JDK here, which are not on the PATH.
WITH_NEWEST = {"PATH": f"{os.environ.get('NEWEST_PREFIX', '/usr')}/bin:{os.environ['PATH']}"}
PYTHON = (PROGRAMS / "right/squares.set-of-points.py").read_text()
JAVASCRIPT = (PROGRAMS / "right/substrings.paper-folding.js").read_text()
JAVA_25 = """record Point(int x, int y) {}
void main() {
    var on = new HashSet<Point>();
    for (int n = Integer.parseInt(IO.readln()); n > 0; n--) {
        int[] c = Arrays.stream(IO.readln().split(" ")).mapToInt(Integer::parseInt).toArray();
        on.add(new Point(c[0], c[1]));
        for (int i = 0; i < 1 << c[3]; i++) {
            int d = (c[2] + Integer.bitCount(i ^ i >> 1)) % 4;
            on.add(new Point(c[0] += (1 - d) % 2, c[1] += (d - 2) % 2));
        }
    }
    IO.println(on.stream().filter(p -> on.containsAll(List.of(
        new Point(p.x + 1, p.y), new Point(p.x, p.y + 1), new Point(p.x + 1, p.y + 1)))).count());
}"""


@pytest.mark.parametrize(
    ("headers", "uses", "variables"),
    [
        ("<algorithm>", "std::vector<std::array<int, 2>> used;", {}),
        ("<map>", "std::array<std::uint8_t, 2> used;", WITH_NEWEST),
        ("<bits/stdc++.h>", "void used(int n) { assert(n); }", WITH_NEWEST),
    ],
    ids=["vector", "array", "assert"],
)
def test_a_header_brings_in_what_it_did_in_gcc_11(answers_rightly, headers, uses, variables):
    answers_rightly("a.cpp", f"#include {headers}\n{uses}\n{RIGHT}", env=variables)


def test_what_gcc_11_refused_is_refused_and_for_its_own_cause(judge):
    vector = "std::vector<int> used;"
    assert judge("a.cpp", f"{vector}\n{RIGHT}", "--no-sanitize")["verdict"] == "COMPILE_ERROR"
    report = judge(
        "a.cpp", f"#include <algorithm>\n{vector}\nint slip = ;\n{RIGHT}", "--no-sanitize"
    )
    assert report["cause"].startswith("line 3: error: expected"), report


def test_the_newest_toolchains_work_in_the_sandbox(judge):
    report = judge("a.cpp", RIGHT, *QUICK, env=WITH_NEWEST)
    assert (report["verdict"], report["sanitized"], report["notes"]) == ("ACCEPTED", True, "")
    assert judge("a.js", JAVASCRIPT, *QUICK, env=WITH_NEWEST)["verdict"] == "ACCEPTED"
    assert judge("풀이.java", JAVA_25, *QUICK, env=WITH_NEWEST)["verdict"] == "ACCEPTED"


def test_a_jdk_that_is_too_old_for_a_main_with_no_class_is_named(tmp_path):
    (tmp_path / "a.java").write_text(JAVA_25)
    (tmp_path / "old.toml").write_text("[java.flags_for_word]\nmain = '--release 11'")
    ran = run("dragon", "test", "a.java", "--languages", "old.toml", cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "") and "needs Java 25" in ran.stderr, ran


def test_a_package_of_the_active_virtual_environment_is_imported(answers_rightly, tmp_path):
    for kind in ["--symlinks", "--copies"]:
        folder = tmp_path / kind.strip("-")
        assert run(sys.executable, "-m", "venv", "--without-pip", kind, folder).returncode == 0
        (next(folder.glob("lib/*/site-packages")) / "installed.py").write_text("")
        active = {"PATH": f"{folder}/bin:{os.environ['PATH']}"}
        answers_rightly("a.py", f"import installed\n{PYTHON}", env=active)


IN_ITS_OWN_FOLDER = """import mmap, multiprocessing, os, pathlib, shutil, subprocess
def square(n): return n * n
with multiprocessing.Pool(2) as pool: assert pool.map(square, [2, 3]) == [4, 9]
assert multiprocessing.Value("i", 7).value == 7
pathlib.Path("a").write_text("text")
os.chmod("a", 0o640)
os.utime("a", (1, 2))
copy = os.stat(shutil.copy2(shutil.copy2("a", "b"), "c"))
assert (copy.st_mode & 0o777, copy.st_mtime) == (0o640, 2)
assert mmap.mmap(os.open("c", os.O_RDWR), 0)[:] == b"text" and len(mmap.mmap(-1, 1 << 20))
child = subprocess.Popen(["sleep", "9"])
child.terminate()
assert child.wait() == -15
"""


def test_a_program_may_use_processes_and_files_within_its_run(answers_rightly):
    answers_rightly("a.py", IN_ITS_OWN_FOLDER + PYTHON)
    uses_a_shell = """require("child_process").execSync("cat > a", { input: "text" });
        require("fs").copyFileSync("a", "b");"""
    for variables in [{}, WITH_NEWEST]:
        answers_rightly("a.js", uses_a_shell + JAVASCRIPT, problem="substrings", env=variables)


def test_the_sandbox_owns_up_to_what_it_must_refuse(judge):
    source = f"import mmap\nmmap.mmap(-1, 1 << 30)\n{PYTHON}"
    assert "sandbox" in judge("a.py", source, "--problem", "squares", *QUICK)["cause"]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}")
    path.chmod(0o755)


def test_a_tool_of_homebrew_may_use_other_packages_but_not_their_data(answers_rightly, tmp_path):
    brew = tmp_path / "brew"
    script(brew / "Cellar/other/1/bin/other", "")
    script(brew / "var/dummy", "")
    compiles = f'{brew}/opt/other/bin/other && ! cat {brew}/var/dummy && exec /usr/bin/gcc "$@"'
    script(brew / "Cellar/gcc/1/bin/gcc", compiles)
    for link, target in [("opt/other", "other/1"), ("bin/gcc", "gcc/1/bin/gcc")]:
        (brew / link).parent.mkdir()
        (brew / link).symlink_to(f"../Cellar/{target}")
    answers_rightly("a.c", RIGHT, env={"CC": f"{brew}/bin/gcc"})


def test_a_tool_of_a_snap_is_run_without_its_launcher(answers_rightly, tmp_path):
    script(tmp_path / "usr/snap", "exit 1")
    script(tmp_path / "snaps/kit/current/bin/cc", 'exec /usr/bin/gcc "$@"')
    (tmp_path / "snaps/bin").mkdir()
    (tmp_path / "snaps/bin/kit.cc").symlink_to(tmp_path / "usr/snap")
    (tmp_path / "snaps/bin/cc").symlink_to("kit.cc")
    answers_rightly("a.c", RIGHT, env={"CC": f"{tmp_path}/snaps/bin/cc"})


@pytest.mark.parametrize(
    ("source", "flags", "change"),
    [
        (RIGHT.replace("&x, &y", "&y, &x"), [], "with --rows-first"),
        (RIGHT, ["--rule", "sides"], "with --rule corners"),
        (
            RIGHT,
            ["--rule", "sides", "--rows-first"],
            "with --rule corners and without --rows-first",
        ),
    ],
    ids=range(3),
)
def test_a_program_for_another_form_is_told_its_flag_first(tmp_path, source, flags, change):
    (tmp_path / "a.c").write_text(source)
    ran = run("dragon", "test", "a.c", "--no-sanitize", *flags, *QUICK, cwd=tmp_path)
    assert ran.returncode == 1
    assert ran.stdout.splitlines()[1].endswith(f"it passes every test {change}."), ran.stdout


def test_no_form_is_named_that_a_program_does_not_pass(judge):
    nearly = RIGHT.replace("&x, &y", "&y, &x").replace("total);", "total + (n == 20));")
    report = judge("a.c", nearly, "--no-sanitize", *QUICK)
    assert report["verdict"] != "ACCEPTED" and "passesAs" not in report


LADDER = """n, m, h = map(int, input().split())
rungs = [tuple(map(int, input().split())) for _ in range(m)]
print(min(3, len(rungs)) if h else -1)"""
SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'


def test_programs_for_other_problems_are_listed_apart_and_drafts_of_ours_are_not(tmp_path):
    (tmp_path / "ladder.py").write_text(LADDER)
    (tmp_path / "sum.c").write_text(SUM)
    (tmp_path / "a.swift").write_text("")

    def test(*arguments):
        return run("dragon", "test", *arguments, "--no-sanitize", *QUICK, cwd=tmp_path)

    ran = test("ladder.py")
    assert ran.returncode == 1 and "seems to be for another problem" in ran.stdout.splitlines()[1]
    assert "Swift is not set up" in test("a.swift").stderr

    (tmp_path / "right.c").write_text(RIGHT)
    ran = test(".")
    assert ran.returncode == 0 and "./a.swift: Swift is not set up" in ran.stderr
    assert ":\n  ./ladder.py\n  ./sum.c\n1 of 1 program accepted\n" in ran.stdout

    (tmp_path / "ladder.py").unlink()
    (tmp_path / "sum_15685.c").write_text(SUM)
    (tmp_path / "crash.c").write_text(RIGHT.replace("&n", "n"))
    in_pairs = RIGHT.replace('"%d %d %d %d", &x, &y,', '"%d %d", &x, &y) scanf("%d %d",')
    (tmp_path / "slip.c").write_text(in_pairs)
    (tmp_path / "empty.c").write_text("int main() {}")
    shutil.copy(PROGRAMS / "unhinted/squares.echoes-input.py", tmp_path / "echo.py")
    results = [json.loads(line) for line in test(".", "--json").stdout.splitlines()]
    assert [Path(it["file"]).name for it in results if "verdict" not in it] == ["sum.c"]
    assert len(results) == 7


def test_python_2_is_judged_as_that_or_else_not_at_all(judge, tmp_path):
    source = PYTHON.replace("input()", "raw_input()")
    report = judge("a.py", source, *QUICK)
    assert (report["verdict"], report["language"]) == ("ACCEPTED", "python2")
    assert run("dragon", "run", "a.py", ROOT / "examples/squares.txt", cwd=tmp_path).returncode == 0

    (tmp_path / "none.toml").write_text("[python2]\ntools = ['no-such-python']")
    ran = run("dragon", "test", "a.py", "--languages", "none.toml", *QUICK, cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "") and "no Python 2 is installed" in ran.stderr
