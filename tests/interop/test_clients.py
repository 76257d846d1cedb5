"""grpcurl, the Python and Node examples, and Prometheus, against the real binaries."""

import json
import sys

import pytest
from conftest import run

PYTHON_CLIENT = (sys.executable, "examples/python/client.py")
SERVICE = "dragon.v1.JudgeService"
METHODS = ("GetSubstrings", "CountSquares", "JudgeSubmissions")


def solved(lines):
    return run("dragon", "solve", stdin=f"{len(lines)}\n" + "".join(lines)).stdout


def test_reflection_has_both_versions_and_the_comments(serve):
    address = serve().address
    assert sorted(run("grpcurl", "-plaintext", address, "list").stdout.split()) == [
        SERVICE,
        "dragon.v1.ProblemService",
        "dragon.v1.ProgramService",
        "grpc.health.v1.Health",
        "grpc.reflection.v1.ServerReflection",
    ]
    assert "Algospot DRAGON" in run("grpcurl", "-plaintext", address, "describe", SERVICE).stdout
    assert "SERVING" in run("grpcurl", "-plaintext", address, "grpc.health.v1.Health/Check").stdout
    old = run(
        "grpcurl", "-plaintext", "-import-path", "tests/interop", "-proto", "v1alpha.proto",
        "-d", '{"list_services": "*"}', address, "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
    )  # fmt: skip
    assert SERVICE in old.stdout


def test_json_is_what_grpcurl_prints(serve, tmp_path):
    (tmp_path / "in").write_text("1\n1 1 4\n")
    ours = json.loads(run("dragon", "judge", "--json", tmp_path / "in", stdin="FX-Y").stdout)
    request = json.dumps({"submissions": [{"input": "1\n1 1 4\n", "output": "FX-Y"}]})
    theirs = run(
        "grpcurl", "-plaintext", "-d", request, serve().address, f"{SERVICE}/JudgeSubmissions"
    )
    assert ours == {"file": "-"} | json.loads(theirs.stdout)["results"][0]


@pytest.mark.parametrize(("batch", "count"), [("1", 10_000), ("2048", 100_000)])
def test_python_client_streams_many_queries(serve, batch, count):
    lines = [f"50 {1 + index * 9973} 50\n" for index in range(count)] + ["0 2 2\n"]
    ran = run(*PYTHON_CLIENT, serve().address, "--batch", batch, stdin="".join(lines))
    assert ran.stdout == solved(lines)
    assert ran.returncode == 1 and ran.stderr.startswith(f"query {count + 1}: position is 2")


def test_node_client_streams_jobs(serve):
    curves = [f"{index % 70} 40 {index % 4} {index % 12}\n" for index in range(20_000)] + [
        "0 0 0 50\n",
        "0 0 4 0\n",
    ]
    ran = run("node", "examples/node/client.js", serve().address, stdin="".join(curves))
    assert (
        ran.stdout
        == run("dragon", "solve", stdin="".join(f"1\n{curve}" for curve in curves)).stdout
    )
    assert (ran.returncode, ran.stderr) == (
        1,
        "job 20002: curve 1: direction is 4, but must be 0 to 3\n",
    )


@pytest.fixture
def keys(tmp_path):
    """Two CAs, `ours` and `other`, each with a certificate for 127.0.0.1."""
    request = (
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
    )
    for name in "ours", "other":
        authority = ("-subj", f"/CN={name}", "-keyout", f"{name}-ca.key", "-out", f"{name}-ca.pem")
        leaf = (
            "-subj", "/CN=leaf", "-keyout", f"{name}.key", "-out", f"{name}.pem",
            "-CA", f"{name}-ca.pem", "-CAkey", f"{name}-ca.key",
            "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE",
        )  # fmt: skip
        for flags in authority, leaf:
            run(*request, *flags, cwd=tmp_path).check_returncode()
    (tmp_path / "tokens").write_text("secret\n")
    return tmp_path


def serve_tls(serve, keys, *flags):
    return serve("--tls-cert", keys / "ours.pem", "--tls-key", keys / "ours.key", *flags).address


def call(keys, address, method, *flags):
    proto = ("-import-path", "proto", "-proto", "dragon/v1/judge.proto", "-connect-timeout", "2")
    return run(
        "grpcurl",
        "-cacert",
        keys / "ours-ca.pem",
        *proto,
        *flags,
        "-d",
        "{}",
        address,
        f"{SERVICE}/{method}",
    )


def test_every_method_needs_a_token(serve, keys):
    address = serve_tls(serve, keys, "--token-file", keys / "tokens")
    for method in METHODS:
        assert call(keys, address, method, "-H", "authorization: Bearer secret").returncode == 0
        for flags in (), ("-H", "authorization: Bearer secre"), ("-H", "authorization: secret"):
            assert "Unauthenticated" in call(keys, address, method, *flags).stderr
    tls = ("grpcurl", "-cacert", keys / "ours-ca.pem")
    assert "Unauthenticated" in run(*tls, address, "list").stderr
    assert SERVICE in run(*tls, "-H", "authorization: Bearer secret", address, "list").stdout


def test_every_method_needs_a_certificate(serve, keys):
    address = serve_tls(serve, keys, "--tls-client-ca", keys / "ours-ca.pem")
    ours, other = (
        ("-cert", keys / f"{name}.pem", "-key", keys / f"{name}.key") for name in ("ours", "other")
    )
    for method in METHODS:
        assert [
            call(keys, address, method, *flags).returncode == 0 for flags in (ours, other, ())
        ] == [True, False, False]


def test_python_client_over_tls_with_a_token(serve, keys):
    address = serve_tls(serve, keys, "--token-file", keys / "tokens")

    def ask(authority, token):
        flags = (address, "--ca-cert", keys / f"{authority}-ca.pem")
        return run(*PYTHON_CLIENT, *flags, stdin="2 6 5\n", env={"DRAGON_TOKEN": token})

    assert ask("ours", "secret").stdout == "+FX-Y\n"
    assert "UNAUTHENTICATED" in ask("ours", "wrong").stderr
    assert "UNAUTHENTICATED" in ask("ours", "").stderr
    assert "UNAVAILABLE" in ask("other", "secret").stderr


def test_promtool_accepts_the_metrics(serve):
    server = serve()
    run(
        "dragon",
        "solve",
        "--server",
        server.address,
        "examples/substrings.txt",
        "examples/squares.txt",
    )
    assert server.items() == 4
    checked = run("promtool", "check", "metrics", stdin=server.metrics())
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")
