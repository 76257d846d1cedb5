"""`dragon mark`, on exports as course sites make them."""

import csv
import io
import json
import os
import shutil
import signal
import stat
import subprocess
import unicodedata
import zipfile

import pytest
from conftest import PROGRAMS, ROOT, eventually, inspect, run

RIGHT = (PROGRAMS / "right/squares.list-of-directions.c").read_text()
SLIP = (PROGRAMS / "hinted/squares.last-curve-ignored.loop-from-1.c").read_text()
EDGE = (PROGRAMS / "hinted/squares.last-row-or-column-missed.loop-to-99.c").read_text()
OTHER = (PROGRAMS / "right/substrings.lowest-bit.c").read_text()
BROKEN = "int main() { 15685 }"


class Cp949(zipfile.ZipInfo):
    """A name as Korean Windows writes it."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("cp949"), self.flag_bits


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in entries.items():
            archive.writestr(name, text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file"


def rows(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return {row["id"] or row["student"]: row for row in csv.DictReader(sheet)}


def mark(folder, entries, *flags):
    (folder / "export.zip").write_bytes(zipped(entries))
    return run("dragon", "mark", "export.zip", "--out", "out", *flags, cwd=folder)


def lookup_table(folder):
    run("dragon", "generate", "--problem", "squares", "--complete", "--out", folder)
    table = {it.read_text(): it.with_suffix(".ans").read_text() for it in folder.glob("*.in")}
    cases = "".join(
        f"if (!strcmp(s, {json.dumps(a)})) return !puts({json.dumps(b)});" for a, b in table.items()
    )
    return f'#include <stdio.h>\n#include <string.h>\nchar s[999];int main() {{ fread(s, 1, 998, stdin); {cases} puts("?"); }}'


def test_everyone_in_a_moodle_export_gets_a_row_and_a_page(tmp_path, browser):
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.c": RIGHT})})})})
    ran = mark(
        tmp_path,
        {
            Cp949(f"{moodle('학생 가', 1)}/과제.zip"): zipped(
                {Cp949("과제/풀이.c"): RIGHT, "__MACOSX/._a.c": "x", "과제/other.c": OTHER}
            ),
            unicodedata.normalize(
                "NFD", f"{moodle('학생 가', 2)}_/hw.c.txt"
            ): f"// mine\n{RIGHT.replace('  ', ' ')}",
            f"{moodle('Slip', 3)}_main.c": SLIP,
            f"{moodle('Edge', 4)}/{'a-long-folder/' * 6}main.c": EDGE,
            f"{moodle('Table', 5)}/main.c": lookup_table(tmp_path / "tests"),
            f"{moodle('=Paper;=1', 6)}/<b>report.pdf": "%PDF",
            f"{moodle('Bad zip', 7)}/hw.zip": "PK",
            f"{moodle('Borrower', 8)}/main.c": f'#include "../{moodle("Edge", 4)}/main.c"',
            link(f"{moodle('Link', 9)}/main.c"): "/etc/passwd",
            f"{moodle('Escape', 10)}/../../escaped.c": RIGHT,
            f"{moodle('Deep', 11)}/hw.zip": deep,
            f"{moodle('Bomb', 12)}/hw.zip": zipped({f"{it}.c": " " * (7 << 20) for it in range(6)}),
            f"{moodle('Empty', 13)}/": "",
        },
        "--seed",
        "1",
    )
    out = tmp_path / "out"
    found = rows(out)
    assert (ran.returncode, len(found)) == (1, 13), ran.stderr
    assert [found[it]["student"] for it in "12"] == ["학생 가"] * 2
    assert [found[it]["file"] for it in "12"] == ["과제.zip/과제/풀이.c", "hw.c.txt"]
    assert [found[it]["same_as"] for it in "123"] == ["학생 가 (2)", "학생 가 (1)", ""]
    marks = {number: int(row["mark"]) for number, row in found.items() if row["mark"]}
    assert [marks.pop(it) for it in "1258"] == [100, 100, 0, 0] and found["5"][
        "tests_passed"
    ] == "60"
    for number, given in marks.items():
        public = 100 * int(found[number]["tests_passed"]) // 60
        assert public / 2 < given <= min(public, 90)
    for number, cause in {
        6: "report.pdf",
        7: "could not read hw.zip",
        9: "link",
        10: "leaves",
        11: "deep",
        12: "32 MiB",
        13: "nothing",
    }.items():
        row = found[str(number)]
        assert (row["verdict"], row["mark"]) == ("NOT_JUDGED", "") and cause in row["cause"]
    assert found["6"]["student"] == "'=Paper;'=1" and not list(tmp_path.parent.glob("**/escaped.c"))
    own = (out / f"feedback/{moodle('학생 가', 2)}_feedback.html").read_text()
    assert "second suffix" in own and "(1)" not in own and "Slip" not in own

    for locale in "en", "ko":
        again = run(
            "dragon", "mark", "export.zip", "--out", "out", "--locale", locale, cwd=tmp_path
        )
        assert locale == "ko" or "judged 0, and kept 13" in again.stderr
        for width in 1280, 390:
            page = browser.new_page(viewport={"width": width, "height": 900})
            page.goto((out / "index.html").as_uri())
            assert page.locator("td.column-mistake").count() == 4 and not page.locator("b").count()
            inspect(page, f"marks-{locale}-{width}")
            page.get_by_role("link", name="Slip").click()
            assert ("마지막 커브" if locale == "ko" else "The last curve") in page.inner_text(
                "main"
            )
            inspect(page, f"feedback-{locale}-{width}")
            page.close()


def test_a_later_export_is_merged_and_only_new_work_is_judged(tmp_path, serve):
    upload = ["--upload", "--server", serve("--run-programs").address]
    first = {"a_101_5001_hw.c": BROKEN, "b_102_5002_hw.c": SLIP}
    mark(tmp_path, first, *upload)
    out = tmp_path / "out"
    rules, before = (out / "kept/class.json").read_text(), rows(out)
    later = {"a_101_5001_hw.c": BROKEN, "a_LATE_101_5003_hw-1.c": RIGHT, "c_103_5004_hw.c": SLIP}
    said = mark(tmp_path, later).stderr
    assert "judged 2" in said and "a: the mark was 0, and the new work gets 100" in said
    after = rows(out)
    assert [after["101"][it] for it in ["late", "file", "mark"]] == ["yes", "hw-1.c", "100"]
    assert after["102"]["mark"] == after["103"]["mark"] == before["102"]["mark"]
    assert rules == (out / "kept/class.json").read_text()
    assert sorted(os.listdir(out / "feedback")) == [
        "a_LATE_101_5003_hw-1.html",
        "b_102_5002_hw.html",
        "c_103_5004_hw.html",
    ]
    assert "judged 0" in mark(tmp_path, first).stderr and rows(out) == after
    for flags in ["--problem", "DRAGON"], ["--rule", "sides"], ["--rows-first"], ["--seed", "1"]:
        refused = mark(tmp_path, later, *flags)
        assert refused.returncode == 2 and flags[0] in refused.stderr


def test_a_wrapping_folder_is_told_from_a_students(tmp_path):
    wrapped = {f"hw/{moodle('.A', 1)}/a.pdf": "", f"hw/{moodle('B', 2)}/build/b.c": RIGHT}
    mark(tmp_path, {**wrapped, "notes.pdf": ""})
    found = rows(tmp_path / "out")
    assert sorted(found) == ["1", "2", "notes"] and "build/b.c" in found["2"]["cause"]
    shutil.rmtree(tmp_path / "out")
    mark(tmp_path, {"hw/a/a.pdf": "", "hw/b/b.pdf": ""})
    mark(tmp_path, {"hw/late/c.pdf": ""})
    assert list(rows(tmp_path / "out")) == ["a", "b", "late"]
    (tmp_path / "out/kept/class.json").unlink()
    assert "class.json: it is missing" in mark(tmp_path, {"d.pdf": ""}).stderr


def test_the_class_has_the_problem_that_its_runs_show_and_our_failure_is_tried_again(tmp_path):
    unclear = OTHER.replace("scanf", "READ").replace(
        "#include <stdio.h>", "#include <stdio.h>\n#define READ scanf"
    )
    (tmp_path / "class/week/a").mkdir(parents=True)
    (tmp_path / "class/week/a/main.c").write_text(unclear)
    (tmp_path / "class/week/b.c").write_text(unclear)
    command = ["dragon", "mark", "class", "--out", "class/out"]
    assert run(*command, cwd=tmp_path).returncode == 0
    (tmp_path / "class/week/c.c").write_text(OTHER)
    assert run(*command, cwd=tmp_path, env={"CC": "absent-cc"}).returncode == 2
    assert [it["mark"] for it in rows(tmp_path / "class/out").values()] == ["100", "100", ""]
    assert "judged 1" in run(*command, cwd=tmp_path).stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_its_results_and_two_runs_do_not_mix(tmp_path, spawn, stop):
    sleeps = "#include <unistd.h>\nint main() { sleep(100); }"
    (tmp_path / "slow.zip").write_bytes(zipped({"a.c": BROKEN, "b.c": sleeps}))
    process = spawn(
        "dragon",
        "mark",
        "slow.zip",
        "--out",
        "out",
        "--problem",
        "squares",
        cwd=tmp_path,
        stderr=subprocess.DEVNULL,
    )
    eventually((tmp_path / "out/marks.csv").exists)
    assert "another `dragon mark`" in mark(tmp_path, {"a.c": BROKEN}).stderr
    process.send_signal(stop)
    process.wait()
    assert list(rows(tmp_path / "out")) == ["a"]
    assert "judged 0, and kept 1" in mark(tmp_path, {"a.c": BROKEN}).stderr


def test_a_file_that_cannot_be_written_whole_is_left_as_it_was(tmp_path):
    (tmp_path / "old.svg").write_text("old")
    full = f"trap '' XFSZ; ulimit -f 1; dragon draw {ROOT}/examples/squares.txt --out old.svg"
    assert run("bash", "-c", full, cwd=tmp_path).returncode == 2
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]
    assert (
        "dragon mark a.zip"
        in run("sh", "-c", "touch a.zip; dragon test a.zip", cwd=tmp_path).stderr
    )


@pytest.mark.parametrize(
    "sample", sorted(ROOT.glob("tests/marked/format-*")), ids=lambda it: it.name
)
def test_what_each_release_has_kept_opens_whole(tmp_path, sample):
    shutil.copytree(sample / "kept", tmp_path / "out/kept")
    assert mark(tmp_path, {"new.c": RIGHT + "int unlike_the_others;"}).returncode == 0
    found = rows(tmp_path / "out")
    assert found.pop("new")["mark"] == "100" and found == rows(sample)
    assert len(os.listdir(tmp_path / "out/feedback")) == len(found) + 1
    assert "judged 0" in run("dragon", "mark", sample / "export", "--out", tmp_path / "out").stderr

    rules = tmp_path / "out/kept/class.json"
    rules.write_text('{"format": 1000}')
    assert "format 1000" in mark(tmp_path, {"new.c": RIGHT}).stderr
