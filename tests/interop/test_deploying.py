"""The example systemd unit, and replacing a running server's tokens and certificate."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import grpc
from conftest import PROGRAMS, QUICK, ROOT, eventually, run
from raw_grpc import ANSWER, QUERY, ask, connect, start

UNIT = ROOT / "examples/dragon-server.service"
INSTALLED = "/usr/local/bin/dragon-server"


def write_secrets(folder, token):
    """Writes a new key, certificate and token file, and returns what a client must trust."""
    made = run(
        "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem",
        "-out", "cert.pem", "-subj", "/CN=dragon", "-addext", "subjectAltName=IP:127.0.0.1",
        "-addext", "basicConstraints=CA:FALSE", cwd=folder,
    )  # fmt: skip
    assert made.returncode == 0, made.stderr
    (folder / "tokens").write_text(token)
    return grpc.ssl_channel_credentials((folder / "cert.pem").read_bytes())


def code_of(address, credentials, token):
    with connect(address, credentials) as channel:
        return ask(channel, [QUERY], token)[1]


def test_the_unit_is_valid_and_hardened(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace(INSTALLED, shutil.which("dragon-server")))
    verified = run("systemd-analyze", "verify", unit)
    # A misspelt setting is only a warning.
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    # The exposure runs from 0 to 100, and a unit with no hardening scores over 90.
    rated = run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)
    assert rated.returncode == 0, rated.stdout


def test_the_units_command_serves(spawn, tmp_path):
    credentials = write_secrets(tmp_path, "secret")
    flags = re.search(f"^ExecStart={INSTALLED} (.*)", UNIT.read_text(), re.MULTILINE)[1].split()
    environment = os.environ | {"DRAGON_LISTEN": "127.0.0.1:0"}
    server = spawn(
        "dragon-server", *flags, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    )
    address = server.stdout.readline().split()[-1]
    assert code_of(address, credentials, "secret") == grpc.StatusCode.OK


def system_calls(words):
    """The calls that systemd means by some names and groups."""
    calls = set()
    for word in words:
        listing = run("systemd-analyze", "syscall-filter", word).stdout if "@" in word else ""
        calls |= system_calls(re.findall(r"^ +([@\w-]+)$", listing, re.MULTILINE)) or {word}
    return calls


def test_programs_run_under_the_units_filter_with_no_capability(spawn, tmp_path):
    """No service manager runs here, so libseccomp and setpriv apply what the unit asks for."""
    allowed, denied = re.findall("^SystemCallFilter=~?(.*)", UNIT.read_text(), re.MULTILINE)
    calls = system_calls(allowed.split()) - system_calls(denied.split())
    launcher = f"""
import ctypes, os
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(0x50001))
for name in {calls}:
    number = seccomp.seccomp_syscall_resolve_name(name.encode())
    seccomp.seccomp_rule_add(rules, 0x7FFF0000, number, 0)
assert seccomp.seccomp_load(rules) == 0
os.execvp("dragon-server", ["dragon-server", "--run-programs", "--listen", "127.0.0.1:0"])
"""
    bare = ["setpriv", "--no-new-privs", "--bounding-set=-all", "--inh-caps=-all"]
    command = ["unshare", "--map-root-user", *bare, sys.executable, "-c", launcher]
    address = spawn(*command, stdout=subprocess.PIPE, text=True, umask=0o077).stdout.readline()
    names = ["capped-high-enough.cpp", "recursive-turtle.java", "generator.py", "paper-folding.js"]
    sources = [next(PROGRAMS.glob(f"right/*.{name}")) for name in names]
    ran = run("dragon", "test", *sources, *QUICK, "--upload", "--server", address.split()[-1])
    assert (ran.returncode, ran.stderr) == (0, ""), ran.stdout
    assert "MemoryDenyWriteExecute=" not in UNIT.read_text()


def test_sighup_replaces_all_the_secrets_or_none(serve, tmp_path):
    old = write_secrets(tmp_path, "old")
    server = serve(
        "--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem",
        "--token-file", tmp_path / "tokens",
    )  # fmt: skip

    def reload(outcome):
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: any(line["message"].startswith(outcome) for line in server.log()))

    (tmp_path / "tokens").write_text("new")
    (tmp_path / "key.pem").write_text("half written")
    reload("kept the old")
    assert code_of(server.address, old, "old") == grpc.StatusCode.OK
    assert code_of(server.address, old, "new") == grpc.StatusCode.UNAUTHENTICATED

    with connect(server.address, old) as channel:
        open_call = start(channel, [QUERY], "old")
        assert next(open_call) == ANSWER
        new = write_secrets(tmp_path, "new")
        reload("reloaded")
        assert ask(channel, [QUERY], "old")[1] == grpc.StatusCode.UNAUTHENTICATED
        assert open_call.is_active()
    assert code_of(server.address, new, "new") == grpc.StatusCode.OK
    assert code_of(server.address, old, "new") == grpc.StatusCode.UNAVAILABLE


def test_an_encrypted_key_is_named_as_such(tmp_path):
    write_secrets(tmp_path, "")
    for flags in [], ["-traditional"]:
        run(
            "openssl",
            "pkey",
            *flags,
            "-in",
            "key.pem",
            "-aes128",
            "-passout",
            "pass:test",
            "-out",
            "locked.pem",
            cwd=tmp_path,
        )
        ran = run(
            "dragon-server", "--tls-cert", "cert.pem", "--tls-key", "locked.pem", cwd=tmp_path
        )
        assert ran.returncode == 2 and "locked.pem: it is encrypted" in ran.stderr


def test_health_answers_while_every_connection_is_taken(serve):
    server = serve("--max-connections", "1", "--handshake-timeout", "600")
    with socket.create_connection(server.address.split(":")):
        answers = {run("dragon", "health", "--server", server.address).stdout for _ in range(20)}
    assert answers == {"serving\n"}
