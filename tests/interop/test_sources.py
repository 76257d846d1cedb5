"""`dragon test` on sources in the languages that need a compiler other than Rust's."""

import csv
import json
import os
import re
import resource
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from conftest import PROGRAMS, QUICK, chromium, run

RIGHT_C = (PROGRAMS / "right/squares.rotates-points.c").read_text()
RIGHT_JAVA = (PROGRAMS / "right/squares.recursive-turtle.java").read_text()
RIGHT_PYTHON = (PROGRAMS / "right/squares.set-of-points.py").read_text()
Y_UP = "#define Y_AXIS_FLIPPED\n" + (PROGRAMS / "squares.cpp").read_text()


def before_main(code):
    """A right C program that runs `code`, on line 2, before it starts."""
    hook = f"__attribute__((constructor)) static void early(void) {{ {code} }}"
    return f"#include <stdio.h>\n{hook}\n{RIGHT_C}"


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("right/*")), ids=lambda path: path.name)
def test_right_programs_are_matched_to_their_problem_and_accepted(judge, path):
    report = judge(path.name, path.read_text(), "--runs", "5")
    assert (report["verdict"], report["notes"]) == ("ACCEPTED", "")
    assert report["problem"] == path.name.split(".")[0]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("squares.input-not-read.freopen.c", "c"),
        ("substrings.length-table-capped.asserts.cpp", "c++"),
        ("squares.x-y-swapped.row-first.java", "java"),
        ("squares.turns-the-wrong-way.rotates-points.py", "python"),
        ("squares.last-row-or-column-missed.bounds-check.js", "javascript"),
    ],
)
def test_a_wrong_program_in_each_language_is_explained(judge, name, language):
    report = judge(name, (PROGRAMS / "hinted" / name).read_text(), "--runs", "0")
    hints = [hint["code"] for hint in report["hints"]]
    assert [report["language"], report["problem"], *hints] == [language, *name.split(".")[:2]]


def test_a_file_that_is_opened_is_named_beside_an_exit_code(judge):
    source = (PROGRAMS / "hinted/squares.exit-code-not-zero.void-main.c").read_text()
    source = source.replace("scanf(", 'freopen("input.txt", "r", stdin); scanf(', 1)
    hints = [hint["code"] for hint in judge("15685.c", source, "--runs", "0")["hints"]]
    assert hints == ["input-not-read", "exit-code-not-zero"]


@pytest.mark.parametrize("suffix", ["c", "cpp", "java", "py", "js"])
def test_a_compile_error_names_the_users_file_and_line(judge, suffix):
    report = judge(f"내 풀이.{suffix}", "\n\nint x = = 1;\n")
    assert report["verdict"] == "COMPILE_ERROR"
    assert re.search(rf'내 풀이\.{suffix}(:|", line )3', report["detail"])
    assert "dragon-build" not in report["detail"]


def test_a_compiler_that_runs_away_is_stopped(judge):
    doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(34))
    source = f"#define M0 1,\n{doubling}#define ID(x) x\nint a[] = {{ ID(M34) }};"
    report = judge("a.c", source, "--no-sanitize")
    assert report["verdict"] == "COMPILE_ERROR"
    assert report["detail"].startswith("the compiler was stopped")


def test_a_broken_compiler_is_not_blamed_on_the_source(tmp_path):
    (tmp_path / "a.c").write_text(RIGHT_C)
    ran = run("dragon", "test", "a.c", cwd=tmp_path, env={"CC": "false"})
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "false does not work" in ran.stderr


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-16"])
def test_java_is_taken_as_people_keep_it(answers_rightly, encoding):
    source = "package 백준.gold;\n// 드래곤 커브\n" + RIGHT_JAVA.replace("Main", "BOJ_드래곤커브")
    answers_rightly("15685 풀이.java", source.encode(encoding), env={"LC_ALL": "C"})


def test_python_may_declare_cp949_and_be_named_like_a_module(judge):
    source = (
        f"# -*- coding: cp949 -*-\nimport random\nunused = '용', random.random()\n{RIGHT_PYTHON}"
    )
    assert judge("random.py", source.encode("cp949"), *QUICK)["verdict"] == "ACCEPTED"


def test_javascript_reads_as_on_linux_wherever_it_runs(answers_rightly, tmp_path):
    (tmp_path / "mac.js").write_text(
        'Object.defineProperty(process, "platform", {value: "darwin"})'
    )
    source = (PROGRAMS / "right/substrings.paper-folding.js").read_text()
    source = source.replace("(0,", '(process.platform === "linux" ? "/dev/stdin" : "input.txt",')
    run_as_mac = f"{{tool}} --require {tmp_path}/mac.js --require {{folder}}/support/linux.cjs"
    (tmp_path / "mac.toml").write_text(
        f"[javascript]\nreads = ['{tmp_path}/mac.js']\nrun = '{run_as_mac} {{folder}}/{{source}}'"
    )
    for flags in [[], ["--languages", "mac.toml"]]:
        answers_rightly("a.js", source, *flags, problem="substrings")


