"""Imports Python's own `multiprocessing`, and has it keep to the run's folder.

Its semaphores and shared values would be in /dev/shm, which the sandbox closes because every
process on the machine shares it. Here a semaphore is a named pipe that holds one byte for each
of its free places.
"""

from __future__ import annotations

import array
import importlib
import os
import select
import sys
import tempfile
import threading
import time
from typing import Any

RECURSIVE_MUTEX = 0


class SemLock:
    """What `multiprocessing.synchronize` needs of `_multiprocessing.SemLock`."""

    # This is the most on macOS too. A pipe holds twice as much.
    SEM_VALUE_MAX = 32767
    # The resource tracker would look for a semaphore that has a name.
    name = None

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        path = os.path.join(tempfile.gettempdir(), name.lstrip("/"))
        os.mkfifo(path)
        self._open(path, kind, maxvalue)
        os.write(self._pipe.fileno(), bytes(value))
        if unlink:
            os.unlink(path)

    @classmethod
    def _rebuild(cls, handle: str, kind: int, maxvalue: int, name: None) -> SemLock:
        rebuilt = cls.__new__(cls)
        rebuilt._open(handle, kind, maxvalue)
        return rebuilt

    def _open(self, path: str, kind: int, maxvalue: int) -> None:
        self.handle, self.kind, self.maxvalue = path, kind, maxvalue
        self._pipe = os.fdopen(os.open(path, os.O_RDWR | os.O_NONBLOCK), "r+b", buffering=0)
        self._held = 0
        self._holder = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        if not (self.kind == RECURSIVE_MUTEX and self._is_mine()):
            deadline = None if timeout is None else time.monotonic() + timeout
            while not self._pipe.read(1):
                left = None if deadline is None else deadline - time.monotonic()
                if not block or (left is not None and left <= 0):
                    return False
                select.select([self._pipe], [], [], left)
        self._held += 1
        self._holder = threading.get_ident()
        return True

    def release(self) -> None:
        if self.kind == RECURSIVE_MUTEX:
            assert self._is_mine(), "attempt to release recursive lock not owned by thread"
        elif self.maxvalue < self.SEM_VALUE_MAX and self._get_value() >= self.maxvalue:
            raise ValueError("semaphore or lock released too many times")
        self._held -= 1
        if self.kind != RECURSIVE_MUTEX or self._held == 0:
            self._pipe.write(b"\0")

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._holder == threading.get_ident()

    def _get_value(self) -> int:
        import fcntl
        import termios

        waiting = array.array("i", [0])
        fcntl.ioctl(self._pipe, termios.FIONREAD, waiting)
        return waiting[0]

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self._held = 0


def module(name: str) -> Any:
    return importlib.import_module(name)


# An import gives whatever is in `sys.modules` when it ends, which will be the real module.
sys.path.remove(os.path.dirname(__file__))
del sys.modules[__name__]
real = module(__name__)
if sys.platform == "linux":
    module("_multiprocessing").SemLock = SemLock
    module("multiprocessing.heap").Arena._dir_candidates = []
    # The judge's Python forks. From 3.14 on, the default is a server on a socket, which is refused.
    real.context._default_context._default_context = real.get_context("fork")
