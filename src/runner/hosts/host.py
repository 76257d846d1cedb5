"""Runs copies of a Python program, one after another. `bundle.rs` has the protocol."""

from __future__ import annotations

import binascii
import os
import sys
import threading
import time

FOLDER = os.path.dirname(__file__)
INPUT, OUTPUT = os.path.abspath("dragon-input"), os.path.abspath("dragon-output")
MOST_BYTES = 1 << 16
TIMED_OUT = 124
deadline = float("inf")


def watch() -> None:
    while time.process_time() < deadline:
        time.sleep(0.005)
    os._exit(TIMED_OUT)


def redirect(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


def finishes(entry: str) -> bool:
    """Runs a copy as Python would, with fresh streams, and then forgets its names and modules."""
    path = os.path.join(FOLDER, entry)
    root = os.path.join(FOLDER, entry.split("/")[0])
    names = {"__name__": "__main__", "__file__": path}
    modules, threads = set(sys.modules), set(threading.enumerate())
    sys.path[:2] = os.path.dirname(path), root
    sys.setrecursionlimit(1000)
    sys.stdin, sys.stdout = (os.fdopen(n, mode, closefd=False) for n, mode in enumerate("rw"))
    try:
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), names)  # noqa: S102
        for thread in set(threading.enumerate()) - threads:
            thread.join()
    except SystemExit as ending:
        return not ending.code
    except Exception:  # noqa: BLE001
        return False
    finally:
        sys.stdout.close()
        names.clear()
        for name in set(sys.modules) - modules:
            if (getattr(sys.modules[name], "__file__", None) or "").startswith(root):
                del sys.modules[name]
    return True


def main() -> None:
    global deadline
    fields = sys.stdin.buffer.read().split(b"\0")
    replies = os.dup(1)
    threading.Thread(target=watch, daemon=True).start()
    for at in range(0, len(fields) - 1, 3):
        entry, milliseconds, text = fields[at : at + 3]
        with open(INPUT, "wb") as file:
            file.write(text)
        redirect(0, INPUT, os.O_RDONLY)
        redirect(1, OUTPUT, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        deadline = time.process_time() + int(milliseconds) / 1000
        has_finished = finishes(entry.decode())
        deadline = float("inf")
        with open(OUTPUT, "rb") as printed:
            reply = b"=" + binascii.b2a_base64(printed.read(MOST_BYTES))
        os.write(replies, reply if has_finished else b"!\n")
    os._exit(0)


main()
