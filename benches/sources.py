"""How the cost of reading a source grows with its size, for ordinary and for hostile sources.

Each source is judged at 0.8 MB and at 8 MB, so a ratio of about 10 is linear. A shell stands in for
every tool, and the cost of an empty source is subtracted, so what is left is dragon's own reading.
Needs GNU time.
"""

import functools
import statistics
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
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


def cost(suffix: str, text: str) -> tuple[float, float]:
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
        command: Command = ["time", "-q", "-f", "%U %S %M", DRAGON, "test", source, *flags]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode != 1:
        raise SystemExit(f"{command} ended with {ended.returncode}: {ended.stderr}")
    user, system, kib = map(float, ended.stderr.split()[-3:])
    return user + system, kib / 1024


@functools.cache
def cost_of_empty(suffix: str) -> float:
    return cost(suffix, "")[0]


def row(kind: str, shapes: Iterable[tuple[str, str, str, str]]) -> list[str]:
    """Prints each source's figures, and sums them up. An empty source's time is taken off."""
    times, ratios, peaks = [], [], []
    for name, suffix, start, repeated in shapes:
        small, large = (cost(suffix, text_of(start, repeated, n * SMALL)) for n in [1, 10])
        less, more = (max(one[0] - cost_of_empty(suffix), 0.01) for one in [small, large])
        print(f"{name} (.{suffix}): {duration(less)}, {duration(more)}, {large[1]:.0f} MiB")
        times.append(more)
        ratios.append(more / less)
        peaks.append(large[1])
    span = f"{duration(min(times))} to {duration(max(times))}"
    return [
        f"{len(times)} {kind}",
        span,
        f"{statistics.median(ratios):.0f}x",
        f"{max(peaks):.0f} MiB",
    ]


def main() -> None:
    head = ["Sources of 8 MB", "CPU time", "Median ratio to 0.8 MB", "Highest peak"]
    table("Reading sources", head, [row("ordinary", ordinary()), row("hostile", HOSTILE)])