def test_a_java_that_cannot_run_what_was_compiled_is_not_blamed_on_the_source(
    answers_rightly, tmp_path
):
    (tmp_path / "java").write_text(
        "#!/bin/sh\necho java.lang.UnsupportedClassVersionError >&2; exit 1"
    )
    (tmp_path / "java").chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    answers_rightly("a.java", RIGHT_JAVA, env=path)

    (tmp_path / "old.toml").write_text(f"[java]\nreads = ['{tmp_path}']\nrun = '{tmp_path}/java'")
    ran = run("dragon", "test", "a.java", "--languages", "old.toml", cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "does not work" in ran.stderr and "UnsupportedClassVersion" in ran.stderr


def test_a_program_may_raise_its_own_stack_limit(judge):
    ceiling = resource.getrlimit(resource.RLIMIT_STACK)[1]
    check = f"import resource\nassert resource.getrlimit(resource.RLIMIT_STACK)[1] == {ceiling}\n"
    assert judge("a.py", check + RIGHT_PYTHON, *QUICK)["verdict"] == "ACCEPTED"


def test_cpu_time_is_the_programs_own(judge):
    spin = "#include <time.h>\n" + before_main("while (clock() < CLOCKS_PER_SEC / 50);")
    assert judge("a.c", spin, "--no-sanitize", *QUICK)["cpuSeconds"] >= 0.02


def test_the_judges_macro_and_stack_are_given(judge):
    local = '\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n'
    large = "volatile char a[32 << 20]; for (int i = 0; i < 32 << 20; i += 1 << 16) a[i] = 1;"
    report = judge("a.c", before_main(local + large), *QUICK)
    assert (report["verdict"], report["notes"]) == ("ACCEPTED", "")


def test_bits_stdcpp_is_supplied_where_the_compiler_lacks_it(judge, tmp_path):
    listing = run("g++", "-xc++", "-E", "-v", "-").stderr
    folders = [
        Path(line.strip()) for line in re.findall(r"^ /\S*/c\+\+/\S*$", listing, re.MULTILINE)
    ]
    compiler = "g++ -nostdinc++"
    for number, folder in enumerate(folders):
        copy = tmp_path / f"library{number}"
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("stdc++.h"))
        compiler += f" -isystem {copy}"
    include = "#include <bits/stdc++.h>\n"
    assert run(*compiler.split(), "-xc++", "-E", "-", stdin=include).returncode != 0
    source = include + (PROGRAMS / "squares.cpp").read_text()
    report = judge("a.cpp", source, "--no-sanitize", *QUICK, env={"CXX": compiler})
    assert report["verdict"] == "ACCEPTED", report


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.cpp", "#include <vector>\nint main() { return std::vector<int>(1LL << 45)[9]; }"),
        ("a.java", "class A { public static void main(String[] a) { a = new String[1 << 30]; } }"),
        ("a.js", "const all = []; for (;;) all.push(new Array(1e6).fill(0));"),
        ("a.py", "a = [0] * 10**14"),
    ],
)
def test_running_out_of_memory_is_a_memory_limit(judge, name, source):
    report = judge(name, source, "--problem", "squares", "--memory-limit", "96", *QUICK)
    assert report["verdict"] == "MEMORY_LIMIT"


def test_peak_memory_is_the_programs_own(judge):
    assert judge("a.c", RIGHT_C, "--no-sanitize")["peakMib"] < 8


@pytest.mark.parametrize(
    ("code", "detail"),
    [
        ("for (int i = 0; i < 300 && fork(); i++); pause();", "processes or threads"),
        (
            'for (int i = 0; i < 1100; i++) { char s[9]; sprintf(s, "%d", i); mkdir(s, 0700); }',
            "files",
        ),
    ],
)
def test_a_runaway_is_stopped(tmp_path, code, detail):
    source = tmp_path / "a.c"
    source.write_text("#include <sys/stat.h>\n#include <unistd.h>\n" + before_main(code))
    ran = run("dragon", "run", "--json", source, "examples/squares.txt")
    assert ran.returncode == 1 and detail in json.loads(ran.stdout)["run"]["detail"], ran


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("static volatile int a[4], i = 4; i = a[i];", "index 4 out of bounds"),
        ("volatile int i = 1 << 30; i = i * 4;", "signed integer overflow"),
        ("volatile char *volatile p = __builtin_malloc(4); p[5] = 0;", "heap-buffer-overflow"),
    ],
)
def test_undefined_behavior_in_a_program_that_passes_is_a_verdict(judge, code, error):
    report = judge("내 풀이.c", before_main(code), *QUICK)
    assert report["verdict"] == "UNDEFINED_BEHAVIOR"
    assert report["detail"].startswith(f"./내 풀이.c:2: {error}")
    assert judge("a.c", before_main(code), "--no-sanitize", *QUICK)["verdict"] == "ACCEPTED"


