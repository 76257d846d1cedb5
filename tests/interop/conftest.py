"""Real processes on loopback, for the tests that need programs other than Rust's.

`.ci/run` installs those programs and puts them on the PATH with the release binaries.
"""

import importlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests/programs"
RIGHT = (PROGRAMS / "right/squares.list-of-directions.c").read_text()
Y_UP = RIGHT.replace("{0, -1, 0, 1}", "{0, 1, 0, -1}")
EXAMPLE_PROBLEMS = ROOT / "examples/problems"
# The flags for a verdict on the complete set alone.
QUICK = ["--runs", "0", "--shrink-time", "0"]
# `.ci/run` installs a current Clang here, which is not on the PATH.
CLANG = Path(os.environ.get("CLANG_PREFIX", "/usr")) / "bin"
WITH_CLANG = {"CC": f"{CLANG}/clang", "CXX": f"{CLANG}/clang++ -stdlib=libc++"}
# What the tests expect is English, on a Korean system too.
os.environ["LANGUAGE"] = "en"
# The search for a fix takes several times as long as a verdict, so only the tests of it make one.
os.environ["DRAGON_NO_FIX"] = "true"
sys.path.append(str(ROOT / "examples/python"))


def run(*command, stdin="", env=None, cwd=ROOT):
    environment = os.environ | (env or {})
    return subprocess.run(
        command,
        input=stdin,
        env=environment,
        cwd=cwd,
        text=True,
        capture_output=True,
        timeout=600,
        check=False,
    )


def write_files(folder, files):
    """Writes texts or bytes by their paths, and gives the folder."""
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def pb(name):
    """The messages of one proto file, which `.ci/run` has generated for the Python examples."""
    return stubs(name, suffix="_pb2")


def stubs(name, suffix="_pb2_grpc"):
    return importlib.import_module(f"dragon.v1.{name}{suffix}")


def program(name, source, **fields):
    return pb("program").Program(files=[{"name": name, "content": source.encode()}], **fields)


def eventually(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def is_listening(address):
    host, port = address.split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


@pytest.fixture
def spawn():
    """Starts processes that end with the test."""
    processes = []

    def start(*command, **options):
        processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


class Server:
    def __init__(self, spawn, log, flags, listen):
        command = [
            "dragon-server",
            "--listen",
            listen,
            "--metrics-listen",
            "127.0.0.1:0",
            "--log-format",
            "json",
        ]
        with log.open("w") as stderr:
            self.process = spawn(*command, *flags, stdout=subprocess.PIPE, stderr=stderr, text=True)
        self.address = self.process.stdout.readline().split()[-1]
        self.log_file = log
        self.metrics_address = self.log()[0]["address"]

    def log(self):
        return [json.loads(line) for line in self.log_file.read_text().split("\n")[:-1]]

    def metrics(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return direct.open(f"http://{self.metrics_address}/metrics").read().decode()

    def metric(self, series):
        return int(dict(line.split()[:2] for line in self.metrics().splitlines())[series])

    def items(self):
        lines = self.metrics().splitlines()
        return sum(int(line.split()[1]) for line in lines if line.startswith("dragon_items_total"))


@pytest.fixture
def serve(spawn, tmp_path):
    def start(*flags, listen="127.0.0.1:0"):
        return Server(spawn, tmp_path / f"{time.monotonic_ns()}.log", flags, listen)

    return start


@pytest.fixture
def judge(tmp_path):
    """Gives the JSON result for a source, with what was printed on stderr as `notes`."""

    def result(name, source, *flags, env=None):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        ran = run("dragon", "test", "--json", *flags, f"./{name}", cwd=tmp_path, env=env)
        assert ran.stdout, ran.stderr
        report = json.loads(ran.stdout)
        assert ran.returncode == (report["verdict"] != "VERDICT_ACCEPTED")
        return report | {"notes": ran.stderr, "verdict": report["verdict"][len("VERDICT_") :]}

    return result


@pytest.fixture
def answers_rightly(tmp_path):
    """Requires a source to build and to answer one example, where more runs would show no more."""

    def check(name, source, *flags, problem="squares", env=None):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        command = ["dragon", "run", "--json", *flags, name, ROOT / f"examples/{problem}.txt"]
        ran = run(*command, cwd=tmp_path, env=env)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        assert json.loads(ran.stdout)["judgement"]["verdict"] == "VERDICT_ACCEPTED"

    return check


def chromium(profile):
    """The command of a browser that goes nowhere but where it is sent."""
    browser = ["chromium", "--headless", "--disable-gpu", "--no-first-run", "--disable-sync"]
    browser += ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    browser += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    return [*browser, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        flags = [flag for flag in chromium("")[2:] if not flag.startswith("--user-data-dir")]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def inspect(page, name):
    """Requires a page to fit its screen and to pass axe-core. $SCREENSHOTS names a folder for its picture."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate((ROOT / "examples/node/node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate("axe.run({ preload: false })")["violations"]
    assert not [(it["id"], it["nodes"][0]["html"][:200]) for it in violations], name


@pytest.fixture
def visit(browser):
    """Opens a page, in a new browser or `beside` another page, and requires that it raises no error,
    breaks no policy and asks no other site."""
    contexts, faults = [], []

    def open_page(url, width=1280, beside=None, **options):
        if not beside:
            viewport = {"width": width, "height": 800}
            contexts.append(browser.new_context(viewport=viewport, **{"locale": "en-US"} | options))
        page = (beside.context if beside else contexts[-1]).new_page()
        own = (re.match("https?://[^/]+/", url)[0], "data:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        page.on(
            "console", lambda it: "Content Security Policy" in it.text and faults.append(it.text)
        )
        page.on("request", lambda it: it.url.startswith(own) or faults.append(it.url))
        page.goto(url)
        page.wait_for_selector("#statement :is(h2, .error)")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def web(spawn):
    """Starts `dragon web`, and gives its link."""

    def start(*flags, fixes=False):
        command = ["dragon", "web", "--port", "0", "--no-open", *flags]
        env = os.environ | {"DRAGON_NO_FIX": json.dumps(not fixes)}
        line = spawn(*command, env=env, stdout=subprocess.PIPE, text=True).stdout.readline()
        return re.fullmatch(r"open (http://127\.0\.0\.1:\d+/#token=.{22})\n", line)[1]

    return start


@pytest.fixture
def url(web):
    return web()


def write(page, language, code):
    page.select_option("#language", language)
    page.fill("#code", code)
