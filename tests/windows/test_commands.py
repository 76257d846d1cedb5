"""The commands that run no program print and write the same on Windows as on Linux."""

import shutil
import signal
from pathlib import Path

import pytest
from conftest import ROOT, SERVER, dragon, run

CASES = sorted(ROOT.glob("tests/cases/*/*.in"))
SQUARES = ROOT / "examples/squares.txt"


def same_as_on_linux(*arguments, stdin=b""):
    ran = dragon(*arguments, stdin=stdin)
    assert ran == run("dragon", *arguments, stdin=stdin)
    return ran


def files_under(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("kind", ["answered", "refused"])
def test_solve(folder, kind):
    cases = [case for case in CASES if case.parent.name == kind]
    assert cases
    for case in cases:
        shutil.copy(case, "입력 1.txt")
        code, _, _ = same_as_on_linux("solve", "입력 1.txt")
        assert (code == 2) == (kind == "refused"), case


def test_solve_counts_a_large_job_from_stdin():
    assert dragon("solve", stdin=b"1\r\n0 0 0 50\r\n")[:2] == (0, "562902541328576\n")


def test_wildcards_are_expanded_although_the_shell_leaves_them(folder):
    for name in ["가.in", "나.in"]:
        shutil.copy(SQUARES, name)
    assert dragon("solve", "*.in") == (0, "47\n47\n", "")


@pytest.mark.parametrize(("output", "judged", "checked"), [(b"47\r\n", 0, 0), (b"4\r\n", 1, 1)])
def test_judge_and_checker(folder, output, judged, checked):
    shutil.copy(SQUARES, "입력 1.in")
    Path("출력 1.out").write_bytes(output)
    assert same_as_on_linux("judge", "입력 1.in", "출력 1.out")[0] == judged
    assert same_as_on_linux("checker", "oj", "입력 1.in", "출력 1.out")[0] == checked


@pytest.mark.parametrize("problem", ["substrings", "squares"])
@pytest.mark.parametrize(
    "command",
    [
        "generate --seed 7 --count 100",
        "generate --complete",
        "package --format kattis",
        "package --format dmoj",
    ],
)
def test_written_files(folder, problem, command):
    arguments = [*command.split(), "--problem", problem, "--out"]
    assert dragon(*arguments, "윈 도\\dragon")[0] == 0
    assert run("dragon", *arguments, "linux/dragon")[0] == 0
    assert files_under("윈 도") == files_under("linux") != {}


def test_validate_and_draw():
    assert same_as_on_linux("validate", stdin=SQUARES.read_bytes())[0] == 0
    assert same_as_on_linux("draw", stdin=SQUARES.read_bytes())[0] == 0


def test_korean_and_marking(folder):
    assert "드래곤 커브" in same_as_on_linux("problem", "15685", "--locale", "ko")[1]
    Path("반/학생").mkdir(parents=True)
    Path("반/학생/보고서.pdf").touch()
    shutil.make_archive("반", "zip", "반")
    Path("반/다른 학생").mkdir()
    for export in "반", "반.zip":
        assert dragon("mark", export, "--out", "성적", "--locale", "ko")[0] == 1
    assert "제출한 파일: 보고서.pdf" in Path("성적/feedback/학생.html").read_text()


def test_a_class_is_not_run_without_a_sandbox_unless_the_teacher_says_so(folder):
    Path("class").mkdir()
    Path("class/a.c").write_text('#include <stdio.h>\nint main() { puts("0"); }')
    command = ["mark", "class", "--out", "marks", "--problem", "squares"]
    code, _, said = dragon(*command)
    assert code == 2 and "--no-sandbox" in said and not Path("marks").exists()
    assert dragon(*command, "--no-sandbox")[0] == 1
    assert "judged 0" in dragon(*command)[2]


def test_the_server_answers_over_tls_and_drains_on_ctrl_c(folder, spawn):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    assert run("openssl", *request.split(), *extensions.split())[0] == 0
    tls = ["--tls-cert", "cert.pem", "--tls-key", "key.pem"]
    server = spawn(SERVER, "--listen", "127.0.0.1:0", *tls)
    remote = ["--server", server.stdout.readline().split()[-1], "--ca-cert", "cert.pem"]
    assert dragon("solve", *remote, stdin=SQUARES.read_bytes()) == (0, "47\n", "")
    assert run("dragon", "solve", *remote, SQUARES) == (0, "47\n", "")
    assert dragon("health", *remote)[0] == 0
    # Wine turns this signal into Ctrl-C.
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0
    assert "draining" in server.stderr.read()
