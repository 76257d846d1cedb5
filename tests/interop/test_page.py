"""The practice page, in Chromium, against the real server."""

import re
import subprocess

import pytest
from conftest import PROGRAMS, ROOT, eventually, free_address, inspect, run
from playwright.sync_api import expect

RIGHT = (PROGRAMS / "right/squares.list-of-directions.c").read_text()
Y_UP = (ROOT / "examples/solutions/squares_y_up.py").read_text()
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def visit(browser):
    """Opens a page, and requires that it raises no error, breaks no policy and asks no other site."""
    contexts, faults = [], []

    def open_page(url, width=1280, **options):
        contexts.append(
            browser.new_context(
                viewport={"width": width, "height": 900}, **{"locale": "en-US"} | options
            )
        )
        page, origin = contexts[-1].new_page(), url.split("#")[0]
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on(
            "console", lambda it: "Content Security Policy" in it.text and faults.append(it.text)
        )
        page.on("request", lambda it: it.url.startswith((origin, "data:")) or faults.append(it.url))
        page.goto(url)
        expect(page.locator("#statement h2")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def url(spawn):
    web = spawn("dragon", "web", "--port", "0", "--no-open", stdout=subprocess.PIPE, text=True)
    return re.fullmatch(r"open (http://127\.0\.0\.1:\d+/#token=.{22})\n", web.stdout.readline())[1]


def write(page, language, code):
    page.select_option("#language", language)
    page.fill("#code", code)


@pytest.mark.parametrize(
    ("locale", "width", "scheme", "wrong", "accepted"),
    [
        ("en-US", 1280, "light", "wrong answer", "accepted"),
        ("ko-KR", 390, "dark", "틀렸습니다", "맞았습니다"),
    ],
)
def test_a_student_reads_runs_submits_and_mends(visit, url, locale, width, scheme, wrong, accepted):
    page = visit(url, width, locale=locale, color_scheme=scheme)
    result, name = page.locator("#result"), f"{locale}-{width}"
    assert "token" not in page.url
    page.locator("#generations input").fill("5")
    expect(page.locator("#generations figure:visible")).to_contain_text("32")
    inspect(page, f"{name}-start")

    write(page, "python", Y_UP)
    page.click("#submit")
    expect(result).to_contain_text(wrong)
    expect(result).to_contain_text("y-axis-flipped")
    expect(result.locator("figure img")).to_have_count(2)
    inspect(page, f"{name}-wrong")
    failing = result.locator("[data-input]")
    failing.locator("button").click()
    expect(page.locator("#input")).to_have_value(failing.get_attribute("data-input"))
    page.click("#run")
    expect(result.locator("pre.output")).to_have_text(["1", "0"])
    expect(result.locator("figure img")).to_have_count(1)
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
    page.locator("#attempts button").last.click()
    expect(page.locator("#code")).to_have_value(Y_UP)
    expect(page.locator("#language")).to_have_value("python")
    expect(result).to_contain_text("y-axis-flipped")


def test_errors_point_to_their_line_and_what_a_program_says_stays_text(visit, url):
    page = visit(url, locale="ko-KR")
    result = page.locator("#result")
    write(page, "python", f"import sys\nprint('{MARKUP}')\nraise ValueError('{MARKUP}')\n")
    page.click("#run")
    expect(result).to_contain_text("런타임 에러")
    expect(result.locator("pre.output").first).to_have_text(MARKUP)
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

    dropped = page.evaluate_handle(
        "() => { const it = new DataTransfer(); it.items.add(new File(['print(1)'], 'a.py')); return it }"
    )
    page.dispatch_event("#code", "drop", {"dataTransfer": dropped})
    expect(page.locator("#code")).to_have_value("print(1)")


def test_the_keyboard_alone_writes_and_submits(visit, url):
    page = visit(url, 390)
    page.select_option("#language", "python")
    page.focus("#code")
    page.keyboard.type("if 1:\nprint(1)\n")
    for key in ["Shift+Tab", "x", "Tab", "Control+z"]:
        page.keyboard.press(key)
    expect(page.locator("#code")).to_have_value(re.compile(r"^if 1:\n    print\(1\)\nx?$"))
    expect(page.locator("#gutter")).to_have_text("1 2 3")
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
            ("#status", "compiling|running"),
            ("#status", "number 1 in the queue"),
            ("#result", "busy"),
        ],
        strict=True,
    ):
        page.click("#submit")
        expect(page.locator(place)).to_contain_text(re.compile(text))
    inspect(queued, "en-US-1280-queued")
    queued.click("#cancel")
    expect(queued.locator("#result")).to_have_text("Cancelled.")
    eventually(lambda: server.metric("dragon_queued_programs") == 0)

    server.process.kill()
    expect(running.locator("#result")).to_contain_text("cannot be reached")
    inspect(running, "en-US-1280-stopped")
    assert "sleep" in running.input_value("#code")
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
    expect(page.locator("#result pre")).to_have_text("47")
    expect(page.locator("#result figure img")).to_have_count(1)
    inspect(page, "en-US-390-no-programs")
    page.fill("#input", "1\n5 5 4 0")
    page.click("#answer")
    expect(page.locator("#result")).to_contain_text("line 2: direction is 4")
    expect(visit(f"{base}#token=a+b/c").locator("#cannot-judge")).to_be_visible()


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
