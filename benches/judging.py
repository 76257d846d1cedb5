"""How long `dragon test` takes, beside the compilations that it cannot do without."""

import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from measure import DRAGON, ROOT, Command, duration, table

PROGRAMS = ROOT / "tests/programs"
ROUNDS = 3
CLASS_SIZE = 12
RUNS = 1000
PLAIN = "g++ -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ -Wall"
SANITIZED = (
    f"{PLAIN} -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined"
    " -fno-sanitize-recover=all -fno-sized-deallocation -D_GLIBCXX_SANITIZE_VECTOR -no-pie"
)


def timed(command: Command, code: int) -> tuple[float, float]:
    """The wall and CPU seconds of a command, which must end with `code`."""

    def cpu() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    wall_before, cpu_before = time.perf_counter(), cpu()
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode != code or ended.stderr:
        raise SystemExit(f"{command} ended with {ended.returncode}: {ended.stderr}")
    return time.perf_counter() - wall_before, cpu() - cpu_before


def one_file(title: str, source: Path, code: int) -> list[str]:
    compilers: list[Command] = [
        [*flags.split(), source, "-o", source.with_suffix("")] for flags in [PLAIN, SANITIZED]
    ]
    test: Command = [DRAGON, "test", source]
    commands = [*((compiler, 0) for compiler in compilers), (test, code)]
    rounds = [[timed(*command)[0] for command in commands] for _ in range(ROUNDS)]
    plain, sanitized, whole = map(statistics.median, zip(*rounds, strict=True))
    beyond = [whole - plain - sanitized, whole - max(plain, sanitized)]
    return [title, *map(duration, [plain, sanitized, whole]), *(f"{s:+.1f} s" for s in beyond)]


def one_run(*flags: str | Path) -> float:
    """The wall seconds that one more run adds to a test of a right C program."""

    def test(runs: int) -> float:
        options = ["--problem", "squares", "--no-sanitize", "--jobs", "1", "--runs", str(runs)]
        return timed([DRAGON, "test", *options, *flags], 0)[0]

    return (test(RUNS) - test(0)) / RUNS


def sandbox(folder: Path) -> None:
    source, binary = PROGRAMS / "right/squares.list-of-directions.c", folder / "right"
    timed(["gcc", "-O2", source, "-o", binary], 0)
    rounds = [(one_run("--", binary), one_run(source)) for _ in range(ROUNDS)]
    free, confined = map(statistics.median, zip(*rounds, strict=True))
    cells = [f"{seconds * 1000:.2f} ms" for seconds in [free, confined, confined - free]]
    table("One run", ["As a command", "In the sandbox", "Difference"], [cells])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        right, wrong, wild = (Path(scratch, f"{name}.cpp") for name in "abc")
        folder = Path(scratch, "class")
        shutil.copy(PROGRAMS / "squares.cpp", right)
        wrong.write_text("#define START_POINT_NOT_MARKED\n" + right.read_text())
        wild.write_text("#define TURNS_THE_WRONG_WAY\n" + right.read_text())
        table(
            "Judging one C++ file",
            ["Program", "g++", "Sanitized g++", "`dragon test`", "Beyond both", "After the builds"],
            [
                one_file("right", right, 0),
                one_file("wrong", wrong, 1),
                one_file("wrong, and hangs off its array", wild, 1),
            ],
        )

        sandbox(Path(scratch))

        folder.mkdir()
        faulty = sorted(PROGRAMS.glob("unhinted/squares.*"))
        for number, source in enumerate([*faulty, *[right] * CLASS_SIZE][:CLASS_SIZE]):
            shutil.copy(source, folder / f"{number}{source.suffix}")
        wall, cpu = timed([DRAGON, "test", folder], 1)
        cores = len(os.sched_getaffinity(0))
        table(
            "Judging a folder",
            ["Programs", "Wall time", "CPU time", f"Use of {cores} cores"],
            [[str(CLASS_SIZE), duration(wall), duration(cpu), f"{cpu / wall / cores:.0%}"]],
        )
