"""ProgramService from Python, Node and `dragon test --upload`, alone and under load."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from conftest import QUICK, RIGHT, ROOT, Y_UP, eventually, pb, program, run, stubs
from raw_grpc import ANSWER, QUERY, ask, connect
from test_replicas import start_proxy

LOOP = "int main() { for (;;); }"
SLEEP = "#include <unistd.h>\nint main() { pause(); }"
FLOOD = '#include <stdio.h>\nint main() { for (;;) puts("flood"); }'
HOG = "#include <stdlib.h>\nint main() { for (;;) *(volatile char *) malloc(4000) = 1; }"
BRIEF = {"runs": 0, "shrink_seconds": 0, "no_sanitize": True}
Code = grpc.StatusCode


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    """Starts a server that runs programs, with a temporary folder of its own."""

    def start(*flags):
        (tmp_path / "tmp").mkdir(exist_ok=True)
        monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
        server = serve("--run-programs", *flags)
        server.stub = stubs("program").ProgramServiceStub(connect(server.address))
        return server

    return start


def submit(stub, source, name="a.c", settings=BRIEF, **options):
    request = pb("program").JudgeProgramRequest(
        program=program(name, source), variant={"problem": "PROBLEM_SQUARES"}, settings=settings
    )
    return stub.JudgeProgram(request, **options)


def outcome(call):
    """The verdict's name, or the status that came in its place."""
    try:
        last = list(call)[-1].assessment
    except grpc.RpcError as error:
        return error.code()
    return last.Verdict.Name(last.verdict).removeprefix("VERDICT_")


def running(folder):
    """The command lines of the processes that were started from under a folder."""
    lines = run("ps", "-eo", "args").stdout.splitlines()
    return [line for line in lines if line.startswith(str(folder))]


def test_only_a_server_that_was_told_to_runs_programs(serve):
    stub = stubs("program").ProgramServiceStub(connect(serve().address))
    assert outcome(submit(stub, RIGHT)) == Code.FAILED_PRECONDITION
    problem = stub.GetProblem(
        pb("program").GetProblemRequest(variant={"problem": "PROBLEM_SQUARES"})
    )
    assert problem.statement and not problem.languages
    assert (
        run("dragon", "solve", stdin=problem.examples[0].input).stdout == problem.examples[0].answer
    )


def test_a_program_is_run_on_the_callers_input(site):
    stub = site().stub

    def ran(source, text):
        request = pb("program").RunProgramRequest(program=program("a.c", source), input=text)
        return stub.RunProgram(request)

    right = ran(RIGHT, "1\n50 50 0 4\n")
    assert right.run.output.decode() == right.expected and right.judgement.verdict == 1
    assert ran(RIGHT, "0\n?").input_note and "a.c:1" in ran("int x = = 1;", "").compile_error


@pytest.mark.parametrize(
    "files",
    [
        [],
        [("../a.c", b"")],
        [("/a.c", b"")],
        [("a.c", b""), ("a.c", b"")],
        [("a.c", b""), ("a.c/b.h", b"")],
        [("a.txt", b"")],
        [(f"{number}.c", b"") for number in range(65)],
    ],
)
def test_a_bad_program_is_refused_at_once(site, files):
    files = [{"name": name, "content": content} for name, content in files]
    request = pb("program").JudgeProgramRequest(program={"files": files})
    assert outcome(site().stub.JudgeProgram(request)) == Code.INVALID_ARGUMENT


def test_the_token_covers_it_and_neither_source_nor_path_gets_out(site, tmp_path):
    (tmp_path / "tokens").write_text("secret")
    server = site("--token-file", tmp_path / "tokens")
    assert outcome(submit(server.stub, RIGHT)) == Code.UNAUTHENTICATED
    for name, source in [
        ("a.cpp", "#include <vector>\nint private_word = std::vector<int>().push_back();"),
        ("a.py", "import json, os\nprint(os.getcwd(), __file__)\njson.loads('private_word')"),
    ]:
        call = submit(server.stub, source, name, metadata=[("authorization", "Bearer secret")])
        report = str(list(call)[-1])
        assert not re.search(f"/usr/|dragon-(build|run)|{tmp_path}|{sys.base_prefix}", report), (
            report
        )
    assert "JudgeProgram" in server.log_file.read_text()
    assert "private_word" not in server.log_file.read_text()


