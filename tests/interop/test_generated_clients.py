"""What a site's own code needs of the API: locales, typed fields, the mask, and progress."""

import itertools
import time

import grpc
import pytest
from conftest import RIGHT, Y_UP, pb, program, run, stubs
from raw_grpc import connect

SQUARES = {"problem": "PROBLEM_SQUARES"}


@pytest.fixture
def programs(serve, monkeypatch):
    monkeypatch.delenv("DRAGON_NO_FIX")
    return stubs("program").ProgramServiceStub(connect(serve("--run-programs").address))


def judge(programs, name, source, fixes=False, **fields):
    request = pb("program").JudgeProgramRequest(
        program=program(name, source), variant=SQUARES, settings={"no_fix": not fixes}, **fields
    )
    return list(programs.JudgeProgram(request))


def is_korean(text):
    return any("가" <= letter <= "힣" for letter in text)


def test_a_locale_is_taken_as_browsers_and_systems_send_it(serve):
    channel = connect(serve().address)
    programs = stubs("program").ProgramServiceStub(channel)
    problems = stubs("problem").ProblemServiceStub(channel)
    korean = [
        "ko",
        "ko-KR",
        "ko_KR",
        "ko_KR.UTF-8",
        "KO",
        "Korean_Korea.949",
        "fr-CH, ko;q=0.9, en;q=0.8",
    ]
    for locale in [*korean, "", "en-US,ko;q=0.5", "C", "kok-IN", "ja", "한국어"]:
        wrong = {"input": "2\n1 1 4\n2 6 5\n", "output": "FX-Y -FX+Y", "locale": locale}
        bad = {"input": "1\n3 3 4 1\n", "locale": locale}
        batch = pb("judge").JudgeSubmissionsRequest(submissions=[wrong, bad])
        responses = stubs("judge").JudgeServiceStub(channel).JudgeSubmissions(iter([batch]))
        judged, rejected = [result for response in responses for result in response.results]
        alone = problems.JudgeOutput(pb("problem").JudgeOutputRequest(submission=wrong))
        assert alone.judgement == judged.judgement
        for text in [
            programs.GetProblem(
                pb("program").GetProblemRequest(variant=SQUARES, locale=locale)
            ).statement,
            judged.judgement.hints[0].explanation,
            rejected.rejection.message,
            problems.ValidateInput(pb("problem").ValidateInputRequest(**bad)).message,
        ]:
            assert is_korean(text) == (locale in korean), (locale, text)


def test_a_server_words_an_outputs_hints_as_the_client_would(serve, tmp_path):
    address = serve().address
    for text in ["2\n1 1 4\n2 6 5\n", "1\n5 5 4 0\n"]:
        (tmp_path / "in").write_text(text)
        command = ["dragon", "judge", "--locale", "ko", tmp_path / "in"]
        local, remote = (
            run(*command, *it, stdin="FX-Y -FX+Y") for it in ([], ["--server", address])
        )
        assert (remote.stdout, remote.stderr) == (local.stdout, local.stderr)
        assert is_korean(remote.stdout + remote.stderr)


def test_a_refused_input_has_its_line_as_a_field(serve):
    problems = stubs("problem").ProblemServiceStub(connect(serve().address))
    with pytest.raises(grpc.RpcError) as raised:
        problems.SolveInput(pb("problem").SolveInputRequest(input="1\n3 3 4 1\n"))
    encoded = dict(raised.value.trailing_metadata())["dragon-rejection-bin"]
    assert pb("judge").Rejection.FromString(encoded).line == 2


@pytest.mark.parametrize(
    ("name", "source", "kind"),
    [
        ("a.c", "int x;\nint main() { return y; }\n", "COMPILE_ERROR"),
        ("a.py", "input()\nprint([][1])\n", "EXCEPTION"),
        ("a.py", "import sys\nsys.stdin = open('input.txt')\nprint(input())\n", "OPENS_FILE"),
        (
            "a.c",
            "volatile int big = 2147483647;\n"
            "__attribute__((constructor)) void start() { big = big + 1; }\n" + RIGHT,
            "UNDEFINED_BEHAVIOR",
        ),
    ],
)
def test_a_line_is_a_typed_field(programs, name, source, kind):
    assessment = judge(programs, name, source)[-1].assessment
    found = next(it for it in assessment.diagnostics if it.Kind.Name(it.kind) == f"KIND_{kind}")
    assert (found.file, found.line, found.code) == (name, 2, source.splitlines()[1])
    assert bool(assessment.compile_error) == (kind == "COMPILE_ERROR")
    assert assessment.HasField("report_once_mended") == (kind == "OPENS_FILE")
    if kind in ("COMPILE_ERROR", "EXCEPTION"):
        request = pb("program").RunProgramRequest(
            program=program(name, source), input="1\n1 1 0 0\n"
        )
        assert programs.RunProgram(request).diagnostics[0] == found


