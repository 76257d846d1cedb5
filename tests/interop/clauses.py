"""What the clauses of `onlyWhen` mean, written from their sentences."""

import operator
import tempfile
from functools import cache
from pathlib import Path

from conftest import run

BOUNDS = {"exactly": operator.eq, "at-least": operator.ge, "at-most": operator.le}


@cache
def shape(d, g):
    way = [d]
    for _ in range(g):
        way += [(to + 1) % 4 for to in reversed(way)]
    path = [(0, 0)]
    for to in way:
        path.append((path[-1][0] + (1, 0, -1, 0)[to], path[-1][1] + (0, -1, 0, 1)[to]))
    return path


@cache
def offsets(d, g):
    """The distinct points of a shape, and their distinct x and y."""
    return set(shape(d, g)), *(set(axis) for axis in zip(*shape(d, g), strict=True))


def points(*curves):
    return [(x + dx, y + dy) for x, y, d, g in curves for dx, dy in shape(d, g)]


# The values that a record has, given the records before it.
VALUES = {
    "query-generation": lambda own, _: [own[0]],
    "query-length": lambda own, _: [own[2]],
    "query-end": lambda own, _: [own[1] + own[2] - 1],
    "query-count": lambda _, earlier: [len(earlier) + 1],
    "shorter-than-earlier-query": lambda own, earlier: [it[2] > own[2] for it in earlier],
    "curve-generation": lambda own, _: [own[3]],
    "curve-direction": lambda own, _: [own[2]],
    "curve-count": lambda _, earlier: [len(earlier) + 1],
    "touches-x": lambda own, _: [own[0] + dx for dx in offsets(*own[2:])[1]],
    "touches-y": lambda own, _: [own[1] + dy for dy in offsets(*own[2:])[2]],
    "repeats-start": lambda own, earlier: [it[:2] == own[:2] for it in earlier],
    "lower-than-earlier-curve": lambda own, earlier: [it[3] > own[3] for it in earlier],
    "starts-on-earlier-curve": lambda own, earlier: [
        (own[0] - x, own[1] - y) in offsets(d, g)[0] for x, y, d, g in earlier
    ],
    "revisits-point": lambda own, earlier: [
        len(set(visits := points(*earlier, own))) < len(visits)
    ],
}


def records_of(text):
    return [tuple(map(int, line.split())) for line in text.splitlines()[1:]]


def allows(clause, values):
    return any(BOUNDS[clause["bound"]](value, clause["value"]) for value in values)


def meets(text, clause):
    if clause["kind"] == "right-answer":
        return allows(clause, [counts()[text]])
    records, values = records_of(text), VALUES[clause["kind"]]
    return any(allows(clause, values(own, records[:row])) for row, own in enumerate(records))


@cache
def generated(problem):
    with tempfile.TemporaryDirectory() as folder:
        run(
            "dragon",
            "generate",
            "--problem",
            problem,
            "--seed",
            "77",
            "--count",
            "2000",
            "--out",
            folder,
        )
        return [path.read_text() for path in sorted(Path(folder).glob("*.in"))]


@cache
def counts():
    inputs = generated("squares")
    answers = run("dragon", "solve", stdin="".join(inputs)).stdout.split()
    return dict(zip(inputs, map(int, answers), strict=True))


def further_inputs(problem, clause):
    """2,000 inputs. Few long ones lie outside a clause, so queries that meet it are dropped."""
    for text in generated(problem):
        kept = []
        for own in records_of(text):
            if problem == "squares" or not allows(clause, VALUES[clause["kind"]](own, kept)):
                kept.append(own)
        if kept:
            yield f"{len(kept)}\n" + "".join(" ".join(map(str, own)) + "\n" for own in kept)