def test_the_queue_is_bounded_and_cancelling_frees_a_slot(site, tmp_path):
    server = site("--max-programs", "1", "--max-queued-programs", "1")
    sleeper = submit(server.stub, SLEEP, settings=BRIEF | {"time_limit_seconds": 60})
    eventually(lambda: running(tmp_path))
    waiting = submit(server.stub, RIGHT)
    assert any(step.progress.queue_position == 1 for step in waiting)
    assert outcome(submit(server.stub, RIGHT)) == Code.RESOURCE_EXHAUSTED
    assert server.metric("dragon_queued_programs") == 1
    sleeper.cancel()
    assert outcome(waiting) == "ACCEPTED"
    assert outcome(submit(server.stub, SLEEP, timeout=1)) == Code.DEADLINE_EXCEEDED
    eventually(lambda: not running(tmp_path) and not any(tmp_path.glob("tmp/*")))


def test_the_time_for_a_call_cuts_the_explanation_first(site):
    stub = site("--max-program-seconds", "2").stub
    spin = "#include <time.h>\n__attribute__((constructor)) void spin() { while (clock() < %d); }\n"
    assert outcome(submit(stub, spin % 12_000 + Y_UP, settings={})) == "WRONG_ANSWER"
    assert outcome(submit(stub, spin % 300_000 + RIGHT)) == Code.RESOURCE_EXHAUSTED


def test_runs_side_by_side_share_the_time_for_a_call_even_asleep(site):
    """Each of the runs could sleep for 7 s before its own limit ended it."""
    server = site("--max-program-seconds", "2", "--max-programs", "8")
    settings = BRIEF | {"time_limit_seconds": 60}
    call = submit(server.stub, SLEEP, settings=settings, timeout=7)
    assert outcome(call) == Code.RESOURCE_EXHAUSTED
    assert dict(call.trailing_metadata())["dragon-reason"] == "out-of-time"
    assert server.metric('dragon_programs_total{language="c",verdict="none"}') == 1


def test_the_log_and_the_metrics_have_each_programs_verdict(site):
    server = site("--max-programs", "1")
    calls = [submit(server.stub, RIGHT), submit(server.stub, "x = = 1", "a.py")]
    assert list(map(outcome, calls)) == ["ACCEPTED", "COMPILE_ERROR"]
    eventually(lambda: sum("verdict" in line for line in server.log()) == 2)
    lines = {line["language"]: line for line in server.log() if "verdict" in line}
    for language, verdict in [("c", "accepted"), ("python", "compile_error")]:
        assert lines[language]["verdict"] == verdict
        assert 0 <= lines[language]["queue_seconds"] < lines[language]["seconds"]
        assert (
            server.metric(f'dragon_programs_total{{language="{language}",verdict="{verdict}"}}')
            == 1
        )
    assert server.metric('dragon_programs_total{language="java",verdict="accepted"}') == 0
    assert server.metric("dragon_program_queue_seconds_count") == 2
    assert run("promtool", "check", "metrics", stdin=server.metrics()).returncode == 0


def test_a_server_with_no_language_that_works_does_not_start(tmp_path):
    command = [shutil.which("dragon-server"), "--run-programs", "--listen", "127.0.0.1:0"]
    ran = run(*command, env={"PATH": str(tmp_path)})
    assert (ran.returncode, ran.stdout) == (2, "") and "no compiler or interpreter" in ran.stderr
    (tmp_path / "gcc").symlink_to(shutil.which("false"))
    ran = run(*command, env={"PATH": str(tmp_path)})
    assert (ran.returncode, ran.stdout) == (2, "") and "gcc" in ran.stderr


def test_200_calls_at_once_each_get_their_verdict_or_are_refused(site, tmp_path):
    server = site("--max-programs", "2", "--max-queued-programs", "50", "--max-streams", "256")
    runaways = [(LOOP, "TIME_LIMIT"), (FLOOD, "OUTPUT_LIMIT"), (HOG, "MEMORY_LIMIT")]
    mix = (runaways + [(Y_UP, "WRONG_ANSWER")] * 3 + [(RIGHT, "ACCEPTED")] * 34) * 5
    settings = BRIEF | {"time_limit_seconds": 0.5, "memory_limit_mib": 32}
    calls = [submit(server.stub, source, settings=settings) for source, _ in mix[:40]]
    # Calls reach the queue in any order. The first 40, which have a program of each kind, fit in
    # it, and a call's headers say that it has its place.
    for call in calls:
        call.initial_metadata()
    calls += [submit(server.stub, source, settings=settings) for source, _ in mix[40:]]
    with ThreadPoolExecutor(len(calls)) as pool, connect(server.address) as channel:
        outcomes = pool.map(outcome, calls)
        assert ask(channel, [QUERY])[0] == [ANSWER]
        pairs = [(got, verdict) for got, (_, verdict) in zip(outcomes, mix, strict=True)]
    assert all(got == verdict for got, verdict in pairs[:40]), pairs
    assert {got for got, verdict in pairs if got != verdict} == {Code.RESOURCE_EXHAUSTED}, pairs
    assert all("waiting programs" in call.details() for call in calls if call.code() != Code.OK)
    eventually(lambda: not running(tmp_path) and not any(tmp_path.glob("tmp/*")))
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    # The manual's formula, for two running programs and small sources.
    assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < (64 + 2 * 64) << 10


