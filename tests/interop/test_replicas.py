"""The example HAProxy configuration, and the client's patience."""

import os
import subprocess
import time

import grpc
import pytest
from conftest import ROOT, eventually, free_address, is_listening, run
from raw_grpc import ANSWER, QUERY, ask, connect, finish, padded, start


def start_proxy(spawn, first, second, **variables):
    proxy = free_address()
    addresses = {"PROXY": proxy, "REPLICA_1": first.address, "REPLICA_2": second.address}
    spawn("haproxy", "-f", ROOT / "examples/haproxy.cfg", env=os.environ | addresses | variables)
    eventually(lambda: is_listening(proxy))
    return proxy


@pytest.fixture
def cluster(serve, spawn):
    replicas = [serve(), serve()]
    return start_proxy(spawn, *replicas), replicas


def test_statuses_reach_a_client_that_is_still_sending(serve, spawn, tmp_path):
    (tmp_path / "tokens").write_text("secret")
    server = serve("--token-file", tmp_path / "tokens", "--max-streams", "1")
    with connect(start_proxy(spawn, server, server)) as channel:

        def codes(requests, token):
            return {finish(start(channel, requests, token))[1].name for _ in range(20)}

        assert codes([QUERY], "wrong") == {"UNAUTHENTICATED"}
        assert codes([padded(1 << 20)] * 50, "wrong") == {"UNAUTHENTICATED"}
        assert codes([QUERY, padded(5 << 20)], "secret") == {"OUT_OF_RANGE"}
        assert codes([QUERY, b"\xff"], "secret") == {"INVALID_ARGUMENT"}
        holder = start(channel, [QUERY], "secret")
        assert next(holder) == ANSWER
        assert codes([QUERY], "secret") == {"RESOURCE_EXHAUSTED"}
        server.process.terminate()
        assert finish(holder)[1].name == "UNAVAILABLE"


def test_the_connection_limit_is_named_through_the_proxy(serve, spawn):
    server = serve("--max-connections", "1")
    with connect(server.address) as direct:
        assert ask(direct, [QUERY])[0] == [ANSWER]
        with connect(start_proxy(spawn, server, server)) as channel:
            for _ in range(10):
                assert "--max-connections" in finish(start(channel, [QUERY]))[2]


def test_the_proxy_stops_using_a_replica_during_its_drain_delay(serve, spawn):
    leaving, staying = serve("--drain-delay", "600"), serve()
    first, second = (server.metrics_address.split(":")[1] for server in (leaving, staying))
    proxy = start_proxy(spawn, leaving, staying, METRICS_PORT_1=first, METRICS_PORT_2=second)
    with connect(proxy) as channel:

        def all_go_to_one():
            before = leaving.items()
            assert {ask(channel, [QUERY])[1] for _ in range(4)} == {grpc.StatusCode.OK}
            return leaving.items() == before

        assert not all_go_to_one()
        leaving.process.terminate()
        eventually(all_go_to_one)


def test_a_million_queries_survive_a_kill_and_a_drain(cluster, serve, spawn, tmp_path):
    proxy, (first, second) = cluster
    source = tmp_path / "input"
    source.write_text(
        "1000000\n" + "".join(f"50 {1 + index * 997} 50\n" for index in range(1_000_000))
    )
    expected = run("dragon", "solve", source).stdout.encode()
    with source.open() as stdin:
        solve = spawn(
            "dragon",
            "solve",
            "--server",
            proxy,
            "--streams",
            "4",
            stdin=stdin,
            stdout=subprocess.PIPE,
        )

    # The client keeps only a few batches ahead of this reader, so each blow falls in mid-run.
    printed = solve.stdout.read(10_000_000)
    assert first.items() > 0
    assert second.items() > 0
    first.process.kill()
    printed += solve.stdout.read(10_000_000)
    second.process.terminate()
    assert second.process.wait(timeout=60) == 0
    assert solve.poll() is None
    restarted = serve(listen=first.address)
    printed += solve.stdout.read()

    assert solve.wait() == 0
    assert printed == expected
    assert restarted.items() > 0


def test_large_answers_and_oversized_submissions_pass_the_proxy(cluster, tmp_path):
    remote = ("--server", cluster[0], "--streams", "3")
    queries = "60000\n" + "".join(f"50 {index + 1} 3000\n" for index in range(60_000))
    assert (
        run("dragon", "solve", *remote, stdin=queries).stdout
        == run("dragon", "solve", stdin=queries).stdout
    )

    for name, text in {"in": "1\n0 1 2\n", "small": "FX", "big": " " * (5 << 20)}.items():
        (tmp_path / name).write_text(text)
    ran = run("dragon", "judge", *remote, "in", "small", "big", "small", cwd=tmp_path)
    assert ran.stdout.endswith("2 accepted, 0 wrong, 1 not judged\n")
    assert "--max-message-bytes" in ran.stderr


def test_the_client_gives_up_after_30_seconds_and_says_how_far_it_got(serve, spawn):
    server, pipe = serve(), subprocess.PIPE
    solve = spawn(
        "dragon",
        "solve",
        "--server",
        server.address,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        text=True,
    )
    print("2\n0 1 2", file=solve.stdin, flush=True)
    assert solve.stdout.readline() == "FX\n"
    server.process.kill()
    server.process.wait()
    started = time.monotonic()
    _, message = solve.communicate("0 1 1\n", timeout=120)
    assert time.monotonic() - started >= 30
    assert solve.returncode == 2
    assert message.startswith("dragon: gave up on")
    assert message.endswith("stopped at -:3, after 1 answer\n")
