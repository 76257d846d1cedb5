"""Looks for holes in the tests, by judging small changes to right solutions.

Each change to a C solution of tests/programs/right makes a mutant. One that `dragon test` accepts
is a survivor, and is then run on far more inputs. If one of those shows it to be wrong, the tests
have a hole: its change and that input are printed, and the exit code is 1.
"""

import argparse
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SOLUTIONS = Path(__file__).resolve().parents[1] / "tests/programs/right"
PROBLEMS = ["squares", "substrings"]
# Another seed than the judge's own, so that the search tries other inputs.
SEARCH_SEED = 15685

OPERAND = r"(?<![\w\]).])(\w+)"
# Each is a pattern, and what a match may be replaced by.
CHANGES = [
    (r"(?<![<>])<(?![<=])", ["<="]),
    (r"(?<![<>-])>(?![>=])", [">="]),
    (r"(?<![<>])([<>])=", [r"\1"]),
    (r"\blong long\b", ["int"]),
    (r"\bint\b(?! main)", ["short", "char"]),
    (OPERAND + r" (-|/|%|<<|>>|<|<=|>) (\w+)\b(?![\[(])", [r"\3 \2 \1"]),
    (r"\[(\w+)\]\[(\w+)\]", [r"[\2][\1]"]),
    (r"\((\w+), (\w+)\b", [r"(\2, \1"]),
    (r"(?m)(?<=    )(?!for |int |long |unsigned )\S.*;$", [";"]),
]
# Comments, directives and literals are left alone.
NOT_CODE = r"""(?m)//.*|^#.*|"(?:\\.|[^"])*"|'(?:\\.|[^'])'"""


@dataclass(frozen=True)
class Mutant:
    problem: str
    description: str
    text: str


def edits(code: str) -> Iterator[tuple[re.Match[str], str]]:
    for number in re.finditer(r"(?<![\w.])\d+", code):
        yield from ((number, str(int(number[0]) + step)) for step in (-1, 1))
    for pattern, replacements in CHANGES:
        for found in re.finditer(pattern, code):
            yield from ((found, found.expand(new)) for new in replacements)


def mutants(path: Path) -> Iterator[Mutant]:
    text = path.read_text()
    code = re.sub(NOT_CODE, lambda found: "$" * len(found[0]), text)
    for found, new in edits(code):
        line = text.count("\n", 0, found.start()) + 1
        old = text[found.start() : found.end()]
        changed = text[: found.start()] + new + text[found.end() :]
        if changed != text:
            yield Mutant(path.name.split(".")[0], f"{path.name}:{line}: {old} -> {new}", changed)


@cache
def tests(folder: Path) -> list[tuple[Path, list[bytes]]]:
    inputs = sorted(folder.glob("*.in"))
    return [(path, path.with_suffix(".ans").read_bytes().split()) for path in inputs]


def first_failure(program: Path, folder: Path) -> Path | None:
    """Runs a program bare, which is much quicker than having each failure explained."""
    for path, answers in tests(folder):
        with path.open() as stdin, tempfile.TemporaryFile() as stdout:
            try:
                code = subprocess.run(
                    program, stdin=stdin, stdout=stdout, stderr=stdout, timeout=2, check=False
                ).returncode
            except subprocess.TimeoutExpired:
                return path
            stdout.seek(0)
            if code != 0 or stdout.read(1 << 16).split() != answers:
                return path
    return None


def fate(mutant: Mutant, inputs: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "mutant.c"), Path(folder, "mutant")
        source.write_text(mutant.text)
        if subprocess.run(
            ["gcc", "-O2", "-w", source, "-o", program], capture_output=True, check=False
        ).returncode:
            return "not compiled"
        if first_failure(program, inputs / mutant.problem / "complete"):
            return "rejected"
        judge = ["dragon", "test", "--json", "--jobs", "1", "--shrink-time", "0"]
        judged = subprocess.run(
            [*judge, "--problem", mutant.problem, str(source)], capture_output=True, check=False
        )
        if json.loads(judged.stdout)["verdict"] != "VERDICT_ACCEPTED":
            return "rejected"
        if failure := first_failure(program, inputs / mutant.problem / "search"):
            print(
                f"{mutant.description} is accepted, but fails on\n{failure.read_text()}", flush=True
            )
            return "survived, but wrong"
        return "survived"


def limit_files() -> None:
    """Keeps a mutant that prints for ever from filling the disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 26, 1 << 26))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="judge only this many mutants")
    parser.add_argument("--seed", type=int, default=1, help="which ones")
    parser.add_argument("--search", type=int, default=3000, help="inputs for each survivor")
    flags = parser.parse_args()

    solutions = sorted(SOLUTIONS.glob("*.c"))
    chosen = [mutant for path in solutions for mutant in mutants(path)]
    if flags.sample:
        chosen = random.Random(flags.seed).sample(chosen, flags.sample)
    with tempfile.TemporaryDirectory() as folder:
        for problem in PROBLEMS:
            generate = ["dragon", "generate", "--problem", problem, "--out"]
            search = ["--seed", str(SEARCH_SEED), "--count", str(flags.search)]
            for name, which in [("complete", ["--complete"]), ("search", search)]:
                subprocess.run(
                    [*generate, f"{folder}/{problem}/{name}", *which],
                    capture_output=True,
                    check=True,
                )
        with ProcessPoolExecutor(os.cpu_count(), initializer=limit_files) as pool:
            fates = Counter(pool.map(fate, chosen, [Path(folder)] * len(chosen)))
    print(
        json.dumps(
            {"solutions": len(solutions), "mutants": len(chosen)} | dict(sorted(fates.items()))
        )
    )
    return 1 if fates["survived, but wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
