#!/usr/bin/env python3
"""Measures every figure of docs/performance.md, prints its tables and redraws its plot.

Usage: benches/run.py [solve] [judge] [large] [service]
Needs cargo, g++, GNU time and matplotlib.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import (
    BASELINES,
    DRAGON,
    ROOT,
    SERVER,
    Command,
    build,
    duration,
    race,
    run,
    table,
    with_memory,
)

# How far generation 10 reaches from its start, by direction: left, right, up, down.
REACH = [(10, 21, 37, 10), (37, 10, 21, 10), (21, 10, 10, 37), (10, 37, 10, 21)]
# The walk is left out beyond this many segments or this side of its bitmap.
WALK_SEGMENTS = 6 * 10**9
WALK_SIDE = 200_000


def queries(rng: random.Random, count: int) -> str:
    lines = (f"{rng.randint(30, 50)} {rng.randint(1, 10**9)} 50\n" for _ in range(count))
    return f"{count}\n" + "".join(lines)


def official_job(rng: random.Random) -> str:
    def curve(direction: int) -> str:
        left, right, up, down = REACH[direction]
        return f"{rng.randint(left, 100 - right)} {rng.randint(up, 100 - down)} {direction} 10\n"

    return "20\n" + "".join(curve(rng.randrange(4)) for _ in range(20))


def solve(folder: Path) -> None:
    rng, source = random.Random(1), folder / "input"

    def speeds(address: str) -> Iterator[list[str]]:
        jobs = "".join(official_job(rng) for _ in range(100_000))
        for problem, text in {"substrings": queries(rng, 10**6), "squares": jobs}.items():
            source.write_text(text)
            textbook = run([BASELINES / "textbook", problem], source)
            commands: list[Command] = [
                [BASELINES / "tuned", problem],
                [DRAGON, "solve"],
                [DRAGON, "solve", "--server", address],
            ]
            tuned, *ours = race(commands, source, 15, textbook.digest)
            for where, seconds in zip(["embedded", "loopback"], ours, strict=True):
                ratios = f"{textbook.seconds / seconds:.0f}x", f"{tuned / seconds:.2f}x"
                yield [problem, where, duration(seconds), *ratios]

    serve: Command = [SERVER, "--listen", "127.0.0.1:0", "--log-level", "error"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().split()[-1]
            table(
                "Solving",
                ["Workload", "Service", "Time", "Textbook speed", "Tuned speed"],
                speeds(address),
            )
        finally:
            server.terminate()

    def start_ups() -> Iterator[list[str]]:
        for problem in "substrings", "squares":
            sample, textbook = (
                ROOT / f"examples/{problem}.txt",
                [BASELINES / "textbook", Path(problem)],
            )
            theirs, ours = race(
                [textbook, [DRAGON, "solve"]], sample, 301, run(textbook, sample).digest
            )
            yield [problem, duration(ours), duration(theirs), f"{ours / theirs:.1f}x"]

    table("A sample, from start to exit", ["Sample", "dragon", "Textbook", "Ratio"], start_ups())

    def peaks() -> Iterator[list[str]]:
        for count in 10**6, 10**7:
            source.write_text(queries(rng, count))
            yield [f"{count:,}", f"{with_memory([DRAGON, 'solve'], source)[1]:.0f} MiB"]

    table("Peak memory of `dragon solve`", ["Queries", "Peak"], peaks())


def judge(folder: Path) -> None:
    """Full-size submissions of both problems. One in four is wrong, so it also costs hints."""
    rng = random.Random(1)
    for problem in "substrings", "squares":
        (folder / problem).mkdir()
        inputs = [
            queries(rng, 50) if problem == "substrings" else official_job(rng) for _ in range(5_000)
        ]
        lines = subprocess.check_output(
            [DRAGON, "solve"], input="".join(inputs), text=True
        ).splitlines()
        size = len(lines) // len(inputs)
        for index, text in enumerate(inputs):
            output = "\n".join(lines[index * size : (index + 1) * size]) + (
                "\n" if index % 4 else "0\n"
            )
            (folder / problem / f"{index}.in").write_text(text)
            (folder / problem / f"{index}.out").write_text(output)

    loop = """wrong=0
    for problem in substrings squares; do for input in "$1/$problem"/*.in; do
        "$0" $problem < "$input" | diff -q - "${input%.in}.out" > /dev/null || wrong=$((wrong + 1))
    done; done
    test $wrong = 2500"""
    nothing = Path("/dev/null")
    theirs = run(["sh", "-c", loop, BASELINES / "textbook", folder], nothing)
    report = subprocess.run(
        [DRAGON, "judge", folder], capture_output=True, text=True, check=False
    ).stdout
    if theirs.code != 0 or not report.endswith("7500 accepted, 2500 wrong\n"):
        raise SystemExit("the verdicts disagree")
    ours = sorted(run([DRAGON, "judge", folder], nothing).seconds for _ in range(5))[2]
    row = [duration(ours), duration(theirs.seconds), f"{theirs.seconds / ours:.0f}x"]
    table(
        "Judging 10,000 submissions", ["`dragon judge DIR`", "Textbook and `diff`", "Speed"], [row]
    )


def large(folder: Path) -> None:
    source = folder / "input"

    def cell(count: int, generation: int, spread: int) -> str:
        rng = random.Random(1)
        starts = (
            (rng.randint(-spread, spread), rng.randint(-spread, spread)) for _ in range(count)
        )
        source.write_text(
            f"{count}\n" + "".join(f"{x} {y} {rng.randrange(4)} {generation}\n" for x, y in starts)
        )
        ours, peak = with_memory([DRAGON, "solve"], source)
        if ours.seconds < 1:
            ours.seconds = race([[DRAGON, "solve"]], source, 5, ours.digest)[0]
        text = f"{'refused after ' if ours.code else ''}{duration(ours.seconds)}, {peak:.0f} MiB"
        if count << generation > WALK_SEGMENTS or 2 * spread + (4 << generation // 2) > WALK_SIDE:
            return text
        (walk,) = race([[BASELINES / "walk"]], source, 1, ours.digest)
        return f"{text} (walk {duration(walk)})"

    counts, generations = [1, 20, 1_000, 100_000], [10, 20, 28, 40, 50]
    head = ["Generation", *(f"{count:,}" for count in counts)]
    overlapping = (
        [str(g), *(cell(count, g, 1 << g // 2 - 1) for count in counts)] for g in generations
    )
    table("Overlapping curves", head, overlapping)
    strewn = ([str(g), *(cell(count, g, 10**9) for count in counts[1:])] for g in generations)
    table("Curves strewn over the plane", [head[0], *head[2:]], strewn)


def service(_: Path) -> None:
    from matplotlib import pyplot

    lines = subprocess.check_output(["cargo", "bench", "--quiet", "--bench", "service"], cwd=ROOT)
    results = [json.loads(line) for line in lines.splitlines()]
    latencies = [
        [r["latency"], f"{r['median']} µs", f"{r['p99']} µs"] for r in results if "latency" in r
    ]
    table("Round trip of one query", ["Server", "Median", "99th percentile"], latencies)

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "dragon"})
    figure, panels = pyplot.subplots(1, 2, figsize=(9, 3.2), sharey=True, layout="constrained")
    labels = {
        "batch": "Queries per batch, on one stream",
        "streams": "Streams, with batches of 4,096",
    }
    for panel, (key, label) in zip(panels, labels.items(), strict=True):
        sizes = [r[key] for r in results if key in r]
        rates = [r["rate"] / 1e6 for r in results if key in r]
        names = [f"{size:,}" for size in sizes]
        table(
            label,
            [key.capitalize(), *names],
            [["Million queries/s", *(f"{rate:.1f}" for rate in rates)]],
        )
        panel.semilogx(sizes, rates, marker="o")
        panel.set_xticks(sizes, names, fontsize=8)
        panel.minorticks_off()
        panel.set_xlabel(label)
        panel.grid(alpha=0.3)
    panels[0].set(ylabel="Million queries per second", ylim=(0, None))
    figure.savefig(ROOT / "docs/throughput.svg", metadata={"Date": None})


if __name__ == "__main__":
    parts = {part.__name__: part for part in (solve, judge, large, service)}
    if not parts.keys() >= set(sys.argv[1:]):
        raise SystemExit(__doc__)
    build()
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
