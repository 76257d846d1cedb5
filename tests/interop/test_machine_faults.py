"""What goes wrong with a machine is repeated or named, and is never held against a program."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import grpc
import pytest
from conftest import QUICK, RIGHT, eventually, pb, program, run, stubs

HEADERS = ["signal", "stdlib", "string", "sys/prctl", "sys/random", "unistd"]
FLAGS = ["--problem", "squares", "--no-sanitize", *QUICK]


def right_after(code):
    includes = "".join(f"#include <{header}.h>\n" for header in HEADERS)
    return includes + RIGHT.replace("int main(void) {\n", f"int main(void) {{\n{code}\n")


def processes():
    """The parent, the name and the state of each process."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            start, fields = path.read_text().rsplit(")", 1)
        except OSError:
            continue
        state, parent = fields.split()[:2]
        found[int(path.parent.name)] = (int(parent), start.split("(", 1)[1], state)
    return found


class Judging:
    """A `dragon test`, in which something waits under the name `sleep` while the file `hold` exists."""

    def __init__(self, spawn, folder, source, env=None):
        self.hold = folder / "hold"
        self.hold.touch()
        (folder / "a.c").write_text(source)
        command = ["dragon", "test", "a.c", "--json", "--jobs", "1", "--time-limit", "60", *FLAGS]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = spawn(*command, cwd=folder, env=os.environ | (env or {}), **pipes)

    def waiting(self):
        """The ids of a process that waits and of its ancestors up to the supervisor, if it goes on."""
        found = []

        def find():
            known = processes()
            for own, (_, name, state) in known.items():
                line = [own]
                while line[-1] in known and known[line[-1]][0] != self.process.pid:
                    line.append(known[line[-1]][0])
                if name == "sleep" and state == "S" and line[-1] in known:
                    found.append(line)
            return found or self.process.poll() is not None

        eventually(find)
        return found[0] if found else None

    def kill(self, process):
        os.kill(process, signal.SIGKILL)
        eventually(lambda: has_ended(process))

    def result(self):
        out, err = self.process.communicate(timeout=120)
        return self.process.returncode, json.loads(out) if out else err


def has_ended(process):
    return processes().get(process, (0, "", "Z"))[2] == "Z"


def held(folder, first=""):
    waits = (
        f'if (!access("{folder}/hold", F_OK)) {{ {first} prctl(PR_SET_NAME, "sleep"); pause(); }}'
    )
    return right_after(waits)


@pytest.mark.parametrize("kills", ["one", "all"])
@pytest.mark.parametrize("victim", ["run", "compiler"])
def test_a_sigkill_from_outside_is_repeated_once_and_never_blamed(spawn, tmp_path, victim, kills):
    (tmp_path / "tool").write_text(f'[ -e {tmp_path}/hold ] && exec sleep 99; exec "$@"')
    if victim == "run":
        judging = Judging(spawn, tmp_path, held(tmp_path))
    else:
        judging = Judging(spawn, tmp_path, RIGHT, {"CC": f"gcc -wrapper sh,{tmp_path}/tool"})
    if kills == "one":
        process = judging.waiting()[0]
        judging.hold.unlink()
        judging.kill(process)
        code, result = judging.result()
        assert (code, result["excusedRuns"]) == (0, victim == "run"), result
    else:
        while waiting := judging.waiting():
            judging.kill(waiting[0])
        code, result = judging.result()
        assert code == 2 and "killed from outside" in result, result


def test_a_program_that_kills_itself_is_to_blame(judge):
    report = judge("a.c", right_after("raise(SIGKILL);"), *FLAGS)
    assert (report["verdict"], report["detail"]) == ("RUNTIME_ERROR", "signal 9 (SIGKILL)")


@pytest.mark.parametrize("with_dragon", [False, True])
def test_no_process_of_a_run_outlives_its_supervisor(spawn, tmp_path, with_dragon):
    judging = Judging(spawn, tmp_path, held(tmp_path, "if (fork()) pause();"))
    child, parent, supervisor = judging.waiting()
    judging.hold.unlink()
    if with_dragon:
        # Stopped, the supervisor has no chance to tidy up.
        os.kill(supervisor, signal.SIGSTOP)
        judging.process.send_signal(signal.SIGSTOP)
    judging.kill(supervisor)
    eventually(lambda: has_ended(child) and has_ended(parent))
    if not with_dragon:
        assert judging.result()[0] == 0


