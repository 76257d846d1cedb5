"""How long a verdict takes, beside the least that any judge must do and beside `oj test`."""

import os
import shlex
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import BASELINES, CORES, DRAGON, ROOT, Command, duration, table, timed

PROGRAMS = ROOT / "tests/programs"
ROUNDS = 3
CLASS_SIZE = 30
RUNS = 1000
GXX = "g++ -O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ"

# By suffix: how a source is built and run bare, in its own folder. Like `dragon`, it runs the
# real interpreter, and not a shim or a virtual environment.
BARE = {
    ".cpp": (f"{GXX} {{}} -o program", "./program"),
    ".py": ("true", f"{Path(sys.executable).resolve()} {{}}"),
    ".java": ("cp {} Main.java && javac Main.java", "java -Xss512m -XX:+UseSerialGC Main"),
    ".js": ("true", "node {}"),
}


def write_programs(folder: Path) -> dict[str, Path]:
    """By title. Each file's name begins with its problem."""

    def write(name: str, text: str) -> Path:
        (folder / name).write_text(text)
        return folder / name

    def copy(pattern: str) -> Path:
        return Path(shutil.copy(next(PROGRAMS.glob(pattern)), folder))

    cpp = "#include <bits/stdc++.h>\n" + (PROGRAMS / "squares.cpp").read_text()
    return {
        "right C++": write("squares.right.cpp", cpp),
        "right Python": copy("right/squares.*.py"),
        "right Java": copy("right/squares.*.java"),
        "right JavaScript": copy("right/substrings.*.js"),
        "wrong C++": write(
            "squares.wrong.cpp", cpp.replace("\n", "\n#define START_POINT_NOT_MARKED\n", 1)
        ),
        "wrong Python": copy("hinted/squares.turns-the-wrong-way.*.py"),
        "wrong Java": copy("hinted/squares.x-y-swapped.*.java"),
        "wrong JavaScript": copy("hinted/substrings.length-overflow.*.js"),
    }


def floor_and_peer(source: Path) -> list[Command]:
    """One compilation, and then the 60 tests: run bare, one per core, or by `oj`."""
    build, run = (part.format(source.name) for part in BARE[source.suffix])
    start, tests = f"cd {shlex.quote(str(source.parent))} && {build}", source.name.split(".")[0]
    bare = f"ls {tests}/*.in | xargs -P {CORES} -I @ sh -c '{run} < @ || true'"
    peer = f"oj test -j {CORES} -d {tests} -c '{run}' || true"
    return [["sh", "-c", f"{start} && {{ {rest}; }} > /dev/null 2>&1"] for rest in [bare, peer]]


def medians(commands: list[tuple[Command, int]], is_cold: bool = True) -> list[float]:
    """The wall time of each command, which must give its exit code. They take turns."""
    rounds = []
    for _ in range(ROUNDS):
        if is_cold:
            shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "dragon-judge"), ignore_errors=True)
        rounds.append([timed(*command)[0] for command in commands])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def verdicts(programs: dict[str, Path]) -> Iterator[list[str]]:
    for title, source in programs.items():
        test: Command = [DRAGON, "test", "--no-fix", source]
        commands = [(test, int("wrong" in title)), *((it, 0) for it in floor_and_peer(source))]
        ours, floor, peer = medians(commands)
        yield [
            title,
            *map(duration, [ours, floor, peer]),
            f"{ours / floor:.1f}x",
            f"{peer / ours:.2f}x",
        ]


def by_a_folder(programs: dict[str, Path]) -> Iterator[list[str]]:
    """The same 60 tests as a problem's folder, which is the one that `oj` reads."""

    def row(title: str, source: Path, is_cold: bool) -> list[str]:
        folder = source.with_name(source.name.split(".")[0])
        test: Command = [DRAGON, "test", "--problem", folder, source]
        for _ in range(0 if is_cold else 3):
            timed(test, 0)
        ours, peer = medians([(test, 0), (floor_and_peer(source)[1], 0)], is_cold)
        return [title, duration(ours), duration(peer), f"{peer / ours:.2f}x"]

    yield row("right C++, after a user's first three", programs["right C++"], False)
    yield from (row(title, it, True) for title, it in programs.items() if "right" in title)


