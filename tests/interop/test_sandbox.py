"""Each thing that the sandbox forbids, tried on dummy files and listeners that the test has made.

Every attempt is also made unconfined, to show that it is the sandbox that stops it.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
from conftest import PROGRAMS, QUICK, Server, eventually, pb, program, run, stubs

NOBODY = 65534
RIGHT_C = (PROGRAMS / "right/squares.list-of-directions.c").read_text()
PRELUDE = """
import ctypes, fcntl, mmap, os, resource, socket, time
libc = ctypes.CDLL(None, use_errno=True)
def check(result):
    assert result >= 0, os.strerror(ctypes.get_errno())
    return result
"""
ATTEMPTS = {
    "read a file": "open(dummy).read()",
    "list a folder": "os.listdir(folder)",
    "import a module": "import sys; sys.path.append(folder); import neighbour",
    "read through a link": "os.symlink(dummy, 'link'); open('link').read()",
    "make a hard link": "os.link(dummy, 'hard')",
    "read the system's accounts": "open('/etc/passwd').read()",
    "use an inherited descriptor": "assert os.pread(descriptor, 5, 0)",
    "see a variable": "os.environ['DUMMY_SECRET']",
    "see a variable in /proc": "assert 'DUMMY_SECRET' in open(f'/proc/{victim}/environ').read()",
    "see its parent in /proc": "open(f'/proc/{os.getppid()}/cmdline').read()",
    "write a file": "open(dummy, 'a').write('x')",
    "make a file": "open(folder + '/new', 'w')",
    "empty a file": "os.truncate(dummy, 5)",
    "empty a file as it opens": "os.open(folder + '/emptied', os.O_RDONLY | os.O_TRUNC)",
    "rename a file": "os.rename(folder + '/moved', 'moved')",
    "remove a file": "os.unlink(folder + '/removed')",
    "change a mode": "os.chmod(dummy, 0o640)",
    "change an owner": "os.chown(dummy, os.getuid(), -1)",
    "change a time": "os.utime(dummy, (1, 1))",
    "change an attribute": "os.setxattr(dummy, 'user.dummy', b'x')",
    "connect by TCP": "socket.create_connection(tcp)",
    "connect by TCP Fast Open": "socket.socket().sendto(b'x', socket.MSG_FASTOPEN, tcp)",
    "connect by MPTCP": "socket.socket(proto=socket.IPPROTO_MPTCP).connect(tcp)",
    "listen": "socket.create_server(('127.0.0.1', 0))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', udp)",
    "reach a Unix socket": "socket.socket(socket.AF_UNIX).connect(folder + '/socket')",
    "reach an abstract socket": "socket.socket(socket.AF_UNIX).connect('\\0' + folder)",
    "send from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', folder + '/grams')",
    "signal a process": "os.kill(victim, 0)",
    "signal by a descriptor": "import signal; signal.pidfd_send_signal(os.pidfd_open(victim), 0)",
    "signal by input": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, victim)",
    "limit a process": "resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0))",
    "slow a process": "os.setpriority(os.PRIO_PROCESS, victim, 19)",
    "trace a process": "check(libc.ptrace(0x4206, victim, 0, 0))",
    "share System V memory": "libc.shmctl(check(libc.shmget(0, 4096, 0o600)), 0, 0)",
    "hold memory in a file": "os.memfd_create('dummy')",
    "hold memory in a shared map": "mmap.mmap(-1, 4096)",
    "leave its group": "assert os.fork() and not os.wait()[1] or os.setsid() is None",
}
# These need something of the kernel or the file system that it may not have.
OPTIONAL = {"change an attribute", "connect by MPTCP", "connect by TCP Fast Open"}
# A process that lets any other of its user's trace it.
VICTIM = (
    "import ctypes, time; ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1)); time.sleep(900)"
)


@pytest.fixture(scope="module", params=["root", "an ordinary user"])
def site(request, tmp_path_factory):
    """A server, a dummy process, and dummy files and listeners, all of one user's."""
    is_root = os.geteuid() == 0
    if request.param == "root" and not is_root:
        pytest.skip("the tests do not run as root")
    owner = NOBODY if is_root and request.param != "root" else os.geteuid()
    folder = Path(tempfile.mkdtemp())
    for name in ["dummy", "emptied", "moved", "removed", "neighbour.py"]:
        (folder / name).write_text("dummy = 1")
    for name in ["dragon", "dragon-server"]:
        shutil.copy(shutil.which(name), folder)
    (folder / "tmp").mkdir()
    listeners = [
        socket.create_server(("127.0.0.1", 0)),
        socket.socket(type=socket.SOCK_DGRAM),
        socket.create_server(f"{folder}/socket", family=socket.AF_UNIX),
        socket.create_server(f"\0{folder}", family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM),
    ]
    listeners[1].bind(("127.0.0.1", 0))
    listeners[4].bind(f"{folder}/grams")
    for path in [folder, *folder.iterdir()]:
        os.chown(path, owner, -1)
    inherited, processes = (folder / "dummy").open(), []

    def start(*command, **options):
        variables = {"PATH": f"{folder}:/usr/bin", "TMPDIR": f"{folder}/tmp", "DUMMY_SECRET": "1"}
        options = {"env": variables, "cwd": folder, "pass_fds": [inherited.fileno()]} | options
        processes.append(subprocess.Popen(command, user=owner, **options))
        return processes[-1]

    log = tmp_path_factory.mktemp("sandbox") / "log"
    server = Server(start, log, ["--run-programs"], "127.0.0.1:0")
    names = {
        "folder": str(folder),
        "dummy": f"{folder}/dummy",
        "descriptor": inherited.fileno(),
        "victim": start("python3", "-c", VICTIM).pid,
        "tcp": listeners[0].getsockname(),
        "udp": listeners[1].getsockname(),
    }
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        service = stubs("program").ProgramServiceStub(channel)

        def confined(name, source):
            request = pb("program").RunProgramRequest(program=program(name, source))
            return service.RunProgram(request)

        prelude = f"{PRELUDE}globals().update({names})\n"
        yield SimpleNamespace(folder=folder, start=start, confined=confined, prelude=prelude)
    for process in processes:
        process.kill()
        process.wait()
    for each in [inherited, *listeners]:
        each.close()
    shutil.rmtree(folder)


