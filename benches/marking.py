"""How the time and the memory of `dragon mark` grow with the size of a class."""

import tempfile
import zipfile
from pathlib import Path

from measure import DRAGON, ROOT, duration, table, timed

# Of each twenty students, nineteen are right and one has a slip that a fix mends.
PATTERNS = 19 * ["right/squares.list-of-directions.c"] + ["hinted/squares.last-curve-ignored.*.c"]
# The sanitizers cost the same for every student, and would only make this take longer.
LANGUAGES = "[c]\nsanitizers = false\n"


def run(export: Path) -> tuple[float, float]:
    """The seconds and the MiB that marking an export takes."""
    peak, languages = export.with_suffix(".peak"), export.with_suffix(".toml")
    languages.write_text(LANGUAGES)
    # GNU time would give the peak of the compiler, so dragon's own is read as it runs.
    watch = '"$@" & while grep -s VmHWM /proc/$!/status >> "$0"; do sleep 0.02; done; wait $!'
    flags: list[str | Path] = ["--out", export.with_suffix(""), "--languages", languages]
    wall, _ = timed(["sh", "-c", watch, peak, DRAGON, "mark", export, *flags], 1)
    return wall, int(peak.read_text().split()[-2]) / 1024


def mark(students: int, folder: Path) -> list[str]:
    export = folder / f"{students}.zip"
    sources = [next((ROOT / "tests/programs").glob(pattern)).read_text() for pattern in PATTERNS]
    with zipfile.ZipFile(export, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            text = f"{sources[number % len(sources)]}int student = {number};\n"
            archive.writestr(f"Student {number}_{number}_assignsubmission_file/main.c", text)
    first, first_mib = run(export)
    records = list(export.with_suffix("").glob("kept/students/*.json"))
    written = [record.stat().st_mtime_ns for record in records]
    second, second_mib = run(export)
    judged = sum(it.stat().st_mtime_ns != old for it, old in zip(records, written, strict=True))
    return [
        str(students),
        duration(first),
        duration(first / students),
        f"{first_mib:.0f} MiB",
        duration(second),
        f"{second_mib:.0f} MiB",
        str(judged),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        head = [
            "Students",
            "First run",
            "For each",
            "Memory",
            "Second run",
            "Memory",
            "Judged again",
        ]
        table("Marking", head, (mark(students, Path(scratch)) for students in [60, 600]))
