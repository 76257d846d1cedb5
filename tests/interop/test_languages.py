"""Programs as people write them, with the compilers and the settings that their machines have."""

import json
import os
import re
import shutil
from textwrap import indent

import pytest
from conftest import PROGRAMS, QUICK, WITH_CLANG, run


def right(name):
    return (PROGRAMS / "right" / name).read_text()


C, PYTHON = right("squares.list-of-directions.c"), right("squares.set-of-points.py")
JAVA, JAVASCRIPT = right("squares.recursive-turtle.java"), right("substrings.paper-folding.js")
GO, KOTLIN = right("squares.list-of-directions.go"), right("squares.set-of-pairs.kt")
RUST = right("substrings.counts-trailing-zeros.rs")
PYTHON2 = """points = set()
for _ in xrange(input()):
    x, y, d, g = map(int, raw_input().split())
    way = [d]
    for _ in xrange(g):
        way += [(to + 1) % 4 for to in way[::-1]]
    points.add((x, y))
    for to in way:
        x, y = x + [1, 0, -1, 0][to], y + [0, -1, 0, 1][to]
        points.add((x, y))
print sum({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= points for x, y in points)
"""
PYTHON3 = PYTHON2.replace("xrange(input())", "range(int(input()))").replace("raw_", "")
PYTHON3 = PYTHON3.replace("xrange", "range").replace("print ", "print(")[:-1] + ")"
CPP20 = f"#include <bit>\nstatic_assert(std::popcount(3u) == 2);\n{C}"


