"""The Windows binaries under Wine. `.ci/run windows-wine` builds them, and sets two variables:

`WINDOWS_BINARIES` is their folder, and `WINDOWS_TOOLS` holds Python and GCC for Windows.
"""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARIES = Path(os.environ["WINDOWS_BINARIES"])
TOOLS = Path(os.environ["WINDOWS_TOOLS"])
DRAGON, SERVER = BINARIES / "dragon.exe", BINARIES / "dragon-server.exe"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def cross_compile(source, target, *flags):
    compiler = "x86_64-w64-mingw32-" + ("gcc" if source.suffix == ".c" else "g++")
    subprocess.run([compiler, "-static", source, "-o", target, *flags], check=True)


def eventually(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="session", autouse=True)
def wine(tmp_path_factory):
    """A Windows of the tests' own, which ends with them."""
    prefix = tmp_path_factory.mktemp("wine")
    folders = [TOOLS / "python", TOOLS / "gcc/Library/mingw-w64/bin"]
    os.environ.update(
        DRAGON_NO_FIX="true",
        LC_ALL="C.UTF-8",
        WINEDEBUG="-all",
        # Wine would offer to download the first two, and hold a crashed program in the third.
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=",
        WINEPATH=";".join(map(windows_path, folders)),
        WINEPREFIX=str(prefix),
    )
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
    subprocess.run(["wine", "wineboot", "--init"], check=True, **quietly)
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    cross_compile(Path(__file__).with_name("bcryptprimitives.c"), library, "-shared")
    yield
    subprocess.run(["wineserver", "--kill"], check=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a space and Hangul in its name."""
    path = tmp_path / "내 풀이"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def spawn():
    """Starts Windows programs that end with the test."""
    processes = []

    def start(*command):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        processes.append(subprocess.Popen(["wine", *command], text=True, **pipes))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def run(*command, stdin=b""):
    """The exit code, stdout and stderr of a command. Line ends are left as they are."""
    # A Windows program that crashes has an exit code. SIGSEGV is Wine's own crash, which is rare.
    for _ in range(2):
        ran = subprocess.run(command, input=stdin, capture_output=True, timeout=600, check=False)
        if ran.returncode != -signal.SIGSEGV:
            break
    return ran.returncode, ran.stdout.decode(), ran.stderr.decode()


def dragon(*arguments, stdin=b""):
    return run("wine", DRAGON, *arguments, stdin=stdin)
