"""The practice page, in Chromium, against the real server."""

import re

import pytest
from conftest import RIGHT, ROOT, eventually, free_address, inspect, run, write
from playwright.sync_api import expect

Y_UP = (ROOT / "examples/solutions/squares_y_up.py").read_text()
RIGHT_PYTHON = Y_UP.replace("(0, 1), (-1, 0), (0, -1)", "(0, -1), (-1, 0), (0, 1)")
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(
    ("locale", "width", "scheme", "wrong", "hint", "accepted"),
    [
        ("en-US", 1280, "light", "wrong answer", "y-axis-flipped", "accepted"),
        ("ko-KR", 390, "dark", "틀렸습니다", "위아래 방향", "맞았습니다"),
    ],
)
def test_a_student_reads_runs_submits_and_mends(
    visit, url, locale, width, scheme, wrong, hint, accepted
):
    page = visit(url, width, locale=locale, color_scheme=scheme)
    result, name = page.locator("#result"), f"{locale}-{width}"
    assert "token" not in page.url
    page.locator("#generations input").fill("5")
    expect(page.locator("#generations figure:visible")).to_contain_text("32")
    inspect(page, f"{name}-start")

    write(page, "python", Y_UP)
    page.click("#submit")
    expect(result).to_contain_text(wrong)
    expect(result).to_contain_text(hint)
    expect(result.locator("figure img")).to_have_count(2)
    inspect(page, f"{name}-wrong")
    failing = result.locator("[data-input]")
    failing.locator("button").click()
    expect(page.locator("#input")).to_have_value(failing.get_attribute("data-input"))
    page.click("#run")
    expect(page.locator("#trial pre.output")).to_have_text(["1", "0"])
    expect(page.locator("#trial figure img")).to_have_count(1)
    expect(result).to_contain_text(hint)
    inspect(page, f"{name}-run")

    write(page, "c", RIGHT)
    page.click("#submit")
    expect(result).to_contain_text(accepted)
    inspect(page, f"{name}-accepted")
    page.click("#switch")
    expect(result).to_contain_text("맞았습니다" if locale == "en-US" else "accepted")

    page.reload()
    expect(page.locator("#code")).to_have_value(RIGHT)
    page.select_option("#problem", "substrings")
    expect(page.locator("#code")).to_have_value("")
    inspect(page, f"{name}-substrings")
    page.select_option("#problem", "squares")
    page.locator("#attempts li").last.locator("button").first.click()
    expect(page.locator("#code")).to_have_value(Y_UP)
    expect(page.locator("#language")).to_have_value("python")
    expect(result).to_contain_text("틀렸습니다" if locale == "en-US" else "wrong answer")


def test_errors_point_to_their_line_and_what_a_program_says_stays_text(visit, url):
    page = visit(url, locale="ko-KR")
    result = page.locator("#result")
    write(page, "python", f"import sys\nprint('{MARKUP}')\nraise ValueError('{MARKUP}')\n")
    page.click("#run")
    expect(page.locator("#trial")).to_contain_text("런타임 에러")
    expect(page.locator("#trial pre.output").first).to_have_text(MARKUP)
    expect(page.locator("#gutter mark")).to_have_text("3")
    inspect(page, "ko-KR-1280-crash")
    page.click("#submit")
    expect(page.locator("#attempts li")).to_have_count(1)
    expect(result).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)

    source = "// 한글\nint main() {\n  return x;\n}\n"
    page.set_input_files(
        "#file", {"name": f"{MARKUP}.c", "mimeType": "text/plain", "buffer": source.encode("cp949")}
    )
    expect(page.locator("#code")).to_have_value(source)
    page.click("#submit")
    expect(result).to_contain_text("컴파일 에러")
    result.locator("[data-line] button").click()
    assert (
        page.evaluate("code.value.slice(code.selectionStart, code.selectionEnd)") == "  return x;"
    )
    inspect(page, "ko-KR-1280-compile-error")


