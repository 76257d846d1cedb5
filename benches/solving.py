"""The speed, start-up time and memory of `dragon solve`, beside C++ programs that have no RPC."""

import contextlib
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import (
    BASELINES,
    DRAGON,
    ROOT,
    SERVER,
    Command,
    duration,
    race,
    run,
    table,
    with_memory,
)
from workloads import job, queries

ROUNDS = 25
SOLVE: Command = [DRAGON, "solve"]


@contextlib.contextmanager
def loopback_server(*serve: str | Path) -> Iterator[str]:
    """Starts a server, and gives the last word of the first line that it prints."""
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def speeds(workloads: dict[str, str], source: Path, address: str) -> Iterator[list[str]]:
    for problem, text in workloads.items():
        source.write_text(text)
        textbook = run([BASELINES / "textbook", problem], source)
        with loopback_server(BASELINES / "socket", "serve", BASELINES / "tuned", problem) as port:
            commands: list[Command] = [
                [BASELINES / "tuned", problem],
                SOLVE,
                [BASELINES / "socket", "call", port],
                [*SOLVE, "--server", address],
            ]
            tuned, embedded, tuned_remotely, remote = race(
                commands, source, ROUNDS, textbook.digest
            )
        source.write_text(text, newline="\r\n")
        tuned_on_crlf, ours_on_crlf = race(commands[:2], source, ROUNDS, textbook.digest)
        for how, seconds, theirs in [
            ("embedded", embedded, tuned),
            ("loopback", remote, tuned_remotely),
            ("embedded, CRLF", ours_on_crlf, tuned_on_crlf),
        ]:
            ratios = f"{theirs / seconds:.2f}x", f"{textbook.seconds / seconds:.0f}x"
            yield [problem, how, duration(seconds), duration(theirs), *ratios]


def start_up(problem: str) -> list[str]:
    sample = ROOT / f"examples/{problem}.txt"
    textbook: Command = [BASELINES / "textbook", problem]
    theirs, ours = race([textbook, SOLVE], sample, 301, run(textbook, sample).digest)
    return [problem, duration(ours), duration(theirs)]


def peak(text: str, source: Path) -> str:
    source.write_text(text)
    result, mib = with_memory(SOLVE, source)
    if result.code != 0:
        raise SystemExit(f"dragon solve ended with {result.code}")
    return f"{mib:.0f} MiB"


def main() -> None:
    rng = random.Random(1)
    workloads = {
        "substrings": queries(rng, 10**6),
        "squares": "".join(job(rng) for _ in range(10**5)),
    }
    serve: Command = [SERVER, "--listen", "127.0.0.1:0", "--log-level", "error"]
    with tempfile.TemporaryDirectory() as scratch, loopback_server(*serve) as address:
        source = Path(scratch, "input")
        table(
            "Solving",
            ["Workload", "Service", "`dragon`", "Tuned", "Speed over tuned", "Over textbook"],
            speeds(workloads, source, address),
        )
        table("Start-up", ["Sample", "`dragon`", "Textbook"], map(start_up, workloads))
        table(
            "Memory",
            ["Workload", "Once", "Ten times over"],
            (
                [name, peak(text, source), peak(10 * text, source)]
                for name, text in workloads.items()
            ),
        )
