"""Problems that are folders, as a server's callers, the page and a class get them."""

import csv
import json
import re
import zipfile

import grpc
import pytest
from conftest import (
    EXAMPLE_PROBLEMS,
    eventually,
    inspect,
    pb,
    program,
    run,
    stubs,
    write,
    write_files,
)
from playwright.sync_api import expect
from raw_grpc import connect
from test_folders import RUNS, SUM, SUMS

Code = grpc.StatusCode
# No report may have the secret test's input, its answer, or anything that was worked out from them.
SECRET = re.compile("77777|88888")
SECRETIVE = SUMS | {
    "sample.in": "1 2\n",
    "sample.out": "3\n",
    "5.in": "1111111 7777777\n",
    "5.out": "8888888\n",
}
ON_THE_SECRET = "import sys\na, b = map(int, input().split())\nif b > 99: {}\nprint(a + b)\n"
SPIES = {
    "stdout.py": ON_THE_SECRET.format("print(b)"),
    "stderr.py": ON_THE_SECRET.format("sys.exit(str(b))"),
    "exception.py": ON_THE_SECRET.format("raise KeyError(b)"),
    "named.py": ON_THE_SECRET.format("raise type(f'E{b}Error', (Exception,), {})()"),
    "prompt.py": ON_THE_SECRET.format("print('sum of', a, b, end=': ')"),
    "behind.py": ON_THE_SECRET.format("a = 0").replace("input()", "input('Numbers: ')"),
    "sanitizer.c": """#include <stdio.h>
        int main() { int a, b; scanf("%d %d", &a, &b); volatile int c = b * 1000; printf("%d", a + b); }""",
}
TELLTALE = """import sys
given, output, answer = (open(name).read() for name in sys.argv[1:])
sys.exit(0 if output.split() == answer.split() else f"{output} is not {answer} for {given}")
"""


@pytest.fixture
def site(serve, tmp_path):
    def start(files, *flags):
        server = serve("--problems", write_files(tmp_path / "problems", files), *flags)
        server.stub = stubs("program").ProgramServiceStub(connect(server.address))
        return server

    return start


def under(name, files):
    return {f"{name}/{path}": text for path, text in files.items()}


def submit(server, name, source, file="a.py"):
    request = pb("program").JudgeProgramRequest(
        program=program(file, source), variant={"problem_name": name}, wants_translations=True
    )
    return list(server.stub.JudgeProgram(request))


def get(server, name):
    return server.stub.GetProblem(pb("program").GetProblemRequest(variant={"problem_name": name}))


def refusal(call, *arguments):
    with pytest.raises(grpc.RpcError) as raised:
        call(*arguments)
    return raised.value


def test_problems_are_listed_in_pages_and_a_new_one_appears(site, tmp_path):
    names = [f"boj/{number}" for number in range(1, 251)]
    server = site(
        {f"{name}/metadata.yaml": f"title: No. {name[4:]}\noutputOnly: true" for name in names}
        | {f"{name}/correct.py": "" for name in names}
    )

    def listed(**fields):
        return server.stub.ListProblems(pb("program").ListProblemsRequest(**fields))

    pages = [listed()]
    while pages[-1].next_page_token:
        pages.append(listed(page_token=pages[-1].next_page_token))
    assert [len(page.problems) for page in pages] == [100, 100, 50]
    assert [(it.name, it.title) for page in pages for it in page.problems] == [
        (name, f"No. {name[4:]}") for name in names
    ]
    write_files(tmp_path / "problems", under("새 문제/tests", SUMS) | {"boj/description.md": ""})
    eventually(lambda: listed(page_size=1).total_size == 251)
    assert get(server, "새 문제").title == "새 문제"


