"""`dragon test` on Windows programs. Wine does not count a job's CPU time, so that is not tested."""

import json
import shutil
import signal
import uuid
from pathlib import Path

import pytest
from conftest import DRAGON, ROOT, cross_compile, dragon, eventually, run

PROGRAMS = ROOT / "tests/programs"
SQUARES = ["test", "--problem", "squares", "--runs", "3"]
PATIENT = [*SQUARES, "--time-limit", "60"]
# Failing runs are slow, and their inputs need no shrinking.
BRIEF = ["--shrink-time", "0.1"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("programs")
    cross_compile(PROGRAMS / "squares.cpp", path / "right.exe")
    cross_compile(PROGRAMS / "squares.cpp", path / "틀린 답.exe", "-DY_AXIS_FLIPPED")
    cross_compile(Path(__file__).with_name("faulty.c"), path / "faulty.exe")
    return path


@pytest.fixture(autouse=True)
def programs(built, folder):
    shutil.copytree(built, folder, dirs_exist_ok=True)


def report(*arguments):
    code, out, err = dragon(arguments[0], "--json", *arguments[1:])
    assert code != 2, err
    result = json.loads(out)
    assert code == (result["verdict"] != "VERDICT_ACCEPTED")
    return result


def is_running(mark):
    def has_mark(path):
        try:
            return mark.encode() in path.read_bytes()
        except OSError:
            return False

    return any(map(has_mark, Path("/proc").glob("[0-9]*/cmdline")))


def test_a_right_program_is_accepted_although_it_prints_crlf():
    assert run("wine", "right.exe", stdin=b"1\n3 3 0 1\n")[1] == "0\r\n"
    result = report(*PATIENT, "--", "right.exe")
    assert result["verdict"] == "VERDICT_ACCEPTED"
    assert result["testsPassed"] == result["tests"]


def test_a_wrong_program_gets_its_hint_and_a_line_that_cmd_repeats(monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")
    result = report(*PATIENT, "--", ".\\틀린 답.exe", "a&b", 'say "x"')
    assert [hint["code"] for hint in result["hints"]] == ["y-axis-flipped"]
    # Wine cannot read Hangul from a batch file. A variable is expanded before its line is parsed.
    monkeypatch.setenv("REPEAT", result["repeat"])
    Path("again.bat").write_text("@%REPEAT%\r\n")
    again = json.loads(run("wine", "cmd", "/c", "again.bat")[1])
    assert (again["input"], again["repeat"]) == (result["input"], result["repeat"])


@pytest.mark.parametrize(
    ("fault", "detail"),
    [("crash", "exception 0xC0000005 (access violation)"), ("exit", "exit code 3")],
)
def test_a_crash_is_named(fault, detail):
    result = report(*PATIENT, *BRIEF, "--", "faulty.exe", fault)
    assert (result["verdict"], result["detail"]) == ("VERDICT_RUNTIME_ERROR", detail)


def test_memory_is_measured():
    result = report(*PATIENT, *BRIEF, "--memory-limit", "200", "--", "faulty.exe", "hog")
    assert result["verdict"] == "VERDICT_MEMORY_LIMIT"


def test_a_hanging_program_is_ended_with_its_child():
    mark = uuid.uuid4().hex
    result = report(*SQUARES, *BRIEF, "--time-limit", "2", "--", "faulty.exe", "family", mark)
    assert result["verdict"] == "VERDICT_TIME_LIMIT"
    assert Path("child-started").exists()
    eventually(lambda: not is_running(mark))


# Wine turns SIGINT into Ctrl-C.
@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_nothing_outlives_dragon(spawn, stop, code):
    mark = uuid.uuid4().hex
    process = spawn(DRAGON, *SQUARES, "--time-limit", "600", "--", "faulty.exe", "family", mark)
    eventually(Path("child-started").exists)
    assert is_running(mark)
    process.send_signal(stop)
    assert process.wait(60) == code
    eventually(lambda: not is_running(mark))


def test_python_is_found_under_its_windows_name():
    shutil.copy(PROGRAMS / "right/substrings.generator.py", "용 곡선.py")
    assert report("test", "용 곡선.py", "--runs", "3")["verdict"] == "VERDICT_ACCEPTED"


@pytest.mark.parametrize("name", ["range-stops-early.py", "row-minus-1-wraps.c"])
def test_a_fix_is_found(monkeypatch, name):
    monkeypatch.delenv("DRAGON_NO_FIX")
    shutil.copy(PROGRAMS / f"unhinted/squares.{name}", name)
    (edit,) = report(*SQUARES, name, *BRIEF)["fix"]["edits"]
    assert "for " in edit["before"]


def test_c_gets_the_judges_stack_and_what_is_skipped_is_said_once():
    source = (PROGRAMS / "right/squares.rotates-points.c").read_text().replace("main(", "solve(")
    # The default stack is 2 MiB.
    large_frame = "int main(void) { volatile char a[8 << 20]; a[0] = 0; solve(); return a[0]; }"
    for name in ["큰 배열.c", "again.c"]:
        Path(name).write_text(f"{source}\n{large_frame}\n")
    code, _, err = dragon("test", "*.c", "--runs", "3")
    assert code == 0, err
    assert (err.count("Landlock"), err.count("sanitizer")) == (1, 1)


def test_a_long_has_the_judges_64_bits():
    source = (PROGRAMS / "right/squares.rotates-points.c").read_text().replace("main(", "solve(")
    check = """int main(void) {
        char text[32];
        long wide = 1L << 40;
        sprintf(text, "%ld", wide);
        solve();
        return text[12] != '6' || sizeof wide != 8;
    }"""
    Path("a.c").write_text(f"{source}\n{check}\n")
    Path("input").write_text("1\n3 3 0 1\n")
    code, out, err = dragon("run", "a.c", "input")
    assert (code, out.strip()) == (0, "0"), err


def test_a_compile_error_names_the_users_file():
    Path("안 됨.cpp").write_text("int main() { return missing; }")
    code, out, _ = dragon("test", "--problem", "squares", "안 됨.cpp")
    assert code == 1
    assert "안 됨.cpp:1" in out
