"""ProblemService from Python, Node and grpcurl, as a practice site would call it."""

import importlib
import json
import sys

import grpc
import pytest
from conftest import run

SERVICE = "dragon.v1.ProblemService"
EXAMPLES = {
    "python": (sys.executable, "examples/python/test_program.py"),
    "node": ("node", "examples/node/test-program.js"),
}


@pytest.fixture
def pb():
    return importlib.import_module("dragon.v1.problem_pb2")


@pytest.fixture
def problems(pb, serve):
    stubs = importlib.import_module("dragon.v1.problem_pb2_grpc")
    with grpc.insecure_channel(serve().address, [("grpc.enable_http_proxy", 0)]) as channel:
        yield stubs.ProblemServiceStub(channel)


def test_a_site_needs_only_plain_calls(pb, problems):
    variant = {"problem": "PROBLEM_SQUARES"}
    tests = list(problems.GenerateTests(pb.GenerateTestsRequest(variant=variant)))
    assert len(tests) > 40
    for test in tests:
        assert problems.ValidateInput(pb.ValidateInputRequest(input=test.input)).valid
        assert problems.SolveInput(pb.SolveInputRequest(input=test.input)).output == test.answer
        assert "<svg" in problems.DrawInput(pb.DrawInputRequest(input=test.input)).svg
        for output, is_right in (test.answer, True), ("-1", False):
            request = pb.JudgeOutputRequest(submission={"input": test.input, "output": output})
            assert (problems.JudgeOutput(request).judgement.verdict == 1) == is_right
    assert problems.GetInfo(pb.GetInfoRequest()).version in run("dragon", "--version").stdout


def test_a_faulty_caller_gets_the_status_that_the_server_sent(pb, problems):
    start = pb.TestProgramRequest(start={"variant": {"problem": "PROBLEM_SQUARES"}})
    unknown = pb.TestProgramRequest(run={"id": 987654, "ending": "ENDING_FINISHED"})
    huge = pb.TestProgramRequest(run={"output": bytes(5 << 20)})
    for requests, code in (
        ([], grpc.StatusCode.INVALID_ARGUMENT),
        ([unknown], grpc.StatusCode.INVALID_ARGUMENT),
        ([start, start], grpc.StatusCode.INVALID_ARGUMENT),
        ([start, unknown], grpc.StatusCode.INVALID_ARGUMENT),
        ([start, huge], grpc.StatusCode.OUT_OF_RANGE),
    ):
        with pytest.raises(grpc.RpcError) as error:
            list(problems.TestProgram(iter(requests)))
        assert error.value.code() == code


def test_grpcurl_finds_the_service_and_its_health(serve):
    server = serve()
    grpcurl = ("grpcurl", "-plaintext")
    assert "shrinks and explains" in run(*grpcurl, server.address, "describe", SERVICE).stdout
    name = json.dumps({"service": SERVICE})
    health = run(*grpcurl, "-d", name, server.address, "grpc.health.v1.Health/Check")
    assert json.loads(health.stdout) == {"status": "SERVING"}
    info = json.loads(run(*grpcurl, server.address, f"{SERVICE}/GetInfo").stdout)
    assert "y-axis-flipped" in [hint["code"] for hint in info["hints"]]
    lines = server.metrics().splitlines()
    assert any('method="GetInfo"' in line and line.endswith(" 1") for line in lines)


@pytest.mark.parametrize("language", EXAMPLES)
def test_the_example_tests_a_program(serve, language):
    address = serve().address

    def report(script):
        ran = run(*EXAMPLES[language], address, "substrings", "sh", "-c", script)
        found = json.loads(ran.stdout)
        assert ran.returncode == (0 if found.get("accepted") else 1), ran.stderr
        return found

    assert report("dragon solve")["accepted"]
    swapped = report("dragon solve | tr +- -+")
    assert [hint["code"] for hint in swapped["hints"]] == ["turns-swapped"]
    assert report("exit 3")["run"]["ending"] == "ENDING_CRASHED"