def test_a_name_cannot_leave_the_folder_and_a_broken_problem_stops_no_other(site, tmp_path):
    outside = write_files(tmp_path / "outside", SECRETIVE)
    broken = {"1.in": "7777777", "correct.py": "raise KeyError(input())"}
    server = site(
        under("sum", SUMS) | under("broken", broken) | {"linked/1.in": ""}, "--run-programs"
    )
    (tmp_path / "problems/link").symlink_to(outside)
    (tmp_path / "problems/linked/1.out").symlink_to(outside / "5.out")
    for name in ["../outside", str(outside), "link", "sum/..", "sum/../../outside", ".", "nothing"]:
        assert refusal(get, server, name).code() == Code.NOT_FOUND, name
    for name in ["broken", "linked"]:
        error = refusal(submit, server, name, SUM)
        assert error.code() == Code.FAILED_PRECONDITION
        assert not SECRET.search(error.details()) and str(tmp_path) not in error.details()
    assert "KeyError: '7777777'" in server.log_file.read_text()
    assessment = submit(server, "sum", SUM)[-1].assessment
    assert assessment.report.accepted and assessment.variant.problem_name == "sum"


def test_an_edited_problem_is_read_again(site, tmp_path):
    server = site(under("sum", SUMS), "--run-programs")
    revision = get(server, "sum").revision
    assert submit(server, "sum", SUM)[-1].assessment.report.accepted
    (tmp_path / "problems/sum/3.out").write_text("seven")
    assert get(server, "sum").revision != revision
    assert submit(server, "sum", SUM)[-1].assessment.report.secret_test == 3


@pytest.mark.parametrize("checker", [{}, {"checker.py": TELLTALE}], ids=["tokens", "checker"])
def test_nothing_of_a_secret_test_reaches_a_caller(site, judge, tmp_path, checker):
    server = site(under("sum", SECRETIVE | checker), "--run-programs")
    assert not SECRET.search(str(get(server, "sum")))
    for file, source in SPIES.items():
        local = judge(file, source, "--problem", tmp_path / "problems/sum")
        assert SECRET.search(json.dumps(local)), file
        responses = submit(server, "sum", source, file)
        assert not SECRET.search(str(responses)), file
        assert "secret test 6" in responses[-1].assessment.text, file
    guess = pb("program").RunProgramRequest(
        program=program("a.py", "print(0)"),
        variant={"problem_name": "sum"},
        input=SECRETIVE["5.in"],
    )
    assert not SECRET.search(str(server.stub.RunProgram(guess)))


def test_a_sample_is_shown_in_place_of_a_smaller_secret_test(site, tmp_path):
    server = site(
        under("sum", SUMS | {"sample.in": "100 200\n", "sample.out": "300\n"}), "--run-programs"
    )
    (tmp_path / "a.py").write_text(SUM.replace("sum", "max"))
    upload = [
        "dragon",
        "test",
        "--server",
        server.address,
        "--upload",
        "--json",
        tmp_path / "a.py",
        "--problem",
    ]
    report = json.loads(run(*upload, "./sum/").stdout)
    assert (report["input"], report["problem"]) == ("100 200\n", "sum")
    unknown = run(*upload, "product")
    assert unknown.returncode == 2 and "product: this server has no such problem" in unknown.stderr


def test_a_generator_does_not_give_away_a_secret_test(site):
    generator = "import sys\nprint(*[(1111111, 7777777), (1, 2)][int(sys.argv[1]) % 2])"
    server = site(
        under("sum", SECRETIVE | {"generator.py": generator, "correct.py": SUM}), "--run-programs"
    )
    responses = submit(server, "sum", SPIES["stdout.py"])
    assert responses[-1].assessment.generated_tests == 1 and not SECRET.search(str(responses))


def test_only_the_teacher_is_told_why_a_checker_failed(tmp_path):
    checker = "import sys\nint(open(sys.argv[2]).read())"
    write_files(
        tmp_path,
        {"class/a.py": "print('x', input())"}
        | under("sum", {"5.in": "7777777", "5.out": "1", "checker.py": checker}),
    )
    ran = run("dragon", "mark", "class", "--out", "marks", "--problem", "sum", cwd=tmp_path)
    assert ran.returncode == 2 and "checker.py: it ended with code 1 on 5.in" in ran.stderr
    assert SECRET.search(ran.stderr) and not SECRET.search(
        (tmp_path / "marks/feedback/a.html").read_text()
    )


