"""The practice page loses no code, and leaves none on a shared computer."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, eventually, free_address, inspect, write, write_files
from playwright.sync_api import expect

# What the page of 0.3.0 left in Chromium's localStorage: drafts, inputs, three verdicts and a replaced draft.
FORMAT_1 = json.loads((ROOT / "tests/interop/browser-storage-1.json").read_text())
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def stored(page):
    return page.evaluate("({ ...localStorage })")


def store(page, items):
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, Path(download.value.path()).read_text()


def everything(page):
    page.click("#keeping")
    text = downloaded(page, page.locator("#kept .download-all"))[1]
    page.keyboard.press("Escape")
    return text


def drop(page, name, content, kind=""):
    make = """([name, bytes, type]) => {
        const it = new DataTransfer();
        it.items.add(new File([new Uint8Array(bytes)], name, { type }));
        return it;
    }"""
    files = page.evaluate_handle(make, [name, list(content), kind])
    page.dispatch_event("#code", "drop", {"dataTransfer": files})


def test_two_tabs_keep_both_texts(visit, url):
    one = visit(url)
    other = visit(url, beside=one)
    one.fill("#code", "one")
    expect(other.locator("#code")).to_have_value("one")
    other.fill("#code", "other")
    for _ in range(3):
        for typing, waiting in [(one, other), (other, one)]:
            expect(typing.locator("#attempts li")).to_have_text([re.compile("another tab's")])
            typing.press("#code", "!")
            expect(waiting.locator("#notice")).to_contain_text("Another tab")
    texts = [page.input_value("#code") for page in (one, other)]
    assert [text.replace("!", "") for text in texts] == ["one", "other"]
    for page, text in zip((one, other), texts, strict=True):
        page.reload()
        expect(page.locator("#code")).to_have_value(text)
    one.get_by_role("button", name="Restore").click()
    expect(one.locator("#code")).to_have_value(texts[1])
    third = visit(url, beside=one)
    one.close()
    other.close()
    assert sorted(everything(third).splitlines()[1::3]) == sorted(texts)


def test_each_draft_has_its_own_history(visit, url):
    page = visit(url)
    code = page.locator("#code")
    code.press_sequentially("int main")
    page.select_option("#problem", "substrings")
    for key in ["Control+z", "Control+Shift+z", "Control+y"]:
        code.press(key)
        expect(code).to_have_value("")
    code.press_sequentially("a b")
    page.evaluate("document.execCommand('undo')")
    expect(code).to_have_value("a")
    page.select_option("#problem", "squares")
    code.press("Control+z")
    expect(code).to_have_value("int")
    page.press("#input", "Control+z")
    page.press("#language", "Control+y")
    expect(code).to_have_value("int main")

    code.press_sequentially("xy")
    code.press("Control+a")
    code.press("z")
    code.press("Control+z")
    expect(code).to_have_value("int mainxy")
    page.reload()
    expect(code).to_have_value("int mainxy")
    assert stored(page)["dragon/draft/substrings/c++"] == '"a"'


def test_hangul_is_composed_in_the_text_area_and_undone_whole(visit, url):
    page = visit(url)
    page.type("#code", "// ")
    keyboard = page.context.new_cdp_session(page)
    for syllable in ["ㅎ하한", "ㄱ그글"]:
        for text in syllable:
            composed = {"text": text, "selectionStart": 1, "selectionEnd": 1}
            keyboard.send("Input.imeSetComposition", composed)
            expect(page.locator("#lines .comment")).to_contain_text(text)
        keyboard.send("Input.insertText", {"text": syllable[-1]})
    expect(page.locator("#code")).to_have_value("// 한글")
    undo = {"type": "rawKeyDown", "key": "ㅋ", "code": "KeyZ", "modifiers": 2}
    keyboard.send("Input.dispatchKeyEvent", undo)
    expect(page.locator("#code")).to_have_value("// ")


def test_code_follows_a_corrected_language_and_replaces_no_draft(visit, url):
    page = visit(url)
    code = page.locator("#code")
    write(page, "c++", "print(1)")
    for language in ["java", "python"]:
        page.select_option("#language", language)
        expect(code).to_have_value("print(1)")
    code.fill("print(2)")
    page.select_option("#language", "c++")
    expect(code).to_have_value("print(1)")
    drafts = {key.split("/")[-1] for key in stored(page) if "draft" in key}
    assert drafts == {"c++", "python"}
    page.click("#notice button")
    expect(code).to_have_value("print(2)")
    assert "print(1)" in everything(page)


def test_only_a_source_that_is_dropped_replaces_the_code(visit, url):
    page = visit(url)
    code, notice = page.locator("#code"), page.locator("#notice")
    write(page, "pypy", "mine")
    for name, content, kind, said in [
        ("shot.png", PNG, "image/png", "picture"),
        ("shot.py", PNG, "", "not a text file"),
        ("empty.py", b"", "", "empty"),
        ("1.in", b"1\r\n2 3 0 0\r\n", "", "input box"),
    ]:
        drop(page, name, content, kind)
        expect(notice).to_contain_text(re.compile(f"{name}: .*{said}"))
        expect(code).to_have_value("mine")
    expect(page.locator("#input")).to_have_value("1\n2 3 0 0\n")

    drop(page, "code.txt", "# 한글".encode("utf-16"))
    expect(notice).to_contain_text("code.txt")
    notice.locator("button").click()
    expect(code).to_have_value("# 한글")
    expect(page.locator("#input")).to_have_value("1\n2 3 0 0\n")
    drop(page, "a.py", b"print(1)")
    expect(code).to_have_value("print(1)")
    expect(page.locator("#language")).to_have_value("pypy")
    expect(page.locator("#attempts li")).to_have_count(2)


def test_an_attempt_is_kept_when_it_is_sent(visit, url):
    page = visit(url)
    write(page, "python", "import time\ntime.sleep(100)")
    page.click("#submit")
    page.fill("#code", "later")
    page.reload()
    expect(page.locator("#attempts li")).to_contain_text("no verdict")
    page.get_by_role("button", name="Restore").click()
    expect(page.locator("#code")).to_have_value("import time\ntime.sleep(100)")


def test_no_attempt_goes_without_a_warning_and_the_last_accepted_never(visit, url):
    page = visit(url)
    attempts = json.loads(FORMAT_1["dragon/attempts"])
    accepted = next(it for it in attempts if it.get("judged", {}).get("isAccepted"))
    draft = {"problem": "squares", "language": "c", "code": "x" * 40_000}
    drafts = [draft | {"time": accepted["time"] + later} for later in range(60, 0, -1)]
    store(page, {"dragon/attempts": json.dumps([*drafts, accepted])})
    warning, rows = page.locator("#nearly-full"), page.locator("#attempts li")
    expect(rows).to_have_count(61)
    expect(warning).to_be_hidden()
    write(page, "python", "#" * 450_000)
    page.click("#submit")
    expect(warning).to_be_visible()
    expect(rows).to_have_count(62)
    page.fill("#code", "#" * 450_001)
    page.click("#submit")
    expect(page.locator("#result .headline")).to_be_visible()
    assert 50 < rows.count() < 62
    inspect(page, "nearly-full")
    page.click("#make-room")
    expect(warning).to_be_hidden()
    assert json.loads(stored(page)["dragon/attempts"])[-1] == accepted


def test_what_the_first_format_stored_opens_whole(visit, serve, tmp_path):
    values = {key.removeprefix("dragon/"): json.loads(text) for key, text in FORMAT_1.items()}
    (tmp_path / "tokens").write_text(values["token"])
    server = serve("--web", "--run-programs", "--token-file", tmp_path / "tokens")
    page = visit(f"http://{server.address}/")
    page.evaluate("history.replaceState(null, '', '/')")
    store(page, FORMAT_1)
    expect(page.locator("html")).to_have_attribute("lang", values["locale"])
    for name in "problem", "language":
        expect(page.locator(f"#{name}")).to_have_value(values[name])
    # A language has its version once the server has taken the token.
    expect(page.locator("#language")).to_have_attribute("title", re.compile("."))
    assert stored(page) == FORMAT_1

    for key, text in values.items():
        kind, *place = key.split("/")
        if place:
            page.select_option("#problem", place[0])
            if kind == "draft":
                page.select_option("#language", place[1])
            expect(page.locator("#code" if kind == "draft" else "#input")).to_have_value(text)
    page.select_option("#problem", "squares")
    for age, attempt in enumerate(reversed(values["attempts"])):
        page.locator("#attempts li").nth(-1 - age).locator("button").first.click()
        expect(page.locator("#code")).to_have_value(attempt["code"])
        if judged := attempt.get("judged"):
            expect(page.locator("#result")).to_contain_text(judged["reports"]["ko"]["verdict"])


def test_a_student_downloads_deletes_and_forgets(visit, url):
    page = visit(url, 390, color_scheme="dark")
    other = visit(url, beside=page)
    write(page, "python", "print('한')")
    assert downloaded(page, page.locator("#download")) == ("squares.py", "print('한')")
    page.click("#submit")
    expect(page.locator("#result .headline")).to_be_visible()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator("#result")).to_be_empty()
    assert stored(page)["dragon/attempts"] == "[]"
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#result .headline")).to_be_visible()
    page.select_option("#language", "java")
    expect(page.locator("#earlier-code")).to_be_visible()

    other.fill("#code", "another tab's")
    page.click("#keeping")
    inspect(page, "en-US-390-forget")
    page.click("#forget")
    for tab in page, other:
        expect(tab.locator("#token-form")).to_be_visible()
        expect(tab.locator("#code")).to_have_value("")
        assert tab.evaluate("Object.keys(sessionStorage)") == []
    assert stored(page).keys() <= {"dragon/problem"}


def test_a_wrong_link_leaves_the_good_token(visit, url):
    base, token = url.split("#token=")
    page = visit(url)
    eventually(lambda: "dragon/token" in stored(page))
    page = visit(f"{base}#token=wrong", beside=page)
    page.click("#answer")
    expect(page.locator("#trial pre")).to_have_text("1")
    assert stored(page)["dragon/token"] == json.dumps(token)

    stranger = visit(f"{base}#token=wrong")
    expect(stranger.locator("#token-wrong")).to_be_visible()
    assert "dragon/token" not in stored(stranger)


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT])
def test_the_token_is_in_no_command_line_and_a_closed_terminal_ends_the_server(
    browser, spawn, tmp_path, ending
):
    script = '#!/bin/sh\necho "$@" > "$0.part"; mv "$0.part" "$0.said"'
    opener = write_files(tmp_path / "bin", {"xdg-open": script})
    (opener / "xdg-open").chmod(0o755)
    env = os.environ | {"HOME": str(tmp_path), "PATH": f"{opener}:{os.environ['PATH']}"}
    port = free_address().split(":")[1]
    server = spawn("dragon", "web", "--port", port, env=env, stdout=subprocess.PIPE, text=True)
    token = server.stdout.readline().strip().split("#token=")[1]
    eventually((opener / "xdg-open.said").exists)
    handover = Path((opener / "xdg-open.said").read_text().strip())
    assert token not in str(handover) and handover.stat().st_mode & 0o077 == 0

    with browser.new_page() as page:
        page.goto(handover.as_uri(), wait_until="commit")
        page.click("#answer")
        expect(page.locator("#trial pre")).to_have_text("1")
        server.send_signal(ending)
        assert server.wait(60) == 0
    assert not handover.exists()
