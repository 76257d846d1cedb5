"""`dragon problem`, `dragon run`, and Korean."""

import csv
import json
import re
import unicodedata

import pytest
from conftest import PROGRAMS, QUICK, ROOT, run

RIGHT = PROGRAMS / "right/squares.set-of-points.py"
Y_UP = ROOT / "examples/solutions/squares_y_up.py"
SQUARES = (ROOT / "examples/squares.txt").read_text()
KOREAN_SYSTEM = {"LANGUAGE": "", "LC_ALL": "ko_KR.UTF-8"}


def columns(text):
    return sum(1 + (unicodedata.east_asian_width(it) == "W") for it in text)


@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize(
    "flags", [["DRAGON"], ["15685"], ["squares", "--rows-first", "--rule", "sides"]]
)
def test_a_problems_examples_have_the_right_answers(locale, flags):
    text = run("dragon", "problem", *flags, "--locale", locale).stdout
    blocks = re.findall(r"^(?:Sample|예제) .*\n((?:  .*\n)+)", text, re.MULTILINE)
    assert blocks and not re.search(r"[$\\`{]", text)
    assert max(map(columns, text.splitlines())) <= 80
    for example, answer in zip(blocks[::2], blocks[1::2], strict=True):
        assert run("dragon", "solve", *flags[1:], stdin=example).stdout.split() == answer.split()


def test_run_passes_the_output_on_and_says_whether_it_is_right(tmp_path):
    right, wrong = (run("dragon", "run", source, stdin=SQUARES) for source in [RIGHT, Y_UP])
    assert (right.returncode, right.stdout, wrong.returncode) == (0, "47\n", 1)
    assert "the right output:\n  47\n" in wrong.stderr and "s of CPU time" in wrong.stderr

    (tmp_path / "pasted").write_text(
        "예제 입력 1\r\n\r\n" + SQUARES.replace(" ", "\u00a0"), "utf-16"
    )
    response = json.loads(run("dragon", "run", RIGHT, tmp_path / "pasted", "--json").stdout)
    assert (response["judgement"]["verdict"], response["expected"]) == ("VERDICT_ACCEPTED", "47\n")

    (tmp_path / "echo.py").write_text(
        "import sys\nprint(input(), end='')\nsys.stderr.write('\\x1b[2J')"
    )
    echo = run("dragon", "run", tmp_path / "echo.py", stdin="hello")
    assert (echo.returncode, echo.stdout) == (1, "hello")
    assert "no answer" in echo.stderr and "\\u{1b}[2J" in echo.stderr


def test_run_names_a_file_that_is_opened_and_quotes_a_first_line_as_it_is(tmp_path):
    opens = run("dragon", "run", PROGRAMS / "hinted/squares.input-not-read.open.py", stdin=SQUARES)
    assert "opens a file" in opens.stderr and "empty folder" in opens.stderr
    for source in "n = int(input(", "수 = int(input())":
        (tmp_path / "a.py").write_text(source)
        said = run("dragon", "run", tmp_path / "a.py", stdin="x").stderr
        assert f"  {source}" in said and "feff" not in said


def test_inputs_takes_one_file_of_any_name():
    ran = run("dragon", "test", RIGHT, "--inputs", "examples/squares.txt", "--runs", "0")
    assert "and 1 further input" in ran.stdout


def test_a_korean_system_gets_korean_except_in_data(tmp_path, serve):
    sheet, page = tmp_path / "a.csv", tmp_path / "a.html"
    upload = ["--upload", "--server", serve("--run-programs").address]
    ran = run(
        "dragon",
        "test",
        RIGHT,
        Y_UP,
        *upload,
        "--csv",
        sheet,
        "--html",
        page,
        env=KOREAN_SYSTEM,
    )
    assert "틀렸습니다" in ran.stdout and "반례" in page.read_text()
    assert list(csv.DictReader(sheet.open()))[1]["cause"].startswith("up and down")
    table = ran.stdout.splitlines()[-3:]
    assert len({columns(re.split("결과|맞았|틀렸", line)[0]) for line in table}) == 1
    axes = [line for line in ran.stdout.splitlines() if re.match(r" +정답: 정사| +y  ", line)]
    assert columns(axes[0].split("이 실수")[0]) + 1 == columns(axes[1].rsplit("y", 1)[0])

    for flags, cause in [([], "up and down"), (["--locale", "ko"], "위아래")]:
        line = run("dragon", "test", Y_UP, *QUICK, "--json", *flags, env=KOREAN_SYSTEM).stdout
        assert json.loads(line)["cause"].startswith(cause)


@pytest.mark.parametrize(
    ("command", "stdin"),
    [
        ("solve", "2\n1 1 0 0\n"),
        ("solve", "1\n1 9 1\n"),
        ("solve --rows-first", "1\n1 1 7 0\n"),
        ("solve 없음", ""),
        ("validate", "1\n1 1 0 0\r\n"),
        ("validate", "1\n0 0 1 3\n"),
        ("draw --rows-first", "1\n5 5 0 2\n"),
        ("judge - /dev/null", "1\n1 1 1\n"),
        ("judge - /dev/null", "1\n1 1 7 0\n"),
        ("test 없음.c", ""),
    ],
)
def test_what_is_said_of_a_file_has_no_english(command, stdin):
    ran = run("dragon", *command.split(), stdin=stdin, env={"DRAGON_LOCALE": "ko"})
    said = re.sub(r"dragon:|/dev/null|prints-nothing", "", ran.stdout + ran.stderr)
    assert re.search("[가-힣]{2}", said) and not re.search("[a-z]{3}", said), said


def test_the_checker_stays_english():
    ran = run("dragon", "checker", "oj", "examples/squares.txt", "/dev/null", "--locale", "ko")
    assert ran.stdout.startswith("wrong answer") and ran.stdout.isascii()
