"""Runs each `console` block of the README and the docs, and compares what it prints.

A line of `...` stands for any lines, and `...` within a line for any text. A command
must exit with 0, unless it ends in a comment such as `# exits with 1`.
"""

import re
import shutil
import subprocess

import pytest
from conftest import ROOT

PAGES = [
    page
    for page in [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
    if "```console" in page.read_text()
]


def steps(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", step).groups()


def pattern(expected):
    lines = expected.splitlines(keepends=True)
    return "".join(
        "(?:.*\n)*" if line == "...\n" else re.escape(line).replace(r"\.\.\.", ".*")
        for line in lines
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_the_page_says(page, serve, tmp_path, monkeypatch):
    monkeypatch.delenv("DRAGON_NO_FIX")
    shutil.copytree(
        ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules")
    )
    address = serve("--run-programs").address
    for command, expected in steps(page):
        is_cargo = command.startswith("cargo")
        ran = subprocess.run(
            ["bash", "-c", command.replace("127.0.0.1:50051", address)],
            cwd=ROOT if is_cargo else tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_cargo else subprocess.STDOUT,
            text=True,
            timeout=1200,
            check=False,
        )
        assert re.fullmatch(pattern(expected), ran.stdout), f"$ {command}\n{ran.stdout}"
        code = re.search(r"# exits with (\d+)$", command)
        assert ran.returncode == (int(code[1]) if code else 0), f"$ {command}"
