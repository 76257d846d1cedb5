#!/usr/bin/env python3
"""Measures the figures of docs/performance.md, prints them, and writes them into that page.

Needs Linux, cargo, g++, Java, Node, GNU time, matplotlib and online-judge-tools.
"""

import argparse
import os
import re
import subprocess
from pathlib import Path

import fixing
import judging
import large
import marking
import outputs
import serving
import solving
import sources
from measure import CORES, ROOT, TABLES, build, table

PAGE = ROOT / "docs/performance.md"
PARTS = {
    part.__name__: part.main
    for part in [solving, judging, fixing, marking, sources, outputs, large, serving]
}


def describe_machine() -> None:
    def output(*command: str) -> str:
        return subprocess.check_output(command, text=True).strip()

    info = dict(re.findall(r"^(.+?)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    flags = info.get("flags", "").split()
    vectors = "AVX-512" if "avx512_vpopcntdq" in flags else "AVX2" if "avx2" in flags else "other"
    compilers = output("rustc", "--version").split()[1], output("g++", "-dumpfullversion")
    table(
        "Machine",
        ["Processor", "Cores", "Vectors", "Rust", "g++"],
        [[info.get("model name", os.uname().machine), str(CORES), vectors, *compilers]],
    )


def with_table(page: str, title: str, rows: str) -> str:
    """The page with `rows` in place of the table that follows the comment `<!-- title -->`."""
    comment = f"<!-- {title} -->\n"
    old = re.search(re.escape(comment) + r"(\|.*\n)*", page)
    if old is None:
        raise SystemExit(f"{PAGE} has no line {comment.strip()}")
    return page[: old.start()] + comment + rows + page[old.end() :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    names = parser.parse_args().only
    build()
    describe_machine()
    for name in names:
        PARTS[name]()
        for title, rows in TABLES.items():
            PAGE.write_text(with_table(PAGE.read_text(), title, rows))


if __name__ == "__main__":
    main()
