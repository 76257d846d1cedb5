#!/usr/bin/env python3
"""How the cost of reading a source grows with its size, for ordinary and for hostile sources.

Each source is judged at 0.8 MB and at 8 MB, so a ratio of about 10 is linear. A shell stands in for
every tool, and the cost of an empty source is subtracted, so what is left is dragon's own reading.
Needs GNU time.
"""

import argparse
import functools
import itertools
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import DRAGON, ROOT, Command, duration, table

SMALL = 800_000
LANGUAGES = ["c", "c++", "c++20", "rust", "java", "kotlin", "go", "python", "javascript"]
# The build warns of hundreds of lines that are far down in the source.
STAND_IN = """
tools = ["sh"]
real = []
has_cache = false
build = '''{tool} -c 'seq -f "$0:%.0f:1: warning: w [-Wformat]" 9000000 9000400' {source}'''
run = "{tool} -c 'echo 1'"
"""
# A name, a suffix, what comes first, and what is then repeated with a new number for each `@`.
HOSTILE = [
    ("`import a.a.a…`", "py", "import a", ".a"),
    ("`from a.a… import a,a…`", "py", "from " + "a." * 9999 + "a import a", ",a"),
    ("Distinct imports", "py", "", "import a@.b.c\n"),
    ("Calls at the top level", "py", "def f(): pass\n", "f()\n"),
    ("Nested f-strings", "py", "", 'f"{'),
    ("`#if 1`", "c", "", "#if 1\n"),
    ("`#include`", "c", "", '#include "a@.h"\n'),
    ("Unclosed comments", "c", "", "/* "),
    ("Openings on one line", "c", "", 'fopen("a.txt","r");'),
    ("Distinct globals", "c", "", "int a@;"),
    ("Semicolons", "cpp", "", ";"),
    ("Operators", "cpp", "", "<-"),
    ("Unclosed raw strings", "cpp", "", 'R"a('),
    ("`package a.b`", "java", "", "package a.b\n"),
    ("`a.a.a…`", "java", "a", ".a"),
    ("Distinct dotted names", "java", "", "a@.b.c.d;"),
    ("Nested classes with `main`", "java", "", "class A{void main()"),
    ("`fun fun…`", "kt", "", "fun "),
    ("`var (var (…`", "go", "", "var ("),
    ("A long import path", "go", 'import "', "a/"),
    ("`mod a;`", "rs", "", "mod a@;"),
    ("Hashes", "rs", "r" + "#" * 9999 + '"', '"' + "#" * 9998),
    ("`require`", "js", "", "require('./a@');"),
    ("Unclosed regular expressions", "js", "", "=/["),
]


def ordinary() -> Iterator[tuple[str, str, str, str]]:
    for suffix in ["c", "java", "py", "js", "rs"]:
        program = min((ROOT / "tests/programs/right").glob(f"*.{suffix}"))
        yield "A solution, repeated", suffix, "", program.read_text()
    yield "A table of answers", "cpp", "int main() {} int table[] = {", "@, "


def text_of(start: str, repeated: str, size: int) -> str:
    if "@" not in repeated:
        return start + repeated * ((size - len(start)) // len(repeated.encode()))
    count = (size - len(start)) // (len(repeated) + 6)
    return start + "".join(repeated.replace("@", f"{number:07}") for number in range(count))


def cost(dragon: Path, suffix: str, text: str) -> tuple[float, float]:
    """The CPU seconds and the peak MiB of judging one source."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"a.{suffix}")
        source.write_text(text)
        languages = Path(folder, "languages.toml")
        languages.write_text("".join(f'["{name}"]{STAND_IN}' for name in LANGUAGES))
        flags: Command = [
            "--runs",
            "0",
            "--shrink-time",
            "0",
            "--no-sanitize",
            "--languages",
            languages,
        ]
        command: Command = ["time", "-q", "-f", "%U %S %M", dragon, "test", source, *flags]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode != 1:
        raise SystemExit(f"{command} ended with {ended.returncode}: {ended.stderr}")
    user, system, kib = map(float, ended.stderr.split()[-3:])
    return user + system, kib / 1024


@functools.cache
def cost_of_empty(dragon: Path, suffix: str) -> tuple[float, float]:
    return cost(dragon, suffix, "")


def row(dragon: Path, name: str, suffix: str, start: str, repeated: str) -> list[str]:
    empty = cost_of_empty(dragon, suffix)
    small, large = (cost(dragon, suffix, text_of(start, repeated, n * SMALL)) for n in [1, 10])
    seconds = [max(one[0] - empty[0], 0.01) for one in [small, large]]
    mib = [max(one[1] - empty[1], 1) for one in [small, large]]
    times = [*map(duration, seconds), f"{seconds[1] / seconds[0]:.1f}"]
    return [name, f"`.{suffix}`", *times, f"{mib[1]:.0f}", f"{mib[1] / mib[0]:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dragon", nargs="?", type=Path, help="by default, a new release build")
    dragon = parser.parse_args().dragon
    if dragon is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    table(
        "Reading sources",
        ["Source", "Suffix", "CPU at 0.8 MB", "At 8 MB", "Ratio", "MiB at 8 MB", "Ratio"],
        (row(dragon or DRAGON, *shape) for shape in itertools.chain(ordinary(), HOSTILE)),
    )


if __name__ == "__main__":
    main()