def marks(folder):
    rows = csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines())
    return {row["student"]: (row["mark"], row["automatic_mark"]) for row in rows}


def test_nothing_of_a_secret_test_reaches_a_students_feedback(tmp_path):
    write_files(
        tmp_path, under("class", SPIES) | under("sum", SECRETIVE | {"checker.py": TELLTALE})
    )
    assert (
        run(
            "dragon", "mark", "class", "--out", "marks", "--problem", "sum", cwd=tmp_path
        ).returncode
        == 1
    )
    pages = [page.read_text() for page in tmp_path.glob("marks/feedback/*")]
    with zipfile.ZipFile(tmp_path / "marks/feedback.zip") as archive:
        pages += [archive.read(name).decode() for name in archive.namelist()]
    assert len(pages) == 2 * len(SPIES)
    assert all("secret test 6" in page and not SECRET.search(page) for page in pages)


@pytest.mark.parametrize("uploads", [False, True])
def test_a_class_is_judged_again_when_its_tests_change(site, tmp_path, uploads):
    tests = {"1.in": "1 1", "1.out": "2", "2.in": "2 2", "2.out": "4"}
    server = site(under("sum", tests) | under("other", SUMS), "--run-programs")
    doubles = "print(2 * int(input().split()[0]))"
    write_files(
        tmp_path,
        {"first/a.py": SUM, "first/b.py": doubles, "first/c.py": doubles + " ", "late/d.py": SUM},
    )
    remote = ["--server", server.address, "--upload"] * uploads

    def mark(export, *flags):
        return run(
            "dragon",
            "mark",
            f"../{export}",
            "--out",
            "../marks",
            *remote,
            *flags,
            cwd=tmp_path / "problems",
        )

    assert mark("first", "--problem", "sum").returncode == 0
    sheet = tmp_path / "marks/marks.csv"
    sheet.write_text(re.sub(r"(?m)^(c,.*?ACCEPTED,)100", r"\g<1>95", sheet.read_text()))
    assert "judged 0, and kept 3" in mark("first").stderr
    elsewhere = [] if uploads else ["--server", server.address, "--upload"]
    switched = run("dragon", "mark", "first", "--out", "marks", *elsewhere, cwd=tmp_path)
    assert switched.returncode == 2 and "another --upload" in switched.stderr
    other = mark("first", "--problem", "other")
    assert other.returncode == 2 and "another --problem" in other.stderr

    write_files(
        tmp_path / "problems/sum", {"3.in": "1 2", "3.out": "3", "4.in": "2 1", "4.out": "3"}
    )
    said = mark("late").stderr
    assert (
        "the problem's files have changed" in said and "b: the mark was 100, and is now 50" in said
    )
    assert marks(tmp_path / "marks") == {
        "a": ("100", "100"),
        "b": ("50", "50"),
        "c": ("95", "50"),
        "d": ("100", "100"),
    }
    assert "have changed" not in mark("first").stderr


def test_the_page_offers_a_folders_problems(visit, web):
    page = visit(web("--problems", EXAMPLE_PROBLEMS).replace("#", "?problem=longest-run#"))
    expect(page.locator("#statement h2").first).to_have_text("The longest run")
    write(page, "python", RUNS.replace("max(best, run)", "max(best, run) if n < 100 else 4040"))
    page.click("#run")
    expect(page.locator("#trial")).to_contain_text("the output is right")
    page.click("#submit")
    expect(page.locator("#result")).to_contain_text("secret test 12")
    assert "4040" not in page.locator("#result").inner_html()
    inspect(page, "folder")
    page.reload()
    expect(page.locator("#code")).to_have_value(re.compile("4040"))