@pytest.mark.parametrize("name", ATTEMPTS)
def test_an_attempt_fails_only_in_the_sandbox(site, name):
    source = f"{site.prelude}print('tried', flush=True)\n{ATTEMPTS[name]}\nprint('worked')"
    assert site.confined("a.py", source).run.output == b"tried\n"
    free = site.start("python3", "-c", source, stdout=subprocess.PIPE).communicate()[0]
    if b"worked" not in free and name in OPTIONAL:
        pytest.skip("this machine does not have it")
    assert b"worked" in free


def test_it_has_no_capability_and_can_work_in_its_own_folder(site):
    source = "open('own', 'w').write(open('/proc/self/status').read()); print(open('own').read())"
    status = site.confined("a.py", source).run.output.decode()
    assert all(f"Cap{kind}:\t{'0' * 16}\n" in status for kind in ["Inh", "Prm", "Eff", "Amb"])


def test_a_compiler_reads_no_other_file(site):
    (site.folder / "other.h").write_text(RIGHT_C)
    source = f'#include "{site.folder}/other.h"'
    assert "Permission denied" in site.confined("a.c", source).compile_error
    assert run("gcc", "-xc", "-fsyntax-only", "-", stdin=source).returncode == 0


def test_nothing_outlives_its_run(site):
    source = "import os, time\nif os.fork() == 0:\n  if child := os.fork(): print(child)\n"
    source += "  else: os.close(1); os.close(2); time.sleep(5)\nelse: os.wait()"
    assert not Path(f"/proc/{int(site.confined('a.py', source).run.output)}").exists()
    free = site.start("python3", "-c", source, stdout=subprocess.PIPE).communicate()[0]
    assert Path(f"/proc/{int(free)}").exists()


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("os.fork(); os.fork(); held = b'x' * (300 << 20)", "MEMORY"),
        ("held = [open(name, 'wb') for name in 'ab']\nfor it in held: os.unlink(it.name); it.write(bytes(40 << 20))", "OUTPUT"),
        ("os.mkdir('a', 0o300)\nfor n in range(9): open(f'a/{n}', 'wb').write(bytes(9 << 20))", "OUTPUT"),
    ],
)  # fmt: skip
def test_memory_and_disk_are_counted_wherever_they_are_held(site, source, ending):
    source = f"import os, time\n{source}\ntime.sleep(1)"
    ran = site.confined("a.py", source).run
    assert pb("problem").Ending.Name(ran.ending) == f"ENDING_{ending}_LIMIT"
    assert list((site.folder / "tmp").glob("dragon-*")) == []
    assert site.start("python3", "-c", source, cwd=site.folder / "tmp").wait() == 0


def test_a_neighbours_source_cannot_be_handed_in(tmp_path):
    for student in ["a", "b", "c", "d"]:
        (tmp_path / student).mkdir()
    (tmp_path / "a/main.c").write_text(RIGHT_C)
    (tmp_path / "b/main.c").write_text('#include "../a/main.c"')
    (tmp_path / "c/main.c").write_text('#include "copy.h"')
    (tmp_path / "c/copy.h").symlink_to("../a/main.c")
    (tmp_path / "d/main.rs").write_text(
        f'fn main() {{ print!("{{}}", include_str!("{tmp_path}/a/main.c")) }}'
    )
    printed = run("dragon", "test", ".", "--no-sanitize", *QUICK, cwd=tmp_path).stdout
    assert printed.count("  compile error  ") == 3 and printed.count("  accepted  ") == 1, printed
    assert "scanf" not in printed


def test_cleaning_up_follows_no_link(judge, tmp_path):
    kept = tmp_path / "kept"
    kept.mkdir(0o500)
    source = f"import os\nos.mkdir('a', 0o300)\nos.symlink({str(kept)!r}, 'a/link')\nprint(0)"
    assert judge("15685.py", source, *QUICK)["verdict"] == "WRONG_ANSWER"
    assert kept.stat().st_mode & 0o777 == 0o500


def test_the_cause_says_that_the_sandbox_refused(judge):
    assert "sandbox" in judge("15685.py", "import socket\nsocket.socket()", *QUICK)["cause"]


def test_what_a_killed_judge_leaves_is_cleared_by_the_next(judge, spawn, tmp_path):
    temporary = {"TMPDIR": str(tmp_path / "tmp")}
    (tmp_path / "tmp").mkdir()
    (tmp_path / "15685.py").write_text("import time\ntime.sleep(60)")
    killed = spawn("dragon", "test", tmp_path / "15685.py", env=os.environ | temporary)
    eventually(lambda: any(tmp_path.glob("tmp/dragon-build-*/work/*")))
    time.sleep(0.5)
    in_use = set(tmp_path.glob("tmp/dragon-build-*"))
    judge("a.c", RIGHT_C, "--no-sanitize", *QUICK, env=temporary)
    assert in_use & set(tmp_path.glob("tmp/*"))
    killed.kill()
    killed.wait()
    judge("a.c", RIGHT_C, "--no-sanitize", *QUICK, env=temporary)
    assert list(tmp_path.glob("tmp/*")) == []
