"""The example HAProxy configuration, and the client's patience."""

import os
import socket
import subprocess
import time

import pytest
from conftest import ROOT, eventually, free_address, run


@pytest.fixture
def cluster(serve, spawn):
    replicas, proxy = [serve(), serve()], free_address()
    addresses = {"PROXY": proxy, "REPLICA_1": replicas[0].address, "REPLICA_2": replicas[1].address}
    spawn("haproxy", "-f", ROOT / "examples/haproxy.cfg", env=os.environ | addresses)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", int(proxy.split(":")[1]))) == 0

    eventually(is_listening)
    return proxy, replicas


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
