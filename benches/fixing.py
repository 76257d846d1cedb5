"""What the search for a fix adds to the time of `dragon test`."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from judging import PROGRAMS, ROUNDS, write_programs
from measure import DRAGON, duration, table


def judged(source: Path, *flags: str) -> tuple[float, str]:
    """The wall seconds of one test, and what came of it."""
    start = time.perf_counter()
    ended = subprocess.run(
        [DRAGON, "test", "--json", source, *flags], capture_output=True, check=False
    )
    seconds = time.perf_counter() - start
    is_fixed = "fix" in json.loads(ended.stdout)
    return seconds, "a fix" if is_fixed else "no fix" if ended.returncode else "accepted"


def programs(folder: Path) -> dict[str, Path]:
    def faulty(pattern: str) -> Path:
        return next(PROGRAMS.glob(f"*hinted/{pattern}"))

    def slipped(pattern: str, right: str, wrong: str) -> Path:
        original = next(PROGRAMS.glob(f"right/{pattern}"))
        (folder / original.name).write_text(original.read_text().replace(right, wrong))
        return folder / original.name

    usual = write_programs(folder)
    return {
        "C++": usual["right C++"],
        "Python": usual["right Python"],
        "C, a loop that ends early": faulty("*.loop-to-99.c"),
        "C++, a count reset in its loop": faulty("*.count-reset-in-loop.cpp"),
        "C++, a cap that is too low": faulty("*.asserts.cpp"),
        "Python, a range that stops early": faulty("*.range-stops-early.py"),
        "Python, stray output and a wrong turn": faulty("*.grid-dump-and-a-wrong-turn.py"),
        "JavaScript, a bound": faulty("*.bounds-check.js"),
        "Java, a cap that is too low": faulty("*.per-character.java"),
        "Kotlin, a table's signs": slipped("*.kt", "0, -1, 0, 1", "0, 1, 0, -1"),
        "Go, a bound": slipped("*.go", "i >= 0", "i > 0"),
        "Rust, a range": slipped("*.rs", "..query", "..=query"),
        "C, a position read as a float": faulty("*.position-read-as-float.c"),
        "C++, directions not wrapped": faulty("*.direction-not-wrapped.cpp"),
        "C++, the last curve wins": faulty("*.last-curve-wins.cpp"),
        "Python, a default argument": faulty("*.default-argument.py"),
        "JavaScript, a shift of 32 bits": faulty("*.shift.js"),
        "Java, a turn that is never made": slipped("*.java", "d + turn", "d"),
    }


def rows(folder: Path) -> Iterator[list[str]]:
    sources = programs(folder)
    # The third program to include bits/stdc++.h has it precompiled, which must not fall within a row.
    for _ in range(3):
        judged(sources["C++"])
    for title, source in sources.items():
        rounds = [(judged(source, "--no-fix"), judged(source)) for _ in range(ROUNDS)]
        without, searched = (
            statistics.median(it[0] for it in own) for own in zip(*rounds, strict=True)
        )
        (outcome,) = {outcome for _, (_, outcome) in rounds}
        yield [title, outcome, duration(without), duration(searched), f"{searched / without:.1f}x"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        head = ["Program", "Outcome", "`--no-fix`", "With the search", "Ratio"]
        table("The search for a fix", head, rows(Path(scratch)))