def test_the_keyboard_alone_writes_and_submits(visit, url):
    page = visit(url, 390)
    page.select_option("#language", "python")
    page.focus("#code")
    page.keyboard.type("if 1:\nprint(1)\n")
    for key in ["Shift+Tab", "x", "Tab", "Control+z"]:
        page.keyboard.press(key)
    expect(page.locator("#code")).to_have_value(re.compile(r"^if 1:\n    print\(1\)\nx?$"))
    expect(page.locator("#gutter")).to_have_text("123")
    for key in ["Escape", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#result .headline")).to_be_visible()
    expect(page.locator("#result-title")).to_be_focused()
    inspect(page, "en-US-390-keyboard")


def test_a_busy_a_stopped_and_a_restarted_server_lose_no_code(visit, serve):
    flags = ["--web", "--run-programs", "--max-programs", "1", "--max-queued-programs", "1"]
    server = serve(*flags, listen=free_address())
    pages = running, queued, refused = [visit(f"http://{server.address}/") for _ in range(3)]
    for page in pages:
        write(page, "c", "#include <unistd.h>\nint main() { sleep(100); }")
    for page, (place, text) in zip(
        pages,
        [
            ("#result-status", "compiling|running"),
            ("#result-status", "number 1 in the queue"),
            ("#result-pane .error", "busy"),
        ],
        strict=True,
    ):
        page.click("#submit")
        expect(page.locator(place)).to_contain_text(re.compile(text))
    inspect(queued, "en-US-1280-queued")
    queued.get_by_role("button", name="Cancel").click()
    expect(queued.locator("#result-pane")).to_contain_text("Cancelled.")
    eventually(lambda: server.metric("dragon_queued_programs") == 0)

    server.process.kill()
    expect(running.locator("#result-pane")).to_contain_text("cannot be reached")
    inspect(running, "en-US-1280-stopped")
    assert "sleep" in running.input_value("#code")
    for page in pages:
        expect(page.locator("#attempts li")).to_contain_text("no verdict")
    serve(*flags, listen=server.address)
    write(refused, "c", RIGHT)
    refused.click("#submit")
    expect(refused.locator("#result")).to_contain_text("accepted")


def test_a_server_that_runs_no_programs_asks_once_for_its_token_and_shows_answers(
    visit, serve, tmp_path
):
    (tmp_path / "tokens").write_text("a+b/c\n")
    base = f"http://{serve('--web', '--token-file', tmp_path / 'tokens').address}/"
    page = visit(base, 390)
    page.fill("#token", "another")
    page.keyboard.press("Enter")
    expect(page.locator("#token-wrong")).to_be_visible()
    inspect(page, "en-US-390-token")
    page.fill("#token", "a+b/c")
    page.keyboard.press("Enter")
    expect(page.locator("#cannot-judge")).to_be_visible()
    page.reload()
    expect(page.locator("#submit")).to_be_disabled()
    expect(page.locator("#token-form")).to_be_hidden()
    page.fill("#input", (ROOT / "examples/squares.txt").read_text())
    page.click("#answer")
    expect(page.locator("#trial pre")).to_have_text("47")
    expect(page.locator("#trial figure img")).to_have_count(1)
    inspect(page, "en-US-390-no-programs")
    page.fill("#input", "1\n5 5 4 0")
    page.click("#answer")
    expect(page.locator("#trial")).to_contain_text("line 2: direction is 4")
    expect(visit(f"{base}#token=a+b/c").locator("#cannot-judge")).to_be_visible()


def test_a_verdict_stays_with_its_problem(visit, url):
    page = visit(url)
    write(page, "c", RIGHT)
    page.evaluate("submit.click(); problem.value = 'substrings'; problem.onchange()")
    expect(page.locator("#problem option").first).to_contain_text("✓")
    expect(page.locator("#no-result")).to_be_visible()
    expect(page.locator("#result")).to_be_empty()
    page.go_back()
    expect(page.locator("#result")).to_contain_text("accepted")


@pytest.mark.parametrize("locale", ["en-US", "ko-KR"])
def test_advice_is_a_button_and_names_no_flag(visit, url, locale):
    page = visit(url, 390, locale=locale)
    for language, code, advised in [
        ("c", "#include <iostream>\nint main() {}", "c++"),
        ("pypy", "print 1", "python2"),
    ]:
        write(page, language, code)
        page.click("#submit")
        advice = page.locator("#result [data-language]")
        expect(advice).to_contain_text(advised)
        assert not re.search(r"--[a-z]|\.cpp", advice.inner_text())
        inspect(page, f"{locale}-390-{advised}")
        advice.locator("button").click()
        expect(page.locator("#language")).to_have_value(advised)
        expect(page.locator("#code")).to_have_value(code)

    write(page, "c", RIGHT.replace("&x, &y", "&y, &x"))
    page.click("#submit")
    expect(page.locator("#result [data-variant]")).to_be_visible()
    assert not re.search("--[a-z]", page.inner_text("#result"))
    inspect(page, f"{locale}-390-form")
    page.click("#result [data-variant] button")
    expect(page.locator("#problem")).to_have_value("squares-rows-first")
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#result .headline .good")).to_be_visible()


def test_code_for_the_other_problem_is_taken_there(visit, url):
    page = visit(url)
    page.select_option("#problem", "substrings")
    write(page, "c", RIGHT)
    page.click("#submit")
    page.click("#result [data-variant] button")
    expect(page.locator("#problem")).to_have_value("squares")
    expect(page.locator("#code")).to_have_value(RIGHT)


def test_no_error_is_english_on_the_korean_page(visit, serve):
    flags = ["--max-program-seconds", "1", "--max-message-bytes", "100000"]
    page = visit(f"http://{serve('--web', '--run-programs', *flags).address}/", locale="ko-KR")
    error = page.locator("#result-pane .error")
    for code, said in [
        (" ", "아직 코드가 없습니다"),
        ("#" * 200_000, "너무 커서"),
        (f"import time\ntime.sleep(0.5)\n{RIGHT_PYTHON}", "너무 오래 걸려"),
    ]:
        write(page, "python", code)
        page.click("#submit")
        expect(error).to_contain_text(said)
        assert not re.search("[a-z]", error.inner_text())


def test_the_routes_keep_out_other_sites_and_callers_with_no_token(url):
    base, token = url.split("#token=")

    def head(path, *flags):
        return run("curl", "--noproxy", "*", "-s", "-D-", "-o/dev/null", base + path, *flags).stdout

    json, bearer = ["-Hcontent-type: application/json"], [f"-Hauthorization: Bearer {token}"]
    call = ["-d", '{"variant": {"problem": 2}, "input": "1 1 1 0 0"}']
    assert "default-src 'none'; script-src 'self';" in head("")
    for status, flags in [
        (200, json + bearer),
        (401, json),
        (400, bearer),
        (403, [*json, *bearer, "-Hhost: other.example"]),
    ]:
        assert head("page/answer", *call, *flags).startswith(f"HTTP/1.1 {status}")
