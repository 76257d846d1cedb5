"""How the time and the memory of `dragon mark` grow with the size of a class."""

import tempfile
import zipfile
from pathlib import Path

from measure import CORES, DRAGON, ROOT, duration, table, timed

# Of each ten students, seven are right and three have a known mistake.
PATTERNS = 7 * ["right/squares.list-of-directions.c"] + [
    "hinted/squares.corner-not-tested.*.c",
    "hinted/squares.last-curve-ignored.*.c",
    "hinted/squares.last-row-or-column-missed.*.c",
]


def mark(students: int, folder: Path) -> list[str]:
    export, peak = folder / f"{students}.zip", folder / "peak"
    sources = [next((ROOT / "tests/programs").glob(pattern)).read_text() for pattern in PATTERNS]
    with zipfile.ZipFile(export, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            text = f"{sources[number % len(sources)]}int student = {number};\n"
            archive.writestr(f"Student {number}_{number}_assignsubmission_file/main.c", text)
    # GNU time would give the peak of the compiler, so dragon's own is read as it runs.
    watch = '"$@" & while grep VmHWM /proc/$!/status >> "$0"; do sleep 0.2; done; wait $!'
    out = export.with_suffix("")
    wall, cpu = timed(["sh", "-c", watch, peak, DRAGON, "mark", export, "--out", out], 1)
    mib = int(peak.read_text().split()[-2]) / 1024
    return [
        str(students),
        duration(wall),
        duration(wall / students),
        f"{cpu / wall / CORES:.0%}",
        f"{mib:.0f} MiB",
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        head = ["Students", "Time", "For each", f"Use of {CORES} cores", "Peak memory"]
        table("Marking", head, (mark(students, Path(scratch)) for students in [30, 300]))
