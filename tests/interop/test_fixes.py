"""The search for a fix, in every language and by every way in.

Each faulty program is a right one with a slip put in. A fix is applied, and compared with that.
"""

import json
import signal
import subprocess
import tomllib

import pytest
from conftest import (
    PROGRAMS,
    QUICK,
    RIGHT,
    ROOT,
    WITH_CLANG,
    Y_UP,
    eventually,
    inspect,
    pb,
    program,
    run,
    stubs,
    write,
)
from playwright.sync_api import expect
from raw_grpc import connect

SQUARES = ["--problem", "squares", *QUICK]
CPP = """#include <bits/stdc++.h>
using namespace std;
bool on[101][101];
int dx[] = {1, 0, -1, 0}, dy[] = {0, -1, 0, 1};
int main() {
	int n, total = 0;
	cin >> n;
	while (n--) {
		int x, y, d, g;
		cin >> x >> y >> d >> g;
		vector<int> way(1, d);
		while (g--)
			for (int i = way.size() - 1; i >= 0; i--) way.push_back((way[i] + 1) % 4);
		on[y][x] = true;
		for (int to : way) on[y += dy[to]][x += dx[to]] = true;
	}
	for (int y = 0; y < 100; y++)  // 모든 칸을 센다 <img src=x> \x1b[2J
		for (int x = 0; x < 100; x++)
			total += on[y][x] && on[y][x + 1] && on[y + 1][x] && on[y + 1][x + 1];
	cout << total << endl;
}"""
PYTHON = """import sys
on = set()
for _ in range(int(input())):
    x, y, d, g = map(int, input().split())
    way = [d]
    for _ in range(g):
        way += [(to + 1) % 4 for to in way[::-1]]
    on.add((x, y))
    for to in way:
        x, y = x + [1, 0, -1, 0][to], y + [0, -1, 0, 1][to]
        on.add((x, y))
print(sum({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= on for x, y in on))
"""
OPENS = ("import sys\n", "import sys\nsys.stdin = open('input.txt')\n")
DUMPS = ("    on.add((x, y))\n    for", "    print(way)\n    on.add((x, y))\n    for")
TURNS = ("to + 1", "to - 1")
IMPORTS = ("on = set()", "from not_installed import on_a_judge\non = set()")
STRUCTS = """#include <cstdio>
#include <vector>
struct Point { int x, y; };
typedef struct { std::vector<Point> points; } Curve;
int grow(Curve &curve) {
    Point end = curve.points.back();
    for (int i = curve.points.size() - 2; i >= 0; i--)
        curve.points.push_back({end.x + end.y - curve.points[i].y, end.y - end.x + curve.points[i].x});
    return 0;
}
int main() {
    int n, x, y, d, g, total = 0, on[101][101] = {0};
    for (scanf("%d", &n); n--;) {
        scanf("%d %d %d %d", &x, &y, &d, &g);
        Curve curve = {{{x, y}, {x + (d == 0) - (d == 2), y + (d == 3) - (d == 1)}}};
        while (g--) grow(curve);
        for (Point it : curve.points) on[it.y][it.x] = 1;
    }
    for (y = 0; y < 100; y++)
        for (x = 0; x < 100; x++)
            total += on[y][x] && on[y][x + 1] && on[y + 1][x] && on[y + 1][x + 1];
    printf("%d", total);
}
"""


@pytest.fixture(autouse=True)
def with_fixes(monkeypatch):
    monkeypatch.delenv("DRAGON_NO_FIX")


@pytest.fixture
def only_bundles(tmp_path):
    """Flags with which a search cannot fall back on building its edits one by one."""
    tables = []
    for name, keys in tomllib.loads((ROOT / "src/source/languages.toml").read_text()).items():
        search = keys.get("search", {}) | {"separate": 0}
        tables += [f'["{name}".search]', *(f"{key} = {json.dumps(search[key])}" for key in search)]
    (tmp_path / "languages.toml").write_text("\n".join(tables))
    return "--languages", tmp_path / "languages.toml"