def without_measures(text):
    text = re.sub(r"repeat with:\n.*|\"repeat\": ?\"[^\"]*\"|[\d.]+ (m?s|MiB)\b", "", text)
    return re.sub(r"\"(cpuSeconds|peakMib|slowestSeconds)\": ?[\d.e-]+| ", "", text)


@pytest.mark.parametrize("flags", [["class"], ["class", "--json"], ["class/kim/main.c"]])
def test_an_upload_prints_what_a_local_run_does_and_needs_no_compiler(site, tmp_path, flags):
    (tmp_path / "class/kim").mkdir(parents=True)
    sources = {
        "right.c": RIGHT,
        "broken.c": "int main() { return missing; }",
        "empty.py": "",
        "kim/main.c": '#include "steps.h"\n' + RIGHT.replace("{0, -1, 0, 1}", "STEPS"),
        "kim/steps.h": "#define STEPS {0, 1, 0, -1}",
    }
    for name, source in sources.items():
        (tmp_path / "class" / name).write_text(source)
    command = [shutil.which("dragon"), "test", "--no-sanitize", *flags]
    local = run(*command, cwd=tmp_path)
    remote = run(*command, "--server", site().address, "--upload", cwd=tmp_path, env={"PATH": ""})
    assert (local.returncode, remote.returncode) == (1, 1), remote.stderr
    assert without_measures(remote.stdout) == without_measures(local.stdout)


def test_a_folder_gets_one_row_each_though_a_replica_is_killed(site, spawn, tmp_path):
    first, second = (site("--max-programs", "1", "--max-queued-programs", "2") for _ in range(2))
    (tmp_path / "class").mkdir()
    for number in range(24):
        (tmp_path / f"class/{number:02}.c").write_text([RIGHT, Y_UP][number % 2])
    flags = ["--server", start_proxy(spawn, first, second), "--upload", "--json", "--no-sanitize"]
    client = spawn("dragon", "test", tmp_path / "class", *flags, *QUICK, stdout=subprocess.PIPE)
    eventually(lambda: first.metric("dragon_running_programs"))
    time.sleep(0.2)
    first.process.kill()
    assert client.poll() is None
    rows = [json.loads(line) for line in client.communicate(timeout=300)[0].splitlines()]
    assert [(Path(row["file"]).stem, row["verdict"]) for row in rows] == [
        (f"{number:02}", ["VERDICT_ACCEPTED", "VERDICT_WRONG_ANSWER"][number % 2])
        for number in range(24)
    ]


@pytest.mark.parametrize(
    "example",
    [
        (sys.executable, "examples/python/judge_source.py"),
        ("node", "examples/node/judge-source.js"),
    ],
    ids=["Python", "Node"],
)
def test_the_examples_judge_a_source(site, tmp_path, example):
    address = site().address
    for source, code, text in [(RIGHT, 0, "accepted"), (Y_UP, 1, "y-axis-flipped")]:
        (tmp_path / "a.c").write_text(source)
        ran = run(*example, address, tmp_path / "a.c")
        assert ran.returncode == code and text in ran.stdout, ran.stderr


def test_the_go_example_judges_a_source(site, tmp_path, monkeypatch):
    """Go's modules cannot be fetched here, so it is built with Debian's copies of them."""
    folder = tmp_path / "src/dragon-judge"
    shutil.copytree(ROOT / "examples/go", folder)
    go = {"GO111MODULE": "off", "GOPATH": f"{tmp_path}:/usr/share/gocode"}
    go["GOFLAGS"] = "'-gcflags=all=-N -l -dwarf=false'"  # Optimising all of gRPC takes long.
    for command in [("buf", "generate", ROOT), ("go", "build", "-o", "judge"), ("go", "vet")]:
        ran = run(*command, cwd=folder, env=go)
        assert ran.returncode == 0, ran.stderr
    monkeypatch.delenv("DRAGON_NO_FIX")
    address = site().address
    for source, locale, code, text in [
        (RIGHT, "C", 0, "accepted"),
        (Y_UP, "C", 1, "change line"),
        ("int x;\nint main() { return y; }", "ko_KR.UTF-8", 1, "컴파일 에러"),
    ]:
        (tmp_path / "a.c").write_text(source)
        ran = run(folder / "judge", address, tmp_path / "a.c", env={"LANG": locale})
        assert ran.returncode == code and text in ran.stdout, ran.stdout + ran.stderr