def test_a_signal_is_a_typed_field(programs):
    source = "#include <stdlib.h>\nint main() { abort(); }"
    ran = programs.RunProgram(pb("program").RunProgramRequest(program=program("a.c", source)))
    assert (ran.run.signal, ran.run.reason) == ("SIGABRT", "signal")


def test_a_bad_input_and_each_further_compile_error_have_their_lines(programs):
    def ran(name, source):
        request = {"program": program(name, source), "input": "2\n1 1 0 0\n1 1 9 0\n"}
        return programs.RunProgram(pb("program").RunProgramRequest(**request))

    assert ran("a.py", "print(1)").input_line == 3
    for name, source in [
        ("a.c", "int main() {\n  x = 1;\n  y = 2;\n  int unused;\n}"),
        ("a.rs", "fn main() {\n  x = 1;\n  y = 2;\n}"),
    ]:
        found = [(it.line, it.message[:5]) for it in ran(name, source).diagnostics]
        assert found == [(2, "error"), (3, "error")]


def test_a_mask_keeps_only_the_fields_that_it_names(programs):
    paths = [
        "verdict",
        "report.input",
        "report.testsPassed",
        "sections.title",
        "fix",
        "fix.edit_count",
    ]
    whole = judge(programs, "a.c", Y_UP, True, wants_translations=True)[-1].assessment
    steps = judge(programs, "a.c", Y_UP, True, wants_translations=True, read_mask={"paths": paths})

    def kept(it):
        return pb("program").Assessment(
            verdict=it.verdict,
            report={"input": it.report.input, "tests_passed": it.report.tests_passed},
            sections=[{"title": section.title} for section in it.sections],
            fix=it.fix,
            translations={code: kept(other) for code, other in it.translations.items()},
        )

    assert steps[-1].assessment == kept(whole) and whole.fix.edits and whole.translations
    (early,) = [step.before_fix for step in steps if step.HasField("before_fix")]
    assert early.report.input and not early.text
    for path in ["verdicts", "verdict.name", "report.", "", "translations.ko"]:
        with pytest.raises(grpc.RpcError, match="INVALID_ARGUMENT(?s:.*)read_mask"):
            judge(programs, "a.c", Y_UP, read_mask={"paths": [path]})


@pytest.mark.parametrize("source", [RIGHT, Y_UP], ids=["right", "wrong"])
def test_progress_goes_only_forwards_and_is_not_too_frequent(programs, source):
    nap = "#include <unistd.h>\n__attribute__((constructor)) void nap() { usleep(20000); }\n"
    started = time.monotonic()
    *steps, last = judge(programs, "a.c", nap + source, True)
    assert 2 < len(steps) <= 2 + 3 * (time.monotonic() - started)
    assert last.assessment.report.accepted == (source == RIGHT)
    for earlier, later in itertools.pairwise(step.progress for step in steps):
        for field in ["stage", "done", "total", "has_failed", "is_fixing"]:
            assert getattr(earlier, field) <= getattr(later, field), (earlier, later)
        assert later.done <= later.total and earlier.total in (0, later.total)


def test_progress_goes_on_through_a_long_search(programs):
    """Each of the many edited programs sleeps, and nothing about the progress changes meanwhile."""
    source = "import time\nn = int(input())\ntime.sleep(0.2)\nprint(n * 1000)\n"
    request = pb("program").JudgeProgramRequest(program=program("a.py", source), variant=SQUARES)
    call = programs.JudgeProgram(request)
    assert any(step.HasField("before_fix") for step in call)
    assert next(call).progress.is_fixing
    call.cancel()