@pytest.mark.parametrize(
    ("language", "name", "source", "flags"),
    [
        ("kotlin", "a.kt", KOTLIN, []),
        ("go", "a.go", GO, []),
        ("c++20", "a.cpp", CPP20, []),
        ("pypy", "a.py", PYTHON3, ["--language", "pypy"]),
        ("python2", "a.py", PYTHON2, []),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_a_right_and_a_wrong_program(judge, language, name, source, flags):
    if language not in ["kotlin", "go"]:  # These two are among the project's right programs.
        report = judge(name, source, *flags, *QUICK)
        assert (report["verdict"], report["language"]) == ("ACCEPTED", language), report
    report = judge(name, source.replace("0, -1, 0, 1", "0, 1, 0, -1"), *flags, "--runs", "0")
    assert (report["language"], report["hints"][0]["code"]) == (language, "y-axis-flipped")


@pytest.mark.parametrize(
    ("name", "source", "advice"),
    [
        ("a.py", PYTHON3.replace("range", "xrange"), "--language python2"),
        ("a.py", PYTHON3.replace("print(", "print 0 + ("), "--language python2"),
        ("a.c", C.replace("scanf", "scanf_s"), "scanf_s is Visual Studio's own"),
        ("a.cpp", f'#include "stdafx.h"\n{C}', "stdafx.h is for Visual Studio"),
        ("a.c", f"#include <iostream>\n{C}", "Rename it to end in .cpp"),
        ("a.c", C.replace("int main", "int\u00a0main"), "invisible character (U+00A0)"),
        ("a.py", f"\n\u200b{PYTHON}", "a.py:2 has an invisible character (U+200B)"),
        ("a.c", C.encode("utf-16-le"), "UTF-16"),
        ("a.cpp", f"int a[] = {{1e9, 0}};\n{C}", "narrowing"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_usual_cause(judge, name, source, advice):
    report = judge(name, source, *QUICK)
    assert report["verdict"] != "ACCEPTED" and advice in report["cause"], report["cause"]


OLD_C = """int order(int *a, int *b) { return *a - *b; }
tidy() { int a[2]; memset(a, 0, sizeof a); qsort(a, 2, 4, order); }
""" + C.replace("int main(void)", "main()")
OLD_CPP = f"""#include <bits/stdc++.h>
using namespace std;
int old(long wide) {{ register int i = 4; int a[] = {{wide}}; return __gcd(i, a[0]) + __lg(i); }}
static char heap[1 << 20], *top = heap;
void *operator new(size_t size) {{ return (top += (size + 15) & ~15) - ((size + 15) & ~15); }}
void operator delete(void *) noexcept {{}}
int used = vector<int>(9).size();
{C}"""


@pytest.mark.parametrize("variables", [{}, WITH_CLANG], ids=["GCC", "Clang"])
@pytest.mark.parametrize(
    ("name", "source"),
    [("a.c", f"#include <stdlib.h>\n{OLD_C}"), ("a.cpp", OLD_CPP)],
    ids=["c", "c++"],
)
def test_what_the_judges_compiler_took_is_taken(judge, name, source, variables):
    report = judge(name, source, *QUICK, env=variables)
    assert (report["verdict"], report["sanitized"], report["notes"]) == ("ACCEPTED", True, ""), (
        report
    )


@pytest.mark.parametrize("variables", [{}, WITH_CLANG], ids=["GCC", "Clang"])
def test_an_exception_from_the_library_names_the_users_line(judge, variables):
    source = "#include <array>\n\nint main(int n, char **) { return std::array<int, 1>().at(n); }"
    report = judge("a.cpp", source, *QUICK, env=variables)
    assert report["cause"].startswith("line 3: std::out_of_range"), report["cause"]


def test_a_crash_inside_libcpp_names_the_users_line_without_llvms_symbolizer(tmp_path):
    source = "#include <string>\nstd::string *volatile far = (std::string *)4096;\n"
    (tmp_path / "a.cpp").write_text(source + "int main() { return far->size(); }")
    hide = "for it in /usr/bin/llvm-symbolizer*; do mount --bind /dev/null $it; done"
    script = f"{hide} 2>/dev/null; dragon test a.cpp --json {' '.join(QUICK)}"
    unshare = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    ran = run(*unshare, script, cwd=tmp_path, env=WITH_CLANG)
    assert json.loads(ran.stdout)["undefinedBehavior"]["line"] == 3, ran.stdout


def test_go_names_the_line_of_a_panic_and_of_an_error(judge):
    source = 'package main\nimport "strings"\nfunc main() {\n n := -1\n print(n); strings.Repeat("", n) }'
    assert judge("strings.go", source, *QUICK)["cause"].startswith(
        "line 5: panic: strings: negative"
    )
    assert judge("a.go", source.replace(":=", "="))["cause"] == "line 4: undefined: n"


def test_cp949_is_read_as_it_was_written(judge, answers_rightly):
    mark = "static final char 표시 = '■'; // 네 꼭짓점이 모두 드래곤 커브의 일부\n"
    source = JAVA.replace("class Main {", f"class Main {{ {mark}", 1)
    assert mark in source
    answers_rightly("A.java", source.encode("cp949"))
    assert "없는이름" in judge("A.java", "class A { int 값 = 없는이름; }".encode("cp949"))["detail"]


PROJECTS = {
    "c": {"main.c": '#include "all.h"\nint main() { return all(); }', "all.h": "int all(void);",
          "all.c": C.replace("int main", "int all")},
    "java": {"src/app/Run.java": "package app; class Run { public static void main(String[] a) throws Exception { lib.All.all(a); } }",
             "src/lib/All.java": "package lib;" + re.sub("(public )?class Main", "public class All", JAVA).replace("void main", "void all")},
    "python": {"main.py": "import lib.all\nlib.all.all()", "lib/all.py": "def all():\n" + indent(PYTHON3, " ")},
    "javascript": {"main.mjs": "import './lib/first.cjs';", "lib/first.cjs": "require('./all').all()",
                   "lib/all.js": f"exports.all = () => {{ {JAVASCRIPT} }}"},
    "rust": {"src/main.rs": "mod all;\nfn main() { all::all() }", "build.rs": 'fn main() { panic!() }',
             "src/all.rs": RUST.replace("fn main", "pub fn all")},
    "go": {"main.go": "package main\nfunc main() { all() }", "all.go": GO.replace("func main", "func all")},
    "kotlin": {"main.kt": "fun main() = all()", "all.kt": KOTLIN.replace("fun main", "fun all")},
}  # fmt: skip


@pytest.mark.parametrize("language", PROJECTS)
def test_a_project_is_found_among_500_other_solutions(judge, tmp_path, language):
    for name, text in PROJECTS[language].items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    entry, source = next(iter(PROJECTS[language].items()))
    for number in range(500):
        (tmp_path / entry).with_stem(f"other{number}").write_text(f"{source}\n@broken")
    report = judge(entry, source, "--no-sanitize", *QUICK)
    assert (report["verdict"], report["language"]) == ("ACCEPTED", language), report


def test_the_users_variables_change_nothing(judge, answers_rightly):
    variables = {
        "JDK_JAVA_OPTIONS": "-XX:+UseG1GC",
        "JAVA_TOOL_OPTIONS": "-XX:+UseG1GC",
        "NODE_OPTIONS": "--no-such-flag",
        "FORCE_COLOR": "1",
        "PYTHONINSPECT": "1",
    }
    answers_rightly("A.java", JAVA, env=variables)
    for name, source in [("a.js", "null.x"), ("a.py", "[][1]")]:
        assert re.match(r"line 1: \w+Error", judge(name, source, *QUICK, env=variables)["cause"])


def test_python_cannot_import_a_neighbour_and_is_told_when_the_sandbox_refuses(judge, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/neighbour.py").write_text("dummy = 1")
    source = f"import sys\nsys.path.append('{tmp_path}/other')\nimport neighbour"
    assert "ModuleNotFoundError" in judge("15685.py", source, *QUICK)["cause"]
    assert run("python3", "-c", source).returncode == 0
    assert "sandbox" in judge("15685.py", "import socket\nsocket.socket()", *QUICK)["cause"]


def test_a_toolchain_in_the_home_folder_opens_no_more_of_it(judge, tmp_path):
    (tmp_path / "home/.node/bin").mkdir(parents=True)
    shutil.copy(shutil.which("node"), tmp_path / "home/.node/bin")
    (tmp_path / "home/dummy").write_text("dummy")
    variables = {
        "HOME": f"{tmp_path}/home",
        "PATH": f"{tmp_path}/home/.node/bin:{os.environ['PATH']}",
    }
    source = f"console.log(process.execPath); require('fs').readFileSync('{tmp_path}/home/dummy')"
    assert "EACCES" in judge("a.js", source, *QUICK, env=variables)["exception"]["message"]


@pytest.mark.parametrize("limit", ["-d 1000000", "-v 4000000"])
@pytest.mark.parametrize(
    ("name", "source"),
    [("a.js", JAVASCRIPT), ("a.rs", RUST), ("A.java", JAVA)],
    ids=["js", "rs", "java"],
)
def test_a_small_machine_works_or_says_what_it_lacks(tmp_path, limit, name, source):
    (tmp_path / name).write_text(source)
    ran = run("bash", "-c", f"ulimit {limit}; dragon test {name} --runs 0", cwd=tmp_path)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    ran = run("bash", "-c", f"ulimit -v 400000; dragon test {name} --runs 0", cwd=tmp_path)
    assert ran.returncode == 0 or (ran.returncode == 2 and "ulimit" in ran.stderr), ran


def test_a_temporary_folder_that_cannot_run_programs_is_named(tmp_path):
    (tmp_path / "a.c").write_text(C)
    (tmp_path / "tmp").mkdir()
    script = "mount -t tmpfs -o noexec none tmp && TMPDIR=$PWD/tmp dragon test a.c"
    ran = run("unshare", "--map-root-user", "--mount", "sh", "-c", script, cwd=tmp_path)
    assert (
        (ran.returncode, ran.stdout) == (2, "")
        and "noexec" in ran.stderr
        and "TMPDIR" in ran.stderr
    )


def test_a_file_adds_a_language_and_its_errors_name_the_line(judge, tmp_path):
    table = "[shell]\nsuffixes = ['sh']\ntools = ['sh']\nrun = '{tool} {folder}/{source}'\n"
    table += "trivial = 'echo 1'\ncpu_seconds = 2\nmemory_mib = 64\n"
    (tmp_path / "own.toml").write_text(table)
    report = judge("15685.sh", "echo 0", "--languages", "own.toml", *QUICK)
    assert (report["verdict"], report["language"]) == ("WRONG_ANSWER", "shell")
    (tmp_path / "own.toml").write_text(table.replace("tools", "tool"))
    ran = run("dragon", "test", "15685.sh", "--languages", "own.toml", cwd=tmp_path)
    assert ran.returncode == 2 and "own.toml:3: unknown field `tool`" in ran.stderr


def test_a_precompiled_header_is_shared_and_changes_no_verdict(tmp_path):
    right = "#include <bits/stdc++.h>\n" + (PROGRAMS / "squares.cpp").read_text()
    sources = [
        right,
        right,
        right,
        right + "int broken = ;",
        right + "int far[1], wild = far[rand() + 1];",
    ]
    for number, source in enumerate(sources):
        (tmp_path / f"{number}.cpp").write_text(source)
    environment = {"XDG_CACHE_HOME": str(tmp_path / ".cache")}
    ran = run("dragon", "test", tmp_path, "--json", "--problem", "squares", *QUICK, env=environment)
    results = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [it["verdict"][8:] for it in results[:4]] == 3 * ["ACCEPTED"] + ["COMPILE_ERROR"]
    assert results[4]["undefinedBehavior"]["line"] == right.count("\n") + 1
    assert (
        len(list(tmp_path.glob(".cache/dragon-judge/*/*.gch"))) == 2 and "usual.h" not in ran.stdout
    )


def test_programs_that_are_judged_one_by_one_get_the_header_too(answers_rightly, tmp_path):
    right = "#include <bits/stdc++.h>\n" + (PROGRAMS / "squares.cpp").read_text()
    headers = []
    for _ in range(3):
        answers_rightly("a.cpp", right, env={"XDG_CACHE_HOME": str(tmp_path / ".cache")})
        headers.append(len(list(tmp_path.glob(".cache/dragon-judge/*/*.gch"))))
    assert headers == [0, 0, 1]
