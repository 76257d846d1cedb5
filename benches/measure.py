"""Builds the programs, and times them as whole processes, from file to file."""

import hashlib
import itertools
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DRAGON = ROOT / "target/release/dragon"
SERVER = ROOT / "target/release/dragon-server"
BASELINES = ROOT / "target/baselines"
CORES = len(os.sched_getaffinity(0))

Command = Sequence[str | Path]

# The tables that have been measured, by title.
TABLES: dict[str, str] = {}


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    BASELINES.mkdir(exist_ok=True)
    fastest = ["-O3", "-march=native"]
    for name, flags in {
        "textbook": ["-O2"],
        "tuned": fastest,
        "walk": fastest,
        "spawn": ["-O2"],
        "socket": ["-O2", "-pthread"],
    }.items():
        source = ROOT / f"benches/baseline/{name}.cpp"
        subprocess.run(["g++", *flags, source, "-o", BASELINES / name], check=True)


@dataclass
class Run:
    seconds: float
    code: int
    digest: bytes


def run(command: Command, source: Path) -> Run:
    with source.open() as stdin, tempfile.TemporaryFile() as stdout:
        start = time.perf_counter()
        ended = subprocess.run(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, check=False
        )
        seconds = time.perf_counter() - start
        stdout.seek(0)
        return Run(seconds, ended.returncode, hashlib.file_digest(stdout, "sha256").digest())


def timed(command: Command, code: int) -> tuple[float, float]:
    """The wall and CPU seconds of a command, which must end with `code`."""

    def cpu() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    wall_before, cpu_before = time.perf_counter(), cpu()
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode != code:
        raise SystemExit(f"{command} ended with {ended.returncode}: {ended.stderr}")
    return time.perf_counter() - wall_before, cpu() - cpu_before


def with_memory(command: Command, source: Path) -> tuple[Run, float]:
    """A run and its peak MiB. GNU time reads it, as a child of Python starts with Python's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        result = run(["time", "-q", "-f", "%M", "-o", report.name, *command], source)
        return result, int(report.read()) / 1024


def race(commands: Sequence[Command], source: Path, rounds: int, digest: bytes) -> list[float]:
    """Median seconds. The commands take turns, so that the machine's noise falls on all."""
    runs = [[run(command, source) for command in commands] for _ in range(rounds)]
    if any(one.code != 0 or one.digest != digest for turn in runs for one in turn):
        raise SystemExit(f"the programs disagree on {source}")
    return [statistics.median(one.seconds for one in own) for own in zip(*runs, strict=True)]


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"
    return f"{seconds:.1f} s"


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints a table in Markdown as its rows are measured, and keeps it in `TABLES`."""
    print(f"\n### {title}\n")
    TABLES[title] = ""
    for row in itertools.chain([head, ["---"] * len(head)], rows):
        line = f"| {' | '.join(row)} |"
        print(line, flush=True)
        TABLES[title] += line + "\n"