def test_a_program_that_hangs_by_chance_is_not_excused(judge):
    # One run in four, so that some repeat is sure to pass at once.
    hangs = (
        "unsigned char luck; getrandom(&luck, 1, 0); for (volatile int stuck = luck < 64; stuck;);"
    )
    report = judge("a.c", right_after(hangs), "--time-limit", "0.2", *FLAGS)
    assert (report["verdict"], report["excusedRuns"]) == ("TIME_LIMIT", 0)


def test_a_disk_that_fills_during_the_runs_is_named(tmp_path):
    uses_scratch = """FILE *scratch = tmpfile();
        for (int i = 0; i < 40; i++) if (!fwrite(calloc(1, 1 << 20), 1 << 20, 1, scratch)) break;
        if (ferror(scratch)) return usleep(50000), puts("0") < 0;"""
    (tmp_path / "a.c").write_text(right_after(uses_scratch))
    (tmp_path / "small").mkdir()
    script = "mount -t tmpfs -o size=24m none small && TMPDIR=$PWD/small dragon test a.c"
    ran = run("unshare", "--map-root-user", "--mount", "sh", "-c", script, cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "") and "No space left" in ran.stderr, ran


@pytest.mark.parametrize(
    ("limit", "needs_more"),
    [
        (
            "-s 8192",
            "volatile char a[32 << 20]; for (int i = 0; i < 32 << 20; i += 4096) a[i] = 1;",
        ),
        ("-v 400000", "volatile char *a = malloc(450 << 20); *a = 1;"),
        ("-f 8192", 'fwrite(calloc(1, 9 << 20), 9 << 20, 1, fopen("scratch", "w"));'),
    ],
    ids=["stack", "memory", "files"],
)
def test_a_low_ulimit_is_named_only_where_a_run_fails(tmp_path, limit, needs_more):
    (tmp_path / "small.c").write_text(RIGHT)
    (tmp_path / "large.c").write_text(right_after(needs_more))
    test = f"ulimit {limit}; dragon test small.c large.c --json {' '.join(FLAGS)}"
    ran = run("bash", "-c", test, cwd=tmp_path)
    small, large = map(json.loads, ran.stdout.splitlines())
    assert (ran.returncode, small["verdict"]) == (2, "VERDICT_ACCEPTED")
    assert "verdict" not in large and f"ulimit {limit[:2]}" in large["error"], large


def test_memory_that_processes_share_counts_once(judge):
    shares = """volatile char *held = malloc(40 << 20);
        for (int i = 0; i < 40 << 20; i += 4096) held[i] = 1;
        if (!fork()) return usleep(30000);
        if (!vfork()) _exit(usleep(30000));"""
    report = judge("a.c", right_after(shares), "--memory-limit", "64", *FLAGS)
    assert report["verdict"] == "ACCEPTED" and 40 < report["peakMib"] < 50, report


def test_a_server_recovers_from_an_upgrade_and_a_deleted_cache(serve, tmp_path, monkeypatch):
    def install(version):
        """A launcher on the PATH, and the one installation that it names."""
        shutil.rmtree(tmp_path / "versions", ignore_errors=True)
        tool = tmp_path / f"versions/{version}/bin/toy"
        tool.parent.mkdir(parents=True)
        tool.write_text(f'#!/bin/sh\n[ "$1" = --version ] && exec echo {version}\nexec sh "$@"')
        (tmp_path / "toy").write_text(f"#!/bin/sh\necho {tool}")
        for path in [tool, tmp_path / "toy"]:
            path.chmod(0o755)

    (tmp_path / "toy.toml").write_text("""[toy]
        suffixes = ['toy']
        tools = ['toy']
        ask = '--where'
        real = ['{answer}']
        build = "{tool} -c 'mkdir -p cache; echo > cache/library'"
        has_cache = true
        run = '{tool} {folder}/{source}'
        trivial = 'echo 1'
        cpu_seconds = 2
        memory_mib = 64""")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    install("1")
    server = serve("--run-programs", "--languages", tmp_path / "toy.toml")
    service = stubs("program").ProgramServiceStub(grpc.insecure_channel(server.address))
    request = pb("program").RunProgramRequest(program=program("a.toy", "echo 7"))
    for change in [lambda: None, lambda: install("2"), lambda: shutil.rmtree(tmp_path / "cache")]:
        change()
        assert service.RunProgram(request).run.output == b"7\n"
    assert len(list(tmp_path.glob("cache/dragon-judge/*/library"))) == 1
