"""The practice page as a place to work: its columns, its editor, its fixes and its list of problems."""

import re

import pytest
from conftest import ROOT, inspect, write, write_files
from playwright.sync_api import expect

Y_UP = (ROOT / "examples/solutions/squares_y_up.py").read_text()
STATEMENT = r"""# Heading

**Add** $a_1$ and $a_2$, where $0 < a_i \le 10^{18}$. <b>bold</b> <script>alert(1)</script>

$$\sum_{i=1}^{n} \frac{a_i}{2} = \begin{cases} 1 & n = 1 \\ \sqrt{n} + n + n + n + n + n + n + n + n & \text{그 밖에} \end{cases}$$

| left | right |
|:--|--:|
| $\operatorname{<img src=x>}$ | [link](javascript:alert(1)) |
"""


@pytest.mark.parametrize(
    ("locale", "width", "scheme"), [("en-US", 1280, "light"), ("ko-KR", 390, "dark")]
)
def test_a_fix_comes_in_steps_and_is_applied_only_to_its_code(visit, web, locale, width, scheme):
    page = visit(web(fixes=True), width, locale=locale, color_scheme=scheme)
    code, fix, marks = (page.locator(it) for it in ["#code", "#fix", "#gutter mark"])
    write(page, "python", Y_UP)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#result .headline")).to_be_in_viewport()
    expect(fix).to_be_visible()
    assert not re.search(r"\d", fix.inner_text()) and marks.count() == 0
    inspect(page, f"{locale}-{width}-fix-exists")
    page.press("#fix-next", "Enter")
    expect(fix).to_contain_text("3")
    expect(marks).to_have_text("3")
    expect(fix.locator("ins")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(fix.locator("ins")).to_contain_text("STEPS")
    inspect(page, f"{locale}-{width}-fix-change")

    code.fill(f"# A new line.\n{Y_UP}")
    expect(marks).to_have_text("4")
    page.click("#fix-next")
    expect(page.locator("#fix-status.bad")).not_to_be_empty()
    expect(code).to_have_value(f"# A new line.\n{Y_UP}")
    code.press("Control+z")
    page.click("#fix-next")
    expect(code).not_to_have_value(Y_UP)
    page.keyboard.press("Control+z")
    expect(code).to_have_value(Y_UP)
    for is_applied in [True, False, True]:
        page.click("#fix-next")
        assert (code.input_value() != Y_UP) == is_applied
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#result .headline .good")).to_be_visible()
    expect(fix).to_be_hidden()


def test_the_statement_the_code_and_both_results_are_in_view_at_once(visit, url):
    page = visit(url, color_scheme="dark")
    write(page, "python", Y_UP)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#result .headline")).to_be_visible()
    page.keyboard.press("Control+Enter")
    for part in ["#statement h2", "#code", "#submit", "#run", "#result h3", "#trial .headline"]:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#code")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    inspect(page, "en-US-1280-columns")
    expect(page.locator("#earlier-trial")).to_be_hidden()
    page.press("#input", "1")
    expect(page.locator("#earlier-trial")).to_be_visible()


def test_every_line_that_a_compiler_names_is_marked(visit, url):
    page = visit(url)
    write(page, "c", "int main() {\n  x = 1;\n\n  return y;\n}\n")
    page.click("#submit")
    expect(page.locator("#gutter mark")).to_have_text(["2", "4"])
    page.fill("#code", "int main() {\n  int x = 1;\n\n  return y;\n}\n")
    expect(page.locator("#gutter mark")).to_have_text(["4"])
    page.select_option("#problem", "substrings")
    expect(page.locator("#gutter mark")).to_have_count(0)


@pytest.mark.parametrize(
    ("language", "code", "colours"),
    [
        (
            "c++",
            'int a = 1\'000; /* if\n*/ "//\\"" <b>',
            ["keyword int", "number 1'000", "comment /* if", "comment */", 'string "//\\""'],
        ),
        (
            "python",
            "if x1 // 2: '#' # \"\n'''a\nfor",
            ["keyword if", "number 2", "string '#'", 'comment # "', "string '''a", "string for"],
        ),
    ],
)
def test_code_is_coloured_and_stays_text(visit, url, language, code, colours):
    page = visit(url)
    write(page, language, code)
    parts = page.locator("#lines span:not([class='']):not(:empty)")
    assert (
        parts.evaluate_all("all => all.map(it => `${it.className} ${it.textContent}`)") == colours
    )
    assert page.locator("#lines > *").all_text_contents() == code.split("\n")


def test_the_painted_lines_scroll_with_the_text_area(visit, url):
    page = visit(url)
    page.fill("#code", "\n".join(f"line {number}" for number in range(1, 1001)))
    page.press("#code", "Control+End")
    expect(page.locator("#lines > *").last).to_have_text("line 1000")
    box = page.locator("#lines > *").nth(-4).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.keyboard.type("!")
    assert "line 997!\n" in page.input_value("#code")


def test_problems_are_searched_linked_and_marked_as_solved(visit, web, tmp_path):
    files = {"squares/1.in": "", "squares/1.out": ""}
    for number in range(1, 1201):
        files[f"boj/{number}/metadata.yaml"] = f"title: 수 <i>더하기 {number % 7}\n"
        files |= {f"boj/{number}/1.in": "", f"boj/{number}/1.out": "3"}
    files |= {
        "boj/11/metadata.yaml": 'title: ""',
        "boj/12/metadata.yaml": "title: A+B\nexternalLink: https://judge.example/12\n",
        "boj/12/description.md": STATEMENT,
        "boj/12/sample1.in": "1 2\n",
        "boj/12/sample1.out": "3\n",
    }
    page = visit(web("--problems", write_files(tmp_path / "problems", files)), 390)
    rows, statement = page.locator("#found li"), page.locator("#statement")
    expect(page.locator("#find")).to_be_visible()
    page.press("#find", "Enter")
    expect(page.locator("#finder-status")).to_contain_text("1,204")
    page.click("#more")
    expect(rows).to_have_count(200)
    page.fill("#search", "수<I> 1199")
    expect(rows).to_have_text(["boj/1199: 수 <i>더하기 2"])
    page.fill("#search", "./squares")
    expect(rows.locator("a")).to_have_attribute("href", "?problem=./squares")
    page.fill("#search", "12")
    page.keyboard.press("Enter")

    expect(statement.locator("h2")).to_have_text("A+B")
    expect(statement.locator("math")).to_have_count(4)
    expect(statement.locator("math").nth(2)).to_have_text("0<ai≤1018")
    expect(statement).to_contain_text("<b>bold</b> <script>alert(1)</script>")
    expect(statement.locator("b, script, img")).to_have_count(0)
    expect(statement.locator("a")).to_have_attribute("href", "https://judge.example/12")
    expect(statement.locator("th").first).to_be_visible()
    expect(page.locator("#input")).to_have_value("1 2\n")
    inspect(page, "en-US-390-statement")
    write(page, "python", "print(3)")
    page.click("#submit")
    expect(page.locator("#result")).to_contain_text("accepted")
    page.click("#find")
    expect(rows.filter(has_text="Solved")).to_have_text(re.compile("^boj/12: A"))
    inspect(page, "en-US-390-finder")

    assert page.url.endswith("/?problem=boj/12")
    expect(visit(page.url, beside=page).locator("#code")).to_have_value("print(3)")
    missing = visit(page.url + "000", beside=page)
    expect(missing.locator("#statement")).to_contain_text("no such problem")
