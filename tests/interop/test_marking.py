"""The pages that `dragon mark` writes, in Chromium. The marks are tested in tests/binaries."""

import zipfile

from conftest import PROGRAMS, RIGHT, inspect, run

SLIP = (PROGRAMS / "hinted/squares.last-curve-ignored.loop-from-1.c").read_text()
CLASS = [
    ("학생 가", "풀이.c", RIGHT),
    ("학생 가", "hw.c.txt", RIGHT),
    ("Slip", f"{'a-long-folder/' * 6}main.c", SLIP),
    ("Semicolon", "main.c", RIGHT.replace("total++;", "total++")),
    ("Echo", "main.c", "#include <stdio.h>\nint main() { putchar(getchar()); }"),
    ("=Paper;=1", "<b>report.pdf", "%PDF"),
]


def test_the_class_and_each_student_get_a_page_in_either_language(tmp_path, browser):
    for number, (student, name, text) in enumerate(CLASS, 1):
        path = tmp_path / f"export/{student}_{number}_assignsubmission_file/{name}"
        path.parent.mkdir(parents=True)
        path.write_text(text)

    for locale, mistake in ("en", "The last curve"), ("ko", "마지막 커브"):
        flags = ["--out", "out", "--seed", "1", "--locale", locale]
        ran = run("dragon", "mark", "export", *flags, cwd=tmp_path)
        assert ran.returncode == 1, ran.stderr
        for width in 1280, 390:
            page = browser.new_page(viewport={"width": width, "height": 900})
            page.goto((tmp_path / "out/index.html").as_uri())
            assert page.locator("td.column-mark").all_inner_texts()[2:] == [
                "85",
                "85",
                "100",
                "100",
            ]
            assert page.locator(".histogram li > :last-child").all_inner_texts() == list(
                "10000000202"
            )
            known, failing, fixed = page.locator("td.column-mistake").all_inner_texts()
            assert "last-curve-ignored" in known and "\n1\n" in failing and "+ total++;" in fixed
            assert not page.locator("b").count()
            inspect(page, f"marks-{locale}-{width}")
            page.get_by_role("link", name="Slip (3)").click()
            assert mistake in page.inner_text("main")
            inspect(page, f"feedback-{locale}-{width}")
            page.close()

    pages = {path.name: path.read_bytes() for path in (tmp_path / "out/feedback").iterdir()}
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as feedback:
        assert {name: feedback.read(name) for name in feedback.namelist()} == pages