def runaways(folder: Path) -> Iterator[list[str]]:
    hog = folder / "15685.py"
    hog.write_text("input()\nrows = []\nwhile True:\n    rows.append([0] * 10000)\n")
    loop = folder / "15685.c"
    loop.write_text('#include <stdio.h>\nint main() { int n; scanf("%d", &n); for (;;); }\n')
    for title, source in {
        "Python that builds the whole string": next(PROGRAMS.glob("hinted/*builds-the-whole*.py")),
        "Python that fills the memory": hog,
        "C that loops for ever": loop,
    }.items():
        yield [title, *map(duration, timed([DRAGON, "test", "--no-fix", source], 1))]


def one_run(*flags: str | Path) -> float:
    """The wall seconds that one more run adds to a test of a right C program."""

    def test(runs: int) -> float:
        options = ["--problem", "squares", "--no-sanitize", "--jobs", "1", "--runs", str(runs)]
        return timed([DRAGON, "test", *options, *flags], 0)[0]

    return (test(RUNS) - test(0)) / RUNS


def sandbox(folder: Path) -> list[str]:
    source, binary = PROGRAMS / "right/squares.list-of-directions.c", folder / "right"
    timed(["gcc", "-O2", source, "-o", binary], 0)
    inputs = folder / "inputs"
    timed([DRAGON, "generate", "--problem", "squares", "--count", str(RUNS), "--out", inputs], 0)
    spawn: Command = [BASELINES / "spawn", binary, *inputs.glob("*.in")]
    rounds = [
        (timed(spawn, 0)[0] / RUNS, one_run("--", binary), one_run(source))
        for _ in range(3 * ROUNDS)
    ]
    bare, free, confined = map(statistics.median, zip(*rounds, strict=True))
    times = [f"{seconds * 1000:.2f} ms" for seconds in [bare, free, confined, confined - free]]
    return [*times, f"{confined / bare:.1f}x"]


def many(source: Path) -> list[str]:
    folder = source.with_name("class")
    folder.mkdir()
    for number in range(CLASS_SIZE):
        (folder / f"{number}.cpp").write_text(f"{source.read_text()}int student = {number};\n")
    ours = timed([DRAGON, "test", folder], 0)[0]
    peer = sum(timed(floor_and_peer(source)[1], 0)[0] for _ in range(CLASS_SIZE))
    return [str(CLASS_SIZE), duration(ours), duration(peer), f"{peer / ours:.1f}x"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # No precompiled header is there to begin with.
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        for problem in "squares", "substrings":
            timed(
                [DRAGON, "generate", "--problem", problem, "--complete", "--out", folder / problem],
                0,
            )
            for answer in folder.glob(f"{problem}/*.ans"):
                answer.rename(answer.with_suffix(".out"))
        programs = write_programs(folder)
        head = [
            "Program",
            "`dragon test`",
            "Floor",
            "`oj`",
            "Time over the floor",
            "Speed over `oj`",
        ]
        table("Time to a verdict", head, verdicts(programs))
        head = [
            "Program",
            "`dragon test --problem FOLDER`",
            "The compiler and `oj`",
            "Speed over `oj`",
        ]
        table("A problem's folder", head, by_a_folder(programs))
        table("Runaways", ["Program", "Wall time", "CPU time"], runaways(folder))
        head = ["Bare", "As a command", "In the sandbox", "The sandbox adds", "Time over bare"]
        table("One run", head, [sandbox(folder)])
        head = ["Programs", "`dragon test DIR`", "g++ and `oj`", "Speed"]
        table("A folder of C++", head, [many(programs["right C++"])])