def test_a_program_that_fails_is_checked_on_its_failing_input(judge):
    report = judge(
        "a.c", before_main("volatile int *volatile p = 0; *p = 1;"), "--problem", "squares", *QUICK
    )
    assert (report["verdict"], report["undefinedBehavior"]["line"]) == ("RUNTIME_ERROR", 2)


def test_leaks_and_words_on_stderr_are_no_finding(judge):
    leak = "void *volatile p = __builtin_malloc(9); p = 0;"
    words = 'fputs("a.c:1:1: runtime error: none\\n", stderr);'
    report = judge("a.c", before_main(leak + words), *QUICK)
    assert (report["verdict"], report["sanitized"]) == ("ACCEPTED", True)


@pytest.mark.parametrize("obstacle", ["no library", "no address space"])
def test_sanitizers_that_cannot_run_are_noted_once(tmp_path, obstacle):
    for name in ["a.c", "b.c"]:
        (tmp_path / name).write_text(RIGHT_C)
    (tmp_path / "cc").write_text('case "$*" in *-fsanitize*) exit 1;; esac; exec gcc "$@"')
    setup = {
        "no library": f"export CC='sh {tmp_path}/cc'",
        "no address space": f"ulimit -v {64 << 20}",
    }[obstacle]
    ran = run("bash", "-c", f"{setup}; dragon test . --runs 0", cwd=tmp_path)
    assert (ran.returncode, ran.stderr.count("sanitizers cannot run")) == (0, 1), ran.stderr


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_a_class_gets_a_spreadsheet_and_a_page_in_which_names_stay_text(tmp_path):
    markup = "<img src=x onerror=document.body.remove()>"
    sources = {
        "=1+1.c": RIGHT_C,
        '@김, "용".cpp': Y_UP,
        f"{markup}.c": before_main('puts("</pre><script>document.body.remove()</script>");'),
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    flags = ["--runs", "0", "--no-sanitize", "--csv", "marks.csv", "--html", "page.html"]
    assert run("dragon", "test", *sources, *flags, cwd=tmp_path).returncode == 1

    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbffile,language,verdict,")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["file"] for row in rows] == ["'=1+1.c", '\'@김, "용".cpp', f"{markup}.c"]
    assert [row["hints"] for row in rows] == ["", "y-axis-flipped", "extra-output"]
    assert run("dragon", "validate", stdin=rows[1]["input"] + "\n").returncode == 0

    page = Page(
        run(*chromium(tmp_path / "profile"), "--dump-dom", (tmp_path / "page.html").as_uri()).stdout
    )
    assert all(text in page.text for text in [*sources, "</pre><script>", "y-axis-flipped"])
    assert "script" not in dict(page.tags)
    pictures = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
    assert [picture.split(",")[0] for picture in pictures] == ["data:image/svg+xml;base64"] * 2


def test_each_program_keeps_its_problem_and_one_that_shows_none_follows_the_others(tmp_path):
    shutil.copy(PROGRAMS / "right/substrings.lowest-bit.c", tmp_path / "a.c")
    shutil.copy(PROGRAMS / "right/substrings.table-and-mirror.c", tmp_path / "b.c")
    (tmp_path / "c.c").write_text(RIGHT_C)
    (tmp_path / "crash.c").write_text("int main(void) { __builtin_abort(); }")
    for paths in [["."], ["a.c", "b.c", "c.c", "crash.c"]]:
        table = run("dragon", "test", *paths, "--no-sanitize", *QUICK, cwd=tmp_path).stdout
        rows = [re.split(" {2,}", row)[1:3] for row in table.splitlines()[-4:]]
        assert rows == [
            *[["accepted", "substrings"]] * 2,
            ["accepted", "squares"],
            ["runtime error", "substrings"],
        ]


def test_progress_is_shown_on_a_terminal(tmp_path):
    (tmp_path / "a.py").write_text(f"import time\ntime.sleep(0.03)\n{RIGHT_PYTHON}")
    command = "stty cols 80 rows 24; dragon test a.py --runs 0 --jobs 1"
    ran = run("script", "-qec", command, "/dev/null", cwd=tmp_path, env={"TERM": "xterm"})
    assert "running the tests" in ran.stdout and "\x1b[32maccepted" in ran.stdout