def broken(text, *slips):
    for right, wrong in slips:
        assert right in text
        text = text.replace(right, wrong)
    return text


def applied(text, fix):
    lines = text.split("\n")
    for edit in fix["edits"]:
        assert lines[edit["line"] - 1] == edit["before"]
        lines[edit["line"] - 1] = edit["after"] or None
    return "\n".join(line for line in lines if line is not None)


def right(pattern):
    path = next(PROGRAMS.glob(f"right/{pattern}"))
    return path.name, path.read_text()


@pytest.mark.parametrize(
    ("name", "text", "slips"),
    [
        (*right("*.kt"), [("0, -1, 0, 1", "0, 1, 0, -1")]),
        (*right("*.java"), [("< 100", "<= 100")]),
        (*right("*.go"), [("i >= 0", "i > 0")]),
        (*right("*.rs"), [("..query", "..=query")]),
        (*right("*.js"), [("k % 4 === 1", "k % 4 !== 1")]),
        ("squares.py", PYTHON, [OPENS, DUMPS, TURNS]),
        ("squares.py", PYTHON, [IMPORTS, OPENS]),
        ("squares.cpp", STRUCTS, [("    return 0;\n", "")]),
        ("squares.c", RIGHT, [("{0, -1, 0, 1}", "{0, 1, 0, -1}"), ("< 100", "<= 100")]),
        ("squares.c", RIGHT, [("way[0] = d;", "way[0] = d"), ("k < g", "k <= g")]),
    ],
    ids=["kotlin", "java", "go", "rust", "js", "three", "import", "return", "logic", "unbuilt"],
)
def test_the_fix_undoes_the_slips(judge, only_bundles, name, text, slips):
    faulty = broken(text, *slips)
    report = judge(name, faulty, "--problem", name.split(".")[0], *only_bundles, *QUICK)
    assert report["verdict"] != "ACCEPTED"
    assert applied(faulty, report["fix"]) == text


@pytest.mark.parametrize("variables", [{}, WITH_CLANG], ids=["GCC", "Clang"])
def test_a_compilers_own_suggestion_is_a_fix(judge, variables):
    faulty = broken(RIGHT, ("total++", "totl++"))
    report = judge("a.c", faulty, *SQUARES, env=variables)
    assert applied(faulty, report["fix"]) == RIGHT and "fix-it" not in json.dumps(report)


@pytest.mark.parametrize(
    ("name", "faulty"),
    [
        ("a.c", broken(RIGHT, ("total++;", "total++"))),
        ("a.c", RIGHT + "4\n"),
        ("a.py", broken(PYTHON, ("input())):", "input()):"))),
    ],
    ids=["semicolon", "stray-line", "bracket"],
)
def test_one_slip_that_stops_the_build_is_one_edit(tmp_path, name, faulty):
    (tmp_path / name).write_text(faulty)
    assert "fix: with this change," in run("dragon", "test", tmp_path / name, *SQUARES).stdout


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("cp949", "\r\n"), ("utf-8-sig", "\n")], ids=["cp949", "marked"]
)
def test_a_patch_changes_only_the_fix_and_what_it_quotes_stays_text(tmp_path, encoding, line_end):
    right = CPP.replace("<bits/stdc++.h>", "<iostream>\n#include <vector>")
    path = tmp_path / "첫 주/a b.cpp"
    path.parent.mkdir()
    path.write_text(broken(right, ("< 100", "<= 100")), encoding, newline=line_end)
    before = path.read_bytes()
    flags = ["--patch", "fix.diff", "--html", "report.html", *SQUARES]
    ran = run("dragon", "test", path, *flags, cwd=tmp_path)
    assert (ran.returncode, path.read_bytes()) == (1, before)
    assert (
        "fix: with this change, it passes every test\n"
        "  18 - for (int y = 0; y <= 100; y++)  // 모든 칸을 센다 <img src=x> \\u{1b}[2J\n"
        "  18 + for (int y = 0; y < 100; y++)  // 모든 칸을 센다 <img src=x> \\u{1b}[2J\n"
        "  19 -     for (int x = 0; x <= 100; x++)\n"
        "  19 +     for (int x = 0; x < 100; x++)\n"
    ) in ran.stdout
    page = (tmp_path / "report.html").read_text()
    assert "<ins>18 + for (int y = 0; y &lt; 100;" in page and "<img src=x>" not in page
    assert run("patch", "-p1", "-i", "fix.diff", cwd=tmp_path).returncode == 0
    assert path.read_bytes() == right.replace("\n", line_end).encode(encoding)


def test_a_fix_may_lie_in_another_file_and_every_verdict_comes_before_any_fix(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/steps.h").write_text("#pragma once\n#define DY {0, 1, 0, -1}\n")
    (tmp_path / "a/main.c").write_text(
        '#include "steps.h"\n' + broken(RIGHT, ("{0, -1, 0, 1}", "DY"))
    )
    (tmp_path / "b.c").write_text(Y_UP)
    ran = run("dragon", "test", ".", "--patch", "fix.diff", *SQUARES, cwd=tmp_path)
    assert ran.stdout.rindex("wrong answer: passed") < ran.stdout.index("fix: ")
    assert "a/steps.h:2 + #define DY {0, -1, 0, 1}" in ran.stdout
    assert run("patch", "-p1", "-i", "fix.diff", cwd=tmp_path).returncode == 0
    assert run("dragon", "test", ".", *SQUARES, cwd=tmp_path).returncode == 0


def test_a_fix_must_pass_the_sanitizers_even_where_they_were_not_asked_for(judge):
    on_the_heap = ("int n, total", "int *way = __builtin_calloc(1024, sizeof n);\n    int n, total")
    right = broken(RIGHT, ("int way[1024];", "int n;"), on_the_heap)
    faulty = broken(right, ("{0, -1, 0, 1}", "{0, 1, 0, -1}"), ("1024", "1023"))
    assert applied(faulty, judge("a.c", faulty, "--no-sanitize", *SQUARES)["fix"]) == right


def test_a_fix_must_pass_the_inputs_of_a_second_seed(judge, tmp_path):
    keeper = ["--jobs", "1", "--", "sh", "-c", "tee last | dragon solve"]
    run("dragon", "test", "--problem", "squares", "--seed", "2", *keeper, cwd=tmp_path)
    x, y, d, g = (tmp_path / "last").read_text().split()[-4:]
    trap = f"        if (c + 1 == n && x == {x} && y == {y} && d == {d} && g == {g}) total++;\n"
    rare = broken(RIGHT, ("        way[0] = d;\n", f"{trap}        way[0] = d;\n"))
    assert judge("a.c", rare, "--no-sanitize")["verdict"] == "ACCEPTED"
    faulty = broken(rare, ("{0, -1, 0, 1}", "{0, 1, 0, -1}"))
    assert trap not in applied(faulty, judge("a.c", faulty, *SQUARES)["fix"])


def test_a_program_that_is_far_from_right_gets_no_fix_and_no_patch(judge, tmp_path):
    source = (PROGRAMS / "unhinted/squares.echoes-input.py").read_text()
    report = judge("a.py", source, "--patch", "fix.diff", *SQUARES)
    assert "fix" not in report and "no fix was found" in report["notes"]
    assert not (tmp_path / "fix.diff").exists()
    assert "fix" not in judge("a.c", Y_UP, "--no-fix", *SQUARES)


def test_the_verdict_comes_first_and_ctrl_c_ends_the_search(spawn, tmp_path):
    (tmp_path / "tmp").mkdir()
    source = PROGRAMS / "unhinted/squares.last-curve-wins.cpp"
    command = ["env", f"TMPDIR={tmp_path / 'tmp'}", "dragon", "test", source, *SQUARES]
    command += ["--save", tmp_path / "failed.in"]
    # A shell's job in the background ignores Ctrl-C, and hands that on.
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    dragon = spawn(*command, stdout=subprocess.PIPE, text=True, **heed)
    assert dragon.stdout.readline().startswith("wrong answer")
    eventually(lambda: any(tmp_path.glob("tmp/*/work/*/dragon_bundle.*")))
    dragon.send_signal(signal.SIGINT)
    assert "repeat with" in dragon.stdout.read() and dragon.wait() == 130
    assert (tmp_path / "failed.in").exists() and not list((tmp_path / "tmp").iterdir())


def responses(server, **settings):
    request = pb("program").JudgeProgramRequest(
        program=program("a.c", Y_UP), settings={"runs": 0, "shrink_seconds": 0} | settings
    )
    return list(stubs("program").ProgramServiceStub(connect(server.address)).JudgeProgram(request))


def test_a_server_sends_the_verdict_and_then_the_fix(serve, tmp_path):
    server = serve("--run-programs")
    *steps, last = responses(server)
    (early,) = [step for step in steps if step.HasField("before_fix")]
    assert early.progress.is_fixing and not early.before_fix.HasField("fix")
    assert last.assessment.text.startswith(early.before_fix.text)
    (edit,) = last.assessment.fix.edits
    assert (edit.file, edit.after) == ("a.c", RIGHT.split("\n")[edit.line - 1])

    (tmp_path / "a.c").write_text(Y_UP)
    upload = ["dragon", "test", "a.c", "--server", server.address, "--upload", *SQUARES]
    ran = run(*upload, "--json", "--patch", "fix.diff", cwd=tmp_path)
    assert applied(Y_UP, json.loads(ran.stdout)["fix"]) == RIGHT
    assert run("patch", "-p1", "-i", "fix.diff", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.c").read_text() == RIGHT

    for unsearched in (
        responses(server, no_fix=True),
        responses(serve("--run-programs", "--no-fix")),
    ):
        assert not any(step.progress.is_fixing for step in unsearched)
        assert unsearched[-1].assessment.report.input and not unsearched[-1].assessment.fix.edits


def test_a_search_holds_up_no_other_verdict_and_ends_when_it_is_cancelled(
    serve, tmp_path, monkeypatch
):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    server = serve("--run-programs", "--max-programs", "1", "--max-queued-programs", "0")
    source = (PROGRAMS / "unhinted/squares.last-curve-wins.cpp").read_text()
    request = pb("program").JudgeProgramRequest(program=program("a.cpp", source))
    call = stubs("program").ProgramServiceStub(connect(server.address)).JudgeProgram(request)
    next(step for step in call if step.HasField("before_fix"))
    eventually(lambda: any(tmp_path.glob("tmp/*/work/*/dragon_bundle.*")))
    assert server.metric("dragon_running_programs") == 0
    call.cancel()
    eventually(lambda: not list((tmp_path / "tmp").iterdir()))


def test_the_page_shows_the_verdict_while_it_waits_for_the_fix(visit, web):
    page = visit(web(fixes=True), locale="ko-KR")
    write(page, "c++", broken(CPP, ("< 100", "<= 100")))
    page.click("#submit")
    expect(page.locator("#result")).to_contain_text("틀렸습니다")
    expect(page.locator("#result-status")).to_contain_text("고칠 곳을 찾는 중")
    page.click("#fix-next")
    page.click("#fix-next")
    expect(page.locator("#result ins").first).to_contain_text("y < 100; y++)  // 모든 칸을")
    # The two loops that the fix changes, and the line that reads past the grid.
    expect(page.locator("#gutter mark")).to_have_text(["17", "18", "19"])
    expect(page.locator("img[src=x]")).to_have_count(0)
    inspect(page, "ko-KR-fix")
